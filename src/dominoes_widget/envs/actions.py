"""Moves as numbers. Trained policies rely on them, so a new move may only be added at the end."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..game.arguments import whole_number
from ..game.moves import DRAW, PASS, PLAYS, End, Move
from ..game.tiles import TILES

Mask: TypeAlias = NDArray[np.int8]

_ENDS: tuple[End | None, ...] = (None, "start", "end", "top", "bottom")  # None opens a round
MOVES: tuple[Move, ...] = (*(PLAYS[tile, end] for end in _ENDS for tile in TILES), DRAW, PASS)
_ACTIONS = {move: action for action, move in enumerate(MOVES)}


def mask_of(moves: Iterable[Move]) -> Mask:
    mask = np.zeros(len(MOVES), np.int8)
    for move in moves:
        mask[_ACTIONS[move]] = 1
    return mask


def move_of(action: object) -> Move:
    return MOVES[
        whole_number("An action, which is an index into MOVES,", action, 0, len(MOVES) - 1)
    ]
