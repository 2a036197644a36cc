"""What a move costs, judged from the mover's view alone.

A first look at every move is the very one that Hint takes, so the hinted move loses nothing. If
sampling error then leaves the grade in doubt, the move and the best are played out on more deals.
"""

import random
from collections.abc import Generator
from dataclasses import replace
from functools import lru_cache
from math import hypot
from statistics import fmean
from typing import NamedTuple, TypeVar

from ..bots.levels import SAMPLES
from ..bots.search.evaluation import Evaluation, evaluate
from ..game.moves import Move
from ..game.view import View

JUDGE = "expert"  # the level behind Hint and Review

GOOD = "good"
# The least loss of match chance that earns each grade.
GRADES = {GOOD: 0.0, "slip": 0.015, "mistake": 0.04, "blunder": 0.08}
NOISE = 2  # a loss of up to this many standard errors is no mistake
DOUBT = 1.5  # a grade is in doubt while another begins within this many standard errors
MAX_LOOKS = 12
LEAST_CHANCE = 0.001  # that a sample can leave
FORCED_SAMPLES = 500  # a forced move is played out only for the chart
REMEMBERED = 2**13  # looks: those of some dozens of matches

Result = TypeVar("Result")


class Grading(NamedTuple):
    """`chance` is to win the match with the best move. `error` is the standard error of `loss`."""

    best: Move
    chance: float
    loss: float
    error: float

    @property
    def grade(self) -> str:
        if self.loss <= NOISE * self.error:
            return GOOD
        return [grade for grade, least in GRADES.items() if self.loss >= least][-1]

    @property
    def is_in_doubt(self) -> bool:
        limits = [least for least in GRADES.values() if least]
        is_close = any(abs(self.loss - limit) < DOUBT * self.error for limit in limits)
        return is_close or min(limits) <= self.loss <= NOISE * self.error


def grading(view: View, move: Move, seed: int = 0) -> Generator[None, None, Grading]:
    """Yields after each look. `seed` is for measuring how far grades depend on the samples."""
    best, *_ = found = first_look(view, seed)
    yield
    played = next(each for each in found if each.move is move)
    if played is best or view.rules.are_alike(view.board, move, best.move):
        return Grading(move, best.wins_match, 0.0, 0.0)

    pair = replace(view, legal_moves=(best.move, move))
    losses, errors = [best.wins_match - played.wins_match], [played.error]
    most = best.wins_match - min(played.wins_match, LEAST_CHANCE)
    while True:
        loss = max(min(fmean(losses), most), 0.0)
        result = Grading(
            best.move if loss else move, best.wins_match, loss, hypot(*errors) / len(errors)
        )
        if len(losses) == MAX_LOOKS or not result.is_in_doubt:
            return result
        again = {each.move: each for each in _look(pair, seed * MAX_LOOKS + len(losses))}
        losses.append(again[best.move].wins_match - again[move].wins_match)
        errors.append(max(each.error for each in again.values()))
        yield


def graded(view: View, move: Move, seed: int = 0) -> Grading:
    return finish(grading(view, move, seed))


def first_look(view: View, seed: int = 0) -> list[Evaluation]:
    """Every legal move, the judge's own first."""
    return _look(view, seed * MAX_LOOKS)


def finish(work: Generator[object, None, Result]) -> Result:
    """Runs a generator to its end, and gives what it returns."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result


@lru_cache(REMEMBERED)
def _look(view: View, number: int) -> list[Evaluation]:
    samples = SAMPLES if len(view.legal_moves) > 1 else FORCED_SAMPLES
    return evaluate(view, samples, random.Random(number) if number else None, JUDGE)
