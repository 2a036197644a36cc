import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_widget import Dominoes, Match
from dominoes_widget.widget import requests
from dominoes_widget.widget.live.browser_copy import BrowserCopy
from dominoes_widget.widget.screens.home import Home
from dominoes_widget.widget.screens.question import ChanceQuestion, PracticeScreen
from dominoes_widget.widget.screens.review import ReviewScreen
from scripts import wire
from tests.playing import state
from tests.saves.test_reader import ANY_JSON
from tests.widget.kernels import (
    ask,
    in_new_kernel,
    scene,
    send,
    snapshot,
    step,
    step_until,
    to_the_end,
)

SETTINGS = {
    "variant": st.just("block"),
    "players": st.integers(1, 5),
    "target": st.integers(0, 200),
    "teams": st.booleans(),
    "spinner": st.booleans(),
    "seats": st.lists(
        st.fixed_dictionaries(
            {"name": st.text(max_size=3), "player": st.sampled_from(["person", "easy", "bot:x"])}
        ),
        max_size=3,
    ),
}
FIELDS = {
    "move": st.sampled_from(["draw", "pass", "6-6", "6-4@end", "6-4@top", "\ud800"]),
    "serial": st.integers(0, 4),
    "settings": st.fixed_dictionaries(SETTINGS),
    "copy": st.just(Match(seed=1).to_json()),
    "match": st.sampled_from(["../secret.json", "notebook.draw-2p-10000.dominoes.json"]),
    "key": st.just("fault"),
    "step": st.integers(),
    "reveal": st.booleans(),
    "isOn": st.booleans(),
    "seat": st.integers(0, 2),
    "others": st.dictionaries(st.sampled_from(["dominoes-widget:/a\0/b.json", ""]), st.just("{}")),
}


@settings(max_examples=150)
@given(
    st.sampled_from(sorted(requests.HANDLERS)) | ANY_JSON,
    st.fixed_dictionaries(FIELDS),
    st.dictionaries(st.sampled_from(list(FIELDS)), ANY_JSON, max_size=2),
)
def test_any_request_gets_a_reply_and_a_refused_one_changes_nothing(action, usual, odd):
    game = in_new_kernel(target=10_000)
    before = state(game.match)
    reply = ask(game, action, **usual | odd)
    json.dumps([reply, snapshot(game)], ensure_ascii=False, allow_nan=False).encode()
    if "error" in reply:
        assert not reply["error"].startswith("Code in the notebook failed")
        assert state(game.match) == before
    assert state(Match.load("notebook.draw-2p-10000.dominoes.json")) == state(game.match)
    game.close()


@settings(max_examples=30)
@given(ANY_JSON)
def test_what_is_no_request_is_ignored(value):
    game = Dominoes(seed=1)
    game.set_state({"_request": value, "_snapshot": value})
    assert state(game.match) == state(Dominoes(seed=1).match)


def test_a_request_for_a_moment_that_has_passed_is_refused():
    game = Dominoes(seed=1)
    old = scene(game)["serial"]
    before = state(step(game).match)
    reply = ask(game, "move", move=str(game.match.legal_moves[0]), serial=old)
    assert "moved on" in reply["error"]
    assert state(game.match) == before


def test_the_odds_panel_shows_misses_and_chances():
    match = Match.setup("block", ["6-1 5-2", "0-0 1-1"], "6-5", turn=1)
    [row] = ask(Dominoes(match), "odds")["odds"][-1]["rows"]
    assert (row["missed"], row["chances"][5:]) == ([5, 6], [0, 0])
    assert (row["tiles"]["6-6"], sum(row["tiles"].values())) == (0, pytest.approx(2))


def test_the_odds_are_the_same_wherever_the_hidden_tiles_lie():
    one, other = (Dominoes(Match.setup("draw", ["6-1 5-2", 5], "6-5", seed=n)) for n in (1, 2))
    assert one.match.hands != other.match.hands
    assert ask(one, "odds") == ask(other, "odds")


def test_at_a_rounds_end_the_odds_are_those_of_the_tiles_face_up():
    game = Dominoes(Match.setup("draw", ["6-1", "2-0 4-4"], "6-5"))
    game.play("6-1")
    [shown] = ask(game, "odds")["odds"]
    assert shown["serial"] == scene(game)["serial"]
    assert shown["rows"][0]["chances"] == [1, 0, 1, 0, 1, 0, 0]


def test_a_host_that_sends_the_snapshot_back_gets_no_echo_and_changes_nothing():
    game, sent = Dominoes(seed=1), []
    stale = game.get_state()
    latest = step(game)._snapshot
    game._send = lambda message, buffers=None: sent.append(message)
    game.set_state(stale)
    assert game._snapshot == latest
    assert [message for message in sent if "_snapshot" in message["state"]] == []


def test_a_request_that_arrives_by_trait_and_by_message_is_carried_out_once():
    game = Dominoes(Match.setup("draw", ["0-0", "6-1"], "6-6", boneyard="1-1 2-2 3-3"))
    request, messages = {"action": "move", "move": "draw", "serial": scene(game)["serial"]}, []
    game.send = messages.append
    game._handle_custom_msg({"id": "one", "request": request}, [])
    send(game, request, "one")
    game._handle_custom_msg({"id": "one", "request": request}, [])
    assert len(game.match.history) == 1
    assert messages == [{"kind": "reply", "id": "one", "reply": {}}] * 3


@pytest.mark.parametrize("rules", [{}, {"players": 4, "teams": True, "spinner": True}], ids=str)
def test_no_python_name_or_seat_number_reaches_the_table(rules):
    def broken(view):
        raise ValueError

    games = [
        step(Dominoes(seed=1, **rules), 3),
        step_until(Dominoes(seed=1, **rules), lambda match: match.outcome),
        to_the_end(Dominoes(seed=1, **rules)),
        Dominoes(Match.setup("draw", ["1-1", "6-1"], "6-6", turn=1), opponents=broken),
    ]
    moves = ["draw", "pass", *(f"{t}@{e}" for t in games[0].hand for e in ("start", "top"))]
    for game in games:
        errors = []
        for action, move in [*(("move", m) for m in moves), ("hint", ""), ("next", "")]:
            before = len(game.match.history)
            errors.append(ask(game, action, move=move).get("error", ""))
            if len(game.match.history) != before:
                game.undo()
        words = json.dumps([errors, [held["why"] for held in scene(game)["hand"]]])
        assert any(errors)
        assert not re.search(r"(?i)seat|\w\(|_|@|=", words)


def test_every_declared_request_has_a_handler():
    assert requests.HANDLERS.keys() == requests._SHAPES.keys()
    owners = Home, ChanceQuestion, PracticeScreen, ReviewScreen, BrowserCopy
    methods = {name for owner in owners for name in dir(owner)}
    assert set(requests.HANDLERS.values()) <= methods


def test_the_front_ends_declarations_are_those_of_python():
    assert wire.TARGET.read_text(encoding="utf-8") == wire.declarations(), "python -m scripts.wire"
