"""Observations and masks for every round of a batch. A test holds each row to `observe(view)`."""

import numpy as np
from numpy.typing import NDArray

from ...game.board import fitting
from ...game.moves import ENDS
from ...game.tiles import TILES
from ..engine.batch import NOBODY
from ..engine.masks import FULL_ROW, TILE_INDEX, Ints, tile_bits, tiles_held
from ..engine.transitions import NO_NUMBER
from .actions import DRAW_ACTION, MOVES, PASS_ACTION, Mask
from .batch_history import BatchHistory
from .observations import FIELDS, MOST_COUNT, MOST_HALVES, SIZE, Observation, rules_part

# By number, a bit for each tile that has it, and no bit for `NO_NUMBER`.
_FITTING = np.array([sum(1 << TILE_INDEX[t] for t in fitting((n,))) for n in range(8)], np.int64)
_NUMBER_BIT = (1 << np.arange(NO_NUMBER + 1, dtype=np.int64)) & FULL_ROW


def observe_batch(history: BatchHistory, seat: int, target: int, turns: Ints | int) -> Observation:
    """Returns the seat's observation of each round. `turns` is who is on turn, or `NOBODY`."""
    batch, rules, players = history.batch, history.batch.rules, history.batch.rules.players
    values = np.empty((len(batch.states), SIZE), np.float32)
    values[:] = rules_part(rules, target)
    field = {name: values[:, place] for name, place in FIELDS.items()}

    def from_own_seat(bits: Ints) -> Ints:
        return (bits >> 7 * seat | bits << 7 * (players - seat)) & (1 << 7 * players) - 1

    unplayed, shifts = batch.unplayed(), np.arange(len(ENDS), dtype=np.int64)[:, None]
    # The tile that a seat has just drawn may be any.
    unknown = (history.drawer != NOBODY) * (np.int64(FULL_ROW) << 7 * history.drawer.clip(min=0))
    bit_fields = {
        "hand": tile_bits(batch.hands[seat]),
        "table": ~tile_bits(unplayed),
        "ends": (_NUMBER_BIT.take(history.numbers) << 7 * shifts).sum(axis=0),
        "doubles": (history.halves >> 1 << shifts).sum(axis=0),
        "spinner": _NUMBER_BIT.take(history.spinner),
        "missed": from_own_seat(history.missed),
        "lacks": from_own_seat(history.lacks & ~unknown),
    }
    for name, bits in bit_fields.items():
        field[name][:] = _flags(bits, field[name].shape[1])

    # A lone double lies at both ends, and its halves count once.
    is_lone_double = (tiles_held(unplayed) == len(TILES) - 1) & (history.halves[0] == 2)
    counts = (history.numbers * history.halves).sum(axis=0) >> is_lone_double
    field["count"][:, 0] = np.minimum(counts / MOST_COUNT, 1)
    field["boneyard"][:, 0] = tiles_held(batch.boneyard) / len(TILES)
    sizes = tiles_held(batch.hands) / len(TILES)
    for place in range(players):
        other = (seat + place) % players
        halves = _bytes(history.laid[other])[:, :7]
        field["laid"][:, 7 * place : 7 * place + 7] = halves / np.float32(MOST_HALVES)
        field["hand_sizes"][:, place] = sizes[other]
        field["scores"][:, place] = np.minimum((target - batch.needs_of(other)) / target, 1)
        field["turn"][:, place] = turns == other
    return values


def batch_masks(history: BatchHistory, seat: int, openings: Ints | int) -> Mask:
    """Returns the mask of the seat's legal actions in each round, as if it were on turn in all.

    `openings` has a bit for each tile that may open a round, and is 0 once a round has opened.
    """
    batch, hand = history.batch, tile_bits(history.batch.hands[seat])
    by_place = np.vstack([hand & openings, hand & _FITTING.take(history.numbers)])
    masks = np.empty((len(hand), len(MOVES)), np.int8)
    for place, tiles in enumerate(by_place):
        masks[:, place * len(TILES) : (place + 1) * len(TILES)] = _flags(tiles, len(TILES))
    is_stuck, can_draw = ~by_place.any(axis=0), batch.rules.draws & (batch.boneyard != 0)
    masks[:, DRAW_ACTION], masks[:, PASS_ACTION] = is_stuck & can_draw, is_stuck & ~can_draw
    return masks


def _flags(bits: Ints, count: int) -> NDArray[np.uint8]:
    """Returns the lowest `count` bits of each number, as a row of 0s and 1s."""
    return np.unpackbits(_bytes(bits), bitorder="little").reshape(-1, 64)[:, :count]


def _bytes(numbers: Ints) -> NDArray[np.uint8]:
    return np.ascontiguousarray(numbers, "<i8").view(np.uint8).reshape(-1, 8)
