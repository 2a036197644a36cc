import math
import random
from itertools import combinations, pairwise

import pytest

from dominoes_widget.game.line import extended
from dominoes_widget.pictures.layout import MEDIUM, NARROW, WIDE, lay_out
from tests.playing import SET

at_every_width = pytest.mark.parametrize("shape", [WIDE, MEDIUM, NARROW])


def growing_line(seed):
    """A line at each length, with its anchor. Some grow at one end only."""
    rng = random.Random(seed)
    spare, line, anchor = rng.sample(SET, 28), (), 0
    ends = rng.choice([["start"], ["end"], ["start", "end"], ["start", "end"]])
    while fitting := [
        (tile, end)
        for tile in spare
        for end in ends
        if not line or (line[0][0] if end == "start" else line[-1][1]) in tile
    ]:
        tile, end = rng.choice(fitting)
        spare.remove(tile)
        anchor += bool(line) and end == "start"
        line = extended(line, tile, end)
        yield line, anchor


def halves(place):
    dx, dy = (round(f(math.radians(place.angle))) / 2 for f in (math.cos, math.sin))
    return (place.x - dx, place.y - dy), (place.x + dx, place.y + dy)


def touch(a, b):
    """Whether two unit squares share a stretch of edge."""
    near, far = sorted([abs(a[0] - b[0]), abs(a[1] - b[1])])
    return far == 1 and near < 1


def apart(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


@at_every_width
def test_tiles_never_overlap_and_only_matching_halves_touch(shape):
    for seed in range(1000):
        *_, (line, anchor) = growing_line(seed)
        places, markers, (left, top, right, bottom) = lay_out(line, anchor, shape)
        squares = [
            (index, number, centre)
            for index, (tile, place) in enumerate(zip(line, places, strict=True))
            for number, centre in zip(tile, halves(place), strict=True)
        ]
        joined = set()
        for (i, a, here), (j, b, there) in combinations(squares, 2):
            assert apart(here, there) >= 1
            if i != j and touch(here, there):
                assert (a, j) == (b, i + 1)
                joined.add((i, j))
        assert joined == set(pairwise(range(len(line))))
        for _, _, (x, y) in squares:
            assert left + 0.5 <= x <= right - 0.5
            assert top + 0.5 <= y <= bottom - 0.5
            assert all(apart((x, y), marker) >= 1.35 for marker in markers)
        assert right - left <= shape.width


@at_every_width
def test_doubles_lie_crosswise(shape):
    for seed in range(300):
        *_, (line, anchor) = growing_line(seed)
        places = lay_out(line, anchor, shape).places
        for index, (left, right) in enumerate(line):
            if left == right and len(line) > 1:
                inner = index + (1 if index < anchor or index == 0 else -1)
                assert (places[index].angle - places[inner].angle) % 180 == 90


@at_every_width
def test_laying_a_tile_moves_no_other(shape):
    for seed in range(300):
        placed = {}
        for line, anchor in growing_line(seed):
            for tile, place in zip(line, lay_out(line, anchor, shape).places, strict=True):
                assert placed.setdefault(tile, place) == place
