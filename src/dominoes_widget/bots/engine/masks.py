"""Sets of tiles as integers, so that NumPy can work on thousands of hands at once.

A mask is a 7 × 7 grid of bits: bit `m` of byte `n` is set if it holds the tile n-m. So one shift
gives the "row" of all its tiles that fit the number n. Arrays of masks name their type,
since NumPy's usual integer has 32 bits in a browser.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...game.tiles import TILES, Tile

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float32]

FULL_ROW = 0b1111111
HASH_FACTOR = 0x5851F42D4C957F2D  # for mixing masks into one; it is odd, so no bit is lost


def tile_mask(tiles: Iterable[Tile]) -> int:
    """Returns the mask that holds these tiles."""
    return sum((1 << (8 * high + low)) | (1 << (8 * low + high)) for high, low in tiles)


TILE_MASKS = np.array([tile_mask([tile]) for tile in TILES])
TILE_INDEX: dict[Tile | None, int] = {tile: index for index, tile in enumerate(TILES)}
HAS_NUMBER = np.array([[n in tile for n in range(7)] for tile in TILES], np.float32)
ROW_BITS = (np.arange(FULL_ROW + 1)[:, None] >> np.arange(7)) & 1  # each row as seven 0s and 1s

# A tile counts its row's number in each of its two rows; a double has only one row.
_ROW_PIPS = [n * (ROW_BITS.sum(axis=1) + ROW_BITS[:, n]) for n in range(7)]
_LOW_BITS = 0x01010101010101  # the lowest bit of each row's byte
_TOP_BITS = _LOW_BITS << 7  # the spare bit above each row
_ONE_BIT_A_TILE = sum(1 << (8 * high + low) for high, low in TILES)
_GATHER = 0x02040810204081  # multiplying by this moves the top bit of byte n to bit 56 + n


def tile_flags(masks: Ints) -> Floats:
    """Returns, for each mask, a 1 or a 0 for each tile of the set."""
    flags: Floats = ((masks[..., None] & TILE_MASKS) != 0).astype(np.float32)
    return flags


def tile_bits(masks: Ints) -> Ints:
    """Returns each mask as 28 bits in the order of `TILES`, which is how openings are numbered."""
    bits = np.zeros_like(masks)
    for high in range(7):
        bits |= (masks >> 8 * high & (2 << high) - 1) << high * (high + 1) // 2
    return bits


def pips_held(hands: Ints) -> Ints:
    """Returns the sum of the pips in each hand."""
    pips = np.zeros_like(hands)
    for number in range(1, 7):
        pips += _ROW_PIPS[number].take((hands >> (8 * number)) & FULL_ROW)
    return pips


def tiles_held(hands: Ints) -> Ints:
    """Returns the number of tiles in each hand."""
    bits = hands & _ONE_BIT_A_TILE
    # Add neighbours, until each byte has its sum.
    for width, mask in (1, 0x55), (2, 0x33), (4, 0x0F):
        bits = (bits & mask * _LOW_BITS) + (bits >> width & mask * _LOW_BITS)
    return _sum_of_bytes(bits)


def numbers_held(hands: Ints) -> Ints:
    """Returns how many different numbers each hand has."""
    return _sum_of_bytes((hands + FULL_ROW * _LOW_BITS) >> 7 & _LOW_BITS)


def _sum_of_bytes(rows: Ints) -> Ints:
    return rows * _LOW_BITS >> 48 & 0xFF


def repeated_numbers(hands: Ints) -> Ints:
    """Returns, for each hand, a bit for each number that is on two of its tiles or more."""
    # `(row - 1) & row` clears a row's lowest bit. The top bits stop a borrow between rows.
    all_but_lowest = ((hands | _TOP_BITS) - _LOW_BITS) & hands
    # Adding a full row carries into the top bit unless the row is empty.
    is_left = (all_but_lowest + FULL_ROW * _LOW_BITS) & _TOP_BITS
    return ((is_left * _GATHER) >> 56) & FULL_ROW
