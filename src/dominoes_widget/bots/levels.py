"""The four built-in bots."""

import random
from collections.abc import Callable

from ..game.board import fitting
from ..game.moves import Move
from ..game.view import View, missed_numbers, moves_of

# What each tip is worth to `medium`, in pips.
DOUBLE, VARIETY, VOID, POINT, RISK = 4.0, 2.0, 5.0, 2.0, 2.0

SAMPLES = 2000


def easy(view: View, rng: random.Random | None = None) -> Move:
    """Any legal move, at random."""
    return (rng or random).choice(moves_of(view))


def greedy(view: View, rng: random.Random | None = None) -> Move:
    """The most points now, then the heaviest tile, then at random."""
    return _best(view, rng, lambda move: (view.points(move), move.tile.pips if move.tile else 0))


def medium(view: View, rng: random.Random | None = None) -> Move:
    """Shed heavy tiles and doubles, keep many numbers, leave voids open, mind the count."""
    return _best(view, rng, lambda move: (_by_the_tips(view, move),))


def hard(view: View, rng: random.Random | None = None, *, samples: int = SAMPLES) -> Move:
    """The move that fares best when played out on `samples` deals that fit the view.

    With no `rng`, one view always gives one move.
    """
    moves = moves_of(view)
    if len(moves) == 1:
        return moves[0]
    from .search import prospects

    return prospects(view, samples, rng)[0].move


LEVELS: dict[str, Callable[..., Move]] = {bot.__name__: bot for bot in (easy, greedy, medium, hard)}


def _best(
    view: View, rng: random.Random | None, merit: Callable[[Move], tuple[float, ...]]
) -> Move:
    moves = moves_of(view)
    if len(moves) == 1:
        return moves[0]
    merits = {move: merit(move) for move in moves}
    top = max(merits.values())
    return (rng or random).choice([move for move in moves if merits[move] == top])


def _by_the_tips(view: View, move: Move) -> float:
    assert move.tile, "a draw or a pass is never one of several moves"
    rules = view.rules
    board = rules.lay(view.board, move)
    ends = board.open_numbers
    kept = {number for tile in view.hand if tile != move.tile for number in tile}
    voids = missed_numbers(view, (view.seat + 1) % view.players)
    merit = move.tile.pips + DOUBLE * move.tile.is_double + VARIETY * len(kept)
    merit += VOID * sum(number in voids for number in ends)

    if rules.scores_fives:
        unseen = view.unseen
        replies = [
            max(rules.move_points(board, reply) for reply in moves)
            for tile, moves in fitting(ends).items()
            if tile in unseen
        ]
        held = view.hand_sizes[(view.seat + 1) % view.players] / len(unseen)
        merit += POINT * view.points(move) - RISK * held * sum(replies)
    return merit
