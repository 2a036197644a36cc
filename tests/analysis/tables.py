"""Every kind of table, for tests that must hold at all of them."""

import pytest

from tests.playing import VARIANTS

NAMES = ["You", "Computer 1", "Computer 2", "Computer 3"]
TABLES = [
    {"variant": variant, "players": players, "teams": teams, "spinner": spinner}
    for variant in VARIANTS
    for players, teams in ((2, False), (3, False), (4, False), (4, True))
    for spinner in (False, True)
]


def _name(table):
    return "-".join(key if value is True else str(value) for key, value in table.items() if value)


under_all_rules = pytest.mark.parametrize("table", TABLES, ids=_name)
