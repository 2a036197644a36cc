"""A table on a page, used as a person would."""

import math
import time

from playwright.sync_api import expect

PLAYABLE = '[data-hand] [aria-disabled="false"]'
ACTIONS = '.dw-actions button:not([hidden], [aria-disabled="true"])'
# marimo puts each widget in a shadow root.
ROOTS = """(function roots(node) {
    return [...node.querySelectorAll(".dominoes-widget, marimo-anywidget")]
        .flatMap(each => each.shadowRoot ? roots(each.shadowRoot) : each);
})(document)"""
SHOWN = """root => {
    const all = selector => [...root.querySelectorAll(selector)];
    const tiles = place => all(`[data-${place}] [data-tile]`).map(each => each.dataset.tile);
    const scores = [...all(".dw-own .dw-score b"), ...all(".dw-others .dw-score b")];
    return [tiles("hand"), tiles("line"), scores.map(each => Number(each.innerText))];
}"""
# Waits until a button or a tile of this name can be pressed, as a locator would at twice the cost.
# Gives its centre, or that of Menu if it is in there, and whether it is the button itself.
BUTTON = """async (root, name) => {
    const deadline = performance.now() + 20000;
    while (performance.now() < deadline) {
        const scope = root.querySelector("dialog[open]") ?? root;
        const buttons = [...scope.querySelectorAll("button")];
        const named = name => buttons.filter(
            each => (each.dataset.tile ?? each.ariaLabel ?? each.textContent) == name);
        const own = named(name).find(each => each.checkVisibility());
        const isInMenu = named(name).some(each => !each.hidden && each.closest(".dw-menu[hidden]"));
        const button = own ?? (isInMenu && named("Menu")[0]);
        if (button && button.ariaDisabled != "true") {
            button.scrollIntoView({block: "nearest"});
            const box = button.getBoundingClientRect();
            const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
            if (button.contains(root.getRootNode().elementFromPoint(x, y))) {
                window.isHit = false;
                button.addEventListener("click", () => window.isHit = true, {once: true});
                return [x, y, !!own];
            }
        }
        await new Promise(requestAnimationFrame);
    }
    throw Error(`${name} cannot be pressed: ${root.innerText}`);
}"""
READY = """async root => {
    const deadline = performance.now() + 30000;
    while (root?.isConnected && root.ariaBusy != "false") {
        if (performance.now() > deadline) throw Error("Still busy: " + root.innerText);
        await new Promise(resolve => setTimeout(resolve, 10));
    }
    return root?.isConnected;
}"""
NEXT = """(root, selectors) => {
    const next = selectors.map(each => root.querySelector(each)).find(Boolean);
    next.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = next.getBoundingClientRect();
    return [next.textContent, x + width / 2, y + height / 2];
}"""


class Table:
    def __init__(self, page, index=0):
        self.page, self._index = page, index
        self.root = page.locator(".dominoes-widget").nth(index)
        self.message = self.root.locator(".dw-message")
        self.panel = self.root.locator(".dw-panel")
        self.dialog = self.root.locator("dialog[open]")
        self.notices = self.root.locator(".dw-notices")

    def run(self, script, argument=None):
        """Calls a function of the root. A locator would take several times as long to find it."""
        return self.page.evaluate(f"it => ({script})({ROOTS}[{self._index}], it)", argument)

    def ready(self):
        while not self.run(READY):
            self.root.wait_for(timeout=60_000)
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def tile(self, tile):
        return self.root.locator(f'[data-hand] [data-tile="{tile}"]')

    def end(self, name):
        return self.root.locator(f'[data-end="{name}"]')

    def press(self, name):
        is_pressed = False
        while not is_pressed:
            x, y, is_own = self.run(BUTTON, name)
            self.page.mouse.click(x, y)
            # It may have moved meanwhile, as Close does when a dialog's text comes.
            is_pressed = is_own and self.page.evaluate("window.isHit")
        return self.ready()

    def set_pace(self, pace):
        self.press("Menu").root.get_by_label("Pace").select_option(pace)
        return self

    def switch(self, name, is_on=True):
        self.press("Menu").root.get_by_label(name).set_checked(is_on)
        return self.key("Escape")

    def tap(self, tile):
        self.page.mouse.click(*self.run(BUTTON, tile)[:2])
        return self.ready()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.ready()

    def tiles(self, selector):
        return self.root.locator(selector).evaluate_all("all => all.map(t => t.dataset.tile)")

    @property
    def hand(self):
        return self.shown[0]

    @property
    def line(self):
        return self.shown[1]

    @property
    def shown(self):
        return tuple(self.run(SHOWN))

    @property
    def scores(self):
        """By side, from the person's."""
        return self.shown[2]

    @property
    def actions(self):
        return self.root.locator(ACTIONS).all_inner_texts()

    def step(self, times=1):
        """Does what comes next, with the mouse. Returns False once the match is over."""
        for _ in range(times):
            name, x, y = self.run(NEXT, [ACTIONS, PLAYABLE])
            if name == "Play again":
                return False
            self.page.mouse.click(x, y)
            if self.ready().run("root => !!root.querySelector('.dw-selected')"):
                self.step()
        return True

    def shows(self, expected):
        deadline = time.monotonic() + 15
        while self.ready().shown != expected and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        assert self.shown == expected

    def says(self, words):
        expect(self.root).to_contain_text(words, use_inner_text=True, timeout=15_000)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def frames(page):
    """JupyterLab lays itself out in one frame, and the table follows in the next."""
    page.evaluate(
        "async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame) }"
    )


def resize(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    frames(table.page)


def mouse(page):
    def act(phase, point):
        page.mouse.move(*point, steps=3)
        {"down": page.mouse.down, "move": lambda: None, "up": page.mouse.up}[phase]()

    return act


def finger(page):
    session = page.context.new_cdp_session(page)

    def act(phase, point):
        kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[phase]
        points = [] if phase == "up" else [{"x": point[0], "y": point[1]}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.evaluate("new Promise(requestAnimationFrame)")

    return act


def drag(table, tile, end):
    act, target = mouse(table.page), centre(table.end(end))
    act("down", centre(table.tile(tile)))
    act("move", target)
    assert math.dist(centre(table.tile(tile)), target) < 8
    act("up", target)
    return table.ready()
