"""The slowest odds that random play can find, beside the usual."""

import random
import statistics
from collections.abc import Iterator

from dominoes_widget import Match, View, odds

from .measuring import SEED, VARIANTS, Rows, median_seconds, seconds

ROUNDS = 150


def run() -> Rows:
    timed = [(seconds(_whole_panel, view), view) for view in _views()]
    usual = statistics.median(taken for taken, _ in timed)
    # Timed again, since one slow reading may be the machine's fault.
    suspects = sorted(timed, key=lambda each: each[0])[-50:]
    again = [(median_seconds(_whole_panel, view), view) for _, view in suspects]
    worst, view = max(again, key=lambda each: each[0])
    yield f"Every seat and number, median of {len(timed):,} views", f"{1000 * usual:.1f} ms"
    where = f"{view.variant}, {view.players} players, after {len(view.history)} moves"
    yield f"The slowest ({where})", f"{1000 * worst:.1f} ms, {worst / usual:.0f} times that"


def _whole_panel(view: View) -> list[float]:
    chances = odds(view)
    return [chances.has_number(seat, n) for seat in range(1, view.players) for n in range(7)]


def _views() -> Iterator[View]:
    rng = random.Random(SEED)
    for variant in VARIANTS:
        for players in (2, 3, 4):
            for _ in range(ROUNDS):
                match = Match(variant, players, seed=rng.getrandbits(32))
                while match.legal_moves:
                    yield match.view(0)
                    match.play(rng.choice(match.legal_moves))
