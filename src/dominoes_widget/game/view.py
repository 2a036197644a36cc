"""What one seat can know."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..drawing.svg import Picture
from .board import Board
from .display import Hand, state_picture, state_text
from .moves import Event, IllegalMoveError, Move, MoveLike
from .refusals import legal_move
from .rules import Outcome, Rules, Scores, read_rules
from .state import PublicState
from .tiles import TILES, Halves, Tiles, TilesLike, TileTuple


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class View(PublicState):
    """A seat's own hand and all that is public. Get one from `match.view(seat)` or `View.setup`.

    `drawn` is the tiles that the seat itself has drawn in this round, in order.
    """

    rules: Rules
    target: int
    round_number: int
    seat: int
    hand: Tiles
    board: Board
    scores: Scores
    turn: int | None
    legal_moves: tuple[Move, ...]
    hand_sizes: tuple[int, ...]
    boneyard_size: int
    history: tuple[Event, ...]
    forced_opening: bool
    outcome: Outcome | None
    drawn: Tiles = ()
    _is_opening_unsaid: bool = False  # then a later move may show that it was not forced

    @staticmethod
    def setup(
        variant: str | Rules,
        players: int | None = None,
        hand: TilesLike = "",
        moves: str | Iterable[MoveLike | Event] = "",
        *,
        seat: int = 0,
        opener: int = 0,
        forced_opening: bool | None = None,
        scores: Iterable[int] | None = None,
        target: int | None = None,
        teams: bool | None = None,
        spinner: bool | None = None,
    ) -> View:
        """Returns one seat's view of a round in which the other hands are unknown.

        `hand` and `scores` are as they stood at the deal, and `opener` made the first of `moves`. A
        move is "6-3", "6-3@end", "pass" or "draw". The seat's own draw is like "draw:6-3". With no
        `scores`, an opening double is taken as forced if the moves allow that.
        """
        from .text.view_text import set_up

        rules = read_rules(variant, players, teams, spinner)
        return set_up(rules, hand, moves, seat, opener, forced_opening, scores, target)

    def after(self, move: MoveLike) -> View:
        """Returns a new view after any seat's move, which is written as for `setup`."""
        from .text.view_text import view_after

        return view_after(self, move)

    def to_text(self) -> str:
        """Returns the round written down, with only what this seat knows."""
        from .text.view_text import view_text

        return view_text(self)

    @staticmethod
    def from_text(text: str) -> View:
        """Reads a round that `to_text`, or a person, has written down."""
        from .text.view_text import read_view

        return read_view(text)

    @property
    def opener(self) -> int:
        """The seat that moved first in this round, or is about to."""
        return self.history[0].seat if self.history else self.turn or 0

    @property
    def unseen(self) -> Tiles:
        """The tiles that are in other hands or in the boneyard."""
        seen = {*self.hand, *self.board.tiles}
        return TileTuple(tile for tile in TILES if tile not in seen)

    @property
    def past_boards(self) -> list[Board]:
        """The board before each event of the history, found by taking the tiles off again."""
        line, spinner, top, bottom = self.board
        boards = []
        for event in reversed(self.history):
            if event.end == "start":
                line = line[1:]
            elif event.end == "top":
                top = top[:-1]
            elif event.end == "bottom":
                bottom = bottom[:-1]
            elif event.tile:
                line = line[:-1]
            if event.tile == (spinner, spinner):
                spinner = None
            boards.append(Board(line, spinner, top, bottom))
        return boards[::-1]

    def points(self, move: MoveLike) -> int:
        """Returns what a legal move scores at once, leaving out a round's bonus."""
        return self.scoring(legal_move(self, self.hand, move)).points

    def ends_after(self, move: MoveLike) -> Halves | None:
        """Returns the line's two ends after a legal move."""
        return self.rules.lay(self.board, legal_move(self, self.hand, move)).ends

    def picture(self) -> Picture:
        """Returns a picture of the round, with the other hands face down."""
        title = f"{self.rules.title}, as seat {self.seat} sees it"
        return state_picture(self, title, self._hands, self.boneyard_size, note=self._opening_note)

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        title = f"{self.rules.title}{self.rules.house_rules}, as seat {self.seat} sees it"
        return state_text(self, title, self._hands, self.boneyard_size, note=self._opening_note)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[object, ...]:
        """All that bears on play, which the round's number and the order of `drawn` do not."""
        moves = tuple([(event.seat, event.move) for event in self.history])
        state = self.rules, self.target, self.board, self.scores, self.hand_sizes, self.outcome
        return state, moves, self.forced_opening, self.turn, self.seat, self.hand, self.legal_moves

    @property
    def _opening_note(self) -> str:
        return (
            f"{self.history[0].tile} had to open. " if self.forced_opening and self.history else ""
        )

    @property
    def _hands(self) -> list[Hand]:
        return [self.hand if seat == self.seat else n for seat, n in enumerate(self.hand_sizes)]


def event_of(round_number: int, before: PublicState, move: Move) -> Event:
    """Returns the history's entry for a move that is made in the state `before`."""
    board = before.board
    points = before.scoring(move).points
    return Event(round_number, before.turn or 0, move, board.ends, points, board.open_ends)


def check_view(view: object) -> View:
    """Returns a caller's argument if it is a `View`, and otherwise says what to pass."""
    if not isinstance(view, View):
        raise ValueError(f"Pass a View, such as match.view(0), not a {type(view).__name__}.")
    return view


def moves_of(view: View) -> tuple[Move, ...]:
    """Returns the view's legal moves, or raises an error if it is not on turn."""
    if check_view(view).outcome:
        raise IllegalMoveError("There is no move to make: the round is over.")
    if not view.legal_moves:
        raise IllegalMoveError(f"Seat {view.seat} has no move to make: it is not on turn.")
    return view.legal_moves


def missed_numbers(view: View, seat: int) -> set[int]:
    """Returns the numbers on which a seat has drawn or passed in this round."""
    misses = (event for event in view.history if event.seat == seat and event.tile is None)
    return {number for event in misses for number in event.open_ends.values()}
