"""Every simulated round in a few dozen bytes: its deal, the tiles laid, and how it ended."""

import numpy as np
from numpy.typing import ArrayLike

from ..bots.engine.masks import Ints
from ..bots.engine.move_log import replay
from ..game.deals import derived_seed
from ..game.record import Record
from ..game.seats import Seat
from ..game.tiles import TILES
from .starts import Fresh, Resumed

CHUNK = 2**15  # rounds worked on at a time: few enough to stay in the processor's cache


class Log:
    """Holds the simulated rounds, a row each, of which the first `done` are filled in.

    `tiles` has the `step_codes` of the tiles laid. `log["winner"]` and the like give one column.
    """

    def __init__(self, start: Fresh | Resumed, seats: list[Seat], seed: int, size: int) -> None:
        self.start, self.seats, self.seed, self.done = start, seats, seed, 0
        self.deals = np.empty((size, start.width), np.int8)
        self.tiles = np.empty((size, len(TILES)), np.uint8)
        self._ends: dict[str, np.ndarray] = {
            **{name: np.empty(size, np.int8) for name in ("opener", "moves", "reason", "winner")},
            "bonus": np.empty(size, np.int16),
            "scores": np.empty((size, len(start.rules.sides)), np.int16),
            "pips": np.empty((size, start.rules.players), np.uint8),
        }

    def __getitem__(self, name: str) -> np.ndarray:
        return self._ends[name][: self.done]

    def write(self, rows: Ints | int, **ends: ArrayLike) -> None:
        """Stores how these rounds ended, with a keyword for each column."""
        for name, values in ends.items():
            self._ends[name][rows] = values

    def beginning(self, row: int) -> Record:
        """Returns a round as it stood before its first simulated move."""
        record = self.start.record(self.deals[row], derived_seed(self.seed, "round", row))
        return record.seated(self.seats)

    def replayed(self, row: int) -> Record:
        """Returns a round as it ended."""
        *_, record = replay(self.beginning(row), self.tiles[row].tolist())
        return record
