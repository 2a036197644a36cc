"""The built-in bots."""

import random
from collections.abc import Callable

from ..game.moves import Move
from ..game.view import View, moves_of
from .calls import CALLED
from .heuristics import heuristic_merit, sure_gain
from .seeds import RngLike, read_rng

SAMPLES = 2000


def easy(view: View, rng: RngLike = None) -> Move:
    """Returns any legal move, at random."""
    CALLED.add("bots.easy")
    return (read_rng(rng) or random).choice(moves_of(view))


def greedy(view: View, rng: RngLike = None) -> Move:
    """Returns the move that scores most now, or else the heaviest tile. Ties go at random."""
    CALLED.add("bots.greedy")
    return _best(
        view, rng, lambda move: (sure_gain(view, move), move.tile.pips if move.tile else 0)
    )


def medium(view: View, rng: RngLike = None) -> Move:
    """Returns the move that best follows the four heuristics that Help lists.

    It sheds heavy tiles and doubles, keeps many numbers, blocks the next seat and minds the count.
    With a partner, it keeps the partner's numbers open and avoids those that the partner lacks.
    """
    CALLED.add("bots.medium")
    return _best(view, rng, lambda move: (heuristic_merit(view, move),))


def hard(view: View, rng: RngLike = None, *, samples: int = SAMPLES) -> Move:
    """Returns the move that fares best when played out on `samples` deals that fit the view.

    With no `rng`, one view always gives one move.
    """
    CALLED.add("bots.hard")
    return _best_by_search(view, samples, rng, "hard")


def expert(view: View, rng: RngLike = None) -> Move:
    """Returns the best move by a stronger search than `hard`'s, and a network where one fits.

    With no `rng`, one view always gives one move.
    """
    CALLED.add("bots.expert")
    return _best_by_search(view, SAMPLES, rng, "expert")


LEVELS: dict[str, Callable[..., Move]] = {
    bot.__name__: bot for bot in (easy, greedy, medium, hard, expert)
}


def _best_by_search(view: View, samples: int, rng: RngLike, level: str) -> Move:
    moves, rng = moves_of(view), read_rng(rng)
    if len(moves) == 1:
        return moves[0]
    from .search.evaluation import best_move  # NumPy is slow to import

    return best_move(view, samples, rng, level)


def _best(view: View, rng: RngLike, merit: Callable[[Move], tuple[float, ...]]) -> Move:
    moves, rng = moves_of(view), read_rng(rng)
    if len(moves) == 1:
        return moves[0]
    merits = {move: merit(move) for move in moves}
    top = max(merits.values())
    return (rng or random).choice([move for move in moves if merits[move] == top])
