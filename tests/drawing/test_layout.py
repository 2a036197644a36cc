import json
import math
import random
from functools import cache
from itertools import combinations, pairwise

import pytest

from dominoes_widget import TILES, Match
from dominoes_widget.drawing.layout import (
    FOLDING,
    MARKER_RADIUS,
    MEDIUM,
    SHAPES,
    Chain,
    fold,
    lay_out,
)
from dominoes_widget.game.board import EMPTY, fitting
from dominoes_widget.game.display import chain_of
from dominoes_widget.game.moves import ENDS
from dominoes_widget.game.rules import read_rules
from dominoes_widget.match import record_of
from tests.playing import CASES

at_every_width = pytest.mark.parametrize("shape", SHAPES)
with_and_without_a_spinner = pytest.mark.parametrize("spinner", [False, True])


@pytest.fixture
def rounds(pytestconfig, spinner):
    """How many random rounds to try. A spinner gives many more shapes."""
    return (2000 if spinner else 500) // (1 if pytestconfig.getoption("long") else 4)


@cache
def growing(seed, spinner):
    """The chain after each tile, until none fits. Some ends are favoured, and doubles held back."""
    rng, rules = random.Random(seed), read_rules("draw", 2, spinner=spinner)
    liking = {None: 1} | {end: rng.choice([1, 30, 1000]) for end in ENDS}
    first_double = rng.choice([0, 0, 5, 15])
    spare, board, anchor, chains = set(TILES), EMPTY, 0, []
    while moves := [m for t, ms in fitting(board.open_numbers).items() if t in spare for m in ms]:
        doubles = 3 if len(chains) >= first_double else 1e-6
        weights = [liking[move.end] * (doubles if move.tile.is_double else 1) for move in moves]
        [move] = rng.choices(moves, weights)
        spare.remove(move.tile)
        board, anchor = rules.lay(board, move), anchor + (move.end == "start")
        chains.append(chain_of(board, anchor))
    return chains


def halves(place):
    dx, dy = (round(f(math.radians(place.angle))) / 2 for f in (math.cos, math.sin))
    return (place.x - dx, place.y - dy), (place.x + dx, place.y + dy)


