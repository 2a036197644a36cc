"""Measuring and ending a process together with all that it has started."""

import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

with suppress(ImportError):  # a browser has no processes
    import psutil


def usage(pid: int) -> tuple[float, bool]:
    """Returns the processor time of a process and its descendants, and whether one can run now."""
    seconds, can_run = 0.0, False
    for process in _process_tree(pid):
        with suppress(psutil.Error):  # it has just ended
            seconds += sum(process.cpu_times()[:4])
            # Other systems call a process running even while it sleeps.
            can_run |= psutil.LINUX and process.status() == psutil.STATUS_RUNNING
    return seconds, can_run


def threads_and_files() -> tuple[int, int] | None:
    """Counts what a fork does not copy: threads, as JAX and Polars start, and open files.

    Returns None where this process cannot safely fork at all. On macOS that is once NumPy has
    loaded, since a fork can then crash in Apple's Accelerate.
    """
    if not hasattr(os, "fork") or (sys.platform == "darwin" and "numpy" in sys.modules):
        return None
    needless = sum(each.__module__.startswith("tqdm") for each in threading.enumerate())
    return (own := psutil.Process()).num_threads() - needless, own.num_fds()


def end_process_tree(pid: int) -> None:
    """Ends a process and its descendants, but never the caller.

    The youngest go first, so that each still has a parent to reap it.
    """
    if pid != os.getpid():
        with suppress(psutil.Error):
            psutil.Process(pid).suspend()  # or it might start another
    for process in reversed([each for each in _process_tree(pid) if each.pid != os.getpid()]):
        with suppress(psutil.Error):
            process.kill()
            end_group(process.pid)
            if process.pid != pid and process.ppid() != pid:
                process.wait(0.1)


def end_group(leader: int) -> None:
    """Ends the processes that one has started, even if it has died."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _process_tree(pid: int) -> list[Any]:
    with suppress(psutil.Error):
        return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    return []
