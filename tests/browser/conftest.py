import secrets

import pytest
from playwright.sync_api import sync_playwright

from . import chromium
from .notebook import Notebook
from .servers import Server

LAPTOP = {"width": 1366, "height": 768}
IMPORTS = "from dominoes_widget import *\n"


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(playwright):
    return chromium.launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("jupyterlab")).jupyter() as running:
        yield running


@pytest.fixture
def new_browser(browser):
    """Makes a browser with storage of its own. The table's script may throw in none of them."""
    contexts, errors = [], []

    def make(**options):
        context = browser.new_context(**{"viewport": LAPTOP, "reduced_motion": "reduce", **options})
        context.set_default_timeout(20_000)
        context.on("weberror", lambda event: errors.append(event.error.stack or ""))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert [stack for stack in errors if "blob:" in stack] == []


@pytest.fixture
def lab(server, new_browser):
    """Opens a new notebook of these cells in JupyterLab, and runs the first."""

    def open_notebook(first, *cells, context=None, **options):
        name = f"{secrets.token_hex(3)}/play.ipynb"
        server.write_notebook(name, [IMPORTS + first, *cells])
        notebook = Notebook(server, context or new_browser(**options), name)
        notebook.hide_sidebar()
        notebook.run(0)
        return notebook

    yield open_notebook
    server.stop_kernels()


@pytest.fixture(scope="module")
def shared_notebook(server, browser):
    name = f"{secrets.token_hex(3)}/shared.ipynb"
    server.write_notebook(name, [IMPORTS + "game"])
    with browser.new_context(viewport=LAPTOP, has_touch=True) as context:
        context.set_default_timeout(20_000)
        notebook = Notebook(server, context, name)
        notebook.hide_sidebar()
        notebook.python(IMPORTS)
        yield notebook
    server.stop_kernels()


@pytest.fixture
def show(shared_notebook):
    """Shows a game in one notebook that a module's tests share, which saves each some seconds."""
    page, errors = shared_notebook.page, []
    page.set_viewport_size(LAPTOP)

    def note(error):
        errors.append(error.stack or "")

    def show_game(game, motion="reduce"):
        page.emulate_media(reduced_motion=motion)
        shared_notebook.command("notebook:clear-all-cell-outputs")
        shared_notebook.python(f"game = {game}")
        shared_notebook.run(0)
        return shared_notebook.table()

    page.on("pageerror", note)
    yield show_game
    page.remove_listener("pageerror", note)
    assert [stack for stack in errors if "blob:" in stack] == []
