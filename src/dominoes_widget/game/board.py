"""The tiles that have been laid: their open ends, their count, and what fits them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple, NoReturn, TypeAlias

from .moves import ENDS, PLAYS, End, Move
from .tiles import TILE_OF, TILES, Halves, Tile, Tiles

Line: TypeAlias = tuple[Halves, ...]


class Board(NamedTuple):
    """The tiles that have been laid, each as its two numbers in the direction that it lies.

    `line` runs from start to end, and `top` and `bottom` from the spinner outwards. `spinner` is
    the number of the double that is the spinner, once there is one.
    """

    line: Line
    spinner: int | None = None
    top: Line = ()
    bottom: Line = ()

    @property
    def tiles(self) -> Tiles:
        return tuple(TILE_OF[halves] for halves in (*self.line, *self.top, *self.bottom))

    @property
    def ends(self) -> Halves | None:
        return (self.line[0][0], self.line[-1][1]) if self.line else None

    @property
    def open_numbers(self) -> tuple[int, ...]:
        """The number on each open end, in the order of `ENDS`."""
        line, spinner, top, bottom = self[:]
        if not line:
            return ()
        ends = line[0][0], line[-1][1]
        if spinner is None or (spinner, spinner) in (line[0], line[-1]):
            return ends
        if not top:
            return *ends, spinner
        return *ends, top[-1][1], bottom[-1][1] if bottom else spinner

    @property
    def open_ends(self) -> Mapping[End, int]:
        return _named(self.open_numbers)

    @property
    def tips(self) -> Line:
        """The last tile at each end that has one, as (inner, outer), in the order of `ENDS`."""
        line = self.line
        return (line[0][::-1], line[-1], *self.top[-1:], *self.bottom[-1:]) if line else ()

    @property
    def count_terms(self) -> tuple[int, ...]:
        """The numbers that All Fives adds: one for each tip, and both halves of a double there."""
        if len(self.line) == 1:
            return self.line[0]
        terms: tuple[int, ...] = ()
        for inner, outer in self.tips:
            terms += (inner, outer) if inner == outer else (outer,)
        return terms

    @property
    def total(self) -> int:
        """The All Fives count."""
        return sum(self.count_terms)


EMPTY = Board(())
_new_tuple = tuple.__new__  # twice as fast as `Board(...)`


def extended(board: Board, tile: Tile, end: End | None, has_spinner: bool) -> Board:
    """Returns the board with a tile laid on an end that it fits. Most callers want `Rules.lay`."""
    # A slice is a plain tuple, which unpacks faster than a subclass.
    line, spinner, top, bottom = board[:]
    high, low = tile
    if has_spinner and spinner is None and high == low:
        spinner = high
    if not line:
        line = ((high, low),)
    elif end == "start":
        line = ((high, low) if low == line[0][0] else (low, high),) + line  # noqa: RUF005
    elif end == "end":
        line += ((high, low) if high == line[-1][1] else (low, high),)
    else:
        number = board.open_numbers[ENDS.index(end)]
        halves = number, high + low - number
        top, bottom = ((*top, halves), bottom) if end == "top" else (top, (*bottom, halves))
    return _new_tuple(Board, (line, spinner, top, bottom))


@cache
def fitting(open_numbers: tuple[int, ...]) -> Mapping[Tile, tuple[Move, ...]]:
    """Returns the moves of each tile that fits these open ends. With no ends, every tile fits."""
    if not open_numbers:
        return {tile: (PLAYS[tile, None],) for tile in TILES}
    ends = _named(open_numbers).items()
    moves = {tile: tuple(PLAYS[tile, end] for end, n in ends if n in tile) for tile in TILES}
    return {tile: found for tile, found in moves.items() if found}


class _OpenEnds(dict[End, int]):
    """A dict that cannot change, so that events and views can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.values()))

    def __reduce__(self) -> tuple[object, ...]:
        return _named, (tuple(self.values()),)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("open_ends cannot be changed. Make a copy with dict(...).")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


@cache
def _named(open_numbers: tuple[int, ...]) -> _OpenEnds:
    return _OpenEnds(zip(ENDS, open_numbers, strict=False))
