"""One live game: it holds the match, makes each change, and has the computer answer."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..bots.players import BotError, Player
from ..game.moves import IllegalMoveError, Move
from ..game.record import Record
from ..match import SeatBots, detach, match_on
from ..saves.copies import touched
from ..saves.format import PERSON, Save, SaveError
from ..saves.locking import IN_BROWSER
from ..saves.notices import Notice
from ..saves.reader import read_save
from ..saves.store import Store
from . import seating
from .bot_faults import Printed, fault_notice, mended
from .words import table_names

MAX_NOTICES = 4
MAX_DISMISSED = 16
MAX_SUPPLIED = 16
IDLE_SECONDS = 1  # before a write, where a write would hold up a move


class StaleError(IllegalMoveError):
    """The request was for a moment that has passed."""


class Moment(NamedTuple):
    """All that a change replaces, in one value, so that no interrupt can leave half of it.

    `serial` rises with every move. `replies` counts the computer's since the person's change.
    """

    save: Save
    serial: int = 0
    replies: int = 0


class Session:
    """With no `path` nothing is stored.

    `on_change` is called whenever there is something new to draw, and `on_rest` when a change
    and its answers are complete. No lock is held then, nor while a bot thinks.
    """

    def __init__(
        self,
        record: Record,
        bots: Sequence[Player],
        path: Path | None = None,
        takes_orphans: bool = False,
    ) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_rest: Callable[[], None] = lambda: None
        self.notices: dict[str, Notice] = {}
        self.fault: Notice | None = None
        self.match = match_on(self)
        self.store = Store(path, self.tell) if path else None
        # With subshells, a tap is handled in another thread, in the middle of a cell.
        self._lock = threading.RLock()
        self._working_threads: set[int] = set()
        self._supplied = bots
        self._asked: tuple[str, ...] = ()
        self._late_write: asyncio.TimerHandle | None = None
        fresh = touched(
            Save(record, seating.filled(seating.saved_names(bots), record.rules.players))
        )
        self.moment = Moment(fresh)
        if self.store:
            self._adopt(self.store.open(fresh, takes_orphans))

    @property
    def save(self) -> Save:
        return self.moment.save

    @property
    def record(self) -> Record:
        return self.moment.save.record

    @property
    def bots(self) -> SeatBots:
        return self.bots_for(self.save)

    def bots_for(self, save: Save) -> SeatBots:
        names = seating.filled(save.opponents, save.record.rules.players)
        return [None, *seating.seated(names, self._supplied)]

    @property
    def next_opponents(self) -> tuple[str, ...]:
        """Those of a new match: the cell's, unless others have been chosen since it asked."""
        save, asked = self.save, self._asked
        is_seated = seating.filled(asked, save.record.rules.players) == save.opponents
        return asked if asked and (is_seated or asked != save.asked) else save.opponents

    @property
    def is_working(self) -> bool:
        return bool(self._working_threads)

    def seat(self, asked: Sequence[Player]) -> None:
        """Takes the opponents that a cell asks for, and lets them move if it is their turn."""

        def step() -> None:
            if asked:
                self._supplied, self._asked = asked, seating.saved_names(asked)
            self._seat_those_asked()

        self.catch_up()
        self._run(step, asks_again=True)

    def play(self, move: Move) -> None:
        self.change(lambda record: record.after(move))

    def next_round(self) -> None:
        self.change(Record.next_round)

    def undo(self, serial: int | None = None) -> None:
        # Taking back only the computer's move would have it make that move again.
        self.change(lambda record: record.undone(PERSON), serial)

    def change(self, change: Callable[[Record], Record], serial: int | None = None) -> None:
        """Makes the person's change, unless the match has left `serial` behind."""

        def step() -> None:
            save = replace(self.save, record=change(self.record))
            self._adopt(self.store.edited(save) if self.store else save)

        self._run_at(serial, step)

    def switch_to(
        self, save: Save, asked: Sequence[Player] = (), serial: int | None = None
    ) -> None:
        """Puts this match away for another. Who plays it, if it does not say, stays as now."""

        def step() -> None:
            self._supplied = (*asked, *self._supplied)[:MAX_SUPPLIED]
            names = seating.saved_names(asked) or save.opponents or self.next_opponents
            opponents = seating.filled(names, save.record.rules.players)
            new = replace(save, opponents=opponents, asked=self._asked or self.save.asked)
            self.notices = {}
            detach(self.match)
            self.match = match_on(self)
            self._adopt(self.store.switch(self.save, new) if self.store else new, is_new=True)

        self._run_at(serial, step)

    def take_over(self, orphan: Path) -> None:
        """After `switch_to` the match of a notebook that is gone, removes its old file."""
        if store := self.store:
            self._run(lambda: self._adopt(store.take_over(self.save, orphan)))

    def retry(self) -> None:
        self._supplied = [mended(bot) for bot in self._supplied]
        self.catch_up()
        self._run(lambda: None, asks_again=True)

    def catch_up(self) -> None:
        """Takes in what another kernel has played."""
        if self.store and not (self.is_working or IN_BROWSER) and self.store.has_news():
            self._run(self._sync)

    def meet_browser(self, copy: str | None) -> bool:
        """Weighs a browser's copy. Returns whether that is the match that goes on."""

        def step() -> None:
            was_fresh = not self.save.edits
            if self.store:
                self._adopt(self.store.meet_browser(self.save, copy))
            if was_fresh:
                self._seat_those_asked()

        self.catch_up()
        if copy == self.save.text:
            return True
        self._run(step)
        with suppress(SaveError):
            return copy is not None and read_save(copy, "").id == self.save.id
        return False

    def refuse_if_stale(self, serial: int) -> None:
        if serial != self.moment.serial:
            raise StaleError("The match has moved on at another table. This one is now up to date.")

    def tell(self, notice: Notice) -> None:
        others = [(key, old) for key, old in self.notices.items() if key != notice.key]
        self.notices = dict([*others, (notice.key, notice)][-MAX_NOTICES:])

    def dismiss(self, key: str, for_good: bool) -> None:
        def step() -> None:
            self.notices = {other: each for other, each in self.notices.items() if other != key}
            if for_good:
                dismissed = (*self.save.dismissed, key)[-MAX_DISMISSED:]
                self._adopt(touched(replace(self.save, dismissed=dismissed)))

        self._run(step)

    def _seat_those_asked(self) -> None:
        """A choice made at the table stays until the cell's argument is edited."""
        save = self.save
        if self._asked in ((), save.asked):
            return
        opponents = seating.filled(self._asked, save.record.rules.players)
        if opponents != save.opponents and save.is_played:
            if save.record.winner is not None:
                return  # a result stays against those who played it
            self.tell(seating.change_notice(save.opponents, opponents))
        seated = replace(save, opponents=opponents, asked=self._asked)
        self._adopt(touched(seated) if save.edits else seated)

    def _run_at(self, serial: int | None, step: Callable[[], None]) -> None:
        expected = self.moment.serial if serial is None else serial

        def checked_step() -> None:
            self.refuse_if_stale(expected)
            step()

        self.catch_up()
        self._run(checked_step)

    def _run(self, step: Callable[[], object], asks_again: bool = False) -> None:
        """After a change, the computer answers. Whatever happens, the match is saved and shown.

        A bot that failed or was interrupted is left alone, unless `asks_again`.
        """
        thread = threading.get_ident()
        if thread in self._working_threads:
            raise IllegalMoveError("A bot cannot change the game. It must return its move.")
        try:
            self._working_threads.add(thread)
            before = self.moment.serial
            with self._lock:
                step()
            if self.moment.serial != before:
                self.on_change()  # before saving or thinking, so that the tile lands at once
            if self.moment.serial != before or asks_again:
                self._let_bots_move()
            self._settle(thread)
        except BaseException as error:
            if self.store and not isinstance(error, Exception):
                self.store.read_again()
            self._settle(thread)
            raise
        finally:
            self.on_rest()

    def _let_bots_move(self) -> None:
        self.fault = None
        if self.record.position.turn not in (PERSON, None):
            self._keep()
        while (seat := (record := self.record).position.turn) not in (PERSON, None):
            assert seat
            player, printed = self.bots[seat], Printed()
            assert player
            try:
                with printed.from_bot(player):
                    move = player.move(record)
            except BotError as error:
                name = table_names(record.rules, PERSON)[seat]
                self.fault = fault_notice(player, name, error, printed.text)
                return
            with self._lock:
                save, serial, replies = self.moment
                if save.record is record:  # else another thread has changed the match
                    answered = replace(save, record=record.after(move))
                    self.moment = Moment(answered, serial + 1, replies + 1)

    def _settle(self, thread: int) -> None:
        try:
            self._keep()
        finally:
            self._working_threads.discard(thread)
        self.on_change()

    def _keep(self) -> None:
        if not (IN_BROWSER and self.store):
            self._sync()
            return
        if self._late_write:
            self._late_write.cancel()
        self._late_write = asyncio.get_event_loop().call_later(IDLE_SECONDS, self._write_late)

    def _write_late(self) -> None:
        self._sync()
        self.on_change()

    def _sync(self) -> None:
        with self._lock:
            if self.store:
                self._adopt(self.store.sync(self.save))

    def _adopt(self, save: Save, is_new: bool = False) -> None:
        ours, serial, replies = self.moment
        if not save.opponents:  # written by `match.save`
            save = replace(
                save, opponents=seating.filled(ours.opponents, save.record.rules.players)
            )
        if not is_new and (save.record is ours.record or save.record == ours.record):
            kept = save if save.record is ours.record else replace(save, record=ours.record)
            self.moment = Moment(kept, serial, replies)
        else:
            self.moment = Moment(save, serial + 1)
