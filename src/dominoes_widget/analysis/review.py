"""A match from one seat: its chance to win at each moment, its decisions, and its luck."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from ..bots.search import match_chance
from ..game.arguments import whole_number
from ..game.moves import Move
from ..game.record import Record
from ..game.view import View
from ..game.wording import counted
from .judge import GOOD, JUDGE, judging, verdict
from .reasons import case_for, spoken

MAX_LENGTH = 170  # of an explanation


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
    """All chances are those of the seat's side to win the match.

    `effects` has, for each seat, what its choices did to that chance in all.
    """

    seat: int
    side: tuple[int, ...]
    start: float
    chances: tuple[float, ...]
    decisions: tuple[Decision, ...]
    effects: tuple[float, ...]

    @property
    def luck(self) -> float:
        return self.chances[-1] - self.start - sum(self.effects)

    @property
    def mistakes(self) -> list[Decision]:
        """The worst first."""
        return sorted((d for d in self.decisions if d.is_mistake), key=lambda d: -d.loss)

    def summary(self, names: Sequence[str]) -> tuple[str, str, str]:
        """What the side gave away, what the other seats did, and what luck was worth."""
        name = names[self.seat]
        whose = "your" if name == "You" else f"{name}'s"
        others = [seat for seat in range(len(self.effects)) if seat not in self.side]
        given = _did(sum(self.effects[seat] for seat in others), whose)
        theirs = f"{names[others[0]]}'s" if len(others) == 1 else "The opponents'"
        luck, play = self.luck, sum(self.effects)
        weight = "more" if abs(luck) > abs(play) else "less"
        balance = f", which counted for {weight} than the difference in play"
        return (
            self._own_play(names),
            f"{theirs} choices {given}.",
            f"Luck {_did(luck, whose)}{balance * (_size(luck) != _size(play) != _size(0))}.",
        )

    def _own_play(self, names: Sequence[str]) -> str:
        name, lost = names[self.seat], -self.effects[self.seat]
        if self.decisions:
            amount = f"{_size(lost)} in winning chances" if lost else "nothing"
            mistakes = counted(len(self.mistakes), "mistake") if self.mistakes else "no mistakes"
            choices = counted(len(self.decisions), "decision")
            words = f"{name} gave away {amount} over {choices}, with {mistakes}"
        else:
            words = f"{name} had no decision to make"
        for partner in set(self.side) - {self.seat}:
            lost = -self.effects[partner]
            words += f"; {names[partner]} gave away {_size(lost) if lost else 'nothing'}"
        return f"{words}."


def assess(record: Record, seat: int) -> Generator[float, None, Assessment]:
    """Yields its progress, from 0 to 1, after each small piece of work.

    In a round that is still on, the other seats' moves are not judged: that would tell of their
    hands.
    """
    rules = record.rules
    seat = whole_number("seat", seat, 0, rules.players - 1)
    side, moments = seat % len(rules.sides), record.moments
    chance = start = match_chance(
        rules, record.terms.target, record.rounds[0].scores_before, seat, None, JUDGE
    )
    chances: list[float] = []
    decisions: list[Decision] = []
    effects = [0.0] * rules.players
    for round_ in record.rounds:
        is_over = round_.positions[-1].outcome is not None
        for index, position in enumerate(round_.positions):
            moment, turn, change = len(chances), position.turn, 0.0
            played = round_.events[index].move if index < len(round_.events) else None
            is_decision = played and len(position.legal_moves) > 1
            if position.outcome:
                winner = position.outcome.winner
                chance = match_chance(
                    rules, record.terms.target, position.scores, seat, winner, JUDGE
                )
            elif turn == seat or (is_decision and is_over):
                view = record.at(round_.number, index).view(turn)
                work = judging(view, played or view.legal_moves[0])
                try:
                    while True:
                        next(work)
                        yield moment / len(moments)
                except StopIteration as stop:
                    found = stop.value
                effects[turn] += found.effects[side] if played else 0
                if turn == seat:
                    chance, change = found.chances[side], found.effects[side]
                    if is_decision:
                        ply = moment - (round_.number - 1)
                        figures = found.best, chance, found.loss, found.grade
                        decisions.append(Decision(ply, round_.number, moment, played, *figures))
            chances.append(chance)
            chance += change
    yield 1.0
    return Assessment(
        seat, rules.side_of(seat), start, tuple(chances), tuple(decisions), tuple(effects)
    )


def explain(view: View, decision: Decision, names: Sequence[str]) -> str:
    """The grade, the better move and why. `view` is the seat's, just before the move."""
    played, best = decision.played, decision.best
    if played is best:
        return f"Good: {spoken(played)} was the best move."
    if not decision.is_mistake:
        return f"Good: {spoken(played)} was about as good as the best move, {spoken(best)}."
    words = (
        f"{decision.grade.title()}: {spoken(played)} cost {_size(decision.loss)} in winning "
        f"chances. Better was {spoken(best)}: it"
    )
    return f"{words} {case_for(view, best, played, names, MAX_LENGTH - len(words) - 2)}."


def compare(view: View, tried: Move, played: Move) -> str:
    """How a second try stands to the move that was played."""
    new, old = verdict(view, tried), verdict(view, played)
    if tried is played:
        words = f"{spoken(tried)} is the move that was played"
    elif new.grade == old.grade:
        words = f"{spoken(tried)} is about as good as {spoken(played)}"
    else:
        way = "better" if new.loss < old.loss else "worse"
        words = f"{spoken(tried)} is {way} than {spoken(played)}"
    return f"{words}. {'It is the best move' if new.best is tried else 'There is a better one'}."


def _size(change: float) -> str:
    return f"{abs(change):.0%}" if abs(change) >= 0.005 else "under 1%"


def _did(change: float, whose: str) -> str:
    if not change:
        return "made no difference"
    return (
        f"added {_size(change)} to {whose} chances"
        if change > 0
        else f"took {_size(change)} from {whose} chances"
    )
