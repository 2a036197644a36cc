import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from dominoes_widget import Match
from tests.playing import finished, state

# It forks where it can, since importing afresh for each of the kills would take minutes.
KILLER = """
import multiprocessing, random, sys, time
from dominoes_widget import Match

matches = [Match.load("long.json"), Match(seed=1)]

def keep_saving(ready, first):
    matches[first].save("match.json")  # so that both are seen, however slow the machine
    ready.set()
    while True:
        for match in matches:
            match.save("match.json")

if __name__ == "__main__":
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
    rng = random.Random(0)
    for kill in range(100):
        ready = context.Event()
        process = context.Process(target=keep_saving, args=[ready, kill % 2])
        process.start()
        assert ready.wait(30)
        time.sleep(rng.uniform(0.001, 0.02))
        process.kill()
        process.join()
        print(Match.load("match.json").round_number)
"""


@pytest.mark.long
def test_killed_100_times_while_saving_the_file_always_loads():
    long = finished(target=300, seed=1)
    long.save("long.json")
    long.save("match.json")
    Path("killer.py").write_text(KILLER)
    rounds = subprocess.check_output([sys.executable, "killer.py"], text=True).split()
    assert len(rounds) == 100
    assert set(rounds) == {"1", str(long.round_number)}
    assert len(list(Path().glob(".*.tmp"))) <= 1  # each process clears the drafts before its own


def test_a_failed_write_keeps_the_old_file_and_leaves_no_litter(monkeypatch, folder):
    old = Match(seed=1)
    old.save("match.json")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space left on device.*match\.json"):
        Match(seed=2).save("match.json")
    assert state(Match.load("match.json")) == state(old)
    assert [path.name for path in folder.iterdir()] == ["match.json"]


@pytest.mark.parametrize("path", [".", 3, None, "a\0b", "~match.json", "x" * 300])
def test_what_is_no_path(path):
    with pytest.raises(ValueError, match="not the path of a file"):
        Match().save(path)


@pytest.mark.skipif(sys.platform == "win32", reason="A link needs an administrator's rights.")
def test_a_loop_of_links_is_no_path():
    Path("loop").symlink_to("loop")
    with pytest.raises(ValueError, match="not the path of a file"):
        Match().save("loop/match.json")


@pytest.mark.parametrize("refusals", [3, 99])
def test_a_file_that_another_process_has_open_is_tried_again(refusals, monkeypatch, folder):
    replace, left = os.replace, iter(range(refusals))

    def as_on_windows(source, target):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_on_windows)
    with pytest.raises(PermissionError) if refusals > 9 else nullcontext():
        Match().save("match.json")
    assert [path.name for path in folder.iterdir()] == ["match.json"] * (refusals < 9)
