"""Moves as numbers. Trained policies rely on them, so a new move may only be added at the end."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...game.arguments import whole_number
from ...game.moves import DRAW, PASS, PLAYS, End, Move
from ...game.tiles import TILES
from ...game.wording import quoted

Mask: TypeAlias = NDArray[np.int8]

_ENDS: tuple[End | None, ...] = (None, "start", "end", "top", "bottom")  # None opens a round
MOVES: tuple[Move, ...] = (*(PLAYS[tile, end] for end in _ENDS for tile in TILES), DRAW, PASS)
_ACTIONS = {move: action for action, move in enumerate(MOVES)}
TILE_ACTIONS = len(_ENDS) * len(TILES)  # the actions below this lay a tile
DRAW_ACTION, PASS_ACTION = _ACTIONS[DRAW], _ACTIONS[PASS]


def mask_of(moves: Iterable[Move]) -> Mask:
    """Returns the action mask of these moves: 1 at each one's index in `MOVES`, and else 0."""
    mask = np.zeros(len(MOVES), np.int8)
    for move in moves:
        mask[_ACTIONS[move]] = 1
    return mask


def move_of(action: object) -> Move:
    """Returns the move that an action stands for, or refuses a value that is no action."""
    return MOVES[
        whole_number("An action, which is an index into MOVES,", action, 0, len(MOVES) - 1)
    ]


def read_actions(actions: object, rows: int) -> NDArray[np.int64]:
    """Returns a batch's actions as an array, which must have a whole number for each row."""
    try:
        given = np.asarray(actions)
    except ValueError:  # a list of lists of several lengths
        given = np.asarray(actions, object)
    if given.shape != (rows,):
        raise ValueError(
            f"The actions must have the shape ({rows},), one for each row, not {given.shape}. "
            "To take the best of each row, use argmax(axis=1)."
        )
    if given.dtype.kind not in "iu":
        raise ValueError(
            f"An action is a whole number, an index into MOVES, not {quoted(given.tolist()[0])}."
        )
    return given.astype(np.int64)
