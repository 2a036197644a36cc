import random
import re

import numpy as np
import pytest

from dominoes_widget import Match, View, analyse, bots
from dominoes_widget.bots.search.evaluation import Evaluation
from dominoes_widget.reviews import hints
from dominoes_widget.reviews.hints import hint
from dominoes_widget.reviews.judge import JUDGE, graded
from dominoes_widget.reviews.reasons import reason
from dominoes_widget.reviews.reasons.choice import Reason
from tests.bots.rule_sets import under_drawn_rules
from tests.playing import moments

VIEW = Match.setup("all-fives", ["5-3 5-1 6-6", 3], "3-2 2-5", seed=1).view(0)


@under_drawn_rules
def test_the_hint_is_the_judges_move_with_a_true_reason_and_the_review_agrees(config):
    views = [m.view(0) for m in moments(Match(**config, target=1, seed=3)) if m.turn == 0]
    for view in views[:4]:
        move, words = hint(view)
        assert move == getattr(bots, JUDGE)(view)
        assert str(move.tile or move) in words
        assert len(words) <= 270
        assert not re.search(r"@|_|[Ss]eat", words)
        assert (graded(view, move).loss, graded(view, move).grade) == (0, "good")
        if re.match(r"Play [^:]+: it (?!is your)", words):
            others = (other for other in view.legal_moves if other is not move)
            reasons = filter(None, (reason(view, other, move).words for other in others))
            assert any(fault.briefly in words and merit.full in words for fault, merit in reasons)


@pytest.mark.parametrize(
    ("variant", "hand", "line", "words"),
    [
        ("draw", "0-0", "6-5", "No tile fits, so you must draw."),
        ("block", "0-0", "6-5", "No tile fits, so you must pass."),
        ("block", "5-0 1-1", "6-5", "5-0 is your only move."),
        ("block", "5-0 1-1", "5-5", "It is your only tile that fits, and the ends are alike."),
        ("block", "5-4", "5-3 3-4", "it is your last tile, so you go out."),
        ("all-fives", "5-0", "5-5 5-2 2-3 3-5", "Play 5-0 at the end: it scores 10."),
    ],
)
def test_simple_positions_get_simple_hints(variant, hand, line, words):
    view = Match.setup(variant, [hand, "6-1 2-2 5-1"], line, seed=1).view(0)
    assert words in hint(view)[1]


def test_a_hint_to_shed_a_double_says_what_the_risk_of_keeping_it_is():
    view = View.setup("jamaican", 4, "63 55 51 43 33 30 21", "6-6 6-4 6-5", seat=1, opener=2)
    assert re.search(r"holds on to the 5-5, and you are stuck with it \d+%", hint(view)[1])


def test_a_hint_between_equal_moves_gives_their_chance_and_calls_neither_better(monkeypatch):
    equals = [Evaluation(move, 1.0, 1.0, 0.0, True) for move in VIEW.legal_moves]
    monkeypatch.setattr(hints, "evaluations", lambda view: equals)
    monkeypatch.setattr(hints, "reason", lambda *_: Reason(""))
    assert hint(VIEW)[1] == (
        "Play 5-3 at the start. Match chance 100%, about the same with 5-3 at the end."
    )


@under_drawn_rules
@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_analysis_has_every_legal_move_and_the_levels_own_first(config, level):
    match = next(m for m in moments(Match(**config, seed=3)) if len(m.legal_moves) > 2)
    view = match.view(match.turn)
    frame = analyse(view, level=level)
    assert frame.index[0] == str(getattr(bots, level)(view))
    assert set(frame.index) == set(map(str, view.legal_moves))
    assert frame[["wins_match", "wins_round"]].stack().between(0, 1).all()


@pytest.mark.parametrize(("variant", "move"), [("draw", "draw"), ("block", "pass")])
def test_a_draw_or_a_pass_is_analysed_too(variant, move):
    frame = analyse(Match.setup(variant, ["0-0", "6-1 2-2"], "6-5", seed=1).view(0))
    assert list(frame.index) == [move]
    assert 0 < frame["wins_round"].item() < 1


@pytest.mark.parametrize("rng", [int, np.int64, np.random.default_rng, np.random.RandomState])
def test_a_seed_or_a_numpy_generator_is_taken_as_the_rng(rng):
    assert analyse(VIEW, rng(1)).equals(analyse(VIEW, rng(1)))
    assert not analyse(VIEW, rng(1)).equals(analyse(VIEW, rng(2)))


def test_a_seed_is_that_of_random():
    assert analyse(VIEW, 0).equals(analyse(VIEW, random.Random(0)))


@pytest.mark.parametrize("wrong", [{"rng": "one"}, {"rng": 0.5}, {"level": "easy"}, {"samples": 0}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        analyse(VIEW, **wrong)
