"""Never lose a match."""

import pytest
from playwright.sync_api import expect

from dominoes_widget import Match

from .notebook import Notebook

GAME = "game = Dominoes(target=1000)\ngame"
HISTORY = "[str(event) for event in game.match.history]"


def save_of(notebook):
    return notebook.path.with_name("play.draw-2p-1000.dominoes.json")


def history_in(path):
    return [str(event) for event in Match.load(path).history]


def begun(notebook):
    table = notebook.table()
    table.step(3)
    return table.shown


def name_of(notebook):
    return f"{notebook.path.parent.name}/play.ipynb"


def test_a_reload_a_rerun_and_a_restart_resume_the_same_match(lab):
    notebook = lab(GAME, f"print({HISTORY})")
    before = begun(notebook)
    assert notebook.table().notices.inner_text() == ""
    notebook.reload()
    assert notebook.table().shown == before
    notebook.run(0)
    assert notebook.table().shown == before
    before, history = begun(notebook), notebook.value(HISTORY)

    notebook.restart_kernel()
    notebook.command("notebook:run-all-cells")
    assert notebook.output(1) == str(history)
    assert notebook.table().shown == before


def test_either_copy_restores_the_other(lab, server):
    notebook = lab(GAME)
    before, history = begun(notebook), notebook.value(HISTORY)
    notebook.close()
    server.stop_kernels()

    elsewhere = notebook.open_afresh(name_of(notebook))
    elsewhere.run(0)
    assert elsewhere.table().shown == before
    elsewhere.table().says("has been restored from the file")

    elsewhere.restart_kernel()
    save_of(notebook).unlink()
    elsewhere.run(0)
    assert elsewhere.table().shown == before
    assert history_in(save_of(notebook)) == history


@pytest.mark.long
def test_different_progress_keeps_both_and_an_older_file_loses(lab):
    notebook = lab(GAME)
    begun(notebook)
    older = save_of(notebook).read_text()
    newer = notebook.table().press("Undo").shown
    notebook.restart_kernel()
    save_of(notebook).write_text(older)
    notebook.run(0)
    assert notebook.table().shown == newer
    notebook.table().says("has been restored from this browser's copy")

    begun(notebook)
    history = notebook.value(HISTORY)
    notebook.restart_kernel()
    save_of(notebook).write_text(older)
    notebook.python("from dominoes_widget import *; g = Dominoes(target=1000); g.new_match()")
    notebook.run(0)
    table = notebook.table()
    [other] = notebook.path.parent.glob("*matches/*")
    table.says("is under Matches")
    assert history_in(other) == history
    expect(notebook.table().press("Dismiss").notices).to_be_empty()


def test_two_views_an_old_output_and_a_second_tab_share_one_game(lab, server):
    notebook = lab(GAME, "game", "Dominoes(target=1000)")
    notebook.page.set_viewport_size({"width": 1366, "height": 2400})
    notebook.run(1), notebook.run(2), notebook.save()
    tab = Notebook(server, notebook.page.context, name_of(notebook))
    tab.hide_sidebar()
    tables = [notebook.table(0), notebook.table(1), tab.table(0), notebook.table(2)]
    for table in tables * 2:
        before = notebook.value("len(game.match.history), game.match.round_number")
        table.step()
        assert notebook.value("len(game.match.history), game.match.round_number") > before
        for other in tables:
            other.shows(table.shown)
    assert history_in(save_of(notebook)) == notebook.value(HISTORY)


@pytest.mark.long
def test_two_kernels_on_one_file(lab, server, new_browser):
    path = server.root / "two kernels.json"
    cell = f"game = Dominoes(target=1000, save={str(path)!r})\ngame"
    first = lab(cell)
    second = lab(cell, context=first.page.context)
    for notebook, other in [(first, second), (second, first), (first, second)]:
        notebook.table().step()
        other.table().shows(notebook.table().shown)
    assert history_in(path) == first.value(HISTORY) == second.value(HISTORY)

    stranger = lab(cell, context=new_browser())
    moved_on, history = begun(first), first.value(HISTORY)
    stranger.table().press("Undo").says("moved on at another table")
    assert (stranger.table().shown, history_in(path)) == (moved_on, history)
    assert not list(server.root.glob("*matches"))


@pytest.mark.long
def test_no_game_lands_in_anothers_save(lab):
    cells = GAME, "import os; os.chdir('..')\nblock = Dominoes('block')\nblock"
    second = lab(*cells)
    untouched, name = second.table().shown, name_of(second)
    first = lab(*cells, keeps_storage=True)
    first.page.set_viewport_size({"width": 1366, "height": 1600})
    first.run(1)
    begun(first), first.table(1).step(2)
    assert history_in(save_of(first)) == first.value(HISTORY)
    block = first.path.with_name("play.block-2p-100.dominoes.json")
    assert history_in(block) == first.value(HISTORY.replace("game", "block"))
    second.close().open(name).restart_kernel(), second.run(0)
    assert second.table().shown == untouched


FILL = """() => {
    for (let size = 1 << 22, key = 0; size; key++) {
        try { localStorage.setItem(key, "x".repeat(size)) } catch { size >>= 1 }
    }
}"""
FORBID = """() => {
    const usual = Object.getOwnPropertyDescriptor(window, "localStorage");
    window.allow = () => void Object.defineProperty(window, "localStorage", usual);
    Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Access is denied", "SecurityError") }
    });
}"""


@pytest.mark.parametrize(
    ("script", "cause"), [(FILL, "full"), (FORBID, "forbidden")], ids=["full", "forbidden"]
)
def test_play_goes_on_without_the_browsers_storage(lab, request, script, cause):
    notebook = lab("", GAME)
    request.addfinalizer(lambda: notebook.page.evaluate("window.allow?.(), localStorage.clear()"))
    notebook.page.evaluate(script)
    notebook.run(1)
    begun(notebook)
    notebook.table().says(f"The browser's copy is not being kept. Its storage is {cause}.")
    assert history_in(save_of(notebook)) == notebook.value(HISTORY)


def test_play_goes_on_without_the_file_and_the_browser_resumes_it(lab):
    notebook = lab("", GAME)
    save_of(notebook).write_text("<b>Not a save</b>")
    notebook.run(1)
    before = begun(notebook)
    notebook.table().says("To save in a file again, move or rename that one.")
    notebook.restart_kernel(), notebook.run(0), notebook.run(1)
    assert notebook.table().shown == before
    assert save_of(notebook).read_text() == "<b>Not a save</b>"


def test_a_dead_kernel_is_shown_and_a_damaged_file_set_aside(lab):
    notebook = lab(GAME)
    before = begun(notebook)
    notebook.restart_kernel()
    table = notebook.table()
    table.press("Matches")
    expect(table.dialog).to_contain_text("run this cell again", timeout=15_000)
    table.press("Close").press("New match").button("Deal").click()
    for place in (table.dialog, table.message):
        expect(place).to_contain_text("If the kernel has stopped or restarted", timeout=15_000)
    save_of(notebook).write_text(save_of(notebook).read_text()[:150])
    notebook.run(0)
    assert notebook.table().shown == before
    notebook.table().says("The save file was damaged, but the match was recovered.")
    notebook.table().says("It is set aside as play.draw-2p-1000.dominoes.damaged-")
