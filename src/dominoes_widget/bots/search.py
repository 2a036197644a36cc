"""Judging moves: deal the hidden tiles many times, and play every move out on the same deals."""

import random
from dataclasses import dataclass

import numpy as np

from ..game.arguments import whole_number
from ..game.moves import DRAW, Move
from ..game.tiles import TILES
from ..game.view import View
from ..inference.constraints import explanations
from .endgame import best_endings
from .masks import TILE_MASKS, Ints, ends_code, mask_of
from .opponent_model import likelihoods
from .playouts import Batch, play_out
from .rollout_policy import Taste, habit

# Tuned by play against `greedy` and `medium`, on other seeds than the benchmark's.
OWN_TASTE = Taste(double=7, square=7, follow_up=5, keep=8, point=2, risk=0.4)
THEIR_TASTE = Taste(double=4, square=1, follow_up=2, keep=1, point=3, risk=0.2)
DEALS_PER_PLAYOUT = 2  # more are dealt than played, so that the unlikely ones can be dropped
RACE = 0.45  # how much a lead counts in `_match_chance`
MAX_SAMPLES = 100_000


@dataclass(frozen=True)
class Prospect:
    """How a move fared over the playouts, or under perfect play if it `is_exact`."""

    move: Move
    is_exact: bool
    wins_match: float
    wins_round: float
    net_points: float


def prospects(view: View, samples: int, rng: random.Random | None) -> list[Prospect]:
    """Every move open to the view, the best first."""
    samples = whole_number("samples", samples, 1, MAX_SAMPLES)
    if not (endings := best_endings(view)):
        return sorted(_played_out(view, samples, rng), key=_merit, reverse=True)
    scores = np.array([ending.scores for ending in endings.values()]).T
    won = [bool(end.outcome and end.outcome.winner == view.seat) for end in endings.values()]
    exact = _measured(view, scores, np.array(won), is_exact=True)
    # Of moves that are equal against perfect play, take the best against ordinary play.
    ordinary = {prospect.move: _merit(prospect) for prospect in _played_out(view, 1, rng)}
    return sorted(exact, key=lambda p: (_merit(p), ordinary[p.move]), reverse=True)


def _merit(prospect: Prospect) -> tuple[float, float]:
    return prospect.wins_match, prospect.net_points


def _played_out(view: View, samples: int, rng: random.Random | None) -> list[Prospect]:
    rules = view.rules
    batch = _batch(view, samples, np.random.default_rng(rng.getrandbits(64) if rng else 0))
    habits = [
        habit(rules, OWN_TASTE if seat == view.seat else THEIR_TASTE)
        for seat in range(view.players)
    ]
    turn = view.seat if DRAW in view.legal_moves else (view.seat + 1) % view.players
    winners = play_out(batch, rules, turn, habits)
    return _measured(view, batch.scores, winners == view.seat, is_exact=False)


def _measured(view: View, scores: Ints, won: np.ndarray, is_exact: bool) -> list[Prospect]:
    """From finished rounds, a column each: an equal run of them for each legal move."""
    moves, gains = view.legal_moves, scores - np.array(view.scores)[:, None]
    measures = (
        _match_chance(scores, view.seat, view.target),
        won,
        2 * gains[view.seat] - gains.sum(axis=0),
    )
    means = [measure.reshape(len(moves), -1).mean(axis=1).tolist() for measure in measures]
    return [
        Prospect(move, is_exact, *figures) for move, *figures in zip(moves, *means, strict=True)
    ]


def _batch(view: View, samples: int, rng: np.random.Generator) -> Batch:
    """The rounds just after each legal tile is laid, `samples` of each, on the same deals."""
    hands = _likely_hands(view, samples, rng)
    moves = view.legal_moves
    batch_hands = np.tile(hands, len(moves))
    ends = np.empty(len(moves) * samples, np.int64)
    scores = np.repeat(np.array(view.scores)[:, None], len(ends), axis=1)
    for index, move in enumerate(moves):
        columns = slice(index * samples, (index + 1) * samples)
        batch_hands[view.seat, columns] = mask_of(tile for tile in view.hand if tile != move.tile)
        ends[columns] = ends_code(view.rules.lay(view.board, move).line)
        scores[view.seat, columns] += view.points(move)

    unseen = TILE_MASKS[[TILES.index(tile) for tile in view.unseen]]
    boneyard = np.tile(unseen.sum() - hands.sum(axis=0), len(moves))
    shuffles = np.tile(unseen, (samples if view.rules.draws else 1, 1))
    return Batch(batch_hands, ends, scores, boneyard, rng.permuted(shuffles, axis=1).cumsum(axis=1))


def _likely_hands(view: View, samples: int, rng: np.random.Generator) -> Ints:
    """The other seats' hands, in deals picked in proportion to how well they explain the play."""
    [placements] = explanations(view)
    placed = placements.sample(samples * DEALS_PER_PLAYOUT, rng)
    weights = likelihoods(view, placements, placed).cumsum()
    evenly_spaced = (np.arange(samples) + rng.random()) * (weights[-1] / samples)
    picked = placed.take(weights[:-1].searchsorted(evenly_spaced), axis=1)

    owners = placements.owners(picked)
    hands = np.zeros((view.players, samples), np.int64)
    for seat in range(view.players):
        if seat != view.seat:
            hands[seat] = TILE_MASKS @ (owners == seat) & mask_of(view.unseen)
    return hands


def _match_chance(scores: Ints, seat: int, target: int) -> np.ndarray:
    """A guess at the chance to win the match from these scores, exact where it is over.

    It is a race with noise that grows as the square root of the points still needed.
    """
    strength = np.exp(-RACE * np.sqrt((target - scores).clip(min=0) + 8.0))
    best = scores.max(axis=0)
    leaders = scores == best
    is_over = (best >= target) & (leaders.sum(axis=0) == 1)
    chances: np.ndarray = np.where(is_over, leaders[seat], strength[seat] / strength.sum(axis=0))
    return chances
