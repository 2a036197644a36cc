"""A `View` as numbers from 0 to 1, in one layout for every game.

Seats are counted from the viewer's: 0 is its own, 1 plays next, and 2 is a partner.
"""

from array import array
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from types import MappingProxyType
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...game.moves import DRAW
from ...game.rules import Rules
from ...game.tiles import TILE_OF, TILES
from ...game.view import View, check_view

Observation: TypeAlias = NDArray[np.float32]

# What the count, the target and the halves with one number are divided by.
MOST_COUNT, LONG_TARGET, MOST_HALVES = 35, 500, 8

_SIZES = {
    "hand": 28,
    "table": 28,
    "ends": 4 * 7,
    "doubles": 4,
    "spinner": 7,
    "count": 1,
    "missed": 4 * 7,
    "lacks": 4 * 7,
    "laid": 4 * 7,
    "hand_sizes": 4,
    "boneyard": 1,
    "scores": 4,
    "target": 1,
    "turn": 4,
    "rules": 6,
}
_STARTS = dict(zip(_SIZES, accumulate(_SIZES.values(), initial=0), strict=False))
FIELDS: Mapping[str, slice] = MappingProxyType(
    {name: slice(start, start + _SIZES[name]) for name, start in _STARTS.items()}
)
SIZE = sum(_SIZES.values())

_IN_HAND = {tile: _STARTS["hand"] + index for index, tile in enumerate(TILES)}
_LAID = {halves: _STARTS["table"] + TILES.index(tile) for halves, tile in TILE_OF.items()}


def observe(view: View) -> Observation:
    """Returns a seat's observation. `FIELDS` says where each part of it lies."""
    rules = check_view(view).rules
    values = rules_part(rules, view.target)[:]
    for tile in view.hand:
        values[_IN_HAND[tile]] = 1
    _add_board(values, view)
    _add_history(values, view)

    players, target, at = rules.players, view.target, _STARTS
    for place in range(players):
        seat = (view.seat + place) % players
        values[at["hand_sizes"] + place] = view.hand_sizes[seat] / len(TILES)
        values[at["scores"] + place] = min(view.scores[seat] / target, 1)
        values[at["turn"] + place] = seat == view.turn
    values[at["boneyard"]] = view.boneyard_size / len(TILES)
    return np.frombuffer(values, np.float32)


@lru_cache
def rules_part(rules: Rules, target: int) -> "array[float]":
    """Returns an observation with only the fields that stay the same throughout a match."""
    values = array("f", [0] * SIZE)  # setting one item of an `array` is faster than in NumPy
    values[_STARTS["target"]] = min(target / LONG_TARGET, 1)
    flags = rules.draws, rules.counts_ends, rules.teams, rules.spinner
    values[FIELDS["rules"]] = array("f", [*flags, rules.players > 2, rules.players > 3])
    return values


def _add_board(values: "array[float]", view: View) -> None:
    line, spinner, top, bottom = board = view.board
    for halves in line + top + bottom:
        values[_LAID[halves]] = 1
    for end, number in enumerate(board.open_numbers):
        values[_STARTS["ends"] + 7 * end + number] = 1
    for end, (inner, outer) in enumerate(board.tips):
        values[_STARTS["doubles"] + end] = inner == outer
    if spinner is not None:
        values[_STARTS["spinner"] + spinner] = 1
    values[_STARTS["count"]] = min(board.total / MOST_COUNT, 1)  # four doubles can make 36


def _add_history(values: "array[float]", view: View) -> None:
    viewer, players, laid = view.seat, view.rules.players, _STARTS["laid"]
    has_misses = False
    for event in view.history:
        row = 7 * ((event.seat - viewer) % players)
        if tile := event.move.tile:
            values[laid + row + tile[0]] += 1 / MOST_HALVES
            values[laid + row + tile[1]] += 1 / MOST_HALVES
        else:
            has_misses = True
            for number in event.open_ends.values():
                values[_STARTS["missed"] + row + number] = 1
    if has_misses:
        lacks, last = lacked_numbers(view), view.history[-1]
        if last.move is DRAW:  # the tile just drawn may be any
            del lacks[last.seat]
        for seat, numbers in lacks.items():
            for number in numbers:
                values[_STARTS["lacks"] + 7 * ((seat - viewer) % players) + number] = 1


def lacked_numbers(view: View) -> dict[int, set[int]]:
    """Returns, by seat, the numbers that draws and passes prove it not to hold.

    A tile that has only just been drawn is left out of account.
    """
    lacks: dict[int, set[int]] = {}
    last = None
    for event in view.history:
        if not event.move.tile:
            numbers, seat = set(event.open_ends.values()), event.seat
            # A seat that goes on after a draw has kept the tile, which may carry any other number.
            lacks[seat] = numbers if last is DRAW else numbers | lacks.get(seat, numbers)
        last = event.move
    return lacks
