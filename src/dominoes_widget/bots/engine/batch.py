"""The batched engine: thousands of rounds, played at once on NumPy arrays.

Every round of a batch has the same seat on turn: a run of draws is part of a turn, and a pass is
a turn that changes nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from ...game.rules import Rules
from ...game.tiles import TILES, pips_in
from .masks import FULL_ROW, Ints, pips_held
from .transitions import CLOSED, NO_NUMBER, Transitions, transitions_for

NOBODY = -1  # in place of a seat or a side
REASONS = ("out", "blocked", "target")  # why a round ended
OUT, BLOCKED, TARGET = range(len(REASONS))
_WORTH_DROPPING = 200  # copying a batch to be rid of fewer finished rounds would cost time

Turn: TypeAlias = Callable[["RoundBatch", int], None]  # a seat draws if it must, and lays


class Endings(NamedTuple):
    """How each round ended. `winners` won it and `openers` open the next, or are `NOBODY`."""

    winners: Ints
    openers: Ints
    bonuses: Ints
    pips: Ints  # a row a seat
    reasons: Ints  # indexes into `REASONS`


@dataclass
class RoundBatch:
    """Rounds in play, one in each column of the arrays.

    `hands` has a row of tile masks for each seat, and `needs` a row for each side. A need is
    the target less the side's score. `states` has each board as a state of `Transitions`.

    Round i draws the tiles of `boneyard[i]` in the order of row `i % len(draw_order)` of
    `draw_order`, which holds the masks of the first one, two, ... tiles of a shuffle. `extras` is
    what the tile that ended a round adds to its bonus. `policy_state` has any rows that the
    players' policies want kept with their rounds.
    """

    rules: Rules
    hands: Ints
    needs: Ints
    states: Ints
    boneyard: Ints
    extras: Ints
    policy_state: Ints
    draw_order: Ints

    def __post_init__(self) -> None:
        self.transitions: Transitions = transitions_for(self.rules)

    @staticmethod
    def of(
        rules: Rules, hands: Ints, needs: Ints, state: int, boneyard: Ints, draw_order: Ints
    ) -> RoundBatch:
        """Returns a batch whose rounds all have a board in this state."""
        size = len(boneyard)
        states, extras = np.full(size, state, np.int64), np.zeros(size, np.int64)
        needs = np.broadcast_to(needs, (len(needs), size)).copy()
        policy_state = np.zeros((0, size), np.int64)
        return RoundBatch(rules, hands, needs, states, boneyard, extras, policy_state, draw_order)

    @property
    def _by_round(self) -> tuple[Ints, Ints, Ints, Ints, Ints, Ints]:
        return self.hands, self.needs, self.states, self.boneyard, self.extras, self.policy_state

    def picked(self, columns: Ints) -> RoundBatch:
        """Returns a copy of the rounds in these columns, which will draw as they would have."""
        order = self.draw_order
        if self.rules.draws:
            order = order.take(columns % len(order), axis=0)
        parts = [part.take(columns, axis=-1) for part in self._by_round]
        return RoundBatch(self.rules, *parts, order)  # type: ignore[call-arg]

    def put(self, columns: Ints, rounds: RoundBatch) -> None:
        """Copies other rounds into these columns, undoing `picked`. `draw_order` stays as it is."""
        for whole, part in zip(self._by_round, rounds._by_round, strict=True):
            for row, given in zip(np.atleast_2d(whole), np.atleast_2d(part), strict=True):
                row[columns] = given  # a row at a time is twice as fast

    @staticmethod
    def joined(batches: Sequence[RoundBatch]) -> RoundBatch:
        """Returns one batch with all the rounds of several, each of which came from `picked`."""
        parts = map(np.hstack, zip(*(batch._by_round for batch in batches), strict=True))
        order = np.vstack([batch.draw_order for batch in batches])
        return RoundBatch(batches[0].rules, *parts, order)  # type: ignore[call-arg]

    def draw(self, seat: int) -> Ints:
        """Has the seat draw until a tile fits or none is left. Returns the rounds where it drew."""
        if not self.rules.draws:
            return np.zeros(0, np.int64)
        hand, fits = self.hands[seat], self.transitions.fits.take(self.states)
        stuck = np.flatnonzero(((hand & fits) == 0) & (self.boneyard != 0) & (fits != 0))
        if len(stuck):
            left = self.boneyard[stuck]
            wanted = left & fits[stuck]
            order = self.draw_order.take(stuck % len(self.draw_order), axis=0)
            first_fit = ((order & wanted[:, None]) != 0).argmax(axis=1)
            drawn = np.where(wanted, order[np.arange(len(stuck)), first_fit] & left, left)
            hand[stuck] |= drawn
            self.boneyard[stuck] = left ^ drawn
        return stuck

    def draw_one(self, seat: int, columns: Ints) -> None:
        """The seat draws a single tile in each of these rounds, whose boneyards are not empty."""
        left = self.draw_order.take(columns % len(self.draw_order), axis=0)
        left &= self.boneyard.take(columns)[:, None]
        drawn = left[np.arange(len(columns)), (left != 0).argmax(axis=1)]
        self.hands[seat, columns] |= drawn
        self.boneyard[columns] ^= drawn

    def needs_of(self, seat: int) -> Ints:
        """Returns the points that the seat's side still needs, in each round."""
        needs: Ints = self.needs[seat % len(self.needs)]
        return needs

    def missed(self, seat: int) -> Ints:
        """Returns, for each round in which the seat cannot play, a bit for each open number."""
        is_stuck = self.hands[seat] & self.transitions.fits.take(self.states) == 0
        missed: Ints = self.transitions.open_row.take(self.states) * is_stuck
        return missed

    def legal(self, seat: int) -> Ints:
        """Returns, for each round, a bit for each step that the seat can make.

        Bit 0 is the first step of the round's state. With no tile that fits, the step is a pass.
        """
        hand, bits = self.hands[seat], np.zeros(len(self.states), np.int64)
        for slot, shifts in enumerate(self.transitions.shifts):
            bits |= ((hand >> shifts.take(self.states)) & FULL_ROW) << (8 * slot)
        np.putmask(bits, bits == 0, 1 << NO_NUMBER)
        return bits

    def unplayed(self) -> Ints:
        """Returns, for each round, a mask of the tiles in the hands and the boneyard."""
        tiles: Ints = np.bitwise_or.reduce(self.hands) | self.boneyard
        return tiles

    def gains(self, steps: Ints, needs: Ints, is_last: np.ndarray) -> Ints:
        """Returns what each step is sure to score, counting the least bonus of a last tile."""
        is_capicua = self.transitions.is_capicua.take(steps)
        least_bonus = self.rules.bonus(0) + self.rules.capicua * is_capicua
        gains: Ints = self.transitions.points.take(steps) + is_last * least_bonus
        return gains * (gains <= needs) if self.rules.is_exact else gains

    def lay(self, seat: int, steps: Ints) -> None:
        """Makes one step in each round. This is `Rules.scoring` in a batch."""
        rules, transitions, hand = self.rules, self.transitions, self.hands[seat]
        laid, needs = transitions.laid.take(steps), self.needs_of(seat)
        hand ^= laid
        is_over = hand == 0
        points = transitions.points.take(steps) if rules.counts_ends else 0
        if rules.capicua or rules.is_exact:
            is_last = is_over & (laid != 0)
            gains = self.gains(steps, needs, is_last)
            points = points * (gains > 0)
            self.extras += is_last * (gains - points - rules.bonus(0))
        if rules.counts_ends:
            needs -= points
            if rules.stops_at_target:
                is_over |= needs <= 0
        self.states = transitions.after.take(steps)
        np.putmask(self.states, is_over, CLOSED)

    def unfinished(self) -> Ints:
        """Returns the columns of the rounds in which somebody can still lay a tile or draw."""
        fits = self.transitions.fits.take(self.states)
        can_move = (np.bitwise_or.reduce(self.hands) & fits) != 0
        if self.rules.draws:
            can_move |= (self.boneyard != 0) & (fits != 0)
        return np.flatnonzero(can_move)

    def play_out(self, seat: int, take_turn: Turn) -> None:
        """Plays every round to its end, from this seat on."""
        while len(columns := self.unfinished()):
            if len(columns) + _WORTH_DROPPING < 0.7 * len(self.states):
                rest = self.picked(columns)
                rest.play_out(seat, take_turn)
                self.put(columns, rest)
                return
            take_turn(self, seat)
            seat = (seat + 1) % len(self.hands)

    def count(self, opener: int | Ints) -> Endings:
        """Scores rounds that have all ended, as `Rules.outcome` does, and lowers the needs.

        A round that ended at the target is given to the lowest seat of the side that got there.
        """
        rules, pips, ends = self.rules, pips_held(self.hands), _ending_lookups(self.rules)
        is_out = self.hands == 0
        out, winners = _first(is_out), _block_winners(rules, pips)
        winners = np.where(out == NOBODY, winners, out)
        counted = (ends.counted.take(winners, axis=1) * pips).sum(axis=0)
        bonuses = (ends.bonuses.take(counted) + self.extras) * (winners != NOBODY)
        reasons = np.where(out == NOBODY, BLOCKED, OUT)
        if rules.stops_at_target:
            reached = _first(self.needs <= 0)
            is_cut_short = (reached != NOBODY) & (out == NOBODY)
            winners, bonuses = np.where(is_cut_short, reached, winners), bonuses * ~is_cut_short
            np.putmask(reasons, is_cut_short, TARGET)
        for side, needs in enumerate(self.needs):
            needs -= bonuses * (sides_of(rules, winners) == side)
        return Endings(winners, ends.openers[opener, winners], bonuses, pips, reasons)


