"""Keeping a match in step with its file, and with the copies that browsers offer."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from . import archive, copies, notices, renames
from .files import cause, clear_drafts, read_content, write_atomically
from .format import NotOursError, Save, SaveError, digest
from .locking import locked
from .names import beside
from .notices import Notice
from .reader import read_save


class Store:
    """The caller holds the match. Each method takes it, and returns the copy that goes on.

    A bad file or disk stops no game: `trouble` says why the file is not being kept, and `tell`
    is called with whatever else the person should know.
    """

    def __init__(self, path: Path, tell: Callable[[Notice], None]) -> None:
        self.path = path
        self.trouble: Notice | None = None
        self._tell = tell
        self._writer = secrets.token_hex(4)
        self._in_file: bytes | None = None
        self._folder: os.stat_result | None = None
        self._damage: tuple[Path, str] | None = None
        self._resumed_edits: dict[str, int] = {}
        self._to_archive: list[Save] = []

    def open(self, fresh: Save, takes_orphans: bool) -> Save:
        """The saved match if there is one, or else `fresh`."""
        clear_drafts(self.path.parent)
        save = fresh
        with suppress(OSError, NotOursError):  # `sync` will say why
            self._folder = self.path.parent.stat()
            save = self._changed_file(fresh) or fresh
        self._resumed_edits = dict(save.edits) if save.is_played else {}
        if takes_orphans:
            with suppress(OSError):
                save = self._meet_orphans(save)
        return save

    def edited(self, save: Save) -> Save:
        """Only the person's changes are edits: opening an old copy, and letting the computer
        move in it, must not make that copy look new."""
        return copies.edited(save, self._writer)

    def holds(self, save: Save) -> bool:
        return not self.trouble and self._in_file == save.text.encode()

    def located(self) -> Path:
        with suppress(OSError):
            self._find_folder()
        return self.path

    def read_again(self) -> None:
        """After an interrupt, the caller may not hold what was last read from the file."""
        self._in_file = None

    def has_news(self) -> bool:
        """Whether another kernel, or the person, has put something else in the file."""
        with suppress(OSError):
            return self._file_content() not in (self._in_file, None)
        return False

    def sync(self, save: Save) -> Save:
        try:
            self._find_folder()
            with locked(self.path):
                was_there = self._in_file is not None
                if theirs := self._changed_file(save):
                    save = self._settle(save, theirs, theirs)
                elif was_there and self._in_file is None:
                    self._tell(notices.restored("The file", "this table"))
                while self._to_archive:
                    archive.keep(self.path, self._to_archive[-1])
                    self._to_archive.pop()
                if (content := save.text.encode()) != self._in_file:
                    write_atomically(self.path, content)
                    self._in_file = content
            self.trouble = None
        except NotOursError as error:
            self.trouble = notices.not_ours(self.path.name, str(error))
        except SaveError as error:
            self.trouble = Notice("trouble", str(error))
        except OSError as error:
            self.trouble = notices.cannot_write(self.path.name, cause(error))
        return save

    def switch(self, old: Save, new: Save) -> Save:
        """Puts `old` away, for `new` to take its place. The file keeps it until that is done."""
        if old.is_played:
            try:
                self._find_folder()
                archive.keep(self.path, old)
            except (OSError, SaveError):
                self._to_archive.append(old)
            with suppress(OSError, SaveError):
                archive.keep_as_previous(self.path, old)
        self._writer = secrets.token_hex(4)
        return self.edited(new)

    def take_over(self, save: Save, orphan: Path) -> Save:
        """Makes `save` this file's match, in place of its file under a notebook's old name."""
        save = self.sync(save)
        if not self.trouble:
            renames.move_belongings(orphan, self.path)
            self._resumed_edits = {}
        return save

    def meet_browser(self, ours: Save, text: str | None) -> Save:
        """Raises `SaveError` if the browser's copy must not be overwritten."""
        resumed, self._resumed_edits = self._resumed_edits, {}
        try:
            theirs = None if text is None else self._read_browsers(text)
            save = self._weigh_browsers(ours, theirs) if theirs else ours
        except NotOursError as error:
            raise SaveError(f"{error} It is left untouched.") from None
        except OSError as error:
            raise SaveError(f"It differs, and cannot be kept as a file ({cause(error)}).") from None
        is_behind = theirs and theirs.id == ours.id and not copies.includes(theirs.edits, resumed)
        if save is ours and resumed and (text is None or is_behind):
            self._tell(notices.restored("This browser's copy", "the file"))
        elif save is not ours and self._damage:
            self._tell(notices.damaged_file(*self._damage, is_recovered=True))
        elif save.is_played and save.record != ours.record:
            self._tell(notices.restored("The file", "this browser's copy"))
        self._damage = None
        return save

    def _read_browsers(self, text: str) -> Save | None:
        content = text.encode(errors="replace")
        try:
            save = read_save(content, "The browser's copy")
        except NotOursError:
            raise
        except SaveError as error:
            self._tell(notices.damaged_in_browser(self._set_aside(content), str(error)))
            return None
        return save if save.opponents else copies.standing_alone(save, 0)

    def _weigh_browsers(self, ours: Save, theirs: Save) -> Save:
        if not ours.edits and ours.id != theirs.id:
            # The first deal stands, or a reload would be a way to a better hand.
            return theirs if theirs.edits or theirs.saved_at < ours.saved_at else ours
        try:
            return self._settle(ours, theirs, ours)
        except OSError:
            in_file = self._in_file and read_save(self._in_file, self.path.name)
            if in_file and copies.may_replace(in_file, ours):
                self._to_archive.append(ours)
                return theirs  # in a folder that cannot be written, only the browser has this one
            raise

    def _settle(self, ours: Save, theirs: Save, in_file: Save) -> Save:
        """Of different matches the file's goes on. The other copy may then be overwritten."""
        goes_on = copies.newer(ours, theirs) if ours.id == theirs.id else in_file
        other = theirs if goes_on is ours else ours
        if not copies.may_replace(goes_on, other):
            try:
                kept, is_new = archive.keep(self.path, other)
            except OSError:
                if in_file is theirs:
                    self._in_file = None  # so that the file is weighed again, not overwritten
                raise
            if is_new:
                self._tell(notices.both_kept(goes_on, other, kept))
        if goes_on is not ours and not copies.is_later(goes_on, ours):
            self._writer = secrets.token_hex(4)  # one writer's edits must form one line
        return goes_on

    def _meet_orphans(self, ours: Save) -> Save:
        found = renames.orphans(self.path)
        if ours.edits:
            found = {p: save for p, save in found.items() if renames.went_on_from(p, save, ours)}
        elif len(found) > 1:
            self._tell(notices.which_orphan(found))
            return ours
        for orphan, theirs in found.items():
            latest = max(ours, theirs, key=lambda save: (bool(save.edits), save.saved_at))
            if latest is theirs and ours.id != theirs.id and ours.is_played:
                archive.keep(self.path, ours)
            ours = self.take_over(self._settle(ours, theirs, latest), orphan)
            self._tell(notices.taken_over(orphan))
        return ours

    def _find_folder(self) -> None:
        """Follows a folder that was renamed. One that has gone is never made again."""
        if self.path.parent.is_dir():
            return
        moved = self._folder and renames.moved_to(self.path, self._folder)
        if not moved:
            raise OSError("its folder is gone")
        self.path = moved

    def _file_content(self) -> bytes | None:
        if self.path.exists() and not self.path.is_file():
            raise OSError("it is not a plain file")  # and reading a pipe would never return
        try:
            return read_content(self.path)
        except FileNotFoundError:
            return None

    def _changed_file(self, ours: Save) -> Save | None:
        """The file's match, if it is not what this store last read or wrote."""
        content, save = self._file_content(), None
        if content is not None and content != self._in_file:
            try:
                save = read_save(content, self.path.name)
            except NotOursError:
                raise
            except SaveError as error:
                self._damage = self._set_aside(content), str(error)
                self._tell(notices.damaged_file(*self._damage, is_recovered=bool(ours.edits)))
        if save and not save.opponents:  # written by `match.save`
            save = copies.standing_alone(save, self.path.stat().st_mtime)
        self._in_file = content
        return save

    def _set_aside(self, content: bytes) -> Path:
        kept = beside(self.path, f"damaged-{digest(content)[:8]}")
        write_atomically(kept, content)
        return kept
