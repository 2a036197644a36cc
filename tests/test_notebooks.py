"""Every notebook runs in a real kernel, on a copy, and so does the solution of every exercise.

Five lessons run with smaller samples, at which their claims must still hold. `--long` runs them at
full size, and adds the claims that need it.
"""

import re
import shutil
import textwrap

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from tests.playing import ROOT

NOTEBOOKS = ROOT / "notebooks"

# What a lesson's text says of its own results, as a check to run after it and its solutions.
CLAIMS = {
    "2-what-a-pass-tells-you": """
        assert abs(holds.mean() - 7 / 16) < 0.02 > abs(odds(after).has_tile(1, "5-5") - 7 / 16)
    """,
    "3-write-a-bot": """
        rates, low, high = (result.to_frame()[name] for name in ("win_rate", "low", "high"))
        assert rates["first move"] < 0.5 < rates["medium"]
        assert low["flexible"] < 0.5 < high["flexible"]
    """,
    "4-how-hard-thinks": """
        theirs = Match.setup("block", ["2-2 1-1", "6-6"], "6-4", turn=1).view(1)
        assert play_out(theirs, 1, seed=0) == {"6-6@start": [True]}
        assert curve["win_rate"][1] < 0.5 < curve["win_rate"][512]
    """,
    "5-was-it-luck": """
        assert (many["play"] > 0).mean() >= 0.75 and many["luck"].min() < 0 < many["luck"].max()
    """,
    "6-learn-by-playing": """
        assert rate.iloc[0] < 0.5 < rate.iloc[-1] and won > 0.62
        signs = dict(zip(NAMES, np.sign(weights), strict=True))
        assert signs.pop("their tiles that fit") == signs.pop("ends they have laid") == -1
        assert set(signs.values()) == {1}
    """,
    "7-what-a-choice-tells-you": """
        sixes = beliefs(view, lambda deal: all(t not in deal.hands[1] for t in heavier), 2000)
        assert abs(sixes.loc["6-0", "posterior"] - 6 / 17) < 0.04
        assert found.loc[["6-0", "6-2", "6-3", "6-5"], "posterior"].is_monotonic_decreasing
        assert brier(right)["posterior"] < brier(right)["prior"] < brier(wrong)["posterior"]
        held = [frame.query("posterior < 0.1")["held"].mean() for frame in (right, wrong)]
        assert held[0] < 0.05 < 0.1 < held[1]
    """,
    "8-a-million-rounds": """
        won_by_0 = [(each.to_frame()["side"] == 0).sum() / len(each) for each in (by_chance, led)]
        assert 0.55 < won_by_0[0] < share < won_by_0[1]
        assert overall[2] > overall[1] > overall[0] + 0.05
        assert all(split[part][2] < split[part][1] for part in ("it opened", "it did not"))
    """,
}
CLAIMS_AT_FULL_SIZE = {
    "3-write-a-bot": """
        assert high["first move"] < 0.5 < low["medium"]
        assert all(each.to_frame().loc["blocker", "low"] > 0.5 for each in (tuned, fresh))
    """,
    "5-was-it-luck": 'assert losses["greedy"] > losses["medium"]',
    "6-learn-by-playing": "assert won > 0.7",
}
SMALLER = {
    "3-write-a-bot": {"matches=250": "matches=40", "matches=200": "matches=30"},
    "4-how-hard-thinks": {"matches=60": "matches=16", '"easy"], 40,': '"easy"], 12,'},
    "5-was-it-luck": {'"easy"], 40': '"easy"], 12', "range(12)": "range(3)"},
    "6-learn-by-playing": {
        "steps=2400": "steps=250",
        "steps=200": "steps=50",
        "matches=2000": "matches=500",
        "20_000": "8000",
    },
    "7-what-a-choice-tells-you": {"rounds=100": "rounds=40"},
}


def shrink(cells, changes):
    for old, new in changes.items():
        assert any(old in cell.source for cell in cells), old
        for cell in cells:
            cell.source = cell.source.replace(old, new)


def executed(notebook, folder):
    return NotebookClient(notebook, timeout=600).execute(cwd=folder)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def exercise_cells(path, exercises):
    """The code printed in the exercises, and then their solutions."""
    text = (NOTEBOOKS / "solutions" / f"{path.stem}.py").read_text(encoding="utf-8")
    _, *parts = re.split(r"^# %% Exercise (\d+)$", text, flags=re.M)
    assert parts[::2] == re.findall(r"^(\d+)\. ", exercises, re.M) != []
    assert all("\nassert " in solution for solution in parts[1::2])
    return [*re.findall(r"```python\n(.*?)```", exercises, re.S), *parts[1::2]]


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("[0-9]*.ipynb")), ids=lambda p: p.stem)
@pytest.mark.longer
def test_a_lesson_and_its_solutions_run_save_nothing_and_export_well(path, folder, pytestconfig):
    notebook = nbformat.read(path, 4)
    length, exercises = len(notebook.cells), notebook.cells[-1].source
    is_long = pytestconfig.getoption("long")
    further = [*exercise_cells(path, exercises), CLAIMS.get(path.stem, "")]
    further += [CLAIMS_AT_FULL_SIZE.get(path.stem, "")] * is_long
    notebook.cells += [nbformat.v4.new_code_cell(textwrap.dedent(code)) for code in further]
    if path.stem in SMALLER and not is_long:
        shrink(notebook.cells, SMALLER[path.stem])
    shown = outputs(executed(notebook, folder))
    assert [output.text for output in shown if output.get("name") == "stderr"] == []
    assert list(folder.iterdir()) == []

    del notebook.cells[length:]
    page = BeautifulSoup(HTMLExporter().from_notebook_node(notebook)[0], "html.parser")
    assert page.select(".jp-OutputArea img, .jp-OutputArea svg")
    texts = [output.get_text() for output in page.select(".jp-OutputArea pre")]
    bars = [text for text in texts if "%|" in text]
    assert all(bar.strip().startswith("100%") for bar in bars)
    assert bars or not any("tournament(" in cell.source for cell in notebook.cells[:-1])
    assert not any("PNG" in text for text in texts)


def test_play_saves_beside_itself(folder, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(folder / "play.ipynb"))
    executed(nbformat.read(shutil.copy(NOTEBOOKS / "play.ipynb", folder), 4), folder)
    assert (folder / "play.all-fives-2p-150.dominoes.json").exists()
