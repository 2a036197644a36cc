"""The names of a notebook's saves, and what a name says of its file."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ..game.record import Settings
from ..game.rules import VARIANTS
from ..hosts import NOTEBOOK_SUFFIXES

ARCHIVE_SUFFIX = ".dominoes-matches"

_USUAL_NAME = re.compile(
    rf"(?P<owner>.*)\.(?P<call>(?:{'|'.join(VARIANTS)})-\dp-\d+(?:-teams)?(?:-spinner)?)"
    r"\.dominoes(?:\.(?:previous|other-\w+|(?P<kernel>kernel-\w+)))?\.json"
)
_KEPT_BESIDE = re.compile(r"\.(previous|other-\w+)$")  # by versions 1 and 2


def usual_path(notebook: Path, settings: Settings, kernel: str = "") -> Path:
    """`kernel` tells apart the kernels that do not know their notebook's name."""
    rules, target = settings
    call = f"{rules.variant}-{rules.players}p-{target}"
    call += "-teams" * rules.teams + "-spinner" * rules.spinner
    label = f".kernel-{kernel}" * bool(kernel)
    return notebook.with_name(f"{_short(notebook.stem)}.{call}.dominoes{label}.json").resolve()


def call_of(path: Path) -> str | None:
    """The settings in a name that a table chose."""
    usual = _USUAL_NAME.fullmatch(path.name)
    return usual["call"] if usual else None


def is_one_kernels(path: Path) -> bool:
    usual = _USUAL_NAME.fullmatch(path.name)
    return bool(usual and usual["kernel"])


def owner_of(path: Path) -> str:
    """The stem of the notebook that a save is named after, or else of its `save=` file."""
    if path.parent.name.endswith(ARCHIVE_SUFFIX):
        return path.parent.name.removesuffix(ARCHIVE_SUFFIX)
    usual = _USUAL_NAME.fullmatch(path.name)
    return usual["owner"] if usual else _short(_KEPT_BESIDE.sub("", path.stem))


def owners_in(folder: Path) -> set[str]:
    """The notebooks and the `save=` files that are still there."""
    with suppress(OSError):
        files = (name.rpartition(".") for name in os.listdir(folder))  # noqa: PTH208  (for speed)
        return {
            _short(stem)
            for stem, _, suffix in files
            if f".{suffix}" in (*NOTEBOOK_SUFFIXES, ".json")
        }
    return set()


def library_of(path: Path) -> Path:
    """The folder whose matches a table with this save lists."""
    return path.parent.parent if path.parent.name.endswith(ARCHIVE_SUFFIX) else path.parent


def archive_of(path: Path) -> Path:
    return library_of(path) / (owner_of(path) + ARCHIVE_SUFFIX)


def _short(stem: str) -> str:
    return stem.encode(errors="replace")[:150].decode(errors="ignore")  # names end at 255 bytes
