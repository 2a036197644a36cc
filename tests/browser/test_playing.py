"""Every control, in a real JupyterLab with a real kernel."""

import pytest
from playwright.sync_api import expect

from .games import CHOICE, FOUR_ENDS, MUST_PASS, STUCK, from_case
from .table import PLAYABLE, centre, drag


@pytest.mark.parametrize(
    "game",
    [
        "'draw', 2, 60",
        "'block', 3, 60",
        "'block', 4, 60, teams=True",
        "'all-fives', 2, 100, spinner=True",
    ],
)
def test_a_whole_match(show, shared_notebook, game):
    table = show(f"Dominoes({game}, seed=3)")
    while table.step():
        pass
    scores, winner, sides = shared_notebook.value("game.scores, game.winner, game.match.sides")
    assert table.scores == list(scores[: len(sides)])
    ours = "You and Partner win" if "teams" in game else "You win"
    table.says(f"{ours if winner == 0 else ''} the match, {max(scores)} to")
    table.press("Play again").press("Deal")
    assert shared_notebook.value("game.winner, game.turn, game.match.round_number") == (None, 0, 1)
    assert shared_notebook.value("game.match.sides") == sides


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


@pytest.mark.parametrize("end", ["start", "end"])
@pytest.mark.parametrize("way", ["button", "glowing end", "key"])
def test_choosing_an_end(show, shared_notebook, end, way):
    table = show(CHOICE).tap("5-3")
    expect(table.root.locator(".dw-marker.dw-lit")).to_have_count(2)
    if way == "key":
        table.key(end[0])
    else:
        (table.button(end.title()) if way == "button" else table.end(end)).click()
    table.ready()
    assert shared_notebook.value("str(game.match.history[0])") == f"5-3@{end}"


def test_esc_cancels_a_selection(show):
    table = show(CHOICE).tap("5-3").key("Escape")
    expect(table.root.locator(".dw-lit")).to_have_count(0)
    expect(table.button("Start")).to_be_hidden()


def test_an_empty_table_asks_for_no_end(show):
    table = show("Dominoes(Match.setup('block', ['5-3 1-1', '0-0 1-0']))").tap("5-3")
    assert table.line == ["5-3"]


def mouse(page):
    def act(phase, point):
        page.mouse.move(*point, steps=3)
        {"down": page.mouse.down, "move": lambda: None, "up": page.mouse.up}[phase]()

    return act


