import _thread
import gc
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import cloudpickle
import matplotlib
import numpy as np
import pandas as pd
import psutil
import pytest
from hypothesis import given, settings

from dominoes_widget import Match, Rules, autoplay, bots, tournament
from dominoes_widget.game.deals import derived_seed
from dominoes_widget.tournaments.intervals import interval
from dominoes_widget.tournaments.workers import Worker

from ..playing import any_rules
from .classes import in_this_process, printed

# As from a cell: a worker cannot import these bots, and is sent their code.
cloudpickle.register_pickle_by_value(sys.modules[__name__])


def first(view):
    return view.legal_moves[0]


def raises(view):
    raise RuntimeError("my own mistake")


def loops(view):
    while True:
        try:
            sum(range(10**12))
        except BaseException:
            continue


FAULTY = {
    "raised RuntimeError: my own mistake": raises,
    "raised SystemExit": lambda view: sys.exit(),
    "raised KeyboardInterrupt": lambda view: _thread.interrupt_main() or time.sleep(0.2),
    "ended its process": lambda view: os._exit(1),
    "took longer than 0.1 s": loops,
    "returned None": lambda view: None,
    "returned the illegal move draw": lambda view: "draw",
}


def test_the_frame_the_head_to_head_and_the_plot():
    result = in_this_process(
        {"easy": bots.easy, "medium": "medium", "first": first}, matches=20, seed=1
    )
    frame, versus = result.to_frame(), result.head_to_head()
    assert list(frame.columns) == ["matches", "wins", "win_rate", "low", "high", "faults"]
    assert (frame.index[0], frame.index[-1]) == ("medium", "easy")
    assert (list(frame["matches"]), frame["wins"].sum()) == ([40] * 3, 60)
    assert ((frame["low"] < frame["win_rate"]) & (frame["win_rate"] < frame["high"])).all()
    assert list(versus.mean(axis=1)) == pytest.approx(list(frame["win_rate"]))
    matplotlib.use("agg")
    assert [label.get_text() for label in result.plot().get_yticklabels()] == list(frame.index)[
        ::-1
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_twins_on_the_same_deals_come_out_exactly_even(players):
    result = in_this_process({"a": first, "b": first}, "block", players, matches=6, jobs=1)
    assert list(result.to_frame()["wins"]) == [3, 3]


def test_one_seed_gives_one_result_for_any_jobs():
    memory = []

    def forgetful(view):
        memory.append(view.seat)
        return view.legal_moves[len(memory) % len(view.legal_moves)]

    field = {"easy": "easy", "global": lambda v: random.choice(v.legal_moves), "state": forgetful}
    one, two = (tournament(field, "block", matches=6, seed=1, jobs=jobs) for jobs in (1, 2))
    assert one.head_to_head().equals(two.head_to_head())


def test_a_faulty_bot_forfeits_and_the_others_results_stand():
    settings = {"variant": "block", "matches": 2, "seed": 1, "timeout": 0.1, "against": "easy"}
    result = tournament({**FAULTY, "first": first}, **settings)
    frame = result.to_frame()
    assert dict(frame["faults"]) == {"first": 0, **dict.fromkeys(FAULTY, 2)}
    assert frame.loc[list(FAULTY), "wins"].sum() == 0
    assert frame.loc["first"].equals(tournament({"a": first}, **settings).to_frame().loc["a"])
    for fault in result.faults:
        assert fault.error.startswith(fault.bot)
        assert fault.traceback
        assert fault.match.legal_moves


@pytest.mark.parametrize("fail", [raises, loops])
def test_a_fault_comes_with_its_traceback_and_the_match_at_that_moment(fail):
    def late(view):
        return fail(view) if view.round_number == 2 and len(view.line) > 3 else first(view)

    [fault] = tournament({"a": first, "b": late}, "block", matches=1, seed=1, timeout=0.1).faults
    assert f"in {fail.__name__}" in fault.traceback
    assert 'test_tournaments.py", line' in fault.traceback
    assert "return fail(view) if" in fault.traceback
    assert "referee" not in fault.traceback
    assert (fault.match.round_number, fault.match.turn) == (2, 1)
    assert len(fault.match.line) in (4, 5)


@pytest.mark.parametrize("fail", [raises, loops, FAULTY["ended its process"]])
def test_a_fault_among_forced_moves_is_put_at_its_own_move(fail):
    def second_draw(view):
        print(end=".")
        return fail(view) if len(view.drawn) == 1 and "draw" in view.legal_moves else first(view)

    result = tournament({"a": second_draw}, matches=1, seed=1, timeout=0.1, against="easy")
    match = result.faults[0].match
    assert (len(match.view(0).drawn), list(map(str, match.legal_moves))) == (1, ["draw"])
    assert printed(result, "a") == "." * (1 + sum(event.seat == 0 for event in match.history))


@pytest.fixture
def no_collection():
    """An interrupt that arrives in one of Hypothesis's garbage collection callbacks is lost."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_collection")
def test_two_interrupts_leave_a_result_and_no_worker(folder, monkeypatch):
    close = Worker.close
    monkeypatch.setattr(Worker, "close", lambda it: _thread.interrupt_main() or close(it))

    def stuck(view):
        Path(folder, str(os.getpid())).touch()
        loops(view)

    def interrupt_once_both_are_stuck():
        while len(list(folder.iterdir())) < 2:
            time.sleep(0.05)
        _thread.interrupt_main()

    threading.Thread(target=interrupt_once_both_are_stuck, daemon=True).start()
    result = tournament({"a": stuck, "b": first}, timeout=60, jobs=2)
    assert (result.partial, list(result.to_frame()["matches"])) == (True, [0, 0])
    assert "no rank" in repr(result.report("a"))
    assert [has_ended(int(path.name)) for path in folder.iterdir()] == [True, True]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("alike", [0, 0.5, 1])
@pytest.mark.parametrize("rate", [0.5, 0.9])
def test_intervals_cover_the_truth_however_alike_a_deals_two_matches_are(rate, alike):
    rng = np.random.default_rng(0)
    won = rng.random((2000, 1, 100)) < rate
    won[..., 1::2] = np.where(rng.random((2000, 1, 50)) < alike, won[..., ::2], won[..., 1::2])
    assert np.mean([low <= rate <= high for low, high in map(interval, won)]) > 0.93


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"bots": [first, first]}, "dict of two or more"),
        ({"bots": {"a": first, "b": 3}}, "not a bot"),
        ({"bots": "nowhere"}, "cannot be read as a folder"),
        ({"bots": "."}, "needs two or more .py files or students' folders, and has 0"),
        ({"against": "best"}, "not a bot"),
        ({"against": "missing.py"}, "against= could not be read"),
        ({"teams": True}, "needs four players"),
        ({"variant": Rules("latin"), "players": 2}, "These Rules have players=4"),
        ({"matches": 0}, "matches must be"),
        ({"timeout": 0}, "timeout must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"executor": "dask"}, "get_executor"),
    ],
)
def test_wrong_arguments(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        tournament(**{"bots": {"a": first, "b": first}, **arguments})


def test_the_result_shows_each_bots_first_fault_as_text():
    field = {"<b>": lambda view: view.legal_moves[0].tile or view.legal_moves[0], "easy": "easy"}
    result = in_this_process(field, matches=4, seed=1, jobs=1)
    assert len(result.faults) > 1
    note, *_ = repr(result).splitlines()[4:]
    assert note.startswith("faults[0]: <b> returned the illegal move")
    assert "@start or" in note
    assert "faults[0]: &lt;b&gt; returned" in result._repr_html_()


def test_a_frame_of_faults_and_a_result_that_was_pickled():
    result = in_this_process({"raises": raises, "easy": "easy"}, matches=2, seed=1, jobs=1)
    faults = pickle.loads(pickle.dumps(result)).faults
    frame = pd.DataFrame(faults)
    assert list(frame.columns) == ["bot", "opponent", "error", "traceback"]
    assert list(frame["bot"]) == ["raises"] * 2
    assert faults[0].match.legal_moves


def test_a_bot_that_cannot_be_pickled_does_not_play():
    lock = threading.Lock()
    field = {"a": first, "locked": lambda view: lock, "b": first}
    result = in_this_process(field, "block", matches=4, jobs=1)
    assert dict(result.to_frame()["matches"]) == {"a": 4, "b": 4, "locked": 0}
    assert [(each.bot, each.error[:14]) for each in result.faults] == [("locked", "cannot be sent")]


@pytest.mark.parametrize(
    ("names", "players", "shown"),
    [
        (("ada", ("level", 1)), 2, ("ada", "('level', 1)")),
        (("a\nb", " "), 2, ("a b", "Bot")),
        (("x" * 40 + "1", "X" * 40 + "2"), 2, ("x" * 36 + " (0)", "X" * 36 + " (1)")),
        (("ada", "bob"), 3, ("ada (0)", "bob (1)", "bob (2)")),
    ],
)
def test_a_faults_match_says_who_played(names, players, shown):
    field = dict(zip(names, (raises, "easy"), strict=True))
    [fault] = in_this_process(field, "block", players, matches=1, seed=1).faults
    assert fault.match.names == Match.from_json(fault.match.to_json()).names == shown
    assert fault.match.played_by == ("raises", "easy", "easy")[:players]


def test_the_released_results_stand():
    result = tournament({"easy": "easy", "greedy": "greedy", "first": first}, "draw", 3, 30, 7)
    assert dict(result.to_frame()["wins"]) == {"greedy": 36, "easy": 28, "first": 26}


def test_against_one_bot_each_entrant_has_the_result_of_its_own_duel():
    field = {"first": first, "greedy": "greedy", "easy": "easy"}
    result = in_this_process(field, "block", matches=20, seed=3, against="greedy")
    duel = in_this_process({"easy": "easy", "rival": "greedy"}, "block", matches=20, seed=3, jobs=1)
    frame = result.to_frame()
    assert (sorted(frame.index), list(frame["matches"])) == (sorted(field), [20] * 3)
    assert frame.loc["easy"].equals(duel.to_frame().loc["easy"])
    assert list(result.head_to_head().columns) == ["greedy (opponent)"]


def test_with_partners_a_bot_takes_both_seats_of_a_side():
    def checks(view):
        assert (view.teams, view.spinner) == (True, True)
        print(view.seat)
        return first(view)

    rules = {"teams": True, "spinner": True}
    result = tournament({"a": checks, "b": first}, "all-fives", 4, 1, 5, jobs=1, **rules)
    assert result.faults == []
    assert set(printed(result, "a").split()) == {"0", "2"}
    same = Match("all-fives", 4, seed=derived_seed(5, "deal", 0), **rules)
    assert result.to_frame().loc["a", "wins"] == (autoplay(same, [first] * 4).winner == 0)


@settings(max_examples=3)
@given(any_rules)
def test_under_any_rules_a_match_is_the_one_that_autoplay_gives(rules):
    def checks(view):
        assert view.rules == rules
        return first(view)

    result = tournament({"a": checks, "b": first}, rules, matches=1, seed=5, jobs=1)
    same = autoplay(Match(rules, seed=derived_seed(5, "deal", 0)), [first] * rules.players)
    has_won = result._results.schedule.seating(0, (0, 1))[same.winner] == 0
    assert (result.faults, result.to_frame().loc["a", "wins"]) == ([], has_won)


def test_a_games_name_gives_its_usual_seats_and_a_report_states_the_rules():
    result = in_this_process({"a": raises}, "latin", matches=1, against="easy")
    assert result.faults[0].match.rules == Rules("latin", 4, teams=True)
    assert Rules("latin").heading(Rules("latin").default_target) in repr(result.report("a"))


def test_tuples_as_names_and_head_to_head_intervals():
    field = {("level", 1): "easy", ("level", 2): "greedy", 3: first}
    result = in_this_process(field, "block", matches=4, seed=1, jobs=1)
    assert set(result.to_frame().index) == set(field)
    pairs, rates = result.head_to_head(intervals=True), result.head_to_head().to_dict("index")
    assert len(pairs) == 6
    for (bot, other), row in pairs.iterrows():
        assert row["low"] <= row["win_rate"] == rates[bot][other] <= row["high"]
        assert 0.5 < row["high"] - row["low"] < 1
    assert "wide because they rest on 2 deals" in repr(result)
    assert "wide because they rest on 2 deals" in result._repr_html_()


@pytest.mark.usefixtures("no_collection")
def test_an_interrupt_returns_what_has_been_played(folder):
    def tires(view):
        if Path(folder, "played").stat().st_size >= 300:
            Path(folder, "stuck").touch()
            time.sleep(600)
        with Path(folder, "played").open("a") as file:
            file.write(".")
        return first(view)

    def interrupt_once_stuck():
        while not (folder / "stuck").exists():
            time.sleep(0.05)
        _thread.interrupt_main()

    (folder / "played").touch()
    threading.Thread(target=interrupt_once_stuck, daemon=True).start()
    result = tournament({"a": tires, "b": first}, "block", seed=1, timeout=None, jobs=1)
    played = result.to_frame().loc["a", "matches"]
    assert result.partial
    assert 2 <= played < 20
    assert f"Partial: interrupted after {played} of 200" in repr(result)
    assert "Partial" in repr(result.report("b"))


@pytest.mark.long
def test_a_long_run_says_early_how_long_it_will_take(capsys):
    def slow(view):
        time.sleep(0.005)
        return first(view)

    assert not in_this_process({"a": slow, "b": first}, "block", matches=6, seed=1, jobs=1).partial
    assert re.search(r" [12]/6 matches, .* about 00:\d\d to go", capsys.readouterr().err)


@pytest.mark.parametrize("detached", [False, True])
def test_a_bot_that_waits_on_its_child_forfeits_and_the_child_is_ended(
    folder, detached, set_limits
):
    set_limits(asleep_seconds=0.5)

    def waits(view):
        sleep = [sys.executable, "-c", "import time; time.sleep(90)"]
        child = subprocess.Popen(sleep, close_fds=False, start_new_session=detached)
        Path(folder, str(child.pid)).touch()
        child.wait()

    [fault] = tournament({"a": waits}, matches=1, against="easy").faults
    assert fault.error == "took longer than 0.5 s over a move, asleep or blocked."
    assert "child.wait()" in fault.traceback
    assert [has_ended(int(path.name)) for path in folder.iterdir()] == [True]


def has_ended(pid):
    try:
        for _ in range(100):
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.05)
    except psutil.NoSuchProcess:
        return True
    return False


@pytest.mark.parametrize("detached", [False, True])
def test_a_process_that_a_bot_leaves_running_is_ended(folder, detached):
    def starts(view):
        if not list(folder.iterdir()):
            sleep = [sys.executable, "-c", "import time; time.sleep(90)"]
            Path(folder, str(subprocess.Popen(sleep, start_new_session=detached).pid)).touch()
        return first(view)

    assert tournament({"a": starts}, matches=1, timeout=30, against="easy").faults == []
    assert [has_ended(int(path.name)) for path in folder.iterdir()] == [True]


def test_a_bot_does_not_outlive_a_kernel_that_is_killed(folder):
    hangs = f"import os\ndef bot(view):\n    os.chdir({str(folder)!r})\n"
    hangs += "    os.mkdir(f'{os.getpid()}.pid')\n    while True: pass\n"
    Path("hangs.py").write_text(hangs, "utf-8")
    code = "import dominoes_widget as d; d.tournament('.', timeout=None, jobs=1, against='easy')"
    with psutil.Popen([sys.executable, "-c", code]) as kernel:
        while not (pids := [int(path.stem) for path in folder.glob("*.pid")]):
            assert kernel.poll() is None
            time.sleep(0.05)
        kernel.kill()
    assert has_ended(pids[0])
