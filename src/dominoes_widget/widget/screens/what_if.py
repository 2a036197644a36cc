"""The screen for playing on from a step of a review or a replay. Nothing is stored."""

from ...game.moves import Move
from ...game.record import Record
from ...notices import Notice
from .. import wire
from ..live.session import Session
from .play import PlayScreen
from .screen import Screen

_TRY_AGAIN = Notice("retrial", "Try again: choose a move, knowing only what you knew then.")


class WhatIf(PlayScreen):
    """Plays on from a position of a match, and leaves the real match untouched.

    If `played` is the move that was really made there, the first move here is compared with it.
    """

    name = "the what-if"

    def __init__(
        self, record: Record, opened_from: Screen | None, played: Move | None = None
    ) -> None:
        session = Session(record, fixed_moves=len(record.history))
        super().__init__(session, "A what-if: the real match is untouched.", opened_from)
        self._played = played
        session.resume()
        self._invite()

    def move(self, serial: int, move: str) -> None:
        from ...reviews import compare

        before = self.shown
        super().move(serial, move)
        if self._played and not self.session.own_plies(before):
            tried = self.shown.history[len(before.history)]
            verdict = compare(before.view(tried.seat), tried.move, self._played)
            self.session.tell(_TRY_AGAIN._replace(text=verdict))
            self.session.on_change()

    def undo(self, serial: int, skips_forced: bool) -> wire.Reply:
        reply = super().undo(serial, skips_forced)
        self._invite()
        return reply

    def _invite(self) -> None:
        """Asks the person to try the decision again, until they have made a move."""
        if self._played and not self.session.own_plies(self.shown):
            self.session.tell(_TRY_AGAIN)
            self.session.on_change()

    def _live(self, record: Record) -> wire.Live:
        live = super()._live(record)
        # One try at a mistake is not worth a question on leaving.
        live["isInProgress"] = len(self.session.own_plies(record)) > bool(self._played)
        live["isWhatIf"] = True
        return live
