"""A tournament's speed-up on two cores, and its memory at ten times the usual matches."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

from dominoes_widget import tournament

from .measuring import SEED, Rows, seconds

SIMPLE = {name: name for name in ("easy", "greedy", "medium")}
SEARCHING = {name: name for name in ("medium", "hard")}


def run() -> Rows:
    for bots, matches in ((SIMPLE, 200), (SIMPLE, 2000), (SEARCHING, 200)):
        one, two = (
            seconds(tournament, bots, "draw", 2, matches, SEED, None, jobs) for jobs in (1, 2)
        )
        measure = f"Speed-up on two cores: {', '.join(bots)}, {matches} matches a pairing"
        yield measure, f"{one / two:.2f} times ({one:.1f} s to {two:.1f} s)"
    for matches in (200, 2000):
        yield f"Peak memory of all processes, {matches} matches", f"{_peak(matches) / 1e6:.0f} MB"


def _peak(matches: int) -> int:
    code = f"import dominoes_widget as d; d.tournament({SIMPLE}, matches={matches}, jobs=2)"
    process, peak = psutil.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.05)
    if process.returncode:
        raise RuntimeError(f"This failed: {code}")
    return peak
