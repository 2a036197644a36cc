"""What a returning player does to notebooks, files and folders loses no match."""

import pytest
from playwright.sync_api import expect

from dominoes_widget import saved_matches
from tests.playing import ROOT

from .conftest import IMPORTS
from .test_resuming import GAME, HISTORY, begun, history_in, name_of, save_of

STORED = "Object.keys(localStorage).filter(key => key.startsWith('dominoes-widget:'))"


def test_another_save_in_the_files_place_and_the_list_of_matches(lab):
    notebook = lab(GAME)
    notebook.page.set_viewport_size({"width": 1280, "height": 800})
    first = begun(notebook)
    notebook.table().press("New match").root.get_by_label("Level").select_option("easy")
    notebook.table().press("Deal")
    second, save = begun(notebook), save_of(notebook)
    notebook.restart_kernel()
    next(save.parent.glob("*matches/*")).replace(save)
    notebook.run(0)
    table = notebook.table()
    assert table.shown == first
    table.says("is under Matches")
    expect(table.notices).to_be_in_viewport(ratio=1)

    assert table.press("Resume").shown == second
    expect(table.root.locator(".dw-level")).to_have_text("easy")
    rows = table.root.get_by_role("listitem")
    (save.parent / "other.json").write_text((ROOT / "tests/saves/released/2-arms.json").read_text())
    table.press("Matches").press("Delete").says("Delete this match?")
    expect(table.press("Cancel").root.get_by_role("listitem")).to_have_count(2)
    table.press("Delete").press("Delete it")
    expect(rows).to_have_count(1)
    table.press("Show all in this folder (1 more)")
    expect(rows.last).to_contain_text("from other")


def test_a_match_follows_each_rename_and_the_next_untitled_has_none_of_it(lab, server):
    notebook = lab("", GAME)
    folder = notebook.path.parent.name
    (server.root / folder / "far").mkdir()
    notebook.rename(f"{folder}/play.ipynb", f"{folder}/Untitled.ipynb")
    notebook.run(1)
    begun(notebook)
    for old, new, path in (
        (f"{folder}/Untitled.ipynb", f"{folder}/ana.ipynb", f"{folder}/ana"),
        (f"{folder}/ana.ipynb", f"{folder}/far/Ana.ipynb", f"{folder}/far/Ana"),
        (f"{folder}/far", f"{folder}/near", f"{folder}/near/Ana"),
    ):
        notebook.rename(old, new)
        save = server.root / f"{path}.draw-2p-1000.dominoes.json"
        notebook.page.wait_for_function(f"key => {STORED} == key", arg=f"dominoes-widget:{save}")
        anas = begun(notebook)
        assert list((server.root / folder).rglob("*.json")) == [save]
        assert history_in(save) == notebook.value(HISTORY)
    notebook.run(1)
    assert (notebook.table().shown, notebook.table().notices.inner_text()) == (anas, "")

    server.write_notebook(f"{folder}/Untitled.ipynb", [IMPORTS + GAME])
    notebook.close().open(f"{folder}/Untitled.ipynb").run(0)
    assert (notebook.table().shown != anas, notebook.table().notices.inner_text()) == (True, "")
    assert server.token not in save.read_text() + notebook.page.evaluate(
        "JSON.stringify(localStorage)"
    )


def test_a_table_is_told_when_another_resumes_or_deletes_its_match(lab):
    notebook = lab(GAME, "Dominoes(target=500)")
    notebook.page.set_viewport_size({"width": 1366, "height": 1600})
    before = begun(notebook)
    notebook.run(1)
    first, second = notebook.table(0), notebook.table(1)
    assert second.press("Matches").press("Resume").shown == before
    first.says("was resumed at another table, so this is a new deal")
    first.press("Matches").press("Delete").says("It is in play at a table in play")
    first.press("Delete it")
    second.says("was deleted at another table, so this is a new deal")


@pytest.mark.long
def test_a_notebook_that_a_cell_runs_has_a_match_of_its_own(lab, server):
    notebook = lab(GAME)
    begun(notebook)
    history, folder = notebook.value(HISTORY), notebook.path.parent
    cell = f"{IMPORTS}{GAME}.play(game.legal_moves[0])"
    server.write_notebook(f"{folder.name}/other.ipynb", [cell])
    notebook.python("import nbclient, nbformat; nbclient.execute(nbformat.read('other.ipynb', 4))")
    assert notebook.value(HISTORY) == history_in(save_of(notebook)) == history
    assert len(saved_matches(folder)) == 2


