"""The review at the table. tests/reviews checks its judgement."""

from dominoes_widget import Dominoes, Match, Move, review
from dominoes_widget.match import record_of
from dominoes_widget.widget.scenes import scene as scenes
from tests.playing import state
from tests.widget.kernels import (
    ask,
    at_a_choice,
    listed_matches,
    said,
    scene,
    snapshot,
    step,
    step_until,
)


def reviewed(game, action="review", **fields):
    assert "error" not in ask(game, action, **fields)
    while snapshot(game)["study"]["progress"] < 1:
        ask(game, "assess")
    return snapshot(game)["study"]


def test_a_round_that_is_still_on_is_never_opened():
    game = step(Dominoes(seed=1), 2)
    assert "until a round has ended" in ask(game, "review")["error"]
    step(step_until(game, lambda match: match.round_number == 2), 2)
    study = reviewed(game)
    assert (scene(game)["round"], study["step"]) == (1, study["lastStep"])
    assert "error" in ask(game, "seek", step=study["lastStep"] + 1, reveal=True)


def test_a_mistake_shows_the_better_move_and_try_again_leaves_the_match_alone():
    game = Dominoes("block", target=50, seed=1, save="match.json")
    while game.winner is None:
        step(game, choice=-1)
    before, frame = state(game.match), review(game.match).to_frame()
    first = frame[frame["grade"] != "good"].iloc[0]
    mark = reviewed(game)["mistakes"][0]
    assert mark["grade"] == first["grade"]

    ask(game, "seek", step=mark["step"], reveal=True)
    [suggested] = [laid["tile"] for laid in scene(game)["laid"] if laid["mark"] == "suggested"]
    assert first["best"].startswith(suggested)
    ask(game, "playOn", step=mark["step"])
    assert scene(game)["seats"][1]["faceUp"] is None
    assert "no move to take back" in ask(game, "undo")["error"]
    for _ in range(2):
        assert "Try again: choose a move" in said(game)
        ask(game, "move", move=first["best"])
        assert "better" in said(game)
        ask(game, "dismiss", key="retrial"), ask(game, "undo")
    assert state(game.match) == state(Match.load("match.json")) == before

    ask(game, "back")
    assert snapshot(game)["study"]["step"] == mark["step"]
    ask(game, "back")
    assert scene(game)["result"]["match"]


def test_the_caption_says_when_a_chance_is_an_earlier_one():
    game = Dominoes(Match.setup("block", ["6-1 3-2", "2-1 5-5"], "6-6", target=10, seed=1))
    game.play("6-1", "end"), game.play("3-2")
    captions = []
    for moment in range(reviewed(game)["lastStep"] + 1):
        ask(game, "seek", step=moment, reveal=True)
        captions.append(snapshot(game)["study"]["caption"].partition(": "))
    assert [words for words, *_ in captions] == [
        "Your chance to win the match",
        "Your chance to win, last judged",
        "Your chance to win the match",
        "Your chance to win the match",
    ]
    assert captions[-1][-1] == "100%"


def test_a_match_from_the_list_is_reviewed_without_resuming_it():
    game = step_until(Dominoes(), lambda match: match.outcome)
    scores = list(game.scores)
    game.new_match()
    current = state(game.match)
    assert (
        len(reviewed(game, "reviewSaved", match=listed_matches(game)[1]["match"])["summary"]) == 3
    )
    assert [side["score"] for side in scene(game)["sides"]] == scores
    assert state(game.match) == current
    step(game)
    assert snapshot(game)["study"] is None


def test_a_what_if_does_not_deal_the_coming_round_of_a_match_in_progress():
    game = step_until(Dominoes("block", seed=1), lambda match: match.round_number == 2)
    real = {str(tile) for tile in game.hand}
    first = review(game.match).to_frame().iloc[0]
    reviewed(game), ask(game, "playOn", step=int(first["ply"]))
    what_if = game._screen.session
    while not what_if.match.outcome:
        ask(game, "move", move=str(what_if.match.legal_moves[0]))
    ask(game, "next")
    assert scene(game)["round"] == 2
    assert len(real & {held["tile"] for held in scene(game)["hand"]}) < 5


def test_the_corner_counts_the_ends_with_the_better_tile_on_them():
    start = Match.setup("all-fives", ["5-5 5-1", "6-6"], "0-5", scores=[140, 140], seed=1)
    game = Dominoes(start)
    game.play("5-1")
    step_until(game, lambda match: match.outcome)
    ask(game, "seek", step=reviewed(game)["mistakes"][0]["step"], reveal=False)
    assert snapshot(game)["study"]["suggestion"]["tile"] == "5-5"
    assert scene(game)["sum"].endswith("= 10")


def test_ends_with_the_better_tile_on_them_are_not_lit_for_the_last_moves_score():
    match = Match.setup("all-fives", ["5-5 5-1", "6-0 6-6"], "6-5", turn=1)
    match.play("6-0")
    record, point = record_of(match), scenes.Viewpoint(0)
    assert scenes.scene(record, point, 0)["last"]["scoringEnds"] == ["start", "end"]
    assert scenes.scene(record, point, 0, Move("5-1@end"))["last"]["scoringEnds"] == []


class TestTheCoach:
    def test_it_is_off_at_first(self):
        game = step(at_a_choice(Dominoes(seed=1)))
        assert (snapshot(game)["live"]["decision"], ask(game, "grade")) == (None, {})
        ask(game, "coach", isOn=True)
        assert ask(game, "grade")["advice"]["decision"] == snapshot(game)["live"]["decision"]

    def test_it_grades_each_decision_as_the_review_does(self):
        game, advice = Dominoes("block", seed=1, coach=True), {}
        while not game.match.outcome:
            found = ask(step(game, choice=-1), "grade").get("advice")
            advice |= {found["decision"]: found} if found else {}
        frame = review(game.match).to_frame()
        assert [each["isGood"] for each in advice.values()] == list(frame["grade"] == "good")
        mistake = reviewed(game)["mistakes"][0]
        ask(game, "seek", step=mistake["step"], reveal=False)
        first = next(each for each in advice.values() if not each["isGood"])
        assert snapshot(game)["study"]["comment"] == first["words"]

    def test_its_offer_goes_back_to_the_decision_past_forced_moves(self):
        start = Match.setup("block", ["6-1 6-2 0-0", "1-3 2-3 3-4 5-5"], "5-6", seed=1)
        game = Dominoes(start, coach=True)
        game.play("6-1"), game.pass_turn()
        assert "Took back your 6-1" in ask(game, "takeBack")["said"]
        assert (game.match.history, snapshot(game)["live"]["decision"]) == ((), None)
        assert "no move to take back" in ask(game, "takeBack")["error"]
