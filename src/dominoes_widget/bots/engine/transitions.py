"""The rules of laying a tile, as lookup arrays for the batched engine and the solver.

Boards that play alike share one *state*. A *step* is a move in a state, numbered
`state * width + 8 * slot + number`: on the open end in that slot, lay the tile that leaves that
number open. The arrays are filled by trying every step with `Rules.lay`.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np

from ...game.board import EMPTY, Board, fitting
from ...game.moves import ENDS, PLAYS, Move
from ...game.rules import Rules
from ...game.tiles import TILE_OF, TILES
from .masks import FULL_ROW, TILE_INDEX, TILE_MASKS, Ints, tile_mask

# An open end: its number, what it adds to the count, and whether it is the spinner.
_End: TypeAlias = tuple[int, int, bool]

CLOSED = 0  # the state that nothing fits: before the opening, and after a seat has gone out
NO_NUMBER = 7  # in a slot that is not open; as a step's number, a pass
NO_TILE = len(TILES)
_NO_TIP = NO_NUMBER, 0, False


class Transitions:
    """What every step does in every state. Get one from `transitions_for`.

    Indexed by state: `fits`, the mask of the tiles that fit, and `has_spinner`.
    By slot and state: `numbers`, the open numbers, and `shifts`, which bring their rows of a mask
    down. `tips` has the three parts of an `_End`, each by slot and state.
    By step: the state `after` it, its `tile` as an index, the same tile as the mask `laid`, its
    `points`, and whether as a last tile it `is_capicua`.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.slots = len(ENDS) if rules.spinner else 2
        self.width = 8 * self.slots
        self._states: dict[object, int] = {self._key(EMPTY): CLOSED}
        self._examples = [EMPTY]

        opened = [self._tried(EMPTY, PLAYS[tile, None]) for tile in TILES]
        steps, tips = [], []
        for state, board in enumerate(self._examples):  # the list grows as states are found
            row = [(state, NO_TILE, 0)] * self.width
            open_numbers, ends = board.open_numbers, self._slot_ends(board)
            for slot, end in enumerate(ends):
                for number in range(7):
                    tile = TILE_OF[open_numbers[end], number]
                    if tile != (board.spinner, board.spinner):
                        row[8 * slot + number] = self._tried(board, PLAYS[tile, ENDS[end]])
            steps += row
            by_end = self._ends(board)
            tips.append([by_end[end] for end in ends] + [_NO_TIP] * (self.slots - len(ends)))

        self.openings = len(steps) + np.arange(len(TILES))  # the steps on an empty board, by tile
        self.after, self.tile, self.points = np.array(steps + opened).T.copy()
        self.laid = np.append(TILE_MASKS, 0).take(self.tile)
        self.tips = np.array(tips).T.copy()
        self.has_spinner = [board.spinner is not None for board in self._examples]
        self.numbers = self.tips[0]
        self.shifts, self.most_points = 8 * self.numbers, int(self.points.max())
        with_number = np.array([tile_mask(fitting((number,))) for number in range(8)])
        self.fits = np.bitwise_or.reduce(with_number[self.numbers])

    @cached_property
    def open_row(self) -> Ints:
        """For each state, a bit for each open number."""
        row: Ints = np.bitwise_or.reduce(1 << self.numbers) & FULL_ROW
        return row

    @cached_property
    def is_capicua(self) -> np.ndarray:
        """Whether each step would be a capicúa, if it laid the seat's last tile."""
        halves = np.array([*(0 if t.is_double else 1 << t[0] | 1 << t[1] for t in TILES), 0])
        wanted, shown = halves[self.tile], np.repeat(self.open_row, self.width)
        is_open = wanted & np.append(shown, np.zeros(len(TILES), np.int64)) == wanted
        flags: np.ndarray = is_open & (wanted != 0)
        return flags

    def by_row(self, by_step: Ints, least: int, join: np.ufunc = np.maximum) -> np.ndarray:
        """Combines the values of the steps that a hand could make on one end.

        The result is indexed by slot and by `state * 128 + row`, where the row is the hand's for
        that slot's number. `join` combines two values, and `least` is the value of no steps.
        """
        values = by_step[: self.openings[0]].reshape(-1, self.slots, 8).swapaxes(0, 1)
        joined = np.full((*values.shape[:2], 1), least, np.int32)
        for number in range(7):  # each pass adds the rows whose highest bit is this number's
            joined = np.dstack([joined, join(joined, values[..., [number]].astype(np.int32))])
        return joined.reshape(self.slots, -1)

    def state(self, board: Board) -> int:
        """Returns the state that stands for this board."""
        return self._states[self._key(board)]

    def steps(self, board: Board, moves: Iterable[Move]) -> list[int]:
        """Returns the step for each of these legal moves. A draw, like a pass, lays nothing."""
        first, open_ends = self.state(board) * self.width, board.open_ends
        slots = {ENDS[end]: slot for slot, end in enumerate(self._slot_ends(board))}

        def step(move: Move) -> int:
            if move.tile is None:
                return first + NO_NUMBER
            if move.end is None:
                return int(self.openings[TILE_INDEX[move.tile]])
            return first + 8 * slots[move.end] + move.tile.pips - open_ends[move.end]

        return [step(move) for move in moves]

    def step(self, board: Board, move: Move) -> int:
        """Returns the step that stands for a legal move on this board."""
        return self.steps(board, [move])[0]

    def _tried(self, board: Board, move: Move) -> tuple[int, int, int]:
        assert move.tile
        after = self._rules.lay(board, move)
        state = self._states.setdefault(self._key(after), len(self._states))
        if state == len(self._examples):
            # Once both arms are begun the spinner's number is no part of the state, so the example
            # must not rule its double out.
            self._examples.append(after._replace(spinner=NO_NUMBER) if after.bottom else after)
        points = self._rules.points(after.total) if self._rules.counts_ends else 0
        return state, TILE_INDEX[move.tile], points

    def _key(self, board: Board) -> object:
        tips = self._ends(board)
        # Four ends in every order would make the arrays twenty times as large.
        return board.spinner is None, *(sorted(tips) if self._rules.spinner else tips)

    def _slot_ends(self, board: Board) -> list[int]:
        """Returns, for each slot, the index of its end in `ENDS`."""
        tips = self._ends(board)
        ends = list(range(len(tips)))
        return sorted(ends, key=tips.__getitem__) if self._rules.spinner else ends

    def _ends(self, board: Board) -> list[_End]:
        counts = self._rules.counts_ends
        tips = [
            (outer, counts * outer * (1 + (inner == outer)), inner == outer == board.spinner)
            for inner, outer in board.tips
        ]
        return tips + [(number, 0, True) for number in board.open_numbers[len(tips) :]]


def transitions_for(rules: Rules) -> Transitions:
    """Returns the rules' transitions, which all rules that lay and count tiles alike share."""
    if rules.laying not in _built:
        _built[rules.laying] = Transitions(rules)
    return _built[rules.laying]


_built: dict[object, Transitions] = {}
