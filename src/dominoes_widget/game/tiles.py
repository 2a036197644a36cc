"""Tiles, and the ways that people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from .checks import quoted, whole_number

if TYPE_CHECKING:
    from ..pictures.svg import Picture

Halves: TypeAlias = tuple[int, int]
TileLike: TypeAlias = str | Sequence[int]
TilesLike: TypeAlias = str | Iterable[TileLike]

_BAR = r"[-‐‑‒–—−|:]"
_TILE = re.compile(
    rf"[\[(]\s*([0-6])\s*(?:{_BAR}|,)\s*([0-6])\s*[\])]"
    rf"|(?<!\d)([0-6])\s*{_BAR}\s*([0-6])(?!\d)"
)
_SEPARATORS = re.compile(r"[\s,;\[\]'\"]+")


def _not_a_tile(value: object) -> ValueError:
    return ValueError(f"{quoted(value)} is not a tile. Write two numbers from 0 to 6, like '6-4'.")


def _found_halves(found: re.Match[str]) -> Halves:
    return int(found[1] or found[3]), int(found[2] or found[4])


def read_halves(value: object) -> Halves:
    """One tile's two numbers, in the order written."""
    if isinstance(value, str):
        if found := _TILE.fullmatch(unicodedata.normalize("NFKC", value).strip()):
            return _found_halves(found)
    elif isinstance(value, tuple | list) and len(value) == 2:
        try:
            return whole_number("half", value[0], 0, 6), whole_number("half", value[1], 0, 6)
        except ValueError:
            pass
    raise _not_a_tile(value)


def read_all_halves(value: object) -> list[Halves]:
    """Several tiles, from a list or one string, each in the order written."""
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value)
        if stray := _SEPARATORS.sub(" ", _TILE.sub(" ", text)).split():
            raise _not_a_tile(stray[0])
        return [_found_halves(found) for found in _TILE.finditer(text)]
    if isinstance(value, Tile):
        return [value]
    if isinstance(value, Iterable):
        return [read_halves(item) for item in value]
    raise ValueError(f"Give tiles as a list or as one string like '6-4 5-5', not {quoted(value)}.")


class Tile(tuple[int, int]):
    """A domino: `Tile(6, 4)` or `Tile("4-6")`. It is the pair (high, low), so `6 in tile` works."""

    __slots__ = ()

    def __new__(cls, tile: TileLike | int, other_half: int | None = None, /) -> Tile:
        halves = read_halves(tile if other_half is None else (tile, other_half))
        return super().__new__(cls, (max(halves), min(halves)))

    @property
    def pips(self) -> int:
        return self[0] + self[1]

    @property
    def is_double(self) -> bool:
        return self[0] == self[1]

    def __str__(self) -> str:
        return f"{self[0]}-{self[1]}"

    def __repr__(self) -> str:
        return f"Tile('{self}')"

    def picture(self) -> Picture:
        from ..pictures.svg import tile_picture

        return tile_picture(self)

    def _repr_svg_(self) -> str:
        return str(self.picture())


TILES = tuple(Tile(high, low) for high in range(7) for low in range(high + 1))
TILE_OF = {halves: tile for tile in TILES for halves in ((tile[0], tile[1]), (tile[1], tile[0]))}


def read_tiles(value: object) -> tuple[Tile, ...]:
    return tuple(TILE_OF[halves] for halves in read_all_halves(value))


def written(tiles: Iterable[Halves]) -> str:
    return " ".join(f"{left}-{right}" for left, right in tiles)


def pips_in(tiles: Iterable[Tile]) -> int:
    return sum(map(sum, tiles))


def refuse_repeats(tiles: Iterable[Tile], place: str) -> None:
    seen = set()
    for tile in tiles:
        if tile in seen:
            raise ValueError(f"{place} holds {tile} twice. A set has each tile once.")
        seen.add(tile)
