"""Interrupts, observers, threads and bots that go wrong."""

import logging
import random
import sys
import threading
from types import SimpleNamespace

import pytest

from dominoes_widget import Dominoes, Match, hosts
from dominoes_widget.widget.live import audience, bot_faults
from tests.playing import state
from tests.widget.kernels import ask, in_new_kernel, said, snapshot, step, step_until

AFTER_ONE_MOVE = "draw", ["6-4 0-0 1-0", "4-1 6-1"], "6-6"


def interrupted(work, at):
    """Raises KeyboardInterrupt as the package reaches its so-manyth line. Returns how many ran."""
    lines = 0

    def trace(frame, event, _):
        nonlocal lines
        if "dominoes_widget" not in frame.f_code.co_filename:
            return None
        lines += event == "line"
        if lines == at:
            lines += 1
            raise KeyboardInterrupt
        return trace

    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(None)
    return lines


@pytest.mark.longer
def test_after_an_interrupt_at_any_moment_the_game_goes_on_and_the_foot_is_true(pytestconfig):
    def opened(name):
        return Dominoes(Match.setup(*AFTER_ONE_MOVE, seed=1), save=f"{name}.json")

    def play():
        game.play("6-4@end")

    game = opened("warm")
    play()
    game, expected = opened("whole"), game.match.history
    lines, stalls = interrupted(play, at=-1), 0
    for at in random.Random(0).sample(
        range(1, lines), 150 if pytestconfig.getoption("long") else 50
    ):
        game = opened(at)
        interrupted(play, at)
        shown = snapshot(game)
        assert shown["isSettled"]
        assert shown["scenes"][-1]["moves"] == len(game.match.history)
        assert shown["live"]["file"] == f"{at}.json"
        assert Match.load(f"{at}.json").history == game.match.history
        if game.turn == 1:
            stalls += 1
            assert shown["notices"][0]["action"] == "retry"
            ask(game, "retry")
        elif not game.match.history:
            play()
        assert game.match.history == expected
        game.close()
    assert stalls


def test_an_observer_can_play_a_long_match_and_every_observer_ends_on_the_true_value():
    game, seen = Dominoes(target=1000, seed=1), []
    game.observe(lambda _: game.winner is None and step(game), "hand")
    game.observe(lambda change: seen.append(change.new), "hand")
    while game.winner is None:
        step(game)  # a pass leaves the hand as it was, which stops the observer
    assert len(game.match.history) > 1000
    assert seen[-1] == game.hand


def test_one_tables_observer_never_makes_anothers_call_raise(caplog):
    old, new = Dominoes(), Dominoes()
    old.observe(lambda _: 1 / 0, "line")
    with caplog.at_level(logging.WARNING):
        while len(new.line) < 4:
            step(new)
    assert "ZeroDivisionError" in caplog.text
    with pytest.raises(ZeroDivisionError):
        old.undo(), step(old, 9)


def test_a_cell_run_again_silences_its_earlier_table_until_that_is_used(monkeypatch):
    heard = []

    def run(cell, number):
        request = {"metadata": {"cellId": cell}, "header": {"msg_id": number}}
        for module in (audience, hosts):
            monkeypatch.setattr(module, "running_request", lambda: request)
        game = Dominoes(seed=1, save=True)
        game.observe(lambda _: heard.append(number), "line")
        return game

    first, _, third = run("a", 1), run("b", 2), run("a", 3)
    step(third)
    assert sorted(heard) == [2, 3]
    step(first)
    assert 1 in heard


def test_reading_never_waits_for_a_bot_and_a_late_answer_is_dropped():
    is_thinking, may_answer = threading.Event(), threading.Event()

    def slow(view):
        is_thinking.set()
        assert may_answer.wait(30)
        return view.legal_moves[0]

    game = Dominoes(Match.setup(*AFTER_ONE_MOVE), opponents=slow, save="match.json")
    thread = threading.Thread(target=game.play, args=["6-4@end"])
    thread.start()
    assert is_thinking.wait(30)
    assert (game.scores, game.turn, len(game.match.history)) == ((0, 0), 1, 1)
    assert len(Match.load("match.json").history) == 1
    game.undo()
    assert thread.is_alive()
    may_answer.set()
    thread.join()
    assert game.match.history == Match.load("match.json").history == ()


