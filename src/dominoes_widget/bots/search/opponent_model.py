"""The opponent model: a seat that lays the 2-1 is less likely to have been holding the 6-2.

Unlike `odds`, this is a guess about people. So it allows for several kinds of player, a random
one among them, and never rules a deal out. A partner's choices are read in the same way.
"""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.board import Board, fitting
from ...game.moves import DRAW, Move
from ...game.rules import Rules
from ...game.view import View
from ...inference.placements import Placements
from ..engine.masks import HAS_NUMBER, TILE_INDEX, Floats
from ..engine.transitions import transitions_for
from ..policies.weighted import SUIT_CONTROL, ranked_steps
from ..tips import point_worth


class Kinds(NamedTuple):
    """How likely a seat is to be each kind of player."""

    at_random: float
    by_the_tips: float
    greedy: float
    keen: float = 0  # it also minds which numbers it holds


SIMPLE_KINDS = Kinds(0.2, 0.5, 0.3)
ALL_KINDS = Kinds(0.1, 0.05, 0.1, 0.75)

# A simple kind picks a move with a chance in proportion to exp(weights @ the move's features).
#                     pips  double  points
_WEIGHTS = np.array([[0.00, 0.0, 0.0],
                     [0.15, 1.0, 0.3],
                     [2.50, 0.0, 7.0]])  # fmt: skip
# A keen one does so by exp(merit / this), which best explains the moves of `hard` and `expert`.
_TEMPERATURE = 11


def likelihoods(
    view: View, placements: Placements, placed: NDArray[np.int8], kinds: Kinds
) -> np.ndarray:
    """For each sampled deal, the chance that the other seats would have chosen as they did."""
    by_kind = np.ones((view.players, len(kinds), placed.shape[1]))
    hands = cache(partial(placements.held, placed))
    for index, board in _free_choices(view):
        event, laid = view.history[index], set(board.tiles)
        options = fitting(board.open_numbers)
        moves = [move for tile in options if tile not in laid for move in options[tile]]
        rows, chosen = [TILE_INDEX[move.tile] for move in moves], moves.index(event.move)
        # Only a draw brings a tile in, so a hand is worked out once for all the moves between two.
        own = (n for n in range(index) if view.history[n].seat == event.seat)
        last_draw = max((n + 1 for n in own if view.history[n].move is DRAW), default=0)
        hand = hands(event.seat, last_draw)
        appeal = np.exp(_WEIGHTS @ np.array([_features(view.rules, board, m) for m in moves]).T)
        by_kind[event.seat, :-1] *= appeal[:, [chosen]] / (appeal @ hand[rows].astype(float))
        if kinds.keen:
            keen = _keen_appeal(view.rules, board, moves, hand)
            by_kind[event.seat, -1] *= keen[chosen] / (keen * hand[rows]).sum(axis=0)
    chances: np.ndarray = (np.array(kinds) @ by_kind).prod(axis=0)
    return chances


def _free_choices(view: View) -> Iterator[tuple[int, Board]]:
    """Each tile that another seat was free to choose, by its index, with the board before it."""
    for index, board in reversed(list(enumerate(view.past_boards))):
        event = view.history[index]
        if event.tile and event.seat != view.seat and (board.line or not view.forced_opening):
            yield index, board


def _features(rules: Rules, board: Board, move: Move) -> tuple[int, int, int]:
    assert move.tile
    return move.tile.pips, move.tile.is_double, point_worth(rules) * rules.move_points(board, move)


def _keen_appeal(rules: Rules, board: Board, moves: list[Move], hand: np.ndarray) -> Floats:
    """By move and deal. `hand` says by tile and deal whether it was held, or had been laid."""
    ends, laid = board.open_ends, [TILE_INDEX[tile] for tile in board.tiles]
    in_hand = HAS_NUMBER.T.copy()
    in_hand[:, laid] = 0
    counts = in_hand @ hand.astype(np.float32)  # by number and deal
    follows_up = np.float32(SUIT_CONTROL.follow_up) * (counts > 1)
    covers = -SUIT_CONTROL.other_ends * counts.clip(max=3)
    halves = [sorted(move.tile or (), key=lambda n: n != ends.get(move.end)) for move in moves]  # type: ignore[arg-type]
    inner, outer = np.array(halves).T
    merits = ranked_steps(rules, SUIT_CONTROL).merits[transitions_for(rules).steps(board, moves)]
    by_inner = (covers if board.line else follows_up)[inner]  # an opening leaves both halves open
    by_move = (merits - merits.max()).astype(np.float32)[:, None] + follows_up[outer] + by_inner
    appeal: Floats = np.exp(by_move / _TEMPERATURE)
    return appeal
