"""What an observation needs to know of a batch's rounds, and the engine does not keep.

The engine has one state for all boards that play alike, with their open ends in *slots*. An
observation and an action name the end itself, and an observation tells of earlier moves too.
"""

import numpy as np

from ...game.moves import DRAW, ENDS
from ...game.rules import Rules
from ...game.tiles import TILES
from ...game.view import View, missed_numbers
from ..engine.batch import NOBODY, RoundBatch
from ..engine.masks import FULL_ROW, Ints
from ..engine.transitions import NO_NUMBER, NO_TILE
from .actions import TILE_ACTIONS
from .observations import lacked_numbers

_HIGH, _LOW = np.array(TILES, np.int64).T
_HALVES = np.append((1 << 8 * _HIGH) + (1 << 8 * _LOW), 0)  # by tile, as `laid` counts them
_END_ROWS = 2 * len(ENDS)


class BatchHistory:
    """Reads and updates rows that are kept with a batch, one column a round.

    With a row an end, in the order of `ENDS`: `numbers` has the open number or `NO_NUMBER`, and
    `halves` how many halves show it, which is 2 for a double and 0 for an arm with no tile yet.
    `missed` and `lacks` have seven bits a seat. `drawer` is the seat whose draw was the last move,
    or `NOBODY`. `laid` has a row a seat, with a byte for each number that counts its halves.
    """

    def __init__(self, batch: RoundBatch, rows: Ints) -> None:
        self.batch = batch
        self.numbers, self.halves = rows[: len(ENDS)], rows[len(ENDS) : _END_ROWS]
        self.spinner, self.missed, self.lacks, self.drawer = rows[_END_ROWS : _END_ROWS + 4]
        self.laid = rows[_END_ROWS + 4 :][: batch.rules.players]

    def add_miss(self, seat: int, columns: Ints, is_draw: bool) -> None:
        """Records one draw or one pass by the seat in each of these rounds."""
        numbers = self.batch.transitions.open_row.take(self.batch.states.take(columns)) << 7 * seat
        self.missed[columns] |= numbers
        # A seat that goes on after a draw has kept the tile, which may carry any other number.
        forgotten = (self.drawer.take(columns) == seat) * np.int64(FULL_ROW << 7 * seat)
        self.lacks[columns] = self.lacks.take(columns) & ~forgotten | numbers
        self.drawer[columns] = seat if is_draw else NOBODY

    def add_tiles(self, seat: int, steps: Ints) -> None:
        """Records the tiles that these steps are about to lay."""
        transitions = self.batch.transitions
        tiles = transitions.tile.take(steps)
        self.laid[seat] += _HALVES.take(tiles)
        columns = np.flatnonzero(tiles != NO_TILE)
        steps, high, low = (
            steps.take(columns),
            _HIGH.take(tiles[columns]),
            _LOW.take(tiles[columns]),
        )
        self.drawer[columns] = NOBODY

        ends, numbers, halves = steps % transitions.width // 8, steps % 8, 1 + (high == low)
        if self.batch.rules.spinner:
            ends = self._ends_by_slot(columns)[ends, np.arange(len(columns))]
        # A first tile has its high half at the start, and its low half at the end.
        first = np.flatnonzero(steps >= transitions.openings[0])
        ends[first], numbers[first] = 0, high[first]
        self.numbers[1, columns[first]], self.halves[1, columns[first]] = low[first], halves[first]
        self.numbers[ends, columns], self.halves[ends, columns] = numbers, halves

        if self.batch.rules.spinner:
            is_spinner = (high == low) & (self.spinner.take(columns) == NO_NUMBER)
            self.spinner[columns[is_spinner]] = high[is_spinner]
            after = transitions.after.take(steps)
            for arm in range(2, len(ENDS)):
                is_open = transitions.numbers[arm].take(after) != NO_NUMBER
                opened = columns[is_open & (self.numbers[arm].take(columns) == NO_NUMBER)]
                self.numbers[arm, opened] = self.spinner.take(opened)

    def steps_of(self, actions: Ints) -> Ints:
        """Returns the engine's step for a legal action in each round. A draw lays nothing."""
        transitions, columns = self.batch.transitions, np.arange(len(actions))
        # An action's place is 0 for the opening tile, and then 1 for the first of `ENDS`.
        places, tiles = np.divmod(actions, len(TILES))
        slots = ends = (places - 1).clip(0, len(ENDS) - 1)
        if self.batch.rules.spinner:
            slots = (self._ends_by_slot(columns) == ends).argmax(axis=0)
        numbers = (_HIGH + _LOW).take(tiles) - self.numbers[ends, columns]
        in_state = np.where(actions < TILE_ACTIONS, 8 * slots + numbers, NO_NUMBER)
        steps = self.batch.states * transitions.width + in_state
        return np.where(places == 0, transitions.openings.take(tiles), steps)

    def _ends_by_slot(self, columns: Ints) -> Ints:
        """Returns the end in each slot, in the order in which `Transitions` sorts them."""
        numbers, halves = self.numbers.take(columns, axis=1), self.halves.take(columns, axis=1)
        is_spinner = (halves != 1) & (numbers == self.spinner.take(columns))
        counted = self.batch.rules.counts_ends * numbers * halves
        return np.argsort(32 * numbers + 2 * counted + is_spinner, axis=0, kind="stable")


def first_history(rules: Rules, view: View | None = None) -> list[int]:
    """Returns one column of `BatchHistory`'s rows, for a fresh deal or for a view's round."""
    numbers, halves, laid = [NO_NUMBER] * len(ENDS), [0] * len(ENDS), [0] * rules.players
    if view is None:
        return [*numbers, *halves, NO_NUMBER, 0, 0, NOBODY, *laid]
    board, seats = view.board, range(rules.players)
    numbers[: len(board.open_numbers)] = board.open_numbers
    halves[: len(board.tips)] = [1 + (inner == outer) for inner, outer in board.tips]
    for event in view.history:
        laid[event.seat] += sum(1 << 8 * number for number in event.tile or ())
    missed = sum(1 << 7 * seat + number for seat in seats for number in missed_numbers(view, seat))
    lacks = sum(1 << 7 * seat + n for seat, found in lacked_numbers(view).items() for n in found)
    drawer = view.history[-1].seat if view.history and view.history[-1].move is DRAW else NOBODY
    spinner = NO_NUMBER if board.spinner is None else board.spinner
    return [*numbers, *halves, spinner, missed, lacks, drawer, *laid]
