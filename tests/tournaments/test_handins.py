import os
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from distributed import Client, LocalCluster

from dominoes_widget import tournament
from dominoes_widget.tournaments import journal, referee
from dominoes_widget.tournaments.entrants import MAX_FILE_BYTES

FIRST = "def bot(view):\n    return view.legal_moves[0]\n"
LAST = FIRST.replace("[0]", "[-1]")
CHOOSES = "from random import choice\ndef bot(view):\n    return choice(view.legal_moves)\n"
PICK = "    return view.legal_moves[{} % len(view.legal_moves)]\n"
COUNTERS = {
    "global": "n = 0\ndef bot(view):\n    global n\n    n += 1\n" + PICK.format("n"),
    "default": "def bot(view, seen=[]):\n    seen.append(1)\n" + PICK.format("len(seen)"),
    "attribute": "class C:\n    n = 0\ndef bot(view):\n    C.n += 1\n" + PICK.format("C.n"),
    "generator": "g = (n for n in range(1, 10**9))\ndef bot(view):\n" + PICK.format("next(g)"),
}
BROKEN = {
    "syntax": ("def bot(view)\n    pass\n", "SyntaxError"),
    "empty": ("", "has no function named bot"),
    "number": ("bot = 3\n", "not a function"),
    "signature": ("def bot():\n    pass\n", "must take (view)"),
    "imports": ("import no_such_module\n", "ModuleNotFoundError"),
    "exits": ("import sys\nsys.exit(1)\n", "SystemExit"),
    "interrupts": ("raise KeyboardInterrupt\n", "KeyboardInterrupt"),
    "asks": ("input()\n", "EOFError"),
    "dies": ("import os\nos._exit(1)\n", "ended its process"),
    "latin": ("# café\n".encode("latin-1"), "must be saved as UTF-8"),
    "binary": (b"PK\x03\x04\0\0", "null bytes"),
    "huge": (b"#" * (MAX_FILE_BYTES + 1), "over the limit"),
}


def hand_in(files):
    folder = Path("handins")
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.py").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
    return folder


def wins(result):
    return dict(result.to_frame()["wins"])


def test_a_folder_gives_the_results_of_its_functions_and_runs_only_in_workers(folder):
    notes_pid = f"import os\nopen(os.path.join({str(folder)!r}, f'{{os.getpid()}}.pid'), 'w')\n"
    hand_in({"ada": notes_pid + FIRST, "bob": LAST, "._ada": b"\0\5", "__init__": ""})
    Path("handins/eve.ipynb").touch()
    settings = {"variant": "block", "matches": 30, "seed": 1, "against": "medium"}
    result = tournament("handins/", **settings)
    functions = {"ada": lambda view: view.legal_moves[0], "bob": Path("handins/bob.py")}
    assert result.to_frame().equals(tournament(functions, **settings).to_frame())
    assert "Only .py files are entered, so not eve.ipynb." in repr(result)
    pids = {int(path.stem) for path in folder.glob("*.pid")}
    assert pids
    assert os.getpid() not in pids


def test_files_as_people_save_them_play_alike():
    main = "if __name__ == '__main__':\n    raise SystemExit\n"
    own_tournament = "assert not tournament({'me': bot}, matches=1, against='easy').faults\n"
    later = "from __future__ import annotations\nfrom dataclasses import dataclass\n"
    files = {
        "bom": "\ufeff" + FIRST.replace("\n", "\r\n"),
        "utf16": FIRST.encode("utf-16"),
        "declared": f"# coding: latin-1\n# é\n{FIRST}".encode("latin-1"),
        "Jose\u0301 (1).v2": FIRST + main,
        "lesson": f"{FIRST}from dominoes_widget import tournament\n{own_tournament}",
        "renamed": "__name__ = '__main__'\n" + FIRST,
        "random": "import random\nrandom.seed(1)\n" + FIRST,
        "dataclass": f"{later}@dataclass\nclass Plan:\n    depth: int\n{FIRST}",
    }
    result = tournament(hand_in(files), matches=6, seed=1, against="easy", jobs=1)
    assert (result.faults, len(set(wins(result).values()))) == ([], 1)
    assert "José (1).v2" in wins(result)


def test_a_file_that_does_not_load_is_a_fault_of_that_entrant_alone():
    files = {"ada": FIRST, "bob": FIRST, **{name: text for name, (text, _) in BROKEN.items()}}
    result = tournament(hand_in(files), "block", matches=2, seed=1)
    good = 1 + 2 * len(BROKEN)
    assert wins(result) == {"ada": good, "bob": good, **dict.fromkeys(BROKEN, 0)}
    assert {fault.bot for fault in result.faults} == set(BROKEN)
    for fault in result.faults:
        assert BROKEN[fault.bot][1] in fault.error
    assert 'handins/syntax.py", line 1\n    def bot(view)\n' in repr(result.report("syntax"))


def test_a_file_that_hangs_as_it_loads_is_stopped_once(folder):
    # The limit is a minute, so the first file cuts it short for the worker that both share.
    hurry = "".join(
        f"import {module.__name__} as m\nm.LOADING_SECONDS = 2\n" for module in (referee, journal)
    )
    hangs = f"open({str(folder / 'loads')!r}, 'a', 1).write('.\\n')\nwhile True: pass\n"
    hand_in({"hangs": hangs, "rival": hurry + FIRST})
    result = tournament({"hangs": "handins/hangs.py"}, against="handins/rival.py", jobs=1)
    assert (len(result.faults), (folder / "loads").read_text()) == (200, ".\n")
    assert result.faults[0].error.endswith("s to load.")
    assert "while True: pass" in result.faults[0].traceback


