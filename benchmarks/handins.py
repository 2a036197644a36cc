"""A class's hand-ins against `medium`: CPU time beside `autoplay`, and peak memory."""

import os
import runpy
import tempfile
import time
from pathlib import Path

from dominoes_widget import Match, autoplay
from dominoes_widget.game.deals import derived_seed

from .measuring import SEED, Rows
from .tournaments import peak_memory

FILES, MATCHES = 80, 200
TIMEOUT = 30  # so that a busy machine forfeits nothing
HAND_IN = """
def bot(view):
    def merit(move):
        return move.tile.pips + {weight} * move.tile.is_double if move.tile else 0

    return max(view.legal_moves, key=merit)
"""


def run() -> Rows:
    with tempfile.TemporaryDirectory() as name:
        files = [Path(name, f"student{number}.py") for number in range(FILES)]
        _write(files[: FILES // 10])
        yield f"Peak memory of all processes, {FILES // 10} files", _tournament(name)[0]

        _write(files)
        # Half before and half after, so that a slow spell of the machine falls on both.
        plain = _autoplay(files[::2])
        peak, ours = _tournament(name)
        plain += _autoplay(files[1::2])
    yield f"Peak memory of all processes, {FILES} files", peak
    measure = f"CPU time over autoplay's, {FILES} files at {MATCHES} matches"
    yield measure, f"{ours / plain:.2f} times: {ours:.0f} s against {plain:.0f} s"


def _write(files: list[Path]) -> None:
    for number, path in enumerate(files):
        path.write_text(HAND_IN.format(weight=number / 10))


def _tournament(folder: str) -> tuple[str, float]:
    """Its peak memory, and the CPU time of all its processes, which Windows does not count."""
    began = sum(os.times()[2:4])
    peak = peak_memory(f"{folder!r}, 'draw', 2, {MATCHES}, {SEED}, {TIMEOUT}, against='medium'")
    return peak, sum(os.times()[2:4]) - began


def _autoplay(files: list[Path]) -> float:
    began = time.process_time()
    for path in files:
        bot = runpy.run_path(str(path))["bot"]
        for deal in range(MATCHES // 2):
            match = Match(seed=derived_seed(SEED, "deal", deal))
            autoplay(match, [bot, "medium"])
            autoplay(match, ["medium", bot])
    return time.process_time() - began
