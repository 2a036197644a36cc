"""Sets up .venv if need be, and runs a task in it. Further arguments go to the task's tool.

lab    opens notebooks/play.ipynb in JupyterLab
test   runs the tests
bench  runs the benchmarks
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# A task has the name of the extra in pyproject.toml that it needs.
TASKS = {
    "lab": ["jupyterlab", "notebooks/play.ipynb"],
    "test": ["pytest"],
    "bench": ["benchmarks"],
}


def main(task: str = "", *arguments: str) -> int:
    if task not in TASKS:
        sys.exit(f"Usage: python scripts/run.py TASK\n\n{__doc__}")
    if sys.version_info < (3, 10):  # noqa: UP036  (nothing has checked it yet)
        sys.exit(f"This needs Python 3.10 or later, and {sys.executable} is older.")
    install(task)
    if task == "lab" and hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments += ("--allow-root",)  # as in most containers
    # The tool gets Ctrl+C too, and JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    return in_venv(*TASKS[task], *arguments)


def install(extra: str) -> None:
    stamp = VENV / f"installed-{extra}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}. The first time, this takes a minute or two.", flush=True)
    has_pip = PYTHON.exists() and in_venv("pip", "--version") == 0
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu: apt-get install python3-venv")
    if in_venv("pip", "install", "--quiet", "--editable", f".[{extra}]"):
        sys.exit("The install failed; pip says why above.")
    stamp.write_text(wanted)


def in_venv(module: str, *arguments: str) -> int:
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PYTHON), "-m", module, *arguments]
    return subprocess.call(command, cwd=ROOT, env={**os.environ, "PATH": path})


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
