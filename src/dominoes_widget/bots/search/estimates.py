"""Estimating what each move is worth, from rollouts and from a network where one fits."""

import random
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...game.view import View
from ..network.estimates import advantage_unit, borrowed, estimates
from .rollouts import WINS_MATCH, Deals, likely_deals, policies_for, roll_out, roll_out_by_network
from .settings import SearchSettings

ALIKE = 1e-4  # a smaller gap in advantage is between one tile on two like ends

# Rollouts by the network cost ten times as much as the others. They repay that only for a close
# decision, and once enough moves have been made to read the other hands by.
FIRST_LATE_MOVE = 10
CLOSE_MARGIN = 0.4  # in the units of the network's advantages
NETWORK_ROLLOUT_SHARE = 0.75
FEW_UNSEEN = 9  # from here on they are short, and gain the most, so there are twice as many

UNSURE = 0.1, 0.9  # a network's chances outside these are checked
CHECK_SAMPLES = 1000


class Sample(NamedTuple):
    """One set of rollouts: what it counts for, its results by move and deal, and the deals."""

    share: float
    results: np.ndarray
    deals: Deals


class Estimates(NamedTuple):
    """What each move is expected to bring.

    `means` has the three rows of `results_of`, with a column for each legal move.
    `order` lists the columns, the best first. `samples` are the rollouts that went into them.
    """

    means: np.ndarray
    order: list[int]
    samples: list[Sample]


def estimate(
    view: View, samples: int, rng: random.Random | None, settings: SearchSettings
) -> Estimates:
    """Returns what a level expects of each legal move. With no `rng` the seed is fixed."""
    found = _first_estimates(view, samples, rng, settings)
    sampling = settings.network_rollouts
    if not (sampling and sampling.network and _is_late_and_close(view, found, settings)):
        return found
    samples *= 2 if len(view.unseen) <= FEW_UNSEEN else 1
    deals = likely_deals(view, samples, _generator(rng), sampling)
    results = roll_out_by_network(view, deals, sampling.network, settings.equity)
    share = NETWORK_ROLLOUT_SHARE
    earlier = [each._replace(share=(1 - share) * each.share) for each in found.samples]
    means = (1 - share) * found.means + share * results.mean(axis=2)
    return _ranked(means, [*earlier, Sample(share, results, deals)])


def checked_by_rollouts(view: View, found: Estimates, settings: SearchSettings) -> Estimates:
    """Returns the estimates with a network's high or low chances no surer than rollouts are.

    A network's chance is a straight line in its value, so it overshoots near the end of a match.
    All the moves are shifted alike, which changes no choice.
    """
    best = found.order[0]
    chance = found.means[WINS_MATCH, best]
    if settings.close is None or UNSURE[0] <= chance <= UNSURE[1]:
        return found
    alone = replace(view, legal_moves=(view.legal_moves[best],))
    deals = likely_deals(alone, CHECK_SAMPLES, _generator(None), settings.sampling)
    seen = roll_out(alone, deals, policies_for(view, settings), settings.equity)[WINS_MATCH].mean()
    means = found.means.copy()
    means[WINS_MATCH] += min(seen - chance, 0) if chance > 0.5 else max(seen - chance, 0)
    return found._replace(means=means)


def _first_estimates(
    view: View, samples: int, rng: random.Random | None, settings: SearchSettings
) -> Estimates:
    network, opinion = settings.network if _has_real_choice(view) else None, []
    if network and settings.close is not None:
        advantages, *opinion = estimates(network, view)
        gaps = advantages.max() - advantages
        if not ((gaps > ALIKE) & (gaps < settings.close)).any():
            return Estimates(np.array(opinion), np.argsort(-advantages, kind="stable").tolist(), [])
    deals = likely_deals(view, samples, _generator(rng), settings.sampling)
    results = roll_out(view, deals, policies_for(view, settings), settings.equity)
    means = results.mean(axis=2)
    if network and settings.close is None:
        gaps = borrowed(network, view, settings.equity)
        opinion = [means[WINS_MATCH, gaps.argmax()] + gaps]
    share = settings.rollout_share if network else 1
    for row, judged in enumerate(opinion):
        means[row] = share * means[row] + (1 - share) * judged
    return _ranked(means, [Sample(share, results, deals)])


def _has_real_choice(view: View) -> bool:
    """Returns whether a network has anything to judge: it was trained on choices alone."""
    return len(view.legal_moves) > 1 and len(view.hand) > 1


def _is_late_and_close(view: View, found: Estimates, settings: SearchSettings) -> bool:
    if not (settings.network and _has_real_choice(view)) or len(view.history) < FIRST_LATE_MOVE:
        return False
    moves, chances, (best, *others) = view.legal_moves, found.means[WINS_MATCH], found.order
    margin = CLOSE_MARGIN * advantage_unit(settings.network, view, settings.equity)
    return any(
        chances[best] - chances[other] < margin
        for other in others
        if not view.rules.are_alike(view.board, moves[best], moves[other])
    )


def _ranked(means: np.ndarray, samples: list[Sample]) -> Estimates:
    """Orders the moves by their chance to win the match, and then by their net points."""
    wins_match, _, net_points = means
    return Estimates(means, np.lexsort((-net_points, -wins_match)).tolist(), samples)


def _generator(rng: random.Random | None) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64) if rng else 0)
