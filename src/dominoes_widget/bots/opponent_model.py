"""Reading opponents' choices: who lays a 2-1 is less likely to have been holding the 6-2.

Unlike `odds`, this is a guess about people. So it allows for several kinds of player, a random
one among them, and never rules a deal out.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ..game.board import Board, Line, fitting
from ..game.moves import Move
from ..game.rules import Rules
from ..game.tiles import TILE_OF, TILES
from ..game.view import View
from ..inference.placements import Placements

# A kind of player picks a move with a chance that grows as exp(liking @ the move's features).
#                    pips  double  points
LIKINGS = np.array([[0.00, 0.0, 0.0],  # at random
                    [0.15, 1.0, 0.3],  # loosely by the tips
                    [2.50, 0.0, 7.0]])  # the most points, then the heaviest  # fmt: skip
SHARES = np.array([0.2, 0.5, 0.3])


def likelihoods(view: View, placements: Placements, placed: NDArray[np.int8]) -> np.ndarray:
    """For each sampled deal, the chance that the other seats would have chosen as they did."""
    rules = view.rules
    owners, entered = placements.owners(placed), placements.entries(placed)
    by_kind = np.ones((view.players, len(SHARES), placed.shape[1]))
    for index, line in _choices(view):
        event = view.history[index]
        laid = {TILE_OF[halves] for halves in line}
        options = fitting(Board(line).open_numbers)
        moves = [move for tile in options if tile not in laid for move in options[tile]]
        appeal = np.exp(LIKINGS @ np.array([_features(rules, line, move) for move in moves]).T)
        rows = [TILES.index(move.tile) for move in moves]
        held = (owners[rows] == event.seat) & (entered[rows] <= index)
        by_kind[event.seat] *= appeal[:, [moves.index(event.move)]] / (appeal @ held.astype(float))
    chances: np.ndarray = (SHARES @ by_kind).prod(axis=0)
    return chances


def _choices(view: View) -> Iterator[tuple[int, Line]]:
    """Each tile that another seat was free to choose, by its index, with the line before it."""
    line = view.line
    for index, event in reversed(list(enumerate(view.history))):
        if event.tile:
            line = line[1:] if event.end == "start" else line[:-1]
            if event.seat != view.seat and (line or not view.forced_opening):
                yield index, line


def _features(rules: Rules, line: Line, move: Move) -> tuple[int, int, int]:
    assert move.tile
    points = rules.move_points(Board(line), move)
    return move.tile.pips, move.tile.is_double, points
