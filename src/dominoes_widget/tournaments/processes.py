"""Starting a clean Python process, exchanging messages with it, and ending all that it started."""

import math
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from pickle import Pickler, UnpicklingError, load
from tempfile import TemporaryFile
from typing import IO, Any

MAX_PRINTED = 4000  # characters kept of what a bot prints

_SETTINGS = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # so that a set of strings has one order in every process
    "PYTHONIOENCODING": "utf-8:replace",
    "PYTHONUNBUFFERED": "1",
}
_START = "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; import {} as m; m.main()"
_MAX_OUTPUT_BYTES = 4 * MAX_PRINTED

abandoned = threading.Event()  # set in a worker once its tournament has gone


class Channel:
    def __init__(self, reader: IO[bytes], writer: IO[bytes]) -> None:
        self.reader, self.writer = reader, writer

    @staticmethod
    def to_parent() -> "Channel":
        """Takes the pipes off the standard streams, where `print` and `input` would reach them."""
        channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        return channel

    def send(self, message: object, pickler: Pickler | None = None) -> None:
        (pickler or Pickler(self.writer)).dump(message)
        self.writer.flush()

    def receive(self) -> Any:  # noqa: ANN401
        """Raises `EOFError` if the other process has ended."""
        try:
            return load(self.reader)
        except (OSError, UnpicklingError):
            raise EOFError from None


class Process(Channel):
    """Runs a module's `main`. It is a new interpreter, so it has none of this one's memory.

    A thread ends it at `deadline`, which works even if it holds the GIL or catches every error.
    """

    def __init__(self, module: str) -> None:
        self.deadline, self.is_overdue = math.inf, False
        self._output, self._is_closed = TemporaryFile(buffering=0), threading.Event()  # noqa: SIM115
        # Without the notebook's name, a table in a hand-in cannot open the teacher's saved match.
        environment = {k: v for k, v in os.environ.items() if k != "JPY_SESSION_NAME"}
        folders = [str(Path(folder).absolute()) for folder in sys.path]
        self._popen = subprocess.Popen(
            [sys.executable, "-c", _START.format(module), *folders],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._output,
            env=environment | _SETTINGS,
            start_new_session=True,  # these two keep the terminal's Ctrl+C from it
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._popen.stdout and self._popen.stdin  # noqa: PT018
        super().__init__(self._popen.stdout, self._popen.stdin)
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def take_printed(self) -> str:
        """The start of its output since the last call. The process must be idle."""
        if not self._output.tell():
            return ""
        self._output.seek(0)
        text = self._output.read(_MAX_OUTPUT_BYTES).decode(errors="replace")
        self._output.truncate(self._output.seek(0))
        return text.replace(os.linesep, "\n")[:MAX_PRINTED]

    def failure(self) -> RuntimeError:
        return RuntimeError(f"A process of the tournament ended.\n{self.take_printed()}".strip())

    def hang_up(self) -> None:
        with suppress(OSError):
            self.writer.close()

    def close(self) -> str:
        """Ends it and all that it started, and returns what it had printed."""
        self._is_closed.set()
        self._watcher.join()
        self.hang_up()
        self.reader.close()
        with self._output:
            return self.take_printed()

    def _watch(self) -> None:
        while not (self._is_closed.wait(0.05) or abandoned.is_set()):
            if time.monotonic() > self.deadline:
                self.is_overdue = True
                break
            if self._output.tell() > 100 * _MAX_OUTPUT_BYTES:  # a bot may print in an endless loop
                self._output.truncate(self._output.seek(_MAX_OUTPUT_BYTES))
        end_descendants(self._popen.pid)
        end_group(self._popen.pid)
        self._popen.kill()
        self._popen.wait()


def end_descendants(pid: int) -> None:
    """The youngest first, so that each still has a parent to reap it."""
    import psutil

    with suppress(psutil.Error):
        for process in reversed(psutil.Process(pid).children(recursive=True)):
            with suppress(psutil.Error):
                process.kill()
                end_group(process.pid)
                process.wait(0.1)


def end_group(leader: int) -> None:
    """Ends the processes that one has started, even if it has died."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