def test_new_match_deals_a_game_with_its_options_and_remembers_them(lab):
    table = lab(GAME).table()
    field, fold = table.dialog.get_by_label, table.dialog.get_by_text("Your table's rules")
    table.press("New match")
    expect(field("Points for capicúa")).to_be_hidden()
    field("Game").select_option("latin")
    table.says("the lead goes round the table")
    fold.click()
    field("Points for capicúa").fill("25")
    field("When the match is won").select_option("exactly")
    table.press("Deal").says("An exact finish needs one point a round")
    field("When the match is won").select_option("round-end")
    table.press("Deal").press("Matches")
    table.says("Latin to 100 for 4 players with partners and 25 for capicúa")
    table.press("Close").press("New match")
    field("Game").select_option("block")
    expect(fold).to_have_text("Your table's rules")
    expect(field("Players")).to_have_value("2")
    table.press("Deal").press("New match")
    field("Game").select_option("latin")
    expect(fold).to_have_text("Your table's rules (1 changed)")
    expect(field("Points for capicúa")).to_have_value("25")


@pytest.mark.long
def test_run_all_with_the_file_deleted_keeps_both_and_offers_the_other(lab):
    notebook = lab(GAME, "game.play(game.legal_moves[0])")
    real = begun(notebook)
    notebook.restart_kernel()
    save_of(notebook).unlink()
    # As under Run All without subshells, the move is made before the browser is heard.
    notebook.python(f"{IMPORTS}{GAME}.play(game.legal_moves[0])")
    notebook.command("notebook:run-all-cells")
    table = notebook.table()
    table.says("Two different matches were saved.")
    assert table.press("Resume").shown == real
    expect(table.press("Matches").root.get_by_role("listitem")).to_have_count(2)


def test_the_browsers_copy_is_written_again_if_it_is_gone_or_cut_short(lab):
    notebook = lab(GAME)
    begun(notebook)
    [key], text = notebook.page.evaluate(STORED), save_of(notebook).read_text()
    for harm in ("removeItem(key)", "setItem(key, localStorage[key].slice(0, 200))"):
        notebook.page.evaluate(f"key => localStorage.{harm}", key)
        notebook.page.wait_for_function(
            "([key, text]) => localStorage[key] == text", arg=[key, text]
        )
    notebook.table().says("Saved in this browser and in play.draw")


def test_opened_without_its_kernel_the_output_says_how_to_go_on(lab, server):
    notebook = lab(GAME)
    begun(notebook)
    words = "This match is saved. Run this cell to go on with it."
    expect(notebook.page.get_by_text(words)).to_be_hidden()
    notebook.save()
    notebook.close(), server.stop_kernels()
    expect(notebook.open(name_of(notebook)).page.get_by_text(words)).to_be_visible()


def test_a_cell_run_again_silences_its_earlier_observers(lab):
    watch = "heard = globals().get('heard', []); game.observe(heard.append, 'hand')"
    notebook = lab(f"game = Dominoes(seed=1, save=True)\n{watch}\ngame")
    notebook.run(0), notebook.run(0)
    notebook.table().step()
    assert notebook.value("len(heard)") == 1


@pytest.mark.long
def test_two_accounts_on_a_hub_and_a_copy_under_the_first_releases_key(lab):
    """Both have one origin and one home path, as on a hub, so each finds the other's file gone."""
    notebook = lab("", f"{IMPORTS}game = Dominoes()\ngame")
    save = notebook.path.with_name("play.draw-2p-100.dominoes.json")
    released = (ROOT / "tests/saves/released/1-table.json").read_text()
    notebook.page.evaluate(
        "pair => localStorage.setItem(...pair)", [f"dominoes-widget:{save}", released]
    )

    def log_in(account):
        notebook.restart_kernel()
        save.unlink(missing_ok=True)
        notebook.python(f"import os; os.environ['JUPYTERHUB_USER'] = {account!r}")
        notebook.run(1)
        return notebook.table()

    assert log_in("ana").scores == [15, 90, 35]
    assert log_in("ben").scores == [0, 0]
    bens = begun(notebook)
    assert log_in("ana").scores == [15, 90, 35]
    assert log_in("ben").shown == bens
