"""Exact odds on the hidden tiles."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from ..game.arguments import whole_number
from ..game.board import fitting
from ..game.deals import derived_seed, read_seed
from ..game.position import Position, forced_opening, on_turn
from ..game.tiles import TILES, Tile, TileLike, TileTuple
from ..game.view import View, check_view
from .constraints import explanations
from .placements import NOWHERE, Placements

if TYPE_CHECKING:
    import pandas as pd

MAX_SAMPLES = 1_000_000


def odds(view: View) -> Odds:
    """Exact chances, taking as equally likely every shuffle that agrees with the view.

    Tiles laid, draws, passes and a forced opening are evidence. Which legal tile an opponent
    chose is not.
    """
    return Odds(check_view(view))


class Odds:
    """What `odds(view)` returns."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._unseen = view.unseen
        self._others = [seat for seat in range(view.players) if seat != view.seat]
        self._explanations = explanations(view)
        self._owed = _owed_tiles(view)
        self._total = self._count(view.seat, set())

    def has_tile(self, seat: int, tile: TileLike) -> float:
        """The chance that `seat` holds this tile now."""
        return self._has_any(seat, {Tile(tile)})

    def has_number(self, seat: int, number: int) -> float:
        """The chance that `seat` holds at least one tile with this number."""
        number = whole_number("number", number, 0, 6)
        return self._has_any(seat, {tile for tile in TILES if number in tile})

    def to_frame(self, by: str = "number") -> pd.DataFrame:
        """A row for each other seat; a column for each "number", or for each unseen "tile"."""
        import pandas as pd

        columns: dict[int | str, list[float]]
        if by == "number":
            columns = {n: [self.has_number(seat, n) for seat in self._others] for n in range(7)}
        elif by == "tile":
            columns = {str(t): [self.has_tile(s, t) for s in self._others] for t in self._unseen}
        else:
            raise ValueError(f"by must be 'number' or 'tile', not {by!r}.")
        return pd.DataFrame(columns, pd.Index(self._others, name="seat")).rename_axis(columns=by)

    def sample(self, size: int = 1, seed: int | None = None) -> list[Position]:
        """Positions that agree with the view, each as likely as its shuffles."""
        size = whole_number("size", size, 0, MAX_SAMPLES)
        if self._view.outcome:
            raise ValueError("The round is over, so there is nothing left to sample.")
        rng = np.random.default_rng(derived_seed(read_seed(seed), "sample"))
        weights = np.array([placements.count({}) for placements in self._explanations], float)
        found: list[Position] = []
        while len(found) < size:
            shares = rng.multinomial(size, weights / weights.sum())
            for placements, share in zip(self._explanations, shares, strict=True):
                for homes in placements.sample(share, rng).T.tolist() if share else ():
                    position = self._position(placements, homes, rng)
                    if position.outcome is None:  # else it is blocked, and this round is not
                        found.append(position)
        return [found[index] for index in rng.permutation(len(found))[:size]]

    def __repr__(self) -> str:
        return f"The chance that each seat holds each number\n{self.to_frame().round(3)}"

    def _repr_html_(self) -> str:
        return self.to_frame().to_html(float_format="{:.1%}".format)

    def _has_any(self, seat: int, tiles: set[Tile]) -> float:
        seat = whole_number("seat", seat, 0, self._view.players - 1)
        if seat == self._view.seat:
            return float(not tiles.isdisjoint(self._view.hand))
        return (self._total - self._count(seat, tiles.intersection(self._unseen))) / self._total

    def _count(self, seat: int, tiles: set[Tile]) -> int:
        """The deals in which `seat` holds none of `tiles`."""
        ways = sum(placements.count({seat: tiles}) for placements in self._explanations)
        if self._owed:
            blocked: dict[int, Collection[Tile]] = dict.fromkeys(self._others, self._owed)
            blocked[seat] = self._owed | tiles
            ways -= sum(placements.count(blocked) for placements in self._explanations)
        return ways

    def _position(
        self, placements: Placements, homes: list[int], rng: np.random.Generator
    ) -> Position:
        view = self._view
        held: list[list[Tile]] = [[] for _ in view.hand_sizes]
        held[view.seat] = list(view.hand)
        spare: list[Tile] = []
        for tile, home in zip(TILES, homes, strict=True):
            if tile in self._unseen:
                (spare if home == NOWHERE else held[placements.groups[home].seat]).append(tile)
        hands = tuple(map(TileTuple, held))
        boneyard = TileTuple(spare[index] for index in rng.permutation(len(spare)))
        if view.forced_opening and not view.line:
            return forced_opening(view.rules, hands, boneyard, view.scores)
        return on_turn(view.rules, hands, boneyard, view.board, view.scores, view.turn or 0)


def _owed_tiles(view: View) -> set[Tile]:
    """Tiles of which another seat must hold one, or the round would have ended as blocked."""
    if view.outcome or not view.ends or (view.boneyard_size and view.rules.draws):
        return set()
    fits = fitting(view.board.open_numbers).keys()
    return fits & set(view.unseen) if fits.isdisjoint(view.hand) else set()
