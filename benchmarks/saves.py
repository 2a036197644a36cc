"""A turn and a load in a usual match and in far longer ones, and a folder full of matches."""

import json
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from dominoes_widget import Dominoes, Match, autoplay
from tests.playing import ROUNDS
from tests.widget.kernels import ask, in_new_kernel, snapshot, step

from .measuring import SEED, Rows, interleaved, median_seconds, seconds

USUAL_MOVES = 150
TURNS = 100
MATCHES = 1000


def run() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        yield from _turns(Path(folder))
        yield from _loads()
        yield from _folders(Path(folder))


def _turns(folder: Path) -> Rows:
    usual, long = (_Turns(moves, folder) for moves in (USUAL_MOVES, 10 * USUAL_MOVES))
    ratio, slow, fast = interleaved(long.timed, usual.timed, TURNS)
    lengths = f"after {10 * USUAL_MOVES:,} moves, as a ratio to one after {USUAL_MOVES}"
    yield f"A turn's time {lengths}", f"{ratio}: {1000 * slow:.1f} ms against {1000 * fast:.1f} ms"
    more, fewer = statistics.mean(long.sizes), statistics.mean(usual.sizes)
    sizes = f"{more / fewer:.2f} times: {more / 1000:.1f} kB against {fewer / 1000:.1f} kB"
    yield f"A turn's bytes {lengths}", sizes


class _Turns:
    """A saved table with a browser listening. Each turn is taken back, so the length holds."""

    def __init__(self, moves: int, folder: Path) -> None:
        whole = autoplay(Match("draw", 2, 10_000, SEED), ["medium", "medium"])
        # From a round's first move, so that both have a line of the same length.
        rounds = [event.round for event in whole.history]
        self._game = Dominoes(whole.at(rounds.index(rounds[moves]) + 8), save=folder / f"{moves}")
        self._rng = random.Random(SEED)
        self.sizes: list[int] = []
        self._sent: list[object] = []
        ask(self._game, "copy")
        self._game._send = lambda message, buffers=None: self._sent.append(message)

    def timed(self) -> float:
        game = self._game
        time.sleep(0.15)  # as a person plays, so that no snapshot is left out
        self._sent.clear()
        taken = seconds(game.play, self._rng.choice(game.legal_moves))
        self.sizes.append(len(json.dumps(self._sent)))
        game.undo()
        snapshot(game)
        return taken


def _loads() -> Rows:
    """A round that nobody wins can be played again for ever."""
    tie = ROUNDS["two of three tie for lightest"]
    data = json.loads(Match(tie["variant"], tie["players"], 10_000).to_json())

    def load(rounds: int) -> float:
        repeated = {"deals": [tie["deal"]] * rounds, "rounds": [tie["moves"]] * rounds}
        return seconds(Match.from_json, json.dumps(data | repeated))

    ratio, long, short = interleaved(lambda: load(8000), lambda: load(2000), 5)
    yield (
        "Loading 8,000 rounds, as a ratio to 2,000",
        f"{ratio}: {long:.1f} s against {short:.1f} s",
    )


def _folders(top: Path) -> Rows:
    sizes = 1, 10, MATCHES
    for size in sizes:
        (top / f"with {size}").mkdir()
        game = _opened(top, size)
        for seed in range(size - 1):
            step(game).new_match(seed=seed)
        game.new_match(seed=SEED)
        step(game, 3)

    def turn(size: int) -> float:
        game = _opened(top, size)
        taken = seconds(step, game)
        game.undo()
        return taken

    ratio, many, one = interleaved(lambda: turn(MATCHES), lambda: turn(1), TURNS)
    result = f"{ratio}: {1000 * many:.1f} ms against {1000 * one:.1f} ms"
    yield f"A turn with {MATCHES:,} matches in the folder, as a ratio to one with 1", result
    ratio, many, ten = interleaved(
        *(lambda n=n: seconds(_opened, top, n) for n in (MATCHES, 10)), 25
    )
    result = f"{ratio}: {1000 * many:.1f} ms against {1000 * ten:.1f} ms"
    yield f"Opening the table with {MATCHES:,}, as a ratio to opening it with 10", result

    taken = median_seconds(ask, _opened(top, MATCHES), "matches")
    files = list(top.glob(f"with {MATCHES}/*/*.json"))
    plain = median_seconds(lambda: [json.loads(file.read_bytes()) for file in files])
    result = f"{taken / plain:.1f} times: {1000 * taken:.0f} ms against {1000 * plain:.0f} ms"
    yield f"Listing {len(files):,} matches, as a ratio to parsing their files", result


def _opened(top: Path, size: int) -> Dominoes:
    os.environ["JPY_SESSION_NAME"] = str(top / f"with {size}/play.ipynb")
    return in_new_kernel("block", opponents="easy")
