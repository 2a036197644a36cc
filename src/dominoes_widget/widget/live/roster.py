"""The roster: the opponents and names that a cell asks for, and when they take seats.

A choice made at the table stays until the cell's argument is edited. So a save notes what the
cell last asked for.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ... import seating
from ...game.record import Record
from ...game.seats import PERSON, Seat, Seats, named
from ...game.wording import listed
from ...notices import Notice
from ...saves.copies import touched
from ...saves.format import Save
from .bot_faults import Supplied, supplied

MAX_SUPPLIED = 16


class Roster:
    def __init__(self, record: Record) -> None:
        self._opponents: Seats = ()
        self._names: tuple[str, ...] = ()
        self._supplied: list[Supplied] = []  # for the code of custom bots
        self._insists = False
        self.supply(seating.opponents_in(record))

    def ask(
        self, opponents: Seats, names: Sequence[str | None] = (), insists: bool = False
    ) -> None:
        """If it `insists`, the opponents take their seats whatever the table has chosen since."""
        self._opponents = opponents or self._opponents
        self._supplied = [*map(supplied, opponents)] or self._supplied
        self._names, self._insists = tuple(name or "" for name in names) or self._names, insists

    def supply(self, opponents: Seats) -> None:
        self._supplied = [*map(supplied, opponents), *self._supplied][:MAX_SUPPLIED]

    def mend(self) -> None:
        self._supplied = [each.mended() for each in self._supplied]

    def variable_of(self, seat: Seat) -> str | None:
        """The name under which `mend` looks for this seat's bot."""
        return next((each.name for each in self._supplied if each.seat.code is seat.code), None)

    def with_code(self, record: Record) -> Record:
        return seating.with_code(record, tuple(each.seat for each in self._supplied))

    def next_opponents(self, save: Save) -> Seats:
        """Those of a new match: the cell's, unless others have been chosen since it asked."""
        present, asked = seating.opponents_in(save.record), self._opponents
        is_seated = _players(seating.filled(asked, len(present))) == _players(present)
        is_new = self._is_edited(save) and not self._would_unseat(save.record)
        return asked if asked and (is_seated or is_new) else present

    def next_seats(self, save: Save, players: int) -> Seats:
        """A new match's, with the first person first. People keep their names."""
        record = save.record
        present = record.seats[record.first_person], *seating.opponents_in(record)
        coming = Seat(PERSON), *seating.filled(self.next_opponents(save), players - 1)
        seats = tuple(map(Seat.taken_by, (*present, Seat(), Seat()), coming))
        return named(seats, self._names) if self._has_new_names(save, players) else seats

    def at_table(self, save: Save, spare: Seats) -> Save:
        return _reseated(save, seating.at_table(save.record, spare))

    def noted_in(self, new: Save, old: Save) -> Save:
        """A match that is chosen at the table keeps its seats, until the cell is edited again."""
        self._insists = False
        asked = _players(self._opponents) or old.asked
        names = self._names or old.asked_names
        return replace(new.at_table_of(old), asked=asked, asked_names=names)

    def seated(self, save: Save, tell: Callable[[Notice], None]) -> Save:
        """The match with what the cell has newly asked for. A result stays as it was played."""
        record, new = save.record, save
        if record.winner is not None:
            return save
        if self._is_edited(save):
            wanted = seating.seated(record, self._opponents)
            if self._would_unseat(record):
                text = f"A cell asks for {_levels(wanted)}, but people keep their seats."
                tell(Notice("opponents", f"{text} You can change who plays under New match."))
                return save
            new = _reseated(replace(save, asked=_players(self._opponents)), wanted)
            self._insists = False
            if save.is_played and wanted.seats != record.seats:
                was, now = _levels(record), _levels(wanted)
                text = f"A cell changed the opponents of this match from {was} to {now}."
                tell(Notice("opponents", text))
        if self._has_new_names(save, record.rules.players):
            seats = named(new.record.seats, self._names)
            new = replace(new, record=new.record.seated(seats), asked_names=self._names)
        return touched(new) if save.edits and new.record != record else new

    def _has_new_names(self, save: Save, players: int) -> bool:
        return self._names != save.asked_names and len(self._names) == players

    def _would_unseat(self, record: Record) -> bool:
        """Whether the cell's opponents would take a person's seat without having been told to."""
        staying = seating.seated(record, self._opponents).people
        return not (self._insists or set(record.people) <= set(staying))

    def _is_edited(self, save: Save) -> bool:
        return self._insists or _players(self._opponents) not in ((), save.asked)


def _players(seats: Seats) -> tuple[str, ...]:
    return tuple(seat.player or "" for seat in seats)


def _levels(record: Record) -> str:
    return listed(dict.fromkeys(seat.played_by for seat in seating.opponents_in(record)), "and")


def _reseated(save: Save, record: Record) -> Save:
    """A match whose players change after it has begun counts against no level."""
    if record is save.record:
        return save
    has_changed = _players(record.seats) != _players(save.record.seats)
    return replace(save, record=record, is_mixed=save.is_mixed or (has_changed and save.is_played))
