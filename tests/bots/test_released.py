"""A seed gives the moves and the figures that it gave in release 0.1.0, which wrote the file."""

import json
import random
from pathlib import Path

import pytest

from dominoes_widget import Match, analyse, autoplay

CASES = json.loads(Path(__file__).with_name("released.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['variant']}-{case['players']}")
def test_the_levels_play_and_judge_as_released(case):
    levels = ["hard", "medium", "greedy", "easy"][: case["players"]]
    match = autoplay(Match(case["variant"], case["players"], target=40, seed=5), levels)
    assert " ".join(map(str, match.history)) == case["moves"]

    earlier = match.at(case["ply"])
    frame = analyse(earlier.view(earlier.turn), random.Random(1))
    assert list(frame.index) == list(case["analysis"])
    for move, figures in case["analysis"].items():
        found = frame.loc[move, ["wins_match", "wins_round", "net_points"]]
        assert list(found) == pytest.approx(figures)
