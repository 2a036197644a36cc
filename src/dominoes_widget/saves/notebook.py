"""Where a notebook's own save goes."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ..game.record import Terms


def default_path(terms: Terms) -> Path:
    notebook = _notebook()
    stem = notebook.stem.encode()[:150].decode(errors="ignore")  # file names end at 255 bytes
    name = f"{stem}.{terms.variant}-{terms.players}p-{terms.target}.dominoes.json"
    return notebook.with_name(name).resolve()


def running_shell() -> Any:  # noqa: ANN401
    """IPython's shell or None, without importing IPython where it is not in use."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _notebook() -> Path:
    """The notebook's path, as far as its host tells. No `os.chdir` in a cell may change it."""
    shell = running_shell()
    folder = Path(getattr(shell, "starting_dir", None) or Path.cwd())
    in_vs_code = shell and shell.user_ns.get("__vsc_ipynb_file__")
    if known := _in_marimo() or in_vs_code or os.environ.get("JPY_SESSION_NAME"):
        path = Path(known)
        # Older servers give a path from their own root, which the kernel does not know.
        return path if path.is_absolute() and path.parent.is_dir() else folder / path.name
    return folder / (_name_in_voila() or "notebook")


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
    return (marimo.notebook_dir() or Path.cwd()) / Path(file or "notebook").name
