"""A whole match as an immutable value: a header, and the moves.

Undo, replay, copies and loading are all ways of picking or building a record.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ..drawing.svg import Picture
from .arguments import whole_number
from .deals import dealt, shuffled
from .display import DEFAULT_VIEWER, side_text, state_picture, state_text
from .moves import DRAW, Event, IllegalMoveError
from .position import NO_MOVES, Position, hands_seen
from .refusals import legal_move
from .rules import Rules, Scores
from .seats import UNSAID, Names, Seat, Seats, names_of, people_in
from .setup import Setup
from .tiles import Tiles, TileTuple
from .view import View, event_of


@dataclass(frozen=True)
class Round:
    """One round's positions, and the moves between them.

    `positions` has one more entry than `events`: event i leads from position i to the next.
    `scores_before` differ from the first position's only in a set-up that is blocked at once.
    """

    number: int
    forced_opening: bool
    scores_before: Scores
    positions: tuple[Position, ...]
    events: tuple[Event, ...] = ()

    @cached_property
    def notation(self) -> str:
        """The moves as text, cached so that saving a long match does not write old rounds again."""
        return " ".join(map(str, self.events))

    @cached_property
    def gains(self) -> Scores:
        """The points that each seat has scored in this round."""
        after = self.positions[-1].scores
        return tuple(now - then for then, now in zip(self.scores_before, after, strict=True))

    @property
    def opener(self) -> int:
        """The seat that moves first, which in a set-up stands for the one that opened."""
        return self.positions[0].turn or 0

    @property
    def anchor(self) -> int:
        """The index in the line of the tile that was laid first, or of a set-up's middle tile."""
        return len(self.positions[0].line) // 2 + sum(e.end == "start" for e in self.events)

    def drawn_by(self, seat: int) -> Tiles:
        """Returns the tiles that a seat has drawn, in order."""
        first = self.positions[0].boneyard
        if len(first) == len(self.positions[-1].boneyard):
            return ()
        drawers = [event.seat for event in self.events if event.move is DRAW]
        return tuple(tile for tile, drawer in zip(first, drawers, strict=False) if drawer == seat)

    def first(self, moves: int) -> Round:
        """Returns the round as it stood after this many moves."""
        return self._with(self.positions[: moves + 1], self.events[:moves])

    def after(self, asked: object) -> Round:
        """Returns the round with one more move, or raises an error if that is not legal."""
        before = self.positions[-1]
        move = legal_move(before, before.hands[before.turn or 0], asked)
        event = event_of(self.number, before, move)
        return self._with((*self.positions, before.after(move)), (*self.events, event))

    def _with(self, positions: tuple[Position, ...], events: tuple[Event, ...]) -> Round:
        return Round(self.number, self.forced_opening, self.scores_before, positions, events)


@dataclass(frozen=True)
class Terms:
    """All that is fixed before the first move. `setup` takes the place of the first deal."""

    rules: Rules
    target: int
    seed: int
    deals: tuple[Tiles, ...] = ()
    setup: Setup | None = None

    @property
    def heading(self) -> str:
        return self.rules.heading(self.target)

    def shuffle(self, round_number: int) -> Tiles:
        """Returns a round's 28 tiles: the fixed deal if there is one, and otherwise the seed's."""
        if round_number <= len(self.deals):
            return self.deals[round_number - 1]
        return shuffled(self.seed, round_number)

    def winner_after(self, round_: Round) -> int | None:
        """Returns the seat that has won the match by this round's end, if one has."""
        last = round_.positions[-1]
        return self.rules.match_winner(last.scores, self.target) if last.outcome else None

    def round_after(self, round_: Round) -> Round:
        """Deals the round that follows a finished one."""
        last, number = round_.positions[-1], round_.number + 1
        if last.outcome is None:
            raise IllegalMoveError(f"The round is not over: seat {last.turn} is to move.")
        self.refuse_if_won(round_)
        opener = self.rules.next_opener(round_.opener, last.outcome.winner)
        first = dealt(self.rules, self.shuffle(number), last.scores, opener, self.target)
        return Round(number, opener is None, last.scores, (first,))

    def refuse_if_won(self, round_: Round) -> None:
        """Raises `IllegalMoveError` if the match ended with this round."""
        if (winner := self.winner_after(round_)) is not None:
            side = side_text(self.rules.side_of(winner)).lower()
            raise IllegalMoveError(f"The match is over: {side} won it.")


