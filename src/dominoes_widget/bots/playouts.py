"""The batched engine: thousands of rounds played at once.

Every round of a batch has the same seat on turn: a run of draws is part of a turn, and a pass is
a turn that changes nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..game.rules import Rules
from ..game.tiles import TILES, pips_in
from .masks import Ints, pips_held
from .rollout_policy import RolloutPolicy
from .transitions import CLOSED, transitions

NOBODY = -1  # the winner of a tied round


@dataclass
class Batch:
    """One round a column. `hands` has a row of masks a seat, and `scores` a row a side.

    Round i draws the tiles of `boneyard[i]` in the order of row `i % len(draw_order)` of
    `draw_order`, which holds the masks of the first one, two, ... tiles of a shuffle.
    """

    rules: Rules
    hands: Ints
    states: Ints
    scores: Ints
    boneyard: Ints
    draw_order: Ints

    def picked(self, columns: Ints) -> Batch:
        """A copy of these rounds, which will draw as they would have."""
        draw_order = self.draw_order
        if self.rules.draws:
            draw_order = draw_order.take(columns % len(draw_order), axis=0)
        hands, scores = self.hands.take(columns, axis=1), self.scores.take(columns, axis=1)
        states, boneyard = self.states.take(columns), self.boneyard.take(columns)
        return Batch(self.rules, hands, states, scores, boneyard, draw_order)

    def draw(self, seat: int) -> None:
        """Where the seat must, it draws until a tile fits or none is left."""
        if not self.rules.draws:
            return
        hand, fits = self.hands[seat], transitions(self.rules).fits.take(self.states)
        stuck = np.flatnonzero(((hand & fits) == 0) & (self.boneyard != 0) & (fits != 0))
        if not len(stuck):
            return
        left = self.boneyard[stuck]
        wanted = left & fits[stuck]
        order = self.draw_order.take(stuck % len(self.draw_order), axis=0)
        first_fit = ((order & wanted[:, None]) != 0).argmax(axis=1)
        drawn = np.where(wanted, order[np.arange(len(stuck)), first_fit] & left, left)
        hand[stuck] |= drawn
        self.boneyard[stuck] = left ^ drawn

    def lay(self, seat: int, steps: Ints) -> bool:
        """Makes one step in each round, and says whether any of them laid a tile."""
        table, hand = transitions(self.rules), self.hands[seat]
        laid = table.laid.take(steps)
        hand ^= laid
        self.states = table.after.take(steps)
        np.putmask(self.states, hand == 0, CLOSED)
        if self.rules.scores_fives:
            self.scores[seat % len(self.scores)] += table.points.take(steps)
        return bool(laid.any())

    def play_out(self, turn: int, policies: Sequence[RolloutPolicy]) -> Ints:
        """Finishes every round, bonus included, and returns the sides that won."""
        idle_turns = 0
        while idle_turns < len(policies):
            self.draw(turn)
            steps = policies[turn].choose(self.hands[turn], self.states)
            idle_turns = 0 if self.lay(turn, steps) else idle_turns + 1
            turn = (turn + 1) % len(policies)
        return self.award_bonus()

    def award_bonus(self) -> Ints:
        """For rounds that have all ended. Returns the sides that won."""
        by_side = -1, *self.scores.shape
        pips = pips_held(self.hands).reshape(by_side).sum(axis=0)
        is_out = (self.hands == 0).reshape(by_side).any(axis=0)
        weight = np.where(is_out, -1, pips)
        lightest = weight == weight.min(axis=0)
        won = lightest & (lightest.sum(axis=0) == 1)
        self.scores += won * _bonuses(self.rules).take(pips.sum(axis=0) - pips)
        winners: Ints = (won * np.arange(1, len(won) + 1)[:, None]).sum(axis=0) + NOBODY
        return winners


@cache
def _bonuses(rules: Rules) -> Ints:
    return np.array([rules.bonus(pips) for pips in range(pips_in(TILES) + 1)])
