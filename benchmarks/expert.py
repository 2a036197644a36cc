"""`expert` against `hard` at the 24 tables of Draw, Block and All Fives."""

from collections.abc import Sequence

import numpy as np

from dominoes_widget import Rules
from dominoes_widget.bots.network.layers import TRAINED_RULES, rules_name

from .measuring import Rows, share
from .strength import duel, win_rate

# One table's interval is too wide to say much here, so these are pooled.
POOLS = {
    "Three and four singles": [rules for rules in TRAINED_RULES if len(rules.sides) > 2],
    "Partners in Draw and All Fives": [
        rules for rules in TRAINED_RULES if rules.teams and rules.draws
    ],
}
POOLED_MATCHES = 576  # shared out among a pool's tables


def run() -> Rows:
    for rules in TRAINED_RULES:
        if not any(rules in pool for pool in POOLS.values()):
            yield duel("expert", "hard", rules, 200 if rules.spinner else 2000)
    for name, tables in POOLS.items():
        yield from pooled(name, tables)


def pooled(name: str, tables: Sequence[Rules]) -> Rows:
    """Each table counts the same, and their errors are taken as independent."""
    found, matches = [], POOLED_MATCHES // len(tables)
    for rules in tables:
        found.append(win_rate("expert", "hard", rules, matches))
        yield f"{rules_name(rules)}, {matches} matches", share(*found[-1])
    rates, lows, highs = np.array(found).T
    mean, margin = rates.mean(), np.linalg.norm(highs - lows) / 2 / len(rates)
    yield f"{name}, {len(rates)} tables", share(mean, mean - margin, mean + margin)
