"""`progress`: whether a person is getting better, from the finished matches in a folder."""

from __future__ import annotations

from contextlib import suppress
from html import escape
from os import PathLike
from typing import TYPE_CHECKING

from ..game.moves import Move
from ..game.seats import names_of, people_in, read_names
from ..game.wording import listed
from ..progress_bar import ProgressBar
from ..saves.listing import read_folder, saved_when
from .display import lines, mistake_picture, new_axes, show
from .findings import CHART_TITLE, COMPARED, Findings
from .stored import YOU, Reviews, record_in, saved_in, seats_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_COLUMNS = {
    "saved": "datetime64[ms]",
    "variant": "object",
    "played_by": "object",
    "won": "bool",
    "decisions": "int64",
    "loss": "float64",
    "luck": "float64",
    "path": "object",
}


def progress(folder: str | PathLike[str] | None = None, name: str | None = None) -> ProgressReport:
    """Reviews one person's finished matches, and says what they show.

    `folder` is by default the notebook's. With no `name`, it takes the first person at each table.
    The folder keeps each review. If you interrupt it, you get the matches reviewed so far.
    """
    place, [name] = read_folder(folder), read_names([name])
    saved = saved_in(place)
    if name and saved and set(seats_of(saved, name)) == {None}:
        seatings = {(each.match.rules, each.match.seats) for each in saved}
        known = {names_of(rules, seats)[s] for rules, seats in seatings for s in people_in(seats)}
        choices = f" Give {listed(sorted(known))}." if known else ""
        raise ValueError(f"Nobody named {name} has played a match in this folder.{choices}")
    reviews = Reviews(place, saved, name)
    if total := len(reviews.waiting):
        with suppress(KeyboardInterrupt), ProgressBar(total, "matches") as bar:
            for _ in reviews.work():
                bar.update(total - len(reviews.waiting) - bar.n)
    return ProgressReport(Findings(reviews))


class ProgressReport:
    """What `progress` returns. It shows itself in a cell."""

    def __init__(self, findings: Findings) -> None:
        self._found = findings

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each match, the oldest first.

        At each decision it counts the move that was tried first, and none that followed a Hint.
        """
        import pandas as pd

        rows = []
        for each in self._found.matches:
            match, path = each.played.match, str(each.played.path)
            played = match.rules.variant, tuple(seat.played_by for seat in match.seats)
            figures = each.has_won, len(each.losses[YOU]), each.loss, each.luck
            rows.append((saved_when(match), *played, *figures, path))
        return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)

    def levels(self) -> pd.Series[float]:
        """Returns the mean loss of each level and of "you", all at your own decisions."""
        import pandas as pd

        return pd.Series(self._found.levels, name="loss")

    def plot(self, ax: Axes | None = None) -> Axes:
        """Plots the loss per decision, match by match. It needs matplotlib."""
        ax, found = ax or new_axes(), self._found
        from matplotlib import ticker

        losses = [each.loss for each in found.matches]
        ax.plot(range(1, len(losses) + 1), losses, marker="o", markersize=4, label=YOU)
        for level, style in zip(COMPARED, (":", "--", "-."), strict=True):
            ax.axhline(found.levels[level], color="grey", linestyle=style, label=level)
        ax.set(ylim=(0, None), xlabel="match", title=CHART_TITLE)
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
        return ax

    def __repr__(self) -> str:
        found = self._found
        kinds = [f"{kind.words} {kind.worst.words}" for kind in found.kinds]
        return "\n".join([found.heading, *found.sentences, *found.caveats, *kinds])

    def _repr_html_(self) -> str:
        return f"<div>{''.join(self._parts())}</div>"

    def _ipython_display_(self) -> None:
        show(self._parts(), repr(self))

    def _parts(self) -> list[str]:
        found = self._found
        sentences = map(escape, [*found.sentences, *found.caveats])
        parts = [lines(f"<b>{escape(found.heading)}</b>", *sentences)]
        if chart := found.chart():
            parts.append(chart)
        for words, reviewed, worst in found.kinds:
            parts.append(lines(f"<b>{escape(words)}</b>", escape(worst.words)))
            if record := record_in(reviewed.played):
                before, moves = worst.before(record), (worst.played, Move(worst.best))
                view = before.view(reviewed.seat)
                parts.append(mistake_picture(view, *moves, record.names))
        return parts
