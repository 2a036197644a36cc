"""The screen that a `Dominoes` opens on: its live game, with New match, Matches and the coach."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from ...bots.levels import LEVELS
from ...game.deals import read_seed
from ...game.record import Record, Terms
from ...game.rules import read_target
from ...game.seats import PERSON, Seat, named
from ...notices import Notice
from ...saves.format import Save, digest
from .. import wire
from ..live import matches
from ..live.audience import Audience
from ..live.offers import find_offer
from ..live.session import Session
from ..new_match import rules_of
from .play import PlayScreen
from .question import PracticeScreen
from .review import SLICE_SECONDS, ReviewScreen

if TYPE_CHECKING:
    from ..live.learner import Learner


class Home(PlayScreen):
    """The screen of a live game, which every table that shows the game shares."""

    name = "the match"

    def __init__(self, session: Session, why_unsaved: str | None = None) -> None:
        super().__init__(session, why_unsaved)
        self.audience = Audience()
        session.on_change, session.on_rest = self.audience.draw, self.audience.tell_observers
        self._unmet: Callable[[Record], Notice | None] = lambda _: None
        self._offer: Notice | None = None
        self._learner: Learner | None = None
        self._practised: Counter[str] = Counter()  # how often each position has been dealt

    def expect(self, wanted: Terms, is_met_by: Callable[[Terms], bool]) -> None:
        """Shows a notice for as long as the resumed match is not the kind that the cell wants."""
        match = self.session.match

        def unmet(record: Record) -> Notice | None:
            if self.session.match is not match or is_met_by(record.terms):
                return None
            asked = "other deals" if wanted.heading == record.terms.heading else wanted.heading
            text = (
                f"Resumed the saved match of {record.terms.heading}, not the one that this cell "
                f"asks for ({asked}). New match starts another."
            )
            return Notice(f"settings {digest(text.encode())}", text)

        self._unmet = unmet

    def find_offer(self) -> None:
        """Searches the folder for a match to offer, if nobody has moved at this table."""
        store, save = self.session.store, self.session.save
        self._offer = find_offer(store.path, save) if store and not save.edits else None

    def new_match(self, serial: int, settings: wire.Settings) -> None:
        rules, sitters = rules_of(settings), settings["seats"]
        present = self.session.roster.next_seats(self.session.save, rules.players)
        players = [sitter["player"] for sitter in sitters]
        known = {PERSON, *LEVELS, *(seat.player for seat in present)}
        if len(players) != rules.players or players[0] != PERSON or not known.issuperset(players):
            raise ValueError("Choose a player for each seat, with a person in the first.")
        seats = named(tuple(map(Seat, players)), [sitter["name"] for sitter in sitters])
        # No seed: the page does not get to choose its deals.
        terms = Terms(rules, read_target(settings["target"], rules), read_seed(None))
        self.session.switch_to(Save(Record.begin(terms, seats)), serial)

    def review(self) -> ReviewScreen:
        self.session.catch_up()
        return ReviewScreen(self.shown, self)

    def review_saved(self, match: str) -> ReviewScreen:
        record = matches.load(self.session, match).record
        return ReviewScreen(self.session.roster.with_code(record), self)

    def progress(self, person: int, is_first: bool) -> wire.Reply:
        from ..live.learner import Learner

        if is_first or not self._learner:
            self._learner = Learner(self.session, person)
        return {"progress": self._learner.progress(SLICE_SECONDS)}

    def practise(self, kind: int | None) -> PracticeScreen:
        if not self._learner:
            raise ValueError("Your matches could not be read. Press Practice again.")
        return PracticeScreen(self._learner.practice(kind, self._practised), self)

    def resume(self, match: str) -> None:
        matches.resume(self.session, match)

    def delete(self, match: str) -> wire.Reply:
        matches.delete(self.session, match)
        return self.list_matches()

    def list_matches(self) -> wire.Reply:
        return {"matches": matches.listing(self.session)}

    def standing(self) -> wire.Reply:
        return {"said": matches.standing(self.session)}

    def coach(self, is_on: bool) -> None:
        self.session.set_coach(is_on)

    def grade(self) -> wire.Reply:
        """Returns the coach's words on the last choice, or among several people only its grade."""
        from ...reviews import GOOD, coached

        if not (self.session.save.is_coached and (choice := self.session.state.choice)):
            return {}
        before, seat = choice.before, choice.before.position.turn or 0
        grade, words = coached(before.view(seat), choice.move)
        if len(before.people) > 1:
            words = f"{grade.title()}: {before.names[seat]}'s {choice.move.tile}."
        return {"advice": {"decision": choice.serial, "isGood": grade == GOOD, "words": words}}

    def take_back(self, serial: int) -> wire.Reply:
        if not (choice := self.session.state.choice):
            raise ValueError("There is no move to take back.")
        return self._undo_to(len(choice.before.history), serial)

    def _standing_notices(self) -> list[Notice]:
        unmet = self._unmet(self.shown)
        return [
            *([unmet] if unmet else []),
            *([self._offer] if self._offer and not self.session.save.edits else []),
            *super()._standing_notices(),
        ]

    def _live(self, record: Record) -> wire.Live:
        live, choice = super()._live(record), self.session.state.choice
        live["canReview"] = bool(record.finished or record.position.outcome)
        live["isCoached"] = self.session.save.is_coached
        live["decision"] = choice.serial if choice and self.session.save.is_coached else None
        return live
