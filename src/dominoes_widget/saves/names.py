"""The names of a notebook's saves, and what a name says about its file.

A table names its file after its notebook and its cell's arguments, as in
`play.block-3p-100-people-0-2.dominoes.json`. That is the file's usual name. Its owner is the
notebook's stem, here `play`.
"""

import re
from pathlib import Path

from ..game.options import OPTIONS
from ..game.record import Terms
from ..hosts import hub_account
from .format import digest

ARCHIVE_SUFFIX = ".dominoes-matches"
KEY_PREFIX = "dominoes-widget:"

# Versions 1 and 2 kept earlier matches beside a save, as ".previous" and ".other-<hash>".
_KEPT_BESIDE = r"\.previous|\.other-\w+"
_USUAL_NAME = re.compile(
    r"(?P<owner>.*)\.(?P<game>[a-z-]+-\dp-\d+[a-z\d-]*?)(?P<people>-people(?:-\d)+)?"
    rf"\.dominoes(?:(?P<kept>{_KEPT_BESIDE})|(?P<kernel>\.kernel-\w+))?\.json"
)


def usual_path(notebook: Path, terms: Terms, kernel: str = "") -> Path:
    """Returns where a table with one person saves. `kernel` is from `hosts.kernel_label`."""
    rules = terms.rules
    game = f"{rules.variant}-{rules.players}p-{terms.target}"
    game += "-teams" * rules.teams + "-spinner" * rules.spinner
    if options := sorted(
        f"{key}={value}" for key, value in rules.changes.items() if key in OPTIONS
    ):
        game += f"-options-{digest(' '.join(options).encode())[:8]}"  # in words, too long a name
    label = f".kernel-{kernel}" * bool(kernel)
    return notebook.with_name(f"{short(notebook.stem)}.{game}.dominoes{label}.json").resolve()


def with_people(path: Path, others: tuple[int, ...]) -> Path:
    """Returns the usual path of the same game with people in seat 0 and in these other seats."""
    if not (usual := _USUAL_NAME.fullmatch(path.name)):
        return path
    people = "".join(f"-{part}" for part in ("people", 0, *others)) * bool(others)
    rest = path.name[max(usual.end("game"), usual.end("people")) :]
    return path.with_name(path.name[: usual.end("game")] + people + rest)


def arguments_in(path: Path) -> tuple[str, str | None] | None:
    """Returns the parts of a usual name that give the game and the people, or None."""
    usual = _USUAL_NAME.fullmatch(path.name)
    return (usual["game"], usual["people"]) if usual else None


def is_tables_own(path: Path) -> bool:
    """Whether some cell's table opens this file by itself, with no `save=`."""
    usual = _USUAL_NAME.fullmatch(path.name)
    return bool(usual and not usual["kept"]) and path.parent == library_of(path)


def is_one_kernels(path: Path) -> bool:
    """Whether this is the file of a kernel that does not know its notebook's name."""
    usual = _USUAL_NAME.fullmatch(path.name)
    return bool(usual and usual["kernel"])


def is_named_after(path: Path, notebook: Path) -> bool:
    """Whether this file lies beside the notebook and has a usual name of that notebook's."""
    is_usual = path.parent == notebook.parent and arguments_in(path) is not None
    return is_usual and owner_of(path) == short(notebook.stem)


def renamed_for(path: Path, notebook: Path) -> Path:
    """Returns the path that a file with a usual name has once it is this notebook's."""
    return notebook.with_name(short(notebook.stem) + path.name.removeprefix(owner_of(path)))


def owner_of(path: Path) -> str:
    """Returns the stem of the notebook that a save is named after, or else of its `save=` file."""
    if path.parent.name.endswith(ARCHIVE_SUFFIX):
        return path.parent.name.removesuffix(ARCHIVE_SUFFIX)
    usual = _USUAL_NAME.fullmatch(path.name)
    return usual["owner"] if usual else short(re.sub(f"({_KEPT_BESIDE})$", "", path.stem))


def library_of(path: Path) -> Path:
    """Returns the folder whose matches are listed by a table that saves at this path."""
    return path.parent.parent if path.parent.name.endswith(ARCHIVE_SUFFIX) else path.parent


def archive_of(path: Path) -> Path:
    """Returns the folder in which a table that saves at this path keeps its earlier matches."""
    return library_of(path) / (owner_of(path) + ARCHIVE_SUFFIX)


def browser_key(path: Path) -> str:
    """Returns the key in localStorage of this file's copy."""
    return f"{KEY_PREFIX}{hub_account()}:{path}" if hub_account() else f"{KEY_PREFIX}{path}"


def short(stem: str) -> str:
    """Cuts a notebook's stem short enough that a save's name stays within 255 bytes."""
    return stem.encode(errors="replace")[:150].decode(errors="ignore")
