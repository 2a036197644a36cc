"""Every kind of table, and matches between two bots."""

import pytest

from dominoes_widget import Match, autoplay
from tests.playing import VARIANTS

TABLES = [
    {"variant": variant, "players": players, "teams": teams, "spinner": spinner}
    for variant in VARIANTS
    for players, teams in ((2, False), (3, False), (4, False), (4, True))
    for spinner in (False, True)
]


def table_id(table):
    house_rules = [name for name in ("teams", "spinner") if table[name]]
    return "-".join([table["variant"], str(table["players"]), *house_rules])


under_all_rules = pytest.mark.parametrize("table", TABLES, ids=table_id)


def matches_won(bot, rival, deals, **table):
    """By `bot`, at a table of two sides, with each deal played from both."""
    return sum(
        autoplay(Match(**table, seed=seed), pair * (table.get("players", 2) // 2)).winner == side
        for seed in range(deals)
        for side, pair in enumerate(([bot, rival], [rival, bot]))
    )
