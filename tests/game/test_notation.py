import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

from dominoes_widget import Match, Move, Tile
from tests.playing import SET, texts


@pytest.mark.parametrize(
    "typed",
    [
        "6-4",
        "4-6",
        "6|4",
        "[6|4]",
        "6:4",
        "6/4",
        "64",
        "6–4",
        " 6 - 4 ",
        "(6, 4)",
        (6, 4),
        [4, 6],
        "<4:6>",
        "(6.0, 4.0)",
        (6.0, np.float32(4)),
        np.array([6, 4]),
    ],
)
def test_a_tile_as_people_type_it(typed):
    assert str(Tile(typed)) == "6-4"
    assert Move(typed).tile == Tile(4, 6)
    assert Match.setup("draw", [[typed], 7]).hands[0] == (Tile(6, 4),)


def test_a_tile_equals_itself_turned_round():
    assert len({Tile(6, 4), Tile(4, 6), Tile(np.int64(4), 6)}) == 1
    assert (Tile("6-4").pips, Tile("6-4").is_double, Tile("3-3").is_double) == (10, False, True)


@pytest.mark.parametrize(
    "typed",
    [
        "7-1",
        "67",
        "6-",
        "",
        "6-4-2",
        "66-4",
        (6,),
        (6, -1),
        (True, 1),
        (1.5, 2),
        ("6", "4"),
        None,
        6,
    ],
)
def test_what_is_no_tile(typed):
    with pytest.raises(ValueError, match=r"is not a tile.*0 to 6"):
        Tile(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "6-4 5-5",
        "6|4, 5|5",
        "[6|4][5|5]",
        "[(6, 4), (5, 5)]",
        "6|4-5|5",
        "[6|4] - [5|5]",
        "6:4\r5:5",
        "64 55.",
        "6/4 5/5",
        "<4:6> <5:5>",
        "[(6.0, 4.0), (5.0, 5.0)]",
    ],
)
def test_several_tiles_in_one_string(typed):
    assert texts(Match.setup("draw", [typed, 7]).hands[0]) == ["6-4", "5-5"]


@pytest.mark.parametrize(
    ("typed", "text", "tile", "end"),
    [
        (" 4|6 @ START ", "6-4@start", (6, 4), "start"),
        ("6-4@end", "6-4@end", (6, 4), "end"),
        ("4-6", "6-4", (6, 4), None),
        ("Draw", "draw", None, None),
        (" PASS", "pass", None, None),
    ],
)
def test_moves(typed, text, tile, end):
    move = Move(typed)
    assert (str(move), move.tile, move.end) == (text, tile, end)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["6-4@left"], "not an end"),
        (["6-4", True], "not an end"),
        (["draw", "end"], "takes no end"),
        (["6-4@start", "end"], "already names an end"),
        (["knock"], "not a move"),
    ],
)
def test_what_is_no_move(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Move(*arguments)


@pytest.mark.parametrize("typed", ["All Fives", "all_fives", " ALL-FIVES ", "allfives"])
def test_variants_as_people_type_them(typed):
    assert Match(typed).variant == "all-fives"


def test_a_set_of_moves_has_one_order_in_every_process():
    moves = Match.setup("block", ["6-1 6-2 6-3 6-4 6-5", 3], "6-6").legal_moves
    code = f"from dominoes_widget import Move; print(set({moves}))"
    other = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert other.stdout.strip() == str(set(moves))


@pytest.mark.parametrize("value", [Tile(6, 4), Move("6-4@end"), Move("draw")])
def test_values_survive_copying(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"variant": "muggins"}, "Choose 'draw', 'block', 'all-fives'"),
        ({"players": 5}, "players must be a whole number from 2 to 4, not 5"),
        ({"players": "2"}, "players must be"),
        ({"target": 0}, "target must be a whole number from 1 to 10,000"),
        ({"target": 10**5000}, "target must be"),
        ({"target": True}, "target must be"),
        ({"seed": 1.5}, "seed must be"),
        ({"deals": 3}, "deals must be"),
        ({"deals": [SET[:-1]]}, "Deal 1 needs all 28 tiles and has 27. It lacks 6-6"),
        ({"deals": [SET, [*SET[:-1], "0-0"]]}, "Deal 2 holds 0-0 twice"),
    ],
)
def test_wrong_arguments_say_what_is_allowed(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Match(**arguments)
