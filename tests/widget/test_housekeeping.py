"""Whatever people do, in any order, each match is listed once, with its latest move, and no table
shows or changes a match that is not its own, unless Resume or Open was pressed.

`--long` runs many more sequences.
"""

import json
import os
import shutil
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from dominoes_widget import hosts
from dominoes_widget.saves.library import matches_in
from dominoes_widget.widget.live import renames
from tests.widget.disks import ignore_case
from tests.widget.kernels import ask, in_new_kernel, listed_matches, offers, step, to_the_end

NAMES = st.sampled_from(["play", "Play", "Untitled"])
KERNEL, INDEX = st.integers(0, 1), st.integers(0, 7)
CALLS = st.sampled_from([(5, "easy"), (5, "easy"), (5, "person"), (10, "easy")])


class Owner(NamedTuple):
    """A notebook's path and a call. With `save=`, there is neither name nor call."""

    folder: Path
    name: str | None = None
    call: tuple | None = None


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
        self.browser, self.kernels, self.owners = {}, {}, {}
        self.by_folder, self.tables = defaultdict(set), {}
        self.memories = {}  # by kernel, what it knows of its notebook
        self.session_names = {}  # by kernel, what the server would tell it
        self.by_path = set()  # the seeds of matches that were at a `save=` table
        for name in ("work", "home"):  # as from one handout, so with the same cell id
            (self.top / name).mkdir()
            os.chdir(self.top / name)
            Path("play.ipynb").write_text("cell 0")

    @property
    def latest(self):
        return self.by_folder[Path.cwd()]

    def game(self, kernel):
        if kernel not in self.kernels:
            self.start(kernel, 0, (5, "easy"), resumes=False)
        renames._notebooks.clear(), renames._notebooks.update(self.memories[kernel])
        os.environ["JPY_SESSION_NAME"] = self.session_names[kernel]
        return self.kernels[kernel]

    def remember(self, kernel):
        self.memories[kernel] = dict(renames._notebooks)
        self.session_names[kernel] = os.environ["JPY_SESSION_NAME"]

    def saves(self):
        return list(Path().rglob("*.json"))

    def open_page(self, kernel, game, owner):
        self.kernels[kernel], self.tables[kernel] = game, owner
        self.remember(kernel)
        copy = ask(game, "copy")["copy"]
        assert "error" not in ask(game, "reconcile", copy=self.browser.get(copy["key"]))
        self.no_table_shows_anothers_match()

    def store(self, game):
        if not game._session.save.edits:  # so that a run repeats
            game.new_match(seed=next(self.numbers))
        copy = ask(game, "copy")["copy"]
        self.browser[copy["key"]] = "".join(part["added"] for part in copy["parts"])

    def resume(self, kernel, key):
        assert "error" not in ask(self.kernels[kernel], "resume", match=key)
        seed = on_table(self.kernels[kernel])[0]
        self.owners.setdefault(seed, set()).add(self.tables[kernel])

    def pass_on(self, change):
        """A save that goes along with its notebook is the new path's own too."""
        for owners in self.owners.values():
            owners.update([change(owner) for owner in owners])

    @rule(kernel=KERNEL, notebook=INDEX, call=CALLS, resumes=st.booleans())
    def start(self, kernel, notebook, call, resumes):
        """A restart, another notebook or cell, or an edit of the cell's call."""
        path = one_of(list(Path.cwd().glob("*.ipynb")), notebook)
        os.environ["JPY_SESSION_NAME"], os.environ["CELL"] = str(path), path.read_text()
        game = in_new_kernel("draw", target=call[0], opponents=call[1])
        name = path.stem.lower() if os.environ["DISK"] == "ignores case" else path.stem
        self.open_page(kernel, game, Owner(path.parent, name, call))
        if resumes and offers(game):
            self.resume(kernel, offers(game)[0])
        self.store(game)

    @rule(kernel=KERNEL, notebook=INDEX, call=CALLS)
    def start_and_move(self, kernel, notebook, call):
        self.start(kernel, notebook, call, resumes=False), self.move(kernel, finishes=False)

    @rule(kernel=KERNEL, index=INDEX)
    def open_a_file(self, kernel, index):
        if saves := self.saves():
            self.open_page(kernel, in_new_kernel(save=one_of(saves, index)), Owner(Path.cwd()))
            self.store(self.kernels[kernel])

    @rule(kernel=KERNEL, finishes=st.sampled_from([False, False, True]))
    def move(self, kernel, finishes):
        game = self.game(kernel)
        if game.winner is None:
            other = 1 - kernel if 1 - kernel in self.kernels else kernel
            theirs, before = self.game(other).match.history, on_table(game)
            (to_the_end if finishes else step)(self.game(kernel))
            self.latest.discard(before), self.latest.add(on_table(game))
            self.store(game)
            paths = {str(self.kernels[k]._session.store.path).lower() for k in (kernel, other)}
            assert len(paths) == 1 or self.game(other).match.history == theirs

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
            if deletes:
                assert "error" not in ask(game, "delete", match=key)
                [gone] = set(before) - set(self.listed())
                self.latest.remove(gone)
            else:
                self.resume(kernel, key)
            self.store(game)

    @rule(index=INDEX, name=NAMES, copies=st.booleans(), with_saves=st.booleans())
    def rename_or_copy_a_notebook(self, index, name, copies, with_saves):
        old = one_of(list(Path().glob("*.ipynb")), index).stem
        if with_saves:
            was, now = (old, name) if os.environ["DISK"] == "usual" else (old.lower(), name.lower())
            self.pass_on(lambda o: o._replace(name=now) if o[:2] == (Path.cwd(), was) else o)
        for path in list(Path().glob(f"{old}.*" if with_saves else f"{old}.ipynb")):
            new = Path(name + path.name.removeprefix(old))
            if not copies and (not new.exists() or (new.samefile(path) and new != path)):
                path.rename(new)
            elif copies and not new.exists():
                (shutil.copytree if path.is_dir() else shutil.copyfile)(path, new)

    @rule(kernel=KERNEL, index=INDEX)
    def duplicate_a_notebook_play_in_it_and_rename_it(self, kernel, index):
        copy = Path(f"copy {next(self.numbers)}.ipynb")
        shutil.copyfile(one_of(list(Path().glob("*.ipynb")), index), copy)
        self.start_and_move(kernel, sorted(Path().glob("*.ipynb")).index(copy), (5, "easy"))
        copy.rename(f"renamed {copy}")

    @rule(kernel=KERNEL, name=NAMES, is_moved=st.booleans(), has_page=st.booleans())
    def rename_under_a_running_kernel(self, kernel, name, is_moved, has_page):
        """The match goes along, and a new notebook that gets the old name has none of it."""
        game = self.game(kernel)
        owner, [(old, inode)] = self.tables[kernel], self.memories[kernel].values()
        new = (
            self.top / f"folder {next(self.numbers)}" if is_moved else old.parent
        ) / f"{name}.ipynb"
        is_in_place = old.exists() and old.stat().st_ino == inode and old.parent == Path.cwd()
        if (
            not (owner.call and is_in_place)
            or (new.exists() and not new.samefile(old))
            or new == old
        ):
            return
        self.kernels, before = {kernel: game}, self.listed()  # one notebook has one kernel
        match = game.match.history, game.match.hands
        new.parent.mkdir(exist_ok=True), old.rename(new)
        os.environ["JPY_SESSION_NAME"] = str(new)  # in place of the server's answer
        renames.locate_notebook()
        self.remember(kernel)
        assert (game.match.history, game.match.hands) == match
        assert game._session.store.path.with_name(f"{name}.ipynb") == new
        if has_page:
            self.store(game)
        now = name.lower() if os.environ["DISK"] == "ignores case" else name
        self.tables[kernel] = owner._replace(folder=new.parent, name=now)
        self.pass_on(lambda o: Owner(new.parent, now, o.call) if o[:2] == owner[:2] else o)
        if is_moved:  # a copy may have stayed behind, under another name
            self.by_folder[old.parent], self.by_folder[new.parent] = (
                set(self.listed(folder)) for folder in (old.parent, new.parent)
            )
            assert set(before) <= self.latest | self.by_folder[new.parent]
            self.kernels.clear()
        if not old.exists():
            old.write_text(f"cell {next(self.numbers)}")
            index = sorted(Path().glob("*.ipynb")).index(Path(old.name))
            self.start(1 - kernel, index, owner.call, resumes=False)
            assert on_table(self.kernels[1 - kernel])[0] != on_table(game)[0]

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
            for kernel in list(self.kernels):
                self.game(kernel)
                [(notebook, _)] = self.memories[kernel].values()
                if notebook.parent != old or not (new / notebook.name).exists():
                    # No notebook leads it to the folder, so it can only say that it cannot save.
                    del self.kernels[kernel]
                    continue
                os.environ["JPY_SESSION_NAME"] = str(new / notebook.name)
                renames.locate_notebook()
                self.remember(kernel)
        self.by_folder[new] = set(self.by_folder[old])
        self.pass_on(lambda owner: owner._replace(folder=new) if owner.folder == old else owner)
        self.tables = {kernel: table._replace(folder=new) for kernel, table in self.tables.items()}
        os.chdir(new)

    @rule(index=INDEX)
    def go_to_a_folder(self, index):
        self.kernels.clear()  # they are in one process, which has one working folder
        os.chdir(one_of(list(self.top.iterdir()), index))

    @rule()
    def clear_the_browser(self):
        self.browser.clear()

    def listed(self, folder="."):
        return [moment(copies[0].path.read_text()) for copies in matches_in(Path(folder))]

    @invariant()
    def each_is_listed_once_with_its_latest_move(self):
        assert sorted(self.listed()) == sorted(self.latest)

    @invariant()
    def no_table_shows_anothers_match(self):
        for kernel in self.kernels:
            seed, table = json.loads(self.game(kernel).match.to_json())["seed"], self.tables[kernel]
            if table.call is None:
                self.by_path.add(seed)
            assert seed in self.by_path or table in self.owners.setdefault(seed, {table})


@pytest.mark.parametrize("disk", ["usual", "ignores case"])
@pytest.mark.longer
def test_each_match_is_listed_once_with_its_latest_move(disk, folder, monkeypatch, pytestconfig):
    for name in ("TOP", "CELL", "JPY_SESSION_NAME"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("DISK", disk)
    monkeypatch.setattr(
        hosts, "running_request", lambda: {"metadata": {"cellId": os.environ["CELL"]}}
    )
    monkeypatch.setattr(os, "fsync", lambda _: None)
    if disk != "usual":
        ignore_case(monkeypatch)
    runs = 500 if pytestconfig.getoption("long") else 5
    run_state_machine_as_test(
        Housekeeping, settings=settings(max_examples=runs, phases=[Phase.generate])
    )
