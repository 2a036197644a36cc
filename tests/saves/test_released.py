"""Saves written by releases. Every later release must open them: add files, never change one."""

import shutil
from pathlib import Path

import pytest

from dominoes_widget import Dominoes, Match
from dominoes_widget.game.tiles import written

RELEASED = Path(__file__).parent / "released"
EXPECTED = {
    "1-table.json": {
        "scores": (15, 90, 35),
        "round": 3,
        "moves": 95,
        "hand": "4-1",
        "line": "5-5 5-0 0-6 6-6 6-2 2-5 5-6 6-4 4-4 4-5 5-3 3-3 3-1 1-6",
        "next_hand": "1-0 5-0 3-0 5-5 4-2",
    },
    "1-setup.json": {
        "scores": (16, 25),
        "round": 2,
        "moves": 21,
        "hand": "1-0 6-0 5-5 5-0 4-4",
        "line": "3-6 6-6 6-4 4-0",
        "next_hand": "6-1 6-3 2-2 4-0 5-0 4-2 5-5",
    },
}


@pytest.mark.parametrize("path", sorted(RELEASED.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("opener", [Match.load, lambda path: Dominoes(save=path).match.copy()])
def test_it_opens_whole_and_the_deals_to_come_are_the_same(path, opener):
    match = opener(shutil.copy(path, "match.json"))
    found = {
        "scores": match.scores,
        "round": match.round_number,
        "moves": len(match.history),
        "hand": written(match.hands[0]),
        "line": written(match.line),
    }
    while not match.outcome:
        match.play(min(match.legal_moves, key=str))
    match.next_round()
    assert {**found, "next_hand": written(match.hands[0])} == EXPECTED[path.name]
