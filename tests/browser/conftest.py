import secrets
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from . import chromium
from .games import PLAYED
from .notebook import Notebook
from .servers import SHARED, Server

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
# Until a pace is chosen, tests play at "instant", whatever has emptied the store since.
AT_ONCE = """{
    const getItem = Storage.prototype.getItem;
    Storage.prototype.getItem = function (key) {
        return getItem.call(this, key) ?? (key == "dominoes-widget-pace" ? "instant" : null);
    };
}"""
# What a laptop's browser and a phone's really leave for the page.
SHORT_LAPTOP = {"width": 1366, "height": 625}
SHORT_PHONES = [{"width": 360, "height": 640}, {"width": 360, "height": 560}]
IMPORTS = "from dominoes_widget import *\n"

thrown = []  # the stack of each error in a page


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


@pytest.fixture(autouse=True)
def the_tables_script_never_throws():
    thrown.clear()
    yield
    assert [stack for stack in thrown if "blob:" in stack] == []


def first_always(first, *others):
    """Returns a test's cases, of which all but the first run only with `--long`."""
    return [first, *(pytest.param(case, marks=pytest.mark.long) for case in others)]


def new_context(browser, **options):
    context = browser.new_context(**{"viewport": LAPTOP, "reduced_motion": "reduce", **options})
    context.add_init_script(AT_ONCE)
    context.set_default_timeout(20_000)
    context.on("weberror", lambda event: thrown.append(event.error.stack or ""))
    return context


@pytest.fixture
def new_browser(browser):
    """Makes a browser with storage of its own."""
    with ExitStack() as contexts:
        yield lambda **options: contexts.enter_context(new_context(browser, **options))


@pytest.fixture(scope="package")
def usual_tab(server, browser):
    """Opens each notebook in the tab of the one before, unless a test has closed it."""
    notebook = None

    def open_notebook(name, keeps_storage=False):
        nonlocal notebook
        if notebook and not notebook.page.is_closed():
            notebook.page.set_viewport_size(LAPTOP)
            return notebook.close().open(name) if keeps_storage else notebook.open_afresh(name)
        if notebook:
            notebook.page.context.close()
        notebook = Notebook(server, new_context(browser), name)
        return notebook

    return open_notebook


@pytest.fixture
def lab(server, usual_tab):
    """Opens a new notebook of these cells in JupyterLab, and runs the first.

    Give a `context` for a second tab.
    """

    def open_notebook(first, *cells, context=None, keeps_storage=False):
        name = f"{secrets.token_hex(3)}/play.ipynb"
        server.write_notebook(name, [IMPORTS + first, *cells])
        notebook = Notebook(server, context, name) if context else usual_tab(name, keeps_storage)
        notebook.hide_sidebar()
        notebook.run(0)
        return notebook

    yield open_notebook
    server.stop_kernels()


@pytest.fixture(scope="package")
def shared_notebook(server, browser):
    server.write_notebook(SHARED, [IMPORTS + "game"])
    notebook = Notebook(server, new_context(browser, has_touch=True), SHARED)
    notebook.hide_sidebar()
    notebook.python(IMPORTS + PLAYED)
    return notebook


@pytest.fixture
def show(shared_notebook):
    """Shows a game in one notebook that the tests share, which saves each some seconds."""
    page = shared_notebook.page

    def show_game(game, motion="reduce", screen=LAPTOP):
        shared_notebook.command("notebook:clear-all-cell-outputs")
        page.set_viewport_size(screen)
        page.emulate_media(reduced_motion=motion, forced_colors="none")
        shared_notebook.python(f"game = {game}")
        shared_notebook.run(0)
        return shared_notebook.table()

    yield show_game
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
