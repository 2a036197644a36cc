"""An entrant's result depends on its own code alone."""

import linecache
import os
import random
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from distributed import Client, LocalCluster

from dominoes_widget import Match, autoplay, tournament
from dominoes_widget.game.deals import derived_seed
from dominoes_widget.tournaments.isolation import processes
from dominoes_widget.tournaments.isolation.pickling import pickled

from .classes import FIRST, LAST, QUICK, errors, hand_in, in_this_process, printed, wins

CLEAN = """import random
def bot(view):
    move = random.choice(view.legal_moves)
    print(move, end=" ")
    return move
"""
SLIPS = {
    "seed": "import random\nrandom.seed = 42\n",
    "stdout": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')\n",
    "choice": "import random\nrandom.choice = max\n",
    "closes": "import sys\nsys.stdout.close()\n",
    "folder": "import os\nos.chdir('..')\n",
}
COUNTS = "def bot(view, seen=[]):\n    {0}.append(1)\n    print(len({0}), end=' ')\n"
COUNTS += "    return view.legal_moves[len({0}) % len(view.legal_moves)]\n"
COUNTERS = {
    "default": COUNTS.format("seen"),
    "global": "kept = []\n" + COUNTS.format("kept"),
    "library": "import math\n" + COUNTS.format("vars(math).setdefault('kept', [])"),
    "own/main": "import helper\n" + COUNTS.format("helper.kept"),
    "own/helper": "kept = []\n",
}
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="Needs fork.")


@pytest.fixture(params=[pytest.param("fork", marks=needs_fork), "no fork"])
def _either_way(request, monkeypatch, tmp_path_factory):
    if request.param == "no fork":
        site = tmp_path_factory.mktemp("python") / "site-packages"
        hand_in({"sitecustomize": "import os\nvars(os).pop('fork', None)\n"}, site)
        monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)


def either_way(test):
    """Runs a test with a fork for each match, and with --long also as on Windows, which is slow."""
    ways = [pytest.param("fork", marks=needs_fork), pytest.param("no fork", marks=pytest.mark.long)]
    parametrized = pytest.mark.parametrize("_either_way", ways, indirect=True)(test)
    return pytest.mark.usefixtures("_either_way")(parametrized)


def test_nobodys_slip_changes_anothers_result():
    settings = QUICK | {"matches": 2, "jobs": 1}
    alone = tournament(hand_in({"clean": CLEAN}), **settings)
    hand_in({name: slip + FIRST for name, slip in SLIPS.items()})
    result = tournament(hand_in({"zz": CLEAN}), **settings)
    assert result.faults == []
    assert printed(result, "clean") == printed(result, "zz") == printed(alone, "clean") != ""
    for name in ("seed", "stdout"):
        duel = tournament(
            {name: f"handins/{name}.py", "clean": "handins/clean.py"}, matches=1, jobs=1
        )
        assert duel.faults == []


@either_way
def test_every_match_finds_a_bot_as_it_was_first_loaded(monkeypatch):
    folder = hand_in(COUNTERS)
    monkeypatch.syspath_prepend(hand_in({"counting": COUNTERS["global"]}, "modules"))
    exec(COUNTERS["default"], cell := {})
    field = {path.stem: path for path in folder.iterdir()}
    field |= {"cell": cell["bot"], "imported": import_module("counting").bot}
    result = tournament(field, **QUICK | {"matches": 2, "jobs": 1})
    del sys.modules["counting"]
    assert len({printed(result, name) for name in field}) == 1
    assert printed(result, "cell").split().count("1") == 2


@either_way
def test_chance_repeats_for_any_jobs():
    source = """import random
import numpy as np
from dominoes_widget import TILES, Move
at_load = random.random(), np.random.rand(), set("dominoes"), {Move(tile) for tile in TILES}
def bot(view, rng):
    if len(view.history) < 2:
        print(at_load, random.random(), np.random.rand(), rng.random())
    return view.legal_moves[0]
"""
    one, two = (
        tournament(hand_in({"a": source}), **QUICK | {"jobs": jobs, "matches": 3})
        for jobs in (1, 2)
    )
    assert printed(one, "a") == printed(two, "a")
    assert len(set(printed(one, "a").splitlines())) > 3


@pytest.mark.usefixtures("_either_way")  # both ways in every run
def test_a_bot_that_hangs_or_dies_forfeits_and_its_report_has_the_line():
    hangs = "def bot(view):\n    print('before')\n    while True: pass\n"
    crashes = "import faulthandler\ndef bot(view):\n    faulthandler._sigsegv()\n"
    hand_in({"zoë": hangs, "dies": crashes})
    result = tournament("handins", **QUICK | {"matches": 2, "timeout": 0.1})
    assert errors(result) == {
        "dies": "ended its process.",
        "zoë": "took longer than 0.1 s over a move.",
    }
    assert 'File "zoë.py", line 3, in bot\n    while True: pass' in repr(result.report("zoë"))
    assert 'File "dies.py", line 3, in bot' in repr(result.report("dies"))
    assert printed(result, "zoë") == "before\n" * 2


