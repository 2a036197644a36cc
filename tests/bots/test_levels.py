import random
from functools import partial

import numpy as np
import pytest

from dominoes_widget import IllegalMoveError, Match, analyse, bots
from dominoes_widget.bots.search import evaluation as search
from tests.bots.rule_sets import matches_won
from tests.playing import moments

LEVELS = [bots.easy, bots.greedy, bots.medium, bots.hard, bots.expert]


def choices(bot, *position, **more):
    view = Match.setup(*position, **more, seed=0).view(0)
    return {str(bot(view, random.Random(seed))) for seed in range(20)}


def test_easy_plays_any_legal_move():
    assert choices(bots.easy, "draw", ["6-1 6-2 3-0 4-4", 7], "6-3") == {
        "6-1@start",
        "6-2@start",
        "3-0@end",
    }


def test_greedy_takes_points_then_weight_then_chance():
    position = ["6-2 6-5 4-3", 7], "6-3"
    assert choices(bots.greedy, "all-fives", *position) == {"4-3@end"}
    assert choices(bots.greedy, "draw", *position) == {"6-5@start"}
    assert choices(bots.greedy, "draw", ["6-1 4-3", 7], "6-3") == {"6-1@start", "4-3@end"}


class TestMediumFollowsTheTips:
    def test_heavy_tiles_and_doubles_first(self):
        assert choices(bots.medium, "draw", ["6-5 6-1", 7], "6-3") == {"6-5@start"}
        assert choices(bots.medium, "draw", ["3-3 6-1 1-1 3-0 6-6", 7], "3-2 2-1") == {"3-3@start"}

    def test_it_keeps_many_numbers(self):
        assert choices(bots.medium, "draw", ["6-2 6-3 2-0", 7], "6-5") == {"6-2@start"}

    def test_it_leaves_open_what_the_next_seat_lacked(self):
        match = Match.setup("block", ["6-2 2-1 1-1", "0-0 3-0"], "6-5 5-4 4-1", turn=1)
        match.pass_turn()
        assert match.view(0).ends_after(bots.medium(match.view(0))) == (6, 1)

    def test_it_minds_the_count_that_it_hands_on(self):
        # Neither scores, but 4-2 leaves ends on which the next seat has more to gain.
        position = ["3-2 4-2", 7], "5-2"
        assert choices(bots.medium, "draw", *position) == {"4-2@end"}
        assert choices(bots.medium, "all-fives", *position) == {"3-2@end"}


class TestMediumPlaysForItsSide:
    def test_it_keeps_open_what_its_partner_opened(self):
        hands = ["6-2 5-3 0-0", "3-3 4-4", "6-1 6-6", "5-4 2-2"]
        assert after_two_moves(hands, "1-0 0-4", "6-1 5-4", teams=False) == {"6-2", "5-3"}
        assert after_two_moves(hands, "1-0 0-4", "6-1 5-4", teams=True) == {"5-3"}

    def test_it_covers_what_its_partner_passed_on(self):
        hands = ["6-2 5-3 0-0", "3-3 4-4", "1-1 2-1", "5-4 2-2"]
        assert after_two_moves(hands, "6-0 0-4", "pass 5-4", teams=False) == {"6-2", "5-3"}
        assert after_two_moves(hands, "6-0 0-4", "pass 5-4", teams=True) == {"6-2"}


def after_two_moves(hands, line, moves, teams):
    """The tiles that `medium` would lay at seat 0, once seats 2 and 3 have moved."""
    match = Match.setup("block", hands, line, turn=2, teams=teams, seed=0)
    for move in moves.split():
        match.play(move)
    return {str(bots.medium(match.view(0), random.Random(seed)).tile) for seed in range(20)}


def test_hard_counts_its_partners_win_as_its_own():
    # The seat across has one tile left, and will most likely go out.
    line = "0-0 0-1 1-1 1-2 2-2 2-0 0-3 3-3 3-1 1-4 4-4 4-2 2-3 3-4 4-0"
    for teams in False, True:
        hands = ["5-0 6-0 6-6 5-5", 4, 1, 4]
        view = Match.setup("block", hands, line, teams=teams, seed=0).view(0)
        wins = analyse(view)["wins_round"].max()
        assert wins > 0.7 if teams else wins < 0.3


def test_medium_and_greedy_score_on_a_side_arm():
    position = "all-fives", ["4-3 2-0 1-1", 5], "6-4 4-4 4-1"
    for bot in bots.greedy, bots.medium:
        assert choices(bot, *position, spinner=True) == {"4-3@top"}


