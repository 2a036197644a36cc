"""Every control, in a real JupyterLab with a real kernel."""

import time

import pytest
from playwright.sync_api import expect

from .conftest import PHONE, first_always
from .games import CHOICE, FOUR_ENDS, LAST_TILE, MUST_PASS, STUCK, from_case
from .table import PLAYABLE, centre, drag, finger, mouse


@pytest.mark.parametrize("game", first_always("'all-fives', 3, 20, spinner=True", "'draw', 2, 20"))
def test_a_whole_match_and_another_in_one_step(show, shared_notebook, game):
    table = show(f"Dominoes({game}, opponents='easy', seed=3)")
    while table.step():
        pass
    scores, winner = shared_notebook.value("game.scores, game.winner")
    assert table.scores == list(scores)
    table.says(f"{'You' * (winner == 0)} won the match, {max(scores)} to")
    terms = "[getattr(game.match, n) for n in ('variant', 'target', 'spinner', 'played_by')]"
    before = shared_notebook.value(terms)
    expect(table.press("Play again").panel).to_be_hidden()
    assert shared_notebook.value("game.winner, game.turn, game.match.round_number") == (None, 0, 1)
    assert shared_notebook.value(terms) == before


def test_playable_tiles_are_marked_and_a_tap_plays_one(show):
    table = show(CHOICE)
    assert table.tiles(PLAYABLE) == ["5-3", "5-1"]
    table.says("3 + 5 = 8")
    table.tap("5-1")
    assert (table.hand, table.line) == (["6-6", "5-3"], ["3-2", "5-2", "5-1", "1-0"])


def test_a_tap_on_a_tile_that_does_not_fit_says_why(show):
    table = show(CHOICE)
    table.tile("6-6").click(force=True)
    expect(table.message).to_have_text("6-6 fits neither end (3 and 5).")


def test_every_way_of_choosing_an_end(show, shared_notebook):
    table = show(FOUR_ENDS)
    table.says("4 + 4 + 0 = 8")
    ways = {
        "start": lambda: table.button("Start").click(),
        "end": lambda: table.key("e"),
        "top": lambda: drag(table, "4-0", "top"),
        "bottom": lambda: table.end("bottom").click(),
    }
    for end, choose in ways.items():
        assert sorted(table.tap("4-0").actions) == ["Bottom", "End", "Start", "Top"]
        expect(table.root.locator(".dw-marker.dw-lit")).to_have_count(4)
        choose()
        assert "4-0" in table.ready().line
        assert shared_notebook.value("str(game.match.history[0])") == f"4-0@{end}"
        table.press("Undo")


def test_esc_cancels_a_selection(show):
    table = show(CHOICE).tap("5-3").key("Escape")
    expect(table.root.locator(".dw-lit")).to_have_count(0)
    expect(table.button("Start")).to_be_hidden()


def test_an_empty_table_asks_for_no_end(show):
    table = show("Dominoes(Match.setup('block', ['5-3 1-1', '0-0 1-0']))").tap("5-3")
    assert table.line == ["5-3"]


@pytest.mark.parametrize("pointer", [mouse, finger])
def test_dragging(show, pointer):
    table = show(CHOICE)
    act, tile, before = pointer(table.page), table.tile("5-1"), table.shown
    home, (x, y) = centre(tile), centre(table.end("end"))

    def drop(target, key=None):
        act("down", home)
        act("move", (home[0], home[1] - 40))
        act("move", target)
        assert centre(tile) == pytest.approx(target, abs=2)
        on_top = "([x, y]) => document.elementFromPoint(x, y).dataset.tile"
        assert table.page.evaluate(on_top, target) == "5-1"
        expect(table.root.locator(".dw-lit")).to_have_attribute("data-end", "end")
        table.key(*[key] * bool(key))
        act("up", target)
        return table.ready()

    drop(centre(table.end("start"))).says("5-1 does not fit the start (3).")
    drop((x + 250, y)).says("drop it on an end that glows")
    assert (drop((x, y), "Escape").shown, centre(tile)) == (before, home)
    for target in [(x, y), centre(table.root.locator('[data-line] [data-tile="5-2"]'))]:
        assert drop(target).line[:3] == ["3-2", "5-2", "5-1"]
        table.press("Undo")


