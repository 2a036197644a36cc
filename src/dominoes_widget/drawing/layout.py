"""Works out where the laid tiles lie, for the widget and for the pictures.

The unit is a tile's width, y points down, and the first tile laid is at (0, 0). From there one
arm snakes right and down, the other left and up. A tile's place depends only on the tiles
between it and the first, so laying one never moves another.

The exception is the move that opens a spinner's side arms. The spinner then takes (0, 0), and
each arm snakes in a quarter of its own: the end right and down, the bottom down and left, the
start left and up, the top up and right. Where there is little room, the middle of each long arm is
folded into a pile, whose tiles all have one place.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

Pair: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]

MARKER_RADIUS = 0.85
# The x at which rows turn as they come back towards a spinner. A row may overrun by 2 where it
# ends in doubles, so these keep the end arm and the bottom arm half a tile apart.
_END_ARM_LEFT, _BOTTOM_ARM_RIGHT = 3.5, -1
_LONGEST_FOLDED_ARM = 8
_PILE = (0, 1)  # it lies as any tile that is not a double


class Shape(NamedTuple):
    """How far a row runs each way before it turns, and the room that most lines then need."""

    reach: int
    spinner_reach: int
    width: float
    height: float
    folds: bool = False  # a spinner's arms, until they fit the room


SHAPES = WIDE, MEDIUM, NARROW = (
    Shape(13, 17, 30, 9.6),
    Shape(9, 11, 22, 12.6),
    Shape(6, 8, 16, 15.6),
)
# For a phone on its side and upright, where a spinner's four arms would make the tiles too small.
FOLDING = Shape(13, 17, 36, 10, folds=True), Shape(6, 6, 15, 15, folds=True)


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
    """Where every tile and every open end lies, and the box that holds them."""

    places: list[Place]  # those of the line, then the top, then the bottom
    markers: list[Point]  # a free spot just past each open end
    box: tuple[float, float, float, float]  # left, top, right, bottom


class _Arm(NamedTuple):
    """An arm's places outwards from the tile at (0, 0), left out, and the spot past its tip."""

    places: list[Place]
    marker: Point

    def turned(self, angle: int) -> "_Arm":
        """Returns the arm turned half round (0, 0), with `angle` added to each tile's."""
        places = [Place(-x, -y, (before + angle) % 360) for x, y, before in self.places]
        return _Arm(places, (-self.marker[0], -self.marker[1]))


def shapes_for(chain: Chain) -> tuple[Shape, ...]:
    """Returns the shapes among which the widget may choose, to suit its size."""
    return SHAPES + FOLDING if chain.open_ends > 2 else SHAPES


def lay_out(chain: Chain, shape: Shape) -> Layout:
    """Places every tile, folding long arms if the shape allows that and they do not fit."""
    layout, longest = _unfolded(chain, shape), _LONGEST_FOLDED_ARM
    while shape.folds and longest > 1 and not _fits(layout, shape):
        folded, indices = fold(chain, longest)
        layout = _unfolded(folded, shape)
        layout = layout._replace(places=[layout.places[index] for index in indices])
        longest -= 1
    return layout


def fold(chain: Chain, longest: int) -> tuple[Chain, list[int]]:
    """Folds each arm to at most `longest` pieces. Also returns each tile's index among them."""
    assert chain.hub is not None
    line, hub = chain.line, chain.hub
    pieces: list[tuple[Pair, ...]] = []
    indices: list[int] = []
    for arm in (line[:hub], line[hub : hub + 1], line[hub + 1 :], chain.top, chain.bottom):
        extra = max(len(arm) - longest, 0)
        # The tip is never in the pile, and the start arm is listed from its tip.
        pile = (longest - 1) // 2 if pieces else longest // 2
        before = sum(map(len, pieces))
        indices += [before + i - min(max(i - pile, 0), extra) for i in range(len(arm))]
        pieces.append((*arm[:pile], _PILE, *arm[pile + extra + 1 :]) if extra else arm)
    start, spinner, end, top, bottom = pieces
    return chain._replace(
        line=start + spinner + end, hub=len(start), top=top, bottom=bottom
    ), indices


