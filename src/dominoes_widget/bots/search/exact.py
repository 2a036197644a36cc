"""Using the solver for a seat that can tell where every tile is."""

import numpy as np

from ...game.moves import Move
from ...game.position import Position, on_turn
from ...game.tiles import TILES, TileTuple
from ...game.view import View
from ...inference.placements import placements_for
from .solver import Solver, TooManyPositionsError

# About half a second's search. It is a count and not a time, so that a seed repeats.
MAX_POSITIONS = 150_000


def best_endings(view: View) -> dict[Move, Position] | None:
    """Returns how the round ends after each legal move if both sides play perfectly.

    It returns None if something is hidden, if there are more than two sides, or if the search
    would take too long.
    """
    if not (position := _known_position(view)):
        return None
    solver = Solver(position, MAX_POSITIONS, for_match=True)
    try:
        return {move: solver.best_line(position, move)[1] for move in view.legal_moves}
    except TooManyPositionsError:
        return None


def _known_position(view: View) -> Position | None:
    """Returns the one position that fits the view, if only one does and there are two sides."""
    if len(view.sides) > 2 or view.boneyard_size:
        return None
    others = [seat for seat in range(view.players) if seat != view.seat]
    hands = {view.seat: view.hand, others[0]: view.unseen}
    if view.teams:  # only passes and draws can show who holds what
        if all(event.tile for event in view.history):
            return None
        [placements] = placements_for(view)
        placed = placements.sample(1, np.random.default_rng(0))
        for seat in others:
            held = placements.held(placed, seat, len(view.history))[:, 0]
            hands[seat] = TileTuple(tile for tile in view.unseen if held[TILES.index(tile)])
        elsewhere = {seat: set(view.unseen) - set(hands[seat]) for seat in others}
        if placements.count(elsewhere) < placements.count({}):
            return None
    by_seat = tuple(hands[seat] for seat in range(view.players))
    position = on_turn(view.rules, by_seat, (), view.board, view.scores, view.seat, view.target)
    return None if position.outcome else position
