"""Sending the save for localStorage. After the first time, only what has changed is sent."""

from os.path import commonprefix
from pathlib import Path

from ..hosts import hub_account
from . import wire

PREFIX = "dominoes-widget:"


class CopyFeed:
    def __init__(self) -> None:
        self._version = 0
        self._path: Path | None = None
        self._parts: list[list[str]] = [[], []]

    @property
    def has_reader(self) -> bool:
        return self._path is not None

    def news(self, path: Path, text: str) -> wire.Copy | None:
        # A save grows at two places, the end of its deals and the end of its rounds.
        head, middle, tail = text.partition('\n "rounds"')
        parts = [head.splitlines(keepends=True), (middle + tail).splitlines(keepends=True)]
        if (path, parts) == (self._path, self._parts):
            return None
        patches: list[wire.Patch] = []
        for old, new in zip(self._parts, parts, strict=True):
            same = commonprefix([old, new])  # noqa: RUF071  (of lists of lines, not paths)
            patches.append({"kept": sum(map(len, same)), "added": "".join(new[len(same) :])})
        self._version, self._path, self._parts = self._version + 1, path, parts
        return self._copy(self._version - 1, patches)

    def whole(self) -> wire.Copy:
        return self._copy(None, [{"kept": 0, "added": "".join(part)} for part in self._parts])

    def _copy(self, base: int | None, parts: list[wire.Patch]) -> wire.Copy:
        account, plain = hub_account(), f"{PREFIX}{self._path}"
        return {
            "key": f"{PREFIX}{account}:{self._path}" if account else plain,
            "sharedKey": plain if account else None,
            "base": base,
            "version": self._version,
            "parts": parts,
        }
