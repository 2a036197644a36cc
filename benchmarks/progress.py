"""`progress` on a full folder, taps beside its work, and how often its words are right."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from dominoes_widget import progress, saved_matches
from dominoes_widget.reviews.findings import trend
from tests.reviews.folders import played_by
from tests.widget.kernels import ask, at_a_choice, in_new_kernel, step

from .measuring import SEED, Rows, cpu_seconds, interleaved

MATCHES, TAPS, FOLDERS = 200, 30, 1000
SIZES = 5, 10, 20, 50


def run() -> Rows:
    with tempfile.TemporaryDirectory() as top:
        easy = played_by(["easy"] * MATCHES, Path(top, "easy"), target=100, first_seed=SEED)
        hard = played_by(["hard"] * max(SIZES), Path(top, "hard"), target=100, first_seed=SEED)
        yield from _speed(easy, hard)
        yield from _trends(easy, hard)


def _speed(easy: Path, hard: Path) -> Rows:
    game, slices = at_a_choice(in_new_kernel("block", save=hard / "table.json")), []
    ask(game, "progress", person=0, isFirst=True)

    def tap(is_reviewing: bool) -> float:
        if is_reviewing:
            slices.append(cpu_seconds(lambda: ask(game, "progress", person=0, isFirst=False)))
        time.sleep(0.15)  # as a person plays, so that no snapshot is left out
        taken = cpu_seconds(step, game)
        game.undo()
        return taken

    ratio, busy, idle = interleaved(lambda: tap(True), lambda: tap(False), TAPS)
    result = f"{ratio}: {1000 * busy:.1f} ms against {1000 * idle:.1f} ms"
    yield "A move between slices of reviewing, as a ratio to one with none", result
    yield "A slice", f"{1000 * statistics.median(slices):.0f} ms, at most {1000 * max(slices):.0f}"

    first = cpu_seconds(progress, easy)
    yield f"The first `progress()` of {MATCHES} matches", f"{first / MATCHES:.2f} s a match"
    ratio, ours, listing = interleaved(
        lambda: cpu_seconds(lambda: repr(progress(easy))),
        lambda: cpu_seconds(saved_matches, easy),
        15,
    )
    result = f"{ratio}: {1000 * ours:.0f} ms against {1000 * listing:.0f} ms"
    yield "A later one with its text, as a ratio to `saved_matches()`", result


def _trends(*folders: Path) -> Rows:
    """Each folder is drawn from the matches that were really played and reviewed."""
    rng = random.Random(SEED)
    easy, hard = (progress(folder)._found.matches for folder in folders)
    sizes = ", ".join(map(str, SIZES))
    players = {
        "always `easy`": lambda n: rng.sample(easy, n),
        "always `hard`": lambda n: rng.sample(hard, n),
        "`easy` and then `hard`": lambda n: rng.sample(easy, n // 2) + rng.sample(hard, n - n // 2),
    }
    for name, matches in players.items():
        told = (statistics.fmean(trend(matches(n)) != 0 for _ in range(FOLDERS)) for n in SIZES)
        shares = ", ".join(f"{share:.1%}" for share in told)
        yield f"Told of a trend after {sizes} matches, if {name}", shares
