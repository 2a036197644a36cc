"""A tournament's results as frames, a plot and reports."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..game.arguments import flag
from ..game.wording import counted, listed, quoted
from ..progress_bar import ProgressBar
from .handins.students import Roll
from .intervals import Score, rank_of, score
from .marks import report_files, write_marks
from .report import Report, as_text, without_math
from .results import NOT_ASKED, Results

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

FEW_DEALS = 30


class Standings:
    """A tournament's result. `faults` lists what went wrong, and `partial` marks an interrupt."""

    def __init__(self, results: Results, roll: Roll | None, notes: Sequence[str]) -> None:
        self._results, self._notes = results, notes
        self._roll = _roll_lines(roll, results) if roll else []
        self.faults, self.seed = results.faults, results.schedule.seed
        self.partial = results.decided < results.losers.size
        done = f"{results.decided:,} of {results.losers.size:,}"
        self._partial_note = f"Partial: interrupted after {done} matches." * self.partial

    def to_frame(self) -> pd.DataFrame:
        """Returns a row for each bot, the best first. `low` to `high` is a 95% interval."""
        import pandas as pd

        faults, names = Counter(fault.bot for fault in self.faults), self._results.names
        rows = [(*score, faults[names[entrant]]) for entrant, score in self._scores.items()]
        return pd.DataFrame(rows, self._index(self._scores, "bot"), [*Score._fields, "faults"])

    def head_to_head(self, *, intervals: bool = False) -> pd.DataFrame:
        """Returns how often the row's bot beat the column's.

        With `intervals`, there is a row for each bot and opponent, with the columns of `to_frame`.
        """
        import pandas as pd

        results = self._results
        opponents = list(range(results.ranked, len(results.names))) or list(self._scores)
        scores = {(a, b): score(results.outcomes(a, [b])) for a in self._scores for b in opponents}
        if flag("intervals", intervals):
            scores = {(a, b): each for (a, b), each in scores.items() if a != b}
            bots, others = zip(*scores, strict=True)
            levels = [self._index(bots, "bot"), self._index(others, "against")]
            return pd.DataFrame(list(scores.values()), pd.MultiIndex.from_arrays(levels))
        rates = [[scores[a, b].win_rate for b in opponents] for a in self._scores]
        index, columns = self._index(self._scores, "bot"), self._index(opponents, "against")
        return pd.DataFrame(rates, index, columns)

    def report(self, name: Hashable) -> Report:
        """Returns one entrant's feedback: its rank, faults, printed output and costliest moves."""
        names = list(self._results.names[: self._results.ranked])
        if name not in names:
            close = get_close_matches(str(name), list(map(str, names)), 1)
            hint = f"Did you mean {quoted(close[0])}?" if close else f"They are {quoted(names)}."
            raise ValueError(f"{quoted(name)} is not one of the entrants. {hint}")
        return Report(self._results, names.index(name), self._scores, self._cautions())

    def save(self, folder: str | PathLike[str]) -> None:
        """Writes `marks.csv` and each entrant's report into the folder, making it if need be."""
        if not isinstance(folder, str | PathLike) or Path(folder).expanduser().is_file():
            raise ValueError(f"{quoted(folder)} is not a folder. Give one like 'feedback'.")
        (path := Path(folder).expanduser()).mkdir(parents=True, exist_ok=True)
        results, files = self._results, report_files(self._results.names[: self._results.ranked])
        columns = "bot", "rank", *Score._fields, "faults", "note", "report", "seed"
        rows: list[Sequence[object]] = [columns]
        for entrant, own in self._scores.items():
            name = results.names[entrant]
            errors = Counter(fault.error for fault in self.faults if fault.bot == name)
            causes = [error for error, _ in errors.most_common() if error != NOT_ASKED]
            what = "Did not play" if entrant in results.unloadable else "Forfeited"
            notes = [f"{what}: it {error.rstrip('.')}." for error in causes[:1]]
            notes += [f"Then it {NOT_ASKED}"] * (NOT_ASKED in errors)
            note = " ".join(filter(None, [*notes, results.note(entrant), self._partial_note]))
            rates = [round(rate, 4) if own.matches else None for rate in own[2:]]
            marks = rank_of(own, self._scores.values()), own.matches, own.wins, *rates
            rows.append((str(name), *marks, errors.total(), note, files[entrant], self.seed))
        write_marks(path / "marks.csv", rows)
        with ProgressBar(len(files), "reports", delay=1) as progress:
            for name, file in zip(results.names, files, strict=False):
                self.report(name).save(path / file)
                progress.update()

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the win rates with their intervals. It needs matplotlib."""
        try:
            from matplotlib import pyplot, ticker
        except ImportError as error:
            raise ImportError("plot() needs matplotlib. Run: pip install matplotlib") from error

        frame = self.to_frame().iloc[::-1]
        if ax is None:
            height = 1.3 + (0.4 if len(frame) < 20 else 0.2) * len(frame)
            _, ax = pyplot.subplots(figsize=(6, height), layout="constrained")
        rate, rows = frame["win_rate"], range(len(frame))
        margins = [rate - frame["low"], frame["high"] - rate]
        ax.errorbar(rate, rows, xerr=margins, fmt="o", capsize=4)
        ax.set_yticks(rows, [str(name) for name in frame.index], parse_math=False)
        ax.axvline(0.5, color="grey", linestyle=":")
        ax.set(xlim=(0, 1), ylim=(-0.5, len(frame) - 0.5))
        ax.set_xlabel(f"matches won, with 95% interval from {counted(self._deals, 'deal')}")
        title = f"Against {self._results.opponents}{' (partial)' * self.partial}"
        ax.set_title(title, fontsize="medium", parse_math=False)
        ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
        return ax

    def __repr__(self) -> str:
        return "\n".join([*self._roll, self.to_frame().round(3).to_string(), *self._all_notes()])

    def _repr_html_(self) -> str:
        roll, notes = (
            "".join(f"<div>{as_text(line)}</div>" for line in lines)
            for lines in (self._roll, self._all_notes())
        )
        return without_math(roll + self.to_frame().to_html(float_format="{:.1%}".format) + notes)

    @cached_property
    def _scores(self) -> dict[int, Score]:
        """Each entrant's score, the best first."""
        results = self._results
        scores = [score(results.outcomes(entrant)) for entrant in range(results.ranked)]
        order = np.argsort([-each.win_rate for each in scores], kind="stable")  # NaN goes last
        return {int(entrant): scores[entrant] for entrant in order}

    @property
    def _deals(self) -> int:
        """The fewest deals that any entrant has played, of those that have played at all."""
        outcomes = map(self._results.outcomes, range(self._results.ranked))
        played = (np.isfinite(each).nonzero()[1] for each in outcomes)
        return min(filter(None, (len(set(numbers // 2)) for numbers in played)), default=0)

    def _index(self, entrants: Iterable[int], title: str) -> pd.Index:
        import pandas as pd

        names = [self._results.names[entrant] for entrant in entrants]
        return pd.Index(names, name=title, tupleize_cols=False)

    def _all_notes(self) -> list[str]:
        firsts: dict[Hashable, str] = {}
        for index, fault in enumerate(self.faults):
            firsts.setdefault(fault.bot, f"faults[{index}]: {fault.bot} {fault.error}")
        choices = ((name, self._results.note(n)) for n, name in enumerate(self._results.names))
        notes = [*firsts.values(), *(f"{name}: {note}" for name, note in choices if note)]
        return [*notes, *self._cautions(), *self._notes, f"seed={self.seed} repeats these deals."]

    def _cautions(self) -> list[str]:
        """Returns the warnings that the run was interrupted, or rests on few deals."""
        cautions = [self._partial_note] * self.partial
        if 0 < (deals := self._deals) < FEW_DEALS:
            cautions.append(
                f"The intervals are wide because they rest on {counted(deals, 'deal')}: matches on "
                "one deal share its luck, so they count as one. More matches narrow them."
            )
        return cautions


def _roll_lines(roll: Roll, results: Results) -> list[str]:
    """Returns the lines that say how a download was read, and who and what in it did not play."""
    lists: dict[str, Sequence[Hashable]] = {
        "No bot that loads": [results.names[entrant] for entrant in sorted(results.unloadable)],
        "Shared by the loose files": roll.shared,
        "Not taken for a hand-in": roll.left_out,
    }
    lines = [f"{what}: {listed(names, 'and')}." for what, names in lists.items() if names]
    return [f"{counted(len(roll.students), 'student')}, {roll.read_as}.", *lines]
