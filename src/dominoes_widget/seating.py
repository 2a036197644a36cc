"""Seating: reading `opponents`, and putting them in a match's seats.

The opponents are every seat but the first person's, partners and other people included.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeAlias

from .bots.levels import LEVELS
from .bots.players import STAND_IN, Bot, read_player
from .game.record import Record
from .game.seats import PERSON, Seat, Seats
from .game.wording import counted

Opponents: TypeAlias = str | Bot | Sequence[str | Bot] | None


def read_opponents(opponents: object, counts: Collection[int]) -> Seats:
    """Reads the `opponents` argument as seats, or as none if it was left out.

    It is one player, who stands for all, or a list whose length is one of `counts`.
    """
    if opponents is None:
        return ()
    if not isinstance(opponents, list | tuple):
        return (_read_seat(opponents),)
    if len(opponents) not in counts:
        raise ValueError(
            f"opponents lists {counted(len(opponents), 'player')}, but the table has "
            f"{counted(min(counts), 'other seat')}. Give one for each, or a single one."
        )
    return tuple(map(_read_seat, opponents))


def _read_seat(player: object) -> Seat:
    return Seat(PERSON) if _is_person(player) else read_player(player).seat


def _is_person(player: object) -> bool:
    return isinstance(player, str) and player.strip().lower() == PERSON


def other_people(opponents: object, record: Record) -> tuple[int, ...]:
    """Returns the other people's seats: those that `opponents` gives, or else the match's."""
    if opponents is None:
        return record.people[1:]
    if not isinstance(opponents, list | tuple):
        opponents = [opponents] * (record.rules.players - 1)
    return tuple(seat for seat, player in enumerate(opponents, 1) if _is_person(player))


def filled(opponents: Seats, count: int) -> Seats:
    """Returns exactly `count` opponents, repeating the last if there are too few."""
    given = opponents or (Seat(STAND_IN),)
    spare = replace(given[-1], name=None)
    return (*given, *[spare] * count)[:count]


def opponents_in(record: Record) -> Seats:
    """Returns every seat but the first person's."""
    first = record.first_person
    return record.seats[:first] + record.seats[first + 1 :]


def seated(record: Record, opponents: Seats) -> Record:
    """Returns the match with a person and these opponents in its seats."""
    players = list(filled(opponents, record.rules.players - 1))
    players.insert(record.first_person, Seat(PERSON))
    return record.seated(map(Seat.taken_by, record.seats, players))


def at_table(record: Record, spare: Seats = ()) -> Record:
    """Returns the match ready for a table: with a person, and `spare` in any empty seats."""
    if all(seat.player for seat in record.seats) and (record.people or record.winner is not None):
        return record
    pairs = zip(opponents_in(record), filled(spare, record.rules.players - 1), strict=True)
    return seated(record, tuple(seat if seat.player else other for seat, other in pairs))


def with_code(record: Record, supplied: Seats) -> Record:
    """Returns the match with each custom bot's function, found by its name in `supplied`.

    Two bots may share a name, so the one supplied for a seat is tried first for that seat.
    """
    seats, first = list(record.seats), record.first_person
    for index, seat in enumerate(record.seats):
        tried = *supplied[index - (index > first) :], *supplied[::-1]
        code = next((each.code for each in tried if each.player == seat.player and each.code), None)
        seats[index] = replace(seat, code=code) if code and code is not seat.code else seat
    is_same = all(new is old for new, old in zip(seats, record.seats, strict=True))
    return record if is_same else record.seated(seats)


def is_absent(seat: Seat) -> bool:
    """Whether this seat's custom bot is known only by name, so that a level plays for it."""
    return seat.player not in (PERSON, None, *LEVELS) and not seat.code
