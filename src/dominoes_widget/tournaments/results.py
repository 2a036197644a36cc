"""Collecting a tournament's verdicts as they come, in any order."""

import sys
from collections.abc import Hashable, Sequence
from dataclasses import InitVar, dataclass, field
from typing import NamedTuple

import numpy as np

from ..game.moves import Move
from ..match import Match
from .referee import MAX_PRINTED, Log, Verdict
from .schedule import Batch, Schedule

UNPLAYED, NOBODY = -1, 2  # beside 0 and 1, as the winner of a match
KEPT_MATCHES = 2  # for each entrant's report


class Played(NamedTuple):
    """A match, as little as it takes to play it again."""

    schedule: Schedule
    number: int
    moves: tuple[Move, ...]

    @property
    def match(self) -> Match:
        return self.schedule.match(self.number, self.moves)


@dataclass(frozen=True)
class Fault:
    """A forfeit. `match` stands where the bot had to move."""

    bot: Hashable
    opponent: Hashable
    error: str
    traceback: str = field(repr=False)
    played: InitVar[Played]  # not a field, so that a frame of faults has no such column

    def __post_init__(self, played: Played) -> None:
        vars(self)["_played"] = played

    @property
    def match(self) -> Match:
        played: Played = vars(self)["_played"]
        return played.match


class KeptMatch(NamedTuple):
    """In sorted order, an entrant's lost matches come first."""

    won: bool
    number: int
    opponent: int
    seat: int
    moves: tuple[Move, ...]


class Printout:
    """The start of what a bot printed, in the order of its matches, and how much there was."""

    def __init__(self) -> None:
        self.lines = 0
        self._pieces: list[tuple[tuple[int, ...], str]] = []

    def add(self, place: tuple[int, ...], text: str, lines: int) -> None:
        self.lines += lines
        self._pieces = sorted([*self._pieces, (place, text)])
        while sum(len(text) for _, text in self._pieces[:-1]) >= MAX_PRINTED:
            self._pieces.pop()

    @property
    def text(self) -> str:
        return "".join(text for _, text in self._pieces)[:MAX_PRINTED]


class Results:
    """Entrants go by their index in `names`. The first `ranked` are in the standings."""

    def __init__(
        self,
        schedule: Schedule,
        names: Sequence[Hashable],
        ranked: int,
        pairings: Sequence[tuple[int, int]],
    ) -> None:
        self.schedule, self.names, self.ranked = schedule, names, ranked
        self.rows: dict[tuple[int, ...], int] = {pair: row for row, pair in enumerate(pairings)}
        self.winners = np.full((len(pairings), schedule.matches), UNPLAYED, np.int8)
        self.unloadable: dict[int, Verdict] = {}
        self.printouts = [Printout() for _ in names]
        self.kept: list[list[KeptMatch]] = [[] for _ in names]
        self._faults: dict[tuple[int, int, int], Fault] = {}

    @property
    def faults(self) -> list[Fault]:
        return [self._faults[place] for place in sorted(self._faults)]

    def add(self, batch: Batch, log: Log) -> None:
        for entrant, text, lines in zip(batch.entrants, log.printed, log.lines, strict=False):
            if text:
                place = (batch.numbers.start, *batch.entrants) if batch.numbers else ()
                self.printouts[entrant].add(place, text, lines)
        if not batch.numbers and log.verdicts and log.verdicts[0].fault:
            self.unloadable[batch.entrants[0]] = log.verdicts[0]
        for number, verdict in zip(batch.numbers, log.verdicts, strict=False):
            self.winners[self.rows[batch.entrants], number] = verdict.winner
            if verdict.fault:
                self._add_fault(batch.entrants, number, 1 - verdict.winner, verdict)
            else:
                self._keep(batch.entrants, number, verdict)

    def forfeit_unloadable(self) -> list[tuple[int, ...]]:
        """A bot that does not load loses every match unplayed. Returns the other pairings."""
        for pair, row in self.rows.items():
            losers = [bot for bot in (0, 1) if pair[bot] in self.unloadable]
            for bot in losers:
                self.winners[row] = NOBODY if len(losers) == 2 else 1 - bot
                for number in range(self.schedule.matches):
                    self._add_fault(pair, number, bot, self.unloadable[pair[bot]])
        return [pair for pair in self.rows if self.unloadable.keys().isdisjoint(pair)]

    def outcomes(self, entrant: int) -> dict[int, np.ndarray]:
        """By opponent: 1 for each match won, 0 for one lost, and NaN for one not played."""
        outcomes = {}
        for other in range(len(self.names)):
            bot = int(other < entrant)
            row = self.rows.get((other, entrant) if bot else (entrant, other))
            if row is not None:
                winners = self.winners[row]
                outcomes[other] = np.where(winners == UNPLAYED, np.nan, winners == bot)
        return outcomes

    def _add_fault(self, pair: tuple[int, ...], number: int, bot: int, verdict: Verdict) -> None:
        names = self.names[pair[bot]], self.names[pair[1 - bot]]
        # Interned, since a bot tends to fail in the same way in every match.
        error, traceback = sys.intern(verdict.fault or ""), sys.intern(verdict.traceback)
        played = Played(self.schedule, number, verdict.moves)
        self._faults[self.rows[pair], number, bot] = Fault(*names, error, traceback, played)

    def _keep(self, pair: tuple[int, ...], number: int, verdict: Verdict) -> None:
        seating = self.schedule.seating(number)
        for bot, entrant in enumerate(pair):
            won, seat = verdict.winner == bot, seating.index(bot)
            match = KeptMatch(won, number, pair[1 - bot], seat, verdict.moves)
            self.kept[entrant] = sorted([*self.kept[entrant], match])[:KEPT_MATCHES]