@either_way
def test_no_match_finds_a_file_as_an_earlier_one_left_it():
    counts = """import os, tempfile
def bot(view):
    with open({}, 'a+') as file:
        print(file.tell(), end=file.write('.') * ' ')
    return view.legal_moves[0]
"""
    reads = "file = open('w.txt', 'rb', 0)\n" + FIRST.replace(":", ":\n    print(file.read(1))")
    temporary = "os.path.join(tempfile.gettempdir(), 'w.json')"
    hand_in({"own": counts.format("'w.json'"), "temporary": counts.format(temporary)})
    hand_in({"reads/bot": reads, "reads/w.txt": "ab", "w.json": ""})
    result = tournament("handins", **QUICK | {"matches": 2})
    assert printed(result, "own") == printed(result, "temporary")
    assert printed(result, "own").split().count("0") == printed(result, "reads").count("a") == 2
    assert [path.stat().st_size for path in Path().rglob("w.json")] == [0]


@either_way
def test_an_import_in_a_move_is_off_the_clock_but_a_hang_after_it_is_not():
    inside = FIRST.replace("    return", "    import slow\n    print(end='.')\n    return")
    hangs = "def bot(view):\n    while True:\n        import wave\n"
    slow = "import time\nend = time.process_time() + 0.3\nwhile time.process_time() < end: pass\n"
    hand_in({"a/main": inside, "a/slow": slow, "hangs": hangs})
    result = tournament("handins", **QUICK | {"matches": 1, "timeout": 0.2})
    assert errors(result) == {"hangs": "took longer than 0.2 s over a move."}
    same = autoplay(
        Match("block", seed=derived_seed(1, "deal", 0)), [lambda v: v.legal_moves[0], "easy"]
    )
    assert printed(result, "a") == "." * sum(event.seat == 0 for event in same.history)


def test_an_import_after_a_bots_last_move_ends_nobodys_tournament():
    """Python's warning of a coroutine that nobody awaits imports a module."""
    result = tournament(hand_in({"ada": FIRST, "bob": "async " + FIRST}), **QUICK | {"matches": 2})
    assert [(fault.bot, "not a move" in fault.error) for fault in result.faults] == [
        ("bob", True)
    ] * 2


@needs_fork
def test_on_macos_a_process_does_not_fork_once_numpy_has_loaded(monkeypatch):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="darwin", modules={}))
    assert processes.threads_and_files()
    processes.sys.modules["numpy"] = import_module("numpy")
    assert processes.threads_and_files() is None


def test_a_thread_that_a_file_starts_is_there_in_its_matches():
    """Python's threading does not know of it, as with the threads of JAX and Polars."""
    source = """import _thread, queue
asked, answered = queue.SimpleQueue(), queue.SimpleQueue()
_thread.start_new_thread(lambda: [answered.put(moves[0]) for moves in iter(asked.get, None)], ())
def bot(view):
    asked.put(view.legal_moves)
    return answered.get()
"""
    assert tournament(hand_in({"a": source}), **QUICK | {"matches": 2}).faults == []


def test_a_cells_cached_helper_and_imported_generators_work_and_repeat():
    cell = """from functools import cache
from random import choice
from numpy.random import rand
@cache
def steps(n):
    return n and 1 + steps(n - 1)
def bot(view):
    print(steps(3), rand(), choice(range(10**6)))
    return view.legal_moves[0]
"""
    exec(cell, names := {"__name__": "__main__"})
    one = tournament({"a": names["bot"]}, **QUICK | {"seed": None})
    names["choice"]("ab"), names["rand"]()
    two = tournament({"a": names["bot"]}, **QUICK | {"seed": one.seed})
    assert printed(one, "a") == printed(two, "a") != ""
    assert f"seed={one.seed} " in repr(one)


