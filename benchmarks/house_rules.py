"""The levels with partners and with a spinner."""

import random
import time
from dataclasses import replace
from functools import partial

from dominoes_widget import Match, Move, Rules, View, bots
from dominoes_widget.bots.search.evaluation import prepare

from .measuring import SEED, VARIANTS, Rows, interleaved
from .strength import duel

MATCHES = 1000
PARTNERS, SPINNER = Rules("block", 4, teams=True), Rules("all-fives", spinner=True)
TIMED_VIEWS, RUNS = 60, 5


def run() -> Rows:
    for variant in VARIANTS:
        with_one, without = (partial(_move_time, _choices(variant, on)) for on in (True, False))
        ratio, *seconds = interleaved(with_one, without, RUNS)
        times = " against ".join(f"{1000 * each:.1f} ms" for each in seconds)
        yield (
            f"{variant}: hard's time with a spinner, to that without",
            f"{ratio}: {times}",
        )
    yield duel("hard", "greedy", PARTNERS, MATCHES)
    yield duel("hard", "greedy", SPINNER, MATCHES)
    yield duel("hard", hard_for_itself, PARTNERS, MATCHES)
    for better, worse in ("medium", "easy"), ("hard", "medium"):
        yield duel(better, worse, PARTNERS, MATCHES)
        yield duel(better, worse, SPINNER, MATCHES)


def hard_for_itself(view: View, rng: random.Random) -> Move:
    """The same search, told that the four seats each play alone."""
    return bots.hard(replace(view, rules=Rules(view.variant, view.players)), rng)


def _choices(variant: str, spinner: bool) -> list[View]:
    """Unforced moves from the first rounds of two-player matches between `medium`s."""
    prepare(Rules(variant, 2, spinner=spinner))
    rng, views = random.Random(SEED), []
    while len(views) < TIMED_VIEWS:
        match = Match(variant, seed=rng.getrandbits(32), spinner=spinner)
        while match.turn is not None:
            view = match.view(match.turn)
            views += [view] * (len(view.legal_moves) > 1)
            match.play(bots.medium(view, rng))
    return views


def _move_time(views: list[View]) -> float:
    began = time.process_time()
    for view in views:
        bots.hard(view)
    return (time.process_time() - began) / len(views)
