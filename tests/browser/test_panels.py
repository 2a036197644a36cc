"""The panel's pages, and the ending that takes its place."""

import re

from playwright.sync_api import expect

from .games import CHOICE, LAST_TILE, MATCH_POINT, MUST_PASS

GRID = """all => Object.fromEntries(all.map(cell => {
    const [tile, said] = cell.title.split(": ");
    return [tile, [said, cell.innerText.trim()]];
}))"""


def grid_of(table):
    """By tile, what is said of it and what is written under it."""
    return table.panel.get_by_role("img").evaluate_all(GRID)


def test_the_log_the_score_sheet_and_the_odds(show):
    show(MUST_PASS).press("Pass").press("Log").says("You passed, having no 6.")
    table = show("Dominoes(Match.setup('block', ['6-1 5-1', '2-0'], '6-4'))")
    table.press("Odds").tap("6-1").says("✗ 0%")
    table.press("Scores")
    expect(table.root.get_by_role("cell")).to_have_text(["0", "0", "0", "0"])
    table.tap("5-1")
    expect(table.root.get_by_role("cell")).to_have_text(["2", "0", "2", "0"])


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
    table = show("Dominoes(autoplay(Match(target=500, seed=1), ['easy'] * 2))")
    expect(table.press("Scores").panel).to_contain_text("Scores")
    assert table.panel.locator(".dw-scroller").evaluate("s => s.scrollHeight > s.clientHeight")
    for row in ("tbody tr:last-child", "tfoot tr"):
        expect(table.panel.locator(row)).to_be_in_viewport(ratio=0.9)


def test_the_grid_has_every_tile_and_is_the_same_whatever_the_others_hold(show):
    table = show(CHOICE).press("Tiles")
    states = {tile: said for tile, (said, _) in grid_of(table).items()}
    known = {tile: said for tile, said in states.items() if said != "unseen"}
    assert len(states) == 28
    assert known == {"3-2": "laid", "5-2": "laid", "5-1": "mine", "5-3": "mine", "6-6": "mine"}
    table.press("Odds").says("13%")
    assert grid_of(table)["4-4"] == ["unseen, Computer 13%", "13%"]  # 3 of the 23 unseen
    markup = table.panel.inner_html()
    other = show(CHOICE.replace("1-0 4-4 0-0", "6-1 6-2 6-3")).press("Odds")
    other.says("13%")
    assert other.panel.inner_html() == markup


def test_with_odds_the_grid_points_to_each_seat_that_may_hold_a_tile(show):
    table = show("Dominoes(Match.setup('block', ['6-5 4-1', '0-0 1-0', '5-4 2-2'], '6-6'))")
    table.tap("6-5").press("End").press("Odds").says("✗ 0%")
    grid = grid_of(table)
    assert re.fullmatch(r"unseen, Computer 2 \d+%", grid["6-1"][0])
    assert [grid[tile][1] for tile in ("6-1", "3-3", "6-6", "4-1")] == ["→", "←→", "", ""]


def test_an_ending_says_who_won_and_how_and_leads_on(show):
    table = show(MATCH_POINT).press("Log").tap("4-0").press("Start")
    expect(table.panel).to_contain_text("You and Partner won the match, 170 to 100.")
    expect(table.panel.get_by_role("cell")).to_have_text(["140", "100", "30", "0", "170", "100"])
    table.press("Hide").says("You and Partner won the match, 170 to 100.")
    table.press("Review").says("Your chance to win")


def test_an_ending_gives_the_record_against_this_level(show, shared_notebook):
    notebook = shared_notebook
    (notebook.path.parent / "record").mkdir()
    table, wins = show("Dominoes('block', target=1, opponents='easy', save='record/a.json')"), 0
    for played in (1, 2):
        notebook.python("played(game)")
        wins += notebook.value("game.winner") == 0
        expect(table.panel).to_contain_text(f"Against easy: {wins} won, {played - wins} lost")
        table.ready().press("Play again")
