import pytest

from dominoes_widget import Dominoes, Match, Replay, autoplay
from tests.playing import finished, moments, state


def test_it_steps_through_every_moment_of_a_save():
    expected = [state(match) for match in moments(Match("all-fives", target=50, seed=1))]
    finished("all-fives", target=50, seed=1).save("match.json")
    replay = Replay("match.json")
    for replay.step, moment in enumerate(expected):
        assert state(replay.match) == moment
    with pytest.raises(ValueError, match="step must be"):
        replay.step += 1


def test_hands_open_and_close():
    replay = Replay(finished(seed=1))
    for replay.reveal in (True, False):
        assert replay.match.picture(replay.reveal) in replay.children[1].value


def test_a_what_if_leaves_the_replay_alone():
    replay = Replay(finished(seed=1))
    replay.step = 5
    what_if = replay.match
    what_if.play(what_if.legal_moves[-1])
    assert len(replay.match.history) == 5


@pytest.mark.parametrize("call", [Replay, lambda match: autoplay(match, ["easy", "easy"])])
def test_a_table_given_for_a_match_is_named_and_not_printed(call):
    with pytest.raises(ValueError, match=r"such as game\.match.* not <a Dominoes>\.$"):
        call(Dominoes(seed=1))
