"""Lesson 1's chart, in a real JupyterLab."""

import shutil

from playwright.sync_api import expect

from tests.browser.conftest import new_context
from tests.browser.notebook import Notebook
from tests.playing import ROOT

LESSON = "1-live-game.ipynb"


def test_it_is_beside_the_table_and_follows_moves_and_a_new_deal(server, browser):
    shutil.copy(ROOT / "notebooks" / LESSON, server.root)
    notebook = Notebook(server, context := new_context(browser), LESSON)
    notebook.run(1)
    notebook.run(3)
    table, chart = notebook.table(), notebook.page.locator(".jp-OutputArea img")
    at_first = chart.get_attribute("src")
    table.step(3)
    expect(chart).not_to_have_attribute("src", at_first)
    table.root.evaluate("root => root.scrollIntoView()")
    expect(chart).to_be_in_viewport(ratio=0.95)
    box = table.root.bounding_box()
    assert chart.bounding_box()["x"] >= box["x"] + box["width"] > 900
    notebook.python("game.new_match(seed=4)")
    expect(chart).to_have_attribute("src", at_first)
    context.close()