@pytest.mark.parametrize("pointer", [mouse, finger])
def test_a_tap_that_slides_a_little_is_a_tap(show, pointer):
    for slide in (8, 18):
        table = show(CHOICE)
        act, (x, y) = pointer(table.page), centre(table.tile("5-1"))
        act("down", (x, y)), act("move", (x + slide, y)), act("up", (x + slide, y))
        assert table.ready().hand == ["6-6", "5-3"]


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_a_second_tap_does_not_go_to_the_button_that_has_just_appeared(show, pointer):
    """Undo takes the place of Start."""
    table = show(CHOICE, screen=PHONE).tap("5-3")
    box, page, began = table.button("Start").bounding_box(), table.page, time.time()
    point, session = {"x": box["x"] + 20, "y": box["y"] + 18}, page.context.new_cdp_session(page)

    def tap(count, at):
        """The events carry their time, so that a slow machine does not part the taps."""
        if pointer == "mouse":
            page.mouse.move(**point)
            page.mouse.down(click_count=count), page.mouse.up(click_count=count)
        else:
            for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
                touch = {"type": kind, "touchPoints": points, "timestamp": at}
                session.send("Input.dispatchTouchEvent", touch)
        page.evaluate("new Promise(requestAnimationFrame)")
        table.ready()

    tap(1, began), tap(2, began + 0.4)
    assert "5-3" in table.line
    tap(1, time.time() + 0.6)
    expect(table.tile("5-3")).to_be_visible()


def test_d_twice_draws_twice_and_keeps_the_cell(show, shared_notebook):
    table = show(STUCK)
    table.says("Click the table to use keys")
    table.message.click()
    table.key("d", "d").says("D draw")
    expect(table.root.locator("[data-hand] button")).to_have_count(3)
    assert len(shared_notebook.cells()) == 1
    table.ready().press("Draw").key("d").says("You cannot draw while you hold a tile to play")
    assert table.tiles(PLAYABLE) == ["6-1"]


def test_passing(show):
    table = show(MUST_PASS)
    assert table.actions == ["Pass"]
    assert "6-2" in table.press("Pass").line
    assert "6-2" not in table.key("u").line
    assert "6-2" in table.key("p").line


def test_ten_instant_clicks_make_one_move(show, shared_notebook):
    table = show(STUCK)
    table.button("Draw").evaluate("button => { for (let i = 0; i < 10; i++) button.click() }")
    table.ready()
    assert shared_notebook.value("len(game.match.history)") == 1


def test_undo_hint_and_help(show, shared_notebook):
    table = show(CHOICE)
    before = table.shown
    assert table.tap("5-1").press("Undo").shown == before
    best = shared_notebook.value("game.hint().index[0][:3]")
    assert table.press("Hint").tiles(".dw-hinted") == [best]
    table.says(f"Play {best}")
    table.press("Help")
    for words in ("How to play All Fives", "Esc cancels", "heavy tiles", "saved after every move"):
        table.says(words)
    expect(table.key("Escape").root.get_by_role("dialog")).to_have_count(0)


def test_enter_follows_a_hint_to_its_end(show, shared_notebook):
    table = show("Dominoes(Match.setup('all-fives', ['5-3 6-6', '1-0 4-4'], '5-2 2-3', seed=1))")
    assert shared_notebook.value("game.hint().index[0]") == "5-3@end"
    expect(table.press("Hint").key("Enter").button("End")).to_be_focused()
    expect(table.root.locator(".dw-aimed")).to_have_attribute("data-end", "end")
    table.key("Enter")
    assert shared_notebook.value("str(game.match.history[0])") == "5-3@end"


def test_undo_says_what_it_took_back(show):
    table = show(LAST_TILE).tap("6-1").press("Next round").press("Undo")
    table.says("Took back your 6-1, and the end of round 1. The score is 0–0 again.")


def test_a_target_reached_in_play_is_explained(show):
    table = show(CHOICE.replace("seed=1", "seed=1, target=10")).tap("5-3").press("Start")
    table.says("Scores are checked at the round's end.")


def test_a_rounds_end_turns_the_hands_up_and_explains(show):
    table = show(from_case("four at Block: no boneyard, 6-6 opens"))
    table.says("Blocked. Computer 3 won 32 points.")
    assert table.root.locator(".dw-shown").count() == 28 - len(table.line) - len(table.hand)
    assert len(table.press("Next round").hand) == 7


