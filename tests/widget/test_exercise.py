import json
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from traitlets import TraitError

from dominoes_widget import Exercise, Match, Tile, View
from tests.playing import any_rules, moments, state
from tests.widget.kernels import ask, said, scene, snapshot


def position(seed=1):
    """5-5 scores 10 and wins the match."""
    hands = ["5-5 5-1 6-6", 3]
    return Match.setup("all-fives", hands, "0-3 3-5", scores=[140, 145], seed=seed)


def test_a_wrong_move_a_second_try_and_the_right_one():
    match, seen = position(), []
    exercise, before = Exercise(match, "Can you win?"), state(match)
    exercise.observe(lambda _: seen.append((exercise.attempts, exercise.solved)), "attempts")
    assert said(exercise) == "Can you win?"
    assert "fits neither end" in ask(exercise, "move", move="6-6")["error"]
    assert "error" in ask(exercise, "hint")
    ask(exercise, "move", move="5-1")
    assert re.search("Not right: 5-1 at the end is a blunder. It scores nothing", said(exercise))
    assert "5-5" not in said(exercise)
    assert "error" in ask(exercise, "move", move="5-5")
    ask(exercise, "undo", skipsForced=True)
    ask(exercise, "move", move="5-5")
    assert "Right: 5-5 at the end scores 10" in said(exercise)
    assert "error" in ask(exercise, "undo")
    assert seen == [(("5-1@end",), False), (("5-1@end", "5-5@end"), True)]
    assert state(match) == before
    with pytest.raises(TraitError):
        exercise.solved = False


def test_the_page_learns_nothing_of_the_answer_or_the_hidden_tiles():
    def told(exercise):
        first = snapshot(exercise), repr(exercise), exercise._picture(), ask(exercise, "odds")
        ask(exercise, "move", move="5-0@end")
        found = json.dumps([first, snapshot(exercise), ask(exercise, "odds")])
        return re.sub(r'"(screen|match)": [^,]+', "", found)

    def exercise(seed, answer):
        return Exercise(Match.setup("block", ["5-5 5-1 5-0", 3], "2-5", seed=seed), "", answer)

    assert told(exercise(1, "5-5")) == told(exercise(2, "5-1"))


def test_a_verdict_names_no_right_tile_even_if_that_is_not_the_judges_first():
    view = View.setup("draw", 2, "64 51 44 40 31 22 20", "5-5 5-1@start 1-0 4-0 5-0", opener=1)
    exercise = Exercise(view, answer="4-4")
    ask(exercise, "move", move="6-4")
    assert said(exercise).startswith("Not right: 6-4 at the start is a ")
    assert "4-4" not in said(exercise)


def test_giving_up_shows_the_answer_and_is_no_solution():
    exercise = Exercise(position())
    ask(exercise, "giveUp")
    assert said(exercise).startswith("The answer: 5-5 at the end scores 10")
    assert "error" in ask(exercise, "move", move="5-5")
    assert (exercise.solved, exercise.attempts) == (False, ())


@pytest.mark.parametrize("answer", ["1-5", Tile("5-1"), (5, 1), ["5-1@end"], {"5-1"}])
def test_the_teachers_answer_overrules_the_judge(answer):
    exercise = Exercise(position().view(0), answer=answer)
    ask(exercise, "move", move="5-5")
    assert "a good move, but not the one asked for" in said(exercise)
    ask(exercise, "undo"), ask(exercise, "move", move="5-1")
    assert exercise.solved


@pytest.mark.filterwarnings("ignore:This exercise accepts every move")
def test_like_ends_are_one_answer_and_a_draw_can_be_one():
    exercise = Exercise(Match.setup("block", ["5-1 5-2", 2], "5-5", seed=1), answer="5-1@start")
    ask(exercise, "move", move="5-1@end")
    stuck = Exercise(View.setup("draw", 2, "6-6 5-5 4-4 3-3 2-2 1-1 2-1", "6-6 6-0"), "", "draw")
    ask(stuck, "move", move="draw")
    assert (exercise.solved, stuck.solved, len(scene(stuck)["hand"])) == (True, True, 6)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((position(), "", "6-6"), "answer is not a legal move. 6-6 fits neither end"),
        ((position(), "", ["5-5", "five"]), "'five' is not a move"),
        ((position(), "", []), "lists no move"),
        ((position(), ["5-5"]), "question must be text"),
        ((position().view(1),), "not on turn"),
        ((position().position,), "must be a Match or a View"),
    ],
)
def test_the_teacher_gets_an_error_at_once(arguments, words):
    with pytest.raises(ValueError, match=words):
        Exercise(*arguments)


