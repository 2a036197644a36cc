"""How often `expert` is wrong when it is nearly sure, and how long its moves take.

Experts play matches from random scores that are past half the target, since that is where
chances come near 0 and 1.
"""

import random
import time
from itertools import cycle, islice

import numpy as np

from dominoes_widget import Match, Rules
from dominoes_widget.bots.levels import SAMPLES
from dominoes_widget.bots.search.evaluation import evaluate, prepare
from dominoes_widget.game.options import GAMES
from tests.playing import random_rules

from .measuring import SEED, Rows

NEARLY_SURE = 0.99
MOST_ROUNDS = 30  # under some random rules hardly any round scores
KINDS = {
    "The seven games": list(islice(cycle(map(Rules, GAMES)), 140)),
    "Two-player Block and Draw": [Rules("block"), Rules("draw")] * 500,
    "Hands of 14": [Rules(game, 2, hand_size=14) for game in ("jamaican", "block", "all-fives")]
    * 10,
    "Random rules": [random_rules(SEED + n) for n in range(100)],
}


def run() -> Rows:
    for kind, rule_sets in KINDS.items():
        rows = np.vstack([choices(rules, SEED + n) for n, rules in enumerate(rule_sets)])
        chances, won, seconds = rows.T
        confidence, is_wrong = np.maximum(chances, 1 - chances), chances.round() != won
        name = f"{kind}, {len(rule_sets)} matches"
        for words, picked in {
            "past 99% or under 1%": confidence > NEARLY_SURE,
            "0 or 100%": confidence == 1,
        }.items():
            yield (
                f"{name}: wrong, of chances {words}",
                f"{is_wrong[picked].sum()} of {picked.sum()}",
            )
        yield (
            f"{name}: 99th percentile of a choice's CPU time",
            f"{np.quantile(seconds, 0.99):.2f} s",
        )


def choices(rules: Rules, seed: int) -> np.ndarray:
    """Returns a row for each choice in a match: the chance stated, the result, and the time."""
    rng, target = random.Random(seed), rules.default_target
    step = rules.game.rounds_to if rules.pips_score else 1
    by_side = [rng.randrange(target // 2, target) // step * step for _ in rules.sides]
    scores = [by_side[seat % len(by_side)] for seat in range(rules.players)]
    match, stated = (
        Match.setup(rules, [rules.hand_size] * rules.players, scores=scores, seed=seed),
        [],
    )
    prepare(rules)
    while match.winner is None:
        if match.round_number > MOST_ROUNDS:
            return np.zeros((0, 3))
        if match.turn is None:
            match.next_round()
        elif len(match.legal_moves) == 1:
            match.play(match.legal_moves[0])
        else:
            began = time.process_time()
            best = evaluate(match.view(match.turn), SAMPLES, None, "expert")[0]
            stated.append((best.wins_match, match.turn, time.process_time() - began))
            match.play(best.move)
    rows = [(chance, match.winner in rules.side_of(seat), t) for chance, seat, t in stated]
    return np.reshape(rows, (-1, 3))
