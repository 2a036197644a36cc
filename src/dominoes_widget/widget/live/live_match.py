"""`game.match`: a `Match` whose changes are answered, shown and saved like taps."""

from typing import Protocol

from ...game.moves import Move, MoveLike, read_move
from ...game.record import Record
from ...match import Match, match_of


class _Game(Protocol):
    @property
    def record(self) -> Record: ...
    def play(self, move: Move) -> None: ...
    def next_round(self) -> None: ...
    def undo(self) -> None: ...


class LiveMatch(Match):
    """A `Match` that reads its record from a live game, and makes its moves through that."""

    def __init__(self, game: _Game) -> None:
        self._game = game

    @property
    def _record(self) -> Record:  # type: ignore[override]
        return self._game.record

    def play(self, move: MoveLike, end: str | None = None) -> None:
        self._game.play(read_move(move, end))

    def next_round(self) -> None:
        self._game.next_round()

    def undo(self) -> None:
        self._game.undo()

    def __reduce__(self) -> tuple[object, ...]:
        return match_of, (self._record,)  # a copy is free of the table


def release(match: Match) -> None:
    """Turns a live match into a plain `Match`, for a cell that still holds it after a new deal."""
    plain = match.copy()
    match.__class__, match.__dict__ = Match, vars(plain)
