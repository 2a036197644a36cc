"""Keeping other kernels, and interrupts, from coming between a check of a file and its write."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

LOCK_SECONDS = 2
IN_BROWSER = sys.platform == "emscripten"  # as in JupyterLite


@contextmanager
def locked(path: Path) -> Iterator[None]:
    if IN_BROWSER:  # where a lock file, once made, is never released
        yield
        return
    from filelock import FileLock, Timeout

    with _interrupts_delayed(), ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path.with_name(f".{path.name}.lock"), LOCK_SECONDS))
        except Timeout:
            raise OSError("another program has it locked") from None
        except (OSError, NotImplementedError):
            pass  # Some network drives have no locks. Saving without one beats not saving.
        yield


@contextmanager
def _interrupts_delayed() -> Iterator[None]:
    """An interrupt in the middle of taking a lock could leave it held until the kernel ends."""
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
