"""Taking a notebook's saves along when the notebook is renamed or moved.

JupyterLab gives a name such as `Untitled.ipynb` to the next new notebook as soon as it is free, so
a name does not tell whose saves these are. A hidden file beside them holds their notebook's inode
number, which a rename keeps and a copy does not. It holds its own too, since some drives number
their files anew at each mount, and then neither says anything.
"""

import secrets
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from . import departures
from .library import Copy, free_path, read_copies
from .locking import IN_BROWSER, locked
from .names import ARCHIVE_SUFFIX, arguments_in, renamed_for, short
from .sidecars import move_sidecars


def inode_of(notebook: Path) -> int:
    """Returns a file's inode number, or 0 if it is missing or its network drive gives none."""
    with suppress(OSError):
        return 0 if IN_BROWSER else notebook.stat().st_ino  # a browser numbers files as it goes
    return 0


def claim(notebook: Path) -> None:
    """Marks the saves that are named after this notebook as this very file's."""
    with suppress(OSError):
        if inode_of(notebook) and not was_claimed_by(notebook, notebook):
            (file := _claim_file(notebook)).touch()
            file.write_bytes(_inodes(notebook, file))


def was_claimed_by(old: Path, notebook: Path) -> bool:
    """Whether the saves named after `old` belong to the file that is now at `notebook`."""
    with suppress(OSError):
        return _claim_file(old).read_bytes() == _inodes(notebook, _claim_file(old))
    return False


def set_aside_anothers_saves(notebook: Path) -> None:
    """Frees this notebook's name of saves that belong to another notebook in its folder.

    That one had this name, and was renamed while no kernel was watching. Its saves are not given
    to it, since inode numbers are used again. They get a name of their own, and are offered.
    """
    if not _claim_file(notebook).exists() or was_claimed_by(notebook, notebook):
        return
    if any(was_claimed_by(notebook, other) for other in notebook.parent.glob("*.ipynb")):
        names = (notebook.with_stem(f"earlier-{n}-{notebook.stem}") for n in count(1))
        with suppress(OSError):
            move_saves(notebook, next(name for name in names if not saves_of(name)))


def saves_of(notebook: Path) -> list[Path]:
    """Returns the files that a notebook's tables would open, in whatever letter case they lie."""
    usual = filter(arguments_in, notebook.parent.glob("*.json"))
    return sorted(filter(Path.exists, {renamed_for(path, notebook) for path in usual}))


def move_saves(old: Path, new: Path) -> None:
    """Gives the saves and the archive of the notebook that was at `old` to the one at `new`.

    A file that is in the way goes into the archive, so nothing is overwritten.
    """
    with locked(old.parent):
        files, old_archive = saves_of(old), _archive(old)
        _record_move(list(read_copies([*files, *old_archive.glob("*.json")])), old, new)
        # Each goes by way of a name of its own. On a disk that ignores letter case, the old and
        # the new name may be one file, which would otherwise seem to be in its own way.
        if old_archive.is_dir():
            halfway = shutil.move(old_archive, _halfway(new, ARCHIVE_SUFFIX))
            for file in list(Path(halfway).iterdir()):
                _archive_file(file, new)
            Path(halfway).rmdir()
        for file in files:
            halfway, target = shutil.move(file, _halfway(new, ".json")), renamed_for(file, new)
            if target.exists():
                _archive_file(target, new)
            Path(halfway).rename(target)
        _claim_file(old).unlink(missing_ok=True)
    claim(new)


def _record_move(copies: list[Copy], old: Path, new: Path) -> None:
    for copy in copies:
        departures.add_moved(new.parent, copy.summary, short(new.stem))
        if old.parent != new.parent:
            departures.add_moved(old.parent, copy.summary, "")
            move_sidecars(old.parent, new.parent, copy.summary)


def _archive_file(file: Path, notebook: Path) -> None:
    (archive := _archive(notebook)).mkdir(exist_ok=True)
    file.rename(free_path(archive / file.name))


def _halfway(notebook: Path, suffix: str) -> Path:
    """Returns a free name that Matches still lists, should the kernel die in mid-move."""
    return notebook.with_name(f"moving-{secrets.token_hex(4)}{suffix}")


def _archive(notebook: Path) -> Path:
    return notebook.with_name(short(notebook.stem) + ARCHIVE_SUFFIX)


def _inodes(notebook: Path, claim_file: Path) -> bytes:
    return b"%d %d" % (inode_of(notebook), inode_of(claim_file))


def _claim_file(notebook: Path) -> Path:
    return notebook.with_name(f".{short(notebook.stem)}.dominoes-notebook")