def sides_of(rules: Rules, seats: Ints) -> Ints:
    """Returns each seat's side, or `NOBODY` for `NOBODY`."""
    return _ending_lookups(rules).sides.take(seats) if rules.teams else seats


def decided(needs: Ints) -> tuple[np.ndarray, np.ndarray]:
    """Returns whether each match is over, by `Rules.match_winner`, and which sides are ahead."""
    least = needs.min(axis=0)
    leaders = needs == least
    return (least <= 0) & (leaders.sum(axis=0) == 1), leaders


def _first(flags: np.ndarray) -> Ints:
    """Returns, for each column, the first row that is true, or `NOBODY`."""
    first = np.full(flags.shape[1], NOBODY)
    for row in reversed(range(len(flags))):
        np.putmask(first, flags[row], row)
    return first


def _block_winners(rules: Rules, pips: Ints) -> Ints:
    if not rules.block_rivals:
        return np.full(pips.shape[1], NOBODY)
    groups = [next(g for g in rules.block_rivals if seat in g) for seat in range(rules.players)]
    held = np.array([sum(pips[seat] for seat in group) for group in groups])
    is_lightest = held == held.min(axis=0)
    sides = is_lightest.reshape(-1, len(rules.sides), pips.shape[1]).any(axis=0).sum(axis=0)
    own = np.where(is_lightest, pips, 255) if rules.teams else pips
    return np.where(sides == 1, _first(own == own.min(axis=0)), NOBODY)


class _EndingLookups(NamedTuple):
    """What `Rules` says of a round's end, as lookup arrays. A last entry is for `NOBODY`."""

    sides: Ints  # by seat
    counted: Ints  # by seat and winner: whether its pips count
    bonuses: Ints  # by pips counted
    openers: Ints  # by the last opener and the winner


@lru_cache(maxsize=256)
def _ending_lookups(rules: Rules) -> _EndingLookups:
    seats = range(rules.players)
    openers = [[rules.next_opener(seat, winner) for winner in (*seats, None)] for seat in seats]
    return _EndingLookups(
        np.array([*(seat % len(rules.sides) for seat in seats), NOBODY]),
        np.array([[*(seat in rules.counted_seats(won) for won in seats), 0] for seat in seats]),
        np.array([rules.bonus(pips) for pips in range(pips_in(TILES) + 1)]),
        np.array([[NOBODY if seat is None else seat for seat in row] for row in openers]),
    )
