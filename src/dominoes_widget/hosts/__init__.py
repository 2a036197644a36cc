"""What the host tells a kernel about its notebook.

A host is the program that shows the notebook: JupyterLab, VS Code, Voila, marimo and so on.
"""

import os
import secrets
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

from .server import ask_for_notebook

UNKNOWN_NOTEBOOK = "notebook"
NOTEBOOK_SUFFIXES = (".ipynb", ".py", ".md", ".qmd")

_VS_CODE = "__vsc_ipynb_file__"
_last_answer: Path | None = None  # the server's, for when it is too busy to give another


def running_shell() -> Any:  # noqa: ANN401
    """Returns IPython's shell or None, without importing IPython where it is not in use."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def running_request() -> dict[str, Any]:
    """Returns the Jupyter message that the kernel is carrying out, or an empty one."""
    return getattr(running_shell(), "parent_header", None) or {}


def running_cell() -> str:
    """Returns the running cell's id, or "" where the host gives none."""
    return str((running_request().get("metadata") or {}).get("cellId") or "")


def name_in_vs_code() -> str | None:
    """Returns the notebook's path if the host is VS Code.

    VS Code puts it in a plain variable, which `%reset` removes, so a copy is kept on the shell.
    """
    if not (shell := running_shell()):
        return None
    name: str | None = shell.user_ns.get(_VS_CODE) or vars(shell).get(_VS_CODE)
    vars(shell)[_VS_CODE] = name
    return name


def in_jupyter_kernel() -> bool:
    return hasattr(running_shell(), "kernel")


def in_voila() -> bool:
    return any(name.startswith("VOILA_") for name in os.environ)


def hub_account() -> str:
    """Returns the JupyterHub account, or "" outside a hub.

    On a hub, every account has the same origin in a browser, and often the same home path.
    """
    names = map(os.environ.get, ("JUPYTERHUB_USER", "JUPYTERHUB_SERVER_NAME"))
    return "/".join(filter(None, names))


def notebook_path() -> Path:
    """Returns where the notebook is now, whatever a cell has done with `os.chdir`.

    If the host does not say, or names a notebook that is gone, the name is `UNKNOWN_NOTEBOOK`.
    """
    folder = Path(getattr(running_shell(), "starting_dir", None) or Path.cwd())
    if not folder.is_dir():
        with suppress(OSError):
            folder = Path.cwd()  # which follows a folder that is renamed
    if known := _in_marimo() or name_in_vs_code():
        return _on_this_machine(known, folder)
    if known := _ask_server() or notebook_at_start():
        path = _on_this_machine(known, folder)
        return path if path.exists() else path.with_name(UNKNOWN_NOTEBOOK)
    return folder / (_name_in_voila() or UNKNOWN_NOTEBOOK)


def notebook_at_start() -> Path | None:
    """Returns the path that Jupyter gave this kernel when it started, if it gave one."""
    name, launcher = map(os.environ.get, ("JPY_SESSION_NAME", "JPY_PARENT_PID"))
    if not name or name.endswith(("/", "\\")):  # nbclassic gives only the folder
        return None
    return None if launcher and _is_inherited(name, launcher) else Path(name)


@cache
def kernel_label(notebook: Path) -> str:
    """Returns a random name if this kernel cannot tell which of its folder's notebooks it runs."""
    is_unknown = notebook.name == UNKNOWN_NOTEBOOK and in_jupyter_kernel()
    is_shared = is_unknown and len(list(notebook.parent.glob("*.ipynb"))) > 1
    return secrets.token_hex(4) if is_shared and sys.platform != "emscripten" else ""


def _on_this_machine(known: str | Path, folder: Path) -> Path:
    """Returns the path that a host gave or, if that leads nowhere, its last part in `folder`.

    Older servers give a path from their own root, and VS Code one on the client, which may run
    Windows. `PureWindowsPath` splits at either kind of slash.
    """
    path = Path(known)
    is_here = path.is_absolute() and path.parent.is_dir()
    return path if is_here else folder / PureWindowsPath(known).name


def _ask_server() -> Path | None:
    global _last_answer
    app = getattr(getattr(running_shell(), "kernel", None), "parent", None)
    if connection_file := getattr(app, "abs_connection_file", None):
        _last_answer = ask_for_notebook(Path(connection_file)) or _last_answer
    return _last_answer


@cache
def _is_inherited(name: str, launcher: str) -> bool:
    """Whether this kernel was started from a notebook's, as by nbclient, and so has its name.

    A script that only wraps the kernel has the name too, but also the same launcher.
    """
    import psutil

    with suppress(psutil.Error):
        for process in psutil.Process().parents():
            if (theirs := process.environ()).get("JPY_SESSION_NAME") != name:
                break
            if theirs.get("JPY_PARENT_PID", launcher) != launcher:
                return True
    return False


def _name_in_voila() -> str | None:
    """Returns the notebook's name from the page's address, or else from Voila's command line."""
    if "VOILA_REQUEST_URL" not in os.environ:
        return None
    import psutil  # it comes with the kernel

    words = [unquote(os.environ.get("SCRIPT_NAME", ""))]
    with suppress(psutil.Error):
        words += psutil.Process(os.getppid()).cmdline()
    return next((Path(word).name for word in words if word.endswith(".ipynb")), None)


def _in_marimo() -> Path | None:
    marimo = sys.modules.get("marimo")
    if not (marimo and marimo.running_in_notebook()):
        return None
    file = getattr(sys.modules["__main__"], "__file__", None)
    return (marimo.notebook_dir() or Path.cwd()) / Path(file or UNKNOWN_NOTEBOOK).name


name_in_vs_code()  # on import, in case a cell resets the variables before it makes a table
