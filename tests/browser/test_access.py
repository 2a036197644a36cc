"""For everyone: the keyboard, screen readers, and both themes."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.playing import ROOT

from .games import CHOICE, MATCH_POINT, from_case

FOCUS = """root => {
    const active = document.activeElement;
    const ringed = active == root ? root.firstChild : active;
    return root.contains(active) && getComputedStyle(ringed).outlineStyle != "none";
}"""
COLOURS = """all => all.map(each => getComputedStyle(each))
    .map(style => [style.color, style.backgroundColor, style.borderColor, style.fill])"""
SHAPE = """element => {
    const style = getComputedStyle(element);
    const shadow = style.boxShadow.replace(/rgba?\\(.*?\\)/g, "");
    const {borderStyle, textDecorationLine, outlineStyle, translate, opacity} = style;
    return [borderStyle, textDecorationLine, outlineStyle, translate, shadow, opacity];
}"""


def test_a_whole_match_by_keyboard_with_the_focus_always_in_sight(show, shared_notebook):
    table = show("Dominoes('all-fives', 3, 40, 'easy', seed=2)")
    table.root.focus()
    table.key("Enter")
    for _ in range(1000):
        assert table.root.evaluate(FOCUS)
        if (actions := table.actions) == ["Play again"]:
            break
        table.key("e" if "End" in actions else "Enter")
    assert shared_notebook.value("game.winner") is not None
    assert table.key("Enter").root.evaluate(FOCUS)
    assert shared_notebook.value("game.winner") is None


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


@pytest.mark.long
def test_it_looks_the_same_in_both_themes(show, shared_notebook):
    table, looks = show(CHOICE).press("Scores").press("New match"), []
    for theme in ("JupyterLab Dark", "JupyterLab Light"):
        shared_notebook.command("apputils:change-theme", theme=theme)
        expect(table.page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        looks.append(table.root.locator("*").evaluate_all(COLOURS))
    assert looks[0] == looks[1]
    expect(table.page.locator("#jupyterlab-splash")).to_have_count(0)


@pytest.mark.parametrize("forced", ["none", "active"])
def test_what_is_disabled_chosen_or_playable_shows_without_colour(show, forced):
    table = show(CHOICE)
    table.page.emulate_media(forced_colors=forced)
    table.press("Log").tap("5-3").press("Menu")
    pairs = [
        (table.button("Review"), table.button("Help")),
        (table.button("Log"), table.button("Scores")),
        (table.tile("5-1"), table.tile("6-6")),
        (table.tile("5-3"), table.tile("5-1")),
        (table.root.locator(".dw-own"), table.root.locator(".dw-across")),
    ]
    for one, other in pairs:
        assert one.evaluate(SHAPE) != other.evaluate(SHAPE)


def check_with_axe(table):
    if table.page.evaluate("!window.axe"):
        table.page.evaluate(Axe().axe_script)
    options = "{preload: false, resultTypes: ['violations']}"
    found = table.page.evaluate(f"axe.run('.dominoes-widget', {options}).then(r => r.violations)")
    assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in found] == []


def test_axe_finds_no_violation_in_play(show):
    check_with_axe(table := show(CHOICE).press("Hint").press("Odds").tap("5-3"))
    check_with_axe(table.press("New match"))


@pytest.mark.long
def test_axe_finds_no_violation_on_any_screen(show):
    def check():
        check_with_axe(table)

    table = show(CHOICE)
    for actions in (["Hint", "Odds"], ["Help"], ["Close", "New match"], ["Cancel", "Menu"]):
        for action in actions:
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
    table = show(MATCH_POINT).tap("4-0").press("Start")
    check()
    table = show("Dominoes(opponents='person', seed=1)").press("Tiles")
    check()
    table.press("New match")
    check()


def test_no_style_leaks_out():
    css = (ROOT / "src/dominoes_widget/static/table.css").read_text()
    rules = re.findall(r"([^{}]+)\{", re.sub(r"/\*.*?\*/|\((?:[^()]|\([^()]*\))*\)", "", css))
    selectors = [part.strip() for rule in rules for part in rule.split(",")]
    assert len(selectors) > 50
    assert [s for s in selectors if not s.startswith((".dominoes-widget", "@"))] == []


def test_the_styles_the_builds_targets_and_the_docs_agree():
    css = (ROOT / "src/dominoes_widget/static/table.css").read_text()
    build = json.loads((ROOT / "js/package.json").read_text())["scripts"]["build"]
    targets = {name: float(n) for name, n in re.findall(r"(chrome|firefox|safari)([\d.]+)", build)}
    # The first Chrome, Firefox and Safari to have each of the newest features in use.
    since = {
        ":has(": (105, 121, 15.4),
        "contain-intrinsic": (95, 107, 17),
        "@container": (105, 110, 16),
    }
    for feature, versions in since.items():
        assert feature in css
        assert all(have >= need for have, need in zip(targets.values(), versions, strict=True))
    docs = " ".join((ROOT / "docs/hosts.md").read_text().lower().split())
    assert [name for name, n in targets.items() if f"{name} {n:g}" not in docs] == []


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
