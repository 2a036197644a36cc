"""Keeping a table's match in step with its file."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..game.deals import read_seed
from ..game.record import Record, Terms
from ..notices import Notice
from . import copies, departures, library
from .copies import summary
from .files import cause, clear_drafts, read_content, write_atomically
from .format import NotOursError, Save, SaveError, digest
from .locking import locked
from .names import is_one_kernels, library_of


class Moved(NamedTuple):
    """A save file that went along with its notebook, and the id of the match in it."""

    old: Path
    new: Path
    match_id: str


class Store:
    """Keeps one file. The caller holds the match, and gets back the copy that is to go on.

    A bad file or disk stops no game: `trouble` says why the file is not being kept, and `tell`
    is called with whatever else the person should know. `seated` fills a match's empty seats.
    """

    def __init__(
        self, path: Path, tell: Callable[[Notice], None], seated: Callable[[Save], Save]
    ) -> None:
        self.path = path
        self.moved: list[Moved] = []  # so that the browser can move its copies too
        self.trouble: Notice | None = None
        self.tell, self._seated = tell, seated
        self._writer = secrets.token_hex(4)
        self._content: bytes | None = None  # of the file, when it was last read or written
        self._in_file: Save | None = None
        self._viewed: Save | None = None  # a finished match that was opened only to be seen
        self._to_archive: list[Save] = []
        # What was found on opening, until a browser has been heard.
        self.opened: Save | None = None
        self.damage = ""

    @property
    def folder(self) -> Path:
        return library_of(self.path)

    @property
    def match_id(self) -> str | None:
        """The id of the match that the file held when it was last read or written."""
        return self._in_file.id if self._in_file else None

    def open(self, fresh: Save) -> Save:
        """Returns the saved match if there is one, or else `fresh`."""
        clear_drafts(self.path.parent, os.getpid())
        with suppress(OSError, NotOursError):  # `sync` will say why
            self._read(fresh)
        self.opened = self._in_file
        return self._in_file or fresh

    def stored(self, save: Save) -> Save:
        """Returns what the file and the browser should hold while `save` is on the table.

        That is `save` itself, unless it is a result that was opened and has not been played on.
        """
        viewed = self._viewed
        is_viewed = viewed and (viewed.id, viewed.edits) == (save.id, save.edits)
        return self._in_file if self._in_file and is_viewed else save

    def holds(self, save: Save) -> bool:
        return bool(self._in_file and self._in_file.text == self.stored(save).text)

    def edited(self, old: Save, new: Save) -> Save:
        """Returns `new` with the person's change from `old` recorded in its edits."""
        if old.record.winner is not None and copies.last_writer(old.edits) != self._writer:
            self._archive_later(old)  # its result stays, and this is another match
            new = replace(new, edits={})
        return copies.edited(new, self._writer)

    def switch(self, old: Save, new: Save) -> Save:
        """Replaces `old` with a new deal or a saved match, and returns that ready for the table."""
        if not copies.is_later(new, old):
            self._archive_later(old)
        self._writer, self.opened, new = secrets.token_hex(4), None, self.at_table(new)
        self._viewed = new if new.edits and new.record.winner is not None else None
        return new if new.edits else copies.edited(new, self._writer)

    def move_to(self, path: Path, moved: list[Moved]) -> None:
        """Saves at `path` from now on, since the file has been moved there."""
        self.path, self.moved = path, [*self.moved, *moved]

    def has_news(self) -> bool:
        """Whether another kernel, or the person, has changed the file."""
        with suppress(OSError):
            content = self._file_content()
            return self.has_lost_its_match() if content is None else content != self._content
        return False

    def has_lost_its_match(self) -> bool:
        """Whether the file is gone because another table deleted or resumed its match."""
        in_file = self._in_file
        return bool(in_file and not self.path.exists() and departures.has_left(self.path, in_file))

    def read_again(self) -> None:
        """Has the next `sync` read the file, since after an interrupt the caller may lack it."""
        self._content = None

    def sync(self, save: Save) -> Save:
        """Reconciles `save` with the file, writes the copy that goes on, and returns that."""
        try:
            if self._to_archive or not self.holds(save) or self._file_content() != self._content:
                with locked(self.folder):
                    save = self._reconcile_with_file(save)
                    self._write(self.stored(save))
            self.trouble = None
        except NotOursError as error:
            text = (
                f"{self.path.name} is not a save that this release can read, so it is left "
                "untouched and this match is not in it. To save in a file again, move or rename "
                "that one."
            )
            self.trouble = Notice("trouble", text, str(error))
            with suppress(OSError, SaveError):
                self._write_archive()
        except SaveError as error:
            self.trouble = Notice("trouble", str(error))
        except OSError as error:
            text = f"{self.path.name} cannot be written: {cause(error)}. Each move tries again."
            self.trouble = Notice("trouble", f"The file is not being kept. {text}")
        return save

    def reconcile(self, ours: Save, theirs: Save, if_different: Save) -> Save:
        """Returns which of two copies goes on, and archives the other if it has moves of its own.

        Of two states of one match the newer goes on, and of two matches `if_different`.
        """
        goes_on = copies.newer(ours, theirs) if ours.id == theirs.id else if_different
        other = theirs if goes_on is ours else ours
        is_spare = copies.may_replace(goes_on, other) or departures.has_left(self.path, other)
        if not is_spare and library.archive(self.path, other):
            self.tell(_both_kept(summary(goes_on), summary(other)))
        if goes_on is not ours and not copies.is_later(goes_on, ours):
            self._writer = secrets.token_hex(4)  # one writer's edits must form one line
        return goes_on

    def at_table(self, save: Save) -> Save:
        """Returns the save ready for this table, with its empty seats filled."""
        return replace(self._seated(save), is_from_table=True)

    def set_aside(self, content: bytes, error: SaveError) -> str:
        """Writes a damaged save to a file of its own, and returns what to say about it."""
        kept = self.path.with_stem(f"{self.path.stem}.damaged-{digest(content)[:8]}")
        write_atomically(kept, content)
        return f"{error} It is set aside as {kept.name}."

    def tell_damage(self, is_recovered: bool) -> None:
        """Tells the person that the file was damaged, and whether the match was recovered."""
        fate = "but the match was recovered" if is_recovered else "so this is a new deal"
        text = f"The save file was damaged, {fate}. Saving goes on in a fresh file."
        self.tell(Notice("damaged file", text, self.damage))

    def tell_restored(self, found: str, source: str) -> None:
        self.tell(Notice("restored", f"{found}, so it has been restored from {source}."))

    def _reconcile_with_file(self, ours: Save) -> Save:
        """Reads the file if it has changed, and returns the copy that goes on."""
        before = self._content, self._in_file
        if self.has_lost_its_match():
            self._content = self._in_file = None
            return self._deal_in_place_of(ours) if departures.has_left(self.path, ours) else ours
        if not self._read(ours):
            if before[0] and not self._content:
                self.tell_restored("The file was missing", "this table")
            return ours
        assert self._in_file
        try:
            return self.reconcile(ours, self._in_file, self._in_file)
        except OSError:
            self._content, self._in_file = before  # so that it is reconciled again, not overwritten
            raise

    def _deal_in_place_of(self, ours: Save) -> Save:
        deed = "deleted" if departures.is_deleted(self.folder, ours) else "resumed"
        text = f"The match that was here was {deed} at another table, so this is a new deal."
        self.tell(Notice("restored", text))
        terms = Terms(ours.record.rules, ours.record.terms.target, read_seed(None))
        fresh = Save(Record.begin(terms, ours.record.seats)).with_settings_of(ours)
        return copies.edited(fresh, self._writer)

    def _write(self, save: Save) -> None:
        """Writes the file. What it held is archived, unless `save` is a later state of that."""
        self._write_archive()
        if self.holds(save) or (is_one_kernels(self.path) and not save.edits):
            return
        if self._in_file and not copies.may_replace(save, self._in_file):
            library.archive(self.path, self._in_file)
        write_atomically(self.path, content := save.text.encode())
        self._content, self._in_file, self._viewed = content, save, None

    def _archive_later(self, save: Save) -> None:
        """Queues a match that never reached the file. `_write` archives one that did."""
        if save.is_played and not self.holds(save):
            self._to_archive.append(save)

    def _write_archive(self) -> None:
        while self._to_archive:
            library.archive(self.path, self._to_archive[-1])
            self._to_archive.pop()

    def _read(self, ours: Save) -> bool:
        """Reads the file if it has changed. Returns whether it holds a match that is news."""
        if (content := self._file_content()) == self._content:
            return False
        save = None
        try:
            save = None if content is None else self.at_table(copies.read_copy(content, self.path))
        except NotOursError:
            raise
        except SaveError as error:
            self.damage = self.set_aside(content or b"", error)
            self.tell_damage(is_recovered=bool(ours.edits))
        if not save and self._in_file and not copies.may_replace(ours, self._in_file):
            self._to_archive.append(self._in_file)
        self._content, self._in_file = content, save
        return save is not None

    def _file_content(self) -> bytes | None:
        with suppress(FileNotFoundError):
            return read_content(self.path)
        return None


def _both_kept(goes_on: copies.Summary, other: copies.Summary) -> Notice:
    if goes_on.id == other.id:
        text = "Two copies of this match held different moves. The one played last goes on"
    else:
        text = f"Two different matches were saved. The one here ({goes_on}) goes on"
    text += f"; the other ({other}) is under Matches."
    return Notice(f"kept {other.key}", text, offer=other.key)
