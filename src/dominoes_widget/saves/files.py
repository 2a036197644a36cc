"""Reading and writing files so that none is ever half written."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..game.wording import quoted
from .format import MAX_BYTES, Save
from .reader import read_save

LOCK_SECONDS = 2


def read_path(path: object) -> Path:
    """The path in full, so that a later `os.chdir` cannot move it."""
    if isinstance(path, str | os.PathLike) and "\0" not in str(path):
        resolved = Path(path).expanduser().resolve()
        if not resolved.is_dir():
            return resolved
    raise ValueError(f"{quoted(path)} is not the path of a file. Give one like 'match.json'.")


def read_content(path: Path) -> bytes:
    """No more than it takes to see that a file is over the limit."""
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)


def load(path: Path) -> Save:
    return read_save(read_content(path), str(path))


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(6)}.dominoes.tmp")
    try:
        # A rename would get past a read-only file, or put a plain file in place of a device.
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is not writable")
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other kernels from writing between our check of the file and our write."""
    from filelock import FileLock

    with ExitStack() as stack:
        # Some network drives have no locks. Saving without one beats not saving.
        with suppress(NotImplementedError):
            stack.enter_context(FileLock(path.with_name(f".{path.name}.lock"), LOCK_SECONDS))
        yield
