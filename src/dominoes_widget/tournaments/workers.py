"""Sharing tasks out to workers, on this machine or through the caller's executor.

A worker is a referee in a new interpreter, which has none of the notebook's memory or threads.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from queue import SimpleQueue
from shutil import rmtree
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

from .isolation.processes import end_process_tree
from .referee import MatchResult, Referee, Task
from .schedule import Schedule

MOST_JOBS = 8  # by default, since a container may have few of the cores that it sees
EXECUTOR_BACKLOG = 256
MAX_TEMP_PATH = 30  # bytes
POLL_SECONDS = 0.2  # in a wait with no timeout, Windows would not deliver an interrupt
_SETTINGS = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "POLARS_MAX_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # so that a set of strings has one order in every process
}
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as m; m.main()"


class Runner:
    """Runs tasks side by side, and gives their results in the tasks' order, whatever the timing."""

    def __init__(self, schedule: Schedule, jobs: int | None, executor: Executor | None) -> None:
        self._schedule, self._executor = schedule, executor
        self._most = EXECUTOR_BACKLOG if executor else jobs or min(os.cpu_count() or 1, MOST_JOBS)
        self._futures = deque[Future[list[MatchResult]]]()
        self._threads = ThreadPoolExecutor(self._most)
        self._workers: dict[Worker, Future[list[MatchResult]]] = {}  # each with its last task

    def play(self, tasks: Iterable[Task]) -> Iterator[MatchResult]:
        """Runs the tasks, and yields each match's result."""
        for task in tasks:
            if self._executor:
                self._futures.append(self._executor.submit(_on_new_worker, self._schedule, task))
            elif sys.platform != "emscripten":
                idle = (worker for worker, last in self._workers.items() if last.done())
                worker = next(idle, None) or Worker(self._schedule)
                self._workers[worker] = self._threads.submit(worker.play, task)
                self._futures.append(self._workers[worker])
            else:  # a browser has no processes or threads
                with closing(Referee(self._schedule)) as referee:
                    yield from referee.play(task)
            yield from self._until_running(self._most - 1)
        yield from self._until_running(0)

    def close(self) -> list[MatchResult]:
        """Ends the workers, and returns what was played and not yet given."""
        for future in self._futures:
            future.cancel()
        for worker in self._workers:
            worker.close()
        self._threads.shutdown()
        done = [each for each in self._futures if each.done() and not each.cancelled()]
        return [played for each in done if not each.exception() for played in each.result()]

    def _until_running(self, most: int) -> Iterator[MatchResult]:
        """Yields the results that are ready, until at most this many tasks are running."""
        while True:
            running = [future for future in self._futures if not future.done()]
            while self._futures and self._futures[0] not in running:
                yield from self._futures.popleft().result()
            if len(running) <= most:
                return
            wait(running, POLL_SECONDS, FIRST_COMPLETED)


def _on_new_worker(schedule: Schedule, task: Task) -> list[MatchResult]:
    with closing(Worker(schedule)) as worker:
        return worker.play(task)


def _short_temp_folder() -> str | None:
    """Returns /tmp if the usual folder's path is too long for multiprocessing's sockets in it.

    A socket's path may have about 100 bytes, and a bot's own lie several folders down.
    """
    is_long = len(os.fsencode(gettempdir())) > MAX_TEMP_PATH
    return "/tmp" if is_long and os.name == "posix" and os.access("/tmp", os.W_OK) else None


class Worker:
    """A referee in a process of its own, as the notebook's process sees it."""

    def __init__(self, schedule: Schedule) -> None:
        self._is_closed = False
        self._scratch = TemporaryDirectory(dir=_short_temp_folder(), ignore_cleanup_errors=True)
        # Without the notebook's name, a table in a hand-in cannot open the teacher's saved match.
        environment = {k: v for k, v in os.environ.items() if k != "JPY_SESSION_NAME"}
        self._process: Any = subprocess.Popen(
            [sys.executable, "-c", _START, *(str(Path(each).absolute()) for each in sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment | _SETTINGS | {"TMPDIR": self._scratch.name},
            start_new_session=True,  # these two keep the terminal's Ctrl+C from it
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._send(schedule)

    def play(self, task: Task) -> list[MatchResult]:
        """Returns a task's results, or those so far if the worker is closed meanwhile."""
        played = []
        try:
            self._send(task)
            while (each := pickle.load(self._process.stdout)) and not self._is_closed:
                played.append(each)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            if not self._is_closed:
                raise RuntimeError(f"A process of the tournament ended. {self.close()}") from None
        return played

    def close(self) -> str:
        """Ends it and all that it started, and returns any error that it printed."""
        if self._is_closed:
            return ""
        self._is_closed = True
        end_process_tree(self._process.pid)
        with self._scratch, suppress(OSError), self._process:
            return str(self._process.stderr.read().decode(errors="replace"))
        return ""

    def _send(self, message: object) -> None:
        pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()


def main() -> None:
    """Runs in a worker's process: it reads tasks from one pipe, and writes results to another."""
    del sys.argv[1:]
    # The pipes leave the standard streams, where a bot's `print` and `input` would reach them.
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    referee, tasks = Referee(pickle.load(reader)), SimpleQueue[Task]()

    def listen() -> None:
        with suppress(EOFError):
            while True:
                tasks.put(pickle.load(reader))
        end_process_tree(os.getpid())  # the kernel has been killed
        rmtree(os.environ["TMPDIR"], ignore_errors=True)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        for played in chain(referee.play(tasks.get()), [None]):
            pickle.dump(played, writer)
            writer.flush()
