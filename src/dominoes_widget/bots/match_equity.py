"""Match equity: each side's chance to win the match between rounds, if all play equally well.

It depends on the points that each side needs, and on who opens. So in Jamaican only winning the
round counts, and in Fives and Threes 59 is a better score than 60.

`needs` has a row for each side, in the order of play. `openers` has the seat that opens the next
round, or `NOBODY` if the deal decides.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..game.rules import MAX_TARGET, Rules
from .engine.batch import NOBODY, RoundBatch, decided
from .engine.deals import Matches
from .engine.masks import Ints
from .policies.playing import play_out
from .policies.weighted import SUIT_CONTROL, ranked_steps

ROUNDS = 16_000  # simulated for one set of rules
PILOT_ROUNDS = 1_000  # to find what a round is worth
REACH = 7  # the greatest need that is fitted_equity, in rounds' worth of points
NEAR_NEEDS = 6  # with an exact finish, each need up to this has a strength of its own
NEWTON_STEPS = 5


@dataclass(frozen=True, eq=False)
class MatchEquity:
    """A formula for match equity: a softmax, over the sides, of a weighted sum of `terms`.

    The lead of one side over another counts by the roots of their needs, since the luck still to
    come grows as the root of the points still to be played. `offset` is added to each need first.
    """

    weights: np.ndarray
    offset: float = 8.0
    near_needs: int = 0

    def terms(self, needs: Ints, openers: Ints | int) -> np.ndarray:
        """Returns what each weight multiplies, by side, with the weights along the last axis."""
        needs = needs.clip(0, MAX_TARGET)
        return np.stack([*self._by_need(needs), *self._by_place(needs, openers)], axis=-1)

    def chances(self, needs: Ints, openers: Ints | int) -> np.ndarray:
        """Returns each side's chance at a round's end. It is exact where the match is over."""
        capped = needs.clip(0, MAX_TARGET)
        logits = self._strengths.take(capped)
        if (edges := self.weights[2 + self.near_needs :]).any():
            logits += sum(map(np.multiply, edges, self._by_place(capped, openers)))
        is_over, leaders = decided(needs)
        return np.where(is_over, leaders, _softmax(logits))

    def _by_need(self, needs: Ints) -> list[np.ndarray]:
        roots = np.sqrt(needs + self.offset)
        return [-roots, -np.log(roots), *(needs == n for n in range(1, self.near_needs + 1))]

    def _by_place(self, needs: Ints, openers: Ints | int) -> list[np.ndarray]:
        """Returns terms for the opening side, the next, and so on. They fade in a long match."""
        sides = len(needs)
        places = (np.arange(sides).reshape(-1, *[1] * (needs.ndim - 1)) - openers) % sides
        edge = (openers != NOBODY) / np.sqrt(needs + self.offset).sum(axis=0)
        return [(places == place) * edge for place in range(sides - 1)]

    @cached_property
    def _strengths(self) -> np.ndarray:
        """The part of a side's logit that depends on its need alone, indexed by that need."""
        terms = self._by_need(np.arange(MAX_TARGET + 1))
        strengths: np.ndarray = self.weights[: len(terms)] @ np.array(terms)
        return strengths


@lru_cache(maxsize=256)
def fitted_equity(rules: Rules) -> MatchEquity:
    """Fits a match equity to single rounds, played from scores all through a match.

    Its weights are those at which the chances before a round are, on average, the chances after
    it. The seed is fixed, so one set of rules has one equity.
    """
    rng, sides, worth = np.random.default_rng(0), len(rules.sides), points_per_round(rules)
    needs = 1 + (REACH * worth * rng.random((sides, ROUNDS)) ** 1.5).astype(np.int64)
    matches = Matches(rules, needs)
    matches.is_forced[ROUNDS // 4 :] = rules.next_opener(0, 0) is None
    batch, next_openers = play_round(matches, rng)
    near = NEAR_NEEDS * (rules.is_exact and rules.counts_ends)
    weights = np.array([2 / worth**0.5, *[0.0] * (near + sides)])
    equity = MatchEquity(weights, 0.4 * worth, near)
    before = equity.terms(matches.needs, np.where(matches.is_forced, NOBODY, 0))
    after, (is_over, leaders) = equity.terms(batch.needs, next_openers), decided(batch.needs)
    for _ in range(NEWTON_STEPS):
        now, later = _softmax(before @ weights), _softmax(after @ weights)
        centred = _centred(before, now)
        slopes = now[..., None] * centred - (later * ~is_over)[..., None] * _centred(after, later)
        centred, slopes = centred.reshape(-1, len(weights)), slopes.reshape(-1, len(weights))
        gaps = (np.where(is_over, leaders, later) - now).ravel()
        # A slight pull to 0 settles the weights that the rounds say nothing about.
        pull = np.diag([0, *[0.1] * (len(weights) - 1)])
        weights += np.linalg.solve(centred.T @ slopes + pull, centred.T @ gaps - pull @ weights)
    return equity


@lru_cache(maxsize=256)
def points_per_round(rules: Rules) -> float:
    """Returns the points that all sides together score in a usual round."""
    matches = Matches(rules, np.full((len(rules.sides), PILOT_ROUNDS), MAX_TARGET))
    batch, _ = play_round(matches, np.random.default_rng(0))
    return max(float((MAX_TARGET - batch.needs).sum(axis=0).mean()), 1.0)


def play_round(matches: Matches, rng: np.random.Generator) -> tuple[RoundBatch, Ints]:
    """Plays and scores one round of each match. Returns them, and who opens the next."""
    (batch, tiles), policy = matches.deal(rng), ranked_steps(matches.rules, SUIT_CONTROL)
    batch.lay(
        0, np.where(matches.is_forced, batch.transitions.openings[tiles], policy.open(batch, 0))
    )
    play_out(batch, 1, [SUIT_CONTROL] * matches.rules.players)
    return batch, batch.count(opener=0).openers


def _softmax(logits: np.ndarray) -> np.ndarray:
    strengths = np.exp(logits - logits.max(axis=0))
    shares: np.ndarray = strengths / strengths.sum(axis=0)
    return shares


def _centred(terms: np.ndarray, chances: np.ndarray) -> np.ndarray:
    centred: np.ndarray = terms - (chances[..., None] * terms).sum(axis=0)
    return centred
