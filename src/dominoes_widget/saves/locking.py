"""Keeping other kernels, and interrupts, from coming between a check of a file and its write."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

LOCK_SECONDS = 2
IN_BROWSER = sys.platform == "emscripten"  # as in JupyterLite


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds the folder's lock, where its drive has locks. Raises `OSError` if it is gone."""
    if not folder.is_dir():  # filelock would make it again
        raise OSError("its folder is gone")
    if IN_BROWSER:  # where a lock file, once made, is never released
        yield
        return
    from filelock import FileLock

    with _interrupts_delayed(), ExitStack() as stack:
        # Some network drives have no locks, and others keep a dead process's. Saving without one
        # beats not saving. A timeout is an OSError too.
        with suppress(OSError, NotImplementedError):
            stack.enter_context(FileLock(folder / ".dominoes.lock", LOCK_SECONDS))
        yield


@contextmanager
def _interrupts_delayed() -> Iterator[None]:
    """Holds back an interrupt, which could otherwise leave a lock held until the kernel ends."""
    usual = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(usual):
        yield
        return
    received: list[int] = []
    try:
        signal.signal(signal.SIGINT, lambda number, _: received.append(number))
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if received:
            usual(signal.SIGINT, None)
