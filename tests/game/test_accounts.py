"""A round from one seat's account of it, held to the match that the account came from."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dominoes_widget import IllegalMoveError, Match, Move, Tile, View, analyse, bots, odds
from dominoes_widget.game.rules import Uncounted
from tests.bots.tables import TABLES, under_all_rules
from tests.playing import SET, moments, texts

HAND = "6-6 6-4 5-4 4-1 3-2 2-0 1-1"


def accounts(table, seed, rounds=2):
    """The real view at each ply, with what a player would write down. After round 1, seat 1's."""
    for match in moments(Match(**table, seed=seed), seed):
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
            yield view, {**table, **start, "moves": moves}


@under_all_rules
def test_an_account_gives_the_real_view_at_every_ply_and_seat(table):
    before = {}
    for real, told in accounts(table, TABLES.index(table)):
        view = View.setup(**told)
        if told["moves"]:
            assert before[real.seat].after(told["moves"][-1]) == view
        before[real.seat] = view
        if real.outcome and (view.outcome is None or isinstance(view.outcome, Uncounted)):
            assert view.outcome or (real.variant, real.outcome.reason) == ("block", "blocked")
            winner, points = real.outcome.winner, real.outcome.points
            view = view.after(
                "nobody scores" if winner is None else f"seat {winner} scores {points}"
            )
        assert (view, hash(view), view.drawn) == (real, hash(real), real.drawn)
        assert view.history == real.history or real.round_number > 1


@under_all_rules
def test_an_altered_account_is_refused_by_move_or_else_some_deal_plays_it(table):
    """What is accepted is dealt and replayed by the real rules, so nothing impossible passes."""
    rng, refused, accepted = random.Random(1), 0, 0
    for _, told in rng.choices(list(accounts(table, 100, rounds=1)), k=20):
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
        ["6-6", (6, 3), Tile("3-2"), Move("5-2@end")],
    ],
)
def test_moves_as_people_type_them(moves):
    clean = View.setup("block", 2, HAND, "6-6 6-3@end 3-2@end 5-2@end")
    assert View.setup("Block", 2, HAND.replace("-", "|").replace(" ", "-"), moves) == clean


def test_the_half_written_first_touches():
    view = View.setup("block", 2, HAND, "6-6 6-5")
    assert view.after("5-4").ends == (6, 4)
    view = view.after("5-4").after("4-2").after("2-3")
    assert (view.after("6-3").ends, view.after("3-6").ends) == ((3, 3), (6, 6))
    with pytest.raises(ValueError, match="could mean 6-3@start or 6-3@end"):
        view.after(Tile("3-6"))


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
                "moves": "6-6 6-0 2-0 2-6 draw",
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
