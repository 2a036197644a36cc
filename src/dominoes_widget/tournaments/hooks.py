"""Catching what a bot prints and imports. Other threads are left alone."""

import importlib
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from types import ModuleType
from typing import Any, Protocol, TextIO, cast

# Both `import` and `import_module` call its `_find_and_load`. No public hook tells when one ends.
_IMPORT_SYSTEM: Any = importlib._bootstrap


class Listener(Protocol):
    def on_print(self, text: str) -> None: ...
    def on_import(self, load: Callable[[], ModuleType]) -> ModuleType: ...


class _ThisThread(threading.local):
    listener: Listener | None = None


_this_thread = _ThisThread()


@contextmanager
def installed() -> Iterator[None]:
    """For the whole process. Nothing is caught until a thread is `listening`."""
    find_and_load = _IMPORT_SYSTEM._find_and_load

    def hooked(name: str, *arguments: object) -> object:
        load, listener = partial(find_and_load, name, *arguments), _this_thread.listener
        return listener.on_import(load) if listener and name not in sys.modules else load()

    _IMPORT_SYSTEM._find_and_load = hooked
    try:
        with redirect_stdout(_caught(sys.stdout)), redirect_stderr(_caught(sys.stderr)):
            yield
    finally:
        _IMPORT_SYSTEM._find_and_load = find_and_load


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    before, _this_thread.listener = _this_thread.listener, listener
    try:
        yield
    finally:
        _this_thread.listener = before


def _caught(stream: TextIO) -> TextIO:
    return cast(TextIO, _CaughtStream(stream))


class _CaughtStream:
    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()

    def write(self, text: str) -> int:
        if not (_this_thread.listener and isinstance(text, str)):
            return self._stream.write(text)
        _this_thread.listener.on_print(text)
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def close(self) -> None:
        """`exit()` in a bot, or a `with` block, must not close the stream for the others."""

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)
