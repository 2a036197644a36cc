"""Thousands of rounds played to their end at once.

Every round of a batch has the same seat on turn: a run of draws is part of a turn, and a pass is
a turn that changes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..game.rules import Rules
from .masks import CLOSED, ENDS_AFTER, FITS, TILE_LAID, Ints, pips_held, points_table
from .rollout_policy import Habit


@dataclass
class Batch:
    """One round a column. `hands` and `scores` have a row a seat.

    Round i draws the tiles of `boneyard[i]` in the order of row `i % len(draw_order)` of
    `draw_order`, which holds the masks of the first one, two, ... tiles of a shuffle.
    """

    hands: Ints
    ends: Ints
    scores: Ints
    boneyard: Ints
    draw_order: Ints


def play_out(batch: Batch, rules: Rules, turn: int, habits: Sequence[Habit]) -> Ints:
    """Finish every round in place, bonus included. Returns the winners, with -1 for none."""
    batch.ends[(batch.hands == 0).any(axis=0)] = CLOSED
    idle_turns = 0
    while idle_turns < len(habits):
        idle_turns = 0 if _take_turn(batch, rules, turn, habits[turn]) else idle_turns + 1
        turn = (turn + 1) % len(habits)
    return _award_bonus(batch, rules)


def _take_turn(batch: Batch, rules: Rules, seat: int, habit: Habit) -> bool:
    hand = batch.hands[seat]
    if rules.draws:
        _draw_until_one_fits(batch, hand)
    cell = batch.ends << 4 | habit.choose(hand, batch.ends)
    laid = TILE_LAID.take(cell)
    hand ^= laid
    batch.ends = ENDS_AFTER.take(cell)
    np.putmask(batch.ends, hand == 0, CLOSED)
    if rules.scores_fives:
        batch.scores[seat] += points_table(rules).take(cell)
    return bool(laid.any())


def _draw_until_one_fits(batch: Batch, hand: Ints) -> None:
    fits = FITS.take(batch.ends)
    stuck = np.flatnonzero((hand & fits == 0) & (batch.boneyard != 0) & (fits != 0))
    if not len(stuck):
        return
    left = batch.boneyard[stuck]
    wanted = left & fits[stuck]
    order = batch.draw_order.take(stuck % len(batch.draw_order), axis=0)
    first_fit = (order & wanted[:, None] != 0).argmax(axis=1)
    drawn = np.where(wanted, order[np.arange(len(stuck)), first_fit] & left, left)
    hand[stuck] |= drawn
    batch.boneyard[stuck] = left ^ drawn


def _award_bonus(batch: Batch, rules: Rules) -> Ints:
    pips = pips_held(batch.hands)
    weight = pips - (batch.hands == 0)  # an empty hand beats one that holds only 0-0
    lightest = weight == weight.min(axis=0)
    won = lightest & (lightest.sum(axis=0) == 1)
    batch.scores += won * _bonus_table(rules).take(pips.sum(axis=0) - pips)
    winners: Ints = (won * np.arange(1, len(won) + 1)[:, None]).sum(axis=0) - 1
    return winners


@cache
def _bonus_table(rules: Rules) -> Ints:
    return np.array([rules.bonus(pips) for pips in range(169)])
