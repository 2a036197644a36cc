"""Deal the hidden tiles many times, and play every move out on the same deals."""

import random
from math import ceil
from typing import NamedTuple

import numpy as np

from ...game.moves import DRAW
from ...game.view import View, missed_numbers
from ...inference.placements import explanations
from ..engine.batch import RoundBatch
from ..engine.deals import hands_placed, resumed
from ..engine.masks import TILE_INDEX, TILE_MASKS, Ints
from ..policies.playing import play_out
from .opponent_model import likelihoods
from .settings import SearchSettings


class Rollouts(NamedTuple):
    """How the round ends, by move and deal. `needs` has that for each side."""

    needs: Ints
    winners: Ints
    openers: Ints


def roll_out(
    view: View, samples: int, rng: random.Random | None, judge: SearchSettings
) -> Rollouts:
    moves, own = view.legal_moves, view.rules.side_of(view.seat)
    generator = np.random.default_rng(rng.getrandbits(64) if rng else 0)
    hands = _likely_hands(view, samples, generator, judge)
    batch, samples = _batch(view, hands, generator), hands.shape[1]
    batch.lay(view.seat, np.repeat(batch.transitions.steps(view.board, moves), samples))
    weights = [judge.ours if seat in own else judge.theirs for seat in range(view.players)]
    turn = view.seat if DRAW in moves else (view.seat + 1) % view.players
    missed = (number for seat in range(view.players) for number in missed_numbers(view, seat))
    play_out(batch, turn, weights, missed)
    ends, shape = batch.count(view.opener), (len(moves), samples)
    return Rollouts(
        batch.needs.reshape(-1, *shape), ends.winners.reshape(shape), ends.openers.reshape(shape)
    )


def _batch(view: View, hands: Ints, rng: np.random.Generator) -> RoundBatch:
    """The round as it stands, with these hands, once for each move."""
    unseen = TILE_MASKS[[TILE_INDEX[tile] for tile in view.unseen]]
    shuffles = np.tile(unseen, (hands.shape[1] if view.rules.draws else 1, 1))
    draw_order = rng.permuted(shuffles, axis=1).cumsum(axis=1)
    return resumed(view, np.tile(hands, len(view.legal_moves)), draw_order)


def _likely_hands(
    view: View, samples: int, rng: np.random.Generator, judge: SearchSettings
) -> Ints:
    """Every seat's hand, by systematic resampling on how well each deal explains the play.

    More are dealt than kept, so that the unlikely ones can be dropped.
    """
    [placements] = explanations(view)
    placed = placements.sample(ceil(samples * judge.dealt), rng)
    weights = likelihoods(view, placements, placed, judge.kinds).cumsum()
    kept = ceil(samples * judge.played)
    evenly_spaced = (np.arange(kept) + rng.random()) * (weights[-1] / kept)
    picked = placed.take(weights[:-1].searchsorted(evenly_spaced), axis=1)
    return hands_placed(view, placements, picked)