def test_a_move_made_in_python_shows_on_the_table(show, shared_notebook):
    table = show(CHOICE)
    shared_notebook.python("game.match.play('5-1')")
    expect(table.root.locator('[data-line] [data-tile="5-1"]')).to_be_visible()


WATCH = """root => {
    window.seen = [];
    new MutationObserver(() => {
        const now = root.querySelector(".dw-others .dw-size").textContent;
        if (now != seen.at(-1)) seen.push(now);
    }).observe(root, {subtree: true, childList: true});
}"""


@pytest.mark.parametrize(
    ("motion", "pace", "sizes"),
    [
        ("no-preference", "fast", "12343"),
        ("no-preference", "instant", "13"),
        ("reduce", "fast", "12343"),
    ],
)
def test_the_computers_moves_show_one_at_a_time_unless_told_not_to(show, motion, pace, sizes):
    match = "Match.setup('draw', ['6-5 4-4', '0-0'], '6-4', boneyard='1-1 2-2 5-1')"
    table = show(f"Dominoes({match})", motion)
    table.set_pace(pace)
    table.root.evaluate(WATCH)
    table.tap("6-5")
    assert "".join(text[0] for text in table.page.evaluate("seen")) == sizes


def test_a_faulty_bot_is_named_as_text_and_never_as_markup(show, shared_notebook):
    markup = "<img src=x onerror=alert(1)>"
    shared_notebook.python(f"def bot(view): raise ValueError({markup!r})\nbot.__name__ = '<b>me'")
    table = show(CHOICE[:-1] + ", opponents=bot)").tap("5-1")
    table.says(f"The bot <b>me (Computer) raised ValueError: {markup}")
    expect(table.root.locator("img")).to_have_count(0)
    assert table.press("Undo").hand == ["6-6", "5-3", "5-1"]


def test_a_busy_kernel_is_shown_and_the_tap_shows_at_once(show, shared_notebook):
    table = show(CHOICE)
    shared_notebook.python("game._session.lock.acquire()")
    shared_notebook.start(
        "import os, time\nwhile not os.path.exists('go'): time.sleep(0.02)\n"
        "game._session.lock.release()"
    )
    tap = "tile => { tile.click(); return tile.className }"
    assert "dw-sent" in table.tile("5-1").evaluate(tap)
    try:
        table.says("Waiting for Python")
    finally:
        (shared_notebook.path.parent / "go").touch()
    assert "5-1" in table.ready().line


def test_the_end_buttons_lie_in_the_order_of_their_ends_and_share_their_colours(show):
    table = show(FOUR_ENDS).tap("4-0")
    ends = [name.lower() for name in table.actions]
    across = [centre(table.end(end))[0] for end in ends]
    assert across == sorted(across)
    colour = "element => getComputedStyle(element).backgroundColor"
    colours = [table.end(end).evaluate(colour) for end in ends]
    assert colours == [table.button(end.title()).evaluate(colour) for end in ends]
    assert len(set(colours)) == 4


def test_a_rounds_result_stays_until_it_is_left_on_purpose(show):
    table = show(LAST_TILE)
    table.root.focus()
    table.key("Enter").key("Enter").key("p").says("The round is over.")
    table.says("You went out: 10 points.")
    expect(table.button("Next round")).to_be_focused()
    assert table.key("Enter").hand != []

    table = show("Dominoes(Match.setup('block', ['6-1 3-3', '1-0'], '6-5', seed=1))").tap("6-1")
    table.tile("3-3").click(force=True)
    table.says("Computer went out: 6 points.")
    table.says("Your hand holds 6 pips.")


def test_a_loop_of_moves_ends_on_the_latest_state(show, shared_notebook):
    table = show("Dominoes(target=10_000, opponents='easy', seed=1)")
    shared_notebook.python("tables = []; game.observe(tables.append, '_snapshot')")
    loop = "game.next_round() if game.match.outcome else game.play(game.legal_moves[0])"
    shared_notebook.python(f"for _ in range(2000): {loop}")
    scores, sent = shared_notebook.value("game.scores, len(tables)")
    expect(table.root.locator(".dw-own .dw-score b")).to_have_text(str(scores[0]))
    assert sorted(table.ready().hand) == shared_notebook.value("sorted(map(str, game.hand))")
    assert sent < 1000
