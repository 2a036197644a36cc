"""`easy`, `greedy` and `medium` for a whole batch. A test holds each to its namesake in `bots`.

A level reads its own hand, the sizes of the others, and which tiles are unseen, but never who
holds one.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from ...game.tiles import TILES
from ...game.view import View, missed_numbers
from .. import heuristics
from ..engine.batch import RoundBatch
from ..engine.choices import Merit
from ..engine.masks import Ints, numbers_held, tiles_held
from ..engine.transitions import NO_TILE, Transitions
from .counting import reply_points

_PIPS = np.array([*(tile.pips for tile in TILES), 0])
_SHED = _PIPS + np.array([*(heuristics.DOUBLE * tile.is_double for tile in TILES), 0])

# A memory has a byte of numbers for each seat that missed them, then one for each that opened them.
_OPENED = 32


def memory_of(view: View) -> int:
    """Returns what `medium` remembers of the view's round, as one number."""
    return sum(
        1 << (first + 8 * seat + number)
        for seat in range(view.players)
        for first, find in ((0, missed_numbers), (_OPENED, heuristics.opened_numbers))
        for number in find(view, seat)
    )


def remember_miss(batch: RoundBatch, seat: int, memory: Ints) -> None:
    """Adds the open numbers to the memory where no tile of the seat fits. Call before it draws."""
    memory |= batch.missed(seat) << (8 * seat)


def remember_tile(batch: RoundBatch, seat: int, steps: Ints, memory: Ints) -> None:
    """Adds to the memory the numbers that the steps leave open, which only a partner minds."""
    if batch.rules.teams:
        memory |= _opened(batch.transitions).take(steps) << (_OPENED + 8 * seat)


def _easy(batch: RoundBatch, seat: int, memory: Ints) -> Merit:
    return lambda columns, _: np.zeros(len(columns), np.int8)


def _greedy(batch: RoundBatch, seat: int, memory: Ints) -> Merit:
    def merit(columns: Ints, steps: Ints) -> np.ndarray:
        merits: Ints = _PIPS.take(batch.transitions.tile.take(steps))
        if batch.rules.counts_ends:
            merits += _gains(batch, seat, columns, steps) * (_PIPS.max() + 1)
        return merits

    return merit


def _medium(batch: RoundBatch, seat: int, memory: Ints) -> Merit:
    rules, transitions, hands = batch.rules, batch.transitions, batch.hands
    next_seat, partner = (seat + 1) % rules.players, (seat + 2) % rules.players

    def merit(columns: Ints, steps: Ints) -> np.ndarray:
        hand, known = hands[seat].take(columns), memory.take(columns)
        after = transitions.after.take(steps)
        ends = [numbers.take(after) for numbers in transitions.numbers]

        def ends_in(row: Ints) -> Ints:
            return sum(row >> end & 1 for end in ends)  # type: ignore[return-value]

        merits: np.ndarray = _SHED.take(transitions.tile.take(steps))
        merits += heuristics.VARIETY * numbers_held(hand ^ transitions.laid.take(steps))
        merits += heuristics.NEXT_SEAT_LACKS * ends_in(known >> (8 * next_seat))
        if rules.teams:
            lacked = known >> (8 * partner)
            opened = known >> (_OPENED + 8 * partner) & ~lacked
            merits += heuristics.PARTNER_OPENED * ends_in(opened)
            merits += heuristics.PARTNER_LACKS * ends_in(lacked)
        if rules.counts_ends:
            unseen = unplayed.take(columns) ^ hand
            held = tiles_held(hands[next_seat].take(columns)) / tiles_held(unseen)
            gains = _gains(batch, seat, columns, steps)
            worth = heuristics.POINT * gains - heuristics.RISK * held * reply_points(
                transitions, after, unseen
            )
            merits += heuristics.point_worth(rules) * worth
            if rules.stops_at_target:
                merits += heuristics.WIN * (gains >= batch.needs_of(seat).take(columns))
        return merits

    unplayed = batch.unplayed() if rules.counts_ends else hands[seat]
    return merit


# Each returns the function that says what a step is worth to the level.
BATCHED_LEVELS: dict[str, Callable[[RoundBatch, int, Ints], Merit]] = {
    "easy": _easy,
    "greedy": _greedy,
    "medium": _medium,
}


def _gains(batch: RoundBatch, seat: int, columns: Ints, steps: Ints) -> Ints:
    is_last = batch.hands[seat].take(columns) == batch.transitions.laid.take(steps)
    return batch.gains(steps, batch.needs_of(seat).take(columns), is_last)


@cache
def _opened(transitions: Transitions) -> Ints:
    """Returns, for each step, a bit for each number that it leaves open."""
    numbers = np.arange(len(transitions.tile), dtype=np.int64) % 8
    rows: Ints = (1 << numbers) * (transitions.tile != NO_TILE)
    rows[transitions.openings] = [1 << high | 1 << low for high, low in TILES]
    return rows
