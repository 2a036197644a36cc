"""A match follows its notebook. A small server stands in for Jupyter's, which tests/browser has."""

import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from dominoes_widget import Dominoes, Match, hosts, saved_matches
from dominoes_widget.hosts import server as jupyter_server
from dominoes_widget.saves import moving
from dominoes_widget.widget.live import renames
from tests.playing import state
from tests.widget.disks import ignore_case
from tests.widget.kernels import ask, browser_copy, in_new_kernel, offers, said, step

TOKEN = "made-up-token"


class Sessions(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        sessions = [
            {"type": "notebook", "path": "another.ipynb", "kernel": {"id": "another"}},
            {"type": "console", "path": "console-1", "kernel": {"id": "ours"}},
            {"type": "notebook", "path": self.server.notebook, "kernel": {"id": "ours"}},
        ]
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(sessions).encode())

    def log_message(self, *_):
        pass


class Jupyter(HTTPServer):
    def __init__(self, monkeypatch):
        super().__init__(("127.0.0.1", 0), Sessions)
        self.requests, self.status, self.notebook, self._monkeypatch = [], 200, "", monkeypatch

    def start(self, name):
        """Starts a kernel in this notebook, which is made if need be."""
        Path(name).touch()
        self.notebook = name
        self._monkeypatch.setenv("JPY_SESSION_NAME", str(Path(name).absolute()))
        self._monkeypatch.setattr(hosts, "_last_answer", None)
        hosts.kernel_label.cache_clear()
        return self

    def rename(self, name):
        Path(self.notebook).rename(name)
        self.notebook = name
        return self


@pytest.fixture
def jupyter(folder, tmp_path_factory, monkeypatch):
    runtime, server = tmp_path_factory.mktemp("runtime"), Jupyter(monkeypatch)
    about = {"hostname": "0.0.0.0", "port": server.server_port, "sock": "", "secure": False}
    about |= {"base_url": "/user/ana/", "token": TOKEN, "root_dir": str(folder), "pid": 7}
    (runtime / "jpserver-7.json").write_text(json.dumps(about))
    app = SimpleNamespace(abs_connection_file=str(runtime / "kernel-ours.json"))
    shell = SimpleNamespace(user_ns={}, kernel=SimpleNamespace(parent=app))
    monkeypatch.setenv("JPY_PARENT_PID", "7")
    monkeypatch.setattr(hosts, "running_shell", lambda: shell)
    monkeypatch.setattr(hosts, "_is_inherited", lambda *_: False)
    monkeypatch.setattr(jupyter_server, "_refused", set())
    monkeypatch.setattr(renames, "_start_watching", lambda: None)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown(), server.server_close()


def named(stem):
    return sorted(path.name for path in Path().glob(f"*{stem}*"))


def is_new(game):
    return not game._session.save.is_played


class TestAsking:
    def test_only_this_kernels_server_is_asked_and_no_tap_asks(self, jupyter, monkeypatch):
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{jupyter.server_port}")
        jupyter.start("play.ipynb")
        game = step(in_new_kernel(), 3)
        assert jupyter.requests == [
            ("/user/ana/api/sessions?no_track_activity=1", f"token {TOKEN}")
        ]
        written = [path.read_text() for path in Path().iterdir()]
        assert TOKEN not in "".join([*written, said(game), browser_copy(game)])
        monkeypatch.setenv("JPY_PARENT_PID", "8")
        in_new_kernel()
        assert len(jupyter.requests) == 1

    @pytest.mark.parametrize(("status", "requests"), [(302, 2), (403, 1), (500, 2)])
    def test_with_no_answer_a_renamed_notebook_gets_a_file_of_its_own_and_an_offer(
        self, jupyter, status, requests
    ):
        jupyter.start("Untitled.ipynb").status = status
        step(in_new_kernel())
        jupyter.rename("ana.ipynb").start("Untitled.ipynb").rename("ben.ipynb")
        game = in_new_kernel()
        assert (is_new(game), len(offers(game)), len(jupyter.requests)) == (True, 1, requests)
        assert ".kernel-" in game._session.store.path.name

    def test_the_last_answer_stands_while_the_server_gives_none(self, jupyter):
        jupyter.start("Untitled.ipynb").rename("ana.ipynb")
        game = step(in_new_kernel())
        jupyter.status = 500
        assert Dominoes().match is game.match


