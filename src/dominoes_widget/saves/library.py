"""The matches saved in a folder and in its archives. Only `delete` removes one.

A notebook's archive is a subfolder with a file for each match that its tables have replaced.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from . import departures
from .copies import Summary, read_copy, read_summary, summary
from .decoding import decode
from .files import read_content, write_atomically
from .format import Save
from .locking import locked
from .names import ARCHIVE_SUFFIX, archive_of, is_tables_own, library_of
from .sidecars import delete_sidecars

RECENT = 10  # files that a table reads on opening, so that a full folder does not slow it
RECENT_BYTES = 300_000  # far more than a match to the highest target needs


class Copy(NamedTuple):
    """One file that holds a match."""

    path: Path
    summary: Summary

    def load(self) -> Save:
        return read_copy(read_content(self.path), self.path)


def matches_in(folder: Path) -> list[list[Copy]]:
    """Returns a list of copies for each match in a folder, the newest match first.

    Each list begins with the match's latest state. A table's untouched deal is left out.
    """
    by_id: dict[str, list[list[Copy]]] = defaultdict(list)
    for copy in (*read_copies(_saves_in(folder)), *archived(folder)):
        known = by_id[copy.summary.id]
        if later := next(
            (each for each in known if each[0].summary.supersedes(copy.summary)), None
        ):
            later.append(copy)
            continue
        older = [each for each in known if copy.summary.supersedes(each[0].summary)]
        known[:] = [each for each in known if each not in older]
        known.append([copy, *(old for each in older for old in each)])
    matches = [
        copies
        for known in by_id.values()
        for copies in known
        if copies[0].summary.is_played or not copies[0].summary.is_from_table
    ]
    return sorted(matches, key=lambda copies: -copies[0].summary.saved_at)


def recent(folder: Path) -> list[Copy]:
    """Returns the few saves that were written last, leaving out the archives."""
    written = {}
    for file in _saves_in(folder):
        with suppress(OSError):
            if (stat := file.stat()).st_size < RECENT_BYTES:
                written[file] = stat.st_mtime
    return list(read_copies(sorted(written, key=written.__getitem__)[-RECENT:]))


def archived(folder: Path, match_id: str = "") -> Iterator[Copy]:
    """Yields the copies in the folder's archives. With an id, only those named after that match."""
    for entry in _entries(folder, ARCHIVE_SUFFIX):
        yield from read_copies(_saves_in(Path(entry), match_id))


def archive(path: Path, save: Save) -> bool:
    """Writes a match to the archive of the table that saves at `path`. Returns whether it is new.

    The file at `path` may itself lie in the archive. It is about to be written, so it is no copy.
    """
    folder, ours, rules = archive_of(path), summary(save), save.record.rules
    files = (f for f in _saves_in(folder, save.id) if f.name.casefold() != path.name.casefold())
    copies = list(read_copies(files))
    if any(copy.summary.supersedes(ours) for copy in copies):
        return False
    free = free_path(folder / f"{rules.variant}-{rules.players}p-{save.id}.json", taken=path)
    older = (file for file, match in copies if ours.supersedes(match) and match.is_from_table)
    folder.mkdir(exist_ok=True)
    write_atomically(next(older, free), save.text.encode())
    return True


def write_match(path: Path, save: Save) -> None:
    """Writes the file for `match.save`, first archiving any other match that a table has in it."""
    content, theirs = save.text.encode(), None
    with suppress(OSError, ValueError):
        if "table" in decode(old := read_content(path)):
            theirs = read_copy(old, path)
    if theirs and theirs.is_played:
        goes_on = save.id == theirs.id and summary(save).moves.startswith(summary(theirs).moves)
        if not goes_on:
            with locked(library_of(path)):
                archive(path, theirs)
    write_atomically(path, content)


def delete(folder: Path, copies: list[Copy]) -> None:
    """Removes a match, and records that, so that no browser or other kernel brings it back.

    A file that `match.save` wrote stays, unless it is the match's latest state.
    """
    latest = copies[0]
    with locked(folder):
        departures.add_deleted(folder, latest.summary)
        for copy in filter(_is_unchanged, copies):
            if copy is latest or copy.summary.is_from_table:
                copy.path.unlink()
        delete_sidecars(folder, latest.summary, (each[0].summary for each in matches_in(folder)))


def take_from_other_tables(path: Path, copies: list[Copy]) -> None:
    """Removes a match from other tables' files, once the table that saves at `path` has it.

    So a match is played in one place. A file that somebody named, such as a backup, stays.
    """
    with locked(folder := library_of(path)):
        departures.add_moved(folder, copies[0].summary, path.name)
        for copy in filter(_is_unchanged, copies):
            is_ours = copy.path.name.casefold() == path.name.casefold() and copy.path.samefile(path)
            if is_tables_own(copy.path) and not is_ours:
                copy.path.unlink()


def free_path(wanted: Path, taken: Path | None = None) -> Path:
    """Returns `wanted`, or else the first numbered name like it that no file has."""
    paths = (wanted.with_stem(f"{wanted.stem}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in paths if not path.exists() and path != taken)


def _is_unchanged(copy: Copy) -> bool:
    return [*read_copies([copy.path])] == [copy]


def _saves_in(folder: Path, match_id: str = "") -> list[os.DirEntry[str]]:
    return [entry for entry in _entries(folder, ".json") if match_id in entry.name]


def _entries(folder: Path, suffix: str) -> list[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        return [entry for entry in entries if entry.name.lower().endswith(suffix)]
    return []


def read_copies(files: Iterable[os.PathLike[str]]) -> Iterator[Copy]:
    """Yields the saves among these files, and skips whatever is not a whole save."""
    for path in sorted(map(Path, files)):
        with suppress(OSError, ValueError):
            yield Copy(path, read_summary(read_content(path), path))
