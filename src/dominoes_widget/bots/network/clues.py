"""What every seat has seen of each round in a batch, in the form that the network reads.

Training and play both build it with `Clues.add_turn`, a turn at a time.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from ...game.moves import DRAW
from ...game.places import first_size
from ...game.rules import Rules
from ...game.tiles import TILES
from ...game.view import View
from ..engine.deals import OPENING_RANK
from ..engine.masks import Floats, Ints, tile_flags, tile_mask
from ..engine.transitions import CLOSED, NO_TILE, Transitions, transitions_for

TINY = 1e-9  # keeps a divisor above 0
MARKS = 4  # a seat lacked a number, opened it, played on it, or left it open
_FADE = np.array([[1.0], [0.8], [0.8], [0.6]], np.float32)  # what a turn leaves of each mark
_ONLY_ROUND = np.array([0])


@dataclass
class Clues:
    """The public evidence on each seat's hand, with a row for each round.

    `weights[round, seat, tile]` is a rough relative chance that the seat holds the tile, and
    `marks[round, seat, kind, number]` records what the seat has done with the number.
    """

    rules: Rules
    unplayed: Ints
    sizes: Ints
    weights: Floats
    marks: Floats

    @staticmethod
    def begin(rules: Rules, unplayed: Ints, sizes: Ints) -> Clues:
        """Returns the clues of rounds in which nobody has moved, so any seat may hold any tile."""
        weights = np.ones((*sizes.shape, len(TILES)), np.float32)
        return Clues(
            rules, unplayed, sizes, weights, np.zeros((*sizes.shape, MARKS, 7), np.float32)
        )

    def picked(self, rounds: Ints) -> Clues:
        """Returns a copy that has only these rounds."""
        unplayed, sizes = self.unplayed[rounds], self.sizes[rounds]
        return Clues(self.rules, unplayed, sizes, self.weights[rounds], self.marks[rounds])

    def add_forced_opening(self, rounds: Ints, tiles: Ints) -> None:
        """Records that nobody was dealt a tile that would have had to open in place of this one."""
        self.weights[rounds] *= OPENING_RANK[tiles, None, None] <= OPENING_RANK

    def add_turn(self, seat: int, states: Ints, draws: Ints, steps: Ints) -> None:
        """Records a turn in each round: in `states` the seat made `draws`, and then `steps`."""
        transitions = transitions_for(self.rules)
        appeal, best_appeal = _appeals(transitions)
        has_laid = transitions.tile.take(steps) != NO_TILE
        self.marks[:, seat] = self.marks[:, seat] * _FADE + _marks(transitions).take(steps, axis=0)

        stuck = np.flatnonzero(((draws > 0) | ~has_laid) & (transitions.fits.take(states) != 0))
        if len(stuck):
            unfit = tile_flags(self.unplayed[stuck] & ~transitions.fits.take(states[stuck]))
            old, kept = self.weights[stuck, seat] * unfit, (draws - has_laid)[stuck]
            self.weights[stuck, seat] = spread(old, self.sizes[stuck, seat]) + spread(unfit, kept)
            is_open = (transitions.numbers[:, states[stuck], None] == np.arange(7)).any(axis=0)
            self.marks[stuck, seat, 0] = np.maximum(self.marks[stuck, seat, 0], is_open)

        # A tile that fitted too, and was passed over, is less likely to be held.
        odds = best_appeal.take(states, axis=0) / (1.5 * appeal.take(steps))[:, None]
        self.weights[:, seat] *= np.maximum(1 / (1 + odds), 0.1)
        self.sizes[:, seat] += draws - has_laid
        self.unplayed ^= transitions.laid.take(steps)


def spread(weights: Floats, totals: np.ndarray) -> Floats:
    """Returns the weights, scaled so that they add up to these totals along the last axis."""
    sums = weights @ np.ones(weights.shape[-1], np.float32)  # much faster than `sum` on short rows
    scaled: Floats = weights * (totals.astype(np.float32) / (sums + TINY))[..., None]
    return scaled


class _Start(NamedTuple):
    """How a round began. `opening` is the index of a tile that had to open, if one did."""

    rules: Rules
    unplayed: int
    sizes: tuple[int, ...]
    opening: int | None


_Turn: TypeAlias = tuple[int, int, int, int]  # the arguments of `Clues.add_turn`


def clues_of(view: View) -> Clues:
    """Returns the `Clues` of a view's round, as they stood when the present turn began."""
    start, turns = _turns(view)
    return _after(start, tuple(turns.values())).picked(_ONLY_ROUND)


