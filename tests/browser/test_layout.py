import shutil
from itertools import combinations

import pytest

from tests.playing import ROOT

from .games import CHOICE, from_case
from .notebook import Notebook

HARD_CASES = {
    "the longest line": from_case("the longest line"),
    "a hand of 21": from_case("a very large hand for seat 0", 14),
    "four players": from_case("the bonus rounds the sum, not each hand"),
}
SCREENS = [(360, 740), (700, 900), (1366, 768), (1920, 1080)]


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    table.page.wait_for_timeout(400)  # JupyterLab lays itself out a moment later


def boxes(table, selector):
    rects = "all => all.map(e => e.getBoundingClientRect().toJSON()).filter(box => box.width)"
    return table.root.locator(selector).evaluate_all(rects)


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]))


def is_inside(box, outer):
    return all(box[side] >= outer[side] - 0.5 for side in ("left", "top")) and all(
        box[side] <= outer[side] + 0.5 for side in ("right", "bottom")
    )


def shortest_side(found):
    return min(min(box["width"], box["height"]) for box in found)


@pytest.mark.parametrize("case", HARD_CASES)
def test_it_fits_every_screen_and_follows_a_resize(show, case):
    table = show(HARD_CASES[case])
    for width, height in SCREENS:
        resize(table, width, height)
        [frame], [board] = boxes(table, ".dw-table"), boxes(table, ".dw-board")
        laid, targets = boxes(table, ".dw-laid"), boxes(table, "button, select, .dw-marker")
        pieces = [*laid, *boxes(table, "button, .dw-seat, .dw-facts, .dw-message")]
        assert 0 <= frame["left"] < frame["right"] <= width
        assert all(is_inside(box, board) for box in laid)
        assert all(is_inside(box, frame) for box in pieces + targets)
        assert max(overlap(a, b) for a, b in combinations(pieces, 2)) < 0.5
        assert shortest_side(targets) >= 24
        assert width < 700 or shortest_side(laid) >= 16
        scrolls = "root => (area => area.scrollWidth - area.clientWidth)(root.parentElement)"
        assert table.root.evaluate(scrolls) == 0


@pytest.mark.parametrize("sizes", [[1], [7], [21], [7, 1, 12]], ids=str)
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


def test_a_whole_table_fits_a_laptop(show):
    assert is_all_in_sight(show("Dominoes('all-fives', 4, seed=1)"))


def test_the_play_notebook_needs_no_scrolling_on_a_laptop(server, new_browser):
    shutil.copy(ROOT / "notebooks/play.ipynb", server.root)
    notebook = Notebook(server, new_browser(), "play.ipynb")
    notebook.run(0)
    assert is_all_in_sight(notebook.table())


@pytest.mark.parametrize("page", ["Scores", "Odds"])
def test_a_panel_shows_all_of_itself_and_keeps_the_hand_by_the_line(show, page):
    table = show("Dominoes('all-fives', 4, seed=1)").press(page)
    table.root.get_by_role("columnheader", name="Computer 3").wait_for()
    for screen in SCREENS:
        resize(table, *screen)
        hidden = "p => [p.scrollWidth - p.clientWidth, p.scrollHeight - p.clientHeight]"
        assert table.root.locator(".dw-panel").evaluate(hidden) == [0, 0]
        assert boxes(table, ".dw-panel")[0]["top"] <= boxes(table, ".dw-board")[0]["top"]


def test_the_winners_banner_hides_nothing(show):
    table = show("Dominoes(autoplay(Match('draw', 3, target=1, seed=42), ['easy'] * 3))")
    assert len(table.line) >= 22
    for screen in SCREENS:
        resize(table, *screen)
        [banner] = boxes(table, ".dw-banner")
        assert max(overlap(banner, box) for box in boxes(table, ".dw-laid, .dw-marker")) <= 0


@pytest.mark.parametrize("screen", SCREENS[:3])
@pytest.mark.parametrize("players", [2, 4])
def test_the_height_holds_through_a_round(show, screen, players):
    table = show(f"Dominoes('all-fives', {players}, seed=5)")
    resize(table, *screen)
    heights = set()
    while "Next round" not in table.actions:
        heights.add(table.root.bounding_box()["height"])
        heights.add(table.press("Hint").root.bounding_box()["height"])
        table.step()
    assert len(heights) == 1


def test_laid_tiles_stay_put_and_the_last_is_marked(show):
    table = show(CHOICE)
    first = table.root.locator('[data-line] [data-tile="3-2"]')
    before = first.bounding_box()
    table.tap("5-1")
    assert first.bounding_box() == before
    assert table.tiles(".dw-last") == ["1-0"]
