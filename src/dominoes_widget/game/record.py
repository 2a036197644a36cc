"""A whole match as an immutable value: deals plus moves.

Undo, replay, copies and loading are all ways of picking or building a record.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .checks import whole_number
from .deals import dealt, shuffled
from .moves import IllegalMoveError
from .position import Position, Tiles
from .refusals import legal_move
from .variants import VARIANTS, Variant
from .view import Event, View

PERSON = 0  # the seat whose tiles may be shown


@dataclass(frozen=True)
class Round:
    """`positions` has one more entry than `events`: event i leads from position i to the next."""

    number: int
    forced_opening: bool
    positions: tuple[Position, ...]
    events: tuple[Event, ...] = ()

    @cached_property
    def notation(self) -> str:
        """Kept, so that saving a long match does not spell out its old rounds again."""
        return " ".join(map(str, self.events))

    def first(self, moves: int) -> Round:
        return Round(
            self.number, self.forced_opening, self.positions[: moves + 1], self.events[:moves]
        )


@dataclass(frozen=True)
class Terms:
    """All that is fixed before the first move. `setup` takes the place of round 1's deal."""

    variant: str
    players: int
    target: int
    seed: int
    deals: tuple[Tiles, ...] = ()
    setup: Position | None = None

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    def shuffle(self, round_number: int) -> Tiles:
        if round_number <= len(self.deals):
            return self.deals[round_number - 1]
        return shuffled(self.seed, round_number)

    def __str__(self) -> str:
        return f"{self.rules.title} to {self.target} for {self.players} players"


@dataclass(frozen=True)
class Record:
    terms: Terms
    finished: tuple[Round, ...]
    current: Round

    @staticmethod
    def begin(terms: Terms) -> Record:
        first = terms.setup or dealt(terms.rules, terms.shuffle(1), (0,) * terms.players, None)
        return Record(terms, (), Round(1, terms.setup is None, (first,)))

    @property
    def position(self) -> Position:
        return self.current.positions[-1]

    @property
    def rounds(self) -> tuple[Round, ...]:
        return (*self.finished, self.current)

    @property
    def history(self) -> tuple[Event, ...]:
        return tuple(event for round_ in self.rounds for event in round_.events)

    @property
    def winner(self) -> int | None:
        scores = self.position.scores
        best = max(scores)
        if self.position.outcome and best >= self.terms.target and scores.count(best) == 1:
            return scores.index(best)
        return None

    def after(self, wish: object) -> Record:
        before, now = self.position, self.current
        if before.turn is None:
            self._refuse_if_won()
            raise IllegalMoveError("The round is over. Start the next with next_round().")
        move = legal_move(before, before.hands[before.turn], wish)
        position = before.after(move)
        points = self.terms.rules.points(position.count) if move.tile else 0
        events = (*now.events, Event(now.number, before.turn, move, before.ends, points))
        played = Round(now.number, now.forced_opening, (*now.positions, position), events)
        return Record(self.terms, self.finished, played)

    def next_round(self) -> Record:
        outcome, number = self.position.outcome, self.current.number + 1
        if outcome is None:
            raise IllegalMoveError(f"The round is not over: seat {self.position.turn} is to move.")
        self._refuse_if_won()
        tiles = self.terms.shuffle(number)
        first = dealt(self.terms.rules, tiles, self.position.scores, outcome.winner)
        return Record(self.terms, self.rounds, Round(number, outcome.winner is None, (first,)))

    def undone(self, seat: int | None = None) -> Record:
        """The match just before its last move, or before the last move of `seat`."""
        for round_ in reversed(self.rounds):
            for index in reversed(range(len(round_.events))):
                if seat in (None, round_.events[index].seat):
                    return self.at(round_.number, index)
        raise IllegalMoveError("There is no move to take back.")

    def at(self, round_number: int, moves: int) -> Record:
        """The match as it stood after this many moves of that round."""
        earlier = self.finished[: round_number - 1]
        return Record(self.terms, earlier, self.rounds[round_number - 1].first(moves))

    def continues(self, other: Record) -> bool:
        """Whether this is the same match as `other`, at the same move or a later one."""
        if self.terms != other.terms or len(self.finished) < len(other.finished):
            return False
        return all(
            ours.events[: len(theirs.events)] == theirs.events
            for ours, theirs in zip(self.rounds, other.rounds, strict=False)
        )

    def has_moved(self, seat: int) -> bool:
        return any(event.seat == seat for round_ in self.rounds for event in round_.events)

    def view(self, seat: int) -> View:
        seat = whole_number("seat", seat, 0, self.terms.players - 1)
        position = self.position
        return View(
            variant=position.variant,
            target=self.terms.target,
            round_number=self.current.number,
            seat=seat,
            hand=tuple(sorted(position.hands[seat], reverse=True)),
            line=position.line,
            scores=position.scores,
            turn=position.turn,
            legal_moves=position.legal_moves if seat == position.turn else (),
            hand_sizes=tuple(map(len, position.hands)),
            boneyard_size=len(position.boneyard),
            history=self.current.events,
            forced_opening=self.current.forced_opening,
            outcome=position.outcome,
        )

    def _refuse_if_won(self) -> None:
        if self.winner is not None:
            raise IllegalMoveError(f"The match is over: seat {self.winner} won it.")
