"""Rollout policies that add up weighted features of a move, such as its pips and its ends."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce

import numpy as np

from ...game.rules import Rules
from ...game.tiles import TILES
from ..engine.batch import RoundBatch
from ..engine.choices import best_steps
from ..engine.masks import FULL_ROW, ROW_BITS, Ints, repeated_numbers, tile_bits
from ..engine.transitions import NO_NUMBER, NO_TILE, Transitions, transitions_for

_MOVE_BITS = 5
_ANY_MOVE = 2000  # added to every merit, so that the worst move still ranks above a pass


@dataclass(frozen=True)
class Weights:
    """A rollout policy, given by what each feature of a move is worth in pips shed."""

    double: float = 0  # the tile is a double
    same_ends: float = 0  # for each open end that repeats another's number
    follow_up: float = 0  # the seat holds another tile for the number it opens
    other_ends: float = 0  # for each tile, up to three an end, that it holds for the other ends
    point: float = 0  # for each point scored
    risk: float = 0  # for each point that the next seat could score, summed over all tiles
    missed: float = 0  # for each end left open on which somebody has drawn or passed
    pip: float = 1

    @property
    def reads_missed_numbers(self) -> bool:
        return bool(self.missed)

    def choose(self, batch: RoundBatch, seat: int) -> Ints:
        """Returns the seat's step of greatest merit in each round."""
        return ranked_steps(batch.rules, self).choose(batch, seat)


# Tuned by play against `greedy` and `medium`, on other seeds than the benchmark's.
HAND_SHAPE = Weights(double=7, same_ends=7, follow_up=5, other_ends=8, point=2, risk=0.4)
HEAVY_TILES = Weights(double=4, same_ends=1, follow_up=2, other_ends=1, point=3, risk=0.2)
# Tuned by play against `HAND_SHAPE`.
SUIT_CONTROL = Weights(
    double=13, same_ends=9, follow_up=9, other_ends=6, point=2.5, risk=0.3, missed=8
)


class RankedSteps:
    """Lookup arrays that pick the step of greatest merit. Get one from `ranked_steps`.

    A rank is a merit with the move in its low bits, so the greatest rank names its move.
    `merits` has, by step, the part of a merit that does not depend on the hand.
    """

    def __init__(self, transitions: Transitions, weights: Weights) -> None:
        self.weights, self.merits = weights, _merits(transitions, weights)
        steps = np.arange(transitions.openings[0])
        ranks = _rank(self.merits[steps] + _ANY_MOVE) | (steps % transitions.width)
        self._best = transitions.by_row(
            np.where(transitions.tile[steps] == NO_TILE, 0, ranks), NO_NUMBER
        )
        self._follow_up = int(_rank(np.array(weights.follow_up)))
        self._missed = int(_rank(np.array(weights.missed)))
        tiles_in_row = ROW_BITS.sum(axis=1).clip(max=3)
        self._other_end = _rank(weights.other_ends * tiles_in_row).astype(np.int32)

    def choose(self, batch: RoundBatch, seat: int) -> Ints:
        """Returns the seat's step in each round."""
        transitions, hands, states = batch.transitions, batch.hands[seat], batch.states
        first_row, repeated = states * (FULL_ROW + 1), repeated_numbers(hands)
        ranks = []
        for slot, best in enumerate(self._best):
            row = (hands >> transitions.shifts[slot].take(states)) & FULL_ROW
            followed_up = best.take(first_row | (row & repeated)) + self._follow_up
            rank = np.maximum(best.take(first_row | row), followed_up)
            if self._missed:
                rank -= self._missed * (
                    batch.policy_state[0] >> transitions.numbers[slot].take(states) & 1
                )
            # Taking this end's share off ranks the ends as adding all the others' shares would.
            ranks.append(rank - self._other_end.take(row))
        steps: Ints = states * transitions.width + (reduce(np.maximum, ranks) & (2**_MOVE_BITS - 1))
        if batch.rules.stops_at_target and batch.rules.counts_ends:
            self._mind_the_target(batch, seat, steps)
        return steps

    def open(self, batch: RoundBatch, seat: int) -> Ints:
        """Returns, for each round, the step that opens it with the best of the seat's tiles."""
        firsts = np.full(len(batch.states), batch.transitions.openings[0])
        return best_steps(firsts, tile_bits(batch.hands[seat]), lambda _, s: self.merits.take(s))

    def _mind_the_target(self, batch: RoundBatch, seat: int, steps: Ints) -> None:
        """Chooses again where one move can reach the target or pass it, which no lookup can see."""
        transitions, needs = batch.transitions, batch.needs_of(seat)
        near = np.flatnonzero(
            (needs <= transitions.most_points) & (transitions.tile.take(steps) != NO_TILE)
        )
        hands, needs = batch.hands[seat].take(near), needs.take(near)

        def merit(columns: Ints, steps: Ints) -> np.ndarray:
            need = needs.take(columns)
            gains = batch.gains(steps, need, hands.take(columns) == transitions.laid.take(steps))
            change = self.weights.point * (gains - transitions.points.take(steps))
            merits: np.ndarray = self.merits.take(steps) + change + _ANY_MOVE * (gains >= need)
            return merits

        if len(near):
            firsts = batch.states.take(near) * transitions.width
            steps[near] = best_steps(firsts, batch.legal(seat).take(near), merit)


_built = cache(RankedSteps)


@lru_cache(maxsize=1024)
def ranked_steps(rules: Rules, weights: Weights) -> RankedSteps:
    """Returns the lookup arrays that choose by these weights under these rules."""
    if not rules.pips_score:  # pips then matter only in a block, and points far more
        pip = 0.5 * bool(rules.block_rivals)
        weights = replace(weights, pip=pip, point=8 * weights.point, risk=3 * weights.risk)
    return _built(transitions_for(rules), weights)


def _merits(transitions: Transitions, weights: Weights) -> np.ndarray:
    by_tile = np.array(
        [*(weights.pip * tile.pips + weights.double * tile.is_double for tile in TILES), 0]
    )
    numbers = np.sort(transitions.numbers, axis=0)
    repeats = ((numbers[1:] == numbers[:-1]) & (numbers[1:] != NO_NUMBER)).sum(axis=0)
    replies = (
        transitions.points[: transitions.openings[0]].reshape(-1, transitions.width).sum(axis=1)
    )
    merits: np.ndarray = (
        by_tile[transitions.tile]
        + weights.same_ends * repeats[transitions.after]
        + weights.point * transitions.points
        - weights.risk * replies[transitions.after]
    )
    return merits


def _rank(merit: np.ndarray) -> Ints:
    ranks: Ints = np.round(merit * 8).astype(np.int64) << _MOVE_BITS
    return ranks
