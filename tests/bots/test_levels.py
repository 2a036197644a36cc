import random
import sys
from functools import partial

import pytest

from dominoes_widget import IllegalMoveError, Match, analyse, autoplay, bots, odds
from dominoes_widget.bots import search
from dominoes_widget.analysis.hints import hint
from tests.playing import at_every_table, moments

LEVELS = [bots.easy, bots.greedy, bots.medium, bots.hard]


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


def test_hard_sees_the_block_that_wins():
    # 6-0 at the end leaves blanks on both ends, with none left to play and the lighter hand.
    line = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-5 5-6"
    view = Match.setup("block", ["6-0 6-1 1-1", 5], line, seed=0).view(0)
    assert str(bots.hard(view)) == "6-0@end"
    assert analyse(view).loc["6-0@end", "wins_round"] == 1


def perfect_lead(position, seat):
    if position.outcome:
        return position.scores[seat] - position.scores[1 - seat]
    leads = [perfect_lead(position.after(move), seat) for move in position.legal_moves]
    return max(leads) if position.turn == seat else min(leads)


@pytest.mark.parametrize("variant", ["draw", "all-fives"])
def test_with_nothing_hidden_the_analysis_is_exact(variant):
    checked = 0
    for match in moments(Match(variant, target=2000, seed=1)):
        few_left = not match.boneyard and len(match.line) > 20 and max(match.scores) < 1800
        if few_left and len(match.legal_moves) > 1:
            seat, view = match.turn, match.view(match.turn)
            now = match.scores[seat] - match.scores[1 - seat]
            assert dict(analyse(view)["net_points"]) == {
                str(move): perfect_lead(match.position.after(move), seat) - now
                for move in match.legal_moves
            }
            assert "Every tile is known" in hint(view, ["A", "B"])[1]
            checked += 1
    assert checked > 10


def test_hard_does_not_think_over_a_forced_move(monkeypatch):
    monkeypatch.delattr(search, "prospects")
    assert str(bots.hard(Match.setup("draw", ["6-1 0-0", 7], "6-3").view(0))) == "6-1@start"


def rearranged(match, seat, rng):
    """The same first round from another shuffle, found by swapping hidden tiles about."""
    start = Match.from_json(match.to_json())
    while start.history:
        start.undo()
    tiles, view = [*sum(start.hands, ()), *start.boneyard], match.view(seat)
    best = match
    for _ in range(150):
        swap = dict(zip(pair := rng.sample(view.unseen, 2), reversed(pair), strict=True))
        shuffle = [swap.get(tile, tile) for tile in tiles]
        other = Match(match.variant, match.players, seed=rng.randrange(10**6), deals=[shuffle])
        try:
            for event in match.history:
                assert other.turn == event.seat
                other.play(event.move)
        except (IllegalMoveError, AssertionError):
            continue
        if other.turn == match.turn:
            tiles, best = shuffle, other
    return best


@at_every_table
def test_rearranging_all_that_is_hidden_changes_no_view_and_no_move(variant, players):
    rng, tried = random.Random(0), 0
    for match in moments(Match(variant, players, seed=11)):
        if len(match.history) > 12 or match.outcome:
            break
        if len(match.legal_moves) > 1:
            other, seat = rearranged(match, match.turn, rng), match.turn
            assert list(map(set, other.hands)) != list(map(set, match.hands))
            assert other.view(seat) == match.view(seat)
            assert odds(other.view(seat)).to_frame().equals(odds(match.view(seat)).to_frame())
            for bot in LEVELS:
                ours, theirs = (bot(m.view(seat), random.Random(1)) for m in (match, other))
                assert ours == theirs
            tried += 1
    assert tried


@at_every_table
def test_the_hint_and_the_analysis_are_hards_own_move(variant, players):
    for match in moments(Match(variant, players, target=1, seed=3)):
        if match.turn == 0:
            view = match.view(0)
            frame, (move, words) = analyse(view), hint(view, ["You", "A", "B", "C"])
            assert str(move) == frame.index[0] == str(bots.hard(view))
            assert set(frame.index) == set(map(str, view.legal_moves))
            assert frame[["wins_match", "wins_round"]].stack().between(0, 1).all()
            assert str(move.tile or move) in words


@pytest.mark.parametrize(("variant", "move"), [("draw", "draw"), ("block", "pass")])
def test_a_draw_or_a_pass_is_analysed_too(variant, move):
    frame = analyse(Match.setup(variant, ["0-0", "6-1 2-2"], "6-5").view(0))
    assert list(frame.index) == [move]
    assert 0 < frame["wins_round"].item() < 1


@pytest.mark.parametrize(
    ("better", "worse"), [("medium", "easy"), (partial(bots.hard, samples=200), "medium")]
)
def test_each_level_beats_the_one_below(better, worse):
    wins = sum(
        autoplay(Match("draw", seed=seed), [better, worse][::order]).winner == (order < 0)
        for seed in range(20)
        for order in (1, -1)
    )
    assert wins >= 26


@pytest.mark.parametrize("bot", LEVELS)
def test_a_bot_off_turn_says_so(bot):
    with pytest.raises(IllegalMoveError, match="not on turn"):
        bot(Match.setup("draw", [7, 7]).view(1))


@pytest.mark.parametrize(
    "bot",
    [
        lambda view: str(view.legal_moves[0]),
        lambda view, dice: dice.choice(view.legal_moves),
        lambda view, depth=0: view.legal_moves[depth],
        lambda view, rng=None: rng.choice(view.legal_moves),
        partial(bots.hard, samples=10),
    ],
)
def test_every_shape_of_bot_plays_and_a_seed_repeats(bot):
    first, second = (autoplay(Match(target=30, seed=1), [bot, "easy"]) for _ in range(2))
    assert first.winner is not None
    assert first.history == second.history


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda view: sys.exit(), "raised SystemExit"),
        (lambda view: None, "returned None, which is not a move"),
        (lambda view: "pass", "returned the illegal move pass"),
        (lambda: None, r"must take \(view\) or \(view, rng\)"),
        ("expert", "'easy', 'greedy', 'medium' or 'hard'"),
    ],
)
def test_a_faulty_bot_is_named(bot, cause):
    with pytest.raises(ValueError, match=cause):
        autoplay(Match(seed=1), [bot, bot])
