"""For everyone: the keyboard, screen readers, and both themes."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.playing import ROOT

from .games import CHOICE, from_case

FOCUS = """root => {
    const active = document.activeElement;
    const ringed = active == root ? root.firstChild : active;
    return root.contains(active) && getComputedStyle(ringed).outlineStyle != "none";
}"""


def test_a_whole_match_by_keyboard_with_the_focus_always_in_sight(show, shared_notebook):
    table = show("Dominoes('all-fives', 3, 70, seed=2)")
    table.root.focus()
    table.key("Enter")
    for _ in range(1000):
        assert table.root.evaluate(FOCUS)
        if (actions := table.actions) == ["Play again"]:
            break
        table.key("e" if "End" in actions else "Enter")
    assert shared_notebook.value("game.winner") is not None
    expect(table.key("Enter", "Enter").root.get_by_role("dialog")).to_be_visible()
    assert table.root.evaluate(FOCUS)
    assert table.key("Escape").root.evaluate(FOCUS)


def test_arrows_go_through_the_hand(show, shared_notebook):
    table = show(CHOICE)
    table.root.focus()
    for key, tile in [("Right", "5-3"), ("Right", "5-1"), ("Right", "6-6"), ("Left", "5-1")]:
        expect(table.key(f"Arrow{key}").tile(tile)).to_be_focused()
    table.key("ArrowLeft", "s")
    assert shared_notebook.value("str(game.match.history[0])") == "5-3@start"


def test_tiles_have_spoken_names_and_moves_and_scores_are_announced(show):
    table = show(CHOICE)
    expect(table.tile("6-6")).to_have_accessible_name("double 6")
    table.tap("5-3").press("Start")
    live = table.root.locator("[aria-live]")
    expect(live).to_contain_text("You played 5 3 at the start, scoring 10. Scores: You 10")
    expect(live).to_contain_text("Computer drew, having no 5.")


@pytest.mark.parametrize("theme", ["JupyterLab Dark", "JupyterLab Light"])
def test_axe_finds_no_violation(show, shared_notebook, theme):
    def check():
        found = Axe().run(table.page, ".dominoes-widget").response["violations"]
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in found] == []

    shared_notebook.command("apputils:change-theme", theme=theme)
    expect(shared_notebook.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    table = show(CHOICE)
    for action in ("Hint", "Odds", "Scores", "Help", "Close", "New match", "Cancel", "Menu"):
        table.press(action)
        check()
    table.tap("5-3")
    check()
    table = show(from_case("the bonus rounds the sum, not each hand")).press("Log")
    check()
    table.press("Matches").says("on the table")
    check()
    table.press("Close").press("Review").says("Your chance to win")
    check()
    table = show(CHOICE[:-1] + ", opponents=lambda view: None)").tap("5-1")
    check()


def test_no_style_leaks_out():
    css = (ROOT / "src/dominoes_widget/static/table.css").read_text()
    rules = re.findall(r"([^{}]+)\{", re.sub(r"/\*.*?\*/|\((?:[^()]|\([^()]*\))*\)", "", css))
    selectors = [part.strip() for rule in rules for part in rule.split(",")]
    assert len(selectors) > 50
    assert [s for s in selectors if not s.startswith((".dominoes-widget", "@"))] == []


def test_it_makes_no_network_request(show, shared_notebook):
    session = shared_notebook.page.context.new_cdp_session(shared_notebook.page)
    requests = []
    session.send("Network.enable")
    session.on("Network.requestWillBeSent", lambda request: requests.append(request))
    table = show("Dominoes(seed=1)")
    table.step(5)
    table.press("Help").press("Close").press("Odds")
    origin = "/".join(table.page.url.split("/")[:3])
    assert requests
    for request in requests:
        assert request["request"]["url"].startswith((origin, f"blob:{origin}", "data:"))
        assert "blob:" not in str(request["initiator"])