def clues_before(view: View, indexes: Sequence[int]) -> Clues:
    """Returns a row of `Clues` for each of these moves in the history, from before its turn."""
    start, turns = _turns(view)
    rows = [_after(start, tuple(turns[n] for n in turns if n < index)) for index in indexes]
    arrays = zip(*((row.unplayed, row.sizes, row.weights, row.marks) for row in rows), strict=True)
    return Clues(view.rules, *map(np.concatenate, arrays))


def _turns(view: View) -> tuple[_Start, dict[int, _Turn]]:
    """Returns how the round began, and each finished turn by the index of its last move."""
    transitions, boards = transitions_for(view.rules), [*view.past_boards, view.board]
    sizes = tuple(first_size(view, seat) for seat in range(view.players))
    is_forced = view.forced_opening and view.history
    opening = TILES.index(view.history[0].tile) if is_forced else None
    turns = {}
    for seat, run in groupby(enumerate(view.history), lambda each: each[1].seat):
        *draws, (index, last) = run
        if last.move is not DRAW:
            state, step = (
                transitions.state(boards[index]),
                transitions.step(boards[index], last.move),
            )
            turns[index] = seat, state, len(draws), step
    return _Start(view.rules, tile_mask(TILES) - tile_mask(boards[0].tiles), sizes, opening), turns


@lru_cache(maxsize=512)
def _after(start: _Start, turns: tuple[_Turn, ...]) -> Clues:
    """Returns the clues after these turns. They are kept, since every later view builds on them."""
    if turns:
        clues, (seat, *turn) = _after(start, turns[:-1]).picked(_ONLY_ROUND), turns[-1]
        clues.add_turn(seat, *np.array(turn)[:, None])
        return clues
    clues = Clues.begin(start.rules, np.array([start.unplayed]), np.array([start.sizes]))
    if start.opening is not None:
        clues.add_forced_opening(_ONLY_ROUND, np.array([start.opening]))
    return clues


@cache
def _appeals(transitions: Transitions) -> tuple[Floats, Floats]:
    """Returns how attractive each step is, and the best such value for each state and tile."""
    by_tile = np.array([*(0.15 * tile.pips + 1.2 * tile.is_double for tile in TILES), np.inf])
    appeal = np.exp(by_tile[transitions.tile] + 0.3 * transitions.points).astype(np.float32)
    states = np.arange(len(appeal)) // transitions.width
    states[transitions.openings] = CLOSED
    best = np.zeros((len(transitions.fits), NO_TILE + 1), np.float32)
    np.maximum.at(best, (states, transitions.tile), appeal)
    return appeal, best[:, :NO_TILE].copy()


@cache
def _marks(transitions: Transitions) -> np.ndarray:
    """Returns, by step, kind of mark and number, whether the step leaves that mark."""
    marks = np.zeros((len(transitions.tile), MARKS, 7), bool)
    steps = np.flatnonzero(transitions.tile[: transitions.openings[0]] != NO_TILE)
    states, slots = np.divmod(steps // 8, transitions.slots)
    shows = transitions.numbers[..., None] == np.arange(7)
    marks[steps, 1, steps % 8] = True
    marks[steps, 2] = shows[slots, states]
    marks[steps, 3] = shows.sum(axis=0)[states] > shows[slots, states]
    marks[transitions.openings[:, None], 1, np.array(TILES)] = True
    return marks
