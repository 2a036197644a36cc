import shutil
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from tests.playing import ROOT

from .conftest import PHONE, first_always
from .games import CHOICE, FOUR_ENDS, MATCH_POINT, from_case
from .table import centre, resize

HARD_CASES = {
    "the longest line": from_case("the longest line"),
    "a hand of 21": from_case("a very large hand for seat 0", 14),
    "four players": from_case("the bonus rounds the sum, not each hand"),
    "a long side arm": from_case("spinner: a long side arm"),
    "four long arms": from_case("spinner: four long arms"),
}
SCREENS = [(360, 740), (700, 900), (1366, 768), (1920, 1080)]


def boxes(table, selector):
    rects = "all => all.map(e => e.getBoundingClientRect().toJSON()).filter(box => box.width)"
    return table.run(
        f"(root, selector) => ({rects})([...root.querySelectorAll(selector)])", selector
    )


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]))


def is_inside(box, outer):
    return all(box[side] >= outer[side] - 0.5 for side in ("left", "top")) and all(
        box[side] <= outer[side] + 0.5 for side in ("right", "bottom")
    )


def shortest_side(found):
    return min(min(box["width"], box["height"]) for box in found)


def what_markers_cover(table):
    """Returns each tile, seat, figure or other marker that an open end's marker lies on."""
    markers = boxes(table, ".dw-marker")
    others = boxes(table, ".dw-laid, .dw-seat, .dw-boneyard, .dw-sum, .dw-pegs")
    pairs = [*combinations(markers, 2), *product(markers, others)]
    return [pair for pair in pairs if overlap(*pair) > 0.5]


@pytest.mark.parametrize("case", HARD_CASES)
def test_it_fits_every_screen_and_follows_a_resize(show, case):
    table = show(HARD_CASES[case])
    for width, height in [*SCREENS, (360, 560)]:
        resize(table, width, height)
        [frame], [board] = boxes(table, ".dw-table"), boxes(table, ".dw-board")
        laid, targets = boxes(table, ".dw-laid"), boxes(table, "button, select, .dw-marker")
        pieces = [*laid, *boxes(table, "button, .dw-seat, .dw-own, .dw-message")]
        assert 0 <= frame["left"] < frame["right"] <= width
        assert all(is_inside(box, board) for box in laid + boxes(table, ".dw-marker"))
        assert all(is_inside(box, frame) for box in pieces + targets)
        assert max(overlap(a, b) for a, b in combinations(pieces, 2)) < 0.5
        assert shortest_side(targets) > 23.9
        assert what_markers_cover(table) == []
        assert width < 700 or shortest_side(laid) >= (13 if "arm" in case else 16)
        scrolls = "root => (area => area.scrollWidth - area.clientWidth)(root.parentElement)"
        assert table.root.evaluate(scrolls) == 0


@pytest.mark.parametrize("sizes", first_always([7, 1, 12], [1], [7], [21]), ids=str)
def test_every_face_down_tile_can_be_seen(show, sizes):
    table = show(f"Dominoes(Match.setup('block', ['6-5', *{sizes}], '6-6', seed=1))")
    for screen in SCREENS:
        resize(table, *screen)
        backs, seats = boxes(table, ".dw-back"), boxes(table, ".dw-seat")
        assert len(backs) == sum(sizes)
        assert all(any(is_inside(back, seat) for seat in seats) for back in backs)
        assert max(back["width"] for back in backs) >= 4


def is_all_in_sight(table):
    notebook = table.page.locator(".jp-WindowedPanel-outer").evaluate(
        "area => area.getBoundingClientRect().toJSON()"
    )
    return is_inside(boxes(table, ".dw-table")[0], notebook)


@pytest.mark.long
def test_the_play_notebook_needs_no_scrolling_on_a_laptop_or_a_shorter_window(server, usual_tab):
    (server.root / "laptop").mkdir()
    shutil.copy(ROOT / "notebooks/play.ipynb", server.root / "laptop")
    notebook = usual_tab("laptop/play.ipynb")
    notebook.page.evaluate("jupyterapp.shell.expandLeft()")
    for height in (800, 650, 560, 460):
        notebook.command("notebook:clear-all-cell-outputs")
        notebook.page.set_viewport_size({"width": 1280, "height": height})
        notebook.page.locator(".cm-content").first.click()
        notebook.page.keyboard.press("Shift+Enter")
        table = notebook.table()
        table.step(2)
        assert (height, is_all_in_sight(table)) == (height, True)
        assert table.root.evaluate(BAD_TEXT) == []
    server.stop_kernels()


