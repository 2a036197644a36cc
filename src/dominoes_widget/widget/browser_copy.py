"""The save in localStorage, as one widget's page sees it. It is sent only what has changed."""

import threading
from collections.abc import Callable
from contextlib import suppress
from os.path import commonprefix
from pathlib import Path

from ..hosts import hub_account
from ..saves.format import SaveError
from . import wire
from .session import Session

PREFIX = "dominoes-widget:"


class BrowserCopy:
    def __init__(self, session: Session | None, send: Callable[[wire.Message], None]) -> None:
        self._session, self._store, self._send = session, session and session.store, send
        self._lock = threading.RLock()
        self._version = 0
        self._path: Path | None = None  # until a page has asked for the copy
        self._parts: list[list[str]] = [[], []]

    @property
    def is_kept(self) -> bool:
        return self._store is not None

    def follow(self) -> None:
        if self._path and self._session and not self._session.is_working:
            self._send_news()

    def whole(self) -> wire.Reply:
        if not (self._session and self._store):
            return {}
        self._session.catch_up()
        with self._lock:
            self._send_news()
            parts = [wire.Patch(kept=0, added="".join(part)) for part in self._parts]
            return {"copy": self._copy(None, parts)}

    def weigh(self, copy: str | None, others: dict[str, str]) -> wire.Reply:
        if not self._session:
            return {}
        own = {Path(key.removeprefix(_key(""))): text for key, text in others.items()}
        own = {path: text for path, text in own.items() if path.is_absolute()}
        return {"isCopyTaken": self._session.meet_browser(copy, own)}

    def _send_news(self) -> None:
        assert self._session and self._store
        with self._lock, suppress(SaveError):  # it is too large, which the table says
            path, text = self._store.path, self._store.stored(self._session.save).text
            # A save grows at two places, the end of its deals and the end of its rounds.
            head, middle, tail = text.partition('\n "rounds"')
            parts = [head.splitlines(keepends=True), (middle + tail).splitlines(keepends=True)]
            if (path, parts) == (self._path, self._parts):
                return
            patches: list[wire.Patch] = []
            for old, new in zip(self._parts, parts, strict=True):
                same = commonprefix([old, new])  # noqa: RUF071  (of lists of lines, not paths)
                patches.append({"kept": sum(map(len, same)), "added": "".join(new[len(same) :])})
            self._version, self._path, self._parts = self._version + 1, path, parts
            self._send({"kind": "copy", "copy": self._copy(self._version - 1, patches)})

    def _copy(self, base: int | None, parts: list[wire.Patch]) -> wire.Copy:
        assert self._session and self._store
        return {
            "key": _key(self._path),
            "sharedKey": f"{PREFIX}{self._path}" if hub_account() else None,
            "marks": list(filter(None, (self._session.save.id, self._store.cell))),
            "base": base,
            "version": self._version,
            "parts": parts,
        }


def _key(path: object) -> str:
    return f"{PREFIX}{hub_account()}:{path}" if hub_account() else f"{PREFIX}{path}"
