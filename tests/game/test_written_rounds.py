"""A round from one seat's account of it, held to the match that the account came from."""

import random
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dominoes_widget import IllegalMoveError, Match, Move, Tile, View, analyse, autoplay, bots, odds
from dominoes_widget.game.rules import Uncounted
from tests.game.seeds import half_long
from tests.playing import SET, moments, random_rules, short_target, texts

HAND = "6-6 6-4 5-4 4-1 3-2 2-0 1-1"


def accounts(config, seed, rounds=2):
    """The real view at each ply, with what a player would write down. After round 1, seat 1's."""
    for match in moments(Match(**config, seed=seed), seed):
        if match.round_number > rounds:
            return
        if not (history := match.view(0).history):
            first = match.copy()
        for seat in range(match.players) if match.round_number == 1 else [1]:
            boneyard, moves = iter(first.boneyard), []
            for event in history:
                drawn = event.action == "draw" and next(boneyard)
                moves.append(f"draw:{drawn}" if drawn and event.seat == seat else str(event))
            view = match.view(seat)
            start = {"opener": first.turn, "scores": first.scores, "seat": seat}
            start |= {"forced_opening": view.forced_opening, "hand": first.hands[seat]}
            yield view, {**config, **start, "moves": moves}


def config_of(seed):
    rules = random_rules(seed)
    return {"variant": rules, "target": short_target(rules)}


@pytest.mark.parametrize("seed", half_long(range(24)))
def test_an_account_gives_the_real_view_at_every_ply_and_seat(seed):
    before = {}
    for real, told in accounts(config_of(seed), seed):
        view = View.setup(**told)
        if told["moves"]:
            assert before[real.seat].after(told["moves"][-1]) == view
        before[real.seat] = view
        if real.outcome and (view.outcome is None or isinstance(view.outcome, Uncounted)):
            assert view.outcome or (real.rules.draws, real.outcome.reason) == (False, "blocked")
            winner, points = real.outcome.winner, real.outcome.points
            view = view.after(
                "nobody scores" if winner is None else f"seat {winner} scores {points}"
            )
        assert (view, hash(view), view.drawn) == (real, hash(real), real.drawn)
        assert view.history == real.history or real.round_number > 1


@pytest.mark.parametrize("seed", half_long(range(100, 112)))
def test_an_altered_account_is_refused_by_move_or_else_some_deal_plays_it(seed):
    """What is accepted is dealt and replayed by the real rules, so nothing impossible passes."""
    rng, refused, accepted = random.Random(1), 0, 0
    for _, told in rng.choices(list(accounts(config_of(seed), seed, rounds=1)), k=20):
        moves, tile = list(told["moves"]), rng.choice(SET)
        index = rng.randint(max(0, len(moves) - 2), len(moves))
        moves[index : index + 1] = [rng.choice(["pass", "draw", f"draw:{tile}", *texts(SET)])]
        for last in (moves[-1], "pass", "draw", *texts(rng.sample(SET, 3))):
            try:
                view = View.setup(**{**told, "moves": [*moves[:-1], last]})
            except IllegalMoveError as error:
                refused += int(re.match(r"Move (\d+) \(.+\): \S+ ", str(error))[1]) > 0
            else:
                if not view.outcome:
                    [match] = odds(view).sample(1, seed=0, as_matches=True)
                    assert match.view(view.seat) == view
                    accepted += 1
    assert refused > accepted > 0


@pytest.mark.parametrize(
    "moves",
    [
        "6|6, 6|3, 3|2, 2|5",
        "[6|6]\u200b[6|3][3|2][2|5]",
        "6:6\r\n6:3\r3:2\u20282:5\n",
        "\ufeff6–6; 3-6 @ END; 2-3@End; (5, 2).",
        "6|6-6|3-3|2-2|5",
        "1. 6-6  2. 6-3  3) 3-2  4) 2-5",
        "🁡🁞🁈🁄",
        "66 63 32 25",
        "66. 6-3@end. 32. 25.",
        "66. 63. 32. 52.",
        "6/6, 6/3, 3/2, 2/5",
        "6-6! 6-3? 3-2?! {a remark, on 5-5} 5-2. # and\tmore",
        "Double six -> six-three → three-two, then 5-2 on the 2",
        "<6:6> <3:6> (3.0, 2.0) [5.0, 2.0]",
        "6:6-6:3-3:2-2: 5",
        "6-6 63, 3-2 25",
        [(6.0, 6.0), (np.int64(6), np.int64(3)), [3, 2], "<5:2>"],
        np.array([[6.0, 6.0], [6.0, 3.0], [3.0, 2.0], [2.0, 5.0]]),
        ["6-6", (6, 3), Tile("3-2"), Move("5-2@end")],
    ],
)
def test_moves_as_people_type_them(moves):
    clean = View.setup("block", 2, HAND, "6-6 6-3@end 3-2@end 5-2@end")
    assert View.setup("Block", 2, HAND.replace("-", "|").replace(" ", "-"), moves) == clean


