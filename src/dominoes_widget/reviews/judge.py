"""The judge: what a move costs in winning chances, from the mover's view alone.

Its first evaluation of a view is the very one that Hint uses, so a hinted move loses nothing. If
sampling error then leaves a grade in doubt, that move and the best are played out on more deals.
"""

import random
from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache
from math import hypot
from statistics import fmean
from typing import NamedTuple, TypeVar

from ..bots.levels import SAMPLES
from ..bots.network.estimates import LEAST_CHANCE
from ..bots.search.evaluation import Evaluation, evaluate
from ..game.moves import Move
from ..game.view import View

JUDGE = "expert"  # the level behind Hint and Review

GOOD = "good"
# The least loss of match chance that earns each grade.
GRADES = {GOOD: 0.0, "slip": 0.015, "mistake": 0.04, "blunder": 0.08}
NOISE = 2  # a loss of up to this many standard errors is no mistake
DOUBT = 1.5  # a grade is in doubt while another begins within this many sampling errors
MAX_EVALUATIONS = 12  # of one move
FORCED_SAMPLES = 500  # a forced move is played out only for the chart
CACHE_SIZE = 2**13  # evaluations: those of some dozens of matches

Result = TypeVar("Result")


class Grading(NamedTuple):
    """How a move compares with the best.

    `chance` is that of winning the match with the best move, and `loss` is how much of it the
    move gives away. The loss has the two errors of an `Evaluation`.
    """

    best: Move
    chance: float
    loss: float
    sampling_error: float = 0.0
    policy_error: float = 0.0

    @property
    def error(self) -> float:
        return hypot(self.sampling_error, self.policy_error)

    @property
    def grade(self) -> str:
        """The move's grade. A loss that sampling error could explain is good."""
        if self.loss <= NOISE * self.error:
            return GOOD
        return [grade for grade, least in GRADES.items() if self.loss >= least][-1]

    @property
    def is_in_doubt(self) -> bool:
        """Whether more samples might well change the grade."""
        if self.loss + DOUBT * self.sampling_error <= NOISE * self.policy_error:
            return False
        limits = [least for least in GRADES.values() if least]
        is_close = any(abs(self.loss - limit) < DOUBT * self.sampling_error for limit in limits)
        return is_close or min(limits) <= self.loss <= NOISE * self.error


def grading(view: View, move: Move, seed: int = 0) -> Generator[None, None, Grading]:
    """Grades a move, and yields after each evaluation so that a caller can do other work.

    `seed` is for measuring how far grades depend on the samples.
    """
    best, *_ = found = evaluations(view, seed)
    yield
    played = next(each for each in found if each.move is move)
    if played is best or view.rules.are_alike(view.board, move, best.move):
        return Grading(move, best.wins_match, 0.0)

    pair = replace(view, legal_moves=(best.move, move))
    losses, errors = [best.wins_match - played.wins_match], [played.sampling_error or 0.0]
    most = best.wins_match - min(played.wins_match, LEAST_CHANCE)
    # Quicker rollouts would only blur what the network's have shown.
    limit = 1 if played.is_slow else MAX_EVALUATIONS
    while True:
        loss, error = max(min(fmean(losses), most), 0.0), hypot(*errors) / len(errors)
        named = best.move if loss else move
        result = Grading(named, best.wins_match, loss, error, played.policy_error)
        if len(losses) == limit or not result.is_in_doubt:
            return result
        again = {e.move: e for e in _evaluated(pair, seed * MAX_EVALUATIONS + len(losses), True)}
        losses.append(again[best.move].wins_match - again[move].wins_match)
        errors.append(max(each.sampling_error or 0.0 for each in again.values()))
        yield


def graded(view: View, move: Move, seed: int = 0) -> Grading:
    """Grades a move, all at once."""
    return finish(grading(view, move, seed))


def evaluations(view: View, seed: int = 0) -> list[Evaluation]:
    """Returns the judge's evaluation of every legal move, the best first."""
    return _evaluated(view, seed * MAX_EVALUATIONS, False)


def finish(work: Generator[object, None, Result]) -> Result:
    """Runs a generator to its end, and gives what it returns."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result


@lru_cache(CACHE_SIZE)
def _evaluated(view: View, seed: int, quick: bool) -> list[Evaluation]:
    samples = SAMPLES if len(view.legal_moves) > 1 else FORCED_SAMPLES
    return evaluate(view, samples, random.Random(seed) if seed else None, JUDGE, quick)