@pytest.mark.skipif(sys.platform != "linux", reason="Reads its own memory in /proc.")
@pytest.mark.long
def test_no_seed_other_hand_or_other_code_is_in_an_entrants_memory(folder):
    seed = 0x5EED_0123_4567
    source = f"""import gc, os
from dominoes_widget import Position, View
MARK, COPY = 'MARK_OF_NAME', '{folder}/%d'
def bot(view):
    if len(view.hand) == 7 and view.round_number == 1:
        with open('/proc/self/mem', 'rb') as memory, open(COPY % os.getpid(), 'wb') as copy:
            for line in open('/proc/self/maps').readlines():
                if line.split()[1] == 'rw-p':
                    start, stop = (int(part, 16) for part in line.split()[0].split('-'))
                    memory.seek(start)
                    copy.write(memory.read(stop - start))
        assert not any(isinstance(each, Position) for each in gc.get_objects())
    assert {{each.seat for each in gc.get_objects() if isinstance(each, View)}} == {{view.seat}}
    return view.legal_moves[0]
"""
    hand_in({name: source.replace("NAME", name) for name in ("ada", "bob", "eve")})
    result = tournament("handins", "block", 4, 1, seed, timeout=30, jobs=1, teams=True)
    assert result.faults == []
    copies = [path for path in folder.iterdir() if path.is_file()]
    assert len(copies) == 3 * 4
    for path in copies:
        memory = path.read_bytes()
        path.unlink()
        assert sum(b"MARK_OF_" + name in memory for name in (b"ada", b"bob", b"eve")) == 1
        for secret in seed, derived_seed(seed, "deal", 0):
            assert secret.to_bytes(6, "little") not in memory
            assert str(secret).encode() not in memory


def test_a_function_is_sent_without_the_rest_of_its_cell():
    cell = "def bot(view):\n    return open(__file__).read()\nsecret = 1234\n"
    hand_in({"cell": cell})
    exec(compile(cell, "handins/cell.py", "exec"), names := {})
    sent = pickled(names["bot"])
    assert "return open" in str(sent.sources)
    assert "secret" not in str(sent)


@pytest.mark.long
def test_only_the_entrants_now_playing_are_alive():
    counts = "import os, psutil\nfamily = psutil.Process(%d).children(recursive=True)\n"
    counts = counts % os.getpid() + "print(len(family))\n" + FIRST
    others = len(psutil.Process().children(recursive=True))
    result = tournament(hand_in({f"s{n}": counts for n in range(6)}), **QUICK)
    assert len({printed(result, f"s{n}") for n in range(6)}) == 1
    assert len(psutil.Process().children(recursive=True)) == others


def test_each_student_has_their_own_helper():
    for name, text in (("ada", FIRST), ("bob", LAST)):
        hand_in(
            {
                f"{name}/helper": f"print('{name}')\n{text}",
                f"{name}/entry": "from helper import bot\n",
            }
        )
    field = {name: f"handins/{name}/entry.py" for name in ("ada", "bob")}
    result = tournament(field, **QUICK)
    assert (result.faults, printed(result, "ada"), printed(result, "bob")) == ([], "ada\n", "bob\n")


@pytest.mark.long
def test_an_executor_gives_the_same_separation_and_needs_no_folder():
    hand_in({name: COUNTERS[name] for name in ("own/main", "own/helper")})
    hand_in({"dies": "import os\nbot = lambda view: os._exit(1)\n"})
    settings = QUICK | {"matches": 2}
    expected = tournament("handins", **settings)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster, Client(cluster) as c:
        executor = c.get_executor()
        submit = executor.submit

        def submit_with_the_folder_gone(*arguments):
            if Path("handins").exists():
                Path("handins").rename("elsewhere")
            return submit(*arguments)

        executor.submit = submit_with_the_folder_gone
        result = tournament("handins", **settings, executor=executor)
    assert (wins(result), result.faults) == (wins(expected), expected.faults)
    assert printed(result, "own") == printed(expected, "own") != ""


def test_in_a_browser_a_cell_keeps_its_lines():
    cell = "a = lambda view: 1 / 0\nb = lambda view: [][0]\n"
    linecache.cache["<cell>"] = 0, None, cell.splitlines(keepends=True), "<cell>"
    exec(compile(cell, "<cell>", "exec"), names := {})
    result = in_this_process({"a": names["a"], "b": names["b"]}, matches=2, seed=1)
    assert {fault.traceback.splitlines()[2].strip() for fault in result.faults} == set(
        cell.splitlines()
    )
    assert "".join(linecache.getlines("<cell>")) == cell


def test_in_a_browser_it_runs_in_the_process_with_the_same_results(monkeypatch):
    hand_in({"clean": CLEAN, "stdout": SLIPS["stdout"] + FIRST, "bad": "bot = lambda v: 1 / 0\n"})
    hand_in({name: COUNTERS[name] for name in ("global", "own/main", "own/helper")})
    hand_in({"other/main": "import helper\nbot = helper.pick\n", "other/helper": "pick = repr\n"})
    usual = tournament("handins", **QUICK)
    before = random.getstate(), sys.path[:], Path.cwd(), sys.stdout, sys.modules["__main__"]
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "emscripten")
        result = tournament("handins", **QUICK)
    assert (wins(result), errors(result)) == (wins(usual), errors(usual))
    for name in ("clean", "global", "own"):
        assert printed(result, name) == printed(usual, name) != ""
    assert (random.getstate(), sys.path, Path.cwd(), sys.stdout, sys.modules["__main__"]) == before
    assert "one that never answers hangs it" in repr(result)
