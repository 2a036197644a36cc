"""Listing and reading the files of a download, and unpacking its zips."""

import codecs
import os
import re
import sys
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TypeAlias

from ...game.wording import error_text, quoted

# Files and folders on the disk, each with the name that it gets in one student's folder.
# A folder whose name is "" has its contents put at the top.
Folder: TypeAlias = list[tuple[str, Path]]

MAX_FILE_BYTES = 10_000_000
MAX_ZIP_BYTES = 500_000_000  # unpacked
MAX_ZIP_FILES = 10_000

_HAS_UTF8_NAME = 0x800
_UNICODE_PATH = re.compile(rb"up(..)\x01", re.DOTALL)  # an extra field; zipfile reads it from 3.12
# What Explorer writes. Code page 850 has every Latin letter of the zip format's own 437, and more.
_CODE_PAGE = "oem" if sys.platform == "win32" else "cp850"
_CLUTTER = re.compile(r"__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|\.DS_Store|\._.*|\..*\.py")
_ENVIRONMENT_FILE = "pyvenv.cfg"  # every virtual environment has one


def entries(folder: Path, with_hidden_files: bool = False) -> list[Path]:
    """Returns what is in a folder, but for hidden folders, caches and virtual environments."""
    return [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith(".") or (with_hidden_files and path.is_file())
        if not _CLUTTER.fullmatch(path.name)
        if not os.path.isfile(path / _ENVIRONMENT_FILE)  # noqa: PTH113  # it never raises
    ]


def files_in(folder: Iterable[tuple[str, Path]]) -> Iterator[tuple[PurePosixPath, Path]]:
    """Yields every file at any depth, with its name. Links to folders inside are not followed."""
    for name, path in folder:
        if path.is_dir():
            inner = (p for p in entries(path, True) if p.is_file() or not p.is_symlink())
            yield from files_in((str(PurePosixPath(name, each.name)), each) for each in inner)
        else:
            yield PurePosixPath(name), path


def files_under(path: Path) -> list[Path]:
    """Returns a folder's files at any depth, or the file itself. An unreadable folder has none."""
    with suppress(OSError):  # the folder's own student is told, when it is read to be played
        return [file for _, file in files_in([("", path)])]
    return []


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def content_of(path: Path) -> bytes:
    """Returns a file's bytes. Python source in UTF-16, as PowerShell writes it, becomes UTF-8."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path.name} is not a plain file.")
    if not is_python(path):
        return path.read_bytes()
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
    content = path.read_bytes()
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16").encode() if is_utf16 else content


def source_of(path: Path) -> bytes:
    """Returns a Python file's source, and nothing for another file or one that cannot be read."""
    with suppress(OSError, ValueError):  # the file's own student is told
        return content_of(path) if is_python(path) else b""
    return b""


def unzip(path: Path, folder: Path, name: str) -> Path:
    """Unpacks a zip into `folder`, and returns that. `name` is the zip's name in an error.

    What `entries` would skip is not unpacked, and does not count against the limits.
    """
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                inner = member.filename = _name_of(member).replace("\\", "/")
                if PureWindowsPath(inner).anchor or ".." in inner.split("/"):
                    raise ValueError(f"the path {quoted(inner)} leads out of its folder")
            members, folders = _without_skipped_folders(archive.infolist())
            _check_limits(members, folders)
            for each in {PurePosixPath(), *folders}:
                (folder / each).mkdir(parents=True, exist_ok=True)
            archive.extractall(folder, members)
    except Exception as error:  # each method of compression has errors of its own
        cause = error if type(error) is ValueError else error_text(error)
        raise ValueError(f"The zip {quoted(name)} cannot be used: {cause}.") from None
    return folder


def _without_skipped_folders(
    members: list[zipfile.ZipInfo],
) -> tuple[list[zipfile.ZipInfo], set[PurePosixPath]]:
    """Returns the files to unpack, and the folders that must exist even if they are left empty."""
    paths = [PurePosixPath(member.filename) for member in members]
    environments = {path.parent.parts for path in paths if path.name == _ENVIRONMENT_FILE}
    files, folders = [], set[tuple[str, ...]]()
    for member, path in zip(members, paths, strict=True):
        parts = path.parts if member.is_dir() else path.parent.parts
        for depth, part in enumerate(parts):
            if part[0] == "." or _CLUTTER.fullmatch(part) or parts[: depth + 1] in environments:
                folders.add(parts[:depth])
                break
        else:
            folders.add(parts)
            files += [] if member.is_dir() else [member]
    return files, {PurePosixPath(*parts) for parts in folders}


def _check_limits(files: list[zipfile.ZipInfo], folders: set[PurePosixPath]) -> None:
    if max(len(files), len(folders)) > MAX_ZIP_FILES:
        places = Counter("/".join(each.filename.split("/")[:-1][:2]) for each in files)
        fullest = [f", most of all in {quoted(name)}" for name, _ in places.most_common(1) if name]
        raise ValueError(f"it holds more than {MAX_ZIP_FILES:,} files{''.join(fullest)}")
    if sum(each.file_size for each in files) > MAX_ZIP_BYTES:
        largest = max(files, key=lambda each: each.file_size).filename
        raise ValueError(
            f"it unpacks to more than {MAX_ZIP_BYTES // 10**6} MB, "
            f"and its largest file is {quoted(largest)}"
        )


def _name_of(member: zipfile.ZipInfo) -> str:
    """Returns a member's path, also where the zip does not say how its names are encoded."""
    if member.flag_bits & _HAS_UTF8_NAME:
        return member.filename
    name = member.orig_filename.encode("cp437")
    if field := _UNICODE_PATH.search(member.extra):  # a size, a version, a checksum, and the name
        name = member.extra[field.end(1) :][5 : int.from_bytes(field[1], "little")]
    try:
        return name.decode()  # macOS writes UTF-8 and does not say so
    except UnicodeError:
        return name.decode(_CODE_PAGE, "replace")
