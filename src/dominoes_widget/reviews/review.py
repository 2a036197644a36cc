"""`review`: where a match was lost, and how much of it was luck."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING

from ..game.arguments import whole_number
from ..match import Match, match_of, read_match, record_of
from ..progress import Progress
from .display import review_html, review_plot, review_text
from .puzzles import for_seat
from .walk import Assessment, assess

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_COLUMNS = {
    "ply": "int64",
    "round": "int64",
    "played": "string",
    "best": "string",
    "chance": "float64",
    "loss": "float64",
    "grade": "string",
}


def review(match: Match | str | PathLike[str], seat: int = 0) -> Review:
    """Judges each of a seat's decisions from what it could see then. Takes a save's path too."""
    match = read_match(match).copy()
    work, moves = assess(record_of(match), seat), len(match.history)
    with Progress(moves, "moves", delay=2) as bar:
        try:
            while True:
                bar.update(round(next(work) * moves) - bar.n)
        except StopIteration as stop:
            return Review(match, stop.value)


class Review:
    """What `review(match)` returns. It shows itself in a cell."""

    def __init__(self, match: Match, assessment: Assessment) -> None:
        self._match, self._record, self._assessment = match, record_of(match), assessment

    @property
    def luck(self) -> float:
        """The part of the result that neither side's mistakes explain, as a chance to win."""
        return self._assessment.luck

    def to_frame(self) -> pd.DataFrame:
        """A row for each decision: a move of the seat's that had alternatives."""
        import pandas as pd

        rows = [
            (d.ply, d.round, str(d.played), str(d.best), d.chance, d.loss, d.grade)
            for d in self._assessment.decisions
        ]
        return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)

    def mistakes(self, n: int = 3) -> list[Match]:
        """The matches just before the `n` costliest mistakes, the worst first."""
        worst = self._assessment.mistakes[: whole_number("n", n, 0, 10**9)]
        seat = self._assessment.seat
        return [match_of(for_seat(self._record.before(each.ply), seat)) for each in worst]

    def plot(self, ax: Axes | None = None) -> Axes:
        """The chance to win, move by move. Needs matplotlib."""
        return review_plot(self._record, self._assessment, ax)

    def __repr__(self) -> str:
        return review_text(self._record, self._assessment)

    def _repr_html_(self) -> str:
        return review_html(self._record, self._assessment)
