"""Whether the review is honest, and what it costs."""

import time
from collections.abc import Iterator
from itertools import count, islice, pairwise

import numpy as np

from dominoes_widget import Match, autoplay
from dominoes_widget.game.record import Record
from dominoes_widget.match import record_of
from dominoes_widget.reviews.judge import GRADES, JUDGE, finish
from dominoes_widget.reviews.walk import assess

from .measuring import SEED, Rows

Game = dict[str, object]

# Each game, and its numbers of matches: for luck, and for each other measure.
# Where the judge plays moves out, a match takes five to ten times as long.
GAMES: dict[str, tuple[Game, int, int]] = {
    "Block": ({"variant": "block"}, 60, 30),
    "Draw": ({"variant": "draw"}, 60, 30),
    "All Fives": ({"variant": "all-fives"}, 60, 30),
    "Block, partners": ({"variant": "block", "players": 4, "teams": True}, 30, 8),
    "All Fives, spinner": ({"variant": "all-fives", "spinner": True}, 30, 8),
}


def run() -> Rows:
    for name, (game, for_luck, matches) in GAMES.items():
        for rows in (
            speed_and_stability(game, min(matches, 8)),
            levels(game, matches) if matches >= 30 else (),
            luck(game, "easy", "medium", for_luck),
        ):
            yield from ((f"{name}: {measure}", result) for measure, result in rows)


def played(game: Game, bot: object, rival: object, first_seed: int = SEED) -> Iterator[Record]:
    """Matches without end, with `bot` in seat 0 and its partner's."""
    for seed in count(first_seed):
        match = Match(**game, seed=seed)
        seats = [bot if seat in match.sides[0] else rival for seat in range(match.players)]
        yield record_of(autoplay(match, seats))


def speed_and_stability(game: Game, matches: int) -> Rows:
    """On matches of `medium` against itself, where both sides leave grades in doubt."""
    reviewing = playing = 0.0
    changed, pieces, self_play = [], [], played(game, JUDGE, JUDGE)
    for record in islice(played(game, "medium", "medium", SEED + 10**6), matches):
        began = time.process_time()
        next(self_play)
        playing += time.process_time() - began
        times = [time.process_time(), *(time.process_time() for _ in assess(record, 0))]
        reviewing += times[-1] - times[0]
        pieces += [after - before for before, after in pairwise(times)]
        for seat in range(record.rules.players):
            one, other = (finish(assess(record, seat, seed=seed)).decisions for seed in (0, 1))
            changed += [a.grade != b.grade for a, b in zip(one, other, strict=True)]
    yield "a review's time, in the judge's matches", f"{reviewing / playing:.2f}"
    yield "a review's time", f"{reviewing / matches:.2f} s"
    yield "99th percentile of a piece of work", f"{1000 * np.quantile(pieces, 0.99):.0f} ms"
    yield "grades that another seed changes", f"{np.mean(changed):.1%} of {len(changed)}"


def levels(game: Game, matches: int) -> Rows:
    """Each level against `medium`."""
    for level in ("easy", "greedy", "medium", "hard"):
        records = islice(played(game, level, "medium"), matches)
        decisions = [each for record in records for each in finish(assess(record, 0)).decisions]
        shares = (np.mean([each.grade == grade for each in decisions]) for grade in GRADES)
        loss = 100 * np.mean([each.loss for each in decisions])
        yield f"{level}: mean loss; grades", f"{loss:.2f}; {' / '.join(f'{s:.0%}' for s in shares)}"


def luck(game: Game, bot: str, rival: str, matches: int) -> Rows:
    found = [finish(assess(record, 0)) for record in islice(played(game, bot, rival), matches)]
    edge = np.mean([each.chances[-1] - each.start for each in found])
    lucks = np.array([each.luck for each in found])
    interval = 1.96 * lucks.std() / np.sqrt(matches)
    figures = f"{100 * edge:+.1f}; {100 * lucks.mean():+.1f} ± {100 * interval:.1f}"
    yield f"{bot} against {rival}, {matches} matches: result less start; luck", figures
