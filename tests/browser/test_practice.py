"""Progress, Practice and an exercise, by keyboard and on a phone."""

from playwright.sync_api import expect

from tests.reviews.folders import played_by

from .conftest import PHONE
from .test_access import check_with_axe

QUESTION = "Is <b>5</b> worth $5 or $10? <img src=x>"
POSITION = "Match.setup('all-fives', ['5-5 5-1 6-6', 3], '0-3 3-5', scores=[140, 145], seed=1)"


def fits_and_passes_axe(table):
    check_with_axe(table)
    parts = table.root.locator("dialog[open], dialog[open] .dw-scroller, .dw-table")
    assert parts.evaluate_all("all => all.every(each => each.scrollWidth <= each.clientWidth)")


def test_an_exercise_by_keyboard(show, shared_notebook):
    table = show(f"Exercise({POSITION}, {QUESTION!r})", screen=PHONE)
    table.says(QUESTION)
    table.tile("5-1").focus()
    table.key("Enter").says("Not right: 5-1")
    expect(table.button("Try again")).to_be_focused()
    fits_and_passes_axe(table)
    table.key("Enter", "h")
    assert (len(table.line), table.tiles(".dw-hinted")) == (2, [])
    table.tile("5-5").focus()
    table.key("Enter").says("Right: 5-5")
    assert shared_notebook.value("game.solved, game.attempts") == (True, ("5-1@end", "5-5@end"))


def test_an_exercise_takes_a_typed_chance(show, shared_notebook):
    view = "View.setup('latin', 4, '6-6 5-5 4-4 3-3 2-2 1-1 2-1', '6-6 pass')"
    table = show(f"Exercise({view}, 'How likely?', chance=7 / 16, why='Count.')", screen=PHONE)
    expect(table.root.locator(".dw-title")).to_contain_text("Latin")
    table.press("Menu")
    expect(table.button("Odds")).to_be_hidden()
    box = table.key("Escape").root.get_by_role("textbox")
    box.press_sequentially("d p 1")  # at the table these are shortcuts, and D D deletes a cell
    expect(box).to_have_value("d p 1")
    table.key("Enter").says("Type a chance")
    box.fill("0,3")
    table.press("Check").says("Not right: 0,3")
    fits_and_passes_axe(table)
    box.fill("7/16")
    table.key("Enter", "Enter").says("Right: the chance is 43.8%. Count.")
    expect(box).not_to_be_editable()
    assert shared_notebook.value("game.solved, game.attempts") == (True, ("0,3", "7/16"))


def test_progress_and_practice_on_a_phone(lab):
    notebook = lab("Dominoes('block')")
    played_by(["easy"] * 2, notebook.path.parent)
    notebook.page.set_viewport_size(PHONE)
    table = notebook.table()
    before = table.shown
    table.press("Matches").press("Progress").says("Your progress over 2 finished matches")
    assert table.dialog.get_by_role("img").evaluate("chart => chart.decode().then(() => true)")
    fits_and_passes_axe(table)
    table.press("Try one").says("One of your own mistakes")
    assert table.key("Escape").shown == before

    table.press("Practice").says("One of your own mistakes")
    first = table.ready().hand
    table.press("Show the answer").says("The answer: ")
    fits_and_passes_axe(table)
    for _ in range(2):
        table.press("Next position").step()
    table.press("Next position").says("One that you missed")
    assert table.hand == first
    assert table.press("Back to the match").shown == before
