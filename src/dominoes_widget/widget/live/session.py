"""One live game: it holds the match, makes each change, and has the computer answer."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ... import seating
from ...bots.players import BotError, player_in
from ...game.moves import IllegalMoveError, Move
from ...game.record import Record
from ...match import Match
from ...notices import Notice
from ...saves.browser import meet_browser
from ...saves.copies import touched
from ...saves.format import Save
from ...saves.locking import IN_BROWSER
from ...saves.store import Store
from . import helped
from .bot_faults import Printed, fault_notice
from .live_match import LiveMatch, release
from .offers import Offer
from .roster import Roster

MAX_NOTICES = 4
MAX_DISMISSED = 16
IDLE_SECONDS = 1  # before a write, where a write would hold up a move


class Choice(NamedTuple):
    """A person's move that had alternatives."""

    serial: int
    before: Record
    move: Move


class Moment(NamedTuple):
    """All that a change replaces, in one value, so that no interrupt can leave half of it.

    `serial` rises with every move. `replies` counts the computer's since a person's change.
    `choice` is the last one, if only replies and forced moves have followed it.
    """

    save: Save
    serial: int = 0
    replies: int = 0
    choice: Choice | None = None


class Session:
    """With no `path` nothing is stored. Undo leaves the first `fixed_moves` alone.

    `on_change` is called whenever there is something new to draw, and `on_rest` when a change
    and its answers are complete. No lock is held then, nor while a bot thinks.
    """

    def __init__(self, record: Record, path: Path | None = None, fixed_moves: int = 0) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_rest: Callable[[], None] = lambda: None
        self.notices: dict[str, Notice] = {}
        self.fault: Notice | None = None
        self.match: Match = LiveMatch(self)
        self.roster = Roster(record)
        self.store = Store(path, self.tell, self._seated) if path else None
        self.offer = Offer(self.store, lambda: self.save)
        self._fixed_moves = fixed_moves
        # With subshells, a tap is handled in another thread, in the middle of a cell.
        self._lock = threading.RLock()
        self._working_threads: set[int] = set()
        self._late_write: asyncio.TimerHandle | None = None
        self.moment = Moment(touched(self.roster.at_table(Save(record), ())))
        if self.store:
            self._adopt(self.store.open(self.save))

    @property
    def save(self) -> Save:
        return self.moment.save

    @property
    def record(self) -> Record:
        return self.moment.save.record

    @property
    def is_working(self) -> bool:
        return bool(self._working_threads)

    def own_plies(self, record: Record) -> list[int]:
        """The places in the history of the moves that Undo can take back."""
        people, moves = record.people or (record.first_person,), enumerate(record.history)
        return [ply for ply, event in moves if event.seat in people and ply >= self._fixed_moves]

    def resume(self) -> None:
        """Seats the roster, and lets the computer move."""
        self.catch_up()
        self._run(self._seat_roster, asks_again=True)

    def play(self, move: Move, serial: int | None = None) -> None:
        def step() -> None:
            before, choice = self.record, self.moment.choice
            after = before.after(move)
            self._edit(helped.after_move(self.save, after))
            if len(before.position.legal_moves) > 1 and before.position.turn in before.people:
                choice = Choice(self.moment.serial, before, after.current.events[-1].move)
            self.moment = self.moment._replace(choice=choice)

        self._run_at(serial, step)

    def next_round(self, serial: int | None = None) -> None:
        self._run_at(
            serial, lambda: self._edit(replace(self.save, record=self.record.next_round()))
        )

    def undo(self, serial: int | None = None, ply: int | None = None) -> None:
        """Goes back to before `ply`, or else a person's last move. Taking back only the
        computer's would have it make that move again."""

        def step() -> None:
            if not (plies := self.own_plies(self.record)):
                raise IllegalMoveError("There is no move to take back.")
            self._edit(helped.after_undo(self.save, plies[-1] if ply is None else ply))
            self._adopt(self._seated(self.save))  # a finished match may have had no person

        self._run_at(serial, step)

    def note_hint(self) -> None:
        """The person on turn has been given a hint."""
        if not self.save.helped_next:
            self._run(lambda: self._note(replace(self.save, helped_next=1)))

    def set_coach(self, is_on: bool) -> None:
        self.catch_up()
        if is_on != self.save.is_coached:
            self._run(lambda: self._note(replace(self.save, is_coached=is_on)))

    def switch_to(self, save: Save, serial: int | None = None) -> None:
        """Puts this match away for a new deal or a saved match."""

        def step() -> None:
            new = self.roster.noted_in(save, self.save)
            self.notices = {}
            release(self.match)
            self.match = LiveMatch(self)
            self._adopt(self.store.switch(self.save, new) if self.store else new, is_new=True)

        self._run_at(serial, step)

    def catch_up(self) -> None:
        """Takes in what another kernel has played."""
        if self.store and not (self.is_working or IN_BROWSER) and self.store.has_news():
            self._run(self._sync)

    def meet_browser(self, copy: str | None) -> bool:
        """Weighs a browser's copy. Returns whether its match goes on."""
        store, is_taken = self.store, self.store is not None

        def step() -> None:
            nonlocal is_taken
            assert store
            before = self.save
            save, is_taken = meet_browser(store, before, copy)
            self._adopt(save)
            if not before.edits:
                self._seat_roster()

        self.catch_up()
        if store and copy != store.stored(self.save).text:
            self._run(step)
        return is_taken

    def refuse_if_stale(self, serial: int) -> None:
        if serial != self.moment.serial:
            raise IllegalMoveError(
                "The match has moved on at another table. This one is now up to date."
            )

    def tell(self, notice: Notice) -> None:
        others = [(key, old) for key, old in self.notices.items() if key != notice.key]
        self.notices = dict([*others, (notice.key, notice)][-MAX_NOTICES:])

    def dismiss(self, key: str, for_good: bool) -> None:
        def step() -> None:
            self.notices = {other: each for other, each in self.notices.items() if other != key}
            if for_good:
                dismissed = (*self.save.dismissed, key)[-MAX_DISMISSED:]
                self._note(replace(self.save, dismissed=dismissed))

        self._run(step)

    def _seated(self, save: Save) -> Save:
        return self.roster.at_table(save, self.roster.next_opponents(self.save))

    def _seat_roster(self) -> None:
        self._adopt(self.roster.seated(self.save, self.tell))

    def _note(self, save: Save) -> None:
        """A change beside the moves. Its time lets it prevail over copies with the same moves."""
        self._adopt(touched(save))

    def _edit(self, new: Save) -> None:
        self._adopt(self.store.edited(self.save, new) if self.store else new)

    def _run_at(self, serial: int | None, step: Callable[[], None]) -> None:
        """Makes a person's change, unless the match has left `serial` behind."""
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
        if self.record.position.turn not in (*self.record.people, None):
            self._keep()
        while (turn := (record := self.record).position.turn) not in (*record.people, None):
            assert turn is not None
            player, printed = player_in(record.seats[turn]), Printed()
            try:
                with printed.from_bot(player):
                    move = player.move(record)
            except BotError as error:
                variable = self.roster.variable_of(record.seats[turn])
                self.fault = fault_notice(player, record.names[turn], error, printed.text, variable)
                return
            with self._lock:
                save, serial, replies, choice = self.moment
                if save.record is record:  # else another thread has changed the match
                    is_mixed = save.is_mixed or seating.is_absent(record.seats[turn])
                    answered = replace(save, record=record.after(move), is_mixed=is_mixed)
                    self.moment = Moment(answered, serial + 1, replies + 1, choice)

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
        old = self.record
        is_same = not is_new and (save.record is old or save.record == old)
        record = self.roster.with_code(old if is_same else save.record)
        save = save if record is save.record else replace(save, record=record)
        self.moment = (
            self.moment._replace(save=save) if is_same else Moment(save, self.moment.serial + 1)
        )
