"""Whatever people do, in any order, each match is listed once, with its latest move.

`--long` runs many more sequences.
"""

import json
import os
import shutil
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from dominoes_widget import saved_matches
from tests.widget.disks import ignore_case
from tests.widget.kernels import ask, in_new_kernel, listed_matches, offers, step, to_the_end

NAMES = st.sampled_from(["play", "Play", "Untitled"])
KERNEL, INDEX = st.integers(0, 1), st.integers(0, 7)


def one_of(items, index):
    return sorted(items)[index % len(items)]


def moment(text):
    """One state of one match. Its edits tell apart two that happen to have the same moves."""
    data = json.loads(text)
    return data["seed"], "/".join(data["rounds"]), json.dumps(data["table"]["edits"])


def on_table(game):
    return moment(game._session.save.text)


class Housekeeping(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.top, self.numbers = Path(tempfile.mkdtemp(dir=os.environ["TOP"])), count(1)
        (self.top / "folder").mkdir()
        os.chdir(self.top / "folder")
        self.latest, self.browser, self.kernels = set(), {}, {}
        Path("play.ipynb").write_text("cell 0")

    def game(self, kernel):
        if kernel not in self.kernels:
            self.start(kernel, 0, 20)
        return self.kernels[kernel]

    def saves(self):
        return list(Path().rglob("*.json"))

    def open_page(self, kernel, game):
        self.kernels[kernel] = game
        if not game._session.save.edits:  # so that a run repeats
            game.new_match(seed=next(self.numbers))
        copy = ask(game, "copy")["copy"]
        others = {
            key: text
            for key, text in self.browser.items()
            if key != copy["key"] and any(mark in text for mark in copy["marks"])
        }
        assert "error" not in ask(game, "offer", copy=self.browser.get(copy["key"]), others=others)
        self.store(game)

    def store(self, game):
        copy = ask(game, "copy")["copy"]
        self.browser[copy["key"]] = "".join(part["added"] for part in copy["parts"])

    @rule(kernel=KERNEL, notebook=INDEX, points=st.sampled_from([20, 30]))
    def start(self, kernel, notebook, points):
        """A restart, another notebook, or an edit of the cell's call."""
        path = one_of(list(Path.cwd().glob("*.ipynb")), notebook)
        os.environ["JPY_SESSION_NAME"], os.environ["CELL"] = str(path), path.read_text()
        game = in_new_kernel("block", target=points, opponents="easy")
        if offers(game) and notebook % 2:
            assert "error" not in ask(game, "resume", match=offers(game)[0])
        self.open_page(kernel, game)

    @rule(kernel=KERNEL, index=INDEX)
    def open_a_file(self, kernel, index):
        if saves := self.saves():
            self.open_page(kernel, in_new_kernel(save=one_of(saves, index)))

    @rule(kernel=KERNEL, finishes=st.sampled_from([False, False, True]))
    def move(self, kernel, finishes):
        game = self.game(kernel)
        if game.winner is None:
            before = on_table(game)
            (to_the_end if finishes else step)(game)
            self.latest = self.latest - {before} | {on_table(game)}
            self.store(game)

    @rule(kernel=KERNEL)
    def new_match(self, kernel):
        self.game(kernel).new_match(seed=next(self.numbers))
        self.store(self.game(kernel))

    @rule(kernel=KERNEL)
    def move_and_deal_anew(self, kernel):
        self.move(kernel, finishes=False), self.new_match(kernel)

    @rule(kernel=KERNEL, index=INDEX, deletes=st.sampled_from([False, False, True]))
    def choose_in_matches(self, kernel, index, deletes):
        game = self.game(kernel)
        if rows := listed_matches(game)[1:]:
            before, key = self.listed(), rows[index % len(rows)]["match"]
            assert "error" not in ask(game, "delete" if deletes else "resume", match=key)
            if deletes:
                [gone] = set(before) - set(self.listed())
                self.latest.remove(gone)
            self.store(game)

    @rule(index=INDEX, name=NAMES, copies=st.booleans(), with_saves=st.booleans())
    def rename_or_copy_a_notebook(self, index, name, copies, with_saves):
        old = one_of(list(Path().glob("*.ipynb")), index).stem
        for path in list(Path().glob(f"{old}.*" if with_saves else f"{old}.ipynb")):
            new = Path(name + path.name.removeprefix(old))
            if not copies and (not new.exists() or (new.samefile(path) and new != path)):
                path.rename(new)
            elif copies and not new.exists():
                (shutil.copytree if path.is_dir() else shutil.copyfile)(path, new)

    @rule(name=NAMES)
    def make_a_notebook(self, name):
        if not Path(f"{name}.ipynb").exists():
            Path(f"{name}.ipynb").write_text(f"cell {next(self.numbers)}")

    @rule(index=INDEX, copies=st.booleans())
    def rename_or_copy_a_save(self, index, copies):
        if saves := self.saves():
            change = shutil.copyfile if copies else os.rename
            change(one_of(saves, index), f"mine {next(self.numbers)}.json")

    @rule(copies=st.booleans())
    def rename_or_copy_the_folder(self, copies):
        old, new = Path.cwd(), self.top / f"folder {next(self.numbers)}"
        if copies or os.name == "nt":  # Windows does not rename a folder that is in use
            shutil.copytree(old, new)
            self.kernels.clear()
        else:
            old.rename(new)
        os.chdir(new)

    @rule()
    def clear_the_browser(self):
        self.browser.clear()

    def listed(self):
        return [moment(Path(path).read_text()) for path in saved_matches(".")["path"]]

    @invariant()
    def each_is_listed_once_with_its_latest_move(self):
        assert sorted(self.listed()) == sorted(self.latest)


@pytest.mark.parametrize("disk", ["usual", "ignores case"])
def test_each_match_is_listed_once_with_its_latest_move(disk, folder, monkeypatch, pytestconfig):
    for name in ("TOP", "CELL", "JPY_SESSION_NAME"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setattr("dominoes_widget.widget.dominoes.running_cell", lambda: os.environ["CELL"])
    monkeypatch.setattr(os, "fsync", lambda _: None)
    if disk != "usual":
        ignore_case(monkeypatch)
    runs = 1000 if pytestconfig.getoption("long") else 15
    run_state_machine_as_test(
        Housekeeping, settings=settings(max_examples=runs, phases=[Phase.generate])
    )
