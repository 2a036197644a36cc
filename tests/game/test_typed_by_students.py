"""What people type at a match without reading the reference."""

import dataclasses
import json

import pandas as pd
import pytest

from dominoes_widget import TILES, Match, Move, Tile, odds
from tests.playing import finished, moments, state


def test_history_makes_a_frame():
    match = finished(target=20, seed=1, spinner=True)
    frame = pd.DataFrame(match.history)
    assert list(frame["move"]) == [event.move for event in match.history]
    assert list(frame["open_ends"]) == [event.open_ends for event in match.history]
    assert dataclasses.asdict(match.view(0))["hand"] == match.view(0).hand


def test_text_finds_a_tile_or_a_move():
    match = Match.setup("draw", ["4-2 6-1 0-0", 3], "6-5 5-4", boneyard="3-3")
    for tiles in (match.hands[0], match.view(0).hand, TILES):
        assert ("4-2" in tiles, "[2|4]" in tiles, "cat" in tiles) == (True, True, False)
    assert ("3-3" in match.hands[0], "3-3" in match.boneyard) == (False, True)
    assert ("5-6" in match.line, "6-5" in match.view(0).unseen) == (True, False)
    moves = match.legal_moves
    assert all(asked in moves for asked in ("4-2", "2-4@end", Tile("6-1"), Move("4-2@end")))
    assert [Move(text) in moves for text in ("4-2", "4-2@start", "0-0")] == [True, False, False]
    assert not any(asked in moves for asked in ("4-2@start", "0-0", "draw", "cat", None))
    match.play("4-2")
    assert ("4-2" in match.hands[0], "6-1" in match.hands[0]) == (False, True)


def test_unicode_tiles():
    assert Tile("🁅") == Tile("🁷") == Tile("6-2")
    assert Match.setup("draw", ["🀱🀹", 3], "🁅🁠 🁗").line == ((2, 6), (6, 5), (5, 3))


def test_open_ends_are_a_dict_that_cannot_be_changed():
    ends = Match.setup("draw", [3, 3], "6-4").open_ends
    assert json.dumps(ends) == '{"start": 6, "end": 4}'
    with pytest.raises(TypeError, match="cannot be changed"):
        ends["start"] = 1


def test_at_gives_the_match_before_each_move_with_what_had_been_seen():
    before = [state(m) for m in moments(Match("block", target=40, seed=1)) if not m.outcome]
    match = finished("block", target=40, seed=1)
    assert [state(match.at(ply)) for ply in range(len(match.history))] == before
    assert (state(match.at(-1)), state(match.at(len(before)))) == (before[-1], state(match))
    ply, passed = next(pair for pair in enumerate(match.history) if pair[1].action == "pass")
    assert (
        odds(match.at(ply + 1).view(1 - passed.seat)).has_number(passed.seat, passed.ends[0]) == 0
    )
    with pytest.raises(ValueError, match="ply must be"):
        match.at(len(before) + 1)
