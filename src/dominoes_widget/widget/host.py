"""One live game: it makes each change, lets the computer answer, saves, and tells its tables."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from ..bots.calling import BotError, Player
from ..game.match import Change, Match, match_of
from ..game.moves import IllegalMoveError
from ..game.record import PERSON, Record, Terms
from ..saves.format import Save
from ..saves.keeper import Keeper
from .audience import Audience
from .scenes import Json, log, scene, score_sheet
from .seating import seated, shown_name
from .words import seat_names

MAX_NOTICES = 4


class StaleError(IllegalMoveError):
    """The wish was for a moment that has passed."""


class Wish(NamedTuple):
    """What a cell asked for. If it is `exact`, the deal counts as well as the settings."""

    terms: Terms
    exact: bool

    def is_met_by(self, terms: Terms) -> bool:
        return terms == self.terms if self.exact else str(terms) == str(self.terms)


def undo_for_person(record: Record) -> Record:
    return record.undone(PERSON)


class Host:
    """With no `path` nothing is stored, and `unsaved` says why."""

    def __init__(self, record: Record, path: Path | None, unsaved: str = "") -> None:
        # With subshells, a tap is handled in another thread, in the middle of a cell.
        self.lock = threading.RLock()
        self.audience = Audience()
        self.notices: list[str] = []
        self.revision = 0
        self._unsaved = unsaved
        self._fault: str | None = None
        self._is_thinking = False
        self._asked: Sequence[Player] = ()
        self._wish: Wish | None = None
        self._seating = seated((), (), record.terms.players)
        self._keeper = path and Keeper(path, Save(record, self._seating.names), self.tell)
        self._scenes: list[Json] = []
        self.match = self._hosted(record)

    @property
    def record(self) -> Record:
        return self.match._record

    @property
    def warnings(self) -> list[str]:
        """What is wrong for as long as it is listed."""
        trouble = self._keeper and self._keeper.trouble
        unsaved = trouble and f"The file is not being kept. {trouble}"
        return [text for text in (self._fault, unsaved, *self._seating.absences) if text]

    def open(self, asked: Sequence[Player] = (), wish: Wish | None = None) -> None:
        """Seat the opponents that a cell asks for, and let them move if it is their turn."""
        with self._turn():
            self._asked, self._wish = asked or self._asked, wish
            if self._keeper:
                self._keeper.sync()
            self._start_over(self._keeper.save.record if self._keeper else self.record)

    def change(self, change: Change, revision: int | None = None) -> None:
        """Make the person's change, unless the match has left `revision` behind."""
        with self.lock:
            self.refuse_if_stale(revision)
            record = change(self.record)
            with self._turn():
                self._show(record)
                # Before saving or thinking, so that the tile lands at once.
                self.audience.show(self.table(settled=False))
                self._save(is_edit=True)

    def new_match(self, record: Record, asked: Sequence[Player], revision: int | None) -> None:
        with self.lock:
            self.refuse_if_stale(revision)
            with self._turn():
                self.notices.clear()
                if self._keeper:
                    self._keeper.keep_as_previous()
                self.match._host = None
                self.match = self._hosted(record)
                self._asked, self._wish = asked or self._asked, None
                self._start_over(record, is_edit=True)

    def catch_up(self) -> None:
        """Take in what another kernel has played."""
        with self.lock:
            if self._keeper and not self._is_thinking:
                self._keeper.catch_up()
                if self._keeper.save.record is not self.record:
                    with self._turn():
                        self._follow_keeper()

    def meet_browser(self, copy: str) -> str | None:
        """Weigh a browser's copy. Returns why it must not be overwritten, if it must not."""
        if not self._keeper or copy == self._keeper.save.text:
            return None
        with self._turn():
            refusal = self._keeper.meet_browser(copy)
            self._follow_keeper()
        return refusal

    def tell(self, notice: str) -> None:
        self.notices = [*(n for n in self.notices if n != notice), notice][-MAX_NOTICES:]

    def dismiss_notices(self) -> None:
        self.notices = []
        self.audience.show(self.table())

    def table(self, settled: bool = True) -> Json:
        """All that a table shows. The scenes run from the person's last change to now."""
        keeper = self._keeper
        return {
            "scenes": self._scenes[:],
            "settled": settled,
            "opponents": [shown_name(player) for player in self._seating.players],
            "log": log(self.record),
            "sheet": score_sheet(self.record),
            "notices": self.notices[:],
            "warnings": self.warnings,
            "stalled": self._fault is not None,
            "unsaved": self._unsaved,
            "saving": keeper
            and {
                "key": f"dominoes-widget:{keeper.path}",
                "file": None if keeper.trouble else keeper.path.name,
                "previous": keeper.beside("previous").name,
                "text": keeper.save.text if settled else None,
            },
        }

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """After the body, the computer answers. Whatever happens, the tables are told."""
        with self.lock:
            if self._is_thinking:
                raise IllegalMoveError("A bot cannot change the game. It must return its move.")
            self._is_thinking = True
            try:
                yield
                self._answer()
            finally:
                self._is_thinking = False
                self.audience.show(self.table())

    def _answer(self) -> None:
        self._fault = None
        while (seat := self.record.position.turn) not in (PERSON, None) and not self._fault:
            assert seat
            player = self._seating.players[seat - 1]
            name = f"The bot {shown_name(player)} ({seat_names(self.record.terms.players)[seat]})"
            try:
                self._show(self.record.after(player.move(self.record)), follows=True)
            except BotError as error:
                self._fault = f"{name} {error}"
            except KeyboardInterrupt:
                self._fault = f"{name} was interrupted."
                raise
            finally:
                if self._fault or self.record.position.turn in (PERSON, None):
                    self._save()

    def refuse_if_stale(self, revision: int | None) -> None:
        expected = self.revision if revision is None else revision
        self.catch_up()
        if expected != self.revision:
            raise StaleError("The match has moved on at another table. This one is now up to date.")

    def _start_over(self, record: Record, is_edit: bool = False) -> None:
        saved = self._keeper.save.opponents if self._keeper else ()
        self._seating = seated(self._asked, saved or self._seating.names, record.terms.players)
        if self._wish and not self._wish.is_met_by(record.terms):
            self.tell(
                f"Resumed the saved match of {record.terms}, not the one that this cell asks "
                f"for ({self._wish.terms}). New match starts another."
            )
            self._wish = None
        if is_edit or record is not self.record or not self._scenes:
            self._show(record)
        self._save(is_edit)

    def _save(self, is_edit: bool = False) -> None:
        if self._keeper:
            self._keeper.record(self.record, self._seating.names, is_edit=is_edit)
            self._follow_keeper()

    def _follow_keeper(self) -> None:
        if self._keeper and self._keeper.save.record is not self.record:
            self._start_over(self._keeper.save.record)

    def _show(self, record: Record, follows: bool = False) -> None:
        self.match._record = record
        self.revision += 1
        self._fault = None
        self._scenes = [*(self._scenes if follows else ()), scene(record, self.revision)]

    def _hosted(self, record: Record) -> Match:
        match = match_of(record)
        # Taking back only the computer's move would have it make that move again.
        match._host = lambda c: self.change(undo_for_person if c is Record.undone else c)
        return match
