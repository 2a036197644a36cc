"""Loading an entrant's code and asking it for moves, in whichever process it runs."""

import os
import pickle
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from random import seed as seed_random  # bound now, since a file may assign to `random.seed`
from time import perf_counter
from types import ModuleType
from typing import TypeAlias

from ..bots.faults import is_library
from ..bots.players import BotError, read_player
from ..game.moves import Move
from ..game.view import View
from ..game.wording import encodable, error_text, quoted
from . import tracebacks

HANDIN_MODULE = "_handin"


class Forfeit(Exception):
    """Why a bot gave no move. `error` goes on from its name, as a `BotError`'s message does."""

    def __init__(self, error: str, traceback: str = "") -> None:
        self.error, self.traceback = encodable(error), traceback

    @staticmethod
    def for_time(timeout: float, where: str) -> "Forfeit":
        return Forfeit(f"took longer than {timeout:g} s over a move.", where)


@dataclass(frozen=True)
class BotFile:
    """A hand-in. Its text and `files` travel with it, since a worker may not see the folder.

    `path` is relative if the files are the student's own folder. Otherwise they are shared helpers.
    """

    path: str
    shown_path: str
    text: str
    files: Mapping[str, bytes]
    sees_neighbours: bool = False

    @property
    def sources(self) -> tracebacks.Sources:
        return {self.shown_path: dict(enumerate(self.text.split("\n"), 1))}

    def unpacked(self, folder: Path) -> "BotFile":
        """Writes its files into the folder, and returns it without them."""
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return replace(self, files={})

    def load(self, folder: Path) -> object:
        path = folder / self.path
        if path.is_relative_to(folder):
            os.chdir(path.parent)
            sys.path[:0] = str(path.parent), str(folder)
        else:  # last, or a classmate's heapq.py would hide Python's
            sys.path.append(str(path.parent if self.sees_neighbours else folder))
        module = sys.modules[HANDIN_MODULE] = ModuleType(HANDIN_MODULE)
        module.__file__, names = str(path), vars(module)
        exec(compile(self.text, self.shown_path, "exec", dont_inherit=True), names)
        module.__name__ = HANDIN_MODULE  # the file may have set it to "__main__"
        if "bot" not in names:
            raise BotError("has no function named bot. Begin one with: def bot(view):")
        if not callable(names["bot"]):
            raise BotError(f"sets bot to {quoted(names['bot'])}, which is not a function.")
        return names["bot"]


@dataclass(frozen=True)
class PickledBot:
    pickled: bytes
    sources: tracebacks.Sources

    def unpacked(self, folder: Path) -> "PickledBot":
        return self

    def load(self, folder: Path) -> object:
        return pickle.loads(self.pickled)


BotCode: TypeAlias = BotFile | PickledBot


class LoadedBot:
    """Whatever the bot does wrong, as it loads or moves, is raised as a `Forfeit`."""

    def __init__(self, code: BotCode, folder: Path, timeout: float) -> None:
        self._sources, self._timeout = code.sources, timeout
        seed_generators(0)
        try:
            self._player = read_player(code.load(folder))
        except BaseException as error:  # a file may call `sys.exit()`
            if isinstance(error, BotError) and not error.__cause__:
                raise Forfeit(str(error)) from None
            raise self._raised("could not be loaded:", error) from None

    def move(self, view: View, rng_seed: int) -> Move:
        began = perf_counter()
        try:
            move = self._player.answer(view, rng_seed)
        except KeyboardInterrupt as error:
            raise self._raised("raised", error) from None
        except BotError as error:
            if error.__cause__:
                raise self._raised("raised", error.__cause__) from None
            raise Forfeit(str(error), self._definition()) from None
        if perf_counter() - began > self._timeout:
            raise Forfeit.for_time(self._timeout, self._definition())
        return move

    def _raised(self, words: str, error: BaseException) -> Forfeit:
        text = f"{words} {error_text(error)}{_advice(error)}"
        return Forfeit(text, tracebacks.of_error(error, self._sources))

    def _definition(self) -> str:
        return tracebacks.of_definition(self._player.bot, self._sources)


def seed_generators(seed: int) -> None:
    """Many a first bot calls `random.choice` and ignores its `rng`."""
    seed_random(seed)
    if numpy_random := sys.modules.get("numpy.random.mtrand"):
        numpy_random.seed(seed)


def is_own_module(module: ModuleType) -> bool:
    file = str(getattr(module, "__dict__", {}).get("__file__"))
    return file.lower().endswith(".py") and not is_library(file)


def _advice(error: BaseException) -> str:
    """For what works in a notebook and not in a tournament."""
    missing = error.name if isinstance(error, NameError) else None
    line = error.text if isinstance(error, SyntaxError) else None
    if missing == "get_ipython" or (line and line.lstrip().startswith(("%", "!"))):
        return ". That line is a % or ! command, which works only in a notebook: delete it."
    if missing == "display":
        return ". display works only in a notebook: delete that line, or use print."
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return ". Nobody is there to answer input(): delete that line."
    return ""
