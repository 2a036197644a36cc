"""What `simulate` returns."""

from __future__ import annotations

from html import escape
from typing import TYPE_CHECKING

import numpy as np

from ..bots.engine.batch import BLOCKED, NOBODY, sides_of
from ..drawing.histogram import histogram
from ..drawing.svg import Picture
from ..game.arguments import whole_number
from ..game.display import side_text
from ..game.tiles import TILES
from ..game.wording import listed, percent
from ..match import Match, match_of
from .intervals import mean_interval, share_interval
from .log import CHUNK, Log

if TYPE_CHECKING:
    import pandas as pd

MAX_BARS = 12


class Simulation:
    """The rounds that `simulate` played. In a cell it shows a summary and a chart.

    `seed` repeats the run. It is `partial` if an interrupt ended it.
    """

    def __init__(self, log: Log, is_partial: bool) -> None:
        self._log, self._rules = log, log.start.rules
        self.seed, self.partial = log.seed, is_partial

    def __len__(self) -> int:
        return self._log.done

    def to_frame(self) -> pd.DataFrame:
        """Returns a row a round, with the columns of `match.rounds_frame()` but for `round`."""
        import pandas as pd

        from ..frames import round_columns

        log, rules = self._log, self._rules
        values = {name: log[name] for name in ("opener", "moves", "reason", "winner", "bonus")}
        values["side"] = sides_of(rules, log["winner"])
        for seat in range(rules.players):
            values[f"score_{seat}"] = log["scores"][:, seat % len(rules.sides)]
            values[f"pips_{seat}"] = log["pips"][:, seat]

        def column(values: np.ndarray, kind: object) -> object:
            if isinstance(kind, pd.CategoricalDtype):
                return pd.Categorical.from_codes(values.copy(), dtype=kind)
            wide = values.astype(np.int64)
            return pd.arrays.IntegerArray(wide, wide == NOBODY) if kind == "Int64" else wide

        kinds = round_columns(rules).items()
        columns = {name: column(values[name], kind) for name, kind in kinds if name in values}
        return pd.DataFrame(columns, copy=False)

    def dealt(self) -> pd.DataFrame:
        """Returns a row a round and a column a tile, with the seat that held it at first, or -1."""
        import pandas as pd

        log, holders = self._log, np.empty((len(self), len(TILES)), np.int8)
        for first in range(0, len(self), CHUNK):
            rows = slice(first, min(first + CHUNK, len(self)))
            holders[rows] = log.start.holders(log.deals[rows])
        return pd.DataFrame(holders, columns=[str(tile) for tile in TILES], copy=False)

    def match(self, i: int) -> Match:
        """Returns the round of row `i`, for `Replay` and `review`."""
        if not len(self):
            raise ValueError("No round was played before the interrupt.")
        return match_of(
            self._log.replayed(whole_number("i", i, -len(self), len(self) - 1) % len(self))
        )

    def __repr__(self) -> str:
        rows = (f"{what}: {value} (95% interval {span})" for what, value, span in self._summary())
        return "\n".join([self._heading(), *rows])

    def _repr_html_(self) -> str:
        heading = f"<p><b>{escape(self._heading())}</b></p>"
        if not len(self):
            return heading
        rows = "".join(
            f'<tr><th style="text-align:left">{what}</th><td>{value}</td><td>{interval}</td></tr>'
            for what, value, interval in (map(escape, row) for row in self._summary())
        )
        head = "<thead><tr><th></th><th>Result</th><th>95% interval</th></tr></thead>"
        return f"<div>{heading}<table>{head}<tbody>{rows}</tbody></table>{self._chart()}</div>"

    def _heading(self) -> str:
        rules, cut = self._rules, ", until the interrupt" if self.partial else ""
        rounds = f"{len(self):,} round{'s' * (len(self) != 1)}"
        game = f"{rules.title} for {rules.players} players{rules.house_rules}"
        return f"{rounds} of {game}{self._log.start.note}{cut} (seed {self.seed})"

    def _summary(self) -> list[tuple[str, str, str]]:
        """Returns the summary's rows: what was measured, its value, and its interval."""
        if not (size := len(self)):
            return []
        winners, digits = self._log["winner"], 1 + (size > 100_000)
        counts, means = {}, []
        for side, points in zip(self._rules.sides, self._points().T, strict=True):
            players = listed(dict.fromkeys(self._log.seats[seat].played_by for seat in side), "and")
            name = f"{side_text(side)} ({players})"
            counts[f"{name} won"] = np.isin(winners, side).sum()
            ends = " to ".join(f"{end:.2f}" for end in mean_interval(points))
            means.append((f"{name}, mean points", f"{points.mean():.2f}", ends or "unknown"))
        if self._rules.block_rivals:  # else this would only repeat the share that was blocked
            counts["Nobody won"] = (winners == NOBODY).sum()
        blocked = "Blocked" if self._rules.block_rivals else "Blocked, which nobody wins"
        counts[blocked] = (self._log["reason"] == BLOCKED).sum()
        shares = [
            (
                what,
                percent(count / size, digits),
                " to ".join(f"{end:.{digits}%}" for end in share_interval(count, size)),
            )
            for what, count in counts.items()
        ]
        # Where pips score nothing, going out is worth little and the points are what counts.
        return shares + means if self._rules.pips_score else means + shares

    def _points(self) -> np.ndarray:
        """Returns what each side scored in the simulated part of each round."""
        before = np.array(self._log.start.scores[: len(self._rules.sides)], np.int16)
        points: np.ndarray = self._log["scores"] - before
        return points

    def _chart(self) -> Picture:
        sides, gains = self._rules.sides, self._points()
        most = max(int(np.quantile(gains.max(axis=1), 0.995, method="higher")), 1)
        width = next(w for w in (1, 2, 5, 10, 20, 50, 100, 200) if most <= w * MAX_BARS)
        tops = range(width, most + width, width)
        labels = [f"{top - width + 1}–{top}" if width > 1 else str(top) for top in tops]
        if gains.max() > tops[-1]:
            labels[-1] = f"{tops[-1] - width + 1}+"
        bars = ((gains + width - 1) // width).clip(max=len(tops))
        shares = {
            side_text(side): (np.bincount(column, minlength=len(tops) + 1)[1:] / len(self)).tolist()
            for side, column in zip(sides, bars.T, strict=True)
        }
        return histogram("Points scored in a round, where any were", labels, shares)