def apart(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def tiles_of(chain):
    return (*chain.line, *chain.top, *chain.bottom)


def arms_of(chain):
    """The line and each side arm, as indices of tiles that follow one another."""
    top, bottom = len(chain.line), len(chain.line) + len(chain.top)
    side_arms = range(top, bottom), range(bottom, len(tiles_of(chain)))
    return [range(top), *([chain.hub, *arm] for arm in side_arms)]


def check(chain, shape):
    places, markers, (left, top, right, bottom) = lay_out(chain, shape)
    squares = [
        (index, number, centre)
        for index, (tile, place) in enumerate(zip(tiles_of(chain), places, strict=True))
        for number, centre in zip(tile, halves(place), strict=True)
    ]
    joined = set()
    for (i, a, (x, y)), (j, b, (u, v)) in combinations(squares, 2):
        if -1.5 < x - u < 1.5 and -1.5 < y - v < 1.5 and i != j:
            near, far = sorted([abs(x - u), abs(y - v)])
            assert far == 1, "tiles overlap, or lie less than half a tile apart"
            if near < 1:  # they share a stretch of edge
                assert a == b
                joined.add((i, j))
    assert joined == {pair for arm in arms_of(chain) for pair in pairwise(arm)}

    for _, _, (x, y) in squares:
        assert left + 0.5 <= x <= right - 0.5
        assert top + 0.5 <= y <= bottom - 0.5
    line, top_arm, bottom_arm = arms_of(chain)
    tips = [0, line[-1], top_arm[-1], bottom_arm[-1]][: chain.open_ends]
    for marker, tip in zip(markers, tips, strict=True):
        assert min(apart(centre, marker) for _, _, centre in squares) >= 0.5 + MARKER_RADIUS
        assert min(apart(half, marker) for half in halves(places[tip])) <= 1.5
    assert all(math.dist(*pair) >= 2 * MARKER_RADIUS for pair in combinations(markers, 2))


@at_every_width
@with_and_without_a_spinner
@pytest.mark.longer
def test_only_matching_halves_touch_and_no_marker_is_covered(shape, spinner, rounds):
    for seed in range(rounds):
        chains = growing(seed, spinner)
        check(chains[-1], shape)
        check(chains[seed % len(chains)], shape)


@pytest.mark.long
def test_the_random_rounds_have_a_long_arm_of_each_kind_and_late_spinners():
    ends = [growing(seed, True)[-1] for seed in range(2000)]
    arms = [(c.hub, len(c.line) - c.hub - 1, len(c.top), len(c.bottom)) for c in ends if c.top]
    assert all(max(lengths) >= 20 for lengths in zip(*arms, strict=True))
    assert max(abs(chain.hub - chain.anchor) for chain in ends if chain.top) >= 15


@at_every_width
def test_every_moment_of_the_known_rounds(shape):
    for case in json.loads((CASES / "house-rules.json").read_text()):
        house_rules = {name: name in case for name in ("teams", "spinner")}
        match = Match(case["variant"], case["players"], deals=[case["deal"]], **house_rules)
        for move in case["moves"].split():
            match.play(move)
            check(chain_of(match.position.board, record_of(match).current.anchor), shape)


@at_every_width
@with_and_without_a_spinner
def test_doubles_lie_crosswise(shape, spinner):
    for seed in range(300):
        chain = growing(seed, spinner)[-1]
        tiles, places = tiles_of(chain), lay_out(chain, shape).places
        centre = chain.hub if chain.open_ends > 2 else chain.anchor
        line, *side_arms = arms_of(chain)
        for arm in (line[centre::-1], line[centre:], *side_arms):
            for inner, outer in pairwise(arm):
                if len(set(tiles[outer])) == 1:
                    assert (places[outer].angle - places[inner].angle) % 180 == 90


@at_every_width
@with_and_without_a_spinner
def test_laying_a_tile_moves_no_other_unless_it_opens_the_side_arms(shape, spinner):
    for seed in range(200):
        placed = {}
        for chain in growing(seed, spinner):
            for tile, place in zip(tiles_of(chain), lay_out(chain, shape).places, strict=True):
                assert placed.setdefault((tile, chain.open_ends > 2), place) == place


@pytest.mark.parametrize(("spinner", "pixels"), [(False, 16), (True, 13)])
@pytest.mark.longer
def test_tiles_are_large_enough_on_the_felt_of_a_700_pixel_window(spinner, pixels, rounds):
    for seed in range(rounds):
        left, top, right, bottom = lay_out(growing(seed, spinner)[-1], MEDIUM).box
        assert min(560 / (right - left), 330 / (bottom - top)) >= pixels


@pytest.mark.parametrize(("shape", "felt"), [(FOLDING[0], (560, 150)), (FOLDING[1], (212, 260))])
def test_folded_arms_keep_their_tips_lie_apart_and_fit_a_phone(shape, felt):
    for seed in range(400):
        chain = growing(seed, True)[-1]
        if chain.open_ends == 2:
            continue
        places, _, (left, top, right, bottom) = lay_out(chain, shape)
        assert min(felt[0] / (right - left), felt[1] / (bottom - top)) >= 14
        line, top_arm, bottom_arm = arms_of(chain)
        for alone in (0, chain.hub, line[-1], top_arm[-1], bottom_arm[-1]):
            assert places.count(places[alone]) == 1
        squares = [half for place in set(places) for half in halves(place)]
        assert min(apart(*pair) for pair in combinations(squares, 2)) == 1


def test_a_fold_takes_the_middle_of_an_arm():
    arm = ((6, 1), (1, 2), (2, 3), (3, 4), (4, 5))
    start = tuple((b, a) for a, b in reversed(arm))
    folded, indices = fold(Chain((*start, (6, 6), (6, 0)), 5, 5, top=arm, open_ends=4), 3)
    assert (folded.line[0], folded.line[2:], folded.hub) == ((5, 4), ((1, 6), (6, 6), (6, 0)), 3)
    assert indices == [0, 1, 1, 1, 2, 3, 4, 5, 6, 6, 6, 7]
