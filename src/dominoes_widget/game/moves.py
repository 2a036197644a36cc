"""Moves, and the ways that people type them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Literal, NoReturn, TypeAlias

from .tiles import TILE_OF, TILES, Halves, Tile, TileLike, read_halves
from .wording import quoted

End: TypeAlias = Literal["start", "end", "top", "bottom"]
Action: TypeAlias = Literal["play", "draw", "pass"]
ENDS: tuple[End, ...] = ("start", "end", "top", "bottom")  # the last two need a spinner


class IllegalMoveError(ValueError):
    """The move is readable, but the rules do not allow it now."""


class Move:
    """One move: `Move("6-4@start")`, `Move("6-4", "start")`, `Move("draw")` or `Move("pass")`.

    Each move exists once, so comparing two costs no more than `is`.
    """

    __match_args__ = ("action", "tile", "end")
    # The hash is the move's number, so that a set of moves has one order in every process.
    # As a slot it costs less than a method.
    __slots__ = (*__match_args__, "__hash__")

    action: Action
    tile: Tile | None
    end: End | None

    def __new__(cls, move: MoveLike, end: str | None = None) -> Move:
        return read_move(move, end)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("A Move cannot be changed.")

    __delattr__ = __setattr__

    def __str__(self) -> str:
        if self.tile is None:
            return self.action
        return f"{self.tile}@{self.end}" if self.end else str(self.tile)

    def __repr__(self) -> str:
        return f"Move('{self}')"

    def __reduce__(self) -> tuple[type[Move], tuple[str]]:
        return Move, (str(self),)


MoveLike: TypeAlias = Move | TileLike


class MoveTuple(tuple[Move, ...]):
    """A tuple of moves in which text or a tile is found too. With no end named, any end will do.

    To ask for exactly one move, use `count`.
    """

    __slots__ = ()

    def __contains__(self, item: object) -> bool:
        if isinstance(item, Move) and (item.end or not item.tile):  # the quick, usual case
            return super().__contains__(item)
        try:
            asked = read_move(item)
        except ValueError:
            return False
        return any(
            move is asked or (asked.tile and not asked.end and move.tile == asked.tile)
            for move in self
        )


@dataclass(frozen=True, slots=True)
class Event:
    """A move as every seat saw it, with the ends that it faced. `points` omit a round's bonus."""

    round: int
    seat: int
    move: Move
    ends: Halves | None
    points: int
    open_ends: Mapping[End, int]

    @property
    def action(self) -> Action:
        return self.move.action

    @property
    def tile(self) -> Tile | None:
        return self.move.tile

    @property
    def end(self) -> End | None:
        return self.move.end

    def __str__(self) -> str:
        return str(self.move)


def _create(action: Action, tile: Tile | None = None, end: End | None = None) -> Move:
    move = object.__new__(Move)
    values = action, tile, end, next(_NUMBERS).__index__
    for name, value in zip(Move.__slots__, values, strict=True):
        object.__setattr__(move, name, value)
    return move


_NUMBERS = count()
DRAW = _create("draw")
PASS = _create("pass")
PLAYS = {(tile, end): _create("play", tile, end) for tile in TILES for end in (None, *ENDS)}
_BY_TEXT = {str(move): move for move in (DRAW, PASS, *PLAYS.values())}


def read_move(value: object, end: object = None) -> Move:
    """Returns the move that a caller means by a move, a tile or text, and perhaps an end."""
    move = value if isinstance(value, Move) else _parse(value)
    if end is None:
        return move
    chosen = _read_end(end)
    if move.tile is None:
        raise ValueError(f"A {move} takes no end.")
    if move.end not in (None, chosen):
        raise ValueError(f"{move} already names an end, and it is not {chosen!r}.")
    return PLAYS[move.tile, chosen]


def _parse(value: object) -> Move:
    end = None
    if isinstance(value, str):
        if known := _BY_TEXT.get(value.strip().lower()):
            return known
        if "@" in value:
            value, _, written_end = value.partition("@")
            end = _read_end(written_end)
    try:
        return PLAYS[TILE_OF[read_halves(value)], end]
    except ValueError:
        raise ValueError(
            f"{quoted(value)} is not a move. Write a tile of numbers from 0 to 6, like '6-4', "
            "'6-4@start' or '6-4@end', or else 'draw' or 'pass'."
        ) from None


def _read_end(value: object) -> End:
    for end in ENDS:
        if isinstance(value, str) and value.strip().lower() == end:
            return end
    raise ValueError(
        f"{quoted(value)} is not an end. The line has a 'start' and an 'end', "
        "and a spinner adds a 'top' and a 'bottom'."
    )
