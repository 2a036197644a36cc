"""Estimating how far the results of rollouts can be trusted.

Rollouts err in two ways. Sampling error comes from which deals were drawn, and more samples
shrink it. Policy error comes from playing each deal by rules of thumb. It averages out over many
different deals, but where only a few fit the view, one line of play stands for each of them,
however often it is repeated.
"""

from dataclasses import dataclass
from functools import reduce
from math import factorial
from typing import NamedTuple

import numpy as np

from ...game.view import View
from ..engine.batch import RoundBatch
from ..engine.choices import best_steps
from ..engine.masks import HASH_FACTOR, Ints
from ..policies.playing import RolloutPolicy
from .estimates import Estimates, Sample
from .rollouts import WINS_MATCH, WINS_ROUND, Deals, policies_for, roll_out
from .settings import SearchSettings

FEW_DEALS = 100  # with more distinct deals than this, policy error is left out
SLIPS = 0.15  # the share of moves made at random, to see how much hangs on the line of play
REPLAYS = 256  # the rollouts of each move that are played again with slips


class Uncertainty(NamedTuple):
    """Each field has an entry for each legal move.

    The errors are standard errors of the gap in match chance to the best move. `upset` is the
    chance that the rollouts say nothing of the result, so it bounds how sure they can make anyone.
    """

    sampling_error: list[float | None]
    policy_error: np.ndarray
    upset: np.ndarray


def uncertainty(view: View, found: Estimates, settings: SearchSettings) -> Uncertainty:
    """Returns the uncertainty of these estimates. With no rollouts the sampling error is None."""
    best, zeros = found.order[0], np.zeros(len(found.order))
    if not found.samples:
        return Uncertainty([None] * len(zeros), zeros, zeros)
    errors = [each.share * _sampling_error(each, best) for each in found.samples]
    sampling_error, (_, results, deals) = np.linalg.norm(errors, axis=0).tolist(), found.samples[-1]
    upset = zeros + 1 / (1 + _effective_number(deals.sources))
    draw_orders = factorial(view.boneyard_size) if view.rules.draws else 1
    hashes = reduce(lambda hashed, hands: hashed * HASH_FACTOR + hands, deals.hands)
    if (distinct := _effective_number(hashes) * draw_orders) >= FEW_DEALS:
        return Uncertainty(sampling_error, zeros, upset)

    picked = np.linspace(0, len(deals.sources) - 1, REPLAYS).astype(np.int64)
    order = deals.draw_order.take(picked % len(deals.draw_order), axis=0)
    again = Deals(deals.hands[:, picked], order, deals.sources[picked])
    rng = np.random.default_rng(0)
    policies = [_WithSlips(policy, rng) for policy in policies_for(view, settings)]
    changes = roll_out(view, again, policies, settings.equity) - results[..., picked]
    gap_changes = changes[WINS_MATCH] - changes[WINS_MATCH, best]
    policy_error = np.sqrt((gap_changes**2).mean(axis=1) / distinct)
    turned = np.abs(changes[[WINS_MATCH, WINS_ROUND]]).max(axis=0).mean(axis=1)
    return Uncertainty(sampling_error, policy_error, (upset + 2 * turned / distinct).clip(max=1))


def _sampling_error(sample: Sample, best: int) -> np.ndarray:
    """Returns the standard error of each move's gap. A repeated deal counts as one heavy one."""
    chances, number = sample.results[WINS_MATCH], _effective_number(sample.deals.sources)
    spread = (chances - chances[best]).std(axis=1) / np.sqrt(number)
    # Even if all these deals agree, the next one might not.
    errors: np.ndarray = np.maximum(spread, 0.5 / number)
    return errors


def _effective_number(keys: Ints) -> float:
    """Returns Kish's effective sample size, where samples with equal keys are one heavier one."""
    _, counts = np.unique(keys, return_counts=True)
    return float(counts.sum() ** 2 / (counts.astype(float) ** 2).sum())


@dataclass(frozen=True)
class _WithSlips:
    """A rollout policy that now and then makes any legal move instead."""

    policy: RolloutPolicy
    rng: np.random.Generator

    @property
    def reads_missed_numbers(self) -> bool:
        return self.policy.reads_missed_numbers

    def choose(self, batch: RoundBatch, seat: int) -> Ints:
        firsts, legal = batch.states * batch.transitions.width, batch.legal(seat)
        at_random = best_steps(firsts, legal, lambda _, steps: np.zeros(len(steps)), self.rng)
        is_slip = self.rng.random(len(firsts)) < SLIPS
        return np.where(is_slip, at_random, self.policy.choose(batch, seat))
