import random
import re

import numpy as np
import pytest

from dominoes_widget import TILES, Match, Rules, View
from dominoes_widget.envs import FIELDS, observe
from tests.playing import ROOT

from .test_environments import under_all_rules

HANDS = ["6-6 6-4 5-4 4-1 3-2 2-0 1-1", "5-5 5-2 5-0 2-2 2-1 1-0 0-0"]


def part(view, name, width=None):
    values = observe(view)[FIELDS[name]]
    return [list(np.flatnonzero(row)) for row in values.reshape(-1, width)] if width else values


def test_a_known_position():
    match = Match.setup(
        "all-fives", ["5-1 3-3", 4, 2], "6-4 4-4 4-2", 0, scores=[30, 75, 200], spinner=True
    )
    view = match.view(0)
    assert [str(TILES[i]) for i in part(view, "hand", 28)[0]] == ["3-3", "5-1"]
    assert [str(TILES[i]) for i in part(view, "table", 28)[0]] == ["4-2", "4-4", "6-4"]
    assert (part(view, "ends", 7), part(view, "spinner", 7)) == ([[6], [2], [4], []], [[4]])
    assert part(view, "count") * 35 == pytest.approx([8])
    assert part(view, "rules").tolist() == [1, 1, 0, 1, 1, 0]
    assert part(match.view(1), "hand_sizes") * 28 == pytest.approx([4, 2, 2, 0])
    assert part(match.view(1), "scores") == pytest.approx([0.5, 1, 0.2, 0])
    assert part(match.view(1), "turn").tolist() == [0, 0, 1, 0]


def test_hidden_tiles_change_nothing():
    one, other = (Match.setup("draw", [HANDS[0], 7], "6-5", seed=seed) for seed in (1, 2))
    assert one.hands != other.hands
    assert (observe(one.view(0)) == observe(other.view(0))).all()


def test_what_draws_show_and_what_a_kept_tile_takes_back():
    match = Match.setup("draw", HANDS, boneyard="6-3 6-5 5-1 4-2", seed=0)
    lacks = []
    for move in ["6-6", "draw", "6-3@end", "6-4@start", "draw", "draw", "draw", "4-2@start"]:
        match.play(move)
        lacks.append(part(match.view(0), "lacks", 7)[1])
    assert lacks == [[], [], [6], [6], [], [], [], [3, 4]]
    assert part(match.view(0), "missed", 7) == [[], [3, 4, 6], [], []]
    assert part(match.view(0), "laid")[:14] * 8 == pytest.approx(
        [0, 0, 0, 0, 1, 0, 3, 0, 0, 1, 1, 1, 0, 1]
    )


@under_all_rules
def test_a_seat_never_holds_a_number_that_it_is_said_to_lack(rules):
    rng, said = random.Random(1), 0
    for seed in range(10):
        match = Match(rules, seed=seed)
        while match.legal_moves:
            match.play(rng.choice(match.legal_moves))
            for hand, numbers in zip(match.hands, part(match.view(0), "lacks", 7), strict=False):
                assert {number for tile in hand for number in tile}.isdisjoint(numbers)
                said += len(numbers)
    assert said


def test_the_docs_give_every_field_its_place():
    page = (ROOT / "docs/environments.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d+):(\d+) \|", page, re.M)
    assert {name: slice(int(start), int(stop)) for name, start, stop in rows} == FIELDS


def test_four_doubles_on_a_spinner_stay_inside_the_space():
    view = View.setup(
        Rules("all-fives", spinner=True, hand_size=7),
        hand="2-2 6-2 4-2 5-5 3-3 0-0 1-1",
        moves="2-2 5-2@start 6-2@end 6-6@end 4-2@top 3-2@bottom 5-5@start 4-4@top 3-3@bottom",
    )
    assert (view.count, observe(view).max()) == (36, 1)
