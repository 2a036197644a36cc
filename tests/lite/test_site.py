"""The JupyterLite site, built as a teacher would, served from a subfolder of a static host."""

import json
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from textwrap import dedent

import pytest
from playwright.sync_api import sync_playwright

from dominoes_widget import Match, tournament
from tests.browser import chromium
from tests.browser.notebook import KERNEL, PANEL, Notebook
from tests.playing import ROOT

from . import pyodide

pytestmark = pytest.mark.lite

OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SAVE = "play.all-fives-2p-150.dominoes.json"


class LiteNotebook(Notebook):
    def __init__(self, page, url, name):
        self.page = page
        page.goto(f"{url}/lab/index.html?path={name}")
        self._wait_for_kernel()

    def _wait_for_kernel(self):
        """Only until it connects. A cell that is run then waits for Python to start."""
        is_connected = f"window.jupyterapp && {KERNEL}?.connectionStatus == 'connected'"
        self.page.wait_for_function(is_connected, polling=500, timeout=300_000)

    def run_new(self, code):
        """The Pyodide kernel has no user expressions, so this adds a cell and reads its output."""
        cell = {"cell_type": "code", "source": code}
        self.page.evaluate(f"cell => {{ {PANEL}.content.model.sharedModel.addCell(cell) }}", cell)
        return self.run(len(self.cells()) - 1)

    def saved(self, name):
        """The match in a file of the site's drive, once it is there."""
        script = """name => jupyterapp.serviceManager.contents
            .get(name, {content: true, format: "text", type: "file"})
            .then(file => file.content, () => null)"""
        content = self.page.evaluate(script, name)
        return content and Match.from_json(
            content if isinstance(content, str) else json.dumps(content)
        )

    def wait_until_saved(self, name, line):
        for _ in range(100):
            if (match := self.saved(name)) and len(match.line) == len(line):
                return
            self.page.wait_for_timeout(200)
        raise AssertionError(f"{name} holds {match}, not a line of {len(line)}.")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root, release = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("pyodide")
    options = "--output", root / "course", "--pyodide", pyodide.assemble(release)
    subprocess.run([sys.executable, ROOT / "scripts/run.py", "lite", *options], check=True)
    return root / "course"


@pytest.fixture
def open_notebook(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host, sync_playwright() as playwright:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=chromium.find(playwright), args=[OFFLINE]
        )
        context = browser.new_context(reduced_motion="reduce")
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        yield partial(LiteNotebook, page, f"http://127.0.0.1:{host.server_port}/{site.name}")
        host.shutdown()


def test_it_holds_every_notebook_and_no_solution(site):
    notebooks = {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert {path.name for path in (site / "files").iterdir()} == notebooks


def test_every_move_is_saved_later_under_the_notebooks_name_and_resumed(open_notebook):
    notebook = open_notebook("play.ipynb")
    notebook.run(0)
    table = notebook.table()
    for _ in range(3):
        table.step()
        notebook.wait_until_saved(SAVE, table.line)
    move = "game.play(game.legal_moves[0]) if game.legal_moves else game.next_round()"
    is_saved = f"Match.load({SAVE!r}).history == game.match.history"
    assert notebook.run_new(f"from dominoes_widget import Match\n{move}\n{is_saved}") == "False"
    notebook.page.wait_for_timeout(3000)
    assert notebook.run_new(is_saved) == "True"
    shown = table.ready().shown

    notebook.save()
    notebook = open_notebook("play.ipynb")
    notebook.run(0)
    notebook.table().shows(shown)


def test_simulate_and_the_judge_work_with_32_bit_indexes(open_notebook):
    code = dedent("""
        from dominoes_widget import Match, Rules, bots, simulate
        view = Match(Rules("latin", spinner=True), seed=1).view(0)
        runs = [simulate(view, ["medium", "greedy"] * 2, 500, seed=1)]
        runs += [simulate("fives-and-threes", ["medium", "easy"], 500, seed=1, opener=0)]
        from dominoes_widget.bots.encoding.as_bot import as_bot
        bot = as_bot(lambda seen, masks: (masks * (1 + seen[:, 58:])).argmax(axis=1), batched=True)
        runs += [simulate(view, [bot] * 4, 500, seed=1)]
        moments = [run.match(9).at(4) for run in runs]
        assert all(bots.expert(each.view(each.turn)) in each.legal_moves for each in moments)
        repr([(run, len(run._repr_html_()), run.match(9).scores) for run in runs])""")
    *statements, last = code.splitlines()
    exec("\n".join(statements), names := {})
    notebook = open_notebook("8-a-million-rounds.ipynb")
    assert notebook.run_new(code).endswith(repr(eval(last, names)))  # after any progress bar


def test_the_solver_the_second_search_and_the_reasons_work_there(open_notebook):
    code = dedent("""
        from dominoes_widget import Match, autoplay, review
        from dominoes_widget.bots.search.solver import Solver
        start = Match("latin", seed=1).position
        value = Solver(start, 10**6).value(start, start.legal_moves[0])
        text = repr(review(autoplay(Match("latin", seed=2), ["easy"] * 4, rounds=1)))
        repr((value, text.count(" in winning chances. It ") > 0))""")
    *statements, last = code.splitlines()
    exec("\n".join(statements), names := {})
    assert eval(last, names).endswith("True)")
    assert open_notebook("8-a-million-rounds.ipynb").run_new(code).endswith(repr(eval(last, names)))


def test_another_notebook_has_its_own_save_after_a_restart_too(open_notebook):
    notebook = open_notebook("3-write-a-bot.ipynb")
    notebook.run_new("pass")
    notebook.restart_kernel()
    notebook.run_new(
        "from dominoes_widget import Dominoes\nDominoes('all-fives', opponents='hard')"
    )
    table = notebook.table()
    table.step(2)
    notebook.wait_until_saved(SAVE.replace("play", "3-write-a-bot"), table.line)
    assert not notebook.saved(SAVE)


def test_a_tournament_and_an_environment_run_in_the_kernel(open_notebook):
    code = """
from dominoes_widget import tournament
from dominoes_widget.envs import DominoesEnv, as_bot
field = {"policy": as_bot(lambda seen, mask: mask.argmax()), "bad": lambda view: 1 / 0}
result = tournament(field, "block", matches=20, seed=1, against="easy")
"""
    names = {"tournament": tournament}
    exec(code, names)
    wins = names["result"].to_frame().loc["policy", "wins"]
    code += "print(DominoesEnv().reset(seed=1)[0].shape, result.report('bad'))\n"
    code += "import gymnasium\nenvs = gymnasium.make_vec('Dominoes-v0', 50, spinner=True)\n"
    code += "envs.reset(seed=1)\n"
    code += "print([envs.step(envs.action_masks().argmax(1)) for _ in range(50)][-1][0].shape)\n"
    code += "print(result._scores[0].wins, 'wins.', *result._all_notes())"  # a frame needs pandas
    output = open_notebook("play.ipynb").run_new(code)
    for expected in (
        "40/40 matches",
        "(200,)",
        "(50, 200)",
        "lambda view: 1 / 0",
        f"\n{wins} wins.",
        "hangs it",
    ):
        assert expected in output
