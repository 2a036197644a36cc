"""The levels at the four other games, and what a first Hint costs under rules never seen before."""

import statistics
import subprocess
import sys

from dominoes_widget import Rules

from .measuring import Rows
from .strength import duel

MATCHES = {"latin": 400, "puerto-rican": 120, "jamaican": 200, "fives-and-threes": 600}
RUNS = 5
# In a new process: the CPU time of the first Hint, and the mean of the later ones in four rounds.
_HINTS = """
import sys, time
from dominoes_widget import Match, Rules, autoplay
from dominoes_widget.reviews import hint
match = Match(eval(sys.argv[1]), seed=2026)
match = autoplay(match, ["medium"] * match.players, rounds=4)
views = [match.at(ply).view(event.seat) for ply, event in enumerate(match.history)]
times = []
for view in (view for view in views if len(view.legal_moves) > 1):
    began = time.process_time()
    hint(view)
    times.append(time.process_time() - began)
print(times[0], sum(times[1:]) / len(times[1:]))
"""
# Each with trained spinner rules that have as many seats, and score in play if these do.
NEW_RULES = {
    "Rules('puerto-rican', capicua=25)": "Rules('block', 4, teams=True, spinner=True)",
    "Rules('fives-and-threes', hand_size=6)": "Rules('all-fives', spinner=True)",
    "Rules('all-fives', 3, spinner=True, finish='at-once')": "Rules('all-fives', 3, spinner=True)",
}


def run() -> Rows:
    yield from hint_rows()
    for game, matches in MATCHES.items():
        yield duel("hard", "medium", Rules(game), 100 if Rules(game).teams else 2000)
        yield duel("expert", "hard", Rules(game), matches)


def hint_rows() -> Rows:
    for pair in NEW_RULES.items():
        runs = [[_hint_times(rules) for rules in pair] for _ in range(RUNS)]
        for index, which in enumerate(["The first Hint", "Later ones"]):
            new, old = (statistics.median(run[side][index] for run in runs) for side in (0, 1))
            ratio = statistics.median(ours[index] / theirs[index] for ours, theirs in runs)
            times = f"{ratio:.2f} times: {1000 * new:.0f} ms against {1000 * old:.0f} ms"
            yield f"{which}, {pair[0]} to {pair[1]}", times


def _hint_times(rules: str) -> list[float]:
    return [*map(float, subprocess.check_output([sys.executable, "-c", _HINTS, rules]).split())]
