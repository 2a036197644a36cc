"""Matches for tests to work on."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import strategies as st

from dominoes_widget import Match, Rules, Tile
from dominoes_widget.game.options import GAMES, OPTIONS, Amount, Choice

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests/cases"
ROUNDS = {case["what"]: case for case in json.loads((CASES / "rounds.json").read_text())}
HOUSE_ROUNDS = {case["what"]: case for case in json.loads((CASES / "house-rules.json").read_text())}
SET = [Tile(high, low) for high in range(7) for low in range(high + 1)]
VARIANTS = ["draw", "block", "all-fives"]

under_every_game = pytest.mark.parametrize(
    ("variant", "players"), [(variant, players) for variant in VARIANTS for players in (2, 3, 4)]
)


def house_rules(case):
    return {rule: True for rule in ("teams", "spinner") if case.get(rule)}


def played(case, moves=None, **settings):
    """A case from tests/cases, after all its moves or the first so many."""
    settings = {"seed": 0, **house_rules(case), **settings}
    match = Match(case["variant"], case["players"], deals=[case["deal"]], **settings)
    for move in case["moves"].split()[:moves]:
        match.play(move)
    return match


def deal(*hands):
    """A shuffle that begins with these tiles."""
    first = [Tile(tile) for tile in " ".join(hands).split()]
    return first + [tile for tile in SET if tile not in first]


def moments(match, seed=0):
    """Plays the match to its end at random, yielding it at every step, the first and last too."""
    rng = random.Random(seed)
    yield match
    while match.winner is None:
        if match.outcome:
            match.next_round()
        else:
            match.play(rng.choice(match.legal_moves))
        yield match


def finished(*args, **kwargs):
    *_, match = moments(Match(*args, **kwargs))
    return match


def texts(items):
    return [str(item) for item in items]


def state(match):
    """All that a match is, for comparing two."""
    return match.position, match.history, match.target, match.round_number, match.to_json()


def random_rules(seed):
    """Any game with any seats, with each option changed about half the time."""
    rng = random.Random(seed)
    variant, players = rng.choice(list(GAMES)), rng.choice([2, 3, 4, 4])
    options = {"teams": players == 4 and rng.random() < 0.6, "spinner": rng.random() < 0.25}
    for name, option in OPTIONS.items():
        if rng.random() < 0.5 and isinstance(option, Choice):
            options[name] = rng.choice(list(option.values))
        elif rng.random() < 0.4 and isinstance(option, Amount):
            low, high = option.limits(players)
            options[name] = rng.randint(low, min(high, 30))
    try:
        return Rules(variant, players, **options)
    except ValueError:
        return Rules(variant, players, **options | {"round_score": "one"})


def short_target(rules):
    """One that a few rounds reach."""
    return 40 if rules.round_score != "one" else 20 if rules.counts_ends else 2


any_rules = st.integers(0, 10**6).map(random_rules)
