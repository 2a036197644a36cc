"""How the time to read a written view grows with its moves."""

import time
from functools import partial
from itertools import count, islice

from dominoes_widget import Match, View, autoplay

from .measuring import SEED, Rows, interleaved

ROUNDS, REPEATS = 20, 10
GAMES = {
    "Draw, two players": {"variant": "draw"},
    "All Fives, four players, spinner": {"variant": "all-fives", "players": 4, "spinner": True},
}


def run() -> Rows:
    for name, game in GAMES.items():
        matches = (Match(**game, seed=seed) for seed in count(SEED))
        played = (autoplay(match, ["easy"] * match.players, rounds=1) for match in matches)
        rounds = list(islice((each for each in played if len(each.history) >= 40), ROUNDS))
        whole = [each.view(0).to_text() for each in rounds]
        tenth = [each.at(len(each.history) // 10).view(0).to_text() for each in rounds]
        ratio, long, short = interleaved(partial(_reading, whole), partial(_reading, tenth), 3)
        times = f"{1000 * long:.2f} ms against {1000 * short:.2f} ms"
        yield (
            f"{name}: a round of 40 moves or more, as a ratio to its first tenth",
            f"{ratio}; {times}",
        )


def _reading(texts: list[str]) -> float:
    began = time.process_time()
    for text in texts * REPEATS:
        View.from_text(text)
    return (time.process_time() - began) / (len(texts) * REPEATS)
