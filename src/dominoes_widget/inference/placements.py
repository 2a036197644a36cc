"""Counting and sampling the deals that agree with a view, as ways to put tiles into groups.

The count goes tile by tile. Its state is the room left in each group; what goes to no group is
in the boneyard. A game for four has a few thousand states at the most.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
from numpy.typing import NDArray

from ..game.places import hidden_places, laid_by_others
from ..game.tiles import TILES, Tile
from ..game.view import View

NOWHERE = -1  # the home of a tile that is in no group


@dataclass(frozen=True)
class Group:
    """Places in one seat's hand that may hold the same tiles. `entered` is as in a `Place`."""

    seat: int
    entered: tuple[int, ...]
    allowed: frozenset[Tile]


class Placements:
    """Every way to fill `groups`, using all the `laid` tiles and any of the `unseen` ones."""

    def __init__(
        self, groups: Sequence[Group], laid: Collection[Tile], unseen: Collection[Tile]
    ) -> None:
        self.groups = groups
        self._homes = {
            tile: [index for index, group in enumerate(groups) if tile in group.allowed]
            + ([NOWHERE] if tile in unseen else [])
            for tile in (*laid, *unseen)
        }
        # Settling the laid tiles that have one possible home keeps the states few.
        self._settled = {t: self._homes.pop(t)[0] for t in laid if len(self._homes[t]) == 1}
        homes = list(self._settled.values())
        rooms = [len(group.entered) - homes.count(index) for index, group in enumerate(groups)]

        # A state is the rooms as one mixed-radix number. One more state means "overfull".
        self._overfull = prod(room + 1 for room in rooms)
        states = np.arange(self._overfull + 1)
        self._after = {NOWHERE: states}
        stride = 1
        for index, room in enumerate(rooms):
            has_room = states // stride % (room + 1) > 0
            self._after[index] = np.where(has_room, states - stride, self._overfull)
            stride *= room + 1

    def count(self, lacking: Mapping[int, Collection[Tile]]) -> int:
        """Counts the ways in which each seat in `lacking` holds none of those unseen tiles."""
        return int(self._ways(lacking)[0][self._overfull - 1])

    def sample(self, size: int, rng: np.random.Generator) -> NDArray[np.int8]:
        """Returns equally likely placements, one a column, with each tile's group in its row."""
        ways = self._ways({})
        placed = np.full((len(TILES), size), NOWHERE, np.int8)
        for tile, home in self._settled.items():
            placed[TILES.index(tile)] = home
        # Number the placements, pick numbers at random, and walk down to the one that each names.
        state = np.full(size, self._overfull - 1)
        rank = rng.integers(ways[0][self._overfull - 1], size=size)
        for (tile, homes), onward in zip(self._homes.items(), ways[1:], strict=True):
            after = np.array([self._after[home] for home in homes])
            passed = np.cumsum(onward[after], axis=0) - onward[after]
            choice = np.zeros(size, np.intp)
            for threshold in passed[1:]:
                choice += rank >= threshold.take(state)
            cell = choice * after.shape[1] + state
            rank -= passed.take(cell)
            state = after.take(cell)
            placed[TILES.index(tile)] = np.array(homes, np.int8).take(choice)
        return placed

    def held(self, placed: NDArray[np.int8], seat: int, event: int) -> NDArray[np.bool_]:
        """Returns, for a sample, whether each tile had come into the seat's hand by this event."""
        found = np.zeros(placed.shape, bool)
        for index, group in enumerate(self.groups):
            if group.seat == seat and group.entered[0] <= event:
                found |= placed == index
        return found

    def _ways(self, lacking: Mapping[int, Collection[Tile]]) -> list[NDArray[np.int64]]:
        """Counts, for each i and state, the ways for tiles i and on to fill that room exactly."""
        ways = [np.zeros(self._overfull + 1, np.int64)]
        ways[0][0] = 1
        for tile, homes in reversed(self._homes.items()):
            total = ways[-1].copy() if NOWHERE in homes else np.zeros_like(ways[-1])
            for home in homes:
                if home != NOWHERE and tile not in lacking.get(self.groups[home].seat, ()):
                    total += ways[-1].take(self._after[home])
            ways.append(total)
        return ways[::-1]


def placements_for(view: View) -> list[Placements]:
    """Returns the deals that agree with the view, as a set for each case of `hidden_places`."""
    found = []
    for places in hidden_places(view):
        alike = defaultdict(list)
        for place in places:
            alike[place.seat, place.allowed].append(place.entered)
        groups = [Group(seat, tuple(times), tiles) for (seat, tiles), times in alike.items()]
        found.append(Placements(groups, laid_by_others(view), view.unseen))
    return found
