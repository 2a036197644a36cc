"""Where the tiles of the line lie. The table and the pictures both draw from this.

The unit is a tile's width, y points down, and the first tile laid is at (0, 0). From there one
arm snakes right and down, the other left and up. A tile's place depends only on the tiles
between it and the first, so laying one never moves another.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

Pair: TypeAlias = tuple[int, int]

MARKER_RADIUS = 0.85


class Shape(NamedTuple):
    """How far a row runs each way before it turns, and the room that most lines then need."""

    reach: int
    width: float
    height: float


WIDE, MEDIUM, NARROW = Shape(13, 30, 9.6), Shape(9, 22, 12.6), Shape(6, 16, 15.6)


class Chain(NamedTuple):
    """Tiles to lay out. `anchor` and `hub` index the line: the first tile laid, and the spinner.

    `top` and `bottom` run outwards from the hub. `open_ends` is how many ends take a marker, in
    the order start, end, top, bottom.
    """

    line: tuple[Pair, ...]
    anchor: int
    hub: int | None = None
    top: tuple[Pair, ...] = ()
    bottom: tuple[Pair, ...] = ()
    open_ends: int = 2


class Place(NamedTuple):
    """A tile's centre, and the direction from its start-side half to the other, in degrees."""

    x: float
    y: float
    angle: int


class Layout(NamedTuple):
    places: list[Place]  # those of the line, then the top, then the bottom
    markers: list[tuple[float, float]]  # a free spot just past each open end
    box: tuple[float, float, float, float]  # left, top, right, bottom


def lay_out(chain: Chain, shape: Shape) -> Layout:
    line, anchor = chain.line, chain.anchor
    if not line:
        return Layout([], [], (0, 0, 0, 0))
    doubles = [left == right for left, right in line]
    back, start = _arm(doubles[anchor::-1], shape.reach)
    forth, end = _arm(doubles[anchor:], shape.reach)
    # The start arm is an end arm turned half round. Read from its tip, its angles are the same.
    places = [Place(-x, -y, angle) for x, y, angle in reversed(back[1:])] + forth
    markers = [(-start[0], -start[1]), end]

    spans = [(x, y, *((0.5, 1) if angle == 90 else (1, 0.5))) for x, y, angle in places]
    spans += [(x, y, MARKER_RADIUS, MARKER_RADIUS) for x, y in markers]
    left, top = min(x - w for x, _, w, _ in spans), min(y - h for _, y, _, h in spans)
    right, bottom = max(x + w for x, _, w, _ in spans), max(y + h for _, y, _, h in spans)
    return Layout(places, markers, (left, top, right, bottom))


def _arm(doubles: Sequence[bool], reach: int) -> tuple[list[Place], tuple[float, float]]:
    """Places from the anchor outwards, and the spot past the tip. A double never turns a corner:
    it lies across the way that the line was going, and the next tile turns off its end."""
    places = [Place(0, 0, 90 if doubles[0] else 0)]
    x, y = (0.0 if doubles[0] else 0.5), 0.0  # the centre of the open half, or of a double
    heading, falling = 1, False
    for after_double, is_double in pairwise(doubles):
        if falling and is_double:
            y += 1
            places.append(Place(x, y, 0))
        elif falling:
            heading, falling = -heading, False
            x, y = (x + 2.5 * heading, y) if after_double else (x + heading, y + 1)
            places.append(Place(x - heading / 2, y, 90 - 90 * heading))
        elif is_double:
            x += heading
            places.append(Place(x, y, 90))
        elif x * heading + 2 <= reach:
            x += 2 * heading
            places.append(Place(x - heading / 2, y, 90 - 90 * heading))
        else:
            y, falling = y + 2 + after_double / 2, True
            places.append(Place(x, y - 0.5, 90))

    gap = 1.5 + doubles[-1] / 2
    if falling:
        return places, (x - gap * heading, y) if doubles[-1] else (x, y + gap)
    return places, (x + 1.5 * heading, y) if x * heading + 2 <= reach else (x, y + gap)