@pytest.mark.parametrize(
    "moves",
    [
        "Draw 3. 6-3",
        "draws 3, 6-3",
        "drew three tiles then plays 6-3",
        "3 draws; 63",
        "draw x3 6-3",
        "draw (3) 6-3",
        "draw: 3 6-3",
        "draw twice, draw 63",
        "2. draw 3. 6-3 3. {my turn}",
        "2. draw 3. draw 4. draw 5. 6-3",
        "2) draw 3) draw 2 4) 6-3",
    ],
)
def test_several_draws(moves):
    view = View.setup("draw", 2, HAND, "6-6")
    assert view.after(moves) == view.after("draw draw draw 6-3")


@pytest.mark.parametrize("word", ["knock", "Knocks.", "passes", "PASO", "(pass)"])
def test_words_for_a_pass(word):
    assert View.setup("block", 2, HAND, f"6-6 {word}").history[-1].action == "pass"


def test_numbers_past_nine_are_told_from_tiles():
    moves = ["66", "63", "32", "21", "11", "15", "54", "42", "20", "10", "14", "44"]
    clean = View.setup("block", 2, HAND, moves)
    for text in ("{1}.", "{0}. {1}", "{0}.{1}", "{0}. {1}.", "{0}) {1[0]}-{1[1]}"):
        written = " ".join(text.format(*pair) for pair in enumerate(moves, 1))
        assert View.setup("block", 2, HAND, written) == clean
    assert View.setup("block", 2, HAND, moves[:-1]).after("12. 4-4") == clean


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \u2028 "])
def test_a_number_is_never_taken_from_the_next_line(line_end):
    lines = ["1. 6-6 6-3", "3. 3-2 draw", "5. 2-1 1-1", "7. 1-5 5-4", "9. 4-4 4-1", "11. 1-0"]
    clean = View.setup("draw", 2, HAND, "6-6 6-3 3-2 draw 2-1 1-1 1-5 5-4 4-4 4-1 1-0")
    assert View.setup("draw", 2, HAND, line_end.join(lines)) == clean
    text = line_end.join(["Game: Draw", "Players: 2", f"Hand: {HAND}", "Moves:", *lines])
    assert View.from_text(text) == clean


def test_an_error_after_a_view_from_a_match_has_the_moves_own_number():
    match = next(match for match in moments(Match(seed=1)) if len(match.history) == 6)
    for wrong in ("6-7", "banana", match.history[0].tile):
        with pytest.raises(ValueError, match=r"^Move 7\b"):
            match.view(0).after(wrong)


def test_a_locked_line_with_tiles_left_to_draw_says_so():
    locked = Match.setup("draw", ["5-5", "4-4"], "6-6 6-5 5-4 4-6 6-3 3-2 2-6 6-1 1-0 0-6", seed=1)
    for read in (locked.view(0).after, lambda end: Match.from_text(locked.to_text() + end)):
        with pytest.raises(IllegalMoveError, match="seat 0 must first draw the boneyard's 16"):
            read("blocked")


