"""Loading an entrant's code and asking it for moves, in whichever process it runs."""

import os
import pickle
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from random import seed as seed_random  # bound now, since a file may assign to `random.seed`
from types import ModuleType
from typing import NamedTuple, TypeAlias

from ...bots.calls import CALLED
from ...bots.faults import is_library
from ...bots.players import BotError, read_player
from ...game.moves import Move
from ...game.view import View
from ...game.wording import encodable, error_text, quoted
from . import tracebacks
from .advice import advice
from .scratch import PACKAGE, Scratch

TOO_SLOW = "took longer than {:g} s over a move."


class Forfeit(Exception):
    """Why a bot gave no move. `error` goes on from its name, as a `BotError`'s message does."""

    def __init__(self, error: str, traceback: str = "", has_hung: bool = False) -> None:
        self.error, self.traceback, self.has_hung = encodable(error), traceback, has_hung

    def load(self, copy: Path) -> object:
        """Raises the error. A forfeit stands in for the code of a bot that could not be read."""
        raise BotError(self.error)


class NewImport(Exception):
    """Raised to begin a match again with the named module loaded first, off the bot's clock."""


class Handin(NamedTuple):
    """A student's folder. Its files travel with it, since an executor may not see the disk."""

    main: str
    files: Mapping[str, bytes]
    note: str

    def load(self, copy: Path) -> object:
        """Runs the main file in a new copy of the folder, as `python bot.py` would."""
        for name, content in self.files.items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(content)
        path = copy / self.main
        installed = [folder for folder in sys.path if Path(folder).resolve() != Path.cwd()]
        sys.path[:] = str(path.parent), str(copy), *installed
        os.chdir(path.parent)
        sys.modules[PACKAGE] = ModuleType(PACKAGE)
        sys.modules[PACKAGE].__path__ = [str(path.parent)]
        name = path.stem if path.stem not in sys.modules else f"{PACKAGE}.main"
        # A pickle that the student's script wrote names its classes as those of `__main__`.
        module = sys.modules[name] = sys.modules["__main__"] = ModuleType(name)
        module.__file__, module.__package__, names = str(path), PACKAGE, vars(module)
        exec(compile(self.files[self.main], path, "exec", dont_inherit=True), names)
        module.__name__ = name  # the file may have set it to "__main__"
        if "bot" not in names:
            raise BotError("has no function named bot. Begin one with: def bot(view):")
        if not callable(names["bot"]):
            raise BotError(f"sets bot to {quoted(names['bot'])}, which is not a function.")
        return names["bot"]


class PickledBot(NamedTuple):
    """A function from a cell, with its lines by file name and number."""

    pickled: bytes
    sources: Mapping[str, Mapping[int, str]]

    def load(self, copy: Path) -> object:
        tracebacks.register(self.sources)
        return pickle.loads(self.pickled)


BotCode: TypeAlias = Handin | PickledBot | Forfeit


class LoadedBot:
    """A bot that is ready to move. Whatever it does wrong is raised as a `Forfeit`."""

    def __init__(self, code: BotCode, scratch: Scratch, timeout: float) -> None:
        self._scratch, self._timeout = scratch, timeout
        self._files = list(code.files) if isinstance(code, Handin) else []
        self._called: set[str] = set()
        seed_all(0)
        try:
            self._player = read_player(code.load(scratch.copy))
        except BaseException as error:  # a file may call `sys.exit()`
            if isinstance(error, BotError) and not error.__cause__:
                raise Forfeit(str(error)) from None
            raise self._raised("could not be loaded:", error) from None

    def move(self, view: View, rng_seed: int) -> Move:
        """Returns the bot's move, or raises `Forfeit` if it fails or is too slow."""
        began = _clock()
        CALLED.clear()
        try:
            move = self._player.answer(view, rng_seed)
        except KeyboardInterrupt as error:
            raise self._raised("raised", error) from None
        except BotError as error:
            if error.__cause__:
                raise self._raised("raised", error.__cause__) from None
            raise Forfeit(str(error), tracebacks.of_definition(self._player.bot)) from None
        finally:
            if new := CALLED - self._called:
                self._scratch.add_called(new)
                self._called |= new
        if _clock() - began > self._timeout:
            where = tracebacks.of_definition(self._player.bot)
            raise Forfeit(TOO_SLOW.format(self._timeout), where)
        return move

    def _raised(self, words: str, error: BaseException) -> Forfeit:
        text = f"{words} {error_text(error)}"
        if help := advice(error, self._files):
            text = f"{text.rstrip('.')}. {help}"
        return Forfeit(text, tracebacks.of_error(error))


def _clock() -> float:
    """Returns the processor time of this process and of its children that have ended.

    On macOS, psutil cannot see the children's from outside. A browser measures no processor time.
    """
    if sys.platform == "emscripten":
        return time.perf_counter()
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def seed_all(seed: int) -> None:
    """Seeds the global generators, since many a first bot uses them and ignores its `rng`."""
    seed_random(seed)
    if numpy_random := sys.modules.get("numpy.random.mtrand"):
        numpy_random.seed(seed)


def is_users_module(module: ModuleType) -> bool:
    """Whether a module is somebody's own file, and not part of Python or an installed package."""
    file = str(getattr(module, "__dict__", {}).get("__file__"))
    return file.lower().endswith(".py") and not is_library(file)
