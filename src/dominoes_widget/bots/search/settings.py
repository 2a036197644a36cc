"""How `hard` and `expert` search under each set of rules."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...game.rules import Rules
from ...game.wording import quoted
from ..match_equity import MatchEquity, fitted_equity
from ..network.layers import TRAINED_RULES, Network, nearest_trained_rules, rules_name, trained
from ..policies.counting import REPLIES_AND_FOLLOW_UPS, REPLY_POINTS
from ..policies.playing import RolloutPolicy
from ..policies.weighted import HAND_SHAPE, HEAVY_TILES, SUIT_CONTROL
from .opponent_model import ALL_KINDS, SIMPLE_KINDS, Kinds

# `hard` is the benchmarks' yardstick in Draw, Block and All Fives, so there its equity is fixed.
_HARDS_EQUITY = MatchEquity(np.array([0.45, 0.0]))

# The rules under which a network alone plays about as well as with rollouts. They improve on it
# only where two moves' advantages are closer than this.
_CLOSE_ADVANTAGES = {
    "block-2": 0,
    "draw-2": 0,
    "block-partners": 0.1,
    **dict.fromkeys(("all-fives-2", "block-partners-spinner"), 0.25),
    **dict.fromkeys(("block-2-spinner", "draw-2-spinner", "all-fives-2-spinner"), 0.25),
}


class Sampling(NamedTuple):
    """How deals are made for rollouts.

    For each sample that is asked for, `dealt` deals are made and `kept` are played out: those
    that best explain the other seats' choices, if they are players of these `kinds`, or if they
    play like the `network`.
    """

    kinds: Kinds = SIMPLE_KINDS
    dealt: float = 2
    kept: float = 1
    network: Network | None = None


class SearchSettings(NamedTuple):
    """All that makes one level's search differ from another's."""

    equity: MatchEquity
    ours: RolloutPolicy = HAND_SHAPE  # for the mover's side
    theirs: RolloutPolicy = HAND_SHAPE
    sampling: Sampling = Sampling()
    network: Network | None = None  # it scores each move too
    rollout_share: float = 1 / 3  # what rollouts count for beside the network's scores
    close: float | None = None  # if given, rollouts are only for moves whose scores are this close
    network_rollouts: Sampling | None = None  # for close decisions late in a round
    # The sides' chances are stated in proportion to their estimates to this power.
    calibration_exponent: float = 1


def search_settings(level: object, rules: Rules) -> SearchSettings:
    """Returns the settings of "hard" or "expert", and refuses any other level."""
    name = level.strip().lower() if isinstance(level, str) else None
    if name not in ("hard", "expert"):
        raise ValueError(f"level must be 'hard' or 'expert', not {quoted(level)}.")
    return _expert(rules) if name == "expert" else _hard(rules)


def _hard(rules: Rules) -> SearchSettings:
    if _is_won_by_the_count(rules):
        sampling = Sampling(dealt=1, kept=0.4)  # these policies are slower
        return SearchSettings(fitted_equity(rules), REPLIES_AND_FOLLOW_UPS, REPLY_POINTS, sampling)
    equity = _HARDS_EQUITY if rules in TRAINED_RULES else fitted_equity(rules)
    return SearchSettings(equity, theirs=HEAVY_TILES)


@lru_cache(maxsize=256)
def _expert(rules: Rules) -> SearchSettings:
    if _is_won_by_the_count(rules):
        policy = REPLIES_AND_FOLLOW_UPS
        return SearchSettings(fitted_equity(rules), policy, policy, Sampling(ALL_KINDS, kept=0.4))

    nearest = nearest_trained_rules(rules)
    network = trained(nearest) if nearest else None
    settings = SearchSettings(
        network.equity if network and nearest == rules else fitted_equity(rules), network=network
    )
    if network and rules.teams and not rules.draws:
        settings = settings._replace(network_rollouts=Sampling(ALL_KINDS, 0.4, 0.15, network))
    if nearest == rules and rules_name(rules) in _CLOSE_ADVANTAGES:
        return settings._replace(close=_CLOSE_ADVANTAGES[rules_name(rules)])
    return settings._replace(
        ours=SUIT_CONTROL,
        theirs=SUIT_CONTROL,
        sampling=Sampling(ALL_KINDS, 1.5, 0.5) if network else Sampling(ALL_KINDS),
        rollout_share=0.5,
        # Two or three experts catch a leader more often than rollouts do. This fits their results.
        calibration_exponent=0.85 if len(rules.sides) > 2 else 1,
    )


def _is_won_by_the_count(rules: Rules) -> bool:
    return rules.counts_ends and not rules.pips_score
