"""Each kind of install plays, outside the checkout and with no Node."""

import os
import shutil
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


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """The working tree as a repository of its own, with its sdist and wheel in dist/."""
    copy = tmp_path_factory.mktemp("packaging") / "project"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", "node_modules"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "test"]):
        run(*git, *arguments, cwd=copy)
    run(sys.executable, "-m", "build", cwd=copy)
    return copy


@pytest.mark.parametrize("kind", ["whl", "tar.gz", "git"])
def test_it_installs_and_plays(kind, sources, folder):
    # Stand-ins that fail come first on the path, since git may share a folder with the real ones.
    for tool in ("node", "npm", "npx"):
        (folder / tool).write_text("#!/bin/sh\nexit 1\n")
        (folder / tool).chmod(0o755)
    site = folder / "site"
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PYTHONPATH": str(site)}
    source = f"git+{sources.as_uri()}" if kind == "git" else next(sources.glob(f"dist/*.{kind}"))
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site]
    run(*pip, source, env=environment)
    assert Path(run(sys.executable, "-c", PLAY, env=environment)).parent.parent == site
    assert (site / "dominoes_widget/py.typed").exists()
