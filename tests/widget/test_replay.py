import json
import re

import pytest

from dominoes_widget import Dominoes, Match, Replay, View, autoplay
from tests.playing import finished, moments, random_rules, state, texts
from tests.widget.kernels import ask, levels, scene, snapshot


def test_it_steps_through_every_moment_of_a_save():
    expected = [state(match) for match in moments(Match("all-fives", target=50, seed=1))]
    finished("all-fives", target=50, seed=1).save("match.json")
    replay = Replay("match.json")
    for replay.step, moment in enumerate(expected):
        assert state(replay.match) == moment
        assert len(scene(replay)["laid"]) == len(replay.match.line)
    with pytest.raises(ValueError, match="step must be"):
        replay.step += 1


def test_the_table_sets_the_traits_and_hands_open_and_close():
    replay = Replay(finished(seed=1))
    for reveal in (True, False):
        ask(replay, "seek", step=3, reveal=reveal)
        assert (replay.step, replay.reveal) == (3, reveal)
        assert (scene(replay)["seats"][1]["faceUp"] is not None) == reveal


def test_a_copy_of_the_match_leaves_the_replay_alone():
    replay = Replay(finished(seed=1))
    replay.step = 5
    what_if = replay.match
    what_if.play(what_if.legal_moves[-1])
    assert len(replay.match.history) == 5


def test_seats_have_the_bots_names_and_a_what_if_is_against_those_who_played():
    def mine(view):
        return view.legal_moves[0]

    replay = Replay(autoplay(Match("block", 3, 30, seed=1), ["easy", mine, "easy"]))
    assert [seat["name"] for seat in scene(replay)["seats"]] == ["easy 1", "mine", "easy 2"]
    before = scene(replay)["laid"]
    ask(replay, "playOn", step=0)
    assert (levels(replay), snapshot(replay)["back"]) == (["mine", "easy"], "the replay")
    ask(replay, "back")
    assert (scene(replay)["laid"], snapshot(replay)["live"]) == (before, None)


@pytest.mark.parametrize("call", [Replay, lambda match: autoplay(match, ["easy", "easy"])])
def test_a_table_given_for_a_match_is_named_and_not_printed(call):
    with pytest.raises(ValueError, match=r"such as game\.match.* not <a Dominoes>\.$"):
        call(Dominoes(seed=1))


@pytest.mark.parametrize("seed", range(8))
def test_a_view_is_stepped_through_with_the_other_hands_face_down(seed):
    rules = random_rules(seed)
    match = autoplay(Match(rules, seed=seed), ["easy"] * rules.players, rounds=1)
    replay, real = Replay(match.view(1)), Replay(match.copy())
    for replay.step in range(len(match.history) + 1):
        real.step, shown = replay.step, scene(replay)
        assert replay.view == real.match.view(1)
        assert shown["laid"] == scene(real)["laid"]
        assert [held["tile"] for held in shown["hand"]] == texts(replay.view.hand)
        assert shown["sides"][0]["score"] == replay.view.scores[1]
        told = set(re.findall(r"\d-\d", json.dumps(snapshot(replay)) + repr(replay)))
        assert told.isdisjoint(texts(replay.view.unseen))
    assert snapshot(replay)["study"]["comment"] in repr(match.view(1))


def test_a_view_has_no_hands_to_open_and_no_match():
    view = View.setup("draw", 2, "6-6 5-5 5-4 4-1 3-2 2-0 1-1", "6-6 6-0 2-0 2-6@end draw:6-3")
    replay = Replay(view)
    replay.step = 5
    assert scene(replay)["last"]["words"] == "You drew 6-3."
    assert snapshot(replay)["study"]["reveal"] is None
    assert "not known" in ask(replay, "seek", step=1, reveal=True)["error"]
    assert "not known" in ask(replay, "playOn", step=1)["error"]
    with pytest.raises(ValueError, match="not known"):
        Replay(view, reveal=True)
    with pytest.raises(AttributeError, match="Use `view`"):
        _ = replay.match


def test_a_round_that_several_people_are_still_playing_shows_no_hand_unless_asked():
    match = Dominoes(opponents="person", seed=1).match
    match.play(match.legal_moves[0])
    replay = Replay(match)
    replay.step = 1
    told = re.findall(r"\d-\d", json.dumps(snapshot(replay)) + repr(replay))
    assert replay._picture().count("<circle") == match.history[0].tile.pips
    assert set(told) == {str(match.history[0].tile)}
    assert not snapshot(replay)["study"]["canPlayOn"]
    assert "covered hand" in ask(replay, "playOn", step=1)["error"]
    replay.reveal = True
    assert len(scene(replay)["hand"]) == len(match.hands[0])
    assert snapshot(replay)["study"]["canPlayOn"]
