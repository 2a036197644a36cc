import json

from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_widget import Dominoes, Match
from tests.playing import state
from tests.saves.test_reader import ANY_JSON
from tests.widget.kernels import ask, in_new_kernel, step

FIELDS = {
    "move": st.sampled_from(["draw", "pass", "6-6", "6-4@end", "\ud800"]),
    "revision": st.integers(0, 4),
    "variant": st.just("block"),
    "players": st.integers(1, 5),
    "target": st.integers(0, 200),
    "opponents": st.just("easy"),
    "copy": st.just(Match(seed=1).to_json()),
}
ACTIONS = st.sampled_from(["move", "next", "undo", "new", "retry", "dismiss", "offer", "odds"])


@settings(max_examples=300)
@given(
    ACTIONS | st.just("hint") | ANY_JSON,
    st.fixed_dictionaries({}, optional={key: usual | ANY_JSON for key, usual in FIELDS.items()}),
)
def test_any_request_gets_a_reply_and_a_refused_one_changes_nothing(action, fields):
    game = in_new_kernel(target=10_000)
    before = state(game.match)
    reply = ask(game, action, **fields)
    json.dumps([reply, game._table], ensure_ascii=False, allow_nan=False).encode()
    if "error" in reply:
        assert not reply["error"].startswith("Python raised")
        assert state(game.match) == before
    assert state(Match.load(game._table["saving"]["file"])) == state(game.match)
    game.close()


@given(ANY_JSON)
def test_what_is_no_request_is_ignored(value):
    game = Dominoes(seed=1)
    game.set_state({"_request": value, "_table": value})
    assert state(game.match) == state(Dominoes(seed=1).match)


def test_a_request_for_a_moment_that_has_passed_is_refused():
    game = Dominoes(seed=1)
    old = game._table["scenes"][-1]["serial"]
    before = state(step(game).match)
    reply = ask(game, "move", move=str(game.match.legal_moves[0]), revision=old)
    assert "moved on" in reply["error"]
    assert state(game.match) == before


def test_the_odds_panel_shows_misses_and_chances():
    match = Match.setup("block", ["6-1 5-2", "0-0 1-1"], "6-5", turn=1)
    [row] = ask(Dominoes(match), "odds")["odds"]
    assert (row["missed"], row["chances"][5:]) == ([5, 6], [0, 0])


def test_a_host_that_sends_the_table_back_does_not_change_it():
    game = Dominoes(seed=1)
    sent = game.get_state("_table")
    game.set_state(sent)
    assert game.get_state("_table") == sent
