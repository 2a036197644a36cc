"""A wheel built from the sdist installs and plays, outside the checkout and with no Node."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.playing import ROOT

PLAY = """
import dominoes_widget
game = dominoes_widget.Dominoes("block", opponents="hard", target=1)
while not game.match.outcome:
    game.play(game.match.legal_moves[0])
assert "dominoes-widget" in game._esm and ".dominoes-widget" in game._css
print(dominoes_widget.__file__)
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


@pytest.fixture
def wheel(folder):
    """`build` makes an sdist of the tree and a wheel of that, as pip does with either source."""
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(autouse=True)
def without_node(folder, monkeypatch):
    for tool in ("node", "npm", "npx"):
        (folder / tool).write_text("#!/bin/sh\nexit 1\n")
        (folder / tool).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


def test_it_installs_and_plays(wheel, folder):
    site = folder / "site"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, wheel)
    environment = {**os.environ, "PYTHONPATH": str(site)}
    assert Path(run(sys.executable, "-c", PLAY, env=environment)).parent.parent == site
    assert (site / "dominoes_widget/py.typed").exists()
