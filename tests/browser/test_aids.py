"""Quick play and the coach."""

from playwright.sync_api import expect

from .games import MUST_PASS, STUCK

OWN_MOVES = "[str(event) for event in game.match.history if event.seat == 0]"
# Going out with the 6-6 next turn is sure only if the 6-1 leaves a 6 at both ends.
COACHED = "Dominoes(Match.setup('block', ['6-1 6-6', '1-0'], '6-4 4-1', target=1), {})"


def test_quick_play_makes_forced_moves_and_undo_takes_one_back(show, shared_notebook):
    """js/tests/quick-play.test.ts has its timing."""
    table = show(STUCK).set_pace("instant").switch("Quick play")
    table.says("You drew 6-1.")
    assert shared_notebook.value(OWN_MOVES) == ["draw"] * 3
    assert table.press("Undo").actions == ["Draw"]
    show(MUST_PASS).switch("Quick play").press("Log").says("You passed, having no 6.")


def test_with_quick_play_undo_goes_back_to_the_last_choice(show, shared_notebook):
    match = "Match.setup('draw', ['6-5 0-0', '5-5 4-4'], '6-6', boneyard='1-1 2-2 6-1')"
    table = show(f"Dominoes({match})").switch("Quick play")
    before = table.shown
    table.tap("6-5").press("End").says("You drew 6-1.")
    assert table.ready().press("Undo").shown == before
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
    table.tap("6-1").press("Start")
    expect(table.root.locator(".dw-good, .dw-coach:visible")).to_have_count(0)

    table.press("Undo").switch("Coach").tap("6-1").press("Start")
    expect(offer).to_contain_text("6-")
    assert table.line == ["6-1", "6-4", "4-1"]  # the computer's answer waits
    assert table.press("Take it back").shown == before
    expect(offer).to_be_hidden()
    table.tap("6-1").press("Start")
    expect(table.press("Keep it").button("Keep it")).to_be_hidden()
    assert "1-0" in table.line

    table = show(COACHED.format("coach=True"))
    expect(table.root.get_by_label("Coach")).to_be_checked()
    table.tap("6-1").press("End").says("✓ Good choice: 6-1")
    expect(table.button("Take it back")).to_be_hidden()


def test_a_move_that_the_coach_has_passed_is_not_shown_again_after_a_review(show):
    table = show(COACHED.format("coach=True")).tap("6-1").press("End")
    table.tap("6-6").press("End").press("Review")
    table.set_pace("slow").press("Back to the match")
    assert table.root.locator(".dw-tally").count() == 0
    expect(table.panel).to_contain_text("Match over")


# Keeps, from now on, all that would tell how the round ended. Every sound has an oscillator.
TOLD = """root => {
    window.told = new Set();
    const signs = ".dw-shown, .dw-tally, .dw-gain, [data-mood=won], [data-mood=lost]";
    const words = () => root.querySelector(".dw-middle").textContent;
    new MutationObserver(() => {
        if (root.querySelector(signs)) told.add("signs");
        for (const [word] of words().matchAll(/Blocked|pips/g)) told.add(word);
    }).observe(root, {subtree: true, childList: true, attributes: true});
    window.RealOscillator ??= OscillatorNode;
    window.OscillatorNode = class extends RealOscillator {
        constructor(context, options) { super(context, options); told.add(options.type) }
    };
}"""


def test_nothing_that_follows_a_mistake_shows_or_sounds_until_it_is_kept(show):
    losing = (  # the 6-1 at the end blocks the game, with 33 pips in hand
        "Dominoes(Match.setup('block', ['6-1 6-6 6-5 5-5', '0-0 3-0 2-2 4-0'],"
        " '1-0 0-2 2-1 1-1 1-3 3-4 4-1 1-5 5-3 3-6', target=30, seed=1), coach=True)"
    )
    table = show(losing).press("Sound").press("Odds")
    before, told = table.shown, "[...told]"
    table.run(TOLD)
    table.tap("6-1").press("End").says("Take it back, or keep it?")
    assert (table.scores, table.actions) == ([0, 0], [])
    expect(table.root.locator(".dw-on-turn")).to_contain_text("Computer")  # as if play went on
    assert set(table.panel.get_by_role("cell").all_inner_texts()) == {""}
    assert table.press("Take it back").shown == before
    assert table.message.inner_text() == "Took back your 6-1."
    table.tap("6-1").press("End")
    assert "Blocked" not in table.root.get_by_role("log").text_content()
    assert table.page.evaluate(told) == ["sine"]  # the tile's own clack

    table = show("game")  # as after a reload
    expect(table.button("Keep it")).to_be_visible()
    assert table.root.locator(".dw-shown").count() == 0
    table.press("Sound").run(TOLD)
    table.press("Keep it").says("Blocked. Computer won")
    assert {"signs", "triangle"} <= set(table.page.evaluate(told))
