"""What rollouts by the network gain `expert` with partners, in single rounds.

Each deal is played twice against the same rivals: by `expert`, and by its quick search, which makes
no such rollouts. The difference leaves out most of the luck of the deal.
"""

from collections.abc import Callable
from functools import lru_cache
from unittest.mock import patch

import numpy as np

from dominoes_widget import Match, Move, Rules, View, autoplay, bots, review
from dominoes_widget.bots.levels import SAMPLES
from dominoes_widget.bots.search import estimates
from dominoes_widget.bots.search.estimates import FIRST_LATE_MOVE
from dominoes_widget.bots.search.evaluation import evaluate
from dominoes_widget.reviews import judge

from .measuring import SEED, Rows, cpu_seconds, interleaved

REVIEWS = 5
Bot = Callable[[View], Move]


@lru_cache(maxsize=256)  # the two rounds of a deal begin alike
def quick_expert(view: View) -> Move:
    return evaluate(view, SAMPLES, None, "expert", quick=True)[0].move


RIVALS: dict[str, Bot] = {
    "the quick search": quick_expert,
    "`medium`": lambda view: bots.medium(view, len(view.history)),
    "`hard`": lru_cache(maxsize=256)(bots.hard),
}
TRIALS = [
    (Rules("latin"), "the quick search", 2000),
    (Rules("latin"), "`medium`", 1500),
    (Rules("latin"), "`hard`", 400),
    (Rules("jamaican"), "the quick search", 300),
    (Rules("puerto-rican"), "the quick search", 200),
    (Rules("block", 4, teams=True), "the quick search", 300),
    (Rules("block", 4, teams=True, spinner=True), "the quick search", 150),
]


def run() -> Rows:
    for trial in TRIALS:
        yield compared(*trial)
    yield review_time()


def review_time() -> tuple[str, str]:
    """Compares a Latin match's review with one in which the judge has only the quick search."""
    matches = [autoplay(Match("latin", seed=SEED + n), ["medium"] * 4) for n in range(REVIEWS)]
    for_each = iter(matches), iter(matches)

    def timed(is_quick: bool) -> float:
        judge._evaluated.cache_clear()
        with patch.object(estimates, "FIRST_LATE_MOVE", 99 if is_quick else FIRST_LATE_MOVE):
            return cpu_seconds(review, next(for_each[is_quick]))

    ratio, *times = interleaved(lambda: timed(False), lambda: timed(True), REVIEWS)
    return f"A Latin review's CPU time, {REVIEWS} matches", "{}: {:.1f} s against {:.1f} s".format(
        ratio, *times
    )


def compared(rules: Rules, rival: str, deals: int) -> tuple[str, str]:
    gains = np.array([gain(rules, RIVALS[rival], SEED + deal) for deal in range(deals)])
    means, margins = gains.mean(axis=0), 1.96 * gains.std(axis=0) / deals**0.5
    return (
        f"{rules.title}{rules.house_rules}, against {rival}, {deals} deals",
        f"{means[0]:+.2f} ± {margins[0]:.2f} points a round, and "
        f"{100 * means[1]:+.1f} ± {100 * margins[1]:.1f} rounds won in 100",
    )


def gain(rules: Rules, rival: Bot, seed: int) -> np.ndarray:
    """Returns the net points, and rounds won, that `expert` has over its quick search on a deal."""
    return result(rules, bots.expert, rival, seed) - result(rules, quick_expert, rival, seed)


def result(rules: Rules, bot: Bot, rival: Bot, seed: int) -> np.ndarray:
    """Plays a round, and returns the bot's side's net points and whether it won."""
    match, side = Match(rules, seed=seed), rules.side_of(seed % 2)
    while match.turn is not None:
        moves, player = match.legal_moves, bot if match.turn in side else rival
        match.play(moves[0] if len(moves) == 1 else player(match.view(match.turn)))
    by_side = match.scores[: len(rules.sides)]
    return np.array([2 * by_side[side[0]] - sum(by_side), match.outcome.winner in side])
