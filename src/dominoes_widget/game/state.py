"""What a `Position` and a `View` share: all that lies open on the table."""

from collections.abc import Mapping

from .board import Board, Line
from .moves import End, Move
from .rules import Outcome, Rules, Scores
from .tiles import Halves, TileTuple


class PublicState:
    __slots__ = ()

    rules: Rules
    board: Board
    scores: Scores
    turn: int | None
    legal_moves: tuple[Move, ...]
    outcome: Outcome | None

    @property
    def variant(self) -> str:
        return self.rules.variant

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def teams(self) -> bool:
        return self.rules.teams

    @property
    def spinner(self) -> bool:
        return self.rules.spinner

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.rules.sides

    @property
    def line(self) -> Line:
        return TileTuple(self.board.line)

    @property
    def arms(self) -> dict[str, Line]:
        return {"top": TileTuple(self.board.top), "bottom": TileTuple(self.board.bottom)}

    @property
    def ends(self) -> Halves | None:
        return self.board.ends

    @property
    def open_ends(self) -> Mapping[End, int]:
        return self.board.open_ends

    @property
    def count(self) -> int:
        return self.board.total
