"""What counts as a bot's time, and what becomes of one that hangs."""

from pathlib import Path

import pytest

from dominoes_widget import tournament

from .classes import FIRST, QUICK, errors, hand_in, marks, wins

WORKS = "import time\ndef work(seconds):\n    end = time.process_time() + seconds\n"
WORKS += "    while time.process_time() < end: pass\n"


def first_move(*lines):
    body = "".join(f"        {line}\n" for line in lines)
    return FIRST.replace(
        "    return", f"    if not done:\n{body}        done.append(1)\n    return"
    )


def test_a_bot_is_charged_for_what_its_processes_use_and_not_for_waiting(set_limits):
    set_limits(asleep_seconds=1.5)
    child = f"subprocess.run([sys.executable, '-c', {WORKS + 'work(5)'!r}])"
    lines = {
        "waits": "time.sleep(0.5)",
        "works": "work(0.35)",
        "thread": "(thread := Thread(target=work, args=[0.35])).start(); thread.join()",
        "child": child,
        "blocks": "Event().wait()",
    }
    head = f"import subprocess, sys\nfrom threading import *\n{WORKS}done = []\n"
    hand_in({name: head + first_move(line) for name, line in lines.items()})
    result = tournament("handins", **QUICK | {"matches": 1, "timeout": 0.3, "jobs": 2})
    assert errors(result) == {
        "blocks": "took longer than 1.5 s over a move, asleep or blocked.",
        **dict.fromkeys(["works", "thread", "child"], "took longer than 0.3 s over a move."),
    }
    assert "Event().wait()" in repr(result.report("blocks"))


def test_a_bot_that_keeps_hanging_is_not_asked_again_whatever_the_jobs(folder):
    asked = f"open({str(folder / 'asked')!r}, 'a', 1).write('.\\n')"
    hand_in({"hangs": "done = []\n" + first_move(asked, "while True: pass"), "ada": FIRST})
    settings = QUICK | {"matches": 40, "timeout": 0.1}
    one = tournament("handins", **settings)
    assert Path("asked").read_text("ascii").count(".") == 3
    assert [fault.error[:14] for fault in one.faults] == ["took longer th"] * 3 + [
        "was not asked "
    ] * 37
    assert (wins(one)["hangs"], one.partial) == (0, False)
    assert "37 forfeits, such as this: it was not asked again" in repr(one.report("hangs"))
    one.save("feedback")
    note = "Forfeited: it took longer than 0.1 s over a move. Then it was not asked again"
    assert marks("feedback")[1]["note"].startswith(note)
    assert tournament("handins", **settings | {"jobs": 2}).faults == one.faults


@pytest.mark.long
def test_an_opponent_that_hangs_against_one_student_still_plays_the_others():
    opponent = (
        "def bot(view):\n    while view.round_number > 1: pass\n    return view.legal_moves[0]\n"
    )
    hand_in({"teacher": opponent}, ".")
    field = {"lasts": "easy", "quits": lambda view: None}
    result = tournament(field, **QUICK | {"against": "teacher.py", "timeout": 0.1})
    assert wins(result) == {"lasts": 4, "quits": 0}