@pytest.mark.parametrize(
    ("variant", "moves", "message"),
    [
        (
            "block",
            "6-6 6-6",
            r"Move 2 \(6-6 by seat 1\): 6-6 is already on the table, since move 1",
        ),
        ("block", "6-6 5-3", r"Move 2 .*5-3 fits neither end \(6 and 6\)\.$"),
        ("block", "6-6 6-4", r"Move 2 .*6-4 is already in your hand"),
        ("block", "6-6 6-3 6-5", r"Move 3 \(6-5 by seat 0, your seat\): 6-5 is not in your hand"),
        ("block", "6-6 6-3 pass", r"Move 3 .*cannot pass while you hold a tile to play"),
        ("block", "6-6 pass 6-4 6-3 3-2", r"Move 4 .*pass at move 2 showed that it had no 6"),
        ("block", "6-6 pass 6-4 6-3 6-3", r"Move 4 .*pass at move 2"),
        ("block", "6-6 draw", r"Move 2 .*Nobody draws in Block"),
        ("block", "6-6 6-3@top", r"Move 2 .*without a spinner"),
        ("block", "6-6 6-3@left", r"Move 2: 'left' is not an end"),
        ("block", "6-6 6-7", r"Move 2: '6-7' is not a move"),
        ("block", "6-6 Ana: 6-3", r"Move 2: 'ana:' is not a move.* braces"),
        ("block", "6-6 {open 6-3", r"Move 2: '{open' is not a move"),
        ("block", "6-6 6.3", r"Move 2: '6.3' is not a move"),
        ("block", "6-6 63. 3-2", r"Move 2: '63.' could be a tile or a move's number"),
        ("block", "[6. 6.] [6. 4.]", "could be move numbers, or a tile's halves"),
        ("block", "66. 67. 32.", r"Move 2: '67' is not a tile"),
        ("block", "6-6 6-3 on 3", r"Move 2 .*no open 3"),
        ("draw", "66 draw 11", r"Move 2: 'draw 11' could be 11 draws, or one and then 1-1"),
        ("draw", "1. 6-6 2. draw 3.", r"Move 2: 'draw 3.' could end with the next move's number"),
        ("draw", "6-6 draw 0", r"Move 2: Nobody can draw 0 tiles"),
        ("all-fives", "66 63 (15)", r"Move 3: \(15\) could be a tile or points"),
        ("all-fives", "6-6 6-3 15", r"Move 3: 15 could be the last tile's points"),
        ("all-fives", "6-6 6-5 [10]", r"Move 3: 10 could be the last tile's points, or .* 1-0"),
        ("all-fives", "6-6 6-5, 10", r"Move 3: 10 could be"),
        ("all-fives", "6-6 6-5\n50", r"Move 3: 50 could be"),
        ("all-fives", "66 65 [15]", r"Move 3: 15 could be"),
        ("all-fives", "6-6, 5 draws", r"Move 2: 5 could be"),
        ("fives-and-threes", "6-6 6-3, 12", r"Move 3: 12 could be"),
        ("draw", "1. 6-6 6-3 3. 3-2 draw 5. 2-2", r"Move 4: 'draw 5.' could end with the next"),
        ("draw", "6-6 draw\n3", r"Move 3: '3' is not a move"),
        ("block", "1. 66 63 32 21 11 15 54 42 20 10\n11. 14", r"Move 11: '11.' could be a tile"),
        *(
            ("block", moves, "number and colon in '1.*could be a move's number")
            for moves in ("1: 6-6", "1:6-6", "1: 66", "6-6 12: pass", "1 : [6|6]")
        ),
        ("block", "#1 6-6 #2 6-3", r"Move 1: '#1' is not a move"),
        ("block", "1. 66. 2. 67.", r"Move 2: '67' is not a tile"),
        ("block", "6-6 6-3 blocked", r"Move 3 \(blocked\): The round is not over"),
        ("draw", "6-6 pass", r"Move 2 .*while the boneyard has tiles"),
        ("draw", "6-6 draw:6-3", r"Move 2 .*Write just draw"),
        ("draw", "6-6 draw 6-3@end 6-4 3-3 3-2 2-6", r"Move 7 .*draw at move 2 .* no 6"),
        ("all-fives", "6-6 6-5 5-4 4-3 3-2 2-6@end 6-4", r"Move 7 .*6-4@start or 6-4@end"),
        ("block", "6-6 " * 3000, "12,000 characters, and the limit is 10,000"),
        ("block", iter(lambda: "pass", None), "limit of 10,000"),
        ("block", None, "Give moves as a list or as one string"),
    ],
    ids=lambda value: str(value)[:20].split(" object")[0],
)
def test_an_impossible_account_names_the_move_and_the_reason(variant, moves, message):
    with pytest.raises(ValueError, match=message):
        View.setup(variant, 2, HAND, moves)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hand": "6-6 6-4"}, "has 2 tiles, but seat 0 is dealt 7"),
        ({"hand": HAND.replace("1-1", "4-6")}, "holds 6-4 twice"),
        ({"players": 3, "moves": "6-6 pass pass 6-4 pass pass"}, "Move 6 .*must hold one"),
        (
            {
                "variant": "draw",
                "hand": "6-6 5-5 5-4 4-1 3-2 2-0 1-1",
                "moves": "6-6 6-0 2-0 2-6@end draw",
            },
            "Move 5 .*own draw names its tile",
        ),
        ({"seat": 2}, "seat must be"),
        ({"opener": -1}, "opener must be"),
        ({"scores": [1]}, "one number for each"),
        ({"forced_opening": "no"}, "forced_opening must be True or False"),
        ({"forced_opening": True, "opener": 1}, "Seat 1 cannot be forced to open"),
        ({"forced_opening": True, "moves": "1-1"}, "1-1 cannot open"),
        ({"opener": 1, "moves": "pass"}, r"Move 1 \(pass by seat 1\)"),
        (
            {"hand": HAND[4:] + " 0-0", "forced_opening": True, "opener": 1, "moves": "6-5"},
            "your 1-1 comes before 6-5",
        ),
        (
            {"hand": HAND[4:] + " 0-0", "forced_opening": True, "moves": "1-1 1-3 3-2 2-2"},
            "Move 4 .*2-2 would have come before 1-1",
        ),
    ],
)
def test_a_wrong_start_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        View.setup(**{"variant": "block", "players": 2, "hand": HAND, **arguments})


