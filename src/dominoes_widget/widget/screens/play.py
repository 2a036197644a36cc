"""The screen for a match in play: what its people see, and the handlers for their moves."""

from itertools import takewhile

from ... import seating
from ...bots.players import STAND_IN
from ...game.moves import IllegalMoveError, read_move
from ...game.record import Record
from ...notices import Notice
from ...saves.format import digest
from .. import wire
from ..live.session import Session
from ..new_match import settings_of
from ..scenes import commentary
from ..scenes import scene as scenes
from .screen import Screen


class PlayScreen(Screen):
    """Shows a session's match. If the session stores nothing, `why_unsaved` says why."""

    def __init__(
        self, session: Session, why_unsaved: str | None, opened_from: Screen | None = None
    ) -> None:
        super().__init__(opened_from)
        self.session, self._why_unsaved = session, why_unsaved
        self._scenes: dict[tuple[int, scenes.Viewpoint, tuple[bool, ...]], wire.Scene] = {}

    @property
    def shown(self) -> Record:
        return self.session.record

    def snapshot(self) -> wire.Snapshot:
        latest = self._latest_moves()
        serial, record = latest[-1]
        viewpoint, absent = _viewpoint(record), tuple(map(seating.is_absent, record.seats))
        self._scenes = drawn = {
            (key := (number, viewpoint, absent)): self._scenes.get(key)
            or scenes.scene(each, viewpoint, number)
            for number, each in latest
        }
        snapshot = self._snapshot_of(record, viewpoint, list(drawn.values()))
        if viewpoint.is_covered and record.position.turn == viewpoint.viewer:
            snapshot["uncovered"] = _uncovered(record, viewpoint.viewer, serial)
        snapshot["isSettled"] = not self.session.is_working
        snapshot["notices"] = self.notices()
        snapshot["live"] = live = self._live(record)
        if live["decision"] == serial and record.position.outcome:
            snapshot["beforeResult"] = scenes.before_result(record, viewpoint, serial)
        return snapshot

    def move(self, serial: int, move: str) -> None:
        self._record_at(serial)
        self.session.play(read_move(move), serial)

    def next_round(self, serial: int) -> None:
        record = self.shown
        if serial == self.session.state.serial and record.next_round_if_due() is record:
            raise ValueError("The match is over." if record.position.outcome else "Play on first.")
        self.session.next_round(serial)

    def undo(self, serial: int, skips_forced: bool) -> wire.Reply:
        """Goes back to before a person's last move, and says what that undid.

        With `skips_forced` it goes back to before their last tile, past any draws and passes.
        """
        record = self.shown
        plies, history = self.session.own_plies(record), record.history
        laid = [ply for ply in plies if history[ply].tile and skips_forced]
        ply = (laid or plies or [0])[-1]
        self.session.undo(serial, ply)
        return {"said": commentary.undo_words(record, ply)}

    def hint(self, serial: int) -> wire.Reply:
        from ...reviews import hint

        record = self._record_at(serial)
        move, words = hint(record.view(record.viewer))
        self.session.mark_hinted()
        return {"hint": {"mark": scenes.mark(move), "words": words}}

    def odds(self) -> wire.Reply:
        """Replies with the odds for each scene of the snapshot, since they are shown in turn."""
        viewpoint, latest = _viewpoint(self.shown), self._latest_moves()
        return {
            "odds": [{"serial": n, "rows": scenes.odds_rows(each, viewpoint)} for n, each in latest]
        }

    def retry(self) -> None:
        """Asks a bot that failed or was interrupted to move again."""
        self.session.retry()

    def dismiss(self, key: str) -> None:
        standing = [notice.key for notice in self._standing_notices()]
        self.session.dismiss(key, for_good=key in standing)

    def notices(self) -> list[wire.Notice]:
        """Returns the notices to show: a bot's fault, trouble with saving, and then the rest."""
        session, record, shown = self.session, self.shown, list[wire.Notice]()
        turn = record.position.turn
        if turn is not None and turn not in record.people and not session.is_working:
            stopped = Notice("fault", f"{record.names[turn]} was interrupted.")
            shown.append({**_shown(session.fault or stopped), "action": "retry"})
        if session.store and session.store.trouble:
            shown.append({**_shown(session.store.trouble), "action": None})
        standing = [n for n in self._standing_notices() if n.key not in session.save.dismissed]
        return shown + [_shown(notice) for notice in (*session.notices.values(), *standing)]

    def _standing_notices(self) -> list[Notice]:
        """Returns the notices that would return on every run, so that dismissing one is saved."""
        seats = self.shown.seats if self.shown.winner is None else ()
        return [
            Notice(
                f"absent {digest(name.encode())}",
                f"This match was played against the bot {name}, which this cell does not supply, "
                f"so {STAND_IN} plays its seat.",
                "To bring it back, pass it as opponents=.",
            )
            for name in dict.fromkeys(s.played_by or "" for s in seats if seating.is_absent(s))
        ]

    def _undo_to(self, ply: int, serial: int) -> wire.Reply:
        """Takes back a move for the coach, without telling what would have followed it."""
        record = self.shown
        self.session.undo(serial, ply)
        return {"said": f"{commentary.took_back(record, ply)}."}

    def _record_at(self, serial: int) -> Record:
        """Returns the match, or raises if it has left that scene or no person is on turn."""
        self.session.catch_up()
        self.session.refuse_if_stale(serial)
        record = self.shown
        if why := commentary.why_no_move(record, record.viewer):
            raise IllegalMoveError(why)
        return record

    def _latest_moves(self) -> list[tuple[int, Record]]:
        """Returns the serial and the match after a person's last change, and after each reply."""
        save, serial, replies, _ = self.session.state
        record, round_ = save.record, save.record.current
        return [
            (serial - ago, record.at(round_.number, len(round_.events) - ago) if ago else record)
            for ago in range(replies, -1, -1)
        ]

    def _live(self, record: Record) -> wire.Live:
        session, store = self.session, self.session.store
        is_kept = store and not store.trouble and (session.is_working or store.holds(session.save))
        can_undo = bool(session.own_plies(record))
        return {
            "settings": settings_of(session, record),
            "canUndo": can_undo,
            "canReview": False,
            "isInProgress": can_undo and record.winner is None,
            "file": store.path.name if store and is_kept else None,
            "whyUnsaved": self._why_unsaved,
            "isWhatIf": False,
            "question": None,
            "isCoached": False,
            "decision": None,
        }


def _viewpoint(record: Record) -> scenes.Viewpoint:
    """Returns whose hand the table shows. It is covered if several people share the screen."""
    return scenes.Viewpoint(record.viewer, is_covered=record.shown_seat is None)


def _uncovered(record: Record, seat: int, serial: int) -> wire.Uncovered:
    """Returns the scene that Show my tiles reveals, with an id for this person's turn.

    The id comes from the moves before the turn, so it stays the same while the person draws.
    """
    events = record.current.events
    draws = len(list(takewhile(lambda event: event.seat == seat, reversed(events))))
    turn = record.terms.seed, record.current.number, len(events) - draws, seat
    return {
        "turn": digest(repr(turn).encode()),
        "name": record.names[seat],
        "scene": scenes.scene(record, scenes.Viewpoint(seat), serial),
    }


def _shown(notice: Notice) -> wire.Notice:
    key, text, detail, offer = notice
    return {"key": key, "text": text, "detail": detail, "offer": offer, "action": "dismiss"}
