"""What each searching level judges by, under any rules."""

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

_HARDS_EQUITY = MatchEquity(
    np.array([0.45, 0.0])
)  # at the first 24 tables, where `hard` is the yardstick

# The tables at which a network leads, and search gains little on it. Playouts improve on it only
# where two moves' advantages are this close.
_CLOSE_BY_TABLE = {
    "block-2": 0,
    "draw-2": 0,
    "block-partners": 0.1,
    **dict.fromkeys(("all-fives-2", "block-partners-spinner"), 0.25),
    **dict.fromkeys(("block-2-spinner", "draw-2-spinner", "all-fives-2-spinner"), 0.25),
}


class SearchSettings(NamedTuple):
    """Search, with a `network` as a help where one fits.

    Of the samples asked for, it deals `dealt` times as many and plays out `played` times as many:
    those that best explain the others' choices, if they are players of these `kinds`. Its own side
    then follows `ours`, and the others `theirs`. Beside a network, playouts count for `share`.
    If the network leads, they are made only for moves that are `close`. It states the sides'
    chances in proportion to its estimates to the power `calibration_exponent`.
    """

    equity: MatchEquity
    ours: RolloutPolicy = HAND_SHAPE
    theirs: RolloutPolicy = HAND_SHAPE
    kinds: Kinds = SIMPLE_KINDS
    dealt: float = 2
    played: float = 1
    network: Network | None = None
    share: float = 1 / 3
    close: float | None = None
    calibration_exponent: float = 1


def search_settings(level: object, rules: Rules) -> SearchSettings:
    name = level.strip().lower() if isinstance(level, str) else None
    if name not in ("hard", "expert"):
        raise ValueError(f"level must be 'hard' or 'expert', not {quoted(level)}.")
    return _expert(rules) if name == "expert" else _hard(rules)


def _hard(rules: Rules) -> SearchSettings:
    if _is_won_by_the_count(rules):
        return SearchSettings(
            fitted_equity(rules), REPLIES_AND_FOLLOW_UPS, REPLY_POINTS, dealt=1, played=0.4
        )
    return SearchSettings(
        _HARDS_EQUITY if rules in TRAINED_RULES else fitted_equity(rules), theirs=HEAVY_TILES
    )


@lru_cache(maxsize=256)
def _expert(rules: Rules) -> SearchSettings:
    if _is_won_by_the_count(rules):
        return SearchSettings(
            fitted_equity(rules),
            REPLIES_AND_FOLLOW_UPS,
            REPLIES_AND_FOLLOW_UPS,
            ALL_KINDS,
            played=0.4,
        )
    table = nearest_trained_rules(rules)
    network = trained(table) if table else None
    if network and table == rules and rules_name(rules) in _CLOSE_BY_TABLE:
        return SearchSettings(
            network.equity, network=network, close=_CLOSE_BY_TABLE[rules_name(rules)]
        )
    equity = network.equity if network and table == rules else fitted_equity(rules)
    # Two or three experts catch a leader more often than playouts do. This fits their results.
    keen = SearchSettings(
        equity,
        SUIT_CONTROL,
        SUIT_CONTROL,
        ALL_KINDS,
        calibration_exponent=0.85 if len(rules.sides) > 2 else 1,
    )
    return keen._replace(dealt=1.5, played=0.5, network=network, share=0.5) if network else keen


def _is_won_by_the_count(rules: Rules) -> bool:
    return rules.counts_ends and not rules.pips_score
