"""What a `Match`, a `Position` and a `View` share: all that every seat can see."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from .board import Board, Line
from .moves import End, Move
from .rules import Outcome, Rules, Scores, Scoring
from .tiles import Halves, TileTuple
from .unlisted import HasUnlisted


class PublicState(HasUnlisted):
    """The base of `Match`, `Position` and `View`, with the members that hide nothing."""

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
        """The game's name, such as "draw" or "all-fives"."""
        return self.rules.variant

    @property
    def players(self) -> int:
        """The number of seats."""
        return self.rules.players

    @property
    def teams(self) -> bool:
        """Whether seats 0 and 2 play as partners against 1 and 3."""
        return self.rules.teams

    @property
    def spinner(self) -> bool:
        """Whether a round's first double is a spinner, which can be played on four ways."""
        return self.rules.spinner

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together, such as ((0, 2), (1, 3))."""
        return self.rules.sides

    @property
    def line(self) -> Line:
        """The line's tiles from start to end, each as its two numbers in that direction."""
        return TileTuple(self.board.line)

    @property
    def arms(self) -> dict[str, Line]:
        """The tiles on a spinner's "top" and "bottom", from the spinner outwards."""
        return {"top": TileTuple(self.board.top), "bottom": TileTuple(self.board.bottom)}

    @property
    def ends(self) -> Halves | None:
        """The numbers at the line's start and end, or None before the first tile."""
        return self.board.ends

    @property
    def open_ends(self) -> Mapping[End, int]:
        """The number on each end that can take a tile, by that end's name."""
        return self.board.open_ends

    @property
    def count(self) -> int:
        """The sum of the ends, as All Fives counts it."""
        return self.board.total
