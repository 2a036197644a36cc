"""Sharing batches out, and the two places to play them that cannot stop a bot."""

import os
import random
import socket
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from . import hooks
from .referee import Log, Referee
from .schedule import Batch

Done: TypeAlias = list[tuple[Batch, Log]]

EXECUTOR_BACKLOG = 256
_one_batch_at_a_time = threading.Lock()


class Runner(ABC):
    """Somewhere to play batches, up to `capacity` at once."""

    capacity = 1

    @abstractmethod
    def start(self, batch: Batch) -> None: ...

    @abstractmethod
    def collect(self) -> Done:
        """The batches that are done, after a short wait at most."""

    @abstractmethod
    def close(self) -> Done:
        """Stops all work, and returns what unfinished batches had played."""

    def play(self, batches: Iterable[Batch], on_done: Callable[[Batch, Log], None]) -> None:
        fresh, handed_back, running = iter(batches), deque[Batch](), 0
        while True:
            while running < self.capacity and (
                batch := handed_back.popleft() if handed_back else next(fresh, None)
            ):
                self.start(batch)
                running += 1
            if not running:
                return
            for batch, log in self.collect():
                running -= 1
                on_done(batch, log)
                rest = batch.numbers[len(log.verdicts) :]
                halves = rest[: len(rest) // 2], rest[len(rest) // 2 :]
                handed_back.extend(replace(batch, numbers=half) for half in halves if half)


class InProcess(Runner):
    """For a browser, which has no other processes."""

    def start(self, batch: Batch) -> None:
        self._batch = batch

    def collect(self) -> Done:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        try:
            return [(self._batch, Referee(self._batch, owns_process=True).run())]
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)

    def close(self) -> Done:
        return []


class OnExecutor(Runner):
    capacity = EXECUTOR_BACKLOG

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._running: dict[Future[Log], Batch] = {}
        self._hooks = ExitStack()
        self._hooks.enter_context(hooks.installed())  # its workers may be our own threads

    def start(self, batch: Batch) -> None:
        self._running[self._executor.submit(_play, batch, _this_process())] = batch

    def collect(self) -> Done:
        return [(self._running.pop(future), future.result()) for future in some_done(self._running)]

    def close(self) -> Done:
        with self._hooks:
            for future in self._running:
                future.cancel()
        return []


def some_done(futures: Iterable[Future[Log]]) -> set[Future[Log]]:
    # With no timeout, Windows would not deliver an interrupt.
    return wait(list(futures), timeout=0.2, return_when=FIRST_COMPLETED).done


def _this_process() -> tuple[str, int]:
    return socket.gethostname(), os.getpid()


def _play(batch: Batch, caller: tuple[str, int]) -> Log:
    if caller == _this_process():
        return Referee(batch, owns_process=False).run()
    with _one_batch_at_a_time:  # a worker's threads share its modules and random generators
        return Referee(batch, owns_process=True).run()
