"""Sets of rules to test under, and matches between two bots."""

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


def rules_id(config):
    rules = read_rules(**config)
    return "-".join([rules.variant, str(rules.players), *rules.changes])


def under_rules(configs):
    return pytest.mark.parametrize("config", configs, ids=rules_id)


# Every variant, seating and house rule, and each block of the network's inputs.
SOME_RULES = ["block-2", "all-fives-2-spinner", "all-fives-3", "draw-4-spinner", "draw-4-teams"]
TRAINED = [config for config in TRAINED_RULES if rules_id(config) in SOME_RULES]
OTHER_GAMES = [{"variant": name} for name in ("fives-and-threes", "puerto-rican", "jamaican")]
DRAWN = [{"variant": random_rules(seed)} for seed in range(6)]

under_trained_rules = under_rules(TRAINED)
under_each_rule = under_rules(TRAINED + OTHER_GAMES)
under_drawn_rules = under_rules(TRAINED[:3] + OTHER_GAMES + DRAWN)


def choices(config, seed, **settings):
    """The views that have more than one legal move, in a match played at random."""
    for match in moments(Match(**config, seed=seed, **settings)):
        if len(match.legal_moves) > 1:
            yield match.view(match.turn)


def matches_won(bot, rival, deals, **config):
    """By `bot`, in a game of two sides, with each deal played from both."""
    return sum(
        autoplay(Match(**config, seed=seed), pair * (read_rules(**config).players // 2)).winner
        == side
        for seed in range(deals)
        for side, pair in enumerate(([bot, rival], [rival, bot]))
    )