class TestFollowing:
    def test_two_new_notebooks_have_a_match_each(self, jupyter):
        for name in ("ana", "ben"):
            jupyter.start("Untitled.ipynb").rename(f"{name}.ipynb")
            game = in_new_kernel()
            assert is_new(game)
            step(game)
        assert (list(saved_matches()["notebook"]), named("Untitled")) == (["ben", "ana"], [])

    def test_a_new_notebook_is_only_offered_the_match_of_one_renamed_with_no_kernel(self, jupyter):
        jupyter.start("Untitled.ipynb")
        anas = step(in_new_kernel(), 2)
        history, copy = anas.match.history, browser_copy(anas)
        jupyter.rename("ana.ipynb").start("Untitled.ipynb")
        bens = in_new_kernel()
        assert "error" not in ask(bens, "reconcile", copy=copy)
        assert (is_new(bens), len(offers(bens))) == (True, 1)
        step(bens)
        jupyter.start("ana.ipynb")
        again = in_new_kernel()
        ask(again, "resume", match=offers(again)[0])
        assert again.match.history == history

    def test_a_drive_that_numbers_its_files_anew_changes_nothing(self, jupyter, monkeypatch):
        Path("other.ipynb").touch(), jupyter.start("play.ipynb")
        history, old = step(in_new_kernel(), 2).match.history, Path("play.ipynb").stat().st_ino
        anew = {"other.ipynb": old, "play.ipynb": old + 1}
        monkeypatch.setattr(moving, "inode_of", lambda path: anew.get(path.name, 1))
        assert in_new_kernel().match.history == history

    @pytest.mark.parametrize("name", ["ana.ipynb", "far/Untitled.ipynb"])
    def test_every_match_goes_along_and_the_old_name_has_none(self, jupyter, name):
        Path("far").mkdir(), jupyter.start("Untitled.ipynb")
        block = browser_copy(step(in_new_kernel("block")))
        game = step(in_new_kernel())
        archived = browser_copy(game)
        game.new_match()
        draw, before = browser_copy(step(game)), state(game.match)
        jupyter.rename(name)
        Path("Untitled.ipynb").touch()  # the name is used again before the kernel has noticed
        assert Dominoes().match is game.match
        assert (state(game.match), said(game), named("Untitled")) == (
            before,
            "",
            ["Untitled.ipynb"],
        )
        assert list(saved_matches()["notebook"]) == [Path(name).stem] * 3
        copy = ask(step(game), "copy")["copy"]
        assert copy["key"] in [move["new"] for move in copy["moves"]]
        assert state(in_new_kernel().match) == state(game.match)

        jupyter.start("Untitled.ipynb")  # in a browser that missed the rename
        for variant, text in (("draw", archived), ("draw", draw), ("block", block)):
            ask(newcomer := in_new_kernel(variant), "reconcile", copy=text)
            assert is_new(newcomer)

    def test_saves_follow_a_rename_before_the_kernels_first_table(self, jupyter):
        jupyter.start("Untitled.ipynb")
        before = state(step(in_new_kernel()).match)
        jupyter.start("Untitled.ipynb").rename("ana.ipynb")
        assert (state(in_new_kernel().match), named("Untitled")) == (before, [])

    def test_but_not_those_that_another_notebook_left_under_that_name(self, jupyter):
        jupyter.start("Untitled.ipynb")
        step(in_new_kernel())
        Path("Untitled.ipynb").rename("ana.ipynb")  # with no kernel
        jupyter.start("Untitled.ipynb").rename("ben.ipynb")
        assert is_new(in_new_kernel())
        jupyter.start("ana.ipynb")
        assert len(offers(in_new_kernel())) == 1

    def test_nothing_at_the_new_name_is_overwritten(self, jupyter):
        states = []
        for name in ("ana.ipynb", "Untitled.ipynb"):
            jupyter.start(name)
            game = in_new_kernel(seed=1, save=True)  # so the archives' files have one name
            states.append(state(step(game, len(name)).match))
            game.new_match()
            states.append(state(step(game).match))
        Path("ana.ipynb").unlink(), jupyter.rename("ana.ipynb"), renames.locate_notebook()
        assert [state(Match.load(path)) for path in saved_matches()["path"]] == states[::-1]
        assert state(in_new_kernel().match) == states[-1]

    def test_after_save_as_the_original_keeps_its_match(self, jupyter):
        jupyter.start("play.ipynb")
        step(in_new_kernel())
        jupyter.notebook = shutil.copy("play.ipynb", "copy.ipynb")
        assert (is_new(Dominoes()), list(saved_matches()["notebook"])) == (True, ["play"])

    @pytest.mark.parametrize("ignores_case", [True, False])
    def test_a_change_of_letter_case_is_a_rename(self, jupyter, monkeypatch, ignores_case):
        if ignores_case:
            ignore_case(monkeypatch)
        jupyter.start("play.ipynb")
        game = step(in_new_kernel())
        game.new_match()
        before = state(step(game).match)
        jupyter.rename("Play.ipynb")
        assert (Dominoes().match is game.match, state(game.match)) == (True, before)
        assert (list(saved_matches()["notebook"]), named("play")) == (["Play"] * 2, [])

    def test_a_file_spelt_in_another_case_goes_along_where_that_is_the_same_name(
        self, jupyter, monkeypatch
    ):
        ignore_case(monkeypatch), jupyter.start("play.ipynb")
        step(in_new_kernel())
        Path("play.ipynb").rename("Play.ipynb"), jupyter.start("Play.ipynb")
        game = in_new_kernel()
        jupyter.rename("ana.ipynb"), renames.locate_notebook()
        assert (is_new(game), said(game), named("lay")) == (False, "", [])

    def test_a_table_whose_file_cannot_be_moved_goes_on_saving_in_it(self, jupyter, monkeypatch):
        def refuse(*_):
            raise PermissionError

        jupyter.start("play.ipynb")
        game = step(in_new_kernel())
        monkeypatch.setattr(shutil, "move", refuse)
        jupyter.rename("ana.ipynb"), renames.locate_notebook()
        latest = state(step(game).match)
        assert state(Match.load("play.draw-2p-100.dominoes.json")) == latest

    def test_a_renamed_folder_takes_a_named_file_along_too(self, jupyter):
        Path("week").mkdir(), jupyter.start("week/play.ipynb")
        games = step(in_new_kernel()), step(Dominoes(save="week/ours.json"))
        Path("week").rename("done")
        jupyter.notebook = "done/play.ipynb"
        states = [state(step(game).match) for game in games]
        assert [state(Match.load(path)) for path in saved_matches()["path"]] == states[::-1]
        assert not Path("week").exists()
