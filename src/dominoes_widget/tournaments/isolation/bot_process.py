"""The program of a bot's own process. `contestants.BotInOwnProcess` is the other end.

It loads the bot and forks for each match, so every match finds the bot as it was loaded. A fork
would not do that for a bot that keeps a thread or a file open, as JAX and Polars do. Then, or if a
match has changed the bot's files, the process ends after that match. Without a fork, a function
from a cell is only unpickled again, so what it stores in an installed library lasts into its next
match.
"""

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pickle import Unpickler, dumps, load
from socket import socket
from typing import Any

from .loading import Forfeit, Handin, LoadedBot, NewImport, is_users_module, seed_all
from .processes import end_group, end_process_tree, threads_and_files
from .scratch import Scratch

PICKLE_FOLLOWS = 255  # any other first byte of a reply is an index into the legal moves
_UNTOUCHED = 10**9  # a time of last change that no write gives a file


def main(end: socket, scratch: Scratch, folder: Path) -> None:
    """Serves one seat's bot on the socket. `folder` is the notebook's working folder."""
    os.chdir(folder)
    output = scratch.open_output()
    os.dup2(output.fileno(), 1)
    os.dup2(output.fileno(), 2)
    sys.stdout, sys.stderr = output, scratch.open_output()
    tempfile.tempdir = os.environ["TMPDIR"] = str(scratch.own)
    multiprocessing.set_start_method(None, force=True)  # as a script finds it
    _keep_last_stack(scratch)
    _Program(end, scratch).run()


class _Program:
    """Answers each view with a move, and other messages with the id of the process that listens."""

    def __init__(self, end: socket, scratch: Scratch) -> None:
        self._pipe, self._scratch, self._is_playing = end.makefile("rwb"), scratch, False
        self._watched = _this_thread()  # whose imports, since a bot may start threads and processes

    def run(self) -> None:
        """Receives the bot's code, loads it, and plays matches until the process has to end."""
        self._send(bytes(1))
        code, self._imports, rules, timeout = load(self._pipe)
        held = threads_and_files()
        sys.meta_path.insert(0, self)
        _import({"numpy.random"}.intersection(self._imports))
        try:
            bot = LoadedBot(code, self._scratch, timeout)
        except Forfeit as forfeit:
            self._ask(forfeit)
        _import(self._imports)
        if search := sys.modules.get("dominoes_widget.bots.search.evaluation"):
            search.prepare(rules)
        can_fork, is_as_loaded = held and held == threads_and_files(), True
        while is_as_loaded:
            seed = self._ask(os.getpid())
            if can_fork:
                is_as_loaded = self._play_in_a_fork(bot, seed)
                continue
            self._play(bot, seed)
            # Unpickling a function again is far quicker than starting a process.
            has_files = isinstance(code, Handin) or any(
                map(is_users_module, [*sys.modules.values()])
            )
            if is_as_loaded := not has_files:
                bot = LoadedBot(code, self._scratch, timeout)
        self._ask(None)

    def find_spec(self, name: str, *_: object) -> None:
        """Has the match begun again if the bot imports a new module, so that this is not timed.

        Python calls this for each module that is not yet loaded. It never finds one.
        """
        # NumPy's generator must be seeded before a file's first lines draw from it.
        is_wanted = self._is_playing or name == "numpy.random"
        if is_wanted and name not in self._imports and self._watched == _this_thread():
            self._ask(NewImport(name))

    def _play_in_a_fork(self, bot: LoadedBot, seed: int) -> bool:
        """Plays one match in a fork, and returns whether the bot's files are as they were."""
        for path in (paths := [self._scratch.own, *self._scratch.own.rglob("*")]):
            os.utime(path, (_UNTOUCHED, _UNTOUCHED))
        gc.freeze()  # or a collection in the fork would copy every page
        if not (pid := os.fork()):
            try:
                os.setpgid(0, 0)
                self._play(bot, seed)
                os.waitpid(-1, os.WNOHANG)  # raises unless the bot has left a process running
                end_process_tree(os.getpid())
            finally:
                os._exit(0)
        os.waitpid(pid, 0)
        end_group(pid)
        return all(path.exists() and path.stat().st_mtime == _UNTOUCHED for path in paths)

    def _play(self, bot: LoadedBot, seed: int) -> None:
        """Answers one match's views until the referee says that it is over."""
        seed_all(seed)
        self._watched, self._is_playing = _this_thread(), True
        questions = Unpickler(self._pipe)
        self._reply(os.getpid())
        while asked := questions.load():
            try:
                for view, rng_seed in asked:
                    self._send(bytes([view.legal_moves.index(bot.move(view, rng_seed))]))
            except Forfeit as forfeit:
                self._reply(forfeit)
        self._is_playing = False

    def _ask(self, message: object) -> Any:  # noqa: ANN401
        self._reply(message)
        return load(self._pipe)

    def _reply(self, message: object) -> None:
        self._send(bytes([PICKLE_FOLLOWS]) + dumps(message))

    def _send(self, reply: bytes) -> None:
        for stream in sys.stdout, sys.stderr:  # a file may have put a buffered one there
            with suppress(Exception):
                stream.flush()
        self._pipe.write(reply)
        self._pipe.flush()


def _import(names: Iterable[str]) -> None:
    for name in names:
        with suppress(BaseException):  # the bot's own import will raise it again
            import_module(name)


def _keep_last_stack(scratch: Scratch) -> None:
    """Has the process write where it was, if it crashes or is told to stop."""
    stack = os.open(scratch.stack, os.O_WRONLY)
    faulthandler.enable(stack, all_threads=False)

    def wait_to_be_stopped() -> None:
        while not scratch.stop.exists():
            time.sleep(0.1)
        faulthandler.dump_traceback(stack)

    if sys.platform == "win32":  # which has no signal for it
        threading.Thread(target=wait_to_be_stopped, daemon=True).start()
    else:
        faulthandler.register(signal.SIGUSR1, stack, all_threads=False)


def _this_thread() -> tuple[int, int]:
    return os.getpid(), threading.get_ident()
