"""Sending a save to one widget's page, for localStorage. Only what has changed is sent."""

import threading
from collections.abc import Callable
from contextlib import suppress
from os.path import commonprefix

from ...saves.format import SaveError
from ...saves.names import browser_key
from ...saves.upgrade import former_browser_key, is_former_copy_of
from .. import wire
from .session import Session


class BrowserCopy:
    """Keeps one page's copy of the save up to date, and remembers what it was last sent."""

    def __init__(self, session: Session | None, send: Callable[[wire.Message], None]) -> None:
        self._session, self._send = session, send
        self._lock = threading.RLock()
        self._latest: wire.Copy | None = None  # until a page has asked for it
        self._parts: list[list[str]] = [[], []]

    @property
    def is_kept(self) -> bool:
        """Whether this table saves its match, so that the browser should hold a copy."""
        return bool(self._session and self._session.store)

    def follow(self) -> None:
        """Sends the page what has changed in the save, if the page has asked for a copy."""
        if self._latest and self._session and not self._session.is_working:
            self._send_news(self._session)

    def whole(self) -> wire.Reply:
        """Returns the whole save, for a page that has just opened or has missed a change."""
        if self._session:
            self._session.catch_up()
            self._send_news(self._session)
        with self._lock:
            parts = [wire.Patch(kept=0, added="".join(part)) for part in self._parts]
            return {"copy": {**self._latest, "base": None, "parts": parts}} if self._latest else {}

    def reconcile(self, copy: str | None, former: str | None) -> wire.Reply:
        """Takes in what the browser holds: its `copy`, or else an earlier release's."""
        if not ((session := self._session) and (store := session.store)):
            return {}
        if copy is None and former and is_former_copy_of(store.path, former):
            copy = former
        return {"isCopyTaken": session.reconcile_with_browser(copy)}

    def _send_news(self, session: Session) -> None:
        if not (store := session.store):
            return
        with self._lock, suppress(SaveError):  # it is too large, which the table says
            save = store.stored(session.save)
            key, text = browser_key(store.path), save.text
            # A save grows at two places, the end of its deals and the end of its rounds.
            head, middle, tail = text.partition('\n "rounds"')
            parts = [head.splitlines(keepends=True), (middle + tail).splitlines(keepends=True)]
            if self._latest and (key, parts) == (self._latest["key"], self._parts):
                return
            patches: list[wire.Patch] = []
            for old, new in zip(self._parts, parts, strict=True):
                same = commonprefix([old, new])  # noqa: RUF071  (of lists of lines, not paths)
                patches.append({"kept": sum(map(len, same)), "added": "".join(new[len(same) :])})
            moves: list[wire.KeyMove] = [
                {"old": browser_key(old), "new": browser_key(new), "match": match_id}
                for old, new, match_id in store.moved
            ]
            base = self._latest["version"] if self._latest else 0
            self._parts, self._latest = (
                parts,
                {
                    "key": key,
                    "formerKey": former_browser_key(store.path),
                    "moves": moves,
                    "base": base,
                    "version": base + 1,
                    "parts": patches,
                },
            )
            self._send({"kind": "copy", "copy": self._latest})
