"""The New match dialog."""

from playwright.sync_api import expect

from .games import CHOICE

FORM = """root => [...root.querySelectorAll("form > label :is(select, input)")]
    .map(field => field.type == "checkbox" ? field.checked : field.value)"""


def test_new_match_asks_first_and_sets_everything(show, shared_notebook):
    table = show(CHOICE).tap("5-1")
    before = table.shown
    table.press("New match").says("is not in a file, so it will be lost")
    assert table.press("Cancel").shown == before
    table.press("New match")
    for field, value in {"Game": "block", "Players": "4", "Level": "expert"}.items():
        table.root.get_by_label(field).select_option(value)
    table.root.get_by_label("Target").fill("61")
    table.root.get_by_label("Partners").check()
    table.root.get_by_label("Spinner").check()
    table.press("Drop it and deal").says("You and Partner")
    table.says("expert")
    assert shared_notebook.value("game.match.teams, game.match.spinner") == (True, True)
    settings = shared_notebook.value("game.match.variant, game.match.players, game.match.target")
    assert settings == ("block", 4, 61)
    expect(table.button("New match")).not_to_be_focused()
    assert table.root.evaluate("root => root.matches(':focus-within')")


def test_the_form_takes_keys_as_the_platforms_own_do(show, shared_notebook):
    table = show(CHOICE).press("New match").key("Tab", "Tab", "5", "Enter")
    assert shared_notebook.value("game.match.target") == 5
    table.press("New match").root.get_by_label("Spinner").focus()
    expect(table.key("Space", "Enter").dialog).to_have_count(0)
    assert shared_notebook.value("game.match.spinner, game.match.target") == (True, 5)


def test_a_game_brings_its_usual_table_and_target_and_a_refusal_goes_once_corrected(show):
    table = show("Dominoes('all-fives', 3, 200, spinner=True, seed=1)").press("New match")
    field, refusal = table.dialog.get_by_label, table.dialog.get_by_role("alert")
    field("Target").fill("250")
    field("Game").select_option("jamaican")
    assert table.run(FORM) == ["jamaican", "4", "6", "medium", True, False]
    field("Game").select_option("block")
    assert table.run(FORM) == ["block", "2", "100", "medium", False, False]
    table.dialog.get_by_text("Your table's rules").click()
    field("Target").fill("77")
    field("When the match is won").select_option("exactly")
    table.press("Deal")
    expect(refusal).to_contain_text("An exact finish needs one point a round")
    expect(field("Target")).to_have_value("77")
    field("What a round is worth").select_option("one")
    expect(refusal).to_be_empty()
    expect(field("Target")).to_have_value("6")


def test_the_header_stays_still_while_the_computer_moves_and_new_match_works(show, shared_notebook):
    shared_notebook.python(
        "import os, time\ndef slow(view):\n"
        "    while not os.path.exists('think'): time.sleep(0.02)\n"
        "    return view.legal_moves[0]"
    )
    table = show(CHOICE[:-1] + ", opponents=slow)")
    header = table.root.locator(".dw-header")
    before = header.inner_html()
    try:
        table.tile("5-1").click()
        expect(table.root.locator('[data-line] [data-tile="5-1"]')).to_be_visible()
        assert (table.root.get_attribute("aria-busy"), header.inner_html()) == ("true", before)
        table.button("New match").click()
        table.dialog.get_by_label("Game").select_option("block")
        table.button("Drop it and deal").click()
    finally:
        (shared_notebook.path.parent / "think").touch()
    expect(table.dialog).to_have_count(0)
    assert shared_notebook.value("game.match.variant") == "block"
