"""The review at the table. tests/analysis checks its judgement."""

from dominoes_widget import Dominoes, Match, review
from tests.playing import state
from tests.widget.kernels import ask, listed_matches, said, scene, step, step_until, table


def reviewed(game, action="review", **fields):
    assert "error" not in ask(game, action, **fields)
    while table(game)["study"]["progress"] < 1:
        ask(game, "assess")
    return table(game)["study"]


def test_a_round_that_is_still_on_is_never_opened():
    game = step(Dominoes(seed=1), 2)
    assert "until a round has ended" in ask(game, "review")["error"]
    step(step_until(game, lambda match: match.round_number == 2), 2)
    study = reviewed(game)
    assert (scene(game)["round"], study["step"]) == (1, study["lastStep"])
    assert "error" in ask(game, "look", step=study["lastStep"] + 1, reveal=True)


def test_a_mistake_shows_the_better_move_and_try_again_leaves_the_match_alone():
    game = Dominoes("block", target=50, seed=1, save="match.json")
    while game.winner is None:
        step(game, choice=-1)
    before, frame = state(game.match), review(game.match).to_frame()
    first = frame[frame["grade"] != "good"].iloc[0]
    mark = reviewed(game)["mistakes"][0]
    assert mark["grade"] == first["grade"]

    ask(game, "look", step=mark["step"], reveal=True)
    [suggested] = [laid["tile"] for laid in scene(game)["laid"] if laid["mark"] == "suggested"]
    assert first["best"].startswith(suggested)
    ask(game, "playOn")
    assert scene(game)["seats"][1]["faceUp"] is None
    assert "no move to take back" in ask(game, "undo")["error"]
    ask(game, "move", move=first["best"])
    assert "better" in said(game)
    assert state(game.match) == state(Match.load("match.json")) == before

    ask(game, "back")
    assert table(game)["study"]["step"] == mark["step"]
    ask(game, "back")
    assert scene(game)["result"]["match"]


def test_the_caption_says_when_a_chance_is_an_earlier_one():
    game = Dominoes(Match.setup("block", ["6-1 3-2", "2-1 5-5"], "6-6", target=10, seed=1))
    game.play("6-1", "end"), game.play("3-2")
    captions = []
    for moment in range(reviewed(game)["lastStep"] + 1):
        ask(game, "look", step=moment, reveal=True)
        captions.append(table(game)["study"]["caption"].partition(": "))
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
    assert table(game)["study"] is None
