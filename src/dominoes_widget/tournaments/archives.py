"""Unpacking the zip that a course system gives."""

import zipfile
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from ..game.wording import error_text, quoted

MAX_ZIP_BYTES = 500_000_000  # unpacked
MAX_ZIP_FILES = 10_000
_HAS_UTF8_NAME = 0x800


def unzip(path: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_ZIP_FILES:
                raise ValueError(f"it holds more than {MAX_ZIP_FILES:,} files")
            if sum(member.file_size for member in members) > MAX_ZIP_BYTES:
                raise ValueError(f"it unpacks to more than {MAX_ZIP_BYTES // 10**6} MB")
            for member in members:
                member.filename = _name_of(member)
            archive.extractall(folder, members)
    except Exception as error:  # each method of compression has errors of its own
        cause = error if type(error) is ValueError else error_text(error)
        raise ValueError(f"The zip {quoted(path.name)} cannot be used: {cause}.") from None


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _HAS_UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 and does not say so
            name = name.encode("cp437").decode()
    if PureWindowsPath(name).anchor or ".." in name.split("/"):
        raise ValueError(f"the path {quoted(name)} leads out of its folder")
    return name
