"""A disk that ignores letter case, as those of macOS and Windows do."""

import io
import os
import sys
from contextlib import suppress
from pathlib import Path

import pytest

_access, _listdir = os.access, os.listdir


def respelled(path):
    """The path as the disk spells it, as far as it exists."""
    if isinstance(path, int) or _access(path, os.F_OK):
        return path
    found, *parts = Path(path).absolute().parts
    for part in parts:
        with suppress(OSError):
            part = next((name for name in _listdir(found) if name.lower() == part.lower()), part)
        found = os.path.join(found, part)  # noqa: PTH118
    return found


def ignore_case(monkeypatch):
    if sys.version_info < (3, 11):
        pytest.skip("pathlib keeps the functions of os that it found, so they cannot be replaced")

    def respelling(function):
        return lambda path, *rest, **options: function(respelled(path), *rest, **options)

    for name in ("stat", "lstat", "open", "access", "chmod", "unlink", "mkdir", "scandir"):
        monkeypatch.setattr(os, name, respelling(getattr(os, name)))
    monkeypatch.setattr(io, "open", respelling(io.open))
    rename = os.rename
    monkeypatch.setattr(os, "rename", lambda old, new: rename(respelled(old), new))
    replace = os.replace
    monkeypatch.setattr(os, "replace", lambda old, new: replace(respelled(old), respelled(new)))
