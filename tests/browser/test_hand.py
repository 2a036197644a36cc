"""The order of the person's tiles."""

import pytest
from playwright.sync_api import expect

from .games import STUCK
from .table import centre, drag, finger, mouse

HAND = "Dominoes(Match.setup('draw', ['6-0 5-4 3-3 2-1', '4-4 5-5'], '1-1 1-5', seed=1))"


@pytest.mark.parametrize("pointer", [mouse, finger])
def test_a_tile_is_dragged_along_the_hand_and_can_still_be_dragged_to_play(show, pointer):
    table = show(HAND)
    act = pointer(table.page)
    for tile, onto, order in [("6-0", "3-3", "5-4 3-3 6-0 2-1"), ("2-1", "5-4", "2-1 5-4 3-3 6-0")]:
        (x, y), target = centre(table.tile(tile)), centre(table.tile(onto))
        act("down", (x, y)), act("move", ((x + target[0]) / 2, y)), act("move", target)
        assert centre(table.tile(tile))[0] == pytest.approx(target[0], abs=2)
        act("up", target)
        assert (table.ready().hand, len(table.line)) == (order.split(), 2)
    assert drag(table, "5-4", "end").hand == ["2-1", "3-3", "6-0"]


def test_keys_move_and_sort_and_a_new_view_has_the_same_order(show, shared_notebook):
    table = show(HAND)
    table.tile("6-0").focus()
    table.key("Shift+ArrowLeft", "Shift+ArrowRight", "Shift+ArrowRight")
    expect(table.tile("6-0")).to_be_focused()
    assert table.hand == ["5-4", "3-3", "6-0", "2-1"]
    assert show("game").hand == ["5-4", "3-3", "6-0", "2-1"]
    assert table.press("Sort by weight").hand == ["5-4", "6-0", "3-3", "2-1"]
    assert table.key("n").hand == ["6-0", "5-4", "3-3", "2-1"]


def test_tiles_drawn_from_the_pile_go_on_the_right_in_the_order_drawn(show):
    table = show(STUCK.replace("['0-0',", "['0-0 3-0',"))
    table.tile("3-0").focus()
    table.key("Shift+ArrowRight")
    pile = table.root.locator(".dw-pile > *")
    size = pile.count()
    for _ in range(4):  # the last tap finds that a tile fits
        table.page.mouse.click(*centre(pile.first))
        table.ready()
    assert (table.hand, pile.count()) == (["0-0", "3-0", "1-1", "2-2", "6-1"], size - 3)
    assert [table.button(name).count() for name in ("Draw", "Pass")] == [0, 0]
