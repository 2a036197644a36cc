"""A folder's lists of the matches that were deleted, and of those that were moved.

A browser or another kernel may still hold such a match. Without these lists it would take the
missing file for an accident, and write the match back. Each line is JSON: the match's id, its
edits at the time and, for a move, where it went.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from .copies import Summary, includes
from .format import Save
from .names import library_of, owner_of

DELETED, MOVED = ".dominoes-deleted", ".dominoes-moved"


def add_deleted(folder: Path, match: Summary) -> None:
    """Adds a match to the folder's list of deleted ones."""
    _append(folder / DELETED, match.id, match.edits)


def add_moved(folder: Path, match: Summary, destination: str) -> None:
    """Adds a match to the folder's list of moved ones.

    `destination` is a file's name or a notebook's stem, or is empty for another folder.
    """
    _append(folder / MOVED, match.id, match.edits, destination)


def is_deleted(folder: Path, save: Save) -> bool:
    """Whether this match, as far as `save` goes, was deleted from the folder."""
    return bool(_entries(folder / DELETED, save))


def has_left(path: Path, save: Save) -> bool:
    """Whether this match, as far as `save` goes, was deleted or now belongs to another file."""
    folder = library_of(path)
    moves = _entries(folder / MOVED, save)
    has_moved = bool(moves) and moves[-1][-1] not in (path.name, owner_of(path))
    return has_moved or is_deleted(folder, save)


def _append(path: Path, *entry: object) -> None:
    with path.open("a", encoding="utf-8") as file:
        print(json.dumps(entry), file=file)


def _entries(path: Path, save: Save) -> list[Any]:
    """Returns the entries for this match that were made when it had all of `save`'s edits."""
    with suppress(OSError, ValueError):
        lines = path.read_text(encoding="utf-8").splitlines()
        entries = (json.loads(line) for line in lines if save.id in line)
        return [entry for entry in entries if includes(entry[1], save.edits)]
    return []
