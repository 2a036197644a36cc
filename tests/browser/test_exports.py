"""An exported notebook, opened with no kernel, no scripts and no network."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from .conftest import IMPORTS

TEACHING = Path(__file__).parents[2] / "docs" / "teaching.md"
BASE64 = re.compile(r";base64,[\w+/=]+")
MATCH = "Match.setup('draw', ['6-4 1-1', 3], '5-4 4-2', seed=1)"


def export_of(notebook, new_browser, **options):
    page = new_browser(java_script_enabled=False, offline=True).new_page()
    html, _ = HTMLExporter(**options).from_notebook_node(notebook)
    page.set_content(html, wait_until="domcontentloaded")
    return page


def pictures_in(page):
    pictures = page.locator(".jp-RenderedSVG > *").all()
    return [picture for picture in pictures if picture.bounding_box()["width"] > 300]


def test_when_nbconvert_runs_it(folder, new_browser):
    shown = [MATCH, f"Dominoes({MATCH})", f"Replay({MATCH})"]
    cells = [nbformat.v4.new_code_cell(IMPORTS + code) for code in shown]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=folder)
    assert len(pictures_in(export_of(notebook, new_browser))) == 3


def test_when_jupyterlab_ran_it(show, shared_notebook, new_browser):
    notebook = shared_notebook
    show(f"Dominoes({MATCH})")
    assert len(notebook.cells()[0]["outputs"]) == 1
    notebook.save()
    assert len(pictures_in(export_of(nbformat.read(notebook.path, 4), new_browser))) == 1


def test_the_documented_handout_has_the_question_and_not_the_answer(folder, new_browser):
    code = f"Exercise({MATCH}, 'Does seat 1 hold a six?', chance=0.4375, why='Seven of sixteen.')"
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(IMPORTS + code)]),
        folder / "lab.ipynb",
    )
    [command] = re.findall(r"^jupyter (nbconvert .*)$", TEACHING.read_text("utf-8"), re.M)
    subprocess.run([sys.executable, "-m", *command.split()], cwd=folder, check=True)
    html = (folder / "lab.html").read_text("utf-8")
    assert [
        secret for secret in ("4375", "43.8", "sixteen") if secret in BASE64.sub("", html)
    ] == []
    page = new_browser(java_script_enabled=False, offline=True).new_page()
    page.set_content(html, wait_until="domcontentloaded")
    [picture] = pictures_in(page)
    svg = urlopen(picture.get_attribute("src")).read().decode()
    assert ("Does seat 1 hold a six?" in svg, "sixteen" in svg) == (True, False)


def test_an_export_holds_neither_the_seed_nor_the_path(folder, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", str(folder / "play.ipynb"))
    cells = [nbformat.v4.new_code_cell(f"{IMPORTS}Dominoes({a})") for a in ("", "save='a.json'")]
    notebook = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=folder)
    html = HTMLExporter().from_notebook_node(notebook)[0]
    seeds = [str(json.loads(path.read_text())["seed"]) for path in folder.glob("*.json")]
    assert (len(seeds), "anywidget" in html) == (2, True)
    assert [secret for secret in (*seeds, folder.name) if secret in html] == []


def test_a_review_survives_the_sanitizing_that_jupyterlab_asks_for(folder, new_browser):
    code = "review(autoplay(Match(seed=1, target=30), ['easy', 'medium']))"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(IMPORTS + code)])
    notebook = NotebookClient(notebook).execute(cwd=folder)
    page = export_of(notebook, new_browser, sanitize_html=True)
    words = page.locator(".jp-OutputArea").inner_text()
    assert (" in winning chances. It " in words, "<" in words) == (True, False)
    assert len(pictures_in(page)) >= 2
