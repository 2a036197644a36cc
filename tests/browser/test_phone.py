"""The line comes first, in the little room that a phone's browser leaves."""

import pytest
from playwright.sync_api import expect

from .conftest import SHORT_PHONES
from .games import from_case
from .table import frames, resize
from .test_layout import BAD_TEXT, boxes, is_all_in_sight, shortest_side, what_markers_cover

LEAST_TILE_PX = {640: 13, 560: 11}
GAMES = [
    "Dominoes('all-fives', 4, {}, spinner=True, seed=2)",
    "Dominoes('fives-and-threes', 4, {}, seed=1)",
]
# As long as a comment and a hint may be.
COMMENT = (
    "Mistake: 2-1 cost 12%. 2-1 at the end blocks the game, and you and your partner lose the "
    "count, about 31 pips to 18. 6-2 at the start keeps it open, and the next seat passes 62% of "
    "the time against 14%. It keeps a heavy tile, but that buys you the last six."
)
HINT = COMMENT[:200]
# Puts these words in every review's comment, or every hint, whatever the judge would have said.
WORDY = f"""
def wordy(game):
    snapshot_text, reply_to = game._snapshot_text, game._reply_to
    def with_comment():
        snapshot = json.loads(snapshot_text())
        if study := snapshot["study"]:
            study["comment"] = {COMMENT!r} if study["step"] % 2 else study["comment"]
        return json.dumps(snapshot)
    def with_hint(request):
        reply = reply_to(request)
        reply.get("hint", {{}}).update(words={HINT!r})
        return reply
    game._snapshot_text, game._reply_to = with_comment, with_hint
    return game
"""


def check_both_heights(table):
    for screen in SHORT_PHONES:
        resize(table, **screen)
        table.run("root => root.scrollIntoView({block: 'nearest'})")
        assert shortest_side(boxes(table, ".dw-laid")) >= LEAST_TILE_PX[screen["height"]]
        assert (what_markers_cover(table), table.run(BAD_TEXT)) == ([], [])
        assert is_all_in_sight(table)


@pytest.fixture(autouse=True)
def _wordy(shared_notebook):
    shared_notebook.python(f"import json\n{WORDY}")


@pytest.mark.parametrize("game", GAMES, ids=["a spinner", "pegs"])
def test_a_dozen_tiles_can_be_read_with_four_seats_a_hint_and_in_review(
    show, shared_notebook, game
):
    table = show(f"wordy(with_tiles_laid({game.format(15)}, 12))", screen=SHORT_PHONES[0])
    assert len(table.line) >= 12
    check_both_heights(table)
    table.press("Hint").says(HINT)
    check_both_heights(table)
    expect(table.root).not_to_contain_text("Try Full screen")

    shared_notebook.python("while not game.match.outcome: game.play(game.legal_moves[-1])")
    table.says("Review")
    table.ready().press("Review").says("Your chance to win")
    while len(table.key("ArrowLeft").line) > 12:
        pass
    for _ in range(2):  # with a long comment, and without
        check_both_heights(table)
        if COMMENT in table.message.inner_text():
            assert table.message.locator(".dw-scroller").evaluate(
                "comment => comment.scrollHeight <= comment.clientHeight"
            )
        table.key("ArrowLeft")


def test_full_screen_is_suggested_once_where_the_tiles_are_still_too_small(show):
    game, screen = from_case("the longest line", -2), {"width": 360, "height": 460}
    table = show(game, screen=screen)
    table.says("Try Full screen")
    assert shortest_side(boxes(table, ".dw-laid")) < 11
    assert (what_markers_cover(table), table.run(BAD_TEXT)) == ([], [])
    table = show(game, screen=screen)
    frames(table.page), table.page.wait_for_timeout(200)
    assert "Try Full screen" not in table.root.inner_text()
