"""Review and Replay at the table."""

import re

import pytest
from playwright.sync_api import expect

from .conftest import LAPTOP, PHONE
from .games import FINISHED

REPLAY = "Replay(autoplay(Match(seed=1), ['easy', 'medium']))"


def test_a_review_by_keyboard_with_try_again(show, shared_notebook):
    table = show(FINISHED)
    end, saved = table.shown, shared_notebook.value("game.match.to_json()")
    table.button("Review").focus()
    table.key("Enter").says("Your chance to win the match")
    expect(table.root.locator(".dw-summary p").first).to_be_visible()
    slider = table.root.get_by_role("slider")
    expect(slider).to_be_focused()
    assert len(table.key("Home", "ArrowRight", "ArrowRight", "ArrowLeft").line) == 1

    first = "review(game.match).to_frame().query('grade != \"good\"').iloc[0]"
    best, grade = shared_notebook.value(f"tuple({first}[['best', 'grade']])")
    table.key("Home", "m")
    expect(table.root.locator(".dw-suggested")).to_have_count(1)
    expect(table.root.get_by_role("log")).to_contain_text(grade, ignore_case=True)
    assert table.tiles(".dw-hinted") == [best[:3]]
    assert table.press("Hands open").root.locator(".dw-shown").count() > 0

    table.press("Try again")
    assert table.root.locator(".dw-shown, .dw-suggested, .dw-hinted").count() == 0
    table.tile(best[:3]).focus()
    table.key(best[4:5] or "Enter").says("is better than")
    table.press("Back to the review").says("Your chance to win")
    assert table.key("Escape").shown == end
    assert shared_notebook.value("game.match.to_json()") == saved


@pytest.mark.parametrize("screen", [PHONE, LAPTOP])
def test_a_tap_on_the_chart_goes_to_that_moment(show, screen):
    table = show(FINISHED, screen=screen)
    table.press("Review").says("Your chance to win the match")
    slider = table.root.get_by_role("slider")
    slider.tap(position={"x": slider.bounding_box()["width"] / 2, "y": 20})
    table.ready()
    assert int(slider.input_value()) == pytest.approx(int(slider.get_attribute("max")) / 2, abs=1)
    assert table.root.locator("[data-grade]").count() > 0


def test_a_replay_plays_and_asks_before_it_drops_a_what_if(show, shared_notebook):
    table = show(REPLAY)
    for name, step in (("Forward", 1), ("Forward", 2), ("Back", 1)):
        table.press(name).says(f"Step {step} of")
    table.press("Play").says("Step 3 of")
    table.press("Pause")
    for key, step in (("End", r"Step (\d+) of \1"), ("Home", "Step 0 of")):
        table.message.click()
        expect(table.key(key).root).to_contain_text(re.compile(step))
    shared_notebook.python("game.step = 4")
    table.says("Step 4 of")
    table.press("Play on from here").says("What if")
    table.step(2)
    moved = table.shown
    table.press("Back to the replay").says("Leave this what-if?")
    assert table.press("Cancel").shown == moved
    table.press("Back to the replay").press("Leave it").says("Step 4 of")


def test_play_on_opens_the_step_on_show_while_a_replay_runs(show, shared_notebook):
    table = show(REPLAY).set_pace("instant").press("Play")
    press_while_busy = """root => new Promise(done => new MutationObserver((_, observer) => {
        if (root.ariaBusy != "true") return;
        observer.disconnect();
        done([...root.querySelectorAll("[data-line] [data-tile]")].map(tile => tile.dataset.tile));
        root.querySelector(".dw-steps .dw-primary").click();
    }).observe(root, {attributes: true}))"""
    line = table.root.evaluate(press_while_busy)
    table.says("What if")
    assert set(line) <= set(table.ready().line)
    assert len(table.line) <= len(line) + 1  # the computer may have been on turn


def test_esc_and_a_double_click_on_back_each_leave_one_screen(show):
    table = show(FINISHED).press("Review")
    table.says("Your chance to win")
    for leave in (lambda: table.key("Escape"), table.button("Back to the review").dblclick):
        table.press("Next mistake").press("Try again").says("What if")
        leave()
        expect(table.ready().button("Back to the match")).to_be_visible()
    table.press("Next mistake").press("Try again")
    back = table.button("Back to the review")
    back.click()
    table.ready().page.mouse.down(click_count=2), table.page.mouse.up(click_count=2)
    expect(table.ready().button("Back to the match")).to_be_visible()


def test_on_a_phone_a_review_fits_and_its_controls_stay_put(show):
    table = show(FINISHED, screen=PHONE).press("Review")
    table.says("Your chance to win")
    parts = [table.root, table.button("Next mistake"), table.root.get_by_role("slider")]
    before = [part.bounding_box() for part in parts]
    assert before[0]["height"] <= 620
    assert table.root.locator(".dw-summary").evaluate("s => s.scrollHeight <= s.clientHeight")
    for name in ("Next mistake", "Next mistake", "Hands open", "Forward"):
        table.press(name)
        assert [part.bounding_box() for part in parts] == before
        assert table.message.locator(".dw-scroller").evaluate(
            "s => s.scrollHeight <= s.clientHeight"
        )
