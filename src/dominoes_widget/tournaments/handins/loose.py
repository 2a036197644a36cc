"""Loose files: bots that lie side by side in one folder, and the helpers and data they share."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .files import MAX_FILE_BYTES, files_under, is_python, source_of
from .folders import defines_bot, holds_bot

# A file of these kinds is a student's program, whether or not it can play.
_PROGRAM = re.compile(r"\.(py|py\.\w+|pyc|ipynb|zip|rar|7z|tar|tar\.gz|tgz)$", re.IGNORECASE)


def name_of(path: Path) -> str:
    """Returns the student's name that a file or folder gives: its own, without an extension."""
    if path.is_dir():
        return path.name
    return _PROGRAM.sub("", path.name) if _PROGRAM.search(path.name) else path.stem


def holds_program(path: Path) -> bool:
    """Whether it is or holds a file that defines a bot, or a notebook or archive that may."""
    return any(
        defines_bot(source_of(file)) if is_python(file) else _PROGRAM.search(file.name)
        for file in files_under(path)
    )


def may_be_shared(path: Path) -> bool:
    """Whether a loose file may be given this neighbour. It never gets a classmate's bot."""
    if path.suffix.lower() == ".txt" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return not defines_bot(file.read(MAX_FILE_BYTES))
    return not holds_bot(path) and not (path.is_dir() and holds_program(path))


def used_by(script: Path, neighbours: Sequence[Path]) -> list[Path]:
    """Returns the neighbours that a script names, or that the helpers which it imports name."""
    used = [script]
    for source in map(_code_of, used):  # the list grows
        used += [path for path in neighbours if path not in used and _is_named_in(source, path)]
    return used[1:]


def shared_with(script: Path, neighbours: Sequence[Path]) -> list[Path]:
    """Returns the neighbours to copy beside a script.

    Besides those that it names, they are the files of any type that it opens, since it may work
    a name out, as in f"weights{n}.json".
    """
    used = used_by(script, neighbours)
    code = "\n".join(map(_code_of, [script, *used]))
    return [
        path
        for path in neighbours
        if path in used
        or (
            path.is_file()
            and path.suffix
            and not _PROGRAM.search(path.name)
            and re.search(re.escape(path.suffix.lower()) + "['\"]", code)
        )
    ]


def _code_of(path: Path) -> str:
    """Returns the source in lower case, so that a name in the wrong case is found and reported."""
    return source_of(path).decode(errors="replace").lower()


def _is_named_in(code: str, path: Path) -> bool:
    """Whether the code imports the file or folder, or has its name in a path."""
    name = (path.stem if is_python(path) else path.name).lower()
    if name not in code:
        return False
    word = re.escape(name)
    imported = rf"\bfrom +\.?{word}\b\S* +import|\bimport +([\w., ]+, *)?{word}\b"
    in_a_path = rf"""['"/\\]{re.escape(path.name.lower())}['"/\\]"""
    pattern = in_a_path if name in sys.stdlib_module_names else f"{imported}|{in_a_path}"
    return bool(re.search(rf"(?m)^[^#\n]*({pattern})", code))
