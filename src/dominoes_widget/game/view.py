"""What one seat can know."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..drawing.svg import Picture
from .board import Board
from .display import Hand, state_picture, state_text
from .moves import Action, End, IllegalMoveError, Move, MoveLike
from .refusals import legal_move
from .rules import Outcome, Rules, Scores
from .state import PublicState
from .tiles import TILES, Halves, Tile, Tiles, TileTuple


@dataclass(frozen=True, slots=True)
class Event:
    """A move as the whole table saw it, with the ends that it faced. `points` omit a bonus."""

    round: int
    seat: int
    move: Move
    ends: Halves | None
    points: int
    open_ends: Mapping[End, int]

    @property
    def action(self) -> Action:
        return self.move.action

    @property
    def tile(self) -> Tile | None:
        return self.move.tile

    @property
    def end(self) -> End | None:
        return self.move.end

    def __str__(self) -> str:
        return str(self.move)


@dataclass(frozen=True, repr=False, slots=True)
class View(PublicState):
    """A seat's own hand and all that is public. Get one from `match.view(seat)`."""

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
        """What a legal move scores at once, leaving out a round's bonus."""
        return self.rules.move_points(self.board, legal_move(self, self.hand, move))

    def ends_after(self, move: MoveLike) -> Halves | None:
        """The line's two ends after a legal move."""
        return self.rules.lay(self.board, legal_move(self, self.hand, move)).ends

    def picture(self) -> Picture:
        return state_picture(self, self._title, self._hands, self.boneyard_size)

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        return state_text(self, self._title, self._hands, self.boneyard_size)

    @property
    def _title(self) -> str:
        return f"{self.rules.title}{self.rules.house_rules}, as seat {self.seat} sees it"

    @property
    def _hands(self) -> list[Hand]:
        return [self.hand if seat == self.seat else n for seat, n in enumerate(self.hand_sizes)]


def check_view(view: object) -> View:
    if not isinstance(view, View):
        raise ValueError(f"Pass a View, such as match.view(0), not a {type(view).__name__}.")
    return view


def moves_of(view: View) -> tuple[Move, ...]:
    """The view's legal moves, or an error if it is not on turn."""
    if check_view(view).outcome:
        raise IllegalMoveError("There is no move to make: the round is over.")
    if not view.legal_moves:
        raise IllegalMoveError(f"Seat {view.seat} has no move to make: it is not on turn.")
    return view.legal_moves


def missed_numbers(view: View, seat: int) -> set[int]:
    """The numbers on which a seat has drawn or passed in this round."""
    misses = (event for event in view.history if event.seat == seat and event.tile is None)
    return {number for event in misses for number in event.open_ends.values()}
