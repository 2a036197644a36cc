"""Loading bots in a worker, so that each match finds them as they were when first loaded.

What a bot remembers then cannot depend on which matches its worker played before. Loading may be
slow, so a module is run again only if a match has changed it.
"""

import io
import itertools
import pickle
import random
import sys
import sysconfig
import time
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, cast

import cloudpickle
import numpy as np

from ..bots.players import BotError, Player, read_player
from ..game.wording import error_text, quoted
from .entrants import BotCode, BotFile

SLOW_SECONDS = 0.02  # a file that loads faster is simply run again for each match
MAX_KEPT_FILES = 8

_LIBRARIES = Path(sysconfig.get_path("stdlib")), Path(__file__).parents[1]
# The global generators, which `from random import choice` brings in. Each match seeds them anew.
_SEEDED = {id(cast(Any, draw).__self__) for draw in (random.choice, np.random.choice)}
_STATELESS = ModuleType, property, staticmethod, classmethod
_module_numbers = itertools.count()


class _Loaded(NamedTuple):
    module: ModuleType
    state: bytes | None

    @property
    def is_unchanged(self) -> bool:
        return self.state is not None and self.state == _state(self.module)


class Loader:
    def __init__(self) -> None:
        self._files: dict[str, _Loaded] = {}  # by `BotFile.key`
        self._imported: dict[str, _Loaded] = {}  # the users' own modules, by name

    def load(self, bot: BotCode) -> Player:
        try:
            if isinstance(bot, BotFile):
                return read_player(self._function_in(bot))
            return read_player(pickle.loads(bot.pickled))
        except BotError:
            raise
        except BaseException as error:  # a file may call `sys.exit()`
            raise BotError(f"could not be loaded in the worker: {error_text(error)}") from error

    def note_import(self, module: ModuleType) -> None:
        if _is_users_own(module):
            self._imported[module.__name__] = _Loaded(module, _state(module))

    def forget_changes(self, bots: Iterable[BotCode]) -> None:
        """Drop what a match of these bots has changed, so that it is loaded anew."""
        if all(loaded.is_unchanged for loaded in self._imported.values()):
            played = [bot.key for bot in bots if isinstance(bot, BotFile)]
            stale = [key for key in self._files if key in played]
            stale = [key for key in stale if not self._files[key].is_unchanged]
        else:  # any of the others may refer to the one that changed
            stale = list(self._files)
            while self._imported:
                sys.modules.pop(self._imported.popitem()[0], None)
        for key in {*stale, *list(self._files)[:-MAX_KEPT_FILES]}:
            sys.modules.pop(self._files.pop(key).module.__name__, None)

    def _function_in(self, file: BotFile) -> object:
        if file.key not in self._files:
            began, module = time.perf_counter(), _run(file)
            is_slow = time.perf_counter() - began > SLOW_SECONDS
            self._files[file.key] = _Loaded(module, _state(module) if is_slow else None)
        names = vars(self._files[file.key].module)
        if "bot" not in names:
            raise BotError("has no function named bot. Begin one with: def bot(view):")
        if not callable(names["bot"]):
            raise BotError(f"sets bot to {quoted(names['bot'])}, which is not a function.")
        return names["bot"]


def _run(file: BotFile) -> ModuleType:
    name = f"handin_{next(_module_numbers)}"
    module = sys.modules[name] = ModuleType(name)  # dataclasses look it up there
    module.__file__ = file.path
    cloudpickle.register_pickle_by_value(module)  # the file may hold a tournament of its own
    try:
        exec(_compiled(file.text, file.shown_path), vars(module))
    finally:
        module.__name__ = name  # the file may have set it to "__main__"
        cloudpickle.unregister_pickle_by_value(module)
    return module


@lru_cache(maxsize=2)
def _compiled(text: str, shown_path: str) -> CodeType:
    return compile(text, shown_path, "exec", dont_inherit=True)


def _is_users_own(module: ModuleType) -> bool:
    path = Path(getattr(module, "__dict__", {}).get("__file__") or "")
    is_installed = {"site-packages", "dist-packages"} & set(path.parts)
    return path.suffix == ".py" and not (is_installed or any(map(path.is_relative_to, _LIBRARIES)))


def _state(module: ModuleType) -> bytes | None:
    """Bytes that change when the module's values do, or None if that cannot be told."""
    try:
        _StatePickler(pickled := io.BytesIO(), module.__name__).dump(_values(module))
    except Exception:
        return None
    return pickled.getvalue()


def _values(owner: object) -> dict[str, object]:
    return {
        name: value for name, value in vars(owner).items() if not name.endswith(("__", "_abc_impl"))
    }


class _StatePickler(pickle.Pickler):
    """Writes what a module's functions and classes hold, where pickle writes only their names."""

    def __init__(self, file: io.BytesIO, module_name: str) -> None:
        super().__init__(file)
        self._module_name = module_name

    def reducer_override(self, value: Any) -> Any:  # noqa: ANN401
        held: object
        if id(value) in _SEEDED or isinstance(value, _STATELESS):
            held = None
        elif isinstance(value, type) and value.__module__ == self._module_name:
            held = _values(value)
        elif isinstance(value, FunctionType) and (
            value.__module__ == self._module_name or "<" in value.__qualname__
        ):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            held = value.__defaults__, value.__kwdefaults__, vars(value), cells
        elif hasattr(type(value), "cache_info"):
            held = value.cache_info().currsize
        else:
            return NotImplemented
        return int, (id(value),), held