def test_a_slow_import_is_off_the_clock_and_made_once_but_a_hang_after_it_is_not(folder):
    slow = f"import time\ntime.sleep(1.5)\nopen({str(folder / 'loads')!r}, 'a', 1).write('.\\n')\n"
    inside = "def bot(view):\n    import helper\n    return view.legal_moves[0]\n"
    hangs = "def bot(view):\n    import wave\n    while True:\n        import wave\n"
    hand_in({"helper": slow, "inside": inside, "top": slow + CHOOSES, "hangs": hangs})
    field = {name: f"handins/{name}.py" for name in ("inside", "top")}
    assert tournament(field, matches=30, jobs=1).faults == []
    assert (folder / "loads").read_text() == ".\n" * 2
    [fault] = tournament({"hangs": "handins/hangs.py", "easy": "easy"}, matches=1).faults
    assert fault.error == "took longer than 1 s over a move."


def test_files_in_two_folders_do_not_get_each_others_helpers():
    for name in ("ada", "bob"):
        hand_in({"helper": FIRST, "entry": "from helper import bot\n"}).rename(name)
    result = tournament({name: f"{name}/entry.py" for name in ("ada", "bob")}, matches=1, jobs=1)
    assert ["No module named 'helper'" in fault.error for fault in result.faults] == [True, True]


def test_every_match_finds_a_file_or_a_module_as_it_was_first_loaded(monkeypatch):
    slow = {f"slow_{name}": f"import time\ntime.sleep(0.03)\n{COUNTERS[name]}" for name in COUNTERS}
    monkeypatch.syspath_prepend(hand_in({"counting": COUNTERS["global"], **slow}).resolve())
    field = {path.stem: path for path in Path("handins").glob("*.py")}
    field["imported"] = import_module("counting").bot
    for jobs in (1, 2):
        result = tournament(field, "block", matches=12, seed=1, against="easy", jobs=jobs)
        # The same counter in a closure, which is unpickled anew for each match.
        fresh = lambda view, seen=[]: (  # noqa: E731
            seen.append(1) or view.legal_moves[len(seen) % len(view.legal_moves)]
        )
        expected = tournament({"x": fresh}, "block", matches=12, seed=1, against="easy", jobs=1)
        assert (result.faults, set(wins(result).values())) == ([], {wins(expected)["x"]})
    del sys.modules["counting"]


def test_on_dask_workers_that_do_not_see_the_folder(folder):
    hand_in({"ada": "print('hello')\n" + FIRST, "bob": COUNTERS["global"], "eve": "1 / 0\n"})
    settings = {"variant": "block", "matches": 30, "seed": 1, "against": "easy"}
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
    assert result.to_frame().equals(expected.to_frame())
    assert result.faults == expected.faults
    assert result._results.printouts[0].text == "hello\n"


@pytest.mark.parametrize("executor", [None, ThreadPoolExecutor(2)], ids=["processes", "threads"])
def test_what_a_bot_prints_goes_to_its_own_report(capfd, executor):
    chatty = "import sys\ndef bot(view):\n    print('thinking', file=sys.stderr)\n    print('hm')\n"
    hand_in({"chatty": chatty + "    return None if view.round_number > 2 else 1 / 0\n"})
    hand_in({"quiet": "def bot(view):\n    return 'draw'\n"})
    result = tournament("handins", "block", matches=1000, against="easy", executor=executor)
    assert "thinking" not in "".join(capfd.readouterr())
    report = repr(result.report("chatty"))
    assert "This is the start of 2000 lines.\n\nthinking\nhm\nthinking" in report
    assert len(report) < 6000
    assert "thinking" not in repr(result.report("quiet"))
    assert 'handins/quiet.py", line 1, in bot' in repr(result.report("quiet"))


def test_a_report_has_rank_faults_output_and_costliest_moves_and_keeps_text_as_text():
    markup = "<img src=x onerror=alert(1)> $x$ &amp;"
    source = (
        "def bot(view):\n"
        "    if view.round_number == 6:\n"
        f"        print({markup!r} + '\\ud800\\x1b[31m')\n"
        f"        raise ValueError({markup!r})\n"
        "    return view.legal_moves[-1]\n"
    )
    hand_in({"zoë": source})
    field = {markup: "handins/zoë.py", "medium": "medium"}
    result = tournament(field, "block", matches=80, seed=1, against="greedy")
    result.report(markup).save("feedback/one.html")
    page = BeautifulSoup(Path("feedback/one.html").read_bytes(), "html.parser")
    row, text = result.to_frame().loc[markup], page.get_text()
    assert (page.title.text, page.h2.text) == (markup, markup)
    assert "Rank 2 of 2." in text
    assert f"{row['low']:.1%} to {row['high']:.1%}" in text
    assert f"{row['faults']:.0f} forfeits, such as this" in text
    assert f'handins/zoë.py", line 4, in bot\n    raise ValueError({markup!r})' in text
    assert f"\n{markup}?\n" in text
    assert (text.count("was best"), len(page.select("svg"))) == (3, 4)
    assert page.select("img, script, link, [src], [href]") == []
    with pytest.raises(ValueError, match="Did you mean 'medium'"):
        result.report("Medium")


def test_a_hang_keeps_what_was_printed_and_names_its_line():
    hand_in({"zoë": "def bot(view):\n    print('before')\n    while True: pass\n"})
    report = repr(tournament("handins", matches=1, timeout=0.3, against="easy").report("zoë"))
    assert 'handins/zoë.py", line 3, in bot\n    while True: pass' in report
    assert "What it printed\n\nbefore" in report
