"""Rollouts: dealing the hidden tiles many times, and playing every move out on the same deals."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np

from ...game.moves import DRAW, Move
from ...game.view import View, missed_numbers
from ...inference.placements import placements_for
from ..engine.batch import Endings, RoundBatch, sides_of
from ..engine.deals import hands_placed, resumed
from ..engine.masks import TILE_INDEX, TILE_MASKS, Ints
from ..match_equity import MatchEquity
from ..network.choosing import NetworkPlayer
from ..network.layers import Network
from ..policies.playing import RolloutPolicy, play_out
from .opponent_model import likelihoods
from .settings import Sampling, SearchSettings

WINS_MATCH, WINS_ROUND, NET_POINTS = range(3)  # the first axis of a rollout's results


class Deals(NamedTuple):
    """Ways in which the hidden tiles may lie, one a column.

    `hands` has a row for each seat, and `draw_order` is as in `RoundBatch`. Resampling repeats a
    likely deal, so `sources` says which of the deals first made each one is a copy of.
    """

    hands: Ints
    draw_order: Ints
    sources: Ints


def likely_deals(view: View, samples: int, rng: np.random.Generator, sampling: Sampling) -> Deals:
    """Returns deals that fit the view, each as often as it explains the other seats' choices.

    More are dealt than kept, and systematic resampling drops the unlikely ones.
    """
    [placements] = placements_for(view)
    placed = placements.sample(ceil(samples * sampling.dealt), rng)
    weights = likelihoods(view, placements, placed, sampling.kinds, sampling.network).cumsum()
    kept = ceil(samples * sampling.kept)
    evenly_spaced = (np.arange(kept) + rng.random()) * (weights[-1] / kept)
    sources = weights[:-1].searchsorted(evenly_spaced)
    hands = hands_placed(view, placements, placed.take(sources, axis=1))
    return Deals(hands, draw_orders(view, kept, rng), sources)


def draw_orders(view: View, deals: int, rng: np.random.Generator) -> Ints:
    """Returns an order in which to draw the unseen tiles for each deal."""
    unseen = TILE_MASKS[[TILE_INDEX[tile] for tile in view.unseen]]
    shuffles = np.tile(unseen, (deals if view.rules.draws else 1, 1))
    orders: Ints = rng.permuted(shuffles, axis=1).cumsum(axis=1)
    return orders


def policies_for(view: View, settings: SearchSettings) -> list[RolloutPolicy]:
    """Returns the rollout policy of each seat."""
    own = view.rules.side_of(view.seat)
    return [settings.ours if seat in own else settings.theirs for seat in range(view.players)]


def roll_out(
    view: View, deals: Deals, policies: Sequence[RolloutPolicy], equity: MatchEquity
) -> np.ndarray:
    """Plays each legal move out by the rollout policies, and returns `results_of` the rounds."""
    batch, steps = batch_for(view, view.legal_moves, deals)
    batch.lay(view.seat, steps)
    turn = view.seat if DRAW in view.legal_moves else (view.seat + 1) % view.players
    play_out(batch, turn, policies, all_missed_numbers(view))
    return _by_move(view, batch, equity)


def roll_out_by_network(
    view: View, deals: Deals, network: Network, equity: MatchEquity
) -> np.ndarray:
    """Plays each legal move out with the network in every seat. Each move must lay a tile."""
    batch, steps = batch_for(view, view.legal_moves, deals)
    player, seat = NetworkPlayer(network, view, batch, steps), view.seat
    while len(batch.unfinished()):
        seat = (seat + 1) % view.players
        player.take_turn(batch, seat)
    return _by_move(view, batch, equity)


def batch_for(view: View, moves: Sequence[Move], deals: Deals) -> tuple[RoundBatch, Ints]:
    """Returns the view's round on every deal, once for each move, and those moves' steps."""
    batch = resumed(view, np.tile(deals.hands, len(moves)), deals.draw_order)
    return batch, np.repeat(batch.transitions.steps(view.board, moves), len(deals.sources))


def all_missed_numbers(view: View) -> set[int]:
    """Returns the numbers on which any seat has drawn or passed in this round."""
    return {number for seat in range(view.players) for number in missed_numbers(view, seat)}


def results_of(view: View, batch: RoundBatch, endings: Endings, equity: MatchEquity) -> np.ndarray:
    """Returns three rows for the view's side, with a column for each round that has been counted.

    They hold its chance to win the match, whether it won the round, and its net points.
    """
    side = view.seat % len(batch.needs)
    gains = np.array(view.needs[: len(batch.needs)])[:, None] - batch.needs
    return np.array(
        [
            equity.chances(batch.needs, endings.openers)[side],
            sides_of(view.rules, endings.winners) == side,
            2 * gains[side] - gains.sum(axis=0),
        ]
    )


def _by_move(view: View, batch: RoundBatch, equity: MatchEquity) -> np.ndarray:
    results = results_of(view, batch, batch.count(view.opener), equity)
    return results.reshape(len(results), len(view.legal_moves), -1)
