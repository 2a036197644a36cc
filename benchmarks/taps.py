"""From a tap to Python's answer on the page, beside a bare anywidget counter in one notebook."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, sync_playwright

from tests.browser import chromium
from tests.browser.notebook import Notebook
from tests.browser.servers import Server
from tests.browser.table import Table

from .measuring import SEED, Rows

TAPS = 100
GAME = f"""
from dominoes_widget import Dominoes
(game := Dominoes("draw", 2, 10_000, seed={SEED}, save=True))
"""
COUNTER = """
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "counter";
        button.onclick = () => { model.set("asked", model.get("count") + 1); model.save_changes() };
        model.on("change:count", () => button.replaceChildren(model.get("count")));
    } }'''
    asked = traitlets.Int().tag(sync=True)
    count = traitlets.Int().tag(sync=True)

    @traitlets.observe("asked")
    def _answer(self, change):
        self.count = change.new

Counter()
"""
# Clicks, and gives the milliseconds until the line or the counter changes.
TIME_A_CLICK = """(button, watched) => new Promise(resolve => {
    const state = () => document.querySelector(watched).querySelectorAll("[data-tile]").length
        + document.querySelector(".counter").textContent;
    const before = state(), began = performance.now();
    const observer = new MutationObserver(() => {
        if (state() == before) return;
        observer.disconnect();
        resolve(performance.now() - began);
    });
    observer.observe(document.querySelector(watched), { childList: true, subtree: true });
    button.click();
})"""


def run() -> Rows:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)).jupyter() as server,
        sync_playwright() as playwright,
    ):
        server.write_notebook("taps.ipynb", [GAME, COUNTER])
        context = chromium.launch(playwright).new_context(viewport={"width": 1366, "height": 1600})
        notebook = Notebook(server, context, "taps.ipynb")
        notebook.run(0)
        notebook.run(1)
        table, counter = notebook.table(), notebook.page.locator(".counter")
        table.set_pace("fast")
        taps, clicks = [], []
        while len(taps) < TAPS:
            if (taken := _tap(notebook, table)) is not None:
                taps.append(taken)
                table.ready()
                clicks.append(_timed(counter, ".counter"))
    tap, click = statistics.median(taps), statistics.median(clicks)
    result = f"{tap / click:.2f} times ({tap:.1f} ms against {click:.1f} ms)"
    yield f"Tap to confirmed move over the counter's round trip, medians of {TAPS}", result


def _tap(notebook: Notebook, table: Table) -> float | None:
    """Times the click that lays a tile. None if the next step is another kind."""
    if table.actions:
        table.step()
        return None
    tiles = notebook.value("[str(move.tile) for move in game.match.legal_moves]")
    fits_both = tiles.count(tiles[0]) == 2
    button = table.tap(tiles[0]).button("Start") if fits_both else table.tile(tiles[0])
    return _timed(button, "[data-line]")


def _timed(button: Locator, watched: str) -> float:
    button.focus()
    button.page.wait_for_timeout(500)  # for animations, and for JupyterLab to change cells
    return float(button.evaluate(TIME_A_CLICK, watched))
