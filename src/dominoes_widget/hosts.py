"""What each host tells a kernel of its notebook."""

import os
import sys
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

UNKNOWN_NOTEBOOK = "notebook"


def running_shell() -> Any:  # noqa: ANN401
    """IPython's shell or None, without importing IPython where it is not in use."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def running_request() -> dict[str, Any]:
    """The Jupyter message that the kernel is carrying out, or an empty one."""
    return getattr(running_shell(), "parent_header", None) or {}


def in_voila() -> bool:
    return any(name.startswith("VOILA_") for name in os.environ)


def hub_account() -> str:
    """On a hub, every account has the same origin in a browser, and often the same home path."""
    names = map(os.environ.get, ("JUPYTERHUB_USER", "JUPYTERHUB_SERVER_NAME"))
    return "/".join(filter(None, names))


def notebook_path() -> Path:
    """As far as the host tells. No `os.chdir` in a cell may change it."""
    shell = running_shell()
    folder = Path(getattr(shell, "starting_dir", None) or Path.cwd())
    if not folder.is_dir():
        with suppress(OSError):
            folder = Path.cwd()  # which follows a folder that is renamed
    in_vs_code = shell and shell.user_ns.get("__vsc_ipynb_file__")
    if known := _in_marimo() or in_vs_code or os.environ.get("JPY_SESSION_NAME"):
        path = Path(known)
        if path.is_absolute() and path.parent.is_dir():
            return path
        # Older servers give a path from their own root, and VS Code one on the client, which may
        # run Windows. This splits at either kind of slash.
        return folder / PureWindowsPath(known).name
    return folder / (_name_in_voila() or UNKNOWN_NOTEBOOK)


def _name_in_voila() -> str | None:
    """Voila names the notebook in the page's address, or else only on its own command line."""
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
