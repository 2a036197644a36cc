"""A tournament's results, and how far they can be trusted."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

import numpy as np

from ..game.moves import Move
from ..game.record import Record, Terms
from ..match import Match, match_of
from .referee import Fixture, Verdict

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Z_95 = 1.96


@dataclass(frozen=True)
class Fault:
    """A forfeit. `match` stands where the bot had to move."""

    bot: str
    opponent: str
    error: str
    traceback: str = field(repr=False)
    _terms: Terms = field(repr=False)
    _moves: tuple[Move, ...] = field(repr=False)

    @property
    def match(self) -> Match:
        record = Record.begin(self._terms)
        for move in self._moves:
            record = record.after(move).dealt_on()
        return match_of(record)


class Standings:
    """What `tournament` returns. `faults` lists the forfeits."""

    def __init__(
        self,
        pairings: Sequence[tuple[str, str]],
        matches: int,
        results: Iterable[tuple[int, Verdict]],
        fixture: Callable[[int], Fixture],
    ) -> None:
        self._pairings = pairings
        self._winning_side = np.zeros((len(pairings), matches), np.int8)
        faults = {}
        for index, verdict in results:
            self._winning_side.flat[index] = verdict.winner
            if verdict.fault:
                played = fixture(index)
                bot, opponent = played.names[1 - verdict.winner], played.names[verdict.winner]
                details = verdict.fault, verdict.traceback, played.terms, verdict.moves
                faults[index] = Fault(bot, opponent, *details)
        self.faults = [faults[index] for index in sorted(faults)]

    def to_frame(self) -> pd.DataFrame:
        """A row a bot, the best first. `low` and `high` bound its win rate at 95%."""
        import pandas as pd

        rows = {}
        for name, against in self._wins().items():
            won = np.array(list(against.values()))
            low, high = interval(won)
            faults = sum(fault.bot == name for fault in self.faults)
            rows[name] = (won.size, int(won.sum()), won.mean(), low, high, faults)
        columns = ["matches", "wins", "win_rate", "low", "high", "faults"]
        frame = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="bot"), columns)
        return frame.sort_values("win_rate", ascending=False, kind="stable")

    def head_to_head(self) -> pd.DataFrame:
        """How often the row's bot beat the column's."""
        import pandas as pd

        wins, ranked = self._wins(), self.to_frame().index
        rates = [[wins[a][b].mean() if a != b else np.nan for b in ranked] for a in ranked]
        return pd.DataFrame(rates, ranked, ranked.rename("against"))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Win rates with their intervals. Needs matplotlib."""
        try:
            from matplotlib import pyplot, ticker
        except ImportError as error:
            raise ImportError("plot() needs matplotlib. Run: pip install matplotlib") from error

        frame = self.to_frame().iloc[::-1]
        if ax is None:
            _, ax = pyplot.subplots(figsize=(6, 1 + 0.4 * len(frame)), layout="constrained")
        rate, rows = frame["win_rate"], range(len(frame))
        ax.errorbar(
            rate, rows, xerr=[rate - frame["low"], frame["high"] - rate], fmt="o", capsize=4
        )
        ax.set_yticks(rows, [str(name) for name in frame.index], parse_math=False)
        ax.axvline(0.5, color="grey", linestyle=":")
        ax.set(xlim=(0, 1), ylim=(-0.5, len(frame) - 0.5), xlabel="matches won, with 95% interval")
        ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
        return ax

    def __repr__(self) -> str:
        return "\n".join([self.to_frame().round(3).to_string(), *self._first_faults()])

    def _repr_html_(self) -> str:
        notes = "".join(f"<div>{escape(note)}</div>" for note in self._first_faults())
        return self.to_frame().to_html(float_format="{:.1%}".format) + notes

    def _first_faults(self) -> list[str]:
        firsts: dict[str, str] = {}
        for index, fault in enumerate(self.faults):
            firsts.setdefault(fault.bot, f"faults[{index}]: {fault.bot} {fault.error}")
        return list(firsts.values())

    def _wins(self) -> dict[str, dict[str, np.ndarray]]:
        """Whether each bot won each of its matches against each other."""
        wins: dict[str, dict[str, np.ndarray]] = {}
        for (first, second), winners in zip(self._pairings, self._winning_side, strict=True):
            wins.setdefault(first, {})[second] = winners == 0
            wins.setdefault(second, {})[first] = winners == 1
        return wins


def interval(won: np.ndarray) -> tuple[float, float]:
    """A 95% interval for the mean of `won`, in which columns 2k and 2k + 1 share a deal.

    Matches on one deal are not independent, so the deal is the unit. As in Agresti and Coull's
    interval, about two deals all won and two all lost are added, which keeps it honest when
    there are few deals or no losses.
    """
    firsts = np.arange(0, won.shape[1], 2)
    sizes = np.add.reduceat(np.full(won.shape[1], len(won)), firsts)
    rates = np.append(np.add.reduceat(won.sum(axis=0), firsts) / sizes, [0, 1])
    weights = np.append(sizes / sizes[0], [Z_95**2 / 2] * 2)
    centre = np.average(rates, weights=weights)
    margin = Z_95 * np.sqrt(np.average((rates - centre) ** 2, weights=weights) / weights.sum())
    mean = won.mean()
    return float(np.clip(centre - margin, 0, mean)), float(np.clip(centre + margin, mean, 1))
