"""Sending a function from a cell to another process."""

import functools
import io
import linecache
import marshal
import sys
from types import CodeType
from typing import Any

import cloudpickle

from ...bots.faults import is_library
from ...game.wording import error_text
from .loading import Forfeit, PickledBot
from .scratch import PACKAGE

_CACHED = type(functools.cache(print))
_GENERATORS = {"random": "_inst", "numpy.random.mtrand": "_rand"}  # behind each module's functions


def pickled(bot: object) -> PickledBot | Forfeit:
    """Returns a function in a form that another process can load, or why it cannot be sent."""
    if PACKAGE in sys.modules:  # a hand-in holds a tournament of its own
        cloudpickle.register_pickle_by_value(sys.modules["__main__"])
    pickler = _Pickler(file := io.BytesIO())
    try:
        pickler.dump(bot)
    except Exception as error:
        return Forfeit(
            f"cannot be sent to another process ({error_text(error)}). "
            "It must not use a widget, an open file or the like from the notebook."
        )
    return PickledBot(file.getvalue(), pickler.sources)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: dict[str, dict[int, str]] = {}

    def reducer_override(self, value: Any) -> object:  # noqa: ANN401
        for module, name in _GENERATORS.items():
            if module in sys.modules and value is getattr(sys.modules[module], name):
                return getattr, (sys.modules[module], name)  # seeding would not reach a copy
        code = type(value) is _CACHED and getattr(value.__wrapped__, "__code__", None)
        if code and not is_library(code.co_filename):  # cloudpickle would send only its name
            return _cached, (value.__wrapped__, value.cache_parameters())
        if not isinstance(value, CodeType):
            return super().reducer_override(value)
        # cloudpickle drops a function's file name and lines, which tracebacks need. Only its own
        # are sent: the rest of the cell may hold the seed and other entrants.
        file, numbers = value.co_filename, {number for *_, number in value.co_lines() if number}
        self.sources.setdefault(file, {}).update({n: linecache.getline(file, n) for n in numbers})
        return marshal.loads, (marshal.dumps(value),)


def _cached(function: Any, parameters: dict[str, Any]) -> object:  # noqa: ANN401
    return functools.lru_cache(**parameters)(function)
