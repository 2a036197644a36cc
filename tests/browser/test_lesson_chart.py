"""Lesson 1's chart, in a real JupyterLab."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.playing import ROOT

LESSON = "1-live-game.ipynb"


@pytest.mark.long
def test_it_is_beside_the_table_and_follows_moves_and_a_new_deal(server, usual_tab):
    shutil.copy(ROOT / "notebooks" / LESSON, server.root)
    notebook = usual_tab(LESSON)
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
    notebook.python("Figure.savefig = lambda figure, *_, **__: globals().update(drawn=figure)")
    notebook.python("from dominoes_widget import Match, autoplay")
    notebook.python("three = autoplay(Match('all-fives', 3, seed=1), ['easy'] * 3); chart(three)")
    ends = notebook.value("[int(line.get_ydata()[-1]) for line in drawn.axes[0].lines]")
    assert ends == notebook.value("list(three.scores)")
    server.stop_kernels()
