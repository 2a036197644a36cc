"""What a move costs, judged from the mover's view alone."""

from collections.abc import Generator
from functools import lru_cache
from typing import NamedTuple

from ..bots.levels import SAMPLES
from ..bots.search import prospects
from ..game.moves import Move
from ..game.view import View

JUDGE = "hard"  # the level behind Hint and Review

GOOD = "good"
GRADES = {GOOD: 0.0, "slip": 0.015, "mistake": 0.04, "blunder": 0.08}


class Verdict(NamedTuple):
    best: Move
    chances: tuple[float, ...]
    effects: tuple[float, ...]
    loss: float
    error: float

    @property
    def grade(self) -> str:
        if self.loss <= 2 * self.error:
            return GOOD
        return [grade for grade, least in GRADES.items() if self.loss >= least][-1]


_prospects = lru_cache(2**13)(lambda view: prospects(view, SAMPLES, None, JUDGE))


def judging(view: View, move: Move, seed: int = 0) -> Generator[None, None, Verdict]:
    best, *_ = found = _prospects(view)
    played = next(each for each in found if each.move is move)
    yield
    sides = len(view.sides)
    loss = max(0.0, best.wins_match - played.wins_match)
    own = [side == view.seat % sides for side in range(sides)]
    chances = tuple(best.wins_match if o else (1 - best.wins_match) / (sides - 1) for o in own)
    effects = tuple(-loss if o else loss / (sides - 1) for o in own)
    return Verdict(best.move if loss else move, chances, effects, loss, played.error)


def verdict(view: View, move: Move, seed: int = 0) -> Verdict:
    return finish(judging(view, move, seed))


def finish(work):
    while True:
        try:
            next(work)
        except StopIteration as stop:
            return stop.value
