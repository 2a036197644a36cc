"""Exact odds on the hidden tiles."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Literal, overload

import numpy as np

from ..game.arguments import flag, whole_number
from ..game.deals import derived_seed, read_seed
from ..game.places import unblocking_tiles
from ..game.position import Position
from ..game.tiles import TILES, Tile, TileLike
from ..game.view import View, check_view
from ..game.wording import percent
from ..match import Match, match_of
from .placements import placements_for
from .samples import replayed, sampled_deals

if TYPE_CHECKING:
    import pandas as pd

MAX_SAMPLES, MAX_MATCHES = 1_000_000, 100_000


def odds(view: View) -> Odds:
    """Returns the exact chances that other seats hold each tile or number.

    Every shuffle that agrees with the view is taken as equally likely.
    Tiles laid, draws, passes and a forced opening are evidence. Which legal tile an opponent
    chose is not.
    """
    return Odds(check_view(view))


def chance_of_any(found: Odds, seat: int, tiles: set[Tile]) -> float:
    """Returns the exact chance that a seat holds at least one of these tiles."""
    return found._has_any(seat, tiles)


class Odds:
    """What `odds(view)` returns."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._unseen = view.unseen
        self._others = [seat for seat in range(view.players) if seat != view.seat]
        self._cases = placements_for(view)
        self._unblocking = unblocking_tiles(view)
        self._total = self._count(view.seat, set())

    def has_tile(self, seat: int, tile: TileLike) -> float:
        """Returns the chance that `seat` holds this tile now."""
        return self._has_any(seat, {Tile(tile)})

    def has_number(self, seat: int, number: int) -> float:
        """Returns the chance that `seat` holds at least one tile with this number."""
        number = whole_number("number", number, 0, 6)
        return self._has_any(seat, {tile for tile in TILES if number in tile})

    def to_frame(self, by: str = "number") -> pd.DataFrame:
        """Returns a row for each other seat, and a column for each "number" or unseen "tile"."""
        import pandas as pd

        columns: dict[int | str, list[float]]
        if by == "number":
            columns = {n: [self.has_number(seat, n) for seat in self._others] for n in range(7)}
        elif by == "tile":
            columns = {str(t): [self.has_tile(s, t) for s in self._others] for t in self._unseen}
        else:
            raise ValueError(f"by must be 'number' or 'tile', not {by!r}.")
        return pd.DataFrame(columns, pd.Index(self._others, name="seat")).rename_axis(columns=by)

    @overload
    def sample(self, size: int = 1, seed: int | None = None) -> list[Position]: ...
    @overload
    def sample(
        self, size: int = 1, seed: int | None = None, *, as_matches: Literal[True]
    ) -> list[Match]: ...

    def sample(
        self, size: int = 1, seed: int | None = None, *, as_matches: bool = False
    ) -> list[Position] | list[Match]:
        """Returns positions that agree with the view, each as likely as its shuffles.

        With `as_matches`, they are matches with the view's history, and later deals of their own.
        """
        limit = MAX_MATCHES if flag("as_matches", as_matches) else MAX_SAMPLES
        size, view = whole_number("size", size, 0, limit), self._view
        if view.outcome:
            raise ValueError("The round is over, so there is nothing left to sample.")
        rng = np.random.default_rng(derived_seed(read_seed(seed), "sample"))
        deals = sampled_deals(view, self._cases, size, rng)
        if as_matches:
            return [match_of(record) for record in replayed(view, deals, rng)]
        return [deal.position for deal in deals]

    def __repr__(self) -> str:
        return f"The chance that each seat holds each number\n{self.to_frame().round(3)}"

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(float_format=lambda chance: percent(chance, 1))

    def _has_any(self, seat: int, tiles: set[Tile]) -> float:
        seat = whole_number("seat", seat, 0, self._view.players - 1)
        if seat == self._view.seat:
            return float(not tiles.isdisjoint(self._view.hand))
        return (self._total - self._count(seat, tiles.intersection(self._unseen))) / self._total

    def _count(self, seat: int, tiles: set[Tile]) -> int:
        """Counts the deals in which `seat` holds none of `tiles`."""
        ways = sum(placements.count({seat: tiles}) for placements in self._cases)
        if self._unblocking:
            blocked: dict[int, Collection[Tile]] = dict.fromkeys(self._others, self._unblocking)
            blocked[seat] = self._unblocking | tiles
            ways -= sum(placements.count(blocked) for placements in self._cases)
        return ways