def test_a_failed_bot_shows_its_line_and_output_and_is_tried_again_as_mended(folder):
    names, source = {}, folder / "cell.py"
    source.write_text(
        "def mine(view):\n    print('holding', len(view.hand))\n    return view.hnad\n"
    )
    exec(compile(source.read_text(), source, "exec"), names)
    game = Dominoes(Match.setup(*AFTER_ONE_MOVE), opponents=names["mine"])
    game.play("6-4@end")
    for words in ("Line 3, in mine: return view.hnad", "It printed:\nholding 2", "press Try again"):
        assert words in said(game)
    exec("def mine(view): return view.legal_moves[0]", names)
    ask(game, "retry")
    assert (game.turn, snapshot(game)["notices"]) == (0, [])


def test_a_bot_mended_with_the_wrong_parameters_is_named_and_its_old_code_not_run():
    names = {"calls": []}
    exec("def mine(view): calls.append(view)", names)
    game = Dominoes(Match.setup(*AFTER_ONE_MOVE), opponents=names["mine"])
    game.play("6-4@end")
    exec("def mine(): pass", names)
    ask(game, "retry")
    assert "The bot mine() must take (view) or (view, rng). Mend it" in said(game)
    exec("def mine(view): return view.legal_moves[0]", names)
    ask(game, "retry")
    assert (len(names["calls"]), game.turn) == (1, 0)


def made_by_a_factory(policy):
    def bot(view):
        return view.legal_moves[policy()]

    return bot


def test_try_again_finds_a_factorys_bot_by_its_variable(monkeypatch):
    notebook = {"mine": made_by_a_factory(lambda: 1 / 0)}
    monkeypatch.setattr(bot_faults, "running_shell", lambda: SimpleNamespace(user_ns=notebook))
    game = Dominoes(Match.setup(*AFTER_ONE_MOVE), opponents=notebook["mine"])
    game.play("6-4@end")
    assert "run the cell that makes mine" in said(game)
    notebook["mine"] = made_by_a_factory(lambda: 0)
    ask(game, "retry")
    assert (game.turn, snapshot(game)["notices"]) == (0, [])


@pytest.mark.parametrize("call", [{"seed": 1}, {"save": False}, {}], ids=str)
def test_a_cell_run_with_a_mended_bot_goes_on_with_its_match(call):
    broken = Dominoes(opponents=made_by_a_factory(lambda: 1 / 0), **call)
    step_until(broken, lambda match: match.turn == 1)
    hand, history = broken.hand, broken.match.history
    game = Dominoes(opponents=made_by_a_factory(lambda: 0), **call)
    assert (game.hand, game.match.history[: len(history)]) == (hand, history)
    assert (game.turn, snapshot(game)["notices"]) == (0, [])
    again = Dominoes(opponents=made_by_a_factory(lambda: 0), **call)
    assert (again.match is game.match) == (not call)


def test_a_failed_bot_that_cannot_be_found_again_says_to_run_the_cell():
    game = Dominoes(Match.setup(*AFTER_ONE_MOVE), opponents=lambda view: None)
    game.play("6-4@end")
    assert "run this cell again" in said(game)


def test_a_failed_bot_is_not_asked_again_by_a_page_that_opens():
    calls = []
    game = Dominoes(
        Match.setup(*AFTER_ONE_MOVE), opponents=lambda view: calls.append(view), save="match.json"
    )
    game.play("6-4@end")
    ask(game, "reconcile", copy=None), ask(game, "dismiss", key="restored")
    assert (len(calls), snapshot(game)["notices"][0]["action"]) == (1, "retry")


def test_two_bots_of_one_name_keep_their_seats():
    seats = []
    bots = [lambda view, n=n: seats.append((n, view.seat)) or view.legal_moves[0] for n in (1, 2)]
    step(Dominoes(players=3, opponents=bots, seed=1), 3)
    assert set(seats) == {(1, 1), (2, 2)}


def test_a_loop_of_moves_sends_few_snapshots_and_the_last_is_fetched():
    game, sent = Dominoes(target=10_000, seed=1), []
    game.observe(sent.append, "_snapshot")
    step(game, 500)
    assert len(sent) < 250
    assert snapshot(game)["scenes"][-1]["round"] == game.match.round_number
    assert snapshot(game)["scenes"][-1]["moves"] == len(game.match.view(0).history)


def test_the_match_that_a_new_one_replaces_is_free_of_the_table():
    game = step(in_new_kernel(seed=1, save=True))
    old = game.match
    game.new_match()
    new = state(game.match)
    old.play(old.legal_moves[0])
    assert state(game.match) == new
