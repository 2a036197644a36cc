import pytest

from dominoes_widget import Dominoes, Match, Replay, autoplay
from tests.playing import finished, moments, state
from tests.widget.kernels import ask, levels, scene, table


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
        ask(replay, "look", step=3, reveal=reveal)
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
    assert (levels(replay), table(replay)["back"]) == (["mine", "easy"], "the replay")
    ask(replay, "back")
    assert (scene(replay)["laid"], table(replay)["live"]) == (before, None)


@pytest.mark.parametrize("call", [Replay, lambda match: autoplay(match, ["easy", "easy"])])
def test_a_table_given_for_a_match_is_named_and_not_printed(call):
    with pytest.raises(ValueError, match=r"such as game\.match.* not <a Dominoes>\.$"):
        call(Dominoes(seed=1))
