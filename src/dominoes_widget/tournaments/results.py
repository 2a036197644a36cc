"""Collecting a tournament's matches as they come, in any order."""

import sys
from collections.abc import Callable, Hashable, Sequence
from dataclasses import InitVar, dataclass, field
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..game.moves import Move
from ..game.seats import Seat
from ..match import Match
from .entrants import Entrant
from .processes import MAX_PRINTED
from .referee import Played
from .schedule import Schedule

UNPLAYED = -1  # beside 0 and 1, as the winner of a match
KEPT_MATCHES = 2  # for each entrant's report


@dataclass(frozen=True)
class Fault:
    """A forfeit. `match` stands where the bot had to move. A failed load has no opponent."""

    bot: Hashable
    opponent: Hashable
    error: str
    traceback: str = field(repr=False)
    replay: InitVar[Callable[[], Match]]  # not a field, so that a frame has no such column

    def __post_init__(self, replay: Callable[[], Match]) -> None:
        vars(self)["_replay"] = replay

    @property
    def match(self) -> Match:
        match: Match = vars(self)["_replay"]()
        return match


class KeptMatch(NamedTuple):
    """In sorted order, an entrant's lost matches come first."""

    won: bool
    number: int
    entrants: tuple[int, ...]
    seat: int
    moves: tuple[Move, ...]


class Results:
    """Entrants go by their index in `names`. With `against`, the last is not in the standings."""

    def __init__(self, schedule: Schedule, entrants: Sequence[Entrant], has_against: bool) -> None:
        self.schedule, self.names = schedule, [entrant.name for entrant in entrants]
        self.listed = len(entrants) - has_against
        self.unloadable: dict[int, Fault] = {}
        self.kept: list[list[KeptMatch]] = [[] for _ in entrants]
        self._seats = [Seat(entrant.player, str(entrant.name)) for entrant in entrants]
        self._printed: list[list[tuple[tuple[int, ...], str]]] = [[] for _ in entrants]
        self._faults: dict[tuple[int, ...], Fault] = {}
        self.pair_up()

    def pair_up(self) -> None:
        """Sets the pairings, among those that are not known to be unloadable."""
        sound = [entrant for entrant in range(self.listed) if entrant not in self.unloadable]
        has_against = self.listed < len(self.names)
        pairs = [(each, self.listed) for each in sound] if has_against else combinations(sound, 2)
        self.rows: dict[tuple[int, ...], int] = {pair: row for row, pair in enumerate(pairs)}
        self.winners = np.full((len(self.rows), self.schedule.matches), UNPLAYED, np.int8)

    @property
    def faults(self) -> list[Fault]:
        unloadable = [self.unloadable[entrant] for entrant in sorted(self.unloadable)]
        return unloadable + [self._faults[place] for place in sorted(self._faults)]

    def add(self, played: Played) -> None:
        pair, number = played.entrants, played.number
        for entrant, text in zip(pair, played.printed, strict=False):
            if text:
                self._add_printed(entrant, () if number is None else (number, *pair), text)
        if number is None:
            if played.error:
                self.unloadable[pair[0]] = self._fault(played, pair[0], None)
            return
        self.winners[self.rows[pair], number] = played.winner
        if played.error:
            loser, winner = pair[1 - played.winner], self.names[pair[played.winner]]
            self._faults[(*pair, number)] = self._fault(played, loser, winner)
            return
        for bot, entrant in enumerate(pair):
            seat = self.schedule.seating(number).index(bot)
            match = KeptMatch(played.winner == bot, number, pair, seat, played.moves)
            self.kept[entrant] = sorted([*self.kept[entrant], match])[:KEPT_MATCHES]

    def outcomes(self, entrant: int) -> np.ndarray:
        """A row for each of `names`: 1 for a match won, 0 for one lost, NaN for one not played."""
        outcomes = np.full((len(self.names), self.schedule.matches), np.nan)
        for other in range(len(self.names)):
            bot = int(other < entrant)
            row = self.rows.get((other, entrant) if bot else (entrant, other))
            if row is not None:
                winners = self.winners[row]
                outcomes[other] = np.where(winners == UNPLAYED, np.nan, winners == bot)
        return outcomes

    def printed(self, entrant: int) -> str:
        """The start of what a bot printed, in the order of its matches."""
        return "".join(text for _, text in self._printed[entrant])[:MAX_PRINTED]

    def replay(self, played: Played | KeptMatch) -> Callable[[], Match]:
        sides = [self._seats[entrant] for entrant in played.entrants]
        return partial(self.schedule.match, played.number or 0, played.moves, (sides[0], sides[-1]))

    def _add_printed(self, entrant: int, place: tuple[int, ...], text: str) -> None:
        self._printed[entrant] = pieces = sorted([*self._printed[entrant], (place, text)])
        while sum(len(text) for _, text in pieces[:-1]) >= MAX_PRINTED:
            pieces.pop()

    def _fault(self, played: Played, entrant: int, opponent: Hashable) -> Fault:
        # Interned, since a bot tends to fail in the same way in every match.
        error = sys.intern(played.error or "")
        traceback = sys.intern(played.traceback or f"The bot {error}\n")
        return Fault(self.names[entrant], opponent, error, traceback, self.replay(played))
