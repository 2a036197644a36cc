"""Rollout policies for games that are won by the count alone, such as Fives and Threes.

They weigh the replies that the unseen tiles could make, which no lookup by state can hold.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...game.tiles import TILES
from ..engine.batch import RoundBatch
from ..engine.choices import best_steps
from ..engine.masks import FULL_ROW, ROW_BITS, Ints, tiles_held
from ..engine.transitions import NO_TILE, Transitions

_WIN = 1000
_IS_DOUBLE = np.array([*(tile.is_double for tile in TILES), False])
_UP_TO_TWO = ROW_BITS.sum(axis=1).clip(max=2)


class CountPolicy(NamedTuple):
    """A rollout policy, given by what each feature of a move is worth in points scored."""

    double: float  # the tile is a double
    risk: float  # for each point that the next seat's tiles can be expected to score
    reply: float = 0  # for each tile that the next seat can be expected to have for the ends
    follow_up: float = 0  # for each tile, up to two an end, that the seat keeps for the ends
    follow_up_point: float = 0  # for each point that the seat's own tiles would score there

    @property
    def reads_missed_numbers(self) -> bool:
        return False

    def choose(self, batch: RoundBatch, seat: int) -> Ints:
        """Returns the seat's step of greatest merit in each round."""
        transitions, hands = batch.transitions, batch.hands
        all_unseen = batch.unplayed() ^ hands[seat]
        shares = tiles_held(hands[(seat + 1) % len(hands)]) / tiles_held(all_unseen).clip(min=1)

        def merit(columns: Ints, steps: Ints) -> np.ndarray:
            after, unseen = transitions.after.take(steps), all_unseen.take(columns)
            kept = hands[seat].take(columns) ^ transitions.laid.take(steps)
            needs = batch.needs_of(seat).take(columns)
            gains = batch.gains(steps, needs, kept == 0)
            merits = gains + self.double * _IS_DOUBLE.take(transitions.tile.take(steps))
            merits += _WIN * (batch.rules.stops_at_target & (gains >= needs))
            danger = self.risk * reply_points(transitions, after, unseen)
            if self.reply:
                danger += self.reply * tiles_held(unseen & transitions.fits.take(after))
            if self.follow_up:
                rows = (kept >> shifts.take(after) & FULL_ROW for shifts in transitions.shifts)
                merits += self.follow_up * sum(map(_UP_TO_TWO.take, rows))
                merits += self.follow_up_point * reply_points(transitions, after, kept)
            worth: np.ndarray = merits - shares.take(columns) * danger
            return worth

        return best_steps(batch.states * transitions.width, batch.legal(seat), merit)


# Tuned by play against `medium`, on other seeds than the benchmark's.
REPLIES_AND_FOLLOW_UPS = CountPolicy(
    double=0.4, risk=0.5, reply=0.6, follow_up=0.3, follow_up_point=0.1
)
REPLY_POINTS = CountPolicy(double=0.4, risk=0.8)


def reply_points(transitions: Transitions, states: Ints, tiles: Ints) -> Ints:
    """Returns, for each state, the sum over these tiles of the most that each would score."""
    firsts = states * (FULL_ROW + 1)
    rows = (firsts + (tiles >> shifts.take(states) & FULL_ROW) for shifts in transitions.shifts)
    points: Ints = sum(map(np.take, _points_by_row(transitions), rows))
    return points


@cache
def _points_by_row(transitions: Transitions) -> np.ndarray:
    """Returns `Transitions.by_row` of the points. A tile that fits two slots counts once."""
    steps = np.arange(transitions.openings[0])
    keys = steps // transitions.width * (NO_TILE + 1) + transitions.tile[steps]
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    most = np.zeros(len(steps), np.int64)
    np.maximum.at(most, firsts[kinds], transitions.points[steps])
    return transitions.by_row(most, 0, np.add)