@dataclass(frozen=True)
class Record:
    """A match: its terms, its seats and its rounds. The seats may change; the terms never do.

    If a person has taken a seat over in mid-match, `taken_over` has for each seat the number of
    moves that the match had by then, or 0. The seat's moves before that are not the person's.
    """

    terms: Terms
    seats: Seats
    finished: tuple[Round, ...]
    current: Round
    taken_over: tuple[int, ...] = ()

    @staticmethod
    def begin(terms: Terms, seats: Seats = ()) -> Record:
        """Returns a match with its first round dealt or set up, and no move made."""
        seats = seats or UNSAID[terms.rules.players]
        if setup := terms.setup:
            terms.rules.refuse_if_reached(setup.scores, terms.target)
            given = (setup.position(terms.rules, terms.target),)
            round_ = Round(setup.round_number, setup.forced_opening, setup.scores, given)
            return Record(terms, seats, (), round_)
        scores = (0,) * terms.rules.players
        first = dealt(terms.rules, terms.shuffle(1), scores, None, terms.target)
        return Record(terms, seats, (), Round(1, True, scores, (first,)))

    @property
    def rules(self) -> Rules:
        return self.terms.rules

    @property
    def names(self) -> Names:
        return names_of(self.rules, self.seats)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play."""
        return people_in(self.seats)

    @property
    def first_person(self) -> int:
        """The lowest seat that a person plays, or seat 0 in a match without people."""
        return next(iter(self.people), DEFAULT_VIEWER)

    @property
    def viewer(self) -> int:
        """The seat from which the match is seen: the person on turn, or the last who was."""
        people, turn = self.people, self.position.turn
        if turn is not None and turn in people:
            return turn
        events = (event for round_ in reversed(self.rounds) for event in reversed(round_.events))
        return next((event.seat for event in events if event.seat in people), self.first_person)

    @property
    def shown_seat(self) -> int | None:
        """The seat whose hand is face up for all to see. Among several people there is none."""
        return None if len(self.people) > 1 else self.first_person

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
    def replay_steps(self) -> list[tuple[int, int]]:
        """The steps of a replay: one for each deal and each move, as the arguments for `at`."""
        return [(r.number, moves) for r in self.rounds for moves in range(len(r.positions))]

    @property
    def winner(self) -> int | None:
        return self.terms.winner_after(self.current)

    def seated(self, seats: Iterable[Seat]) -> Record:
        """Returns the match with these seats, noting where a person takes over from another."""
        seats = tuple(seats)

        def taken_over(seat: int) -> int:
            if seat not in people_in(seats):
                return 0
            if seat in self.people:
                return self.taken_over[seat] if self.taken_over else 0
            return len(self.history) if self.has_moved(seat) else 0

        plies = tuple(map(taken_over, range(len(seats))))
        return replace(self, seats=seats, taken_over=plies if any(plies) else ())

    def is_persons_move(self, ply: int, seat: int) -> bool:
        """Whether this seat's move at `history[ply]` was made by the person who has it now."""
        return seat in self.people and not (self.taken_over and ply < self.taken_over[seat])

    def after(self, move: object) -> Record:
        """Returns the match with one more move, or raises an error if that is not legal."""
        if self.position.outcome:
            self.terms.refuse_if_won(self.current)
            raise IllegalMoveError("The round is over. Start the next with next_round().")
        round_ = self.current.after(move)
        return Record(self.terms, self.seats, self.finished, round_, self.taken_over)

    def next_round(self) -> Record:
        """Returns the match with its next round dealt."""
        return replace(self, finished=self.rounds, current=self.terms.round_after(self.current))

    def next_round_if_due(self) -> Record:
        """Returns the match with its next round dealt if one is due, and otherwise as it is."""
        return self.next_round() if self.position.outcome and self.winner is None else self

    def undone(self) -> Record:
        """Returns the match just before its last move."""
        for round_ in reversed(self.rounds):
            if round_.events:
                return self.at(round_.number, len(round_.events) - 1)
        raise IllegalMoveError("There is no move to take back.")

    def at(self, round_number: int, moves: int) -> Record:
        """Returns the match as it stood after this many moves of that round."""
        index = round_number - self.rounds[0].number
        round_ = self.rounds[index].first(moves)
        earlier = Record(self.terms, self.seats, self.finished[:index], round_)
        if not self.taken_over:
            return earlier
        plies = tuple(min(ply, len(earlier.history)) for ply in self.taken_over)
        return replace(earlier, taken_over=plies if any(plies) else ())

    def before(self, ply: int) -> Record:
        """Returns the match just before `history[ply]`, or as it stands if that is past the end."""
        for round_ in self.rounds:
            if ply < len(round_.events):
                return self.at(round_.number, ply)
            ply -= len(round_.events)
        return self

    def has_moved(self, seat: int) -> bool:
        return any(event.seat == seat for round_ in self.rounds for event in round_.events)

    def view(self, seat: int) -> View:
        """Returns what this seat knows of the round in play."""
        seat = whole_number("seat", seat, 0, self.rules.players - 1)
        position = self.position
        return View(
            rules=position.rules,
            target=self.terms.target,
            round_number=self.current.number,
            seat=seat,
            hand=TileTuple(sorted(position.hands[seat], reverse=True)),
            board=position.board,
            scores=position.scores,
            turn=position.turn,
            legal_moves=position.legal_moves if seat == position.turn else NO_MOVES,
            hand_sizes=position.hand_sizes,
            boneyard_size=len(position.boneyard),
            history=self.current.events,
            forced_opening=self.current.forced_opening,
            outcome=position.outcome,
            drawn=self.current.drawn_by(seat),
        )

    def picture(self, viewer: int | None, reveal: bool = False) -> Picture:
        """Draws the match with the viewer's hand face up, or with `reveal` every hand."""
        rules, position, round_ = self.rules, self.position, self.current
        title = f"{rules.title} to {self.terms.target}, round {round_.number}"
        if self.winner is not None:
            title += f". {self._victory(self.winner)}"
        hands = hands_seen(position, viewer, reveal)
        return state_picture(
            position, title, hands, len(position.boneyard), round_.anchor, self.seats
        )

    def text(self, viewer: int | None) -> str:
        """Describes the match in text, naming only the viewer's tiles."""
        position, title = self.position, f"{self.terms.heading}, round {self.current.number}"
        text = state_text(
            position, title, hands_seen(position, viewer), len(position.boneyard), self.seats
        )
        return text if self.winner is None else f"{text} {self._victory(self.winner)}."

    def _victory(self, winner: int) -> str:
        side = self.rules.side_of(winner)
        return f"{side_text(side)} win{'s' * (len(side) == 1)} the match"
