"""What a `Match`, a `Position` and a `View` share: all that every seat can see."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from .board import Board, Line
from .moves import End, Move
from .rules import Outcome, Rules, Scores, Scoring
from .tiles import Halves, TileTuple
from .unlisted import HasUnlisted


class PublicState(HasUnlisted):
    __slots__ = ()
    _unlisted = frozenset({"board", "needs", "past_boards", "scoring"})

    rules: Rules
    board: Board
    scores: Scores
    turn: int | None
    legal_moves: tuple[Move, ...]
    outcome: Outcome | None

    if TYPE_CHECKING:  # each is a field in one class and a property in another

        @property
        def target(self) -> int: ...
        @property
        def hand_sizes(self) -> tuple[int, ...]: ...

    @property
    def needs(self) -> Scores:
        """How many points each seat is short of the target."""
        return tuple(self.target - score for score in self.scores)

    def scoring(self, move: Move) -> Scoring:
        """Returns what a move that fits earns the seat on turn."""
        seat = self.turn or 0
        need, is_last = self.target - self.scores[seat], self.hand_sizes[seat] == 1
        return self.rules.scoring(self.board, move, need, is_last)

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
