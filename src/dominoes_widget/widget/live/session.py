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
from ...game.seats import Seats
from ...game.wording import encodable
from ...match import Match
from ...notices import Notice
from ...saves.browser import reconcile_with_browser
from ...saves.copies import adjusted, dated_now
from ...saves.format import Save
from ...saves.locking import IN_BROWSER
from ...saves.store import Store
from . import helped
from .bot_faults import Printed, fault_notice
from .live_match import LiveMatch, release
from .roster import Roster

MAX_NOTICES = 4
MAX_DISMISSED = 16
IDLE_SECONDS = 1  # before a write, where a write would hold up a move


class Choice(NamedTuple):
    """A person's move that had alternatives."""

    serial: int
    before: Record
    move: Move


class State(NamedTuple):
    """The session's state, in one value, so that no interrupt can leave half of a change.

    `serial` rises with every move. `replies` counts the computer's moves since a person's change.
    `choice` is a person's last choice, if only replies and forced moves have followed it.
    """

    save: Save
    serial: int = 0
    replies: int = 0
    choice: Choice | None = None


class Session:
    """A match in play, which every table that shows it shares.

    With no `path` nothing is stored. Undo leaves the first `fixed_moves` alone.

    `on_change` is called whenever there is something new to draw, and `on_rest` when a change
    and its answers are complete. No lock is held then, nor while a bot thinks.
    """

    def __init__(self, record: Record, path: Path | None = None, fixed_moves: int = 0) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_rest: Callable[[], None] = lambda: None
        self.on_folder_gone: Callable[[], object] = lambda: None
        self.notices: dict[str, Notice] = {}
        self.fault: Notice | None = None
        self.match: Match = LiveMatch(self)
        self.roster = Roster(record)
        self.store = Store(path, self.tell, self._seated) if path else None
        self._fixed_moves = fixed_moves
        # With subshells, a tap is handled in another thread, in the middle of a cell.
        self.lock = threading.RLock()
        self._working_threads: set[int] = set()
        self._late_write: asyncio.TimerHandle | None = None
        self.state = State(dated_now(self.roster.at_table(Save(record), ())))
        if self.store:
            self._adopt(self.store.open(self.save))

    @property
    def save(self) -> Save:
        return self.state.save

    @property
    def record(self) -> Record:
        return self.state.save.record

    @property
    def is_working(self) -> bool:
        return bool(self._working_threads)

    def own_plies(self, record: Record) -> list[int]:
        """Returns the indexes in the history of the moves that Undo can take back."""
        people, moves = record.people or (record.first_person,), enumerate(record.history)
        return [ply for ply, event in moves if event.seat in people and ply >= self._fixed_moves]

    def resume(self) -> None:
        """Seats any opponents and names that a cell has newly asked for, and lets bots move."""
        self.catch_up()
        self._run(self._seat_roster, asks_again=True)

    def retry(self) -> None:
        """Asks a bot that failed or was interrupted again, with its code as it now stands."""
        try:
            self.roster.reload_bots()
        except ValueError as error:
            self.fault = Notice("fault", encodable(f"{error} Mend it, and press Try again."))
        else:
            self.resume()

    def rename(self, seats: Seats) -> None:
        """Gives the seats of the match on the table these names, even after people have moved."""

        def step() -> None:
            self.notices = {key: each for key, each in self.notices.items() if key != "names"}
            self._adjust(replace(self.save, record=self.record.seated(seats)))

        if self.record.winner is None:  # a result stays as it was played
            self._run(step)

    def play(self, move: Move, serial: int | None = None) -> None:
        """Makes a person's move, and lets the computer answer.

        With `serial`, it is refused if the match has moved on from the scene with that number.
        """

        def step() -> None:
            before, choice = self.record, self.state.choice
            after = before.after(move)
            self._edit(helped.after_move(self.save, after))
            if len(before.position.legal_moves) > 1 and before.position.turn in before.people:
                choice = Choice(self.state.serial, before, after.current.events[-1].move)
            self.state = self.state._replace(choice=choice)

        self._run_at(serial, step)

    def next_round(self, serial: int | None = None) -> None:
        """Deals the next round, and lets the computer move if it opens."""
        self._run_at(
            serial, lambda: self._edit(replace(self.save, record=self.record.next_round()))
        )

    def undo(self, serial: int | None = None, ply: int | None = None) -> None:
        """Goes back to before `history[ply]`, or else to before a person's last move.

        Taking back only the computer's move would have it make that move again.
        """

        def step() -> None:
            if not (plies := self.own_plies(self.record)):
                raise IllegalMoveError("There is no move to take back.")
            self._edit(helped.after_undo(self.save, plies[-1] if ply is None else ply))
            self._adopt(self._seated(self.save))  # a finished match may have had no person

        self._run_at(serial, step)

    def mark_hinted(self) -> None:
        """Records that the person on turn has had a hint, so their next move counts as helped."""
        if not self.save.helped_next:
            self._run(lambda: self._adjust(replace(self.save, helped_next=1)))

    def set_coach(self, is_on: bool) -> None:
        """Turns the coach on or off, and saves that."""
        self.catch_up()
        if is_on != self.save.is_coached:
            self._run(lambda: self._adjust(replace(self.save, is_coached=is_on)))

    def switch_to(self, save: Save, serial: int | None = None) -> None:
        """Replaces the match with a new deal or a saved match. The old one goes to Matches."""

        def step() -> None:
            new = self.roster.carried_to(save, self.save)
            self.notices = {}
            release(self.match)
            self.match = LiveMatch(self)
            self._adopt(self.store.switch(self.save, new) if self.store else new, is_new=True)

        self._run_at(serial, step)

    def catch_up(self) -> None:
        """Takes in what another kernel has played."""
        if not self.store or self.is_working or IN_BROWSER:
            return
        if not self.store.path.parent.is_dir():
            self.on_folder_gone()
        if self.store.has_news():
            self.save_and_draw()

    def save_and_draw(self) -> None:
        """Reconciles the match with its file, lets the computer answer any new move, and draws."""
        if not self.is_working:  # or else that work will do both when it ends
            self._run(self.sync)

    def reconcile_with_browser(self, copy: str | None) -> bool:
        """Takes in a browser's copy of the save. Returns whether the match in it goes on."""
        store, is_taken = self.store, self.store is not None

        def step() -> None:
            nonlocal is_taken
            assert store
            before = self.save
            save, is_taken = reconcile_with_browser(store, before, copy)
            self._adopt(save)
            if not before.edits:
                self._seat_roster()

        self.catch_up()
        if store and copy != store.stored(self.save).text:
            self._run(step)
        return is_taken

    def refuse_if_stale(self, serial: int) -> None:
        """Refuses a request that was made for an earlier scene than the present one."""
        if serial != self.state.serial:
            raise IllegalMoveError(
                "The match has moved on at another table. This one is now up to date."
            )

    def tell(self, notice: Notice) -> None:
        """Shows a notice, in place of any earlier one with its key."""
        others = [(key, old) for key, old in self.notices.items() if key != notice.key]
        self.notices = dict([*others, (notice.key, notice)][-MAX_NOTICES:])

    def dismiss(self, key: str, for_good: bool) -> None:
        """Removes a notice. If that is `for_good`, the save remembers not to show it again."""

        def step() -> None:
            self.notices = {other: each for other, each in self.notices.items() if other != key}
            if for_good:
                dismissed = (*self.save.dismissed, key)[-MAX_DISMISSED:]
                self._adjust(replace(self.save, dismissed=dismissed))

        self._run(step)

    def _seated(self, save: Save) -> Save:
        return self.roster.at_table(save, self.roster.next_opponents(self.save))

    def _seat_roster(self) -> None:
        self._adopt(self.roster.seated(self.save, self.tell))

    def _adjust(self, save: Save) -> None:
        """Makes a change that is no move, so that it prevails over copies with the same moves."""
        self._adopt(adjusted(save))

    def _edit(self, new: Save) -> None:
        self._adopt(self.store.edited(self.save, new) if self.store else new)

    def _run_at(self, serial: int | None, step: Callable[[], None]) -> None:
        """Makes a person's change, unless the match has moved on from the scene `serial`."""
        expected = self.state.serial if serial is None else serial

        def checked_step() -> None:
            self.refuse_if_stale(expected)
            step()

        self.catch_up()
        self._run(checked_step)

    def _run(self, step: Callable[[], object], asks_again: bool = False) -> None:
        """Makes a change and lets the computer answer. Whatever happens, it is saved and shown.

        A bot that failed or was interrupted is left alone, unless `asks_again`.
        """
        thread = threading.get_ident()
        if thread in self._working_threads:
            raise IllegalMoveError("A bot cannot change the game. It must return its move.")
        try:
            self._working_threads.add(thread)
            before = self.state.serial
            with self.lock:
                step()
            if self.state.serial != before:
                self.on_change()  # before saving or thinking, so that the tile lands at once
            if self.state.serial != before or asks_again:
                self._let_bots_move()
            self._finish(thread)
        except BaseException as error:
            if self.store and not isinstance(error, Exception):
                self.store.read_again()
            self._finish(thread)
            raise
        finally:
            self.on_rest()

    def _let_bots_move(self) -> None:
        self.fault = None
        if self.record.position.turn not in (*self.record.people, None):
            self._store_soon()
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
            with self.lock:
                save, serial, replies, choice = self.state
                if save.record is record:  # else another thread has changed the match
                    is_mixed = save.is_mixed or seating.is_absent(record.seats[turn])
                    answered = replace(save, record=record.after(move), is_mixed=is_mixed)
                    self.state = State(answered, serial + 1, replies + 1, choice)

    def _finish(self, thread: int) -> None:
        """Ends this thread's work on the match: saves it, and draws it as at rest."""
        try:
            self._store_soon()
        finally:
            self._working_threads.discard(thread)
        self.on_change()

    def _store_soon(self) -> None:
        """Writes the file now or, in JupyterLite, where writing is slow, once play pauses."""
        if not (IN_BROWSER and self.store):
            self.sync()
            return
        if self._late_write:
            self._late_write.cancel()
        self._late_write = asyncio.get_event_loop().call_later(IDLE_SECONDS, self._write_late)

    def _write_late(self) -> None:
        self.sync()
        self.on_change()

    def sync(self) -> None:
        """Reconciles the match with its file, and writes that if it is behind or missing."""
        with self.lock:
            if self.store:
                self._adopt(self.store.sync(self.save))

    def _adopt(self, save: Save, is_new: bool = False) -> None:
        """Makes `save` the match on the table. If its moves differ, that is a new scene."""
        old = self.record
        is_same = not is_new and (save.record is old or save.record == old)
        record = self.roster.with_code(old if is_same else save.record)
        save = save if record is save.record else replace(save, record=record)
        self.state = (
            self.state._replace(save=save) if is_same else State(save, self.state.serial + 1)
        )