def test_hard_sees_the_block_that_wins():
    # 6-0 at the end leaves blanks on both ends, with none left to play and the lighter hand.
    line = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-5 5-6"
    view = Match.setup("block", ["6-0 6-1 1-1", 5], line, seed=0).view(0)
    assert str(bots.hard(view)) == "6-0@end"
    assert analyse(view).loc["6-0@end", "wins_round"] == 0.999  # every rollout wins


def perfect_lead(position, seat):
    if position.outcome:
        return position.scores[seat] - position.scores[1 - seat]
    leads = [perfect_lead(position.after(move), seat) for move in position.legal_moves]
    return max(leads) if position.turn == seat else min(leads)


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize("spinner", [False, True])
@pytest.mark.parametrize("variant", ["draw", "all-fives"])
def test_with_nothing_hidden_the_analysis_is_exact(variant, spinner, level):
    checked = 0
    for match in moments(Match(variant, target=3000, seed=1, spinner=spinner)):
        few_left = (
            not match.boneyard and sum(map(len, match.hands)) < 8 and max(match.scores) < 2800
        )
        if few_left and len(match.legal_moves) > 1:
            seat, view = match.turn, match.view(match.turn)
            now = match.scores[seat] - match.scores[1 - seat]
            found = search.evaluate(view, 10, None, level)
            assert {each.move: each.net_points for each in found} == {
                move: perfect_lead(match.position.after(move), seat) - now
                for move in match.legal_moves
            }
            assert all(each.is_exact and each.error == 0 for each in found)
            checked += 1
    assert checked > (1 if spinner else 10)


@pytest.mark.parametrize("bot", [bots.hard, bots.expert])
def test_a_forced_move_is_not_thought_over(bot, monkeypatch):
    monkeypatch.delattr(search, "best_move")
    assert str(bot(Match.setup("draw", ["6-1 0-0", 7], "6-3").view(0))) == "6-1@start"


@pytest.mark.parametrize(("variant", "move"), [("draw", "draw"), ("block", "pass")])
def test_a_draw_or_a_pass_is_analysed_too(variant, move):
    frame = analyse(Match.setup(variant, ["0-0", "6-1 2-2"], "6-5").view(0))
    assert list(frame.index) == [move]
    assert 0 < frame["wins_round"].item() < 1


PARTNERS = {"variant": "block", "players": 4, "teams": True}
SPINNER = {"variant": "all-fives", "spinner": True}
QUICK_HARD = partial(bots.hard, samples=100)


@pytest.mark.parametrize(
    ("better", "worse", "config"),
    [
        ("medium", "easy", {"variant": "draw"}),
        ("medium", "easy", PARTNERS),
        ("medium", "easy", SPINNER),
        (QUICK_HARD, "medium", PARTNERS),
        (QUICK_HARD, "greedy", SPINNER),
        ("expert", "medium", {"variant": "block"}),
    ],
)
def test_the_better_level_wins(better, worse, config):
    assert matches_won(better, worse, 15, **config) >= 24  # of 30: a coin would 1 time in 1,400


@pytest.mark.parametrize("bot", LEVELS)
def test_a_whole_number_is_a_seed(bot):
    view = Match.setup("block", ["6-1 5-2 4-3 6-0", 7], seed=0).view(0)
    for seed in range(6):
        assert bot(view, seed) == bot(view, np.int64(seed)) == bot(view, random.Random(seed))
    assert bot(view, np.random.default_rng(1)) == bot(view, np.random.default_rng(1))


@pytest.mark.parametrize("rng", ["1", 1.5, True])
@pytest.mark.parametrize("bot", LEVELS)
def test_anything_else_is_no_seed_even_for_a_forced_move(bot, rng):
    with pytest.raises(ValueError, match="rng must be a whole number, a random"):
        bot(Match.setup("draw", ["6-1 0-0", 7], "6-3").view(0), rng)


@pytest.mark.parametrize("bot", LEVELS)
def test_a_bot_off_turn_says_so(bot):
    with pytest.raises(IllegalMoveError, match="not on turn"):
        bot(Match.setup("draw", [7, 7]).view(1))
    with pytest.raises(IllegalMoveError, match="the round is over"):
        bot(Match.setup("block", ["1-1", "2-2"], "6-6").view(0))
