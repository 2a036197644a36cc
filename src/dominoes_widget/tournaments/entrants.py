"""Who is in a tournament, each in a form that can be sent to another process."""

import pickle
from collections.abc import Hashable, Mapping
from os import PathLike
from pathlib import Path
from typing import NamedTuple, cast

from ..bots.players import MAX_NAME, read_player
from ..game.seats import CUSTOM
from ..game.wording import encodable, error_text, listed, quoted
from .handins.files import entries
from .handins.folders import Student, read_handin
from .handins.loose import name_of, shared_with
from .handins.students import Roll, WhoseFile, read_roll
from .isolation.loading import BotCode
from .isolation.pickling import pickled


class Entrant(NamedTuple):
    """One bot in a tournament. Its code is kept in `file`, so that a class is not all in memory."""

    name: Hashable
    player: str  # as in a `Seat`
    file: Path
    is_handin: bool
    note: str  # on which of a student's files played

    def bot(self) -> str | BotCode:
        """Returns the name of a level, or the code to send to the bot's process."""
        return cast("str | BotCode", pickle.loads(self.file.read_bytes()))


def read_entrants(
    bots: object, against: object, whose: WhoseFile | None, scratch: Path
) -> tuple[list[Entrant], Roll | None]:
    """Returns the entrants, with `against` last; and the roll, if `bots` is a download."""
    fewest, wanted = (2, "two or more") if against is None else (1, "one or more")
    roll = None
    if whose is not None and not (callable(whose) and isinstance(bots, str | PathLike)):
        raise ValueError(
            "students must be a function that gives the student's name for a file's path, and "
            f"goes with a folder or zip of hand-ins. It is {quoted(whose)}."
        )
    if isinstance(bots, str | PathLike):
        roll = _roll_at(Path(bots).expanduser().absolute(), whose, scratch)
        if len(roll.students) < fewest:
            raise ValueError(
                f"{quoted(str(bots))} needs {wanted} .py files or students' folders, "
                f"and has {len(roll.students)} ({roll.read_as})."
            )
        bots = roll.students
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
    paths = {name: path for name, bot in field.items() if (path := _path_of(bot))}
    for name, path in paths.items():
        field[name] = Student([("", path)])
        if path.is_file():
            neighbours = [each for each in entries(path.parent) if each not in paths.values()]
            field[name] = Student([(path.name, path)], (), shared_with(path, neighbours), path.name)
    return [
        _entrant(name, bot, name_of(paths[name]) if name in paths else name, scratch / str(index))
        for index, (name, bot) in enumerate(field.items())
    ], roll


def _roll_at(path: Path, whose: WhoseFile | None, scratch: Path) -> Roll:
    try:
        return read_roll(path, whose, scratch)
    except OSError as error:
        raise ValueError(
            f"bots must be a dict, or a folder or zip of hand-ins, and {quoted(path.name)} cannot "
            f"be read as a folder ({error_text(error)})."
        ) from None


def _path_of(bot: object) -> Path | None:
    if isinstance(bot, PathLike) or (isinstance(bot, str) and bot.lower().endswith(".py")):
        return Path(bot).expanduser().absolute()
    return None


def _entrant(name: Hashable, bot: object, handin_name: object, file: Path) -> Entrant:
    code: str | BotCode
    notes = []
    if isinstance(bot, Student):
        player = CUSTOM + "".join(filter(str.isprintable, str(handin_name)))[:MAX_NAME]
        code = read_handin(bot)
        notes.append(getattr(code, "note", ""))
        if earlier := [path.name for path in bot.earlier]:
            notes.append(f"Its last attempt counts, and not the earlier {listed(earlier)}.")
    else:
        given = read_player(bot)
        player, code = str(given.seat.player), given.name if given.is_level else pickled(bot)
    file.write_bytes(pickle.dumps(code))
    note = encodable(" ".join(filter(None, notes)))
    return Entrant(name, player, file, isinstance(bot, Student), note)
