"""Every notebook runs in a real kernel, on a copy."""

import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from tests.playing import ROOT

NOTEBOOKS = ROOT / "notebooks"


def executed(notebook, folder):
    return NotebookClient(notebook, timeout=300).execute(cwd=folder)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("[0-9]*.ipynb")), ids=lambda p: p.stem)
def test_a_lesson_runs_shows_a_picture_and_saves_nothing(path, folder):
    shown = outputs(executed(nbformat.read(path, 4), folder))
    assert any({"image/png", "image/svg+xml"} & set(output.get("data", ())) for output in shown)
    assert [output.text for output in shown if output.get("name") == "stderr"] == []
    assert list(folder.iterdir()) == []


def test_play_saves_beside_itself(folder, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(folder / "play.ipynb"))
    executed(nbformat.read(shutil.copy(NOTEBOOKS / "play.ipynb", folder), 4), folder)
    assert (folder / "play.all-fives-2p-150.dominoes.json").exists()
