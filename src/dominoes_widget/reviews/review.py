"""`review`: where a match was lost, and how much of it was luck."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING

from ..bots.calls import CALLED
from ..game.arguments import whole_number
from ..game.record import Record
from ..game.seats import Names
from ..game.view import View
from ..inference.odds import odds
from ..match import Match, match_of, read_match, record_of
from ..progress_bar import ProgressBar
from .assessment import Assessment, Decision
from .display import Display
from .puzzles import for_seat
from .reasons import reason, reason_text
from .summaries import own_play, summary
from .walk import Work, assess, assess_view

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
    "kind": "string",
    "reason": "string",
}


def review(match: Match | View | str | PathLike[str], seat: int | None = None) -> Review:
    """Judges each of a seat's decisions from what it could see then.

    It takes a match, a save's path or a view. `seat` is by default the first person's, or else 0.
    """
    CALLED.add("review")
    if isinstance(match, View):
        return _review_view(match, seat)
    record = record_of(read_match(match))
    seat = record.first_person if seat is None else seat
    found = _with_progress(assess(record, seat), len(record.history))
    sentences: tuple[str, ...] = summary(found, record.names)
    if record.current.events and not record.position.outcome:
        sentences += ("The match is not over. Other seats' moves in this round are not judged.",)
    heading = f"{record.terms.heading}, from seat {found.seat}"
    return Review(Display(found, record.names, heading, sentences), record)


def _review_view(view: View, seat: int | None) -> Review:
    if seat not in (None, view.seat):
        raise ValueError(f"This view knows only seat {view.seat}'s hand. Leave seat out.")
    names = Names("You" if n == view.seat else f"Seat {n}" for n in range(view.players))
    names.you = view.seat
    found = _with_progress(assess_view(view), len(view.history))
    unknown = "The other hands are unknown, so their play and the luck are not judged."
    heading = f"{view.rules.heading(view.target)}, one round from seat {view.seat}"
    return Review(Display(found, names, heading, (own_play(found, names), unknown)), None)


def _with_progress(work: Work, moves: int) -> Assessment:
    with ProgressBar(moves, "moves", delay=2) as bar:
        try:
            while True:
                bar.update(round(next(work) * moves) - bar.n)
        except StopIteration as stop:
            found: Assessment = stop.value
            return found


class Review:
    """What `review` returns. It shows itself in a cell."""

    def __init__(self, display: Display, record: Record | None) -> None:
        self._display, self._found, self._record = display, display.found, record

    @property
    def luck(self) -> float | None:
        """The part of the result that neither side's mistakes explain. None for a view."""
        return self._found.luck if self._record else None

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each decision: a move of the seat's that had alternatives."""
        import pandas as pd

        rows = []
        for each in self._found.decisions:
            moves = each.view, each.played, each.best
            why = (reason(*moves).kind, reason_text(*moves)) if each.is_mistake else ("", "")
            played = each.ply, each.view.round_number, str(each.played), str(each.best)
            rows.append((*played, each.chance, each.loss, each.grade, *why))
        return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)

    def mistakes(self, n: int = 3) -> list[Match]:
        """Returns the matches just before the `n` costliest mistakes, the worst first.

        For a view, the hidden tiles are dealt at random, in agreement with what had been seen.
        """
        worst = self._found.mistakes[: whole_number("n", n, 0, 10**9)]
        return [match_of(for_seat(self._before(each), self._found.seat)) for each in worst]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plots the chance to win, move by move. Needs matplotlib."""
        return self._display.plot(ax)

    def __repr__(self) -> str:
        return self._display.text()

    def _repr_html_(self) -> str:
        return self._display.html()

    def _ipython_display_(self) -> None:
        self._display.show()

    def _before(self, decision: Decision) -> Record:
        if self._record:
            return self._record.before(decision.ply)
        return record_of(*odds(decision.view).sample(seed=0, as_matches=True))
