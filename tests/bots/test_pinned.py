"""The expert's moves and chances, so that a wrong input or the wrong weights cannot pass.

After training new weights, rewrite the file with `python -m tests.bots.test_pinned`.
"""

import json
from itertools import islice
from pathlib import Path

import pytest

from dominoes_widget import analyse
from tests.bots.tables import TABLES, choices, table_id, under_all_rules

PINNED = Path(__file__).with_name("pinned.json")


def judged(table):
    """For two positions, each move's chance to win the match, the expert's own first."""
    # One tile on two like ends is a tie, which another machine might round the other way.
    views = (
        v for v in choices(table, 3) if len({m.tile for m in v.legal_moves}) == len(v.legal_moves)
    )
    frames = (analyse(view, samples=200, level="expert") for view in islice(views, 2, 8, 5))
    return [frame["wins_match"].round(5).to_dict() for frame in frames]


@under_all_rules
def test_it_moves_and_judges_as_pinned(table):
    pinned = json.loads(PINNED.read_text())[table_id(table)]
    for found, expected in zip(judged(table), pinned, strict=True):
        assert list(found) == list(expected)
        assert found == pytest.approx(expected, abs=1e-4)


if __name__ == "__main__":
    lines = (f'"{table_id(table)}": {json.dumps(judged(table))}' for table in TABLES)
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
