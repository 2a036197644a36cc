"""Makes the pictures of the README in a real JupyterLab: python -m scripts.screenshot

docs/play.webp is a loop of a round's last moves and its count. docs/review.png is a review.
"""

import base64
import io
import re
import tempfile
from itertools import count, pairwise
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from dominoes_widget import Dominoes, bots
from tests.browser import chromium
from tests.browser.notebook import Notebook
from tests.browser.servers import Server
from tests.browser.table import Table

DOCS = Path(__file__).parent.parent / "docs"
WINDOW = {"width": 1100, "height": 760}
MOST_BYTES = 1_000_000
MOVES_SHOWN = 3
# The table is filmed at the pace "slow" and played back this much faster, for smoother motion.
SPEED_UP = 2.2
LEAST_FRAME_MS, LAST_FRAME_MS = 50, 1500

PLAY = """
from dominoes_widget import Dominoes
game = Dominoes("all-fives", 3, seed={seed}, save=True)
for move in {moves}:
    game.play(move)
game
"""
REVIEW = """
from dominoes_widget import Dominoes
game = Dominoes("latin", target=50, seed=1)
while game.winner is None:
    game.next_round() if game.match.outcome else game.play(game.legal_moves[-1])
game
"""


def winning_round() -> tuple[int, list[str]]:
    """Returns a seed and the person's moves, for a round that they win with a run of tiles."""
    for seed in count(1):
        game, moves = Dominoes("all-fives", 3, seed=seed), []
        while not game.match.outcome:
            moves.append(bots.greedy(game.match.view(0), Random(0)))
            game.play(moves[-1])
        last_turns = game.match.history[-3 * MOVES_SHOWN :]
        if not game.hand and all(event.tile for event in last_turns) and last_turns[-1].points:
            return seed, list(map(str, moves))
    raise AssertionError


def film(table: Table, moves: list[str]) -> list[tuple[float, Image.Image]]:
    """Plays the moves by mouse, and returns each frame of the table with its time in seconds."""
    page, frames, box = table.page, [], table.root.bounding_box()
    session = page.context.new_cdp_session(page)

    def keep(frame: dict) -> None:
        frames.append((frame["metadata"]["timestamp"], frame["data"]))
        session.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    session.on("Page.screencastFrame", keep)
    session.send("Page.startScreencast", {"format": "jpeg", "quality": 95})
    for move in moves:
        page.wait_for_timeout(1500)
        tile, _, end = move.partition("@")
        if table.tap(tile).root.locator(".dw-selected").count():
            page.wait_for_timeout(1000)
            table.press(end.title())
    table.root.locator(".dw-tally").wait_for(state="detached")
    page.wait_for_timeout(1000)
    session.send("Page.stopScreencast")
    edges = box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]
    return [(t, Image.open(io.BytesIO(base64.b64decode(data))).crop(edges)) for t, data in frames]


def save_loop(frames: list[tuple[float, Image.Image]], path: Path) -> None:
    """Saves the frames as a WebP that loops, at the best quality that fits in `MOST_BYTES`."""
    kept: list[tuple[int, Image.Image]] = []
    for seconds, image in frames:
        time = round(1000 * seconds / SPEED_UP)
        if kept and time - kept[-1][0] < LEAST_FRAME_MS:
            time, _ = kept.pop()  # the later frame stands for both, so a motion ends at rest
        kept.append((time, image))
    durations = [later - time for (time, _), (later, _) in pairwise(kept)] + [LAST_FRAME_MS]
    first, *rest = (image for _, image in kept)
    for quality in range(82, 0, -6):  # a faster machine films more frames
        first.save(
            path, save_all=True, append_images=rest, duration=durations, quality=quality, kmax=0
        )
        if path.stat().st_size < MOST_BYTES:
            return


def go_to_costliest_mistake(table: Table) -> None:
    """Steps to the costliest mistake that has enough tiles laid to look like a game."""
    slider, costs = table.root.get_by_role("slider"), {}
    while True:
        table.press("Next mistake")
        if (step := slider.input_value()) in costs:
            break
        cost = re.search(r"([\d.]+)%", table.message.inner_text())
        costs[step] = float(cost[1]) if cost and 8 <= len(table.line) <= 16 else 0
    slider.fill(max(costs, key=costs.__getitem__))
    table.ready().message.click()


def main() -> None:
    seed, moves = winning_round()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)).jupyter() as server,
        sync_playwright() as playwright,
    ):
        server.write_notebook("play.ipynb", ["game"])
        browser = chromium.launch(playwright).new_context(viewport=WINDOW, device_scale_factor=1.5)
        notebook = Notebook(server, browser, "play.ipynb")
        notebook.hide_sidebar()

        notebook.python(PLAY.format(seed=seed, moves=moves[:-MOVES_SHOWN]))
        notebook.run(0)
        table = notebook.table().set_pace("slow")
        if table.notices.inner_text():  # this browser is new to the match
            table.press("Dismiss")
        table.message.click()
        save_loop(film(table, moves[-MOVES_SHOWN:]), DOCS / "play.webp")

        notebook.python(REVIEW)
        notebook.run(0)
        table.ready().press("Review").root.locator(".dw-summary p").first.wait_for(timeout=120_000)
        go_to_costliest_mistake(table)
        table.page.wait_for_timeout(1000)
        table.root.screenshot(path=DOCS / "review.png")


if __name__ == "__main__":
    main()
