"""Review and Replay at the table."""

import pytest
from playwright.sync_api import expect

from .table import resize

# The person always takes the last of the legal moves, which is often a mistake.
PLAYED = """
def played(game):
    while game.winner is None:
        game.next_round() if game.match.outcome else game.play(game.legal_moves[-1])
    return game
"""
GAME = "played(Dominoes('block', target=50, seed=1))"


def test_a_review_by_keyboard_with_try_again(show, shared_notebook):
    shared_notebook.python(PLAYED)
    table = show(GAME)
    end, saved = table.shown, shared_notebook.value("game.match.to_json()")
    table.button("Review").focus()
    table.key("Enter").says("Your chance to win the match")
    expect(table.root.locator(".dw-summary p")).to_have_count(3)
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


@pytest.mark.parametrize("screen", [(360, 740), (1366, 768)])
def test_a_tap_on_the_chart_goes_to_that_moment(show, shared_notebook, screen):
    shared_notebook.python(PLAYED)
    table = show(GAME)
    resize(table, *screen)
    table.press("Review").says("Your chance to win the match")
    slider = table.root.get_by_role("slider")
    slider.tap(position={"x": slider.bounding_box()["width"] / 2, "y": 20})
    table.ready()
    assert int(slider.input_value()) == pytest.approx(int(slider.get_attribute("max")) / 2, abs=1)
    assert table.root.locator("[data-grade]").count() > 0


def test_a_replay_plays_and_asks_before_it_drops_a_what_if(show, shared_notebook):
    table = show("Replay(autoplay(Match(seed=1), ['easy', 'hard']))")
    for name, step in (("Forward", 1), ("Forward", 2), ("Back", 1)):
        table.press(name).says(f"Step {step} of")
    table.press("Play").says("Step 3 of")
    table.press("Pause")
    shared_notebook.python("game.step = 4")
    table.says("Step 4 of")
    table.press("Play on from here").says("hard")
    table.step(2)
    moved = table.shown
    table.press("Back to the replay").says("Leave this what-if?")
    assert table.press("Cancel").shown == moved
    table.press("Back to the replay").press("Leave it").says("Step 4 of")
