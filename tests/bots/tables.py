"""Kinds of table, and matches between two bots."""

import pytest

from dominoes_widget import Match, autoplay
from dominoes_widget.game.rules import read_rules
from tests.playing import VARIANTS, moments, random_rules

TRAINED_RULES = [
    {"variant": variant, "players": players, "teams": teams, "spinner": spinner}
    for variant in VARIANTS
    for players, teams in ((2, False), (3, False), (4, False), (4, True))
    for spinner in (False, True)
]


def table_id(table):
    rules = read_rules(**table)
    return "-".join([rules.variant, str(rules.players), *rules.changes])


def at_tables(tables):
    return pytest.mark.parametrize("table", tables, ids=table_id)


# Every variant, seating and house rule, and each block of the network's inputs.
SOME_TABLES = ["block-2", "all-fives-2-spinner", "all-fives-3", "draw-4-spinner", "draw-4-teams"]
TRAINED = [table for table in TRAINED_RULES if table_id(table) in SOME_TABLES]
OTHER_GAMES = [{"variant": name} for name in ("fives-and-threes", "puerto-rican", "jamaican")]
DRAWN = [{"variant": random_rules(seed)} for seed in range(6)]

at_trained_tables = at_tables(TRAINED)
under_each_rule = at_tables(TRAINED + OTHER_GAMES)
under_drawn_rules = at_tables(TRAINED[:3] + OTHER_GAMES + DRAWN)


def choices(table, seed, **settings):
    """The views that have more than one legal move, in a match played at random."""
    for match in moments(Match(**table, seed=seed, **settings)):
        if len(match.legal_moves) > 1:
            yield match.view(match.turn)


def matches_won(bot, rival, deals, **table):
    """By `bot`, at a table of two sides, with each deal played from both."""
    return sum(
        autoplay(Match(**table, seed=seed), pair * (read_rules(**table).players // 2)).winner
        == side
        for seed in range(deals)
        for side, pair in enumerate(([bot, rival], [rival, bot]))
    )