def test_no_panel_changes_the_tables_height_or_moves_the_hand(show):
    table = show("Dominoes('all-fives', 4, seed=1, teams=True)")
    for screen in SCREENS[:3]:
        resize(table, *screen)
        before = boxes(table, ".dw-table, .dw-held")
        for page in ("Log", "Scores", "Tiles", "Odds"):
            table.press(page)
            assert boxes(table, ".dw-table, .dw-held") == before
            assert table.root.evaluate(BAD_TEXT) == []
        table.press("Hide")


def test_a_panel_leaves_the_line_readable_or_hides_it(show):
    table = show(from_case("the longest line", -2)).press("Scores")
    is_covered = []
    for screen in [(360, 740), (740, 360), (1000, 460), (700, 900), (1366, 768)]:
        resize(table, *screen)
        is_covered.append(is_inside(boxes(table, ".dw-board")[0], boxes(table, ".dw-panel")[0]))
        assert is_covered[-1] or shortest_side(boxes(table, ".dw-laid")) >= 12
    assert (is_covered[0], is_covered[-1]) == (True, False)


def test_a_phone_shows_the_target_each_ends_number_and_the_total_apart(show):
    table = show(MATCH_POINT, screen=PHONE).press("Scores")
    expect(table.root.locator(".dw-own")).to_contain_text("/ 150", use_inner_text=True)
    gap = """row => {
        const [name, points] = [...row.cells].map(cell => {
            const range = document.createRange();
            range.selectNodeContents(cell);
            return range.getBoundingClientRect();
        });
        return points.left - name.right;
    }"""
    assert table.panel.locator("tfoot tr").evaluate(gap) > 8
    buttons = show(FOUR_ENDS, screen=PHONE).tap("4-0").root.locator(".dw-ends button")
    is_whole = (
        "all => all.map(b => b.scrollWidth <= b.clientWidth && b.scrollHeight <= b.clientHeight)"
    )
    assert buttons.evaluate_all(is_whole) == [True] * 4


@pytest.mark.parametrize("case", ["spinner: a long side arm", "spinner: four long arms"])
def test_a_phone_folds_long_arms_and_keeps_their_ends_readable(show, case):
    table = show(from_case(case, -2), screen=PHONE)
    laid = boxes(table, ".dw-laid")
    assert shortest_side(laid) >= 14
    assert shortest_side(boxes(table, ".dw-marker")) >= 28
    piles = table.root.locator("[data-pile]:visible")
    folded = piles.evaluate_all("all => all.map(pile => pile.dataset.pile - 1)")
    assert len(laid) + sum(folded) == len(table.line) > len(laid)
    resize(table, 1366, 768)
    expect(piles).to_have_count(0)


# Every piece of text that is too small, is cut off, leaves the table, or runs into another.
BAD_TEXT = """root => {
    const scope = root.querySelector("dialog[open]") ?? root;
    const frame = scope.getBoundingClientRect(), found = [], boxes = [];
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    for (let node; node = walker.nextNode();) {
        const parent = node.parentElement, text = node.textContent.trim();
        const size = parseFloat(getComputedStyle(parent).fontSize);
        if (!text || !parent.checkVisibility()) continue;
        if (parent.closest(".dw-unseen, option")) continue;
        if (size < 11) found.push(`small: ${text}`);
        const range = document.createRange();
        range.selectNodeContents(node);
        const holder = parent.closest(".dw-seat, .dw-own, .dw-button, .dw-marker, .dw-scroller");
        const scrolls = parent.closest(".dw-scroller");
        if (getComputedStyle(parent).textOverflow == "ellipsis") {
            if (parent.clientWidth < Math.min(parent.scrollWidth, 40)) found.push(`cut: ${text}`);
            continue;
        }
        for (const box of range.getClientRects()) {
            for (const outer of [frame, holder?.getBoundingClientRect() ?? frame]) {
                const isOut = box.left < outer.left - 1 || box.right > outer.right + 1
                    || !scrolls && (box.top < outer.top - 2 || box.bottom > outer.bottom + 2);
                if (isOut) found.push(`spills: ${text}`);
            }
            for (const [other, theirs] of scrolls ? [] : boxes) {
                const across = Math.min(box.right, theirs.right) - Math.max(box.left, theirs.left);
                const down = Math.min(box.bottom, theirs.bottom) - Math.max(box.top, theirs.top);
                if (across > 1 && down > 5) found.push(`overlaps: ${text} and ${other}`);
            }
            if (!scrolls) boxes.push([text, box]);
        }
    }
    const isOnScreen = frame.left >= 0 && frame.right <= innerWidth
        && (scope == root || frame.top >= 0 && frame.bottom <= innerHeight);
    return isOnScreen ? found : [...found, "off the screen"];
}"""
WIDTHS = [(360, 740), (420, 740), (636, 800), (700, 900), (1000, 700), (1366, 768)]
HIGH_SCORES = (
    "Dominoes(Match.setup('all-fives', ['6-5 5-1', 9, 6, '5-0 4-4'], '6-6 6-4 4-5',"
    " scores={}, seed=3, target=1000, teams={}), opponents='expert')"
)


