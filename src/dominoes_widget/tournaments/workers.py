"""The tournament's own processes, in which no bot can stop the others or outlive the run."""

import os
import signal
import sys
import tempfile
import time
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import loky
import psutil

from .journal import Journal
from .referee import BATCH_SECONDS, Log
from .runners import Done, Runner, some_done
from .schedule import Batch

IDLE_SECONDS = 20  # after which a worker whose kernel was killed goes away by itself


class OnOwnWorkers(Runner):
    def __init__(self, jobs: int | None) -> None:
        self.capacity = jobs or loky.cpu_count()
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        journals = (Journal(Path(self._folder.name, str(job))) for job in range(self.capacity))
        self._workers = list(map(_Worker, journals))

    def start(self, batch: Batch) -> None:
        next(worker for worker in self._workers if not worker.future).start(batch)

    def collect(self) -> Done:
        some_done(worker.future for worker in self._workers if worker.future)
        return [worker.result() for worker in self._workers if worker.is_done()]

    def close(self) -> Done:
        with self._folder:
            for worker in self._workers:
                worker.stop()
            busy = [worker for worker in self._workers if worker.future]
            return [(worker.batch, worker.journal.recovered(worker.batch)[0]) for worker in busy]


class _Worker:
    """A loky executor of one process: when a process dies, loky gives up all that shared it."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.future: Future[Log] | None = None
        self._executor: loky.ProcessPoolExecutor | None = None
        self._descendants: set[psutil.Process] = set()

    def start(self, batch: Batch) -> None:
        self.batch, self._next_look = batch, time.monotonic() + 1.5 * BATCH_SECONDS
        self.journal.clear()
        if self._executor is None:
            settings = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "agg"}
            self._executor = loky.ProcessPoolExecutor(
                1, timeout=IDLE_SECONDS, initializer=_detach, env=settings
            )
        self.future = self._executor.submit(self.journal.play, batch)

    def is_done(self) -> bool:
        if not self.future or self.future.done():
            return bool(self.future)
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + BATCH_SECONDS
        # loky does not see a death while a bot's child process holds the worker's pipe open.
        pid = self.journal.pid
        return pid is not None and not self._look_at(pid)

    def result(self) -> tuple[Batch, Log]:
        future, self.future = self.future, None
        assert future
        if future.done() and not isinstance(future.exception(), loky.BrokenProcessPool):
            return self.batch, future.result()
        self.stop()
        log, forfeit = self.journal.recovered(self.batch)
        if forfeit:
            log.add_verdict(forfeit)
        return self.batch, log if log.verdicts else future.result()  # no bot ran: loky says why

    def stop(self) -> None:
        if not self._executor:
            return
        if pid := self.journal.pid:
            is_ours = self._look_at(pid) or not _is_running(pid)
            if is_ours and sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(pid, signal.SIGKILL)
        while self._descendants:
            with suppress(psutil.Error):
                self._descendants.pop().kill()
        self._executor.shutdown(kill_workers=True)
        self._executor = None

    def _look_at(self, pid: int) -> bool:
        """Whether the worker lives. Notes its descendants, which cannot be found once it dies."""
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if _is_running(pid) and psutil.Process() in process.parents():
                self._descendants.update(process.children(recursive=True))
                return True
        return False


def _is_running(pid: int) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    return False


def _detach() -> None:
    """Cuts a worker off from the caller's terminal, and gives it a process group to be ended."""
    if sys.platform != "win32":
        os.setpgid(0, 0)
    os.environ.pop("JPY_SESSION_NAME", None)  # a table in a hand-in must not open our saved match
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
