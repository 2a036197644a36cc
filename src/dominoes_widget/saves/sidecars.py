"""The small files that a folder keeps about a finished match: its review, and the practice on it.

Each has a checksum on its first line and JSON on the second. One whose checksum is wrong counts as
missing, and one that cannot be written is done without.
"""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from .copies import Summary
from .files import read_content, write_atomically
from .format import digest

REVIEWS, PRACTICE = ".dominoes-reviews", ".dominoes-practice"


class Sidecar(NamedTuple):
    """One such file. It is valid only while `basis`, all that it depends on, stays the same."""

    path: Path | None
    basis: str

    def read(self) -> Any:  # noqa: ANN401
        """Returns the stored value, or None if the file is missing, damaged or out of date."""
        with suppress(OSError, ValueError):
            check, _, body = read_content(self.path).partition(b"\n") if self.path else (b"",) * 3
            if check == self._check(body):
                return json.loads(body)
        return None

    def write(self, value: object) -> None:
        """Stores a value, or does nothing if the folder cannot be written."""
        if self.path:
            body = json.dumps(value).encode()
            with suppress(OSError):
                self.path.parent.mkdir(exist_ok=True)
                write_atomically(self.path, self._check(body) + b"\n" + body)

    def _check(self, body: bytes) -> bytes:
        return digest(self.basis.encode() + body).encode()


def sidecar(folder: Path | None, kind: str, match: Summary, seat: int, basis: str = "") -> Sidecar:
    """Returns the file of this kind for one seat of a match. With no folder, it keeps nothing."""
    name = f"{_stem(match)}.{seat}"
    return Sidecar(folder and folder.joinpath(kind, name), f"{name} {basis}")


def delete_sidecars(folder: Path, match: Summary, kept: Iterable[Summary]) -> None:
    """Removes the sidecars of every match on these deals, but for the matches in `kept`."""
    stems = set(map(_stem, kept))
    for path in _starting_with(folder, _stem(match).partition("-")[0]):
        if path.stem not in stems:
            path.unlink(missing_ok=True)


def move_sidecars(old_folder: Path, new_folder: Path, match: Summary) -> None:
    """Moves a match's sidecars to the folder that the match has gone to."""
    for path in _starting_with(old_folder, _stem(match)):
        (target := new_folder / path.parent.name).mkdir(exist_ok=True)
        shutil.move(path, target / path.name)


def _starting_with(folder: Path, start: str) -> Iterator[Path]:
    for kind in REVIEWS, PRACTICE:
        yield from list((folder / kind).glob(f"{start}*"))


def _stem(match: Summary) -> str:
    """Returns a file name for a match. Its id is hashed, since a save could state a path as one."""
    return f"{digest(match.id.encode())}-{digest(match.moves.encode())}"
