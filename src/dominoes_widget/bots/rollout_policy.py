"""How the seats choose their moves in a playout: rules of thumb, held in tables."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..game.rules import Rules
from .masks import (
    ENDS_AFTER,
    NO_MOVE,
    PIPS_LAID,
    ROW_BITS,
    TILE_LAID,
    Ints,
    points_table,
    repeated_numbers,
)


@dataclass(frozen=True)
class Taste:
    """What a seat likes in a move. Each is worth this many pips shed."""

    double: float = 0  # the tile is a double
    square: float = 0  # it leaves one number on both ends
    follow_up: float = 0  # the seat holds another tile for the number it opens
    keep: float = 0  # for each tile, up to three, that the seat holds for the other end
    point: float = 0  # for each point scored
    risk: float = 0  # for each point that the next seat could score, summed over all tiles


def _merits(rules: Rules, taste: Taste) -> np.ndarray:
    """The part of each move's merit that does not depend on the hand, by ends * 16 + move."""
    points = points_table(rules)
    is_double = TILE_LAID & TILE_LAID - 1 == 0
    is_square = ENDS_AFTER >> 4 & 7 == ENDS_AFTER & 7
    replies = points.reshape(256, 16).sum(axis=1)[ENDS_AFTER]
    shape = taste.double * is_double + taste.square * is_square
    merit: np.ndarray = PIPS_LAID + shape + taste.point * points - taste.risk * replies
    return merit


class Habit:
    """Picks, in each round of a batch, the move that a taste likes best."""

    def __init__(self, rules: Rules, taste: Taste) -> None:
        # A rank is a merit with the move in its low four bits, so the greatest names its move.
        ranks = _rank(_merits(rules, taste) + 200) | np.arange(256 * 16) & 15
        ranks = np.where(TILE_LAID, ranks, 0).reshape(256, 2, 1, 8)[..., :7]
        best = (ranks * ROW_BITS).max(axis=3)  # by ends, side and row
        best[best == 0] = NO_MOVE
        self._best = [best[:, side].ravel().astype(np.int32) for side in range(2)]
        self._follow_up = int(_rank(np.array(taste.follow_up)))
        self._keep = _rank(taste.keep * ROW_BITS.sum(axis=1).clip(max=3)).astype(np.int32)

    def choose(self, hands: Ints, ends: Ints) -> Ints:
        rows = hands >> (ends >> 1 & 56) & 127, hands >> (ends << 3 & 56) & 127
        cells = ends << 7
        repeated = repeated_numbers(hands)
        ranks = []
        for best, row, other_row in zip(self._best, rows, rows[::-1], strict=True):
            rank = np.maximum(
                best.take(cells | row), best.take(cells | row & repeated) + self._follow_up
            )
            ranks.append(rank + self._keep.take(other_row))
        moves: Ints = np.maximum(*ranks) & 15
        return moves


def _rank(merit: np.ndarray) -> Ints:
    ranks: Ints = np.round(merit * 8).astype(np.int64) << 4
    return ranks


habit = cache(Habit)
