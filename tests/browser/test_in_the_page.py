"""The table changes nothing in the notebook, and nothing in the page breaks the table."""

from itertools import combinations
from random import Random
from string import ascii_uppercase

import pytest
from playwright.sync_api import expect

from .conftest import first_always
from .games import CHOICE, STUCK
from .notebook import KERNEL
from .table import drag, frames, resize

IS_FOCUS_INSIDE = "root => root.contains(document.activeElement)"
SCROLLED = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"


KEYS = [
    *(f"Key{letter}" for letter in ascii_uppercase),
    *(f"Digit{digit}" for digit in range(10)),
    *(f"F{number}" for number in range(1, 13)),
    *("Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Semicolon", "Quote"),
    *("Backquote", "Comma", "Period", "Slash", "Space", "Backspace", "Delete", "Insert"),
    *("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "PageUp", "PageDown"),
    *("Tab", "Enter", "Escape"),
]
# Those that edit, run or delete in a notebook. A run tries them, and a sample of the rest.
HARMFUL = ["KeyD", "KeyD", "KeyV", "KeyX", "KeyY", "KeyZ", "Backspace", "Delete", "Insert", "Enter"]
MODIFIERS = [
    held for size in range(3) for held in combinations(("Control", "Shift", "Alt", "Meta"), size)
]
# After each key, this puts the selection and the focus back as the next key should find them.
RESTORE = """(root, [hasSelection, field]) => {
    const code = document.querySelector(".cm-line").firstChild;
    const opener = [...root.querySelectorAll("button")].find(b => b.textContent == "New match");
    window.onkeyup = () => {
        if (field && !root.querySelector("dialog[open]")) opener.click();
        const selection = getSelection();
        if (hasSelection && !code.contains(selection.anchorNode)) {
            code.parentElement.closest(".cm-content").inert = true;
            selection.selectAllChildren(code);
            code.parentElement.closest(".cm-content").inert = false;
        }
        (field && root.querySelector(field) || root).focus({preventScroll: true});
    };
    window.onkeyup();
}"""


@pytest.mark.longer
def test_no_key_with_any_modifier_changes_the_notebook(lab, request):
    random, is_long = Random(1), request.config.getoption("long")
    sampled = len(KEYS) if is_long else 5
    modifiers = MODIFIERS if is_long else [*MODIFIERS[:2], ("Meta",), ("Control", "Shift")]
    notebook = lab("", "# filler", "# filler")
    page = notebook.page
    page.locator(".cm-content").first.click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(f"{CHOICE[:-1]}, opponents='easy')")  # for Ctrl+Z to undo
    page.keyboard.press("Shift+Home"), page.keyboard.press("Control+c")
    notebook.run(0)
    table, cells = notebook.table(), notebook.cells()
    before = table.shown
    for undo in ("Control+z", "Meta+z", "u"):
        assert table.tap("5-1").key(undo).shown == before

    try:
        for state in [(True, None), (False, None), (True, "form select"), (False, "form input")]:
            table.ready().root.evaluate(RESTORE, state)
            for held in modifiers:
                for modifier in held:
                    page.keyboard.down(modifier)
                for key in HARMFUL + random.sample(KEYS, sampled):
                    page.keyboard.press(key)
                for modifier in held:
                    page.keyboard.up(modifier)
                assert (state, held, notebook.cells()) == (state, held, cells)
    finally:
        page.evaluate("window.onkeyup = null; jupyterapp.contextMenu.menu.close()")  # Shift+F10


def test_keys_do_not_scroll_the_notebook(show, shared_notebook):
    table = show(CHOICE, screen={"width": 1000, "height": 450})
    table.message.click()
    scrolled = table.page.evaluate(SCROLLED)
    table.key("PageUp", "Home", "ArrowUp", "Shift+Space")
    frames(table.page)
    assert table.page.evaluate(SCROLLED) == scrolled > 0


SLOW_MODULE = """() => {
    const original = URL.createObjectURL;
    URL.createObjectURL = module => {
        URL.createObjectURL = original;
        const wait = "await new Promise(done => setTimeout(done, 2500));";
        return original(new Blob([wait, module], {type: module.type}));
    };
}"""


def test_it_recovers_if_its_module_is_slow_to_load(show, shared_notebook):
    shared_notebook.page.evaluate(SLOW_MODULE)
    table = show("Dominoes(Match.setup('block', ['6-1 3-3', '6-5 0-0'], '6-6', turn=1))")
    assert (len(table.line), table.notices.inner_text()) == (2, "")
    assert "6-1" in table.tap("6-1").line


@pytest.mark.parametrize("dialog", first_always("New match", "Help", "Matches"))
def test_a_dialog_holds_the_focus_and_gives_it_back(show, shared_notebook, dialog):
    table = show(CHOICE).press(dialog)
    for key in ["Tab"] * 9 + ["Shift+Tab"] * 10:
        assert table.key(key).dialog.evaluate(IS_FOCUS_INSIDE)
    table.page.mouse.click(5, 300)
    expect(table.key("d", "d", "Escape").button(dialog)).to_be_focused()
    table.key("d", "d")
    assert len(shared_notebook.cells()) == 1


def test_after_changing_the_pace_the_keys_play(show, shared_notebook):
    table = show(CHOICE).press("Menu")
    pace = table.root.get_by_label("Pace")
    pace.focus()
    pace.select_option("fast")
    table.key("ArrowRight", "s")
    assert shared_notebook.value("str(game.match.history[0])") == "5-3@start"
    table.press("Menu")
    pace.focus()
    table.key("s", "i", "ArrowLeft")
    expect(pace).to_have_value("fast")


def test_keys_work_on_a_russian_layout(show):
    table = show(STUCK)
    table.message.click()
    session = table.page.context.new_cdp_session(table.page)
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "в", "code": "KeyD"})
    assert len(table.ready().hand) == 2


