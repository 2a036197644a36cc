"""Rounds written as people write them: each gives the true board or a question, never another."""

import random
import re

import pytest

from dominoes_widget import IllegalMoveError, Match, Rules, View, odds
from dominoes_widget.game.text import readings
from tests.playing import moments, random_rules

HAND = "6-6 6-4 5-4 4-1 3-2 2-0 1-1"
BOTH_ENDS = "6-6 6-5 5-4 4-2 2-3"  # leaves a 6 and a 3
QUESTION = re.compile(r"Move (\d+) \(.*\): It could mean .* Write (.*)")


def first_round(rules, seed):
    """Played at random, and in one case of three only part of the way."""
    stop = random.Random(seed).choice([99, 99, 12])
    return next(
        match
        for match in moments(Match(rules, seed=seed), seed)
        if match.outcome or len(match.history) == stop
    )


def as_written(match, rng):
    """Seat 0's notes, an entry a move: the halves in any order, and no ends."""
    drawn, bar = iter(match.view(0).drawn), rng.choice(["-", "/", "|", ""])
    for event in match.history:
        tile = event.tile or (event.action == "draw" and event.seat == 0 and next(drawn))
        halves = bar.join(map(str, rng.sample(tile, 2))) if tile else ""
        yield halves if event.tile else f"draw:{halves}" if tile else event.action


def play_of(view):
    """All that bears on play, which leaves out which of two like ends is which."""
    moves = [
        (e.seat, e.action, e.tile, e.points, sorted(e.open_ends.values())) for e in view.history
    ]
    count = view.count if view.rules.counts_ends else None
    return moves, sorted(view.open_ends.values()), count, view.hand, view.hand_sizes


def test_a_round_with_no_ends_written_gives_the_true_board_or_a_question():
    questions = []
    for seed in range(120):
        rules = random_rules(seed) if seed % 2 else Rules(("draw", "block")[seed % 4 // 2])
        match = first_round(rules, seed)
        real, start = match.view(0), match.at(0)
        notes = ", ".join(as_written(match, random.Random(seed)))
        head = match.to_text().partition("Round 1:")[0]
        for read in (
            lambda: View.setup(rules, hand=start.hands[0], moves=notes, opener=start.turn),  # noqa: B023
            lambda: Match.from_text(f"{head}Round 1: {notes}").view(0),  # noqa: B023
        ):
            try:
                view, error = read(), None
            except IllegalMoveError as raised:
                view, error = None, str(raised)
            assert QUESTION.search(error) if error else play_of(view) == play_of(real), seed
            questions.append(bool(error))
    assert 0 < sum(questions) < len(questions) / 2


def test_a_later_move_settles_the_end_whichever_half_is_written_first():
    for tile in ("6-3", "3-6"):
        assert View.setup("block", 2, HAND, f"{BOTH_ENDS} {tile} 6-4").ends == (6, 4)
        assert View.setup("block", 2, HAND, f"{BOTH_ENDS} {tile} pass").ends == (3, 3)


@pytest.mark.parametrize("tile", ["6-3", "3-6", (3, 6)])
def test_the_question_names_the_move_and_both_ways_to_write_it(tile):
    view = View.setup("block", 2, HAND, BOTH_ENDS)
    ways = "6-3@start if it went on the 6 of 6-6, or 6-3@end if it went on the 3 of 3-2"
    with pytest.raises(IllegalMoveError, match=rf"^Move 6 \(6-3\): .* Write {ways}\.$"):
        view.after(tile)
    assert view.after("6-3@start") == view.after("3-6 on the 6") == view.after("63@6")
    assert view.after("6-3@end") == view.after("6-3 on 3")


def test_points_settle_the_end():
    view = View.setup("all-fives", 2, "5-5 5-0 6-4 4-1 2-1 2-0 1-1", "5-5 +10 5-2 2-1 1-5@1")
    with pytest.raises(IllegalMoveError, match=r"on the 5 of 5-5, or .* on the 5 of 5-1"):
        view.after("5-0")
    for points in ("+10", "(10)", "scores 10", "10 pts"):
        assert view.after(f"5-0 {points}") == view.after("5-0@end")
    with pytest.raises(IllegalMoveError, match=r"Move 5 .* in play, not 20"):
        view.after("5-0 +20")


def test_past_the_bound_it_asks(monkeypatch):
    """Some rounds are read only by following readings that part again."""
    rounds = [first_round(Rules("block", 2, spinner=True), seed) for seed in range(30)]
    texts = [re.sub(r"@\w+", "", match.view(0).to_text()) for match in rounds]

    def questions():
        for match, text in zip(rounds, texts, strict=True):
            try:
                assert play_of(View.from_text(text)) == play_of(match.view(0))
            except IllegalMoveError as error:
                yield QUESTION.search(str(error))[1]

    usual = len(list(questions()))
    monkeypatch.setattr(readings, "MAX_READINGS", 1)
    assert len(list(questions())) > usual


def test_a_latin_round_as_its_players_write_it():
    notes = """66, 65, 55, 63
               54, 44, 33, 32
               52, 41, 53, 11
               51, 30, 50 ¡Tranca! Seats 0 and 2 score 38"""
    view = View.setup("latin", hand="65 62 44 41 30 10 00", opener=3, moves=notes)
    assert (view.ends, view.scores, view.forced_opening) == ((5, 5), (38, 0, 38, 0), True)


def test_the_error_comes_from_the_reading_that_gets_furthest():
    with pytest.raises(IllegalMoveError, match=r"^Move 8 \(5-5 by seat 1\): 5-5 fits neither"):
        View.setup("block", 2, HAND, f"{BOTH_ENDS} 6-3 6-4 5-5")


def test_an_opening_double_had_to_open_unless_the_account_says_otherwise():
    hand = "5-5 6-4 5-4 4-1 3-2 2-0 1-1"
    view = View.setup("block", 2, hand, "5-5")
    assert odds(view).has_tile(1, "6-6") == 0
    assert view == View.setup("block", 2, hand).after("5-5") == View.from_text(view.to_text())
    assert "5-5 had to open" in repr(view)
    assert "5-5 had to open" in view.picture()
    assert "Forced opening: yes" in view.to_text()
    for said in ({"scores": [0, 0]}, {"forced_opening": False}):
        free = View.setup("block", 2, hand, "5-5", **said)
        assert odds(free).has_tile(1, "6-6") == pytest.approx(1 / 3)
        assert not View.from_text(free.to_text()).forced_opening
    assert view.after("5-6 5-4").forced_opening
    assert not view.after("5-6 5-4").after("6-6").forced_opening
    assert not View.setup("block", 2, hand, "1-1").forced_opening
    assert not View.setup("block", 2, hand, "6-4").forced_opening
    assert not View.setup("block", 4, hand, "5-5").forced_opening  # somebody holds 6-6


def test_where_the_highest_tile_always_opens_it_does_so_in_later_rounds():
    rules, hand = Rules("block", lead="highest"), "6-5 6-4 5-4 4-1 3-2 2-0 1-0"
    assert odds(View.setup(rules, 2, hand, "6-5", scores=[9, 0])).has_tile(1, "0-0") == 0
