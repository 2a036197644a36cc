"""The facts that one seat has of a round. `View` adds what can be done with them."""

from collections.abc import Mapping
from dataclasses import dataclass

from .board import Board
from .moves import Action, End, Move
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


def event_of(round_number: int, before: PublicState, move: Move) -> Event:
    board = before.board
    points = before.rules.move_points(board, move)
    return Event(round_number, before.turn or 0, move, board.ends, points, board.open_ends)


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Knowledge(PublicState):
    """`drawn` is the tiles that the seat itself has drawn in this round, in order."""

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

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Knowledge) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @property
    def _key(self) -> tuple[object, ...]:
        """All that bears on play, which the round's number and the order of `drawn` do not."""
        moves = tuple([(event.seat, event.move) for event in self.history])
        table = self.rules, self.target, self.board, self.scores, self.hand_sizes, self.outcome
        return table, moves, self.forced_opening, self.turn, self.seat, self.hand, self.legal_moves
