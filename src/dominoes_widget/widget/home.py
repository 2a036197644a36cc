"""The screen that a `Dominoes` opens on: its live game, with Matches and Review."""

from collections.abc import Callable

from ..game.record import Record, Terms
from ..saves.format import digest
from ..saves.notices import Notice
from . import matches, wire
from .presenter import Presenter
from .review_screen import ReviewScreen
from .screens import Screen
from .session import Session


class Home(Presenter):
    def __init__(self, session: Session, why_unsaved: str | None) -> None:
        super().__init__(session, why_unsaved)
        self._unmet: Callable[[Record], Notice | None] = lambda _: None

    def expect(self, wanted: Terms, is_met_by: Callable[[Terms], bool]) -> None:
        """Says so whenever the saved match is not the one that the cell asked for."""
        match = self.session.match

        def unmet(record: Record) -> Notice | None:
            if self.session.match is not match or is_met_by(record.terms):
                return None
            text = (
                f"Resumed the saved match of {record.terms.settings}, not the one that this cell "
                f"asks for ({wanted.settings}). New match starts another."
            )
            return Notice(f"settings {digest(text.encode())}", text)

        self._unmet = unmet

    def standing_notices(self) -> list[Notice]:
        unmet = self._unmet(self.session.record)
        return [*([unmet] if unmet else []), *super().standing_notices()]

    def handle(self, request: wire.Request) -> wire.Reply | Screen | None:
        session = self.session
        if request["action"] == "review":
            session.catch_up()
            return ReviewScreen(session.record, session.bots)
        if request["action"] == "reviewSaved":
            save = matches.load(session, request["match"])
            return ReviewScreen(save.record, session.bots_for(save))
        if request["action"] == "resume":
            matches.resume(session, request["match"])
            return None
        if request["action"] == "delete":
            matches.delete(session, request["match"])
        elif request["action"] != "matches":
            return super().handle(request)
        return {"matches": matches.listing(session)}
