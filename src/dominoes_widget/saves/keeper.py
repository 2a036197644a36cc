"""Keeping one match in step with its file and with the copies that browsers offer."""

import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..game.record import PERSON, Record
from .files import locked, read_content, write_atomically
from .format import MAX_WRITERS, NotOursError, Save, SaveError
from .reader import read_save


class Keeper:
    """`save` is the copy that goes on. Any call may replace it by one that is further on.

    Nothing here raises over a bad file or disk: `trouble` says why the file is not being kept,
    and `tell` is called with whatever else the player should know.
    """

    def __init__(self, path: Path, fresh: Save, tell: Callable[[str], None]) -> None:
        self.path = path
        self.save = replace(fresh, saved_at=time.time())
        self.trouble: str | None = None
        self._tell = tell
        self._writer = secrets.token_hex(4)
        self._in_file: bytes | None = None

    def record(self, record: Record, opponents: tuple[str, ...], *, is_edit: bool) -> None:
        """Save a change. Only the person's are edits: opening an old copy, and letting the
        computer move in it, must not make that copy look new."""
        self.save = replace(self.save, record=record, opponents=opponents)
        if is_edit:
            self._count_edit()
        self.sync()

    def catch_up(self) -> None:
        """Take in what another kernel has written."""
        with suppress(OSError):
            if self._file_content() != self._in_file:
                self.sync()

    def sync(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self.path):
                self._meet_file()
                content = self.save.text.encode()
                if content != self._in_file:
                    write_atomically(self.path, content)
                    self._in_file = content
            self.trouble = None
        except NotOursError as error:
            self.trouble = f"{error} It is left untouched."
        except OSError as error:
            self.trouble = f"{self.path.name} cannot be written: {_cause(error)}."
            with suppress(OSError, NotOursError):
                self._meet_file()  # a read-only folder can still be resumed from

    def meet_browser(self, text: str) -> str | None:
        """Weigh a browser's copy. Returns why it must not be overwritten, if it must not."""
        if text == self.save.text:
            return None
        source = "The browser's copy"
        try:
            self._meet(text.encode(errors="replace"), source, modified=0)
        except NotOursError as error:
            return f"{error} It is left untouched."
        except OSError as error:
            return f"{source} differs and cannot be kept as a file ({_cause(error)})."
        self.sync()
        return None

    def keep_as_previous(self) -> None:
        """Before a new match. One that the person never moved in is not worth the place."""
        if not self.save.record.has_moved(PERSON):
            return
        try:
            self._keep("previous", self.save.text.encode())
        except OSError as error:
            self._tell(f"The match before this one could not be kept: {_cause(error)}.")

    def beside(self, label: str) -> Path:
        return self.path.with_name(f"{self.path.stem}.{label}{self.path.suffix}")

    def _file_content(self) -> bytes | None:
        if self.path.exists() and not self.path.is_file():
            raise OSError("it is not a plain file")  # and reading a pipe would never return
        try:
            return read_content(self.path)
        except FileNotFoundError:
            return None

    def _meet_file(self) -> None:
        content = self._file_content()
        if content is not None and content != self._in_file:
            self._meet(content, self.path.name, self.path.stat().st_mtime)
        self._in_file = content

    def _meet(self, content: bytes, source: str, modified: float) -> None:
        """Once this returns, the other copy may be overwritten with nothing lost."""
        try:
            theirs = read_save(content, source)
        except NotOursError:
            raise
        except SaveError as error:
            name = self._keep(f"damaged-{_digest(content)}", content)
            self._tell(f"{error} It is set aside as {name}.")
            return
        if not theirs.opponents:  # written by `match.save`, which counts as one edit
            edits = {_digest(content + str(modified).encode()): 1}
            theirs = replace(theirs, edits=edits, saved_at=modified)
        self._settle_with(theirs)

    def _settle_with(self, theirs: Save) -> None:
        ours = self.save
        we_follow, they_follow = ours.descends_from(theirs), theirs.descends_from(ours)
        if not ours.edits and not theirs.edits:
            # The first deal stands, or a reload would be a way to a better hand.
            self.save = min(ours, theirs, key=lambda save: save.saved_at)
        elif we_follow != they_follow:
            self.save = ours if we_follow else theirs
        elif not we_follow:
            self._settle_fork(ours, theirs)
        elif not ours.record.continues(theirs.record):
            if theirs.record.continues(ours.record):  # by the computer's replies
                self.save = theirs
            else:
                self._settle_fork(ours, theirs)

    def _settle_fork(self, ours: Save, theirs: Save) -> None:
        goes_on, other = (theirs, ours) if theirs.saved_at > ours.saved_at else (ours, theirs)
        if other.record.has_moved(PERSON) and not goes_on.record.continues(other.record):
            content = other.text.encode()
            name = self._keep(f"other-{_digest(content)}", content)
            self._tell(
                "Two copies of this match held different moves. "
                f"The one played last goes on; the other is kept as {name}."
            )
        writers = {*ours.edits, *theirs.edits}
        both = {w: max(ours.edits.get(w, 0), theirs.edits.get(w, 0)) for w in writers}
        self.save = replace(goes_on, edits=both)
        self._count_edit()

    def _count_edit(self) -> None:
        edits = {**self.save.edits, self._writer: max(self.save.edits.values(), default=0) + 1}
        latest = sorted(edits.items(), key=lambda edit: edit[1])[-MAX_WRITERS:]
        self.save = replace(self.save, edits=dict(latest), saved_at=time.time())

    def _keep(self, label: str, content: bytes) -> str:
        write_atomically(self.beside(label), content)
        return self.beside(label).name


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:8]


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).rstrip(".")
