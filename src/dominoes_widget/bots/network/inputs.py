"""The network's inputs: the position just after a move, as the seat that made it sees it.

One row describes one move. The seven numbers are listed by their role: the one that the move
opened, the other ends', then the rest by how many the seat holds. So what is learned about one
number serves for all. Each input is scaled to be of the order of 1.

Training and play both get their inputs here.
"""

from functools import cache, reduce

import numpy as np

from ...game.tiles import TILE_OF, TILES
from ..engine.masks import FULL_ROW, HAS_NUMBER, Floats, Ints, tile_flags
from ..engine.transitions import NO_TILE, Transitions, transitions_for
from .clues import TINY, Clues, spread

MAX_NEED = 200  # a target further off than this makes no difference to a move

_PIPS = np.array([tile.pips for tile in TILES], np.float32)
_TILE_INDEX = np.array([TILES.index(TILE_OF[a, b]) for a in range(7) for b in range(7)])
_HIGH, _LOW = np.array(TILES).T
_FIVES = np.array([5, 10, 15, 20])


class Candidates:
    """Makes the inputs for many moves. Move i is `steps[i]`, in the round `rounds[i]` of `clues`.

    `hands` has the seat's mask in each round. `needs` has the points that each side still needs,
    with a row a side, from the seat's own side on.
    """

    def __init__(
        self, clues: Clues, seat: int, hands: Ints, needs: Ints, rounds: Ints, steps: Ints
    ) -> None:
        rules = clues.rules
        self._clues, self._seat, self._rounds, self._steps = clues, seat, rounds, steps
        self._transitions = transitions = transitions_for(rules)
        self._needs = needs.take(rounds, axis=1)
        self._ours, self._theirs = self._needs[0], self._needs[1:].min(axis=0)
        self.others = [(seat + ahead) % rules.players for ahead in range(1, rules.players)]

        self._hands = hands.take(rounds) ^ transitions.laid.take(steps)
        self._own = tile_flags(self._hands)
        self._own_counts = self._own @ HAS_NUMBER
        unseen = tile_flags(clues.unplayed & ~hands)
        self._chances = _chances(clues, self.others, unseen).take(rounds, axis=1)
        self._unseen = unseen.take(rounds, axis=0)
        self._unseen_counts = self._unseen @ HAS_NUMBER
        self._states = transitions.after.take(steps)
        self._fits = _fitting_flags(transitions).take(self._states, axis=0)

        # Flat indexes that list each row's numbers, and its tiles, by role.
        rows, ends = np.arange(len(steps)), transitions.numbers.take(self._states, axis=1).T
        is_opening = steps >= transitions.openings[0]
        priority = np.full((len(steps), 8), -1000, np.float32)  # the last is for a closed slot
        priority[:, :7] = 64 * self._own_counts + 8 * self._unseen_counts + np.arange(7)
        priority[rows[:, None], ends] += 900
        priority[rows, np.where(is_opening, ends[:, 0], steps % 8)] = 2000
        by_slot = priority[rows[:, None], ends]
        if not rules.spinner:  # whose slots are sorted again after every move
            by_slot[rows, np.where(is_opening, 0, steps % transitions.width // 8)] += 1
        self._slots = np.argsort(-by_slot, axis=1, kind="stable")
        self._ends = ends[rows[:, None], self._slots]
        self._numbers = np.argsort(-priority[:, :7], axis=1)
        self._number_order = self._numbers + 7 * rows[:, None]
        tiles = _TILE_INDEX.take(7 * self._numbers[:, _HIGH] + self._numbers[:, _LOW])
        self._tile_order = tiles + len(TILES) * rows[:, None]

    def inputs(self) -> Floats:
        """Returns a row for each move, with the blocks that `layout.blocks` lists."""
        # The next seat's possible steps, by role, with its chance of holding the tile for each.
        rules, transitions = self._clues.rules, self._transitions
        moves = self._slots[:, :, None] * 8 + self._numbers[:, None, :]
        replies = self._states[:, None] * transitions.width + moves.reshape(len(moves), -1)
        tiles, after = transitions.tile.take(replies), transitions.after.take(replies)
        is_move = tiles != NO_TILE
        tiles = tiles * is_move + len(TILES) * np.arange(len(replies))[:, None]
        chances = self._chances[0].take(tiles) * is_move

        parts = [*self._own_seat(), *self._other_seat(0), *self._replies(chances, after)]
        if rules.counts_ends:
            parts += self._fives(replies, chances, self._unseen.take(tiles) * is_move, after)
        for index in range(1, len(self.others)):
            parts += self._other_seat(index)
        if len(rules.sides) > 2:
            for need in self._needs[1:]:
                parts += [*self._rival_need(need), need == self._theirs]
        if rules.spinner:
            parts += self._arms()
        return joined(parts)

    def hand_inputs(self, held: Floats) -> list[np.ndarray]:
        """Returns the inputs that describe a hand, given as the chance of each tile."""
        return [
            held.take(self._tile_order),
            (held @ HAS_NUMBER).take(self._number_order) / 2,
            held @ _PIPS / 20,
            _total(held * self._fits) / 2,
        ]

    def _own_seat(self) -> list[np.ndarray]:
        transitions, steps, size = self._transitions, self._steps, _total(self._own)
        hidden = _total(self._unseen)
        boneyard = hidden - self._clues.sizes[:, self.others].sum(axis=1).take(self._rounds)
        ours = _capped(self._ours)
        tile = transitions.tile.take(steps)
        marks = self._clues.marks[:, self._seat, :2].take(self._rounds, axis=0)
        return [
            *self.hand_inputs(self._own),
            *_size_inputs(size),
            *(marks[:, kind].take(self._number_order) for kind in range(2)),
            self._unseen.take(self._tile_order) - 0.5,
            self._unseen_counts.take(self._number_order) / 3 - 1,
            self._numbers.astype(np.float32) / 3 - 1,
            _total(np.minimum(self._own_counts, 1)) / 3 - 1,
            _total(self._unseen * self._fits) / 4,
            self._unseen @ _PIPS / (hidden + TINY) / 2 - 3,
            self._ends[:, 0] == self._ends[:, 1],
            _PIPS.take(tile) / 4 - 1.5,
            (_HIGH == _LOW).take(tile),
            boneyard / 7,
            np.exp(-boneyard / 2),
            np.exp(-ours / 10),
            np.exp(-ours / 40),
            *self._rival_need(self._theirs),
        ]

    def _rival_need(self, need: Ints) -> list[np.ndarray]:
        ours, theirs = _capped(self._ours), _capped(need)
        return [np.exp(-theirs / 10), np.exp(-theirs / 40), (np.sqrt(theirs) - np.sqrt(ours)) / 4]

    def _arms(self) -> list[np.ndarray]:
        """Returns each number's open ends, their count, and how many of them are the spinner."""
        ends, counts, spinners = _by_number(self._transitions).take(self._states, axis=1)
        return [
            *(part.take(self._number_order) for part in (ends, counts / 6, spinners)),
            _total(ends) - 3,
            _total(counts) / 10,
        ]

    def _other_seat(self, index: int) -> list[np.ndarray]:
        seat, chances = self.others[index], self._chances[index]
        size = self._clues.sizes[:, seat].take(self._rounds).astype(np.float32)
        marks = self._clues.marks[:, seat, 1:].take(self._rounds, axis=0)
        absent = _log_absent(chances)
        lacks = _lacks(absent @ HAS_NUMBER, chances @ HAS_NUMBER, size[:, None])
        return [
            *self.hand_inputs(chances),
            *_size_inputs(size),
            *(marks[:, kind].take(self._number_order) for kind in range(3)),
            2 * lacks.take(self._number_order),
            3 * _lacks(_total(absent * self._fits), _total(chances * self._fits), size),
        ]

    def _replies(self, chances: Floats, after: Ints) -> list[np.ndarray]:
        """Returns the chances of the next seat's replies that would leave this seat stuck."""
        stuck = chances * ((self._transitions.fits.take(after) & self._hands[:, None]) == 0)
        return [2 * _as_two_ends(stuck), 2 * _total(stuck) / (_total(chances) + 0.1)]

    def _fives(
        self, replies: Ints, chances: Floats, unseen: Floats, after: Ints
    ) -> list[np.ndarray]:
        """Returns the points of the move, of each reply, and of this seat's best answer to it."""
        points = self._transitions.points.take(replies).astype(np.float32) / 5
        answers = self._best_points(self._hands[:, None], after) / 5
        absent = _log_absent(chances)
        reaches = [1 - np.exp(_total(absent * (points >= least / 5))) for least in _FIVES]
        likely = spread(chances * (1 + 2 * points), np.array(1))
        scored = self._transitions.points.take(self._steps)
        ours, theirs = self._ours - scored, self._theirs
        return [
            scored / 5,
            ours <= 0,
            theirs <= 0,
            np.tanh((theirs - ours) / 15) * np.exp(-np.minimum(ours, theirs).clip(min=0) / 20),
            self._best_points(self._hands, self._states) / 5,
            _as_two_ends(chances * points),
            _as_two_ends(np.sqrt(chances) * answers),
            *reaches,
            np.sum(reaches, axis=0),
            _total(unseen * points) / (_total(unseen) + TINY),
            _total(likely * answers),
            _total(likely * points),
            self._own @ _scoring_chances(self._transitions),
            self._chances[0] @ _scoring_chances(self._transitions),
            self._own,
        ]

    def _best_points(self, hands: Ints, states: Ints) -> Floats:
        first_rows, transitions = states * (FULL_ROW + 1), self._transitions
        best = (
            by_row.take(first_rows + ((hands >> (8 * numbers).take(states)) & FULL_ROW))
            for by_row, numbers in zip(
                _points_by_row(transitions), transitions.numbers, strict=True
            )
        )
        points: Floats = reduce(np.maximum, best).astype(np.float32)
        return points


def joined(parts: list[np.ndarray]) -> Floats:
    """Returns columns, and blocks of columns, side by side."""
    blocks = [part.reshape(len(part), -1) for part in parts]
    return np.concatenate(blocks, axis=1, dtype=np.float32)


def _as_two_ends(by_reply: np.ndarray) -> Floats:
    """Returns the seven replies on the first end, then each number's greatest on any other."""
    first, *others = np.hsplit(by_reply, by_reply.shape[1] // 7)
    return np.hstack([first, reduce(np.maximum, others)])


def _capped(needs: Ints) -> Floats:
    return needs.clip(0, MAX_NEED).astype(np.float32)


def _chances(clues: Clues, seats: list[int], unseen: Floats) -> Floats:
    """Returns, by seat, round and tile, a rough chance that the seat holds it.

    Sinkhorn scaling fits the clues' weights to the hands' sizes and to one place for each tile.
    """
    sizes = clues.sizes[:, seats].T
    sizes = np.vstack([sizes, _total(unseen) - sizes.sum(axis=0)])
    chances: Floats = np.concatenate(
        [clues.weights[:, seats].swapaxes(0, 1) * unseen, unseen[None]]
    )
    for _ in range(4):
        chances = spread(chances, sizes)
        chances /= chances.sum(axis=0) + TINY
    return chances[:-1]


def _log_absent(chances: Floats) -> Floats:
    logs: Floats = np.log(1.0001 - chances)  # finite for a tile that is certainly held
    return logs


def _lacks(log_absent: Floats, expected: Floats, size: Floats) -> Floats:
    """Returns the chance that a hand has none of some tiles, as the lower of two estimates."""
    by_place = size * np.log((1 - expected / size).clip(min=TINY))
    lacks: Floats = np.exp(np.minimum(log_absent, by_place))
    return lacks


def _size_inputs(size: Floats) -> list[np.ndarray]:
    return [size / 3 - 1, size[:, None] <= np.arange(4)]


def _total(rows: np.ndarray) -> Floats:
    totals: Floats = rows @ np.ones(rows.shape[1], np.float32)  # faster than `sum` on short rows
    return totals


@cache
def _fitting_flags(transitions: Transitions) -> Floats:
    return tile_flags(transitions.fits)


@cache
def _by_number(transitions: Transitions) -> Floats:
    numbers, counts, spinners = transitions.tips[..., None]
    shows = numbers == np.arange(7)
    sums: Floats = np.sum([shows, shows * counts, shows * spinners], axis=1, dtype=np.float32)
    return sums


@cache
def _points_by_row(transitions: Transitions) -> np.ndarray:
    return transitions.by_row(transitions.points, 0).astype(np.int8)


@cache
def _scoring_chances(transitions: Transitions) -> Floats:
    """Returns each tile's mean points over the steps that lay it, scaled to be near 1 a hand."""
    means = np.bincount(transitions.tile, transitions.points) / np.bincount(transitions.tile)
    return (means[:NO_TILE] / 8).astype(np.float32)
