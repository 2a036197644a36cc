"""One seat's bot as the referee sees it: in a process of its own, or in JupyterLite in this one."""

import math
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import fields
from operator import attrgetter
from pathlib import Path
from pickle import Pickler, UnpicklingError, load
from select import select
from types import ModuleType
from typing import Any

from ...game.moves import Event, Move
from ...game.view import View
from ..schedule import Schedule
from . import bot_process, tracebacks
from .loading import TOO_SLOW, BotCode, Forfeit, LoadedBot, NewImport, is_users_module, seed_all
from .processes import end_process_tree, usage
from .scratch import PACKAGE, Scratch

TICK_SECONDS = 0.1
STOPPING_TICKS = 20  # for a bot that has hung to write where it is

# Three times as fast as a dataclass's own way of being pickled.
_FIELDS = {kind: attrgetter(*(field.name for field in fields(kind))) for kind in (View, Event)}
_REDUCERS: Any = dict.fromkeys(_FIELDS, lambda it: (type(it), _FIELDS[type(it)](it)))


class BotInOwnProcess:
    """Runs a bot in a process that is sent its code and its seat's views, and nothing else."""

    def __init__(self, schedule: Schedule, code: BotCode) -> None:
        self._schedule, self._code, self.scratch = schedule, code, Scratch()
        self._process: Any = None
        self._imports: list[str] = []
        self._views: Pickler | None = None  # while a match is on

    def begin(self, seed: int) -> str:
        """Begins a match, and returns what the bot printed if it had to be loaded."""
        if not self._process:
            self._start()
        self._listener = self._ask(seed)
        # A pickler remembers what it has sent, so each view costs only what is new in it.
        self._views = Pickler(self._pipe)
        self._views.dispatch_table = _REDUCERS
        return self.scratch.take_printed()

    def moves(self, questions: Sequence[tuple[View, int]]) -> Iterator[Move]:
        """Yields the bot's move for each view and seed, or raises `Forfeit`."""
        self._send(questions)
        for view, _ in questions:
            yield view.legal_moves[self._reply(len(view.legal_moves))]

    def end(self) -> str:
        """Ends the match, and returns what the bot printed."""
        if self._views:
            self._views = None
            with suppress(Forfeit, NewImport):  # it will be started again
                self._listener = self._ask(None)
        return self.scratch.take_printed()

    def close(self) -> None:
        self._stop()
        self.scratch.remove()

    def _start(self) -> None:
        # The fork server is a new interpreter, so a bot has none of this process's memory.
        context: Any = multiprocessing.get_context("forkserver" if hasattr(os, "fork") else "spawn")
        multiprocessing.set_forkserver_preload([bot_process.__name__])
        self.scratch.renew()
        self._socket, theirs = socket.socketpair()  # on Windows, `select` takes only sockets
        self._pipe = self._socket.makefile("rwb")
        folder = Path.cwd()
        self._process = context.Process(
            target=bot_process.main, args=(theirs, self.scratch, folder)
        )
        # Python looks first in the folder that it starts in, where a random.py would hide its own.
        os.chdir(tempfile.gettempdir())
        try:
            self._process.start()
        finally:
            os.chdir(folder)
            theirs.close()
        self._socket.recv(1)  # Python's own start is not the bot's time
        self._listener = self._process.pid
        self._ask((self._code, self._imports, self._schedule.rules, self._schedule.timeout))

    def _ask(self, message: object) -> int:
        self._send(message)
        return self._reply()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # then no reply comes
            (self._views or Pickler(self._pipe)).dump(message)
            self._pipe.flush()

    def _reply(self, choices: int = 0) -> int:
        """Waits for the bot's reply, and raises `Forfeit` if it is late or is a fault.

        In a match it returns the index of one of `choices` moves. Otherwise it returns the id of
        the process that will listen next.
        """
        byte, reply, busy = bot_process.PICKLE_FOLLOWS, None, self._wait()
        with suppress(IndexError, EOFError, OSError, UnpicklingError):
            if (byte := self._socket.recv(1)[0]) == bot_process.PICKLE_FOLLOWS:
                reply = load(self._pipe)
        if byte < choices:
            if busy > self._schedule.timeout:  # with the processes that it has started
                raise self._stopped(TOO_SLOW.format(self._schedule.timeout))
            return byte
        if not choices and isinstance(reply, int):
            return reply
        if not (choices and isinstance(reply, Forfeit)):
            self._stop()
        if isinstance(reply, NewImport):
            self._imports.append(str(reply))
        raise reply if isinstance(reply, Exception) else self._stopped("ended its process.")

    def _wait(self) -> float:
        """Returns the processor time that the reply took, or stops a bot that has hung.

        Waiting for a processor on a busy machine counts as nothing.
        """
        most_busy, most_idle = self._schedule.hang_limits(is_move=bool(self._views))
        busy, idle, before = 0.0, 0.0, math.inf
        while busy <= most_busy and idle <= most_idle:
            if select([self._socket], [], [], TICK_SECONDS)[0]:
                return busy
            total, can_run = usage(self._process.pid)
            used, before = max(0, total - before), total
            busy, idle = busy + used, idle + (0 if used or can_run else TICK_SECONDS)
            self.scratch.limit_printed()
        self.scratch.stop.touch()
        with suppress(OSError, AttributeError):  # Windows has no such signal, and sees the file
            os.kill(self._listener, signal.SIGUSR1)
        for _ in range(STOPPING_TICKS):
            has_begun = self.scratch.stack.stat().st_size
            time.sleep(TICK_SECONDS)
            if has_begun:
                break
        if not self._views:
            raise self._stopped(f"took longer than {most_busy:g} s to load.", has_hung=True)
        asleep = f"took longer than {most_idle:g} s over a move, asleep or blocked."
        slow = TOO_SLOW.format(self._schedule.timeout)
        raise self._stopped(asleep if idle > most_idle else slow, has_hung=True)

    def _stop(self) -> None:
        if self._process:
            end_process_tree(self._process.pid)
            self._process.join()
            with suppress(OSError), self._socket:
                self._pipe.close()
        self._process, self._views = None, None

    def _stopped(self, error: str, has_hung: bool = False) -> Forfeit:
        """Ends the process, and returns a forfeit that says where the bot was."""
        self._stop()
        tracebacks.register(getattr(self._code, "sources", {}))
        where = tracebacks.of_dump(self.scratch.stack.read_text("ascii", "replace"))
        return Forfeit(error, where, has_hung)


