"""Who is in a tournament, each in a form that can be sent to another process."""

import io
import linecache
import marshal
import sys
from collections.abc import Hashable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from types import CodeType
from typing import NamedTuple

import cloudpickle

from ..bots.players import MAX_NAME, read_player
from ..game.seats import CUSTOM
from ..game.wording import error_text, listed, quoted
from .archives import unzip
from .handins import handins_in, helpers_in, name_of, read_handin
from .loading import HANDIN_MODULE, BotCode, Forfeit, PickledBot


class Entrant(NamedTuple):
    """`player` is as in a `Seat`. `code` is a level's name, a bot, or why there is none."""

    name: Hashable
    player: str
    code: str | BotCode | Forfeit


def read_entrants(bots: object, against: object, scratch: Path) -> tuple[list[Entrant], list[str]]:
    """The entrants, then `against` if there is one; and notes on what was left out."""
    fewest, wanted = (2, "two or more") if against is None else (1, "one or more")
    others: list[str] = []
    if isinstance(bots, str | PathLike):
        place = quoted(str(bots))
        bots, others = _class_at(Path(bots).expanduser().absolute(), scratch)
        if len(bots) < fewest:
            raise ValueError(
                f"{place} needs {wanted} .py files or students' folders, and has {len(bots)}."
            )
    if not isinstance(bots, Mapping) or len(bots) < fewest:
        raise ValueError(
            f"bots must be a dict of {wanted} names to bots, or a folder or zip of hand-ins, "
            f"not {quoted(bots)}."
        )
    field = dict(bots)
    if against is not None:
        name = name_of(path) if (path := _path_of(against)) else read_player(against).name
        while name in field:
            name += " (opponent)"
        field[name] = against
    helpers = _shared_helpers([path for path in map(_path_of, field.values()) if path])
    entrants = [_read_entrant(name, bot, helpers) for name, bot in field.items()]
    if len(others) > 10:
        others[9:] = [f"{len(others) - 9} more"]
    note = "Only .py files and folders are entered, so not {}."
    return entrants, [note.format(listed(others))] if others else []


def _class_at(path: Path, scratch: Path) -> tuple[dict[str, Path], list[str]]:
    try:
        if not (path.suffix.lower() == ".zip" and path.is_file()):
            return handins_in(path, is_zip=False)
        (folder := scratch / path.stem).mkdir()
        unzip(path, folder)
        return handins_in(folder, is_zip=True)
    except OSError as error:
        raise ValueError(
            f"bots must be a dict, or a folder or zip of hand-ins, and {quoted(path.name)} cannot "
            f"be read as a folder ({error_text(error)})."
        ) from None


def _path_of(bot: object) -> Path | None:
    if isinstance(bot, PathLike) or (isinstance(bot, str) and bot.lower().endswith(".py")):
        return Path(bot).expanduser().absolute()
    return None


def _shared_helpers(paths: Sequence[Path]) -> dict[Path, dict[str, bytes]]:
    """For each folder that holds several entrants."""
    parents = [path.parent for path in set(paths)]
    shared = [folder for folder in set(parents) if parents.count(folder) > 1]
    return {f: helpers_in(f, [path for path in paths if path.parent == f]) for f in shared}


def _read_entrant(name: Hashable, bot: object, helpers: Mapping[Path, dict[str, bytes]]) -> Entrant:
    if path := _path_of(bot):
        stem = "".join(filter(str.isprintable, name_of(path)))[:MAX_NAME]
        return Entrant(name, CUSTOM + stem, read_handin(path, helpers.get(path.parent)))
    player = read_player(bot)
    code = player.name if player.is_level else _pickled(bot)
    return Entrant(name, str(player.seat.player), code)


def _pickled(bot: object) -> PickledBot | Forfeit:
    if HANDIN_MODULE in sys.modules:  # a hand-in holds a tournament of its own
        cloudpickle.register_pickle_by_value(sys.modules[HANDIN_MODULE])
    pickler = _SourcePickler(pickled := io.BytesIO())
    try:
        pickler.dump(bot)
    except Exception as error:
        return Forfeit(
            f"cannot be sent to another process ({error_text(error)}). "
            "It must not use a widget, an open file or the like from the notebook."
        )
    return PickledBot(pickled.getvalue(), pickler.sources)


class _SourcePickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Keeps each function's file name and lines for tracebacks. cloudpickle drops both."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, dict[int, str]] = {}

    def reducer_override(self, value: object) -> object:
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        # Only its own lines: the rest of the cell may hold the seed and other entrants.
        file, numbers = value.co_filename, {number for *_, number in value.co_lines() if number}
        self.sources.setdefault(file, {}).update({n: linecache.getline(file, n) for n in numbers})
        return marshal.loads, (marshal.dumps(value),)
