import _thread
import os
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cloudpickle
import matplotlib
import numpy as np
import psutil
import pytest
from distributed import Client, KilledWorker, LocalCluster

from dominoes_widget import bots, tournament
from dominoes_widget.classroom.standings import interval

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
    "took longer than 0.5 s": loops,
    "returned None": lambda view: None,
    "returned the illegal move draw": lambda view: "draw",
}


def test_the_table_the_head_to_head_and_the_plot():
    result = tournament({"easy": bots.easy, "medium": "medium", "first": first}, matches=60, seed=1)
    frame, versus = result.to_frame(), result.head_to_head()
    assert list(frame.columns) == ["matches", "wins", "win_rate", "low", "high", "faults"]
    assert (frame.index[0], frame.index[-1]) == ("medium", "easy")
    assert (list(frame["matches"]), frame["wins"].sum()) == ([120] * 3, 180)
    assert ((frame["low"] < frame["win_rate"]) & (frame["win_rate"] < frame["high"])).all()
    assert list(versus.mean(axis=1)) == pytest.approx(list(frame["win_rate"]))
    matplotlib.use("agg")
    assert [label.get_text() for label in result.plot().get_yticklabels()] == list(frame.index)[
        ::-1
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_twins_on_the_same_deals_come_out_exactly_even(players):
    result = tournament({"a": first, "b": first}, "block", players, matches=24, jobs=1)
    assert list(result.to_frame()["wins"]) == [12, 12]


def test_one_seed_gives_one_result_for_any_jobs():
    memory = []

    def forgetful(view):
        memory.append(view.seat)
        return view.legal_moves[len(memory) % len(view.legal_moves)]

    field = {"easy": "easy", "global": lambda v: random.choice(v.legal_moves), "state": forgetful}
    one, three = (tournament(field, matches=30, seed=1, jobs=jobs) for jobs in (1, 3))
    assert one.head_to_head().equals(three.head_to_head())


@pytest.mark.parametrize("error", FAULTY)
def test_a_faulty_bot_forfeits_and_the_others_results_stand(error):
    sound = {"first": first, "easy": "easy"}
    result = tournament({**sound, "bad": FAULTY[error]}, "block", matches=2, seed=1, timeout=0.5)
    assert dict(result.to_frame()["faults"]) == {"first": 0, "easy": 0, "bad": 4}
    assert result.to_frame().loc["bad", "wins"] == 0
    with ThreadPoolExecutor(1) as executor:
        alone = tournament(sound, "block", matches=2, seed=1, executor=executor)
    assert result.head_to_head().loc["first", "easy"] == alone.head_to_head().loc["first", "easy"]
    for fault in result.faults:
        assert (fault.bot, fault.error[: len(error)]) == ("bad", error)
        assert fault.traceback
        assert fault.match.legal_moves


@pytest.mark.parametrize("fail", [raises, loops])
def test_a_fault_comes_with_its_traceback_and_the_match_at_that_moment(fail):
    def late(view):
        return fail(view) if view.round_number == 2 and len(view.line) > 3 else first(view)

    [fault] = tournament({"a": first, "b": late}, "block", matches=1, seed=1, timeout=0.5).faults
    assert f"in {fail.__name__}" in fault.traceback
    assert (fault.match.round_number, fault.match.turn) == (2, 1)
    assert len(fault.match.line) in (4, 5)


def test_an_interrupt_leaves_no_worker_behind(folder):
    def stuck(view):
        Path(folder, str(os.getpid())).touch()
        loops(view)

    def interrupt_once_both_are_stuck():
        while len(list(folder.iterdir())) < 2:
            time.sleep(0.05)
        _thread.interrupt_main()

    threading.Thread(target=interrupt_once_both_are_stuck, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        tournament({"a": stuck, "b": first}, timeout=60, jobs=2)
    assert [psutil.pid_exists(int(path.name)) for path in folder.iterdir()] == [False, False]


def test_on_a_dask_cluster():
    field = {"first": first, "easy": "easy", "raises": raises, "exits": lambda view: sys.exit()}
    field["slow"] = lambda view: time.sleep(0.6) or first(view)
    settings = {"matches": 4, "seed": 1, "timeout": 0.5}
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as c:
        result = tournament(field, **settings, executor=c.get_executor())
        killer = {"easy": "easy", "kills": lambda view: os._exit(1)}
        with pytest.raises(KilledWorker):
            tournament(killer, matches=2, executor=c.get_executor())
    assert result.to_frame().equals(tournament(field, **settings).to_frame())
    assert result.to_frame().loc[["raises", "exits", "slow"], "faults"].min() > 0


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
        ({"bots": {"a": first, "b": lambda view, lock=threading.Lock(): 0}}, "cannot be sent"),  # noqa: B008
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
    result = tournament(field, matches=4, seed=1, jobs=1)
    assert len(result.faults) > 1
    [note] = repr(result).splitlines()[4:]
    assert note.startswith("faults[0]: <b> returned the illegal move")
    assert "@start or" in note
    assert "faults[0]: &lt;b&gt; returned" in result._repr_html_()
