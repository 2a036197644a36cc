"""A match as judged from one seat: its chances, its decisions and its luck."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..game.moves import Move
from ..game.wording import counted
from .judge import GOOD
from .reasons import amount

TRIFLE = 0.005  # a change in chance that rounds to 0%


@dataclass(frozen=True)
class Decision:
    """A move that had alternatives. `moment` indexes `record.moments`, just before it."""

    ply: int
    round: int
    moment: int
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
    """Every chance is that of the seat's side to win the match.

    `chances` has one for each of `record.moments`. `effects` has, for each seat, what all its
    choices together did to that chance. At the moments in `carried`, the chance is an earlier one.
    """

    seat: int
    side: tuple[int, ...]
    start: float
    chances: tuple[float, ...]
    decisions: tuple[Decision, ...]
    effects: tuple[float, ...]
    carried: frozenset[int] = frozenset()

    @property
    def luck(self) -> float:
        return self.chances[-1] - self.start - sum(self.effects)

    @property
    def mistakes(self) -> list[Decision]:
        """The worst first."""
        return sorted((d for d in self.decisions if d.is_mistake), key=lambda d: -d.loss)

    def summary(self, names: Sequence[str]) -> tuple[str, str, str]:
        """What the side gave away, what its opponents did, and what luck was worth."""
        name = names[self.seat]
        whom, whose = ("you", "your") if name == "You" else (name, f"{name}'s")
        opponents = [seat for seat in range(len(self.effects)) if seat not in self.side]
        they = names[opponents[0]] if len(opponents) == 1 else "The opponents"
        given = sum(self.effects[seat] for seat in opponents)
        gift = "next to nothing" if given < TRIFLE else f"{amount(given)} in winning chances"

        luck, play = self.luck, sum(self.effects)
        weight = "more" if abs(luck) > abs(play) else "less"
        is_telling = max(map(abs, self.effects)) >= TRIFLE and amount(luck) != amount(play)
        balance = f", so it counted for {weight} than the difference in play" if is_telling else ""
        return (
            self._own_play(names),
            f"{they} gave {whom} {gift}.",
            f"Luck {_did(luck, whose)}{balance}.",
        )

    def _own_play(self, names: Sequence[str]) -> str:
        name, lost, mistakes = names[self.seat], self.effects[self.seat], len(self.mistakes)
        words = f"{name} had no decision to make"
        if self.decisions:
            words = (
                f"{name} gave away {f'{amount(lost)} in winning chances' if lost else 'nothing'} "
                f"over {counted(len(self.decisions), 'decision')}, "
                f"with {counted(mistakes, 'mistake') if mistakes else 'no mistakes'}"
            )
        for partner in set(self.side) - {self.seat}:
            lost = self.effects[partner]
            words += f"; {names[partner]} gave away {amount(lost) if lost else 'nothing'}"
        return f"{words}."


def _did(change: float, whose: str) -> str:
    if abs(change) < TRIFLE:
        return "made next to no difference"
    if change > 0:
        return f"added {amount(change)} to {whose} chances"
    return f"took {amount(change)} from {whose} chances"
