"""The deal, a score, a knock, and their sounds."""

import pytest
from playwright.sync_api import expect

from .games import CHOICE, GOING_OUT, MUST_PASS, STUCK

MOVING = "no-preference"
# Keeps each text that the parts matching a selector show, in `seen`.
WATCH = """(root, selector) => {
    const seen = window.seen = [];
    new MutationObserver(() => {
        for (const {textContent, dataset} of root.querySelectorAll(selector)) {
            const text = dataset.was ? `was ${dataset.was}` : textContent;
            if (text && !seen.includes(text)) seen.push(text);
        }
    }).observe(root, {subtree: true, childList: true, attributes: true});
}"""
MOTIONS = "root => root.getAnimations({subtree: true}).length"


def test_a_tile_can_be_played_during_the_deal_and_a_tap_skips_the_answer(show):
    table = show(GOING_OUT.format(150), MOVING).set_pace("slow").tap("4-1").press("Next round")
    expect(table.root.locator(".dw-loose")).to_have_count(28)
    table.root.locator("[data-hand] button").first.click(force=True)
    expect(table.root.locator("[data-line] [data-tile]")).to_have_count(1)
    assert table.root.locator(".dw-loose").count() == 0
    expect(table.button("Undo")).to_be_enabled()  # so Python has sent every answer
    table.message.click()
    assert table.root.get_attribute("aria-busy") == "false"


@pytest.mark.parametrize(("motion", "pace"), [("reduce", "fast"), (MOVING, "instant")])
def test_nothing_moves_if_the_system_or_the_pace_says_so(show, motion, pace):
    table = show(GOING_OUT.format(60), motion).set_pace(pace)
    table.root.evaluate(WATCH, ".dw-stage *")
    assert table.tap("4-1").root.evaluate(MOTIONS) == 0
    assert table.root.locator(".dw-tally").count() == (pace != "instant")  # it is read, not moved
    expect(table.panel).to_contain_text("Match over", timeout=15_000)
    assert table.press("Play again").root.evaluate(MOTIONS) == 0
    assert table.page.evaluate("seen") == []


def test_the_ends_that_scored_light_up_and_a_pass_is_a_knock(show):
    table = show(CHOICE, MOVING).set_pace("slow").tap("5-3")
    table.root.evaluate(WATCH, ".dw-callout, .dw-marker.dw-scoring")
    table.button("Start").click()
    table.page.wait_for_function("seen.includes('+10')")
    assert table.page.evaluate("seen") == ["5start", "5end", "10 points", "+10"]
    table = show(MUST_PASS, MOVING).set_pace("slow")
    table.root.evaluate(WATCH, ".dw-callout")
    table.button("Pass").click()
    expect(table.root.locator(".dw-own .dw-fist")).to_be_visible()
    table.page.wait_for_function("seen.includes('Knock!')")


def test_pegs_stand_in_the_holes_of_their_scores(show):
    table = show("Dominoes(Match.setup('fives-and-threes', ['6-3', 2], '3-2', scores=[58, 7]))")
    holes = """lanes => lanes.map(lane => {
        const across = each => (box => box.x + box.width / 2)(each.getBoundingClientRect());
        const peg = across(lane.querySelector("span"));
        return [...lane.querySelectorAll("circle")].findIndex(c => Math.abs(across(c) - peg) < 1);
    })"""
    assert table.root.locator(".dw-pegs > :has(svg)").evaluate_all(holes) == [58, 7]
    table.says("You need exactly 3.")
    expect(show(CHOICE).root.locator(".dw-pegs")).to_be_hidden()


# Audio is rendered offline. A sound starts at `currentTime`, which here gives each press a slot
# of this many seconds.
SLOT = 4
FORGET_AUDIO = "delete window[Symbol.for('dominoes-widget audio 1')]"
OFFLINE_AUDIO = f"""() => {{
    {FORGET_AUDIO};
    window.RealAudio = AudioContext;
    window.slot = 0;
    window.contexts = [];
    window.AudioContext = class extends OfflineAudioContext {{
        constructor() {{ super(1, 8 * {SLOT} * 22050, 22050); contexts.push(this) }}
        get currentTime() {{ return slot * {SLOT} }}
        get state() {{ return "running" }}
        async resume() {{}}
        async suspend() {{}}
        createGain() {{ return Object.assign(super.createGain(), {{disconnect() {{}}}}) }}
    }};
}}"""
LEVELS = f"""async () => {{
    const slots = Array.from({{length: 8}}, () => [0, 0]);
    for (const context of contexts) {{
        (await context.startRendering()).getChannelData(0).forEach((sample, index) => {{
            const seconds = index / 22050, slot = slots[Math.floor(seconds / {SLOT})];
            if (Math.abs(sample) > 0.002) slot[0] = Math.max(slot[0], seconds % {SLOT});
            slot[1] = Math.max(slot[1], Math.abs(sample));
        }});
    }}
    return slots;
}}"""


def test_sounds_are_off_at_first_remembered_short_and_never_clip(show, shared_notebook):
    page = shared_notebook.page
    page.evaluate(OFFLINE_AUDIO)

    def hear(slot, act):
        page.evaluate(f"slot = {slot}")
        act()

    try:
        table = show(STUCK[:-1] + ", save='sound.json')").press("Draw")
        assert page.evaluate("contexts.length") == 0
        hear(0, lambda: table.press("Sound"))
        hear(1, lambda: table.press("Draw"))
        page.evaluate("slot = 2; document.activeElement.blur()")
        shared_notebook.python("game.draw()")
        expect(table.tile("6-1")).to_be_visible()
        table = show(MUST_PASS)
        expect(table.button("Sound")).to_have_attribute("aria-pressed", "true")
        hear(3, lambda: table.press("Pass"))
        table = show(GOING_OUT.format(150))
        hear(4, lambda: table.tap("4-1"))
        hear(5, lambda: table.press("Next round"))
        table = show(GOING_OUT.format(60))
        hear(6, lambda: table.tap("4-1"))
        hear(7, lambda: table.press("Sound").press("Play again"))
        clack, draw, unused, knock, score, deal, win, off = page.evaluate(LEVELS)
    finally:
        page.evaluate(f"window.AudioContext = RealAudio; {FORGET_AUDIO}")
    assert page.evaluate("contexts.length") == 1  # for all four tables
    assert unused == off == [0, 0]
    longest = [(clack, 0.1), (draw, 0.3), (knock, 0.4), (score, 0.8), (deal, 0.9), (win, 2.2)]
    for (seconds, peak), most in longest:
        assert most / 3 < seconds < most
        assert 0.05 < peak < 0.9


def test_the_audio_context_sleeps_when_idle_and_wakes_for_a_move(show):
    table = show(STUCK).press("Sound")
    state = "window[Symbol.for('dominoes-widget audio 1')].context.state"
    table.page.wait_for_function(f"{state} == 'running'")
    table.page.wait_for_function(f"{state} == 'suspended'")
    table.press("Draw").page.wait_for_function(f"{state} == 'running'")
