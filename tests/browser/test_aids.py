"""Quick play and the coach."""

from itertools import pairwise

from playwright.sync_api import expect

from .games import MUST_PASS, STUCK

OWN_MOVES = "[str(event) for event in game.match.history if event.seat == 0]"
WATCH_HAND = """hand => {
    window.drawn = [];
    new MutationObserver(() => drawn.push(performance.now())).observe(hand, {childList: true});
}"""
# Going out with the 6-6 next turn is sure only if the 6-1 leaves a 6 at both ends.
COACHED = "Dominoes(Match.setup('block', ['6-1 6-6', '1-0'], '6-4 4-1', target=1), {})"


def test_quick_play_makes_forced_moves_slowly_enough_to_follow(show, shared_notebook):
    table = show(STUCK).set_pace("instant")
    table.page.wait_for_timeout(800)
    assert table.hand == ["0-0"]
    table.root.locator("[data-hand]").evaluate(WATCH_HAND)
    table.switch("Quick play").says("You drew 6-1.")
    assert min(b - a for a, b in pairwise(table.page.evaluate("drawn"))) > 450
    table.page.wait_for_timeout(800)
    assert shared_notebook.value(OWN_MOVES) == ["draw"] * 3
    show(MUST_PASS).switch("Quick play").press("Log").says("You passed, having no 6.")


def test_with_quick_play_undo_goes_back_to_the_last_choice(show, shared_notebook):
    match = "Match.setup('draw', ['6-5 0-0', '5-5 4-4'], '6-6', boneyard='1-1 2-2 6-1')"
    table = show(f"Dominoes({match})").switch("Quick play")
    before = table.shown
    table.tap("6-5").press("End").says("You drew 6-1.")
    assert table.ready().press("Undo").shown == before
    table.page.wait_for_timeout(900)
    assert shared_notebook.value(OWN_MOVES) == []


def test_quick_play_and_the_pace_are_remembered(show):
    show("Dominoes(save='remembered.json')").set_pace("slow").switch("Quick play")
    table = show(STUCK)
    table.says("You drew 1-1.")
    expect(table.root.get_by_label("Quick play")).to_be_checked()
    expect(table.root.get_by_label("Pace")).to_have_value("slow")


def test_the_coach_is_off_at_first_marks_a_good_move_and_offers_a_bad_one_back(
    show, shared_notebook
):
    table = show(COACHED.format(""))
    before, offer = table.shown, table.root.locator(".dw-coach")
    table.tap("6-1").press("Start").page.wait_for_timeout(500)
    expect(table.root.locator(".dw-good, .dw-coach:visible")).to_have_count(0)

    table.press("Undo").switch("Coach").tap("6-1").press("Start")
    expect(offer).to_contain_text("6-")
    assert table.press("Take it back").shown == before
    expect(offer).to_be_hidden()
    table.tap("6-1").press("Start")
    expect(table.press("Keep it").button("Keep it")).to_be_hidden()

    table = show(COACHED.format("coach=True"))
    expect(table.root.get_by_label("Coach")).to_be_checked()
    table.tap("6-1").press("End").says("✓ Good")
    expect(table.button("Take it back")).to_be_hidden()
