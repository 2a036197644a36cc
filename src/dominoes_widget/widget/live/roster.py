"""The roster: the opponents and names that a cell asks for, and when they take their seats.

Players can be chosen in two places, in the cell's arguments and under New match. The later choice
wins, but running an unchanged cell again is no choice. So a save holds what the cell last asked for
(`asked` and `asked_names`), and the roster takes effect only when it differs from that.

Two things a cell never does by itself: give a person's seat to the computer, or give a named
person's moves to another name. Assigning to `game.opponents` or `game.names` does them on purpose.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ... import seating
from ...game.record import Record
from ...game.seats import PERSON, Seat, Seats, named
from ...game.wording import listed
from ...notices import Notice
from ...saves.copies import adjusted
from ...saves.format import Save
from .bot_faults import Supplied, supplied

MAX_SUPPLIED = 16


class Roster:
    """What the cells of one game have asked for, and the code of the custom bots they gave."""

    def __init__(self, record: Record) -> None:
        self._opponents: Seats = ()
        self._names: tuple[str, ...] = ()
        self._supplied: list[Supplied] = []  # for the code of custom bots
        self._insists = False
        self.supply(seating.opponents_in(record))

    def ask(
        self, opponents: Seats, names: Sequence[str | None] = (), insists: bool = False
    ) -> None:
        """Takes a cell's arguments. Those that are left out stay as they were.

        If it `insists`, the opponents take their seats whatever has been chosen at the table.
        """
        self._opponents = opponents or self._opponents
        self._supplied = [*map(supplied, opponents)] or self._supplied
        self._names, self._insists = tuple(name or "" for name in names) or self._names, insists

    def supply(self, opponents: Seats) -> None:
        """Remembers the code of these custom bots, which a save knows only by name."""
        self._supplied = [*map(supplied, opponents), *self._supplied][:MAX_SUPPLIED]

    def reload_bots(self) -> None:
        """Takes each custom bot from its variable again. Raises `ValueError` if one is unfit."""
        self._supplied = [each.reloaded() for each in self._supplied]

    def variable_of(self, seat: Seat) -> str | None:
        """Returns the name of the variable from which `reload_bots` takes this seat's bot."""
        return next((each.name for each in self._supplied if each.seat.code is seat.code), None)

    def with_code(self, record: Record) -> Record:
        return seating.with_code(record, tuple(each.seat for each in self._supplied))

    def next_opponents(self, save: Save) -> Seats:
        """Returns a new match's opponents: the cell's, unless others were chosen since."""
        present, asked = seating.opponents_in(save.record), self._opponents
        is_seated = _players(seating.filled(asked, len(present))) == _players(present)
        is_new = self._is_edited(save) and not self._would_unseat(save.record)
        return asked if asked and (is_seated or is_new) else present

    def next_seats(self, save: Save, players: int) -> Seats:
        """Returns a new match's seats, with the first person in seat 0. People keep their names."""
        record = save.record
        present = record.seats[record.first_person], *seating.opponents_in(record)
        coming = Seat(PERSON), *seating.filled(self.next_opponents(save), players - 1)
        seats = tuple(map(Seat.taken_by, (*present, Seat(), Seat()), coming))
        return named(seats, self._names) if self._has_new_names(save, players) else seats

    def at_table(self, save: Save, spare: Seats) -> Save:
        return _reseated(save, seating.at_table(save.record, spare))

    def carried_to(self, new: Save, old: Save) -> Save:
        """Returns `new`, a match chosen at the table, marked so that the roster leaves it alone.

        It keeps its seats until the cell's `opponents` or `names` are edited again.
        """
        self._insists = False
        asked = _players(self._opponents) or old.asked
        names = self._names or old.asked_names
        return replace(new.with_settings_of(old), asked=asked, asked_names=names)

    def seated(self, save: Save, tell: Callable[[Notice], None]) -> Save:
        """Returns the match with what the cell has newly asked for. A result stays as it is."""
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
            if loser := _renamed_mover(new.record, seats):
                tell(_names_notice(loser))
            else:
                new = replace(new, record=new.record.seated(seats), asked_names=self._names)
        return adjusted(new) if save.edits and new.record != record else new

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


def _renamed_mover(record: Record, seats: Seats) -> str | None:
    """Returns the name of a person who has moved, and would have another name in `seats`."""
    for seat in filter(record.has_moved, record.people):
        name = record.seats[seat].name
        if name and name.casefold() != (seats[seat].name or "").casefold():
            return name
    return None


def _names_notice(name: str) -> Notice:
    text = f"A cell asks for new names, but {name} has moved in this match. The next gets them."
    return Notice("names", text, "To mend a misspelt name, assign a list of names to game.names.")


def _levels(record: Record) -> str:
    return listed(dict.fromkeys(seat.played_by for seat in seating.opponents_in(record)), "and")


def _reseated(save: Save, record: Record) -> Save:
    """Returns the save with this record, marked as mixed if its players changed in mid-match."""
    if record is save.record:
        return save
    has_changed = _players(record.seats) != _players(save.record.seats)
    return replace(save, record=record, is_mixed=save.is_mixed or (has_changed and save.is_played))
