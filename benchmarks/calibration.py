"""Whether the expert's chances come true, in each kind of game."""

from itertools import cycle

import numpy as np

from dominoes_widget import Match
from dominoes_widget.bots.levels import SAMPLES
from dominoes_widget.bots.network.layers import TRAINED_RULES
from dominoes_widget.bots.search.evaluation import evaluate
from dominoes_widget.game.rules import Rules

from .games import MATCHES as GAMES
from .measuring import SEED, Rows

# Each kind's matches are shared out among its rules.
KINDS = {
    "Two players": (
        480,
        [rules for rules in TRAINED_RULES if rules.players == 2 and not rules.spinner],
    ),
    "Three or four without partners": (
        240,
        [rules for rules in TRAINED_RULES if len(rules.sides) > 2],
    ),
    "The four other games": (640, [Rules(game) for game in GAMES]),
}
BANDS = 5


def run() -> Rows:
    for kind in KINDS:
        yield from measured(kind)


def measured(kind: str) -> Rows:
    matches, rule_sets = KINDS[kind]
    return rows_for(kind, list(map(forecasts, cycle(rule_sets), range(SEED, SEED + matches))))


def forecasts(rules: Rules, seed: int) -> np.ndarray:
    """Two rows: the chance stated at each choice of a match of experts, and whether it was won."""
    match = Match(rules, seed=seed)
    stated = []
    while match.winner is None:
        if match.turn is None:
            match.next_round()
        elif len(match.legal_moves) == 1:
            match.play(match.legal_moves[0])
        else:
            best = evaluate(match.view(match.turn), SAMPLES, None, "expert")[0]
            stated.append((best.wins_match, match.turn))
            match.play(best.move)
    return np.array([(chance, match.winner in rules.side_of(seat)) for chance, seat in stated]).T


def rows_for(kind: str, matches: list[np.ndarray]) -> Rows:
    gaps, counts = np.zeros((2, len(matches), BANDS))
    for index, (chances, won) in enumerate(matches):
        bands = np.minimum(BANDS * chances, BANDS - 1).astype(int)
        gaps[index] = np.bincount(bands, won - chances, BANDS)
        counts[index] = np.bincount(bands, minlength=BANDS)
    totals = counts.sum(axis=0)
    means = gaps.sum(axis=0) / totals
    # A match's choices share its result, so the error is taken over matches.
    errors = np.sqrt(((gaps - means * counts) ** 2).sum(axis=0)) / totals
    cells = (
        f"{100 * mean:+.1f} ± {196 * error:.1f} ({total:,.0f})"
        for mean, error, total in zip(means, errors, totals, strict=True)
    )
    yield f"{kind}, {len(matches)} matches: share won less chance, by band", ", ".join(cells)
