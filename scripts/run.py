"""Sets up .venv if need be, and runs a task in it. Further arguments go to the task's tool.

lab    opens notebooks/play.ipynb in JupyterLab
test   runs the tests, on every core
bench  runs the benchmarks
lite   builds a JupyterLite site, in dist/lite
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"

# A task has the name of the extra in pyproject.toml that it needs.
TASKS = {
    "lab": ["jupyterlab", "notebooks/play.ipynb"],
    "test": ["pytest", "-n", "logical", "--dist", "worksteal"],
    "bench": ["benchmarks"],
    "lite": ["scripts.lite"],
}


def main(task: str = "", *arguments: str) -> int:
    if task not in TASKS:
        sys.exit(f"Usage: python scripts/run.py TASK\n\n{__doc__}")
    if sys.version_info < (3, 10):  # noqa: UP036  (nothing has checked it yet)
        sys.exit(f"This needs Python 3.10 or later, and {sys.executable} is older.")
    # JupyterLite is kept apart: a site takes in every Jupyter extension that is installed with it.
    venv = ROOT / (".venv/lite" if task == "lite" else ".venv")
    install(venv, task)
    if task == "test":  # the test processes fill the cores, and idle BLAS threads would slow them
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if task == "lab" and hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments += ("--allow-root",)  # as in most containers
    # The tool gets Ctrl+C too, and JupyterLab asks before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    return in_venv(venv, *TASKS[task], *arguments)


def install(venv: Path, extra: str) -> None:
    stamp = venv / f"installed-{extra}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if (venv / PYTHON).exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {venv}. The first time, this takes a minute or two.", flush=True)
    has_pip = (venv / PYTHON).exists() and in_venv(venv, "pip", "--version") == 0
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", venv]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu: apt-get install python3-venv")
    if in_venv(venv, "pip", "install", "--quiet", "--editable", f".[{extra}]"):
        sys.exit("The install failed; pip says why above.")
    stamp.write_text(wanted)


def in_venv(venv: Path, module: str, *arguments: str) -> int:
    path = f"{(venv / PYTHON).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(venv / PYTHON), "-m", module, *arguments]
    return subprocess.call(command, cwd=ROOT, env={**os.environ, "PATH": path})


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
