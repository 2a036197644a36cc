"""Judging moves: deal the hidden tiles many times, and play every move out on the same deals."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..game.arguments import whole_number
from ..game.moves import DRAW, Move
from ..game.rules import Rules
from ..game.tiles import TILES
from ..game.view import View
from ..inference.constraints import explanations
from .endgame import best_endings
from .masks import TILE_MASKS, Ints, mask_of
from .opponent_model import likelihoods
from .playouts import Batch
from .rollout_policy import OTHER_SIDE, OWN_SIDE, rollout_policy
from .transitions import transitions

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
    error: float = 0.0


def prospects(
    view: View, samples: int, rng: random.Random | None, level: str = "hard"
) -> list[Prospect]:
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


def match_chance(
    rules: Rules,
    target: int,
    scores: Sequence[int],
    seat: int,
    opener: int | None = None,
    level: str = "hard",
) -> float:
    sides = len(rules.sides)
    return float(_match_chance(np.array(scores[:sides])[:, None], seat % sides, target)[0])


def _merit(prospect: Prospect) -> tuple[float, float]:
    return prospect.wins_match, prospect.net_points


def _played_out(view: View, samples: int, rng: random.Random | None) -> list[Prospect]:
    rules = view.rules
    batch = _batch(view, samples, np.random.default_rng(rng.getrandbits(64) if rng else 0))
    policies = [
        rollout_policy(rules, OWN_SIDE if seat in rules.side_of(view.seat) else OTHER_SIDE)
        for seat in range(view.players)
    ]
    turn = view.seat if DRAW in view.legal_moves else (view.seat + 1) % view.players
    winners = batch.play_out(turn, policies)
    return _measured(view, batch.scores, winners == view.seat % len(rules.sides), is_exact=False)


def _measured(view: View, scores: Ints, won: np.ndarray, is_exact: bool) -> list[Prospect]:
    """From finished rounds, a column each: an equal run of them for each legal move."""
    moves, side = view.legal_moves, view.seat % len(scores)
    gains = scores - np.array(view.scores[: len(scores)])[:, None]
    chances = _match_chance(scores, side, view.target).reshape(len(moves), -1)
    measures = chances, won, 2 * gains[side] - gains.sum(axis=0)
    means = [measure.reshape(len(moves), -1).mean(axis=1).tolist() for measure in measures]
    errors = (chances - chances[np.argmax(means[0])]).std(axis=1) / np.sqrt(chances.shape[1])
    rows = zip(moves, *means, errors.tolist(), strict=True)
    return [Prospect(move, is_exact, *figures) for move, *figures in rows]


def _batch(view: View, samples: int, rng: np.random.Generator) -> Batch:
    """The rounds just after each legal tile is laid, `samples` of each, on the same deals."""
    rules, moves = view.rules, view.legal_moves
    hands = _likely_hands(view, samples, rng)
    unseen = TILE_MASKS[[TILES.index(tile) for tile in view.unseen]]
    boneyard = np.tile(unseen.sum() - hands.sum(axis=0), len(moves))
    shuffles = np.tile(unseen, (samples if rules.draws else 1, 1))
    draw_order = rng.permuted(shuffles, axis=1).cumsum(axis=1)

    hands[view.seat] = mask_of(view.hand)
    table = transitions(rules)
    states = np.full(len(boneyard), table.state(view.board))
    scores = np.repeat(np.array(view.scores[: len(rules.sides)])[:, None], len(states), axis=1)
    batch = Batch(rules, np.tile(hands, len(moves)), states, scores, boneyard, draw_order)
    batch.lay(view.seat, np.repeat([table.step(view.board, move) for move in moves], samples))
    return batch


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


def _match_chance(scores: Ints, side: int, target: int) -> np.ndarray:
    """A guess at the chance to win the match from these scores, exact where it is over.

    It is a race with noise that grows as the square root of the points still needed.
    """
    strength = np.exp(-RACE * np.sqrt((target - scores).clip(min=0) + 8.0))
    best = scores.max(axis=0)
    leaders = scores == best
    is_over = (best >= target) & (leaders.sum(axis=0) == 1)
    chances: np.ndarray = np.where(is_over, leaders[side], strength[side] / strength.sum(axis=0))
    return chances
