"""Play, the keys and resuming, in the other places where notebooks run."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from dominoes_widget import Match

from .notebook import Notebook
from .servers import Server
from .table import Table

# The first run begins with three draws to make. A later one can show them only by resuming.
CELL = """
from pathlib import Path
from dominoes_widget import Dominoes, Match
stuck = Match.setup("draw", ["0-0", "6-2 5-5"], "6-6", boneyard="1-1 2-2 6-1")
Dominoes("draw" if Path("resume").exists() else stuck, save=True)
"""
MARIMO_APP = """
import marimo
app = marimo.App()

@app.cell
def _():{}
    return
""".format(CELL.replace("\n", "\n    "))


def plays_and_resumes(server, open_table):
    table = open_table()
    table.message.click()
    table.key("d", "d")
    table.shows((["2-2", "1-1", "0-0"], ["6-6"], [0, 0]))
    table.key("d").key("Enter").key("e")
    assert table.line == ["6-2", "6-6", "6-1"]
    table.step(2)
    before = table.shown

    save = server.root / "play.draw-2p-100.dominoes.json"
    history = Match.load(save).history
    (server.root / "resume").touch()
    for file_is_lost in (False, True):
        table.page.close()
        if file_is_lost:
            save.unlink()
        table = open_table()
        assert table.shown == before
    table.press("Undo")
    assert len(Match.load(save).history) < len(history)


def in_notebook_7(server, context):
    server.write_notebook("play.ipynb", [CELL])

    def open_table():
        server.stop_kernels()
        notebook = Notebook(server, context, "play.ipynb", "notebooks")
        notebook.run(0)
        return notebook.table()

    plays_and_resumes(server, open_table)


def as_app(server, context):
    def open_table():
        page = context.new_page()
        page.goto(server.url)
        return Table(page).ready()

    plays_and_resumes(server, open_table)


@pytest.mark.long
def test_notebook_7(folder, new_browser):
    with Server(folder).jupyter("notebook") as server:
        in_notebook_7(server, new_browser())


@pytest.mark.long
def test_voila(folder, new_browser):
    server = Server(folder)
    server.write_notebook("play.ipynb", [CELL])
    with server.running("voila", "play.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"):
        as_app(server, new_browser())


@pytest.mark.long
def test_marimo(folder, new_browser):
    server = Server(folder)
    Path(server.root, "play.py").write_text(MARIMO_APP)
    with server.running("marimo", "run", "play.py", "--headless", "--host=127.0.0.1"):
        as_app(server, new_browser())


MARIMO_PATTERN = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from dominoes_widget import Dominoes, Match, Replay, autoplay
    position = Match.setup("block", ["6-1 3-3", "1-0 2-2"], "6-5")
    table = mo.ui.anywidget(Dominoes(position))
    mo.hstack([table, mo.md("notes")])
    return

@app.cell
def _(mo, table):
    mo.md(f"Holding {len(table.value['hand'])}, ends {table.value['ends']}")
    return

@app.cell
def _(Match, Replay, autoplay):
    Replay(autoplay(Match(seed=1), ["easy", "medium"]))
    return
"""


def test_marimo_has_the_public_state_a_row_and_a_replay(folder, new_browser):
    server = Server(folder)
    Path(server.root, "play.py").write_text(MARIMO_PATTERN)
    with server.running("marimo", "run", "play.py", "--headless", "--host=127.0.0.1"):
        page = new_browser().new_page()
        page.goto(server.url)
        table = Table(page).ready()
        assert table.root.bounding_box()["width"] > 400
        expect(page.get_by_text("Holding 2, ends (6, 5)")).to_be_visible()
        table.tap("6-1")
        expect(page.get_by_text("Holding 1, ends (0, 5)")).to_be_visible()
        table.press("Help").says("How to play Block")
        table.key("Escape")
        Table(page, 1).ready().press("Forward").says("Step 1 of")
