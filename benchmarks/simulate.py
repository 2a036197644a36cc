"""`simulate` beside the `dominoes` package and OpenSpiel, by CPU time, deal and frame included."""

import random
import subprocess
import sys
from functools import partial

import pyspiel
from open_spiel.python.games import block_dominoes

from dominoes_widget import Match, View, autoplay, simulate

from .measuring import SEED, VARIANTS, Rows, cpu_seconds, interleaved
from .speed import peer_rounds

ROUNDS, RUNS = 100_000, 5
_PEAK = """
import resource
from dominoes_widget import simulate
simulate("block", ["medium"] * 4, 1_000_000, seed=1).to_frame()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""


def run() -> Rows:
    random.seed(SEED)
    for variant in VARIANTS:
        for level in "easy", "greedy", "medium":
            _rate(variant, level, 10)  # builds the lookup arrays
            ratio, ours, peer = interleaved(partial(_rate, variant, level), peer_rounds, RUNS)
            measure = f"{variant}, four of {level}: rounds a second, to those of `dominoes`"
            yield measure, f"{ratio}: {ours:,.0f} against {peer:,.0f}"
    ratio, ours, peer = interleaved(partial(_rate, "block", "easy", players=2), _open_spiel, RUNS)
    yield "block, two of easy, to OpenSpiel's", f"{ratio}: {ours:,.0f} against {peer:,.0f}"

    many, few = (partial(_seconds, "block", ["medium"] * 4, n) for n in (10 * ROUNDS, ROUNDS))
    yield "Time for a million rounds, to that for a tenth", interleaved(many, few, 3)[0]
    own = partial(_seconds, "block", [_first_move] * 2, 500)
    yield "Time with a bot of one's own, to autoplay's", interleaved(own, _autoplay, RUNS)[0]
    peak = subprocess.check_output([sys.executable, "-c", _PEAK], stderr=subprocess.DEVNULL)
    yield "The process's peak memory, for a million rounds and their frame", f"{int(peak)} MB"


def _seconds(variant: str, bots: list[object], rounds: int) -> float:
    return cpu_seconds(lambda: simulate(variant, bots, rounds, seed=SEED).to_frame())


def _rate(variant: str, level: str, rounds: int = ROUNDS, players: int = 4) -> float:
    return rounds / _seconds(variant, [level] * players, rounds)


def _first_move(view: View) -> object:
    return view.legal_moves[0]


def _autoplay() -> float:
    matches = (Match("block", seed=seed) for seed in range(500))
    return cpu_seconds(lambda: [autoplay(each, [_first_move] * 2, rounds=1) for each in matches])


def _open_spiel() -> float:
    def play(state: pyspiel.State) -> None:
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))

    game = block_dominoes.BlockDominoesGame()
    return 500 / cpu_seconds(lambda: [play(game.new_initial_state()) for _ in range(500)])