def test_a_count_that_the_moves_do_not_give_is_not_made_up():
    moves = "6-6 6-3 3-2 2-1 1-1 1-5 5-4 4-2 2-0 0-1 1-4 4-4 4-6@end"
    view = View.setup("block", 2, HAND, moves)
    assert (view.turn, view.outcome.winner, view.scores) == (None, 0, (0, 0))
    assert "not counted" in repr(view)
    assert view.after("out, seat 0 scores 10").scores == (10, 0)
    for wrong in ("seat 0 scores 12", "seat 1 scores 5", "blocked", "pass"):
        with pytest.raises(IllegalMoveError, match="Move 14"):
            view.after(wrong)


def test_a_score_may_be_credited_to_a_partner():
    match = autoplay(Match("latin", seed=1), ["easy"] * 4, rounds=1)
    winner, points = match.outcome.winner, match.outcome.points
    for kind, value in ((View, match.view(0)), (Match, match)):
        text = value.to_text()
        for scorer in (f"seat {(winner + 2) % 4}", f"seats {winner % 2} and {winner % 2 + 2}"):
            read = kind.from_text(text.replace(f"seat {winner} scores", f"{scorer} score"))
            assert (read.outcome.points, read.scores) == (points, match.scores)
        with pytest.raises(IllegalMoveError, match=f"seat {(winner + 1) % 4} scores {points}"):
            kind.from_text(text.replace(f"seat {winner} s", f"seat {(winner + 1) % 4} s"))


def test_passes_all_round_end_the_round_as_the_real_match_did():
    real, told = next(
        (view, told)
        for seed in range(99)
        for view, told in accounts({"variant": "block", "players": 2}, seed, rounds=1)
        if view.outcome and not View.setup(**told).outcome
    )
    view = View.setup(**{**told, "moves": [*told["moves"], "pass", "PASS"]})
    assert (view.outcome.reason, view.history) == ("blocked", real.history)


def test_odds_analysis_bots_and_pictures_take_it():
    view = View.setup("block", 2, HAND, "6-6 pass")
    assert odds(view).has_tile(1, "5-5") == 7 / 16
    assert set(analyse(view, samples=20).index) == set(texts(view.legal_moves))
    for bot in (bots.easy, bots.greedy, bots.medium, bots.hard, bots.expert):
        assert view.after(bot(view)).turn == 1
    assert view.picture().startswith("<svg")


WORDS = [*texts(SET), "pass", "draw", "draw:", "@top", "out", "seat 1 scores", *"@017-|[].,"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3)), st.sampled_from(["", " ", "\n"]))
def test_any_text_gives_a_view_or_a_value_error(words, gap):
    with suppress(ValueError):
        view = View.setup("draw", 2, HAND, f"6-6 {gap.join(words)}", spinner=True)
        assert View.from_text(view.to_text()) == view
