"""The opponent model: a seat that lays the 2-1 is less likely to have been holding the 6-2.

Unlike `odds`, this is a guess about people. So it allows for several kinds of player, a random
one among them, and never rules a deal out. A partner's choices are read in the same way.
"""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.board import Board, fitting
from ...game.moves import DRAW, Move
from ...game.rules import Rules
from ...game.view import View
from ...inference.placements import Placements
from ..engine.masks import HAS_NUMBER, TILE_INDEX, TILE_MASKS, Floats, Ints
from ..engine.transitions import NO_NUMBER, transitions_for
from ..heuristics import point_worth
from ..network.choosing import advantages_of, legal_choices
from ..network.clues import clues_before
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


class _Options(NamedTuple):
    """Every move that any hand could make on one board. Each array has an entry for each move.

    `inner` is the number that the tile is laid against, and `outer` the one that it leaves open.
    `appeal` has a row for each simple kind.
    """

    moves: list[Move]
    tiles: Ints
    steps: Ints
    inner: Ints
    outer: Ints
    appeal: np.ndarray


class _FreeChoice(NamedTuple):
    """A turn at which another seat laid a tile that no rule made it lay.

    `chosen` is the move's place among the board's `_Options`. `hand` says, by tile and deal,
    whether the seat had been given that tile.
    """

    ply: int  # in the round's history
    seat: int
    board: Board
    chosen: int
    hand: NDArray[np.bool_]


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
    turns = list(_free_choices(view, cache(partial(placements.held, placed))))
    for _, seat, board, chosen, hand in turns:
        options = _options(view.rules, board)
        held = hand[options.tiles]
        by_kind[seat, :-1] *= options.appeal[:, [chosen]] / (options.appeal @ held.astype(float))
        if kinds.by_suits:
            appeal = _exp(_suit_merits(view.rules, board, hand) / _SUITS_TEMPERATURE, 0)
            by_kind[seat, -1] *= appeal[chosen] / (appeal * held).sum(axis=0)
    by_seat = np.array(kinds) @ by_kind
    if network:
        shares = np.array([kind.likelihood for kind in _NETWORK_KINDS])
        for seat in {turn.seat for turn in turns}:
            own = [turn for turn in turns if turn.seat == seat]
            by_network = shares @ _network_chances(network, view, seat, own)
            by_seat[seat] = (1 - shares.sum()) * by_seat[seat] + by_network
    chances: np.ndarray = by_seat.prod(axis=0)
    return chances


def _free_choices(
    view: View, held: Callable[[int, int], NDArray[np.bool_]]
) -> Iterator[_FreeChoice]:
    for index, board in reversed(list(enumerate(view.past_boards))):
        event = view.history[index]
        if event.tile and event.seat != view.seat and (board.line or not view.forced_opening):
            # Only a draw brings a tile in, so one hand serves for all the moves between two draws.
            own = (n for n in range(index) if view.history[n].seat == event.seat)
            last_draw = max((n + 1 for n in own if view.history[n].move is DRAW), default=0)
            chosen = _options(view.rules, board).moves.index(event.move)
            yield _FreeChoice(index, event.seat, board, chosen, held(event.seat, last_draw))


@lru_cache(maxsize=512)  # every later view of the round asks again
def _options(rules: Rules, board: Board) -> _Options:
    fits, laid, ends = fitting(board.open_numbers), set(board.tiles), board.open_ends
    pairs = [(tile, move) for tile in fits if tile not in laid for move in fits[tile]]
    moves = [move for _, move in pairs]
    inner = np.array([ends[move.end] if move.end else tile[0] for tile, move in pairs])
    features = [
        (tile.pips, tile.is_double, point_worth(rules) * rules.move_points(board, move))
        for tile, move in pairs
    ]
    return _Options(
        moves,
        np.array([TILE_INDEX[tile] for tile, _ in pairs]),
        np.array(transitions_for(rules).steps(board, moves)),
        inner,
        np.array([tile.pips for tile, _ in pairs]) - inner,
        _exp(_WEIGHTS @ np.array(features).T, 1),
    )


def _exp(logits: np.ndarray, axis: int) -> np.ndarray:
    """Returns numbers in proportion to exp(logits) along an axis, none of them 0 or infinite."""
    least = np.log(np.finfo(logits.dtype).tiny)
    shares: np.ndarray = np.exp((logits - logits.max(axis=axis, keepdims=True)).clip(min=least))
    return shares


def _suit_merits(rules: Rules, board: Board, hand: np.ndarray) -> Floats:
    """Returns the merit that `SUIT_CONTROL` gives each of the board's options, by move and deal."""
    options, in_hand = _options(rules, board), HAS_NUMBER.T.copy()
    in_hand[:, [TILE_INDEX[tile] for tile in board.tiles]] = 0
    counts = in_hand @ hand.astype(np.float32)  # by number and deal
    follows_up = np.float32(SUIT_CONTROL.follow_up) * (counts > 1)
    other_ends = -SUIT_CONTROL.other_ends * counts.clip(max=3)
    by_inner = other_ends if board.line else follows_up  # an opening leaves both halves open
    merits = ranked_steps(rules, SUIT_CONTROL).merits[options.steps].astype(np.float32)
    by_move: Floats = merits[:, None] + follows_up[options.outer] + by_inner[options.inner]
    return by_move


def _network_chances(
    network: Network, view: View, seat: int, turns: list[_FreeChoice]
) -> np.ndarray:
    """Returns, by network kind and deal, the chance that a seat would choose as it did each time.

    The network is asked once, about every different hand that the seat may have had at each turn.
    """
    clues = clues_before(view, [turn.ply for turn in turns])
    given = np.array([TILE_MASKS @ turn.hand for turn in turns]) & clues.unplayed[:, None]
    # A mask leaves its top byte free, so that can say which turn a hand belongs to.
    labels = np.arange(len(turns), dtype=np.int64)[:, None] << 56
    keys, same_as = np.unique(given | labels, return_inverse=True)
    at_turn, hands = keys >> 56, keys & (1 << 56) - 1
    steps = [_options(view.rules, turn.board).steps for turn in turns]
    options = np.array(list(zip_longest(*steps, fillvalue=NO_NUMBER))).T  # filled up with passes
    made = options[np.arange(len(turns)), [turn.chosen for turn in turns]]

    _, choices = legal_choices(view.rules, options[at_turn], hands)
    chances, rounds = np.ones((len(_NETWORK_KINDS), len(hands))), choices.rounds
    if len(rounds):
        needs = np.tile(np.array(view.needs[: len(view.sides)])[:, None], len(rounds))
        known = clues.picked(at_turn[rounds]), seat, hands[rounds], needs
        advantages, ways = advantages_of(network, *known, choices), np.bincount(choices.owners)
        is_made = choices.steps == made[at_turn[rounds]][choices.owners]
        for by_hand, (_, temperature, at_random) in zip(chances, _NETWORK_KINDS, strict=True):
            shares = choices.softmax(advantages / temperature)[is_made]
            by_hand[rounds] = (1 - at_random) * shares + at_random / ways
    by_deal: np.ndarray = chances[:, same_as.reshape(given.shape)].prod(axis=1)
    return by_deal
