"""Finding and reading a class's files. None is run here."""

import codecs
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.util import decode_source
from itertools import islice
from pathlib import Path

from ..game.wording import encodable, error_text, listed, quoted
from .loading import BotFile, Forfeit

MAX_FILE_BYTES = 10_000_000
MAX_FOLDER_BYTES = 50_000_000
MAX_FOLDER_FILES = 1000

_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
_DEFINES_BOT = re.compile(rb"(^|[\r\n])(\xef\xbb\xbf)?((def|class)\s+bot\b|bot\s*[:=])")
_GETS_BOT = re.compile(rb"\b(def|import)\b.*\bbot\b")  # by an import, or inside a block


def handins_in(folder: Path, is_zip: bool) -> tuple[dict[str, Path], list[str]]:
    """Each entrant's .py file or folder, by name, and the names of the other files."""
    paths = sorted(path for path in folder.iterdir() if not _is_clutter(path))
    paths = [path for path in paths if not path.name.startswith("__")]
    handins = [path for path in paths if path.is_dir() or _is_python(path)]
    if len(handins) == 1 and _wraps_a_class(handins[0], is_zip):
        return handins_in(handins[0], is_zip)
    by_name: dict[str, Path] = {}
    for path in handins:
        if (twin := by_name.setdefault(name_of(path), path)) != path:
            twins = f"{quoted(twin.name)} and {quoted(path.name)}"
            raise ValueError(f"{twins} would enter under one name. Rename one.")
    return by_name, [encodable(path.name) for path in paths if path not in handins]


def name_of(path: Path) -> str:
    # macOS stores an accent apart from its letter, which is not how anyone types the name.
    return unicodedata.normalize("NFC", encodable(path.name if path.is_dir() else path.stem))


def read_handin(path: Path, helpers: dict[str, bytes] | None) -> BotFile | Forfeit:
    """A student's folder or file. With no `helpers`, a file may import any of its neighbours."""
    try:
        if path.is_dir():
            return _read_folder(path)
        shown_path = encodable(f"{path.parent.name}/{path.name}")
        text = _text(path.name, _content(path))
        return BotFile(str(path), shown_path, text, helpers or {}, sees_neighbours=helpers is None)
    except (OSError, ValueError, LookupError) as error:
        cause = error if type(error) is ValueError else error_text(error)
        return Forfeit(f"could not be read: {cause}")


def helpers_in(folder: Path, entered: Sequence[Path]) -> dict[str, bytes]:
    """The modules that entrants in one folder may import: all but each other's bots."""
    modules = _modules_in(folder)
    rivals = {_module_name(path) for path in entered}
    return {
        name: content
        for name, content in modules.items()
        if name not in rivals or not _bot_files({name: content})
    }


def _read_folder(folder: Path) -> BotFile | Forfeit:
    paths = list(islice(_files_under(folder), MAX_FOLDER_FILES + 1))
    size = sum(path.stat().st_size for path in paths)
    if len(paths) > MAX_FOLDER_FILES or size > MAX_FOLDER_BYTES:
        limits = f"{MAX_FOLDER_FILES:,} files or {MAX_FOLDER_BYTES // 10**6} MB"
        raise ValueError(f"its folder is over the limit of {limits}.")
    files = {
        path.relative_to(folder).with_name(_module_name(path)).as_posix(): _content(path)
        for path in paths
    }
    modules = {name: content for name, content in files.items() if name.endswith(".py")}
    found = _bot_files(modules)
    if len(found) > 1:
        return Forfeit(f"has bot in more than one file: {listed(found, 'and')}. Keep it in one.")
    if not found and len(modules) != 1:
        held = f"It holds {listed(islice(files, 10), 'and')}." if files else "It is empty."
        return Forfeit(f"has no .py file with a function named bot in its folder. {held}")
    [name] = found or modules
    return BotFile(name, encodable(f"{folder.name}/{name}"), _text(name, files[name]), files)


def _wraps_a_class(folder: Path, is_zip: bool) -> bool:
    """Whether the only folder holds the class's hand-ins, and is not one student's."""
    if not folder.is_dir():
        return False
    inner = [path for path in folder.iterdir() if path.is_dir() and not _is_clutter(path)]
    has_students = any(_bot_files(_modules_in(path)) for path in inner)
    return has_students or (is_zip and len(_bot_files(_modules_in(folder))) > 1)


def _bot_files(modules: dict[str, bytes]) -> list[str]:
    """Found in the text, so that a file with a syntax error is found too."""
    defining = [name for name, content in modules.items() if _DEFINES_BOT.search(content)]
    return defining or [name for name, content in modules.items() if _GETS_BOT.search(content)]


def _modules_in(folder: Path) -> dict[str, bytes]:
    modules = {}
    for path in sorted(folder.glob("[!.]*.[pP][yY]")):
        with suppress(OSError, ValueError):  # the file's own entrant is told
            modules[_module_name(path)] = _content(path)
    return modules


def _files_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_file() and not _is_clutter(path):
            yield path
        elif path.is_dir() and not (path.is_symlink() or _is_clutter(path)):
            yield from _files_under(path)


def _is_clutter(path: Path) -> bool:
    is_environment = os.path.isfile(path / "pyvenv.cfg")  # noqa: PTH113  # it never raises
    return path.name.startswith(".") or path.name in _CLUTTER or is_environment


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _module_name(path: Path) -> str:
    return f"{path.stem}.py" if _is_python(path) else path.name


def _content(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise ValueError(f"{path.name} is not a plain file.")
    if not _is_python(path):
        return path.read_bytes()
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    content = path.read_bytes()
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as from PowerShell
    return content.decode("utf-16").encode() if is_utf16 else content


def _text(name: str, content: bytes) -> str:
    try:
        return decode_source(content)
    except (UnicodeDecodeError, SyntaxError) as error:
        raise ValueError(f"{name} must be saved as UTF-8 ({error}).") from None
