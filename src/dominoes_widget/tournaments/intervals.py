"""Win rates, and how far they can be trusted."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..simulation.intervals import Z_95


class Score(NamedTuple):
    """One entrant's matches and wins, with its win rate and that rate's 95% interval."""

    matches: int
    wins: int
    win_rate: float
    low: float
    high: float


def score(won: np.ndarray) -> Score:
    """Sums up results. `won` has a row for each opponent and a column for each match, or NaN."""
    matches, wins = int(np.isfinite(won).sum()), int(np.nansum(won))
    if not matches:
        return Score(0, 0, np.nan, np.nan, np.nan)
    return Score(matches, wins, wins / matches, *interval(won))


def rank_of(own: Score, scores: Iterable[Score]) -> int | None:
    """Returns an entrant's rank, which equal win rates share, or None if it played no match."""
    return 1 + sum(other.win_rate > own.win_rate for other in scores) if own.matches else None


def interval(won: np.ndarray) -> tuple[float, float]:
    """Returns a 95% interval for the mean of `won`, in which columns 2k and 2k + 1 share a deal.

    Matches on one deal are not independent, so the deal is the unit, and more matches narrow it
    more than more opponents do. As in Agresti and Coull's interval, about two deals all won and two
    all lost are added, which keeps the coverage when there are few deals or no losses.
    """
    firsts = np.arange(0, won.shape[1], 2)
    sizes = np.add.reduceat(np.isfinite(won).sum(axis=0), firsts)
    wins = np.add.reduceat(np.nansum(won, axis=0), firsts)[sizes > 0]
    sizes = sizes[sizes > 0]
    rates = np.append(wins / sizes, [0, 1])
    weights = np.append(sizes / sizes.max(), [Z_95**2 / 2] * 2)
    centre = np.average(rates, weights=weights)
    margin = Z_95 * np.sqrt(np.average((rates - centre) ** 2, weights=weights) / weights.sum())
    mean = wins.sum() / sizes.sum()
    return float(np.clip(centre - margin, 0, mean)), float(np.clip(centre + margin, mean, 1))
