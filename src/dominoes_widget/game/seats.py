"""A seat: its name, and who plays it. A match's seats are in its record and nowhere else."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count
from typing import Any, TypeAlias

from .arguments import by_seat
from .rules import Rules
from .wording import counted, listed, quoted

PERSON = "person"
CUSTOM = "bot:"  # before a custom bot's name, so that one called "hard" is not taken for the level
LEVEL_NAMES = ("easy", "greedy", "medium", "hard", "expert")  # a test holds `bots` to these
MAX_NAME = 40


@dataclass(frozen=True, slots=True)
class Seat:
    """Who plays a seat, and what it is called. With no `name`, it has its usual one.

    `player` is `PERSON`, a level, `CUSTOM` and a bot's name, or None if nobody has said. `code` is
    a custom bot's function. Copies in memory keep it; pickles and saves do not.
    """

    player: str | None = None
    name: str | None = None
    code: Callable[..., Any] | None = field(default=None, compare=False)

    @property
    def played_by(self) -> str | None:
        return self.player and self.player.removeprefix(CUSTOM)

    @property
    def is_custom(self) -> bool:
        return self.player != self.played_by

    def taken_by(self, other: Seat) -> Seat:
        """Returns this seat with the other's player. The name goes if a person comes or goes."""
        is_same_kind = self.player is None or (self.player == PERSON) == (other.player == PERSON)
        return replace(other, name=self.name if is_same_kind else None)

    def __reduce__(self) -> tuple[object, ...]:
        return Seat, (self.player, self.name)

    def __deepcopy__(self, memo: object) -> Seat:
        return self


Seats: TypeAlias = tuple[Seat, ...]
UNSAID = {players: (Seat(),) * players for players in (2, 3, 4)}


class Names(tuple[str, ...]):
    """What each seat is called. Words about the seat `you`, if any, are in the second person."""

    you: int | None = None


def people_in(seats: Seats) -> tuple[int, ...]:
    """Returns the numbers of the seats that people play."""
    return tuple(index for index, seat in enumerate(seats) if seat.player == PERSON)


def peoples_side(rules: Rules, seats: Seats) -> tuple[int, ...]:
    """Returns the side that plays against the computer, or none if people play each other."""
    sides = {rules.side_of(seat) for seat in people_in(seats)}
    return sides.pop() if len(sides) == 1 else ()


@lru_cache(maxsize=256)
def names_of(rules: Rules, seats: Seats) -> Names:
    """Returns the names that were given, and usual ones for the rest, numbered where they clash."""
    people = people_in(seats)
    given = {seat.name.casefold() for seat in seats if seat.name}
    is_addressed = len(people) == 1 and not seats[people[0]].name and "you" not in given

    def usual(index: int) -> str:
        if index in people:
            return "You" if is_addressed else "Player"
        if not people:
            return seats[index].played_by or f"Seat {index}"
        return "Partner" if len(people) == 1 and index in rules.side_of(people[0]) else "Computer"

    names = [seat.name or usual(index) for index, seat in enumerate(seats)]
    uses = Counter(name.casefold() for name in names)
    for index, name in enumerate(names):
        if not seats[index].name and uses[name.casefold()] > 1:
            numbered = (f"{name} {number}" for number in count(1))
            names[index] = next(each for each in numbered if each.casefold() not in uses)
            uses[names[index].casefold()] = 1
    result = Names(names)
    result.you = people[0] if is_addressed else None
    return result


def side_name(rules: Rules, seats: Seats, seat: int) -> str:
    """Returns what a seat's side is called, such as "You and Partner" or "Computers"."""
    side, people = rules.side_of(seat), people_in(seats)
    if rules.teams and people and not any(each in people or seats[each].name for each in side):
        return "Computers"
    return listed((names_of(rules, seats)[each] for each in side), "and")


def named(seats: Seats, names: object) -> Seats:
    """Returns the seats with these names. None, or blank text, gives a seat its usual name."""
    if names is None:
        return seats
    given = read_names(names)
    if len(given) != len(seats):
        raise ValueError(
            f"names lists {counted(len(given), 'name')}, but the table has {len(seats)} seats. "
            "Give one for each, or None for a seat's usual name."
        )
    return tuple(replace(seat, name=name) for seat, name in zip(seats, given, strict=True))


def read_names(names: object) -> Sequence[str | None]:
    """Checks a caller's list of names, which must all differ."""
    given = [_read_name(name) for name in by_seat("names", names)]
    uses = Counter(name.casefold() for name in given if name)
    for name in given:
        if name and uses[name.casefold()] > 1:
            raise ValueError(f"Two seats are named {name}. Give each a name of its own.")
    return given


def _read_name(name: object) -> str | None:
    if name is None:
        return None
    if not isinstance(name, str):
        raise ValueError(f"A name must be text, or None for the usual one, not {quoted(name)}.")
    text = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(text) > MAX_NAME:
        raise ValueError(f"The name {quoted(name)} is longer than {MAX_NAME} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError(f"The name {quoted(name)} holds a character that cannot be shown.")
    return text or None
