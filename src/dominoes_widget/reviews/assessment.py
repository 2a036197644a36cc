"""A match as judged from one seat: its chances, its decisions and its luck."""

from dataclasses import dataclass

from ..game.moves import Move
from ..game.view import View
from .judge import GOOD


@dataclass(frozen=True)
class Decision:
    """A graded move that had alternatives.

    `view` is the mover's, just before it. `ply` is its index in the history, and `step` its place
    on the chart, where each new deal has a place too.
    """

    view: View
    ply: int
    step: int
    played: Move
    best: Move
    chance: float
    loss: float
    grade: str

    @property
    def is_mistake(self) -> bool:
        return self.grade != GOOD


@dataclass(frozen=True)
class Assessment:
    """A whole match as judged from one seat. Every chance is its side's, to win the match.

    `chances` and `rounds` have an entry for each deal and each move. At the steps in `carried`,
    the chance is an earlier one. `effects` has, for each seat, what all its choices together did
    to the chance. `has_won` is None until the match is over.
    """

    seat: int
    side: tuple[int, ...]
    start: float
    chances: tuple[float, ...]
    rounds: tuple[int, ...]
    carried: frozenset[int]
    judged: tuple[Decision, ...]
    effects: tuple[float, ...]
    has_won: bool | None

    @property
    def luck(self) -> float:
        return self.chances[-1] - self.start - sum(self.effects)

    @property
    def decisions(self) -> list[Decision]:
        """The decisions that the seat itself made."""
        return [each for each in self.judged if each.view.seat == self.seat]

    @property
    def mistakes(self) -> list[Decision]:
        """The seat's own decisions that were not good, the worst first."""
        return sorted((d for d in self.decisions if d.is_mistake), key=lambda d: -d.loss)
