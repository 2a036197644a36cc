"""Impatient hands: a seeded walk through the table. `--long` makes it ten times as long."""

from random import Random

import pytest

from .conftest import first_always, thrown
from .notebook import KERNEL
from .table import ACTIONS, PLAYABLE, resize

LOST = "autoplay(Match('all-fives', 2, 100, 1, spinner=True), ['easy', 'medium'])"
TABLET = (518, 1024)  # what the file browser leaves of 768 px
WALKS = {
    "a lost match with a spinner": (f"Dominoes({LOST})", TABLET, "reduce"),
    "four at draw": ("Dominoes('draw', 4, 30, 'easy', seed=2)", (1366, 768), "no-preference"),
    "pegs": ("Dominoes('fives-and-threes', 3, 15, 'easy', seed=3)", (360, 740), "no-preference"),
    "people": ("Dominoes('jamaican', opponents='person', seed=4)", (740, 420), "reduce"),
}
SCREENS = [(360, 740), (740, 420), TABLET, (768, 1024), (1000, 600), (1366, 768)]
KEYS = [*"dphusetbnwc", "Enter", "Escape", "ArrowLeft", "ArrowRight", "Shift+ArrowLeft", "Home"]
PRESSES = ["Log", "Scores", "Tiles", "Odds", "Hide", "Hint", "Undo", "Sound", "Try again"]
DOUBLE_PRESS_MS = 150

# What is sent while `slow` is set arrives that much later.
SLOW_SOCKET = f"""() => {{
    const socket = {KERNEL}._ws;
    let line = Promise.resolve();
    socket.send = data => {{
        const due = new Promise(done => setTimeout(done, window.slow));
        line = line.then(() => due).then(() => WebSocket.prototype.send.call(socket, data));
    }};
}}"""
# The centres of the parts that match, are in sight and have that name.
POINTS = """(root, [selector, name]) => [...root.querySelectorAll(selector)]
    .filter(each => each.checkVisibility({visibilityProperty: true}))
    .filter(each => !name || (each.ariaLabel ?? each.textContent).startsWith(name))
    .map(each => {
        each.scrollIntoView({block: "nearest"});
        const {x, y, width, height} = each.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    }).filter(([x, y]) => root.contains(document.elementFromPoint(x, y)))"""
# As a tap on the felt does, so that the walk need not watch the computer's moves.
SKIP = """async root => {
    for (let tries = 0; root.ariaBusy == "true" && tries < 500; tries++) {
        root.dispatchEvent(new MouseEvent("click", {detail: 1}));
        await new Promise(done => setTimeout(done, 10));
    }
}"""
FAULTS = """async root => {
    await new Promise(requestAnimationFrame);
    for (const each of root.getAnimations({subtree: true})) each.finish();
    const faults = root.contains(document.activeElement) ? [] : ["the focus has left"];
    const tiles = [...root.querySelectorAll(".dw-laid, .dw-held")]
        .map(each => [each.ariaLabel, each.getBoundingClientRect()]).filter(([, box]) => box.width);
    tiles.forEach(([name, a], index) => {
        for (const [other, b] of tiles.slice(0, index)) {
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (Math.min(across, down) > 1) faults.push(`${name} lies on ${other}`);
        }
    });
    return faults;
}"""


class Walk:
    def __init__(self, table, seed):
        self.table, self.page, self.random, self.done = table, table.page, Random(seed), []

    def step(self, act=None):
        weights = {
            self.tap: 5,
            self.double_press: 2,
            self.drag: 1,
            self.key: 3,
            self.press: 3,
            self.review: 1,
            self.resize: 1,
        }
        act = act or self.random.choices(list(weights), list(weights.values()))[0]
        self.done.append(act.__name__)
        act()
        self.check()

    def check(self):
        self.table.run(SKIP)
        faults = self.table.ready().run(FAULTS)
        errors = [stack for stack in thrown if "blob:" in stack]
        assert (faults, errors) == ([], []), " ".join(map(str, self.done[-12:]))
        if self.table.dialog.count():
            self.table.key("Escape")

    def point(self, selector, name=""):
        points = self.table.run(POINTS, [selector, name])
        return self.random.choice(points) if points else None

    def click(self, selector, name=""):
        if point := self.point(selector, name):
            self.page.mouse.click(*point)
        return point

    def tap(self):
        _ = self.click(ACTIONS) or self.click(PLAYABLE) or self.click(".dw-board")

    def double_press(self):
        if point := self.point(ACTIONS) or self.point(PLAYABLE):
            self.page.evaluate(f"window.slow = {DOUBLE_PRESS_MS}")
            self.page.mouse.dblclick(*point)
            self.page.evaluate("window.slow = 0")

    def drag(self):
        start, end = self.point(".dw-held"), self.point(".dw-held, .dw-marker")
        if start and end:
            self.page.mouse.move(*start), self.page.mouse.down()
            self.page.mouse.move(*end, steps=2), self.page.mouse.up()

    def key(self):
        for key in self.random.choices(KEYS, k=3):
            self.done.append(key)
            self.page.keyboard.press(key)

    def press(self, name=None):
        self.done.append(name := name or self.random.choice(PRESSES))
        if not self.click("button", name) and self.click("button", "Menu"):
            _ = self.click("button", name) or self.click("button", "Menu")

    def review(self):
        self.press("Review")
        if self.table.ready().root.get_by_role("slider").count():
            self.table.root.locator(".dw-study progress").wait_for(state="detached", timeout=90_000)
            for press in range(10):
                self.page.keyboard.press("m")
                self.check()
                self.resize(TABLET if press % 2 else None)
            self.press("Back to")

    def resize(self, screen=None):
        self.done.append(screen := screen or self.random.choice(SCREENS))
        resize(self.table, *screen)


@pytest.mark.parametrize("name", first_always(*WALKS))
@pytest.mark.longer
def test_no_error_no_overlap_and_the_focus_stays(show, request, name):
    game, (width, height), motion = WALKS[name]
    table = show(game, motion, {"width": width, "height": height})
    table.set_pace("fast").root.focus()
    walk = Walk(table, name)
    table.page.evaluate(SLOW_SOCKET)
    try:
        for act in [walk.review] + [walk.double_press] * 4:
            walk.step(act)
        for _ in range(150 if request.config.getoption("long") else 15):
            walk.step()
    finally:
        table.page.evaluate(f"delete {KERNEL}._ws.send")