def _fits(layout: Layout, shape: Shape) -> bool:
    left, top, right, bottom = layout.box
    return right - left <= shape.width and bottom - top <= shape.height


def _unfolded(chain: Chain, shape: Shape) -> Layout:
    line, centre = chain.line, chain.anchor
    if not line:
        return Layout([], [], (0, 0, 0, 0))
    left, right, side_arms = -float(shape.reach), shape.reach, []
    if chain.hub is not None and chain.open_ends > 2:
        centre, left, right = chain.hub, _END_ARM_LEFT, shape.spinner_reach
        side_arms = [_side_arm(chain.top, right).turned(180), _side_arm(chain.bottom, right)]
    # The start arm is an end arm turned half round. Read from its tip, its angles are the same.
    start = _line_arm(line[centre::-1], left, right).turned(0)
    end = _line_arm(line[centre:], left, right)

    first = Place(0, 0, 90 if _is_double(line[centre]) else 0)
    places = [*reversed(start.places), first, *end.places]
    places += [place for arm in side_arms for place in arm.places]
    markers = [arm.marker for arm in (start, end, *side_arms)][: chain.open_ends]
    return Layout(places, markers, _box(places, markers))


def _line_arm(tiles: Sequence[Pair], left: float, right: float) -> _Arm:
    """Lays out one arm of the line, whose `tiles` begin with the one at (0, 0)."""
    doubles = list(map(_is_double, tiles))
    return _snake(doubles, (0 if doubles[0] else 0.5, 0), False, left, right)


def _side_arm(tiles: Sequence[Pair], reach: float) -> _Arm:
    """Lays out a spinner's side arm: down from its tip for one tile, and then to the left."""
    if not tiles:
        return _Arm([], (0, 2))
    rest = _snake(list(map(_is_double, tiles)), (0, 2.5), True, -reach, _BOTTOM_ARM_RIGHT)
    return _Arm([Place(0, 2, 90), *rest.places], rest.marker)


def _snake(doubles: Sequence[bool], tip: Point, falling: bool, left: float, right: float) -> _Arm:
    """Lays tiles on from a first one, in rows between `left` and `right`, each below the last.

    `tip` is the centre of that tile's open half, or of a double, and it is `falling` if it points
    down. A double never turns a corner: it lies across the way that the line was going, and the
    next tile turns off its end.
    """
    places, (x, y), heading = [], tip, 1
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
        elif (right - x if heading > 0 else x - left) >= 2:
            x += 2 * heading
            places.append(Place(x - heading / 2, y, 90 - 90 * heading))
        else:
            y, falling = y + 2 + after_double / 2, True
            places.append(Place(x, y - 0.5, 90))

    gap = 1.5 + doubles[-1] / 2
    if falling:
        return _Arm(places, (x - gap * heading, y) if doubles[-1] else (x, y + gap))
    has_room = (right - x if heading > 0 else x - left) >= 2
    return _Arm(places, (x + 1.5 * heading, y) if has_room else (x, y + gap))


def _is_double(tile: Pair) -> bool:
    return tile[0] == tile[1]


def _box(places: list[Place], markers: list[Point]) -> tuple[float, float, float, float]:
    spans = [(x, y, *((0.5, 1) if angle % 180 else (1, 0.5))) for x, y, angle in places]
    spans += [(x, y, MARKER_RADIUS, MARKER_RADIUS) for x, y in markers]
    left, top = min(x - w for x, _, w, _ in spans), min(y - h for _, y, _, h in spans)
    right, bottom = max(x + w for x, _, w, _ in spans), max(y + h for _, y, _, h in spans)
    return left, top, right, bottom
