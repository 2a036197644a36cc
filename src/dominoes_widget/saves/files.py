"""Reading and writing files so that none is ever half written."""

import errno
import os
import secrets
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..game.wording import quoted
from .format import MAX_BYTES

MAX_NAME_BYTES = 255
RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)
_DRAFT = ".{}.dominoes.tmp"


def read_path(path: object) -> Path:
    """Checks a path that a user gave, and returns it in full, so `os.chdir` cannot move it."""
    refusal = f"{quoted(path)} is not the path of a file"
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise ValueError(f"{refusal}. Give one like 'match.json'.")
    try:
        if str(path).startswith("~"):  # Windows expands any "~name", with or without such a user
            Path(Path(path).parts[0]).expanduser().stat()
        resolved = Path(os.path.realpath(Path(path).expanduser()))
    except (RuntimeError, FileNotFoundError):
        raise ValueError(f"{refusal}: its ~ names no home folder. Yours is '~/'.") from None
    if any(len(os.fsencode(part)) > MAX_NAME_BYTES for part in resolved.parts):
        raise ValueError(f"{refusal}: a name in it is longer than {MAX_NAME_BYTES} bytes.")
    try:
        resolved.stat()
    except OSError as error:
        if error.errno in (errno.ELOOP, errno.ENAMETOOLONG):
            raise ValueError(f"{refusal}: {cause(error).lower()}.") from None
        return resolved
    if resolved.is_dir():
        raise ValueError(f"{refusal}, but of a folder. Give one like 'match.json'.")
    return resolved


def read_content(path: Path) -> bytes:
    """Returns a file's bytes, but no more than it takes to see that it is over the size limit."""
    if path.exists() and not path.is_file():
        raise OSError("it is not a plain file")  # and reading a pipe would never return
    with path.open("rb") as file:
        return file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)


def write_atomically(path: Path, content: bytes) -> None:
    """Replaces a file's content in one step, so that a crash leaves the old or the new."""
    try:
        # A rename would get past a read-only file, or put a plain file in place of a device.
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is not writable")
        clear_drafts(path.parent, os.getpid())
        pauses = list(RETRY_PAUSES)
        while error := _replace_from_draft(path, content):
            if not pauses:
                raise error
            time.sleep(pauses.pop(0))
    except OSError as error:
        raise OSError(error.errno, cause(error), str(path)) from None


def _replace_from_draft(path: Path, content: bytes) -> OSError | None:
    """Writes a temporary file and renames it to `path`. Returns any error that is worth a retry.

    Windows will not replace a file that another process has open, and another process may have
    cleared the draft away.
    """
    draft = path.with_name(_DRAFT.format(secrets.token_hex(6)))
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        try:
            os.replace(draft, path)  # noqa: PTH105
        except (PermissionError, FileNotFoundError) as error:
            return error
        return None
    finally:
        with suppress(OSError):
            draft.unlink()


@cache
def clear_drafts(folder: Path, _process: int) -> None:
    """Removes the temporary files that killed processes left, once for each folder and process.

    A live writer whose draft is removed writes another.
    """
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("*")):
            draft.unlink(missing_ok=True)


def cause(error: OSError) -> str:
    """Returns what the system says went wrong, to go inside a sentence."""
    return (error.strerror or str(error)).rstrip(".")
