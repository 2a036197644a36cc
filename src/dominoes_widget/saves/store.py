"""Keeping a table's match in step with its file."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..game.deals import read_seed
from ..game.record import Record, Terms
from ..notices import Notice
from . import copies, library, messages
from .copies import summary
from .files import cause, clear_drafts, read_content, write_atomically
from .format import NotOursError, Save, SaveError, digest
from .locking import locked
from .names import call_of, is_one_kernels, library_of, owner_of, owners_in


class Store:
    """The caller holds the match. Each method takes it, and returns the copy that goes on.

    A bad file or disk stops no game: `trouble` says why the file is not being kept, and `tell`
    is called with whatever else the person should know. `seated` fills a match's empty seats.
    """

    def __init__(
        self, path: Path, tell: Callable[[Notice], None], seated: Callable[[Save], Save]
    ) -> None:
        self.path = path
        self.cell, self.is_usual = "", True  # who last asked for it, and whether not by `save=`
        self.trouble: Notice | None = None
        self.tell, self._seated = tell, seated
        self._writer = secrets.token_hex(4)
        self._working_folder = Path()
        self._content: bytes | None = None  # of the file, when it was last read or written
        self._in_file: Save | None = None
        self._on_show: Save | None = None  # a finished match that is only being looked at
        self._to_keep: list[Save] = []
        # What was found on opening, until a browser has been heard.
        self.opened: Save | None = None
        self.damage: tuple[Path, str] | None = None

    @property
    def folder(self) -> Path:
        return library_of(self.path)

    def open(self, fresh: Save) -> Save:
        """The saved match if there is one, or else `fresh`."""
        clear_drafts(self.path.parent, os.getpid())
        with suppress(OSError, NotOursError):  # `sync` will say why
            self._read(fresh)
        self.opened = self._in_file
        return self._in_file or fresh

    def stored(self, save: Save) -> Save:
        """What the file and the browser should hold while `save` is on the table."""
        is_on_show = self._on_show and self._on_show.text == save.text
        return self._in_file if self._in_file and is_on_show else save

    def holds(self, save: Save) -> bool:
        return bool(self._in_file and self._in_file.text == self.stored(save).text)

    def edited(self, old: Save, record: Record) -> Save:
        """Records a person's change. The computer's replies are not edits, or an old copy in
        which it has just moved would look new."""
        if old.record.winner is not None and copies.last_writer(old.edits) != self._writer:
            self._put_away(old)  # its result stays, and this is another match
            old = replace(old, edits={})
        return copies.edited(replace(old, record=record, cell=self.cell), self._writer)

    def switch(self, old: Save, new: Save, shows: bool = True) -> Save:
        """Puts `old` away for a new deal or a saved match. If it `shows` a result, that is all."""
        if not copies.is_later(new, old):
            self._put_away(old)
        self._writer, self.opened = secrets.token_hex(4), None
        new = self.at_table(new)
        self._on_show = new if shows and new.record.winner is not None else None
        return new if new.edits else self.edited(new, new.record)

    def has_news(self) -> bool:
        """Whether another kernel, or the person, has changed the file."""
        with suppress(OSError):
            content = self._file_content()
            return self._is_deleted() if content is None else content != self._content
        return False

    def read_again(self) -> None:
        """After an interrupt, the caller may not hold what was last read from the file."""
        self._content = None

    def sync(self, save: Save) -> Save:
        try:
            self.follow_move()
            if self._to_keep or not self.holds(save) or self._file_content() != self._content:
                with locked(self.folder):
                    save = self._weigh_file(save)
                    self._write(self.stored(save))
            self.trouble = None
        except NotOursError as error:
            self.trouble = messages.not_ours(self.path.name, str(error))
            with suppress(OSError, SaveError):
                self._keep_all()
        except SaveError as error:
            self.trouble = Notice("trouble", str(error))
        except OSError as error:
            self.trouble = messages.cannot_write(self.path.name, cause(error))
        return save

    def follow_move(self) -> None:
        """Follows a file that has left with its notebook or its folder. None is made again."""
        with suppress(OSError, ValueError):  # the working folder follows its own rename
            was, self._working_folder = self._working_folder, Path.cwd()
            if was != self._working_folder and not was.is_dir():
                self.path = self._working_folder / self.path.relative_to(was)
        if self._content and not self.path.exists():
            has_left = call_of(self.path) and owner_of(self.path) not in owners_in(self.folder)
            if has_left or not self.path.parent.is_dir():
                self.path = library.moved_to(self.path, self._content) or self.path
        if not self.path.parent.is_dir():
            raise OSError("its folder is gone")

    def settle(self, ours: Save, theirs: Save, if_different: Save) -> Save:
        """Chooses one of two copies, and keeps the other if it holds anything of its own."""
        goes_on = copies.newer(ours, theirs) if ours.id == theirs.id else if_different
        other = theirs if goes_on is ours else ours
        is_spare = copies.may_replace(goes_on, other) or library.is_deleted(self.folder, other)
        if not is_spare and library.keep(self.path, other):
            self.tell(messages.both_kept(summary(goes_on), summary(other)))
        if goes_on is not ours and not copies.is_later(goes_on, ours):
            self._writer = secrets.token_hex(4)  # one writer's edits must form one line
        return goes_on

    def at_table(self, save: Save) -> Save:
        return replace(self._seated(save), has_table=True)

    def set_aside(self, content: bytes) -> Path:
        kept = self.path.with_stem(f"{self.path.stem}.damaged-{digest(content)[:8]}")
        write_atomically(kept, content)
        return kept

    def _weigh_file(self, ours: Save) -> Save:
        before = self._content, self._in_file
        if self._file_content() is None and self._is_deleted():
            self._content = self._in_file = None
            if not library.is_deleted(self.folder, ours):
                return ours
            self.tell(messages.deleted())
            terms = Terms(*ours.record.terms.settings, read_seed(None))
            fresh = Save(Record.begin(terms, ours.record.seats), asked=ours.asked)
            return self.edited(fresh, fresh.record)
        if not self._read(ours):
            if before[0] and not self._content:
                self.tell(messages.restored("The file", "this table"))
            return ours
        assert self._in_file
        try:
            return self.settle(ours, self._in_file, self._in_file)
        except OSError:
            self._content, self._in_file = before  # so that it is weighed again, not overwritten
            raise

    def _write(self, save: Save) -> None:
        """The only place where the file is overwritten, so the only one that must lose nothing."""
        self._keep_all()
        if self.holds(save) or (is_one_kernels(self.path) and not save.edits):
            return
        if self._in_file and not copies.may_replace(save, self._in_file):
            library.keep(self.path, self._in_file)
        write_atomically(self.path, content := save.text.encode())
        self._content, self._in_file, self._on_show = content, save, None

    def _put_away(self, save: Save) -> None:
        """`_write` keeps what the file holds. This is for a match that has not reached it."""
        if save.is_played and not self.holds(save):
            self._to_keep.append(save)

    def _keep_all(self) -> None:
        while self._to_keep:
            library.keep(self.path, self._to_keep[-1])
            self._to_keep.pop()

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
            self.damage = self.set_aside(content or b""), str(error)
            self.tell(messages.damaged_file(*self.damage, is_recovered=bool(ours.edits)))
        if not save and self._in_file and not copies.may_replace(ours, self._in_file):
            self._to_keep.append(self._in_file)
        self._content, self._in_file = content, save
        return save is not None

    def _is_deleted(self) -> bool:
        return bool(self._in_file and library.is_deleted(self.folder, self._in_file))

    def _file_content(self) -> bytes | None:
        with suppress(FileNotFoundError):
            return read_content(self.path)
        return None
