"""Several people at one screen."""

import re

import pytest
from playwright.sync_api import expect

from .conftest import PHONE
from .test_layout import BAD_TEXT

TWO = (
    "Dominoes(Match.setup('draw', ['0-0 3-3', '6-2 5-5'], '6-6', boneyard='1-1 2-2 6-1', seed=1),"
    " opponents='person', names=['<b>Ana</b>', 'You'])"
)
HIDDEN = "[str(tile) for hand in game.match.position.hands for tile in hand]"
WORDS = """root => [root, ...root.querySelectorAll("*")]
    .flatMap(each => [...each.attributes].filter(({name}) => /^(aria|data|title)/.test(name)))
    .map(({value}) => value)
    .concat([...root.querySelectorAll("*")].flatMap(each => [...each.childNodes])
        .filter(node => node.nodeType == Node.TEXT_NODE).map(node => node.data))
    .join("|")"""


def named_in(table, tiles):
    """Those that the page's text or attributes name, as written or as spoken."""
    words = table.root.evaluate(WORDS)

    def ways(a, b):
        return rf"\b({a}[- ]{b}|{b}[- ]{a}{f'|double {a}' * (a == b)})\b"

    return [tile for tile in tiles if re.search(ways(tile[0], tile[2]), words)]


def test_a_hand_is_covered_until_asked_for_and_leaves_no_trace(show, shared_notebook):
    table = show(TWO)
    table.says("<b>Ana</b>")
    assert (table.actions, table.hand) == (["Show my tiles"], [])
    table.message.click()
    table.key("d", "h", "p")
    assert shared_notebook.value("len(game.match.history)") == 0

    table.press("Show my tiles").press("Odds").press("Draw").press("Draw").press("Draw")
    table.says("drew 6-1")
    table.press("Hint")
    assert named_in(table, ["0-0", "1-1", "3-3"]) == ["0-0", "1-1", "3-3"]
    assert table.press("Cover my tiles").actions == ["Show my tiles"]
    assert named_in(table, shared_notebook.value(HIDDEN)) == []
    table.press("Show my tiles").tap("6-1").press("End")
    assert table.actions == ["Show my tiles"]
    assert named_in(table, shared_notebook.value(HIDDEN)) == []
    assert named_in(table.press("Log"), shared_notebook.value(HIDDEN)) == []
    assert named_in(table.press("Tiles"), shared_notebook.value(HIDDEN)) == []

    assert table.press("Log").press("Show my tiles").hand == ["6-2", "5-5"]
    assert named_in(table, ["0-0", "1-1", "2-2", "3-3"]) == []
    assert (table.press("Undo").actions, table.hand) == (["Show my tiles"], [])
    assert named_in(table, shared_notebook.value(HIDDEN)) == []
    expect(table.root.locator("b b")).to_have_count(0)


def test_one_enter_too_many_does_not_show_the_next_persons_tiles(show):
    table = show(
        "Dominoes(Match.setup('block', ['6-1 3-3', '5-2 0-0'], '6-5'), opponents='person')"
    )
    table.root.focus()
    assert table.key("Enter", "Enter").hand == ["6-1", "3-3"]
    assert (table.key("Enter").key("Enter").hand, table.line) == ([], ["6-1", "6-5"])
    assert table.key("Enter").hand == ["5-2", "0-0"]


def test_long_names_fit_and_a_repeated_one_is_refused_in_the_dialog(show, shared_notebook):
    table = show("Dominoes('block', 4, teams=True, seed=1)", screen=PHONE).press("New match")
    expect(table.dialog.get_by_label("1st seat's name")).to_be_hidden()
    table.dialog.get_by_text("People and names").click()
    names = [letter * 40 for letter in "WMOH"]
    fields = table.dialog.get_by_role("textbox").all()
    for field, name in zip(fields, [*names[:3], names[0]], strict=True):
        field.fill(name)
    table.dialog.get_by_label("2nd seat is played by").select_option("person")
    table.press("Deal")
    expect(table.dialog.get_by_role("alert")).to_contain_text("Two seats are named")
    fields[3].fill(names[3])
    table.press("Deal")
    assert shared_notebook.value("game.match.names") == tuple(names)
    assert shared_notebook.value("game.match.played_by") == ("person", "person", "medium", "medium")
    label = "hand => getComputedStyle(hand, '::before').content"
    whose = table.root.locator("[data-hand]").evaluate(label)
    assert whose.strip('"') == names[shared_notebook.value("game.turn")] + "'s hand"
    for page in ("Scores", "Odds"):
        assert table.press(page).root.evaluate(BAD_TEXT) == []
        table.step()
        assert table.root.bounding_box()["height"] <= 620


@pytest.mark.long
def test_partners_finish_a_match_through_a_restart_and_a_reload(lab):
    notebook = lab("game = Dominoes('block')\ngame")
    table = notebook.table().press("New match")
    table.dialog.get_by_label("Target").fill("1")
    table.dialog.get_by_label("Partners").check()
    table.dialog.get_by_label("Level").select_option("easy")
    table.dialog.get_by_text("People and names").click()
    table.dialog.get_by_label("3rd seat is played by").select_option("person")
    table.dialog.get_by_label("1st seat's name").fill("Ana")
    table.dialog.get_by_label("3rd seat's name").fill("Ben")
    table.press("Deal").step(2)

    for interrupt in (notebook.reload, lambda: (notebook.restart_kernel(), notebook.run(0))):
        shown = table.press("Show my tiles").shown
        interrupt()
        assert (table.ready().actions, table.hand) == (["Show my tiles"], [])
        assert table.press("Show my tiles").shown == shown
        table.step()
    while table.step():
        if table.actions == ["Show my tiles"]:
            assert named_in(table, notebook.value(HIDDEN)) == []
    assert notebook.value("game.match.played_by") == ("person", "easy", "person", "easy")
    table.says("Ana and Ben won" if notebook.value("game.winner") == 0 else "Computers won")

    table.press("Review").root.get_by_label("Whose play").select_option(label="Ben")
    expect(table.root.locator(".dw-own .dw-size")).to_contain_text("Ben")
