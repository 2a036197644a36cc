"""A tournament's speed-up on two cores, and its memory at ten times the usual matches."""

import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import psutil

from dominoes_widget import tournament

from .measuring import SEED, Rows, interleaved, seconds

SIMPLE = {name: name for name in ("easy", "greedy", "medium")}
SEARCHING = {name: name for name in ("medium", "hard")}
RUNS = 3


def run() -> Rows:
    for bots, matches in ((SIMPLE, 200), (SEARCHING, 60)):
        measure = f"Speed-up on two cores: {', '.join(bots)}, {matches} matches a pairing"
        yield measure, _speed_up(bots, matches)
    for matches in (200, 2000):
        peak = peak_memory(f"{SIMPLE}, matches={matches}")
        yield f"Peak memory of all processes, {matches} matches", peak


def _speed_up(bots: dict[str, str], matches: int) -> str:
    play = partial(tournament, bots, "draw", 2, matches, SEED, None)
    ratio, one, two = interleaved(lambda: seconds(play, 1), lambda: seconds(play, 2), RUNS)
    return f"{ratio}: {one:.1f} s to {two:.1f} s"


def peak_memory(arguments: str) -> str:
    code = f"import dominoes_widget as d; assert not d.tournament({arguments}, jobs=2).faults"
    process, peak = psutil.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.5)
    if process.returncode:
        raise RuntimeError(f"This failed: {code}")
    return f"{peak / 1e6:.0f} MB"
