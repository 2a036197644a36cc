"""`expert` against `hard` in Draw, Block and All Fives, with any seats and house rules."""

from collections.abc import Sequence

import numpy as np

from dominoes_widget import Rules
from dominoes_widget.bots.network.layers import TRAINED_RULES, rules_name

from .measuring import Rows, share
from .strength import duel, win_rate

# The interval for one set of rules is too wide to say much here, so these are pooled.
POOLS = {
    "Three or four without partners": [rules for rules in TRAINED_RULES if len(rules.sides) > 2],
    "Partners in Draw and All Fives": [
        rules for rules in TRAINED_RULES if rules.teams and rules.draws
    ],
}
POOLED_MATCHES = 576  # shared out among a pool's rules


def run() -> Rows:
    for rules in TRAINED_RULES:
        if not any(rules in pool for pool in POOLS.values()):
            yield duel("expert", "hard", rules, 200 if rules.spinner else 2000)
    for name, rule_sets in POOLS.items():
        yield from pooled(name, rule_sets)


def pooled(name: str, rule_sets: Sequence[Rules]) -> Rows:
    """Yields each win rate, and then their plain mean, taking their errors as independent."""
    found, matches = [], POOLED_MATCHES // len(rule_sets)
    for rules in rule_sets:
        found.append(win_rate("expert", "hard", rules, matches))
        yield f"{rules_name(rules)}, {matches} matches", share(*found[-1])
    rates, lows, highs = np.array(found).T
    mean, margin = rates.mean(), np.linalg.norm(highs - lows) / 2 / len(rates)
    yield f"{name}, {len(rates)} sets of rules", share(mean, mean - margin, mean + margin)
