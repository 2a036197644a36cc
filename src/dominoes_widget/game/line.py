"""The line of tiles on the table: its ends, its count, and what fits it."""

from typing import TypeAlias

from .moves import ENDS, PLAYS, End, Move
from .tiles import TILES, Halves, Tile

Line: TypeAlias = tuple[Halves, ...]

# For each pair of open ends, the moves of each tile that fits them.
FITTING: dict[Halves, dict[Tile, tuple[Move, ...]]] = {
    (start, end): {
        tile: tuple(
            PLAYS[tile, name]
            for name, number in zip(ENDS, (start, end), strict=True)
            if number in tile
        )
        for tile in TILES
        if start in tile or end in tile
    }
    for start in range(7)
    for end in range(7)
}


def ends_of(line: Line) -> Halves | None:
    return (line[0][0], line[-1][1]) if line else None


def extended(line: Line, tile: Tile, end: End | None) -> Line:
    high, low = tile
    if not line:
        return ((high, low),)
    if end == "start":
        return ((high, low) if low == line[0][0] else (low, high), *line)
    return (*line, (high, low) if high == line[-1][1] else (low, high))


def count_terms(line: Line) -> Halves:
    """The two numbers that All Fives adds. A double counts twice, unless it lies alone."""
    if len(line) < 2:
        return line[0] if line else (0, 0)
    (start, after_start), (before_end, end) = line[0], line[-1]
    return start * 2 if start == after_start else start, end * 2 if end == before_end else end


def count_of(line: Line) -> int:
    return sum(count_terms(line))
