"""Loading and saving a usual match, and one ten times as long."""

import random
import statistics
import tempfile
from pathlib import Path

from dominoes_widget import Dominoes, Match, autoplay

from .measuring import SEED, Rows, median_seconds, seconds

USUAL_MOVES = 150


def run() -> Rows:
    with tempfile.TemporaryDirectory() as folder:
        for moves in (USUAL_MOVES, 10 * USUAL_MOVES):
            match, path = _match_of(moves), Path(folder, f"{moves}.json")
            match.save(path)
            load = median_seconds(Match.load, path)
            loading = f"{1000 * load:.1f} ms, {1e6 * load / moves:.0f} µs a move"
            yield f"Load {moves} moves ({path.stat().st_size / 1000:.1f} kB)", loading
            saved, unsaved = _turn_seconds(match, path), _turn_seconds(match, False)
            turn = f"{1000 * saved:.1f} ms, against {1000 * unsaved:.1f} ms with save=False"
            yield f"A turn and its answer after {moves} moves", turn


def _match_of(moves: int) -> Match:
    match = Match("draw", 2, 10_000, SEED)
    for event in autoplay(match, ["medium", "medium"]).history[:moves]:
        if match.outcome:
            match.next_round()
        match.play(event.move)
    return match


def _turn_seconds(match: Match, save: Path | bool) -> float:
    game, rng, times = Dominoes(match, save=save), random.Random(SEED), []
    while len(times) < 30:
        if game.match.outcome:
            game.next_round()
        else:
            times.append(seconds(game.play, rng.choice(game.match.legal_moves)))
    game.close()
    return statistics.median(times)
