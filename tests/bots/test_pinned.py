"""The expert's moves and chances, so that a wrong input or the wrong weights cannot pass.

After training new weights, rewrite the file with `python -m tests.bots.test_pinned`.
"""

import json
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

import pytest

from dominoes_widget import analyse
from tests.bots.rule_sets import TRAINED_RULES, choices, rules_id

PINNED = Path(__file__).with_name("pinned.json")


def judged(config):
    """For two positions, each move's chance to win the match, the expert's own first."""
    views = (view for seed in count() for view in choices(config, seed))
    # One tile on two like ends is a tie, which another machine might round the other way.
    views = (v for v in views if len({m.tile for m in v.legal_moves}) == len(v.legal_moves))
    early, later = islice(views, 2, 8, 5)
    scores = tuple((45, 70, 20, 60)[seat % len(later.rules.sides)] for seat in range(later.players))
    frames = (
        analyse(v, samples=200, level="expert") for v in (early, replace(later, scores=scores))
    )
    return [frame["wins_match"].round(5).to_dict() for frame in frames]


def test_it_moves_and_judges_as_pinned():
    pinned = json.loads(PINNED.read_text())
    for config in TRAINED_RULES:
        for found, expected in zip(judged(config), pinned[rules_id(config)], strict=True):
            assert list(found) == list(expected), config
            assert found == pytest.approx(expected, abs=1e-4), config


if __name__ == "__main__":
    lines = (f'"{rules_id(config)}": {json.dumps(judged(config))}' for config in TRAINED_RULES)
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
