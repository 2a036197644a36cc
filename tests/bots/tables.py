"""Every kind of table, and matches between two bots."""

import pytest

from dominoes_widget import Match, autoplay
from tests.playing import VARIANTS, moments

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

# Every variant, seating and house rule, and each block of the network's inputs.
SOME_TABLES = ["block-2", "all-fives-2-spinner", "all-fives-3", "draw-4-spinner", "draw-4-teams"]
under_each_rule = pytest.mark.parametrize(
    "table", [table for table in TABLES if table_id(table) in SOME_TABLES], ids=table_id
)


def choices(table, seed, **settings):
    """The views that have more than one legal move, in a match played at random."""
    for match in moments(Match(**table, seed=seed, **settings)):
        if len(match.legal_moves) > 1:
            yield match.view(match.turn)


def matches_won(bot, rival, deals, **table):
    """By `bot`, at a table of two sides, with each deal played from both."""
    return sum(
        autoplay(Match(**table, seed=seed), pair * (table.get("players", 2) // 2)).winner == side
        for seed in range(deals)
        for side, pair in enumerate(([bot, rival], [rival, bot]))
    )
