"""A class's hand-ins against `medium`: CPU time beside `autoplay`, and peak memory."""

import os
import runpy
import tempfile
import time
from pathlib import Path

from dominoes_widget import Match, autoplay, tournament
from dominoes_widget.game.deals import derived_seed

from .measuring import SEED, Rows, in_turns
from .tournaments import peak_memory

FILES, MATCHES, RUNS = 80, 200, 3
HAND_IN = """
def bot(view):
    def merit(move):
        return move.tile.pips + {weight} * move.tile.is_double if move.tile else 0

    return max(view.legal_moves, key=merit)
"""


def run() -> Rows:
    with tempfile.TemporaryDirectory() as name:
        folder, wins = Path(name), set[int]()
        for files, matches in ((FILES // 10, MATCHES), (FILES, MATCHES // 10), (FILES, MATCHES)):
            for number in range(files):
                (folder / f"student{number}.py").write_text(HAND_IN.format(weight=number / 10))
            peak = peak_memory(f"{name!r}, matches={matches}, against='medium'")
            yield f"Peak memory of all processes, {files} files at {matches} matches", peak

        ratio, ours, plain = in_turns(
            lambda: _tournament(folder, wins), lambda: _autoplay(folder, wins), RUNS
        )
    if len(wins) != 1:
        raise RuntimeError(f"They did not play the same matches: the totals of wins are {wins}.")
    measure = f"CPU time over autoplay's, {FILES} files at {MATCHES} matches"
    yield measure, f"{ratio}: {ours:.0f} s against {plain:.0f} s"


def _tournament(folder: Path, wins: set[int]) -> float:
    began = sum(os.times()[:4])  # with the workers', which Windows does not count
    result = tournament(folder, matches=MATCHES, seed=SEED, jobs=2, against="medium")
    wins.add(int(result.to_frame()["wins"].sum()))
    return sum(os.times()[:4]) - began


def _autoplay(folder: Path, wins: set[int]) -> float:
    began, won = time.process_time(), 0
    for path in folder.glob("*.py"):
        bot = runpy.run_path(str(path))["bot"]
        for deal in range(MATCHES // 2):
            match = Match(seed=derived_seed(SEED, "deal", deal))
            won += autoplay(match, [bot, "medium"]).winner == 0
            won += autoplay(match, ["medium", bot]).winner == 1
    wins.add(won)
    return time.process_time() - began
