"""The opponent model: a seat that lays the 2-1 is less likely to have been holding the 6-2.

Unlike `odds`, this is a guess about people. So it allows for several kinds of player, a random
one among them, and never rules a deal out. A partner's choices are read in the same way.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...game.board import Board, fitting
from ...game.moves import DRAW, Move
from ...game.rules import Rules
from ...game.view import View
from ...inference.placements import Placements
from ..engine.masks import HAS_NUMBER, TILE_INDEX, TILE_MASKS, Floats, Ints
from ..engine.transitions import transitions_for
from ..heuristics import point_worth
from ..network.choosing import advantages_of, legal_choices
from ..network.clues import Clues, clues_by_turn
from ..network.layers import Network
from ..policies.weighted import SUIT_CONTROL, ranked_steps


class Kinds(NamedTuple):
    """How likely a seat is to be each kind of player."""

    at_random: float
    by_heuristics: float
    greedy: float
    by_suits: float = 0  # it also minds which numbers it holds


SIMPLE_KINDS = Kinds(0.2, 0.5, 0.3)
ALL_KINDS = Kinds(0.1, 0.05, 0.1, 0.75)

# A simple kind picks a move with a chance in proportion to exp(weights @ the move's features).
#                     pips  double  points
_WEIGHTS = np.array([[0.00, 0.0, 0.0],
                     [0.15, 1.0, 0.3],
                     [2.50, 0.0, 7.0]])  # fmt: skip
# One that minds its suits does so by exp(merit / this), which fits `hard` and `expert`.
_SUITS_TEMPERATURE = 11


class _NetworkKind(NamedTuple):
    """A player who picks by a softmax of the network's scores, and sometimes at random."""

    likelihood: float
    temperature: float
    at_random: float


# The first fits the moves of `expert`, and the second those of `hard`. People are not networks,
# so the other kinds keep the rest of the likelihood.
_NETWORK_KINDS = _NetworkKind(0.35, 0.04, 0.04), _NetworkKind(0.25, 0.12, 0.15)

# For a free choice: its index in the history, the board, every move that any hand could have
# made, and by tile and deal whether the seat had been given that tile.
_Choice: TypeAlias = tuple[int, Board, list[Move], NDArray[np.bool_]]


def likelihoods(
    view: View,
    placements: Placements,
    placed: NDArray[np.int8],
    kinds: Kinds,
    network: Network | None = None,
) -> np.ndarray:
    """Returns, for each sampled deal, the chance that the other seats would choose as they did.

    With a `network`, a seat may play like it, as well as be one of the `kinds`.
    """
    by_kind = np.ones((view.players, len(kinds), placed.shape[1]))
    by_network = np.ones((view.players, len(_NETWORK_KINDS), placed.shape[1]))
    clues = clues_by_turn(view) if network else {}
    for index, board, moves, hand in _free_choices(view, cache(partial(placements.held, placed))):
        seat, chosen = view.history[index].seat, moves.index(view.history[index].move)
        held = hand[[TILE_INDEX[move.tile] for move in moves]]
        appeal = _exp(_WEIGHTS @ np.array([_features(view.rules, board, m) for m in moves]).T, 1)
        by_kind[seat, :-1] *= appeal[:, [chosen]] / (appeal @ held.astype(float))
        if kinds.by_suits:
            appeal = _exp(_suit_merits(view.rules, board, moves, hand) / _SUITS_TEMPERATURE, 0)
            by_kind[seat, -1] *= appeal[chosen] / (appeal * held).sum(axis=0)
        if network:
            steps = np.array(transitions_for(view.rules).steps(board, moves))
            known = view, clues[index], seat, TILE_MASKS @ hand
            by_network[seat] *= _network_chances(network, *known, steps, steps[chosen])
    by_seat = np.array(kinds) @ by_kind
    if network:
        shares = np.array([kind.likelihood for kind in _NETWORK_KINDS])
        by_seat = (1 - shares.sum()) * by_seat + shares @ by_network
    chances: np.ndarray = by_seat.prod(axis=0)
    return chances


def _free_choices(view: View, held: Callable[[int, int], NDArray[np.bool_]]) -> Iterator[_Choice]:
    """Yields each turn at which another seat laid a tile that no rule made it lay."""
    for index, board in reversed(list(enumerate(view.past_boards))):
        event = view.history[index]
        if event.tile and event.seat != view.seat and (board.line or not view.forced_opening):
            options, laid = fitting(board.open_numbers), set(board.tiles)
            moves = [move for tile in options if tile not in laid for move in options[tile]]
            # Only a draw brings a tile in, so one hand serves for all the moves between two draws.
            own = (n for n in range(index) if view.history[n].seat == event.seat)
            last_draw = max((n + 1 for n in own if view.history[n].move is DRAW), default=0)
            yield index, board, moves, held(event.seat, last_draw)


def _exp(logits: np.ndarray, axis: int) -> np.ndarray:
    """Returns numbers in proportion to exp(logits) along an axis, none of them 0 or infinite."""
    least = np.log(np.finfo(logits.dtype).tiny)
    shares: np.ndarray = np.exp((logits - logits.max(axis=axis, keepdims=True)).clip(min=least))
    return shares


def _features(rules: Rules, board: Board, move: Move) -> tuple[int, int, int]:
    assert move.tile
    return move.tile.pips, move.tile.is_double, point_worth(rules) * rules.move_points(board, move)


def _suit_merits(rules: Rules, board: Board, moves: list[Move], hand: np.ndarray) -> Floats:
    """Returns the merit that `SUIT_CONTROL` gives each move, by move and deal."""
    ends, laid = board.open_ends, [TILE_INDEX[tile] for tile in board.tiles]
    in_hand = HAS_NUMBER.T.copy()
    in_hand[:, laid] = 0
    counts = in_hand @ hand.astype(np.float32)  # by number and deal
    follows_up = np.float32(SUIT_CONTROL.follow_up) * (counts > 1)
    other_ends = -SUIT_CONTROL.other_ends * counts.clip(max=3)
    halves = [sorted(move.tile or (), key=lambda n: n != ends.get(move.end)) for move in moves]  # type: ignore[arg-type]
    inner, outer = np.array(halves).T
    merits = ranked_steps(rules, SUIT_CONTROL).merits[transitions_for(rules).steps(board, moves)]
    by_inner = (other_ends if board.line else follows_up)[inner]  # an opening leaves both open
    by_move: Floats = merits.astype(np.float32)[:, None] + follows_up[outer] + by_inner
    return by_move


def _network_chances(
    network: Network, view: View, clues: Clues, seat: int, given: Ints, steps: Ints, chosen: int
) -> np.ndarray:
    """Returns, by network kind and deal, the chance that the seat would make the chosen step."""
    hands, same_as = np.unique(given & clues.unplayed, return_inverse=True)
    _, choices = legal_choices(view.rules, np.tile(steps, (len(hands), 1)), hands)
    chances, rounds = np.ones((len(_NETWORK_KINDS), len(hands))), choices.rounds
    if len(rounds):
        needs = np.tile(np.array(view.needs[: len(view.sides)])[:, None], len(rounds))
        known = clues.picked(np.zeros_like(rounds)), seat, hands[rounds], needs
        advantages, ways = advantages_of(network, *known, choices), np.bincount(choices.owners)
        for row, (_, temperature, at_random) in zip(chances, _NETWORK_KINDS, strict=True):
            shares = choices.softmax(advantages / temperature)[choices.steps == chosen]
            row[rounds] = (1 - at_random) * shares + at_random / ways
    by_deal: np.ndarray = chances[:, same_as]
    return by_deal
