"""The count at a round's end, and the scores after it."""

import pytest
from playwright.sync_api import expect

from .conftest import PHONE, SHORT_LAPTOP, SHORT_PHONES
from .games import BLOCKING, GOING_OUT
from .table import centre
from .test_effects import MOVING, WATCH
from .test_layout import boxes, is_inside, overlap

# Keeps all that the table has said while the count's total was not yet this one.
SAID_BEFORE = """(root, total) => {
    window.said = "";
    new MutationObserver(() => {
        if (root.querySelector(".dw-total b")?.textContent == total) window.isTold = true;
        if (!window.isTold) said += root.innerText + root.querySelector("[data-mood=won]")?.tagName;
    }).observe(root, {subtree: true, childList: true, attributes: true});
    window.isTold = false;
}"""


def test_the_count_adds_tile_by_tile_and_then_the_points_go_to_the_score(show):
    table = show(GOING_OUT.format(150), MOVING).set_pace("fast")
    table.root.evaluate(WATCH, ".dw-total b, .dw-own [data-was]")
    table.tap("4-1")
    expect(table.button("Next round")).to_be_focused()
    expect(table.root.locator(".dw-tally")).to_have_count(0, timeout=15_000)
    assert table.page.evaluate("seen") == ["was 40", "+11", "+12", "+20", "+23", "+25"]
    assert table.scores == [65, 0, 0]
    table.press("Next round").press("Scores")
    expect(table.panel.locator(".dw-tally")).to_contain_text("Round 1. You went out")
    expect(table.panel.locator(".dw-tally")).to_contain_text("To the nearest 525")


@pytest.mark.parametrize("screen", [SHORT_LAPTOP, SHORT_PHONES[1]], ids=["laptop", "phone"])
def test_the_count_leaves_the_line_in_sight_and_is_the_first_to_tell_the_result(show, screen):
    table = show(BLOCKING, screen=screen).set_pace("fast").tap("6-1")
    height = table.root.bounding_box()["height"]
    table.root.evaluate(SAID_BEFORE, "+31")
    table.press("End").page.wait_for_function("isTold")
    [frame], [card] = boxes(table, ".dw-table"), boxes(table, ".dw-tally")
    laid = boxes(table, ".dw-laid, .dw-marker")
    assert len(laid) == 15
    assert max(overlap(card, box) for box in laid) <= 0
    assert is_inside(card, frame)
    assert frame["height"] == height
    said = table.page.evaluate("said")
    assert "Blocked" in said
    assert [word for word in ("31", "won", "fewest", "pips", "DIV") if word in said] == []
    table.says("You and Partner won 31 points.")


def test_a_double_press_leaves_the_count_running_and_a_tap_then_skips_it(show):
    table = show(GOING_OUT.format(60), MOVING, PHONE).set_pace("slow")
    page, tally = table.page, table.root.locator(".dw-tally")
    page.mouse.click(*centre(table.tile("4-1")))
    expect(tally).to_be_visible()
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    assert tally.is_visible()
    expect(table.panel).to_be_hidden()
    again = table.button("Play again").bounding_box()
    page.mouse.click(*centre(tally))
    assert table.root.locator(".dw-tally, [data-was]").count() == 0
    expect(table.panel).to_contain_text("You won the match, 65 to 0.")
    expect(table.root.locator(".dw-confetti").first).to_be_attached()
    assert table.button("Play again").bounding_box() == again  # or a press on it would miss

    table.press("Undo").tile("4-1").focus()
    page.keyboard.down("Enter")
    expect(table.button("Play again")).to_be_focused()
    page.keyboard.down("Enter"), page.keyboard.up("Enter")
    assert table.ready().root.locator(".dw-tally").is_visible()


@pytest.mark.parametrize("screen", [SHORT_LAPTOP, SHORT_PHONES[1]], ids=["laptop", "phone"])
def test_match_over_shows_the_deciding_round_and_rows_that_add_up(show, screen):
    table = show("Dominoes(autoplay(Match(target=150, seed=1), ['easy'] * 2))", screen=screen)
    expect(table.panel).to_contain_text("Match over")
    rows = [text.split() for text in table.panel.locator("tbody tr, tfoot tr").all_inner_texts()]
    *rounds, total = [list(map(int, row[1:])) for row in rows]
    assert int(rows[-2][0]) > 6
    assert [sum(side) for side in zip(*rounds, strict=True)] == total == [151, 43]
    [scroller], [foot] = boxes(table, ".dw-panel .dw-scroller"), boxes(table, "tfoot tr")
    for row in boxes(table, "tbody tr"):
        assert is_inside(row, scroller)
        assert overlap(row, foot) < 1
