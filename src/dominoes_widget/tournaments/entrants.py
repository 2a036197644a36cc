"""Who is in a tournament, each in a form that can be sent to a worker. No file is run here."""

import codecs
import io
import linecache
import marshal
import secrets
import unicodedata
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from importlib.util import decode_source
from os import PathLike
from pathlib import Path
from types import CodeType
from typing import TypeAlias

import cloudpickle

from ..bots.players import read_player
from ..game.wording import encodable, error_text, quoted

MAX_FILE_BYTES = 10_000_000

Sources: TypeAlias = dict[str, str]  # by the file name that tracebacks show


@dataclass(frozen=True)
class BotFile:
    """A hand-in. Its text travels with it, since a worker may not see the folder.

    `import_folder` is where it may import its neighbours from.
    """

    path: str
    shown_path: str
    text: str
    import_folder: str | None
    key: str = field(default_factory=secrets.token_hex)  # two entrants never share a module

    @property
    def sources(self) -> Sources:
        return {self.shown_path: self.text}


@dataclass(frozen=True)
class PickledBot:
    pickled: bytes
    sources: Sources


@dataclass(frozen=True)
class Unusable:
    """A bot that cannot be sent. `error` goes on from its name."""

    error: str


BotCode: TypeAlias = BotFile | PickledBot


def read_entrants(bots: object, fewest: int) -> dict[Hashable, BotCode | Unusable]:
    wanted = "two or more" if fewest == 2 else "one or more"
    if isinstance(bots, str | PathLike):
        folder, bots = bots, _files_in(bots)
        if len(bots) < fewest:
            raise ValueError(
                f"The folder {quoted(str(folder))} needs {wanted} .py files, and has {len(bots)}."
            )
    if not isinstance(bots, Mapping) or len(bots) < fewest:
        raise ValueError(
            f"bots must be a dict of {wanted} names to bots, or a folder of .py files, "
            f"not {quoted(bots)}."
        )
    # Two folders might each have a helper.py, and a process holds only one module of a name.
    folders = {str(path.parent) for path in map(_path_of, bots.values()) if path}
    import_folder = folders.pop() if len(folders) == 1 else None
    return {name: _read_bot(bot, import_folder) for name, bot in bots.items()}


def read_opponent(bot: object) -> tuple[str, BotCode | Unusable]:
    """The name and code of `against`."""
    path = _path_of(bot)
    return _stem(path) if path else read_player(bot).name, _read_bot(bot)


def left_out(bots: object) -> list[str]:
    """What a folder holds besides its entrants, such as a notebook handed in by mistake."""
    if not isinstance(bots, str | PathLike):
        return []
    return [encodable(path.name) for path in _listing(bots) if path.suffix.lower() != ".py"]


def _listing(folder: str | PathLike[str]) -> list[Path]:
    try:
        paths = sorted(Path(folder).expanduser().iterdir())
    except (OSError, ValueError) as error:
        raise ValueError(
            f"bots must be a dict or a folder of .py files, and {quoted(str(folder))} cannot be "
            f"read as a folder ({error_text(error)})."
        ) from None
    return [path for path in paths if not path.name.startswith((".", "__"))]


def _files_in(folder: str | PathLike[str]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for path in _listing(folder):
        if path.suffix.lower() == ".py" and files.setdefault(_stem(path), path) != path:
            twins = f"{quoted(files[_stem(path)].name)} and {quoted(path.name)}"
            raise ValueError(f"{twins} would enter under one name. Rename one.")
    return files


def _stem(path: Path) -> str:
    # macOS stores an accent apart from its letter, which is not how anyone types the name.
    return unicodedata.normalize("NFC", encodable(path.stem))


def _path_of(bot: object) -> Path | None:
    if isinstance(bot, PathLike) or (isinstance(bot, str) and bot.lower().endswith(".py")):
        return Path(bot).expanduser().absolute()
    return None


def _read_bot(bot: object, import_folder: str | None = None) -> BotCode | Unusable:
    if path := _path_of(bot):
        try:
            shown_path = encodable(f"{path.parent.name}/{path.name}")
            return BotFile(str(path), shown_path, _text_of(path), import_folder)
        except (OSError, ValueError, SyntaxError, LookupError) as error:
            return Unusable(f"could not be read: {error_text(error)}")
    read_player(bot)
    pickler = _SourcePickler(pickled := io.BytesIO())
    try:
        pickler.dump(bot)
    except Exception as error:
        return Unusable(
            f"cannot be sent to another process ({error_text(error)}). "
            "It must not use a widget, an open file or the like from the notebook."
        )
    return PickledBot(pickled.getvalue(), pickler.sources)


def _text_of(path: Path) -> str:
    if path.exists() and not path.is_file():
        raise ValueError(f"{path.name} is not a plain file.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    content = path.read_bytes()
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # as PowerShell writes
        content = content.decode("utf-16").encode()
    try:
        return decode_source(content)
    except (UnicodeDecodeError, SyntaxError) as error:
        raise ValueError(f"{path.name} must be saved as UTF-8 ({error}).") from None


class _SourcePickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Keeps each function's file name and source for tracebacks. cloudpickle drops both."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: Sources = {}

    def reducer_override(self, value: object) -> object:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        self.sources[value.co_filename] = "".join(linecache.getlines(value.co_filename))
        return marshal.loads, (marshal.dumps(value),)
