"""Dealing a tournament's matches, and asking each seat's bot for its moves."""

import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..bots.players import question, read_player
from ..game.deals import derived_seed
from ..game.moves import Move
from ..game.record import Record
from .isolation.contestants import BotInOwnProcess, BotInThisProcess
from .isolation.loading import BotCode, Forfeit, NewImport
from .schedule import Schedule

MAX_HANGS = 3  # in a row, after which a bot is not asked again


class Task(NamedTuple):
    """Some matches of one pairing, with its bots by entrant. A task with one bot only loads it."""

    bots: Mapping[int, str | BotCode]
    numbers: range = range(1)


class MatchResult(NamedTuple):
    """How one match went. After a forfeit, `moves` end at the loser's fault.

    `printed` and `called` are by entrant.
    """

    entrants: tuple[int, ...]
    number: int
    loser: int
    forfeit: Forfeit | None
    moves: tuple[Move, ...] = ()
    printed: Mapping[int, str] = {}
    called: Mapping[int, frozenset[str]] = {}  # the package's players and judges

    @property
    def hung(self) -> int | None:
        """The entrant that hung, if one did."""
        return self.loser if self.forfeit and self.forfeit.has_hung else None


class Referee:
    """Plays matches: it holds the deals, moves for the levels, and asks any other bot.

    Such a bot runs apart for each of its seats, so that one with two seats cannot see both hands.
    """

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._kind = BotInThisProcess if sys.platform == "emscripten" else BotInOwnProcess
        # By entrant, and by which of its seats it has.
        self._contestants: dict[tuple[int, int], BotInOwnProcess | BotInThisProcess] = {}

    def play(self, task: Task) -> Iterator[MatchResult]:
        """Yields the results of a task's matches, and stops early if one bot keeps hanging."""
        self.close(but=tuple(task.bots))
        hung = []
        for number in task.numbers:
            yield (played := self._match(task.bots, number))
            hung.append(played.hung)
            if hung[-MAX_HANGS:] == [played.loser] * MAX_HANGS:
                return

    def close(self, but: tuple[int, ...] = ()) -> None:
        """Ends the bots' processes, but for those of the entrants given."""
        for key in [key for key in self._contestants if key[0] not in but]:
            self._contestants.pop(key).close()

    def _match(self, bots: Mapping[int, str | BotCode], number: int) -> MatchResult:
        entrants, is_trial = tuple(bots), len(bots) == 1
        seating = entrants if is_trial else self._schedule.seating(number, entrants)
        record = Record.begin(self._schedule.terms(number))
        levels, contestants, printed = {}, {}, dict.fromkeys(bots, "")
        unasked: list[Record] = []
        try:
            for seat, loser in enumerate(seating):
                if isinstance(code := bots[loser], str):
                    levels[seat] = read_player(code)
                    continue
                if (key := (loser, seating[:seat].count(loser))) not in self._contestants:
                    self._contestants[key] = self._kind(self._schedule, code)
                asked = contestants[seat] = self._contestants[key]
                at_load = asked.begin(derived_seed(record.terms.seed, "global") % 2**32)
                printed[loser] += at_load * is_trial
            while not is_trial and (turn := record.position.turn) is not None:
                if turn in levels:
                    move = levels[turn].move(record)
                else:
                    loser, asked = seating[turn], contestants[turn]
                    move, *others = record.position.legal_moves
                    unasked.append(record)
                    # Waking a process costs more than a move, so a forced move waits for the
                    # next choice. With two contestants that could blame the later of two faults.
                    if others or len(contestants) > 1:
                        move = _ask(asked, unasked)
                record = record.after(move).next_round_if_due()
            if unasked:
                _ask(asked, unasked)
            winner = seating[record.winner or 0]
            loser, forfeit = next((each for each in entrants if each != winner), winner), None
        except (Forfeit, NewImport) as error:
            record, forfeit = unasked[0] if unasked else record, error
        called = dict.fromkeys(bots, frozenset[str]())
        for seat, contestant in contestants.items():
            printed[seating[seat]] += contestant.end()
            called[seating[seat]] |= contestant.scratch.called()
        if isinstance(forfeit, NewImport):
            return self._match(bots, number)
        if forfeit:
            texts = map(asked.scratch.shown, (forfeit.error, forfeit.traceback))
            forfeit.error, forfeit.traceback = texts
        moves = tuple(event.move for event in record.history)
        return MatchResult(entrants, number, loser, forfeit, moves, printed, called)


def _ask(contestant: BotInOwnProcess | BotInThisProcess, unasked: list[Record]) -> Move:
    """Asks a bot for its move in each waiting position, and returns the last.

    Each position that is answered leaves the list, so after a fault the one at fault is first.
    """
    for move in contestant.moves([question(record) for record in unasked]):  # noqa: B007
        del unasked[0]
    return move
