"""Hand-ins as they come, and what the teacher and the students get back."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure

from dominoes_widget import tournament
from dominoes_widget.tournaments.handins.files import MAX_FILE_BYTES
from dominoes_widget.tournaments.marks import report_files

from .classes import FIRST, LAST, QUICK, errors, hand_in, in_this_process, marks, printed, wins

BROKEN = {
    "syntax": ("def bot(view)\n    pass\n", "SyntaxError"),
    "empty": ("", "has no function named bot"),
    "number": ("bot = 3\n", "not a function"),
    "signature": ("def bot():\n    pass\n", "must take (view)"),
    "imports": ("import no_such_module\n", "ModuleNotFoundError"),
    "exits": ("import sys\nsys.exit(1)\n", "SystemExit"),
    "interrupts": ("raise KeyboardInterrupt\n", "KeyboardInterrupt"),
    "asks": ("input()\n", "EOF when reading a line. Nobody is there to answer input()"),
    "dies": ("import os\nos._exit(1)\n", "ended its process"),
    "latin": ("# café\n".encode("latin-1"), "must be saved as UTF-8"),
    "binary": (b"PK\x03\x04\0\0", "null bytes"),
    "huge": (b"#" * (MAX_FILE_BYTES + 1), "over the limit"),
    "exported": ("get_ipython().system('ls')\n", "only in a notebook: delete it"),
    "pasted": ("%matplotlib inline\n", "only in a notebook: delete it"),
    "displays": ("display(3)\n", "only in a notebook: delete that line, or use print"),
}


def test_a_folder_gives_the_results_of_its_functions_and_runs_only_in_workers(folder):
    notes_pid = f"import os\nopen(os.path.join({str(folder)!r}, f'{{os.getpid()}}.pid'), 'w')\n"
    hand_in({"ada": notes_pid + FIRST, "bob": LAST, "._ada.py": b"\0\5", "__init__": ""})
    Path("handins/README.md").touch()
    settings = QUICK | {"matches": 10}
    result = tournament("handins/", **settings)
    functions = {"ada": lambda view: view.legal_moves[0], "bob": Path("handins/bob.py")}
    assert result.to_frame().equals(tournament(functions, **settings).to_frame())
    assert "Not taken for a hand-in: README.md and __init__.py." in repr(result)
    pids = {int(path.stem) for path in folder.glob("*.pid")}
    assert pids
    assert os.getpid() not in pids


def test_files_as_people_save_them_play_alike():
    main = "if __name__ == '__main__':\n    raise SystemExit\n"
    later = "from __future__ import annotations\nfrom dataclasses import dataclass\n"
    files = {
        "bom": "\ufeff" + FIRST.replace("\n", "\r\n"),
        "utf16": FIRST.encode("utf-16"),
        "declared": f"# coding: latin-1\n# é\n{FIRST}".encode("latin-1"),
        "Jose\u0301 (1).v2.PY": FIRST + main,
        "renamed": "__name__ = '__main__'\n" + FIRST,
        "random": "import random\nrandom.seed(1)\n" + FIRST,
        "dataclass": f"{later}@dataclass\nclass Plan:\n    depth: int\n{FIRST}",
    }
    result = tournament(hand_in(files), **QUICK)
    assert (result.faults, len(set(wins(result).values()))) == ([], 1)
    assert "José (1).v2" in wins(result)


@pytest.mark.long
def test_a_file_may_hold_a_tournament_of_its_own_as_a_lesson_does():
    own = "assert not tournament({'me': bot}, matches=1, against='easy').faults\n"
    files = {"lesson": f"{FIRST}from dominoes_widget import tournament\n{own}", "plain": FIRST}
    result = tournament(hand_in(files), **QUICK)
    assert (result.faults, len(set(wins(result).values()))) == ([], 1)


def test_a_file_that_does_not_load_keeps_its_row_and_counts_for_nobody():
    alone = tournament(hand_in({"ada": FIRST, "bob": LAST}), "block", matches=4, seed=1, jobs=1)
    hand_in({name: text for name, (text, _) in BROKEN.items()})
    result = tournament("handins", "block", matches=4, seed=1, jobs=1)
    frame = result.to_frame()
    assert frame.iloc[:2].equals(alone.to_frame())
    assert frame.loc[list(BROKEN), "win_rate"].isna().all()
    assert (len(result.faults), result.partial) == (len(BROKEN), False)
    assert repr(result.report("ada")) == repr(alone.report("ada"))
    for name, (_, cause) in BROKEN.items():
        assert cause in errors(result)[name]
        assert f"no rank: it {errors(result)[name]}" in repr(result.report(name))
    assert 'File "syntax.py", line 1\n    def bot(view)\n' in repr(result.report("syntax"))
    assert result.head_to_head().loc["ada"].count() == 1
    assert len(result.plot(Figure().subplots()).get_yticklabels()) == len(frame)


@pytest.mark.long
def test_a_file_that_hangs_as_it_loads_is_stopped_once(folder, set_limits):
    set_limits(loading_seconds=1)
    hangs = f"open({str(folder / 'loads')!r}, 'a', 1).write('.\\n')\nwhile True: pass\n"
    [fault] = tournament(hand_in({"hangs": hangs}), against="easy").faults
    assert (fault.error, Path("loads").read_text("ascii")) == (
        "took longer than 1 s to load.",
        ".\n",
    )
    assert "while True: pass" in fault.traceback


def test_a_folder_for_each_student():
    zoe = "Zoë O'Neil"
    files = {
        f"{zoe}/Bot.PY": f"from helper import WORD\nprint(WORD, open('w.txt').read())\n{FIRST}",
        f"{zoe}/Helper2.py": "",
        f"{zoe}/helper.PY": "WORD = 'hers'\n".encode("utf-16"),
        f"{zoe}/w.txt": "data",
        f"{zoe}/.ipynb_checkpoints/Bot-checkpoint.py": FIRST,
        f"{zoe}/env/pyvenv.cfg": "",
        f"{zoe}/env/lib/bot.py": FIRST,
        "__MACOSX/bob/._main.py": b"\0\5",
        "j.smith/project/main.py": "import helper\ndef bot(view):\n    return helper.pick(view)\n",
        "j.smith/project/helper.py": "def pick(view):\n    return 1 / 0\n",
        "loose.py": FIRST,
        "misnamed/mine.py": FIRST.replace("bot", "play"),
    }
    result = tournament(hand_in(files), **QUICK)
    assert wins(result)["Zoë O'Neil"] == wins(result)["loose"]
    assert printed(result, "Zoë O'Neil") == "hers data\n"
    assert errors(result) == {
        "j.smith": "raised ZeroDivisionError: division by zero",
        "misnamed": "has no function named bot. Begin one with: def bot(view):",
    }
    traceback = result.faults[-1].traceback.replace("\\", "/")
    assert 'File "project/helper.py", line 2, in pick\n    return 1 / 0' in traceback


def test_what_runs_as_a_script_in_the_students_folder_loads(folder):
    train = "import pickle\nclass Plan:\n    at = 0\n"
    train += "if __name__ == '__main__':\n    open('plan.pkl', 'wb').write(pickle.dumps(Plan()))\n"
    loads = "assert pickle.load(open('plan.pkl', 'rb')).at == 0\n"
    hand_in(
        {
            "pickles/bot": train + loads + FIRST,
            "relative/bot": "from . import helper\nfrom lib.core import pick as bot\n",
            "relative/helper": "import bot\n",
            "relative/lib/core": "from .more import pick\n",
            "relative/lib/more": FIRST.replace("bot", "pick"),
            "forgot/bot": "import teachers\n" + FIRST,
        }
    )
    subprocess.run([sys.executable, "bot.py"], cwd="handins/pickles", check=True)
    hand_in({"teachers": ""}, ".")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        result = tournament("handins", **QUICK)
    assert errors(result) == {
        "forgot": "could not be loaded: ModuleNotFoundError: No module named 'teachers'"
    }


def test_a_row_says_which_of_the_packages_players_and_judges_it_called(monkeypatch):
    monkeypatch.setattr("dominoes_widget.tournaments.report._costliest_moves", lambda *_: [])
    head = "import dominoes_widget as dw\nfrom dominoes_widget.bots import medium as mine\n"
    bots = {
        "copies": "bot = mine\n",
        "asks": "bot = lambda view: (dw.analyse(view, samples=2), dw.bots.easy(view))[1]\n",
        "honest": "# unlike bots.expert\n"
        + FIRST
        + "dw.autoplay(dw.Match(), [bot, 'easy'], rounds=1)\n",
    }
    folder = hand_in({name: head + text for name, text in bots.items()})
    for mark in tournament, in_this_process:
        result = mark(folder, **QUICK | {"matches": 1})
        assert [line for line in repr(result).splitlines() if "called" in line] == [
            "asks: It called analyse and bots.easy.",
            "copies: It called bots.medium.",
        ]
    result.save("feedback")
    notes = {row["bot"]: row["note"] for row in marks("feedback")}
    assert (notes["copies"], notes["honest"]) == ("It called bots.medium.", "")


@pytest.mark.parametrize(
    ("line", "near"),
    [
        ("open('data\\\\w.txt')", "data/w.txt"),
        ("open(r'C:\\Users\\ada\\Weights.txt')", "Weights.txt"),
        ("open('weights.txt')", "Weights.txt"),
        ("import numpy; numpy.loadtxt('weights.txt')", "Weights.txt"),
    ],
)
@pytest.mark.parametrize("place", ["ada.py", "ada/bot.py"])
def test_a_missing_file_is_reported_with_its_near_match(place, line, near):
    beside = Path(place).parent
    hand_in({place: f"{line}\n{FIRST}", f"{beside}/Weights.txt": "1", f"{beside}/data/w.txt": ""})
    if Path("handins", beside, "WEIGHTS.TXT").exists():
        pytest.skip("This disk ignores letter case.")
    hand_in({"bob": FIRST})
    assert f". The hand-in has {near}. " in repr(in_this_process("handins", **QUICK).report("ada"))


def test_no_message_names_the_package_that_a_folder_is_imported_as():
    sources = {"a": "from . import gone\n", "b": "from .gone import bot\n"}
    sources["random"] = "class Plan: ...\nprint(Plan, __name__)\nbot = lambda view: Plan\n"
    result = in_this_process(hand_in(sources), **QUICK | {"matches": 1})
    assert errors(result)["b"].endswith("No module named 'gone'")
    assert not [name for name in sources if "_handin" in repr(result.report(name))]


def test_a_module_beside_the_notebook_hides_none_of_pythons_and_tmpdir_may_be_long(
    folder, monkeypatch
):
    hand_in({"random": "1 / 0\n", "socket": "1 / 0\n", "w.txt": "0"}, ".")
    (temporary := folder / ("t" * 70)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    exec("bot = lambda view: view.legal_moves[int(open('w.txt').read())]", cell := {})
    field = {"cell": cell["bot"], "ada": hand_in({"ada": FIRST}) / "ada.py"}
    assert tournament(field, "block", matches=1).faults == []


def test_what_a_bot_prints_goes_to_its_own_report(capfd):
    chatty = "import os, sys\nprint('hm', file=sys.stderr)\ndef bot(view):\n"
    hand_in({"chatty": chatty + "    os.write(1, b'thinking' * 10**6)\n"})
    hand_in({"quiet": "def bot(view):\n    return 'draw'\n"})
    result = tournament("handins", **QUICK)
    assert "thinking" not in "".join(capfd.readouterr())
    report = repr(result.report("chatty"))
    assert "These are the first 4,000 characters.\n\nhm\nthinkingthinking" in report
    assert len(report) < 6000
    assert "thinking" not in repr(result.report("quiet"))
    assert 'File "quiet.py", line 1, in bot' in repr(result.report("quiet"))


def test_one_call_writes_the_marks_and_the_reports():
    hand_in({"=1+1": "bot = repr\n", "zoë": "def bot(view):\n    pass\n", "-x": "", "ada": FIRST})
    result = in_this_process("handins", **QUICK)
    in_this_process({"gone": "easy"}, **QUICK).save("out/week 3")
    Path("out/week 3/mine.html").touch()
    result.save("out/week 3")
    rows = marks("out/week 3")
    assert [(row["bot"], row["rank"], row["report"]) for row in rows] == [
        ("ada", "1", "ada.html"),
        ("'=1+1", "2", "1_1.html"),
        ("zoë", "2", "zoë.html"),
        ("'-x", "", "x.html"),
    ]
    assert float(rows[0]["win_rate"]) == wins(result)["ada"] / QUICK["matches"]
    assert (rows[3]["win_rate"], rows[3]["note"][:32]) == ("", "Did not play: it has no function")
    assert rows[2]["note"] == "Forfeited: it returned None, which is not a move."
    assert {row["seed"] for row in rows} == {"1"}
    pages = {path.relative_to("out/week 3").as_posix() for path in Path("out").rglob("*.html")}
    assert pages == {"earlier/gone.html", "mine.html", *(row["report"] for row in rows)}
    assert "Rank 2 of 3 (shared)" in Path("out/week 3/1_1.html").read_text("utf-8")
    with pytest.raises(ValueError, match="is not a folder"):
        result.save("out/week 3/marks.csv")


def test_report_files_are_safe_and_differ_on_every_system():
    names = ["Ada", "ada", "ada-2", "../a/b", "NUL", "con.txt", "?", ("a", 1), "字" * 300, "किरण"]
    assert [name.removesuffix(".html") for name in report_files(names)] == [
        *("Ada", "ada-2", "ada-2-2", "a_b", "NUL_", "con_txt", "entrant", "a_1", "字" * 60),
        "किरण",
    ]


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
    result = in_this_process(field, "block", matches=80, seed=1, against="greedy")
    result.report(markup).save("feedback/one.html")
    page = BeautifulSoup(Path("feedback/one.html").read_bytes(), "html.parser")
    row, text = result.to_frame().loc[markup], page.get_text()
    assert (page.title.text, page.h2.text) == (markup, markup)
    assert "Rank 2 of 2." in text
    assert f"{row['low']:.1%} to {row['high']:.1%}" in text
    assert f"{row['faults']:.0f} forfeits, such as this" in text
    assert f'File "zoë.py", line 4, in bot\n    raise ValueError({markup!r})' in text
    assert f"\n{markup}?\n" in text
    assert (text.count("was best"), len(page.select("svg"))) == (3, 4)
    assert page.select("img, script, link, [src], [href]") == []
    with pytest.raises(ValueError, match="Did you mean 'medium'"):
        result.report("Medium")


def test_a_report_tells_illegal_moves_apart_by_their_reason():
    def careless(view):
        return view.unseen[0] if view.seat else "draw"

    text = repr(
        in_this_process({"careless": careless}, **QUICK | {"matches": 8}).report("careless")
    )
    assert text.count("4 forfeits, such as this: it returned the illegal move") == 2


def test_a_report_says_which_moves_were_legal_at_a_fault():
    def careless(view):
        return max(view.legal_moves, key=lambda move: move.tile.pips)

    result = in_this_process({"careless": careless}, "block", matches=2, seed=1, against="easy")
    assert "Legal here: pass, whose tile is None." in repr(result.report("careless"))
