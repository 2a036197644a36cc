"""One seat's bot as the referee sees it: in a process of its own, or in a browser in this one."""

import io
import math
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import fields
from importlib import invalidate_caches
from operator import attrgetter
from pathlib import Path
from pickle import Pickler
from shutil import rmtree
from tempfile import mkdtemp
from types import ModuleType
from typing import Any

from ..game.knowledge import Event
from ..game.view import View
from . import host, tracebacks
from .loading import BotCode, BotFile, Forfeit, LoadedBot, is_own_module, seed_generators
from .processes import MAX_PRINTED, Process
from .schedule import Schedule

GRACE_SECONDS = 0.3  # for an answer to arrive on a busy machine

# Three times as fast as a dataclass's own way of being pickled.
_FIELDS = {kind: attrgetter(*(field.name for field in fields(kind))) for kind in (View, Event)}
_REDUCERS: Any = dict.fromkeys(_FIELDS, lambda it: (type(it), _FIELDS[type(it)](it)))


class InOwnProcess:
    """The process is sent the bot's code and its seat's views, and nothing else of a match."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule, self._folder = schedule, Path(mkdtemp()).resolve()
        self._process: Process | None = None
        self._code: BotCode
        self._views: Pickler | None = None  # while a match is on
        self._is_loaded, self._printed = False, ""
        self._was_late = False  # the last exchange
        (self._folder / "dump").touch()

    def begin(self, code: BotCode, imports: list[str], seed: int | None) -> None:
        """Begins a match, or with no seed only loads the bot."""
        if self._is_loaded and (code != self._code or seed is None):
            self._is_loaded = False
            self._leave()
        if not self._is_loaded:
            self._load(code, imports)
        if seed is not None:
            self._ask((seed, imports))
            assert self._process
            self._process.take_printed()  # the report has that from the first load
            # A pickler remembers what it has sent, so each view costs only what is new in it.
            self._views = Pickler(self._process.writer)
            self._views.dispatch_table = _REDUCERS

    def move(self, view: View, rng_seed: int) -> object:
        return self._ask((view, rng_seed))

    def end(self) -> str:
        """Ends the match, and returns what the bot printed."""
        if self._views:
            self._leave()
        printed, self._printed = self._printed, ""
        return self._shown(printed + (self._process.take_printed() if self._process else ""))

    def close(self) -> None:
        self._stop()
        rmtree(self._folder, ignore_errors=True)

    def _load(self, code: BotCode, imports: list[str]) -> None:
        self._code, schedule, files = code, self._schedule, self._folder / "files"
        self._process = self._process or Process(host.__name__)
        if self._exchange(None, math.inf) != host.READY:
            raise self._process.failure()
        rmtree(files, ignore_errors=True)
        terms = schedule.rules, schedule.timeout, schedule.loading_seconds
        self._ask(host.Load(code.unpacked(files), files, self._folder / "dump", imports, *terms))
        self._is_loaded = True

    def _ask(self, message: object) -> object:
        is_move, schedule = bool(self._views), self._schedule
        reply = self._exchange(message, schedule.timeout if is_move else schedule.loading_seconds)
        if isinstance(reply, str) if is_move else reply == host.READY:
            return reply
        if not isinstance(reply, Forfeit | host.NewImport):
            raise self._forfeit_of_process(is_move)
        if not is_move or isinstance(reply, host.NewImport):  # its process is leaving
            self._views, self._is_loaded = None, is_move
            self._leave(is_told=False)
        if isinstance(reply, Forfeit):
            raise Forfeit(self._shown(reply.error), self._shown(reply.traceback))
        raise reply

    def _exchange(self, message: object, seconds: float, is_told: bool = True) -> object:
        """The reply, or None if the process has ended or been stopped for time."""
        process, reply, began = self._process, None, time.monotonic()
        assert process
        process.deadline = began + host.SLACK * seconds + GRACE_SECONDS
        with suppress(EOFError, OSError):
            if is_told:
                process.send(message, self._views)
            reply = process.receive()
        process.deadline, self._was_late = math.inf, time.monotonic() - began > seconds
        return None if process.is_overdue else reply

    def _leave(self, is_told: bool = True) -> None:
        """Has the newest fork end. Without one, the whole process must."""
        if self._exchange(None, self._schedule.loading_seconds, is_told) != host.ENDED:
            self._stop()
        self._views = None

    def _stop(self) -> None:
        if self._process:
            self._printed += self._process.close()
        self._process, self._views, self._is_loaded = None, None, False

    def _forfeit_of_process(self, is_move: bool) -> Forfeit:
        """A late bot loses on time however its process ended: writing its stack can crash it."""
        self._stop()
        dump = (self._folder / "dump").read_text("ascii", "replace")
        _, found, stack = dump.rpartition("Timeout (" if self._was_late else "Fatal Python error")
        where = self._shown(tracebacks.of_dump(found and stack, self._code.sources))
        if not self._was_late:
            return Forfeit("ended its process.", where)
        if is_move:
            return Forfeit.for_time(self._schedule.timeout, where)
        return Forfeit(f"took longer than {self._schedule.loading_seconds:g} s to load.", where)

    def _shown(self, text: str) -> str:
        """With the student's folder in place of the copy that was run."""
        name = self._code.shown_path.partition("/")[0] if isinstance(self._code, BotFile) else ""
        return text.replace(f"{self._folder / 'files'}{os.sep}", f"{name}/")


class InThisProcess:
    """Loads the bot and its own modules anew for each match. It cannot stop one that hangs."""

    def __init__(self, schedule: Schedule) -> None:
        self._timeout, self._folder = schedule.timeout, Path(mkdtemp())
        self._printed = _Printed()

    def begin(self, code: BotCode, imports: list[str], seed: int | None) -> None:
        rmtree(self._folder, ignore_errors=True)
        invalidate_caches()
        self._path, self._cwd = sys.path[:], Path.cwd()
        self._modules: dict[str, ModuleType] = {}
        with self._as_the_bot():
            self._bot = LoadedBot(code.unpacked(self._folder), self._folder, self._timeout)
        if seed is not None:
            self._printed = _Printed()
            seed_generators(seed)

    def move(self, view: View, rng_seed: int) -> object:
        with self._as_the_bot():
            return self._bot.move(view, rng_seed)

    def end(self) -> str:
        printed, self._printed = self._printed, _Printed()
        return printed.getvalue().decode(errors="replace")[:MAX_PRINTED]

    def close(self) -> None:
        rmtree(self._folder, ignore_errors=True)

    @contextmanager
    def _as_the_bot(self) -> Iterator[None]:
        """Gives the bot its own output, folder and modules, and takes them away again."""
        path, cwd, modules = sys.path, Path.cwd(), set(sys.modules)
        sys.path = self._path
        os.chdir(self._cwd)
        sys.modules.update(self._modules)
        output = io.TextIOWrapper(self._printed, "utf-8", "replace", "\n", write_through=True)
        try:
            with redirect_stdout(output), redirect_stderr(output):
                yield
        finally:
            sys.path, self._cwd = path, Path.cwd()
            os.chdir(cwd)
            new = sys.modules.keys() - modules
            self._modules = {n: sys.modules.pop(n) for n in new if is_own_module(sys.modules[n])}


class _Printed(io.BytesIO):
    def close(self) -> None:
        """A text stream calls this when it is dropped."""