@pytest.mark.parametrize(
    ("box", "least", "most"),
    [
        ("w.HBox([{}, w.Label('notes')])", 800, 1200),
        ("w.VBox([{}], layout=dict(align_items='center'))", 800, 1200),
        ("w.HBox([{}], layout=dict(width='300px'))", 280, 300),
        ("w.Tab([{}])", 800, 1200),
        ("Dominoes(seed=1, layout=dict(width='500px'))", 500, 500),
    ],
)
def test_it_has_a_natural_width_in_any_container(show, shared_notebook, box, least, most):
    shared_notebook.python("import ipywidgets as w")
    assert least <= show(box.format(CHOICE)).root.bounding_box()["width"] <= most


HOSTILE = """
    .jp-OutputArea-output { direction: rtl; white-space: nowrap; font: 30px/3 serif;
        text-transform: uppercase; letter-spacing: 4px; text-align: center }
    .jp-OutputArea :is(button, b, span) { margin: 9px; padding: 12px; float: left; width: 70px }
"""


def test_the_pages_styles_do_not_move_it_and_a_scaled_page_can_be_dragged_on(show):
    places = "all => all.map(e => [e.offsetLeft, e.offsetTop, e.offsetWidth, e.offsetHeight])"
    table = show(CHOICE)
    parts = table.root.locator("button, b, .dw-board, .dw-message")
    before = parts.evaluate_all(places)
    style = table.page.add_style_tag(content=HOSTILE)
    try:
        resize(table, 1366, 768)
        assert parts.evaluate_all(places) == before
        style.evaluate("s => s.append('.jp-OutputArea-output { transform: scale(0.6) }')")
        table.root.evaluate("root => root.parentElement.draggable = true")
        assert "5-1" in drag(table, "5-1", "end").line
    finally:
        style.evaluate("style => style.remove()")


@pytest.mark.parametrize("lost", ["request", "answer"])
def test_it_recovers_when_the_socket_drops_during_a_tap(show, shared_notebook, lost):
    notebook, table = shared_notebook, show(STUCK)
    # The socket stays open a moment, so that Jupyter takes the message for sent.
    cut, last = {"request": ("send", "_request"), "answer": ("onmessage", '"reply"')}[lost]
    notebook.page.evaluate(f"""() => {{
        window.ws = {KERNEL}._ws;
        ws.{cut} = sent =>
            ws.isLost ||= new TextDecoder().decode(sent.data ?? sent).includes('{last}');
    }}""")
    table.button("Draw").click()
    notebook.page.wait_for_function("ws.isLost")
    notebook.page.evaluate("ws.close()")
    assert len(table.ready().hand) == 2
    assert len(table.press("Draw").hand) == 3
    assert notebook.value("len(game.match.history)") == 2
