"""The names of a notebook's saves, and of the files kept beside them."""

import re
from pathlib import Path

from ..game.record import Settings
from ..game.rules import VARIANTS

UNKNOWN_NOTEBOOK = "notebook"
ARCHIVE_SUFFIX = ".dominoes-matches"

_USUAL_NAME = re.compile(
    rf"(?P<owner>.*)\.(?P<call>(?:{'|'.join(VARIANTS)})-\dp-\d+(?:-teams)?(?:-spinner)?)"
    r"\.dominoes(?:\.(?P<label>previous|other-\w+))?\.json"
)


def default_path(notebook: Path, settings: Settings) -> Path:
    rules, target = settings
    call = f"{rules.variant}-{rules.players}p-{target}"
    call += "-teams" * rules.teams + "-spinner" * rules.spinner
    return notebook.with_name(f"{short_stem(notebook)}.{call}.dominoes.json").resolve()


def short_stem(path: Path) -> str:
    return path.stem.encode(errors="replace")[:150].decode(errors="ignore")  # names end at 255


def owner_of(path: Path) -> str:
    """The stem of the notebook that a save is named after, or else the save's own."""
    usual = _USUAL_NAME.fullmatch(path.name)
    return usual["owner"] if usual else short_stem(path)


def usual_parts(path: Path) -> dict[str, str] | None:
    """The `owner`, `call` and `label` of a name that a table chose."""
    usual = _USUAL_NAME.fullmatch(path.name)
    return usual.groupdict("") if usual else None


def beside(path: Path, label: str) -> Path:
    return path.with_name(f"{path.stem}.{label}{path.suffix}")


def archive_folder(path: Path) -> Path:
    if path.parent.name.endswith(ARCHIVE_SUFFIX):
        return path.parent
    return path.with_name(owner_of(path) + ARCHIVE_SUFFIX)
