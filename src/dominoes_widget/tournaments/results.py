"""Collecting a tournament's matches, and judging which bots to give up."""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import InitVar, dataclass, field
from functools import partial
from itertools import combinations, product
from typing import cast

import numpy as np

from ..game.seats import Seat
from ..game.wording import listed
from ..match import Match
from .entrants import Entrant
from .isolation.loading import Forfeit
from .isolation.scratch import MAX_PRINTED
from .referee import MAX_HANGS, MatchResult
from .schedule import Schedule

UNPLAYED = -1  # as the loser of a match
KEPT_MATCHES = 2  # for each entrant's report, lost ones first
NOT_ASKED = f"was not asked again, since it had hung in {MAX_HANGS} matches running."


@dataclass(frozen=True)
class Fault:
    """One forfeit. `match` stands where the bot had to move. A failure to load has no opponent."""

    bot: Hashable
    opponent: Hashable
    error: str
    traceback: str = field(repr=False)
    replay: InitVar[Callable[[], Match]]  # not a field, so that a frame has no such column

    def __post_init__(self, replay: Callable[[], Match]) -> None:
        vars(self)["_replay"] = replay

    @property
    def match(self) -> Match:
        return cast("Match", vars(self)["_replay"]())


class Results:
    """All that has been played so far, with each entrant known by its index in `names`.

    The first `ranked` entrants are in the standings. With `against`, the last one is not.
    """

    def __init__(self, schedule: Schedule, entrants: Sequence[Entrant], has_against: bool) -> None:
        self.schedule, self.names = schedule, [entrant.name for entrant in entrants]
        self.ranked = len(entrants) - has_against
        self.opponents = str(self.names[-1]) if has_against else "every other entrant"
        self._entrants = entrants
        self._called = [set[str]() for _ in entrants]
        self.decided = 0  # matches
        self.unloadable: dict[int, Fault] = {}
        self.to_review: list[list[MatchResult]] = [[] for _ in entrants]
        self._seats = [Seat(entrant.player, str(entrant.name)) for entrant in entrants]
        self.printed = [""] * len(entrants)  # the start of it
        self._faults: dict[tuple[int, ...], Fault] = {}
        self._hangs = Counter[tuple[int, ...]]()  # in a row
        self.set_pairings()

    def set_pairings(self) -> None:
        """Sets the pairings, among those that are not known to be unloadable."""
        loadable = [entrant for entrant in range(self.ranked) if entrant not in self.unloadable]
        has_against = self.ranked < len(self.names)
        pairs = (
            [(each, self.ranked) for each in loadable] if has_against else combinations(loadable, 2)
        )
        self.rows: dict[tuple[int, ...], int] = {pair: row for row, pair in enumerate(pairs)}
        self.losers = np.full((len(self.rows), self.schedule.matches), UNPLAYED, np.int32)

    @property
    def faults(self) -> list[Fault]:
        """Every forfeit, with the failures to load first."""
        unloadable = [self.unloadable[entrant] for entrant in sorted(self.unloadable)]
        return unloadable + [self._faults[place] for place in sorted(self._faults)]

    def note(self, entrant: int) -> str:
        """Says which of a hand-in's files played, and which of our players and judges it called."""
        own, called = self._entrants[entrant], sorted(self._called[entrant])
        if own.is_handin and called:
            return f"{own.note} It called {listed(called, 'and')}.".lstrip()
        return own.note

    def add(self, played: MatchResult) -> None:
        """Records a match or a trial load. A bot that keeps hanging forfeits its other matches."""
        pair = played.entrants
        if len(pair) > 1 and self.is_decided(pair, played.number):  # one of the two was given up
            return
        for entrant, text in played.printed.items():
            self.printed[entrant] = (self.printed[entrant] + text)[:MAX_PRINTED]
        for entrant, names in played.called.items():
            self._called[entrant] |= names
        if len(pair) == 1:
            if played.forfeit:
                self.unloadable[played.loser] = self._fault(played, played.forfeit)
            return
        self._decide(played)
        for entrant in pair:
            # `against` is given up for one entrant at a time, or their marks would mix.
            who = (entrant,) if entrant < self.ranked else pair
            self._hangs[who] = self._hangs[who] + 1 if played.hung == entrant else 0
            if self._hangs[who] == MAX_HANGS:
                for each, number in product(self.rows, range(self.schedule.matches)):
                    if set(who) <= set(each) and not self.is_decided(each, number):
                        self._decide(MatchResult(each, number, entrant, Forfeit(NOT_ASKED)))
            if not played.forfeit:
                kept = sorted(
                    [*self.to_review[entrant], played], key=lambda it: it.loser != entrant
                )
                self.to_review[entrant] = kept[:KEPT_MATCHES]

    def is_decided(self, pair: tuple[int, ...], number: int) -> bool:
        return bool(self.losers[self.rows[pair], number] != UNPLAYED)

    def outcomes(self, entrant: int, others: Iterable[int] = ()) -> np.ndarray:
        """Returns an entrant's results: 1 for a win, 0 for a loss, and NaN if not yet played.

        There is a column for each match, and a row for each of `others`, or for each opponent.
        """
        pairs = (tuple(sorted((entrant, other))) for other in others or range(len(self.names)))
        losers = self.losers[[self.rows[pair] for pair in pairs if pair in self.rows]]
        return np.where(losers == UNPLAYED, np.nan, losers != entrant)

    def replay(self, played: MatchResult) -> Callable[[], Match]:
        """Returns a function that rebuilds the match, which is slow and seldom needed."""
        seating = self.schedule.seating(played.number, (played.entrants[0], played.entrants[-1]))
        seats = [self._seats[entrant] for entrant in seating]
        return partial(self.schedule.match, played.number, played.moves, seats)

    def _decide(self, played: MatchResult) -> None:
        self.losers[self.rows[played.entrants], played.number] = played.loser
        self.decided += 1
        if played.forfeit:
            self._faults[(*played.entrants, played.number)] = self._fault(played, played.forfeit)

    def _fault(self, played: MatchResult, forfeit: Forfeit) -> Fault:
        # Interned, since a bot tends to fail in the same way in every match.
        error = sys.intern(forfeit.error)
        traceback = sys.intern(forfeit.traceback or f"The bot {error}\n")
        opponent = next((self.names[n] for n in played.entrants if n != played.loser), None)
        return Fault(self.names[played.loser], opponent, error, traceback, self.replay(played))
