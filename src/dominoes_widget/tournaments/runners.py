"""Sharing tasks out among referees: in the tournament's own processes, or on an executor."""

import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import closing, suppress
from itertools import islice
from queue import Empty, SimpleQueue

from . import worker
from .processes import Process
from .referee import Played, Referee, Task
from .schedule import Schedule

EXECUTOR_BACKLOG = 256
POLL_SECONDS = 0.2  # in a wait with no timeout, Windows would not deliver an interrupt
CLOSING_SECONDS = 2


class OnOwnWorkers:
    def __init__(self, schedule: Schedule, jobs: int) -> None:
        self._schedule, self._jobs = schedule, jobs
        self._readers: dict[Process, threading.Thread] = {}
        self._news = SimpleQueue[tuple[Process, Played | EOFError | None]]()

    def play(self, tasks: Iterable[Task]) -> Iterator[Played]:
        waiting, idle, busy = iter(tasks), list(self._readers)[::-1], 0
        while True:
            for task in islice(waiting, self._jobs - busy):
                (idle.pop() if idle else self._new_worker()).send(task)
                busy += 1
            if not busy:
                return
            try:
                process, news = self._news.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if isinstance(news, EOFError):
                raise process.failure()
            if news:
                yield news
            else:
                idle.append(process)
                busy -= 1

    def close(self) -> None:
        for process in self._readers:
            process.hang_up()  # at which it ends its bots and clears their files away
        deadline = time.monotonic() + CLOSING_SECONDS
        for process, reader in self._readers.items():
            reader.join(deadline - time.monotonic())
            process.close()

    def _new_worker(self) -> Process:
        def read() -> None:
            with suppress(EOFError, ValueError):  # the second if the pipe has been closed here
                while True:
                    self._news.put((process, process.receive()))
            self._news.put((process, EOFError()))

        process = Process(worker.__name__)
        (reader := threading.Thread(target=read, daemon=True)).start()
        self._readers[process] = reader
        process.send(self._schedule)
        return process


class OnExecutor:
    def __init__(self, schedule: Schedule, executor: Executor) -> None:
        self._schedule, self._executor = schedule, executor
        self._running: set[Future[list[Played]]] = set()

    def play(self, tasks: Iterable[Task]) -> Iterator[Played]:
        waiting = iter(tasks)
        while True:
            for task in islice(waiting, EXECUTOR_BACKLOG - len(self._running)):
                self._running.add(self._executor.submit(_play, self._schedule, task))
            if not self._running:
                return
            done, self._running = wait(self._running, POLL_SECONDS, FIRST_COMPLETED)
            for future in done:
                yield from future.result()

    def close(self) -> None:
        for future in self._running:
            future.cancel()


def _play(schedule: Schedule, task: Task) -> list[Played]:
    with closing(Referee(schedule)) as referee:
        return list(referee.play([task]))
