"""Tiles, and the ways that people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from typing import TypeAlias, TypeVar

from ..drawing.svg import Picture, tile_picture
from .arguments import short_text
from .wording import quoted

Halves: TypeAlias = tuple[int, int]
TileLike: TypeAlias = str | Sequence[int]
TilesLike: TypeAlias = str | Iterable[TileLike]

BAR = r"[-‐‑‒–—−|:/]"  # what may stand between a tile's two numbers
_HALF = r"([0-6])(?:\.0+)?"  # a program may write 6.0
_TILE = re.compile(
    rf"[\[(<]\s*{_HALF}\s*(?:{BAR}|,)\s*{_HALF}\s*[\])>]|(?<!\d)([0-6]) *{BAR} *([0-6])(?!\d)"
)
_LINK = re.compile(rf"(?<=\d-\d ) ?{BAR} ?(?=\s+\d-\d)")  # between the tiles of 1|2-2|4
_SPACE = re.compile(r"[\s\u200b\ufeff]+")  # pasted text may have spaces of no width
SEPARATORS = r"\s,;\[\]'\""
MAX_TYPED = 10_000  # characters
_HALVES = {
    f"{left}{bar}{right}": (left, right)
    for left in range(7)
    for right in range(7)
    for bar in ("-", "")
}
# Unicode has each tile both ways round, once lying and once upright, in order from 0-0 to 6-6.
_UNICODE_TILES = {
    first + 7 * left + right: f" {left}-{right} "
    for first in (0x1F031, 0x1F063)
    for left in range(7)
    for right in range(7)
}


def respelled(text: str) -> str:
    """Returns the text with each tile, however it was typed, as " 6-3 ".

    A tile's halves keep their order, and the text keeps its lines.
    """
    lines = unicodedata.normalize("NFKC", text).translate(_UNICODE_TILES).splitlines()
    text = "\n".join(_SPACE.sub(" ", line) for line in lines)
    return _LINK.sub("", _TILE.sub(r" \1\3-\2\4 ", text))


def _not_a_tile(value: object) -> ValueError:
    return ValueError(f"{quoted(value)} is not a tile. Write two numbers from 0 to 6, like '6-4'.")


def _is_half(value: object) -> bool:
    return isinstance(value, int | Real) and not isinstance(value, bool) and value in range(7)


def read_halves(value: object) -> Halves:
    """Returns one tile's two numbers, in the order written."""
    if hasattr(value, "tolist"):  # a row of an array
        value = value.tolist()
    if isinstance(value, str):
        if found := _HALVES.get(value) or _HALVES.get(
            respelled(short_text(value, MAX_TYPED)).strip()
        ):
            return found
    elif isinstance(value, tuple | list) and len(value) == 2:
        left, right = value
        if _is_half(left) and _is_half(right):
            return int(left), int(right)
    raise _not_a_tile(value)


def read_all_halves(value: object) -> list[Halves]:
    """Returns several tiles' numbers, from a list or one string, each in the order written."""
    if isinstance(value, str):
        value = re.findall(f"[^{SEPARATORS}.]+", respelled(short_text(value, MAX_TYPED)))
    if isinstance(value, Tile):
        return [value]
    if isinstance(value, Iterable):
        return [read_halves(item) for item in value]
    raise ValueError(f"Give tiles as a list or as one string like '6-4 5-5', not {quoted(value)}.")


class Tile(tuple[int, int]):
    """A domino: `Tile(6, 4)` or `Tile("4-6")`. It is the pair (high, low), so `6 in tile` works."""

    __slots__ = ()

    def __new__(cls, tile: TileLike | int, other_half: int | None = None, /) -> Tile:
        if isinstance(tile, Iterator):  # as `dataclasses.asdict` rebuilds a tuple
            tile = tuple(tile)
        halves = read_halves(tile if other_half is None else (tile, other_half))
        return super().__new__(cls, (max(halves), min(halves)))

    @property
    def pips(self) -> int:
        """The sum of its two numbers."""
        return self[0] + self[1]

    @property
    def is_double(self) -> bool:
        """Whether its two numbers are the same."""
        return self[0] == self[1]

    def __str__(self) -> str:
        return f"{self[0]}-{self[1]}"

    def __repr__(self) -> str:
        return f"Tile('{self}')"

    def picture(self) -> Picture:
        return tile_picture(self)

    def _repr_svg_(self) -> str:
        return str(self.picture())


Pair = TypeVar("Pair", bound=Halves, covariant=True)


class TileTuple(tuple[Pair, ...]):
    """A tuple in which a tile's text finds it too: `"4-2" in hand`."""

    __slots__ = ()

    def __contains__(self, item: object) -> bool:
        if not isinstance(item, str):
            return super().__contains__(item)
        try:
            left, right = read_halves(item)
        except ValueError:
            return False
        return (left, right) in self or (right, left) in self


Tiles: TypeAlias = tuple[Tile, ...]

TILES: Tiles = TileTuple(Tile(high, low) for high in range(7) for low in range(high + 1))
TILE_OF = {halves: tile for tile in TILES for halves in ((tile[0], tile[1]), (tile[1], tile[0]))}


def read_tiles(value: object) -> Tiles:
    """Returns the tiles that a caller gave, as a list or in one string."""
    return TileTuple(TILE_OF[halves] for halves in read_all_halves(value))


def written(tiles: Iterable[Halves]) -> str:
    """Returns tiles as one string, such as "6-4 4-1"."""
    return " ".join(f"{left}-{right}" for left, right in tiles)


def pips_in(tiles: Iterable[Tile]) -> int:
    return sum(map(sum, tiles))


def refuse_repeats(tiles: Iterable[Tile], place: str) -> None:
    """Raises `ValueError` if a tile comes twice. `place` names the tiles in the message."""
    seen = set()
    for tile in tiles:
        if tile in seen:
            raise ValueError(f"{place} holds {tile} twice. A set has each tile once.")
        seen.add(tile)
