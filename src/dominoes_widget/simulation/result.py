"""What `simulate` returns."""

from __future__ import annotations

from html import escape
from math import sqrt
from typing import TYPE_CHECKING

import numpy as np

from ..bots.engine.batch import NOBODY
from ..drawing.histogram import histogram
from ..drawing.svg import Picture
from ..game.arguments import whole_number
from ..game.display import side_text
from ..game.tiles import TILES
from ..game.wording import listed, percent
from ..match import Match, match_of
from .log import BLOCKED, CHUNK, Log

if TYPE_CHECKING:
    import pandas as pd

Z_95 = 1.96
MAX_BARS = 12


class Simulation:
    """Simulated rounds. It shows itself in a cell.

    `seed` repeats the run. It is `partial` if an interrupt ended it.
    """

    def __init__(self, log: Log, is_partial: bool) -> None:
        self._log, self._rules = log, log.start.rules
        self.seed, self.partial = log.seed, is_partial

    def __len__(self) -> int:
        return self._log.done

    def to_frame(self) -> pd.DataFrame:
        """A row a round, with the columns of `match.rounds_frame()` but for `round`."""
        import pandas as pd

        from ..frames import round_columns

        log, rules = self._log, self._rules
        values = {name: log[name] for name in ("opener", "moves", "reason", "winner", "bonus")}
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
        """A row a round and a column a tile: the seat that held it at the start, or -1."""
        import pandas as pd

        log, holders = self._log, np.empty((len(self), len(TILES)), np.int8)
        for first in range(0, len(self), CHUNK):
            rows = slice(first, min(first + CHUNK, len(self)))
            holders[rows] = log.start.holders(log.deals[rows])
        return pd.DataFrame(holders, columns=[str(tile) for tile in TILES], copy=False)

    def match(self, i: int) -> Match:
        """The round of row `i`, for `Replay` and `review`."""
        if not len(self):
            raise ValueError("No round was played before the interrupt.")
        return match_of(
            self._log.replayed(whole_number("i", i, -len(self), len(self) - 1) % len(self))
        )

    def __repr__(self) -> str:
        rows = (
            f"{what}: {share} (95% interval {interval})" for what, share, interval in self._rows()
        )
        return "\n".join([self._heading(), *rows])

    def _repr_html_(self) -> str:
        heading = f"<p><b>{escape(self._heading())}</b></p>"
        if not len(self):
            return heading
        rows = "".join(
            f'<tr><th style="text-align:left">{what}</th><td>{share}</td><td>{interval}</td></tr>'
            for what, share, interval in (map(escape, row) for row in self._rows())
        )
        head = "<thead><tr><th></th><th>Rounds</th><th>95% interval</th></tr></thead>"
        return f"<div>{heading}<table>{head}<tbody>{rows}</tbody></table>{self._chart()}</div>"

    def _heading(self) -> str:
        rules, cut = self._rules, ", until the interrupt" if self.partial else ""
        rounds = f"{len(self):,} round{'s' * (len(self) != 1)}"
        game = f"{rules.title} for {rules.players} players{rules.house_rules}"
        return f"{rounds} of {game}{self._log.start.note}{cut} (seed {self.seed})"

    def _rows(self) -> list[tuple[str, str, str]]:
        """What happened, in what share of the rounds, and that share's interval."""
        winners, counts = self._log["winner"], {}
        for side in self._rules.sides:
            players = listed(dict.fromkeys(self._log.seats[seat].played_by for seat in side), "and")
            counts[f"{side_text(side)} ({players}) won"] = np.isin(winners, side).sum()
        counts["Nobody won"] = (winners == NOBODY).sum()
        counts["Blocked"] = (self._log["reason"] == BLOCKED).sum()
        digits, size = 1 + (len(self) > 100_000), len(self)
        return [
            (
                what,
                percent(n / size, digits),
                " to ".join(f"{e:.{digits}%}" for e in _wilson(n, size)),
            )
            for what, n in counts.items()
            if size
        ]

    def _chart(self) -> Picture:
        sides = self._rules.sides
        gains = self._log["scores"] - np.array(self._log.start.scores[: len(sides)], np.int16)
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


def _wilson(count: int, size: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    centre, whole = count + Z_95**2 / 2, size + Z_95**2
    margin = Z_95 * sqrt(count * (size - count) / size + Z_95**2 / 4)
    return max(centre - margin, 0) / whole, (centre + margin) / whole
