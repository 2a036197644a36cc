"""Saves written by releases. Every later release must open them: add files, never change one."""

import json
import shutil
from pathlib import Path

import pytest

from dominoes_widget import Dominoes, Match
from dominoes_widget.game.tiles import written
from dominoes_widget.saves.copies import read_copy, read_summary, summary
from dominoes_widget.saves.reader import load, read_save

RELEASED = Path(__file__).parent / "released"
IDS = {
    "1-blocked-setup.json": "0041f63fabc3",
    "1-setup.json": "4e57ebadcbdd",
    "1-table.json": "0fad522be26e",
    "2-arms.json": "a6ab309b9b89",
    "2-house-rules.json": "7285d37ab1e3",
    "3-people.json": "599f3e46cfdf",
    "3-sampled.json": "0883e6464310",
    "3-table.json": "7391d1b20d11",
    "4-coached.json": "1aa21c14135c",
    "4-taken-over.json": "c3eb711ca8eb",
}
EXPECTED = {
    "4-coached.json": {
        "scores": (0, 21, 0, 21),
        "round": 2,
        "moves": 36,
        "hand": "1-1 6-6 4-1 0-0 5-0",
        "line": "5-1 1-0 0-2 2-3 3-6 6-5 5-5 5-4 4-3 3-3 3-5",
        "next_hand": "1-1 5-4 4-2 6-3 3-1 5-1 2-2",
    },
    "4-taken-over.json": {
        "scores": (0, 0),
        "round": 1,
        "moves": 10,
        "hand": "0-0 4-1",
        "line": "6-4 4-4 4-2 2-6 6-5 5-5 5-3 3-3 3-0 0-1",
        "next_hand": "6-5 6-3 6-2 0-0 4-1 6-6 4-3",
    },
    "3-table.json": {
        "scores": (20, 15, 85),
        "round": 3,
        "moves": 42,
        "hand": "4-0 5-1 6-2 1-1",
        "line": "3-6 6-4 4-1 1-6",
        "next_hand": "6-2 6-4 5-1 4-4 6-6",
    },
    "3-sampled.json": {
        "scores": (6, 0, 6, 0),
        "round": 2,
        "moves": 4,
        "hand": "4-4 4-2 3-2 3-0 2-0 1-1",
        "line": "1-5 5-6 6-6 6-3",
        "next_hand": "2-1 5-4 3-3 3-2 4-2 6-1 6-3",
    },
    "3-people.json": {
        "scores": (39, 0, 39, 0),
        "round": 2,
        "moves": 31,
        "hand": "6-3 6-2 0-0 4-1",
        "line": "4-4 4-6 6-6 6-5 5-2 2-4",
        "next_hand": "6-1 0-0 5-4 3-2 2-1",
    },
    "1-blocked-setup.json": {
        "scores": (9, 0),
        "round": 1,
        "moves": 0,
        "hand": "1-0",
        "line": "6-6",
        "next_hand": "4-4 4-2 6-3 3-2 1-1 3-0 2-0",
    },
    "2-house-rules.json": {
        "scores": (5, 45, 5, 45),
        "round": 2,
        "moves": 28,
        "hand": "6-5 5-5 0-0",
        "line": "2-6 6-0 0-3 3-3 3-1 1-1",
        "next_hand": "2-2 6-4 6-1 1-1 6-5",
    },
    "2-arms.json": {
        "scores": (5, 10),
        "round": 1,
        "moves": 2,
        "hand": "5-0",
        "line": "6-6 6-4 4-4 4-1 1-3",
        "next_hand": "5-5 1-1 5-3 6-6 4-1 0-0 5-0",
    },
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


@pytest.mark.parametrize("name", EXPECTED)
def test_it_keeps_its_id_when_it_is_written_again(name):
    save = read_save((RELEASED / name).read_bytes(), name)
    again = read_save(save.text, name)
    assert (save.id, again.id, again.record) == (IDS[name], IDS[name], save.record)


def test_who_played_is_kept():
    people, old = (Match.load(RELEASED / name) for name in ("3-people.json", "1-table.json"))
    assert people.names == ("Ana", "Computer 1", "Bén", "Computer 2")
    assert people.played_by == ("person", "easy", "person", "mine")
    assert (old.names[0], old.played_by) == ("You", ("person", "hard", "mine"))


def test_version_4_says_whose_moves_they_are_only_as_far_as_it_knew():
    coached, taken_over = (load(RELEASED / f"4-{name}.json") for name in ("coached", "taken-over"))
    assert (coached.is_coached, coached.helped, coached.first_tries) == (True, {8}, None)
    assert (taken_over.first_tries, taken_over.record.taken_over) == ((), (0, 10))


@pytest.mark.parametrize("name", EXPECTED)
def test_matches_lists_it_as_it_is_when_replayed(name):
    path = RELEASED / name
    assert read_summary(path.read_bytes(), path) == summary(read_copy(path.read_bytes(), path))


def test_a_result_against_an_expert_that_played_as_hard_counts_against_neither():
    data = json.loads((RELEASED / "2-house-rules.json").read_text())
    assert not read_save(json.dumps(data), "").is_mixed
    data["table"]["opponents"] = ["expert"] * 3
    assert read_save(json.dumps(data), "").is_mixed
