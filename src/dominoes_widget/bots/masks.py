"""Hands, ends and moves as integers, with the rules as tables over them.

A hand is a 7 × 7 grid of bits: bit `m` of byte `n` is set if it holds the tile n-m. So one shift
gives the "row" of all its tiles that fit a number. An end is its number, plus 8 if a double lies
there, and `ends` is start * 16 + end. A move is the number it leaves open, plus 8 at the end end.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..game.board import Board, Line
from ..game.rules import Rules
from ..game.tiles import TILE_OF, TILES, Tile

Ints: TypeAlias = NDArray[np.int64]

CLOSED = 7 * 16 + 7  # ends that nothing fits, for a round in which a seat has gone out
NO_MOVE = 7


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum(1 << 8 * high + low | 1 << 8 * low + high for high, low in tiles)


def ends_code(line: Line) -> int:
    (start, after_start), (before_end, end) = line[0], line[-1]
    return (start + 8 * (start == after_start)) * 16 + end + 8 * (end == before_end)


def _transitions() -> tuple[Ints, Ints, Ints, Ints]:
    after = np.repeat(np.arange(256), 16)
    laid, pips, count = (np.zeros(256 * 16, np.int64) for _ in range(3))
    for ends in range(256):
        start, end = ends >> 4 & 7, ends & 7
        if 7 in (start, end):
            continue
        # Two stand-in tiles that show these ends, and are doubles where the ends say so.
        first, last = (start, start if ends & 128 else -1), (end if ends & 8 else -1, end)
        for left_open in range(7):
            for side, line in enumerate((((left_open, start), last), (first, (end, left_open)))):
                cell, tile = ends * 16 + side * 8 + left_open, TILE_OF[line[side]]
                after[cell], laid[cell] = ends_code(line), mask_of([tile])
                pips[cell], count[cell] = tile.pips, Board(line).total
    return after, laid, pips, count


# Each is indexed by ends * 16 + move.
ENDS_AFTER, TILE_LAID, PIPS_LAID, COUNT_AFTER = _transitions()

TILE_MASKS = np.array([mask_of([tile]) for tile in TILES])
ROW_BITS = np.arange(128)[:, None] >> np.arange(7) & 1
_WITH_NUMBER = np.array([mask_of(tile for tile in TILES if n in tile) for n in range(8)])
FITS = _WITH_NUMBER[np.arange(256) >> 4 & 7] | _WITH_NUMBER[np.arange(256) & 7]

_EACH_BYTE = 0x01010101010101
# A tile counts its row's number in each of its two rows; a double has only one row.
_ROW_PIPS = [n * (ROW_BITS.sum(axis=1) + ROW_BITS[:, n]) for n in range(7)]


@cache
def points_table(rules: Rules) -> Ints:
    return np.array([rules.points(count) for count in range(25)]).take(COUNT_AFTER)


def pips_held(hands: Ints) -> Ints:
    pips = np.zeros_like(hands)
    for number in range(1, 7):
        pips += _ROW_PIPS[number].take(hands >> 8 * number & 127)
    return pips


def repeated_numbers(hands: Ints) -> Ints:
    """A row with a bit for each number that is on two tiles or more."""
    all_but_lowest = ((hands | 128 * _EACH_BYTE) - _EACH_BYTE) & hands
    top_bits = (all_but_lowest + 127 * _EACH_BYTE) & 128 * _EACH_BYTE
    return top_bits * 0x02040810204081 >> 56 & 127  # gathers the bytes' top bits into one byte
