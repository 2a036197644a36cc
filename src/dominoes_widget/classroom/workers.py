"""Running fixtures in other processes, so that no bot can take the tournament down with it."""

import faulthandler
import os
import socket
import tempfile
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import loky

from ..game.moves import Move
from .referee import Fixture, Verdict, referee, too_slow

Results: TypeAlias = Generator[tuple[int, Verdict], None, None]

LOADING_SECONDS = 60  # a bot's own imports are not on its clock
IDLE_SECONDS = 20  # after which a worker whose kernel was killed goes away by itself
EXECUTOR_BACKLOG = 512


def on_own_workers(fixtures: Iterable[Fixture], jobs: int) -> Results:
    waiting = enumerate(fixtures)
    running: dict[Future[Verdict], tuple[int, _Worker]] = {}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        for job, (index, fixture) in enumerate(islice(waiting, jobs)):
            worker = _Worker(Path(folder, str(job)))
            stack.callback(worker.stop)
            running[worker.start(fixture)] = index, worker
        while running:
            for future in _some_done(running):
                index, worker = running.pop(future)
                verdict = worker.verdict(future)
                for next_index, fixture in islice(waiting, 1):
                    running[worker.start(fixture)] = next_index, worker
                yield index, verdict


def on_executor(fixtures: Iterable[Fixture], executor: Executor) -> Results:
    waiting, caller = enumerate(fixtures), _this_process()
    running: dict[Future[Verdict], int] = {}
    try:
        while True:
            for index, fixture in islice(waiting, EXECUTOR_BACKLOG - len(running)):
                running[executor.submit(_play_unguarded, fixture, caller)] = index
            if not running:
                return
            for future in _some_done(running):
                yield running.pop(future), future.result()
    finally:
        for future in running:
            future.cancel()


def _some_done(futures: Iterable[Future[Verdict]]) -> set[Future[Verdict]]:
    # With no timeout, Windows would not deliver an interrupt.
    return wait(list(futures), timeout=0.5, return_when=FIRST_COMPLETED).done


def _this_process() -> tuple[str, int]:
    return socket.gethostname(), os.getpid()


def _play_unguarded(fixture: Fixture, caller: tuple[str, int]) -> Verdict:
    return referee(fixture, owns_process=caller != _this_process())


class _Worker:
    """A loky executor of one process: when a process dies, loky gives up all that shared it.

    The process notes each turn in a journal, so that its death can be laid at the right door.
    """

    def __init__(self, journal: Path) -> None:
        self._journal = journal
        self._executor: loky.ProcessPoolExecutor | None = None

    def start(self, fixture: Fixture) -> Future[Verdict]:
        self._fixture = fixture
        self._journal.write_bytes(b"")
        if self._executor is None:
            one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
            self._executor = loky.ProcessPoolExecutor(1, timeout=IDLE_SECONDS, env=one_thread)
        future: Future[Verdict] = self._executor.submit(_play_guarded, fixture, self._journal)
        return future

    def verdict(self, future: Future[Verdict]) -> Verdict:
        try:
            return future.result()
        except loky.BrokenProcessPool as error:
            self.stop()
            lines = self._journal.read_text(errors="replace").splitlines()
            turns = [line.split()[1:] for line in lines if line.startswith("turn ")]
            if not turns:
                raise  # it died before any bot's code ran
            trace = "\n".join(line for line in lines if not line.startswith("turn "))
            timed_out = trace.startswith("Timeout")
            fault = too_slow(self._fixture.timeout) if timed_out else "ended its process."
            moves = tuple(Move(turn[1]) for turn in turns if turn[1:])
            return Verdict(1 - int(turns[-1][0]), fault, trace or str(error), moves)

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
        self._executor = None


def _play_guarded(fixture: Fixture, journal_path: Path) -> Verdict:
    with journal_path.open("ab", buffering=0) as journal:
        faulthandler.enable(journal)
        wind_up = _watchdog(journal.fileno())
        turns = 0

        def on_turn(side: int, last_move: Move | None) -> None:
            nonlocal turns
            turns += 1
            journal.write(f"turn {side} {last_move or ''}\n".encode())
            is_loading = turns <= len(fixture.pickled_bots)
            wind_up(LOADING_SECONDS if is_loading else fixture.timeout)

        try:
            return referee(fixture, owns_process=True, on_turn=on_turn)
        finally:
            faulthandler.cancel_dump_traceback_later()
            faulthandler.disable()


def _watchdog(file: int) -> Callable[[float], None]:
    """Ends the process, with a traceback, a little after the seconds last allowed have run out.

    It is a C thread, so it also stops a bot that holds the GIL or catches every exception.
    """
    deadline = 0.0

    def wind_up(seconds: float) -> None:
        nonlocal deadline
        # Winding it costs more than a simple bot's move, so the slack is used up first.
        if not seconds <= deadline - time.monotonic() <= 1.1 * seconds:
            faulthandler.dump_traceback_later(1.1 * seconds, exit=True, file=file)
            deadline = time.monotonic() + 1.1 * seconds

    return wind_up
