"""Shoots the README's picture in a real JupyterLab: python -m scripts.screenshot"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.notebook import Notebook
from tests.browser.servers import Server

PICTURE = Path(__file__).parent.parent / "docs/table.png"
SHOWN = 'from dominoes_widget import Dominoes\nDominoes("all-fives", players=3)'
# Leaves a match in the save, for the cell to resume.
PLAYED = """
from random import Random
from dominoes_widget import Dominoes, bots
game = Dominoes("all-fives", players=3, seed=29, save=True)
while not (len(game.line) > 14 and len(game.hand) > 4 and len(game.legal_moves) > 1):
    if game.match.outcome:
        game.next_round()
    else:
        game.play(bots.greedy(game.match.view(0), Random(0)))
"""

with (
    tempfile.TemporaryDirectory() as folder,
    Server(Path(folder)).jupyter() as server,
    sync_playwright() as playwright,
):
    server.write_notebook("play.ipynb", [SHOWN])
    screen = chromium.launch(playwright).new_context(
        viewport={"width": 1100, "height": 800}, device_scale_factor=1.5
    )
    notebook = Notebook(server, screen, "play.ipynb")
    notebook.hide_sidebar()
    notebook.python(PLAYED)
    notebook.run(0)
    table = notebook.table()
    if table.notices.inner_text():  # this browser is new to the match
        table.press("Dismiss")
    table.message.click()
    notebook.page.locator(".jp-Cell").screenshot(path=PICTURE)
