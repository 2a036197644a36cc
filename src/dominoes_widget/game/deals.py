"""Shuffles, and the hands that they give."""

import hashlib
import secrets
import struct
from collections.abc import Iterable
from operator import itemgetter

from .arguments import whole_number
from .board import EMPTY
from .position import Position, forced_opening, on_turn
from .rules import Rules, Scores
from .tiles import TILES, Tiles, TileTuple, read_tiles, refuse_repeats
from .wording import listed, quoted

MAX_SEED = 2**128


def read_seed(seed: object) -> int:
    """Checks a caller's seed, or makes a random one for None."""
    if seed is None:
        return secrets.randbits(53)  # the most that survives a JSON tool written in JavaScript
    try:
        return whole_number("seed", seed, -MAX_SEED, MAX_SEED)
    except ValueError:
        raise ValueError(
            f"seed must be a whole number of up to 128 bits, not {quoted(seed)}."
        ) from None


def derived_seed(seed: int, *purpose: object) -> int:
    """Returns a seed for another purpose, from which `seed` cannot be worked out."""
    text = "/".join(map(str, (seed, *purpose)))
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:6], "big")


def shuffled(seed: int, round_number: int) -> Tiles:
    """Returns a round's shuffle of the 28 tiles.

    They are sorted by a hash, which unlike `random.shuffle` no Python version can change. Saved
    matches draw their coming rounds from this, so it must stay as it is.
    """
    keys = struct.unpack(f">{len(TILES)}Q", shuffle_keys(seed, round_number))
    tiles: Tiles = itemgetter(*sorted(range(len(TILES)), key=keys.__getitem__))(TILES)
    return tiles


def shuffle_keys(seed: int, round_number: int) -> bytes:
    """Returns the keys by which `shuffled` sorts the tiles: a big-endian 64-bit number for each."""
    return hashlib.shake_128(f"deal/{seed}/{round_number}".encode()).digest(8 * len(TILES))


def read_deals(deals: object, seed: int) -> tuple[Tiles, ...]:
    """Checks a caller's fixed shuffles, and drops any at the end that the seed gives anyway."""
    if isinstance(deals, str):
        deals = [deals]
    if not isinstance(deals, Iterable):
        raise ValueError(f"deals must be a list of shuffles of 28 tiles, not {quoted(deals)}.")
    fixed = [_read_deal(deal, f"Deal {number}") for number, deal in enumerate(deals, 1)]
    while fixed and fixed[-1] == shuffled(seed, len(fixed)):
        fixed.pop()
    return tuple(fixed)


def _read_deal(deal: object, place: str) -> Tiles:
    try:
        tiles = read_tiles(deal)
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    refuse_repeats(tiles, place)
    if len(tiles) < len(TILES):
        missing = listed((tile for tile in TILES if tile not in tiles), "and")
        raise ValueError(f"{place} needs all 28 tiles and has {len(tiles)}. It lacks {missing}.")
    return tiles


def dealt(rules: Rules, tiles: Tiles, scores: Scores, opener: int | None, target: int) -> Position:
    """Deals a shuffle, and returns the round's first position. With no opener, it is forced."""
    size = rules.hand_size
    taken = size * len(scores)
    hands = tuple([TileTuple(tiles[first : first + size]) for first in range(0, taken, size)])
    boneyard = TileTuple(tiles[taken:])
    if opener is None:
        return forced_opening(rules, hands, boneyard, scores, target)
    return on_turn(rules, hands, boneyard, EMPTY, scores, opener, target)
