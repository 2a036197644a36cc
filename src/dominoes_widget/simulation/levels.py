"""`easy`, `greedy` and `medium` for a whole batch. Each chooses as its namesake in `bots` does.

A level reads its own hand, the sizes of the others, and which tiles are unseen, but never who
holds one.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from ..bots import levels, tips
from ..bots.engine.batch import RoundBatch
from ..bots.engine.choices import Merit
from ..bots.engine.masks import Ints, numbers_held, tiles_held
from ..bots.engine.transitions import NO_TILE, Transitions
from ..bots.policies.counting import reply_points
from ..game.tiles import TILES
from ..game.view import View, missed_numbers

_PIPS = np.array([*(tile.pips for tile in TILES), 0])
_SHED = _PIPS + np.array([*(tips.DOUBLE * tile.is_double for tile in TILES), 0])

# A memory has a byte of numbers for each seat that missed them, then one for each that opened them.
_OPENED = 32


def memory_of(view: View) -> int:
    """What `medium` remembers of the round so far."""
    return sum(
        1 << (first + 8 * seat + number)
        for seat in range(view.players)
        for first, find in ((0, missed_numbers), (_OPENED, tips.opened_numbers))
        for number in find(view, seat)
    )


def remember_miss(batch: RoundBatch, seat: int, memory: Ints) -> None:
    """Before the seat draws."""
    memory |= batch.missed(seat) << (8 * seat)


def remember_tile(batch: RoundBatch, seat: int, steps: Ints, memory: Ints) -> None:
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
        merits += tips.VARIETY * numbers_held(hand ^ transitions.laid.take(steps))
        merits += tips.NEXT_SEAT_LACKS * ends_in(known >> (8 * next_seat))
        if rules.teams:
            lacked = known >> (8 * partner)
            opened = known >> (_OPENED + 8 * partner) & ~lacked
            merits += tips.PARTNER_OPENED * ends_in(opened)
            merits += tips.PARTNER_LACKS * ends_in(lacked)
        if rules.counts_ends:
            unseen = unplayed.take(columns) ^ hand
            held = tiles_held(hands[next_seat].take(columns)) / tiles_held(unseen)
            gains = _gains(batch, seat, columns, steps)
            worth = tips.POINT * gains - tips.RISK * held * reply_points(transitions, after, unseen)
            merits += tips.point_worth(rules) * worth
            if rules.stops_at_target:
                merits += tips.WIN * (gains >= batch.needs_of(seat).take(columns))
        return merits

    unplayed = batch.unplayed() if rules.counts_ends else hands[seat]
    return merit


BATCHED: dict[Callable[..., object], Callable[[RoundBatch, int, Ints], Merit]] = {
    levels.easy: _easy,
    levels.greedy: _greedy,
    levels.medium: _medium,
}


def _gains(batch: RoundBatch, seat: int, columns: Ints, steps: Ints) -> Ints:
    is_last = batch.hands[seat].take(columns) == batch.transitions.laid.take(steps)
    return batch.gains(steps, batch.needs_of(seat).take(columns), is_last)


@cache
def _opened(transitions: Transitions) -> Ints:
    """By step, a bit for each number that it leaves open."""
    rows: Ints = (1 << np.arange(len(transitions.tile), dtype=np.int64) % 8) * (
        transitions.tile != NO_TILE
    )
    rows[transitions.openings] = [1 << high | 1 << low for high, low in TILES]
    return rows