@pytest.mark.parametrize(
    "game",
    first_always(
        HIGH_SCORES.format([100, 135, 120, 140], False),
        HIGH_SCORES.format([135, 140, 135, 140], True),
    ),
    ids=["four seats", "partners"],
)
def test_no_text_is_cut_off_run_together_or_small(show, game):
    def check():
        for screen in WIDTHS:
            resize(table, *screen)
            assert (screen, table.root.evaluate(BAD_TEXT)) == (screen, [])

    table = show(game).tap("5-1").press("Hint")
    check()
    while "Next round" not in table.actions:
        table.step()
    check()
    table.press("Review").says("Your chance to win")
    table.press("Hands open").key("Home")
    check()


def test_a_seat_can_be_read_beside_an_open_panel(show):
    table = show("Dominoes('draw', seed=1, opponents='expert')").press("Odds")
    for screen in [(1000, 768), (1060, 768), (1140, 768)]:
        resize(table, *screen)
        assert (screen, table.root.evaluate(BAD_TEXT)) == (screen, [])
        assert min(back["width"] for back in boxes(table, ".dw-back")) >= 8


@pytest.mark.parametrize("dialog", first_always("New match", "Help", "Matches"))
def test_a_dialog_is_on_the_screen_wherever_the_table_is(show, dialog):
    table = show("Dominoes(autoplay(Match('all-fives', 4, seed=1, teams=True), ['easy'] * 4))")
    for screen in [(360, 740), (740, 360), (1366, 768)]:
        resize(table, *screen)
        table.press(dialog)
        expect(table.root.get_by_role("dialog")).not_to_contain_text("Waiting")
        assert table.root.evaluate(BAD_TEXT) == []
        table.key("Escape")


@pytest.mark.parametrize(
    "game",
    first_always(
        from_case("a very large hand for seat 0", 14),
        HIGH_SCORES.format([100, 135, 120, 140], False),
        "Dominoes('all-fives', 4, seed=7, teams=True, spinner=True)",
    ),
    ids=["a hand of 21", "high scores", "house rules"],
)
def test_a_phone_shows_the_whole_table_with_nothing_over_an_open_end(show, game):
    on_top = """all => all.every(end => {
        const {x, y, width, height} = end.getBoundingClientRect();
        return end.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    })"""
    table = show(game)
    resize(table, 360, 740)
    for _ in range(6):
        table.root.scroll_into_view_if_needed()
        assert table.root.bounding_box()["height"] <= 620
        assert table.root.locator("[data-end]").evaluate_all(on_top)
        if "Next round" in table.actions:
            break
        assert table.press("Hint").root.bounding_box()["height"] <= 620
        table.step()


def test_the_others_sit_round_the_felt_in_turn_order(show):
    table = show("Dominoes('block', 4, seed=1, teams=True)")
    seats = [table.root.locator(".dw-seat", has_text=n) for n in ("r 1", "Partner", "r 2")]
    (left, across, right), felt = map(centre, seats), centre(table.root.locator(".dw-board"))
    assert left[0] < across[0] == pytest.approx(felt[0], abs=5)
    assert across[0] < right[0]
    assert across[1] < left[1] == pytest.approx(right[1], abs=15)


@pytest.mark.parametrize(
    ("screen", "players"), [(SCREENS[0], 2), pytest.param(SCREENS[2], 4, marks=pytest.mark.long)]
)
def test_the_height_holds_through_a_round(show, screen, players):
    table = show(f"Dominoes('all-fives', {players}, opponents='easy', seed=5)")
    resize(table, *screen)
    heights = set()
    while "Next round" not in table.actions:
        heights.add(table.press("Hint").root.bounding_box()["height"])
        table.step()
        heights.add(table.root.bounding_box()["height"])
    assert len(heights) == 1


def test_tiles_fill_the_felt_and_the_last_is_marked(show):
    table = show(CHOICE).tap("5-1")
    assert shortest_side(boxes(table, ".dw-laid")) > 60
    assert table.tiles(".dw-last") == ["1-0"]
    table = show(from_case("the longest line"))
    [felt], pieces = boxes(table, ".dw-board"), boxes(table, ".dw-laid, .dw-marker")
    spans = [
        (max(box[far] for box in pieces) - min(box[near] for box in pieces)) / felt[size]
        for near, far, size in (("left", "right", "width"), ("top", "bottom", "height"))
    ]
    assert max(spans) > 0.9
