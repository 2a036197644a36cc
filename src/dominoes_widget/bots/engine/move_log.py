"""The tiles that a batch lays, logged in one byte each, and replayed as a `Record`."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...game.record import Record
from .transitions import NO_TILE, Transitions, transitions_for

NOTHING_LAID = 4 * NO_TILE  # a step that lays no tile has this code or a higher one


@cache
def step_codes(transitions: Transitions) -> NDArray[np.uint8]:
    """Returns each step's code, which holds its tile and its slot."""
    slots = np.arange(len(transitions.tile)) % transitions.width // 8
    return np.array(4 * transitions.tile + slots, np.uint8)


def replay(record: Record, codes: Iterable[int]) -> Iterator[Record]:
    """Yields the match as given and after each move, until the round ends.

    Draws and passes are forced, so `codes` has only the tiles laid.
    """
    transitions, laid = transitions_for(record.rules), iter(codes)
    yield record
    while moves := record.position.legal_moves:
        move = moves[0]
        if move.tile:
            steps = transitions.steps(record.position.board, moves)
            move = moves[step_codes(transitions).take(steps).tolist().index(next(laid))]
        yield (record := record.after(move))