def finger(page):
    session = page.context.new_cdp_session(page)

    def act(phase, point):
        kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
        points = [] if phase == "up" else [{"x": point[0], "y": point[1]}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")

    return act


@pytest.mark.parametrize("pointer", [mouse, finger])
@pytest.mark.parametrize("drop", ["on its end", "on the other end", "elsewhere", "after Esc"])
def test_dragging(show, shared_notebook, pointer, drop):
    table = show(CHOICE)
    act, tile = pointer(table.page), table.tile("5-1")
    home, target = centre(tile), centre(table.end("start" if "other" in drop else "end"))
    if drop == "elsewhere":
        target = (target[0] + 250, target[1])
    act("down", home)
    act("move", (home[0], home[1] - 40))
    act("move", target)
    assert centre(tile) == pytest.approx(target, abs=2)
    on_top = "([x, y]) => document.elementFromPoint(x, y).dataset.tile"
    assert table.page.evaluate(on_top, target) == "5-1"
    expect(table.root.locator(".dw-lit")).to_have_attribute("data-end", "end")
    if drop == "after Esc":
        table.key("Escape")
    act("up", target)
    table.ready()
    moves = shared_notebook.value("[str(e) for e in game.match.history if e.seat == 0]")
    assert moves == (["5-1@end"] if drop == "on its end" else [])
    assert moves or centre(tile) == home
    if drop == "on the other end":
        table.says("5-1 does not fit the start (3).")


def test_d_twice_draws_twice_and_keeps_the_cell(show, shared_notebook):
    table = show(STUCK)
    table.says("Click the table to use keys")
    table.message.click()
    table.key("d", "d").says("D draw")
    expect(table.root.locator("[data-hand] button")).to_have_count(3)
    assert len(shared_notebook.cells()) == 1
    table.ready().press("Draw").key("d").says("You cannot draw while you hold a tile to play")
    assert table.tiles(PLAYABLE) == ["6-1"]


@pytest.mark.parametrize("way", ["button", "key"])
def test_passing(show, way):
    table = show(MUST_PASS)
    assert table.actions == ["Pass"]
    table.message.click()
    table.press("Pass") if way == "button" else table.key("p")
    assert "6-2" in table.line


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
    for words in ("How to play All Fives", "Esc cancels", "heavy tiles", "Is the game saved?"):
        table.says(words)
    expect(table.key("Escape").root.get_by_role("dialog")).to_have_count(0)


def test_the_log_the_score_sheet_and_the_odds(show):
    table = show(MUST_PASS).press("Pass").press("Log")
    table.says("You passed, having no 6.")
    table = show("Dominoes(Match.setup('block', ['6-1 5-1', '2-0'], '6-4'))")
    table.press("Odds").tap("6-1").says("✗ 0%")
    table.press("Scores")
    expect(table.root.get_by_role("cell")).to_have_text(["0", "0", "0", "0"])
    table.tap("5-1")
    expect(table.root.get_by_role("cell")).to_have_text(["2", "0", "2", "0"])


def test_new_match_asks_first_and_sets_everything(show, shared_notebook):
    table = show(CHOICE).tap("5-1")
    before = table.shown
    table.press("New match").says("is not in a file, so it will be lost")
    assert table.press("Cancel").shown == before
    table.press("New match")
    table.root.get_by_label("Target").fill("61")
    for field, value in {"Game": "block", "Players": "4", "Level": "expert"}.items():
        table.root.get_by_label(field).select_option(value)
    expect(table.root.get_by_role("dialog")).to_contain_text("expert and hard play alike")
    table.root.get_by_label("Partners").check()
    expect(table.root.get_by_role("dialog")).not_to_contain_text("expert and hard play alike")
    table.root.get_by_label("Spinner").check()
    table.press("Drop it and deal").says("You and Partner")
    table.says("expert")
    assert shared_notebook.value("game.match.teams, game.match.spinner") == (True, True)
    settings = shared_notebook.value("game.match.variant, game.match.players, game.match.target")
    assert settings == ("block", 4, 61)
    expect(table.button("New match")).not_to_be_focused()
    assert table.root.evaluate("root => root.matches(':focus-within')")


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
        ("reduce", "slow", "13"),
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
    shared_notebook.python("game._session._lock.acquire()")
    shared_notebook.start("import time; time.sleep(3); game._session._lock.release()")
    tap = "tile => { tile.click(); return tile.className }"
    assert "dw-sent" in table.tile("5-1").evaluate(tap)
    table.says("Waiting for Python")
    assert "5-1" in table.ready().line


@pytest.mark.parametrize(
    ("end", "way"), [("top", "key"), ("bottom", "button"), ("top", "drag"), ("bottom", "marker")]
)
def test_every_way_reaches_a_side_arm(show, shared_notebook, end, way):
    table = show(FOUR_ENDS)
    table.says("4 + 4 + 0 = 8")
    if way == "drag":
        drag(table, "4-0", end)
    else:
        assert sorted(table.tap("4-0").actions) == ["Bottom", "End", "Start", "Top"]
        target = table.end(end) if way == "marker" else table.button(end.title())
        table.key(end[0]) if way == "key" else target.click()
    assert "4-0" in table.ready().line
    assert shared_notebook.value("str(game.match.history[0])") == f"4-0@{end}"


def test_the_end_buttons_lie_in_the_order_of_their_ends_and_share_their_colours(show):
    table = show(FOUR_ENDS).tap("4-0")
    ends = [name.lower() for name in table.actions]
    across = [centre(table.end(end))[0] for end in ends]
    assert across == sorted(across)
    colour = "element => getComputedStyle(element).backgroundColor"
    colours = [table.end(end).evaluate(colour) for end in ends]
    assert colours == [table.button(end.title()).evaluate(colour) for end in ends]
    assert len(set(colours)) == 4


LAST_TILE = "Dominoes(Match.setup('draw', ['6-1', '2-0 4-4'], '6-5', seed=1))"


def test_a_rounds_result_stays_until_it_is_left_on_purpose(show):
    table = show(LAST_TILE)
    table.root.focus()
    table.key("Enter").key("Enter").key("Enter").key("p").says("The round is over.")
    table.says("You went out: 10 points.")
    assert table.key("Enter", "Enter").hand != []

    table = show("Dominoes(Match.setup('block', ['6-1 3-3', '1-0'], '6-5', seed=1))").tap("6-1")
    table.tile("3-3").click(force=True)
    table.says("Computer went out: 6 points.")
    table.button("Next round").dispatch_event("click", {"detail": 2})
    table.ready().says("Your hand holds 6 pips.")


def test_the_odds_are_always_those_of_the_scene_on_show(show, shared_notebook):
    table = show(LAST_TILE).press("Odds").tap("6-1")
    cells = table.root.get_by_role("cell")
    expect(cells).to_have_text(["100%", "0%", "100%", "0%", "100%", "0%", "0%"])
    table.root.evaluate("""root => new MutationObserver(() => {
        const cells = [...root.querySelectorAll("td")].map(cell => cell.textContent);
        if (root.innerText.includes("Round 2") && cells[0] == "100%") window.wasStale = true;
    }).observe(root, {subtree: true, childList: true})""")
    table.press("Next round")
    chances = shared_notebook.value("[odds(game.match.view(0)).has_number(1, n) for n in range(7)]")
    expect(cells).to_have_text([f"{chance:.0%}" for chance in chances])
    assert table.page.evaluate("window.wasStale") is None


def test_the_total_stays_in_view_on_a_long_score_sheet(show):
    table = show("Dominoes(autoplay(Match(target=500, seed=1), ['easy'] * 2))").press("Scores")
    assert table.root.locator(".dw-scroller").evaluate("s => s.scrollHeight > s.clientHeight")
    expect(table.root.get_by_role("rowheader", name="Total")).to_be_in_viewport(ratio=0.9)


def test_a_loop_of_moves_ends_on_the_latest_state(show, shared_notebook):
    table = show("Dominoes(target=10_000, opponents='easy', seed=1)")
    shared_notebook.python("tables = []; game.observe(tables.append, '_table')")
    loop = "game.next_round() if game.match.outcome else game.play(game.legal_moves[0])"
    shared_notebook.python(f"for _ in range(2000): {loop}")
    scores, sent = shared_notebook.value("game.scores, len(tables)")
    expect(table.root.locator(".dw-own .dw-score b")).to_have_text(str(scores[0]))
    assert sorted(table.ready().hand) == shared_notebook.value("sorted(map(str, game.hand))")
    assert sent < 1000