@pytest.mark.filterwarnings("ignore:This exercise accepts every move")
@settings(max_examples=6)
@given(any_rules)
def test_a_move_that_would_end_the_round_shows_no_other_hand(rules):
    match = next(each for each in moments(Match(rules, seed=1)) if each.outcome)
    move = str(match.history[-1].move)
    match.undo()
    for each in match, match.view(match.turn):
        exercise = Exercise(each, answer=move)
        ask(exercise, "move", move=move)
        assert exercise.solved
        assert scene(exercise)["result"] is None
        assert not any(seat["faceUp"] for seat in scene(exercise)["seats"])


def after_a_pass():
    """Seat 0's view, with seat 2 on turn."""
    return View.setup("latin", 4, "6-6 5-5 4-4 3-3 2-2 1-1 2-1", "6-6 pass")


@pytest.mark.parametrize(
    "typed",
    ["0.44", "0,44", ".43", "44%", " 43,8 % ", "7/16", "7 / 16", "0.35/0.8", "44\uff05", "42.75%"],
)
def test_a_chance_is_right_within_a_point_however_it_is_typed(typed):
    exercise = Exercise(after_a_pass(), "How likely?", chance=7 / 16)
    ask(exercise, "answerChance", typed=typed)
    assert said(exercise) == "How likely?  Right: the chance is 43.8%."
    assert (exercise.solved, exercise.attempts) == (True, (typed.strip(),))


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("", "Type a chance"),
        ("-0.4", "Type a chance"),
        ("nan", "Type a chance"),
        ("0." + "4" * 50, "Type a chance"),
        ("44", "type 44%"),
        ("16/7", "at most 1"),
        ("7/0", "0 below the line"),
        ("7,000/16000", "thousands or decimals"),
    ],
)
def test_text_that_is_no_chance_gets_advice_and_is_no_attempt(typed, advice):
    exercise = Exercise(after_a_pass(), chance=7 / 16)
    ask(exercise, "answerChance", typed=typed)
    assert advice in said(exercise)
    assert (exercise.solved, exercise.attempts) == (False, ())


def test_the_page_learns_neither_the_chance_nor_the_reason_until_the_end():
    exercise = Exercise(position(), chance=0.4375, why="Seven of sixteen.")
    for typed in "0.427", "0.427", "45%":
        ask(exercise, "answerChance", typed=typed)
    assert said(exercise).startswith("Not right: 45%")
    assert not re.search(r"43\.[78]|0\.43|sixteen", said(exercise) + repr(exercise))
    assert "give the answer away" in ask(exercise, "odds")["error"]
    assert "asks for a chance" in ask(exercise, "move", move="5-5")["error"]
    ask(exercise, "giveUp")
    assert said(exercise) == "The answer: 43.8%. Seven of sixteen."
    assert "odds" in ask(exercise, "odds")
    assert "error" in ask(exercise, "answerChance", typed="0.44")
    assert (exercise.solved, exercise.attempts) == (False, ("0.427", "45%"))


def test_the_teachers_reason_takes_the_place_of_the_judges():
    solved, given_up = (Exercise(position(), why="Count the ends.") for _ in range(2))
    ask(solved, "move", move="5-1")
    assert "Count" not in json.dumps(snapshot(solved))
    ask(solved, "undo"), ask(solved, "move", move="5-5"), ask(given_up, "giveUp")
    assert said(solved) == "Right: 5-5 at the end. Count the ends."
    assert said(given_up) == "The answer: 5-5 at the end. Count the ends."


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"chance": 44}, "from 0 to 1"),
        ({"chance": float("nan")}, "from 0 to 1"),
        ({"chance": "0.4"}, "from 0 to 1"),
        ({"chance": 0.4, "answer": "5-5"}, "not both"),
        ({"answer": 0.4}, "pass chance=0.4"),
        ({"why": 3}, "why must be text"),
    ],
)
def test_a_bad_chance_or_reason_is_refused_at_once(keywords, words):
    with pytest.raises(ValueError, match=words):
        Exercise(position(), **keywords)


def test_an_exercise_that_cannot_be_got_wrong_warns_the_teacher():
    with pytest.warns(UserWarning, match="accepts every move"):
        Exercise(position(), answer=["5-5", "5-1"])
    with pytest.warns(UserWarning, match="accepts every move"):
        Exercise(Match.setup("block", ["5-1", 2], "5-5", seed=1))


def test_the_picture_has_the_question_the_partners_the_passes_and_the_draws():
    def words(exercise):
        picture = ElementTree.fromstring(exercise._repr_mimebundle_()[0]["image/svg+xml"])
        return " ".join(picture.itertext())

    question = "Is <b>5</b> & more likely? " * 9
    shown = words(Exercise(after_a_pass(), question, chance=0.5))
    assert question.strip() in shown
    assert "Seats 0 and 2 are partners." in shown
    assert "Seat 0 played 6-6. Seat 1 passed on 6." in shown
    drew = View.setup("draw", 2, "6-6 5-5 4-4 3-3 2-2 1-1 2-1", "6-6 draw draw 6-1")
    assert "Seat 1 drew 2 tiles on 6. Seat 1 played 6-1." in words(Exercise(drew, chance=0))