class BotInThisProcess:
    """Runs a bot in the kernel, loaded anew for each match. It cannot stop one that hangs."""

    def __init__(self, schedule: Schedule, code: BotCode) -> None:
        self._timeout, self._code, self.scratch = schedule.timeout, code, Scratch()
        self.end, self.close = self.scratch.take_printed, self.scratch.remove

    def begin(self, seed: int) -> str:
        self.scratch.renew()
        self._path, self._cwd = sys.path[:], Path.cwd()
        self._modules: dict[str, ModuleType] = {}
        with self._as_the_bot():
            self._bot = LoadedBot(self._code, self.scratch, self._timeout)
        seed_all(seed)
        return self.scratch.take_printed()

    def moves(self, questions: Sequence[tuple[View, int]]) -> Iterator[Move]:
        with self._as_the_bot():
            yield from (self._bot.move(*question) for question in questions)

    @contextmanager
    def _as_the_bot(self) -> Iterator[None]:
        """Gives the bot its own output, folder and modules, and takes them away again."""
        path, cwd, modules = sys.path, Path.cwd(), dict(sys.modules)
        sys.path = self._path
        os.chdir(self._cwd)
        sys.modules.update(self._modules)
        try:
            with self.scratch.open_output() as out, redirect_stdout(out), redirect_stderr(out):
                yield
        finally:
            sys.path, self._cwd = path, Path.cwd()
            os.chdir(cwd)
            new = sys.modules.keys() - modules.keys()
            own = [
                name
                for name in new
                if name.startswith(PACKAGE) or is_users_module(sys.modules[name])
            ]
            self._modules = {name: sys.modules.pop(name) for name in [*own, "__main__"]}
            sys.modules["__main__"] = modules["__main__"]
