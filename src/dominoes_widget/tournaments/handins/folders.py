"""Reading one student's folder and its zips, and finding the file with the bot in it."""

import re
from collections.abc import Mapping, Sequence
from importlib.util import decode_source
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ...game.wording import error_text, listed
from ..isolation.loading import Forfeit, Handin
from .files import Folder, content_of, files_in, files_under, is_python, is_zip, source_of, unzip

MAX_FOLDER_BYTES = 50_000_000
MAX_FOLDER_FILES = 1000

# Sought in the text, so that a file with a syntax error is found too.
defines_bot = re.compile(rb"(^|[\r\n])(\xef\xbb\xbf)?((def|class)\s+bot\b|bot\s*[:=])").search
_GETS_BOT = re.compile(rb"\bdef\s+bot\b|\bfrom\s+\S+\s+import\b[^#\n]*\bbot\b")


class Student(NamedTuple):
    """What one student handed in."""

    folder: Folder
    earlier: Sequence[Path] = ()  # attempts that a later one has replaced
    shared: Sequence[Path] = ()  # helpers and data beside a loose file, which it is given too
    main: str | None = None  # the file with the bot, if the teacher has named it


def read_handin(student: Student) -> Handin | Forfeit:
    """Returns the student's files with the one that plays, or else why none does."""
    files: dict[str, bytes] = {}
    try:
        shared = [(path.name, path) for path in student.shared]
        problems = add_files(student.folder + shared, files)
        found = [student.main] if student.main in files else _likeliest(files)
        if problems and not found:
            raise problems[0]
    except (OSError, ValueError) as error:
        cause = error if type(error) is ValueError else error_text(error)
        return Forfeit(f"could not be read: {cause}")
    if not found:
        held = f"It holds {listed(sorted(files)[:10], 'and')}." if files else "It is empty."
        return Forfeit(f"has no bot. Hand in a .py file with a function named bot. {held}")
    if len(found) > 1:
        return Forfeit(
            f"has bot in more than one file: {listed(found[:10], 'and')}. "
            "Name the one that should play bot.py."
        )
    try:
        decode_source(files[found[0]])
    except (UnicodeError, SyntaxError, LookupError) as error:
        return Forfeit(f"could not be read: {found[0]} must be saved as UTF-8 ({error}).")
    others = [name for name in bot_files(files) if name != found[0]]
    note = f"Played {found[0]}, and not {listed(others[:10])}." if others else ""
    return Handin(found[0], files, note)


def has_bot(source: bytes) -> bool:
    """Whether the source defines a bot, or imports one."""
    return bool(defines_bot(source) or _GETS_BOT.search(source))


def bot_files(files: Mapping[str, bytes]) -> list[str]:
    """Returns the files that define a bot, and those in other subfolders that were meant to."""
    defining = sorted(name for name in files if name.endswith(".py") and defines_bot(files[name]))
    places = {PurePosixPath(name).parent for name in ("", *defining)}
    unplayable = [name for name in files if name.lower().endswith((".ipynb", ".py.txt"))]
    return defining + [name for name in unplayable if PurePosixPath(name).parent not in places]


def add_files(folder: Folder, files: dict[str, bytes], spare: str = "copy") -> list[ValueError]:
    """Reads a folder and then its zips into `files`, and returns why any zip could not be used.

    A file whose name is taken by a different one goes into the subfolder `spare`.
    """
    zips = []
    for name, path in files_in(folder):
        size = path.stat().st_size + sum(map(len, files.values()))
        if len(files) >= MAX_FOLDER_FILES or size > MAX_FOLDER_BYTES:
            limits = f"{MAX_FOLDER_FILES:,} files or {MAX_FOLDER_BYTES // 10**6} MB"
            raise ValueError(f"its folder is over the limit of {limits}.")
        key, content = str(name.with_suffix(".py") if is_python(path) else name), content_of(path)
        if files.get(key, content) != content:
            key = f"{spare}/{key}"
        if key not in files:
            files[key] = content
            zips += [(name, path)] * is_zip(path)
    return _add_zips(zips, files)


def _add_zips(zips: list[tuple[PurePosixPath, Path]], files: dict[str, bytes]) -> list[ValueError]:
    """Unpacks each zip where it lies, or into a folder of its name if several hold a bot."""
    problems, unpacked = [], {}
    with TemporaryDirectory() as scratch:
        for index, (name, path) in enumerate(zips):
            try:
                unpacked[name] = unzip(path, Path(scratch, str(index)), name.name)
            except ValueError as problem:  # it may be a backup, beside a bot that plays
                problems.append(problem)
            if sum(file.stat().st_size for file in files_under(Path(scratch))) > MAX_FOLDER_BYTES:
                break  # adding them will report the limit
        are_rivals = sum(map(holds_bot, unpacked.values())) > 1
        for name, folder in unpacked.items():
            place = name.with_suffix("") if are_rivals and holds_bot(folder) else name.parent
            try:
                problems += add_files([(str(place), folder)], files, name.stem)
            except ValueError as problem:
                problems.append(problem)
    return problems


def holds_bot(path: Path) -> bool:
    """Whether it is a Python file with a bot, or a folder with such a file at any depth."""
    return any(has_bot(source_of(file)) for file in files_under(path))


def _likeliest(files: dict[str, bytes]) -> list[str]:
    """Returns the files with the best claim to play. If there are several, they tie.

    Of the files with a bot, it prefers those nearest the top, then bot.py, then a name that begins
    with "bot", then a file that defines its bot to one that imports it.
    """
    modules = [name for name in files if name.endswith(".py")]
    ranks = {
        name: (
            name.count("/"),
            PurePosixPath(name).name.lower() != "bot.py",
            not PurePosixPath(name).name.lower().startswith("bot"),
            not defines_bot(files[name]),
        )
        for name in modules
        if has_bot(files[name]) or len(modules) == 1
    }
    return sorted(name for name, rank in ranks.items() if rank == min(ranks.values()))
