"""Dealing a tournament's matches, and asking each seat's bot for its moves."""

import sys
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..bots.players import question, read_player
from ..game.deals import derived_seed
from ..game.moves import Move
from ..game.record import Record
from .isolation.contestants import InOwnProcess, InThisProcess
from .isolation.loading import BotCode, Forfeit, NewImport
from .schedule import Schedule

MOST_HANGS = 3  # in a row, after which a bot is not asked again


class Task(NamedTuple):
    """Matches of one pairing, with its bots by entrant. A bot that is alone is only loaded."""

    bots: Mapping[int, str | BotCode]
    numbers: range = range(1)


class Played(NamedTuple):
    """After a forfeit, `moves` end at the loser's fault. `printed` is by entrant."""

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
    """Holds the deals and plays the levels. Any other bot has a contestant for each of its seats,
    so that a bot with two seats cannot see both hands."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._kind = InThisProcess if sys.platform == "emscripten" else InOwnProcess
        # By entrant, and by which of its seats it has.
        self._contestants: dict[tuple[int, int], InOwnProcess | InThisProcess] = {}

    def play(self, task: Task) -> Iterator[Played]:
        self.close(but=tuple(task.bots))
        hung = []
        for number in task.numbers:
            yield (played := self._match(task.bots, number))
            hung.append(played.hung)
            if hung[-MOST_HANGS:] == [played.loser] * MOST_HANGS:
                return

    def close(self, but: tuple[int, ...] = ()) -> None:
        for key in [key for key in self._contestants if key[0] not in but]:
            self._contestants.pop(key).close()

    def _match(self, bots: Mapping[int, str | BotCode], number: int) -> Played:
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
                record = record.after(move).dealt_on()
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
        return Played(entrants, number, loser, forfeit, moves, printed, called)


def _ask(contestant: InOwnProcess | InThisProcess, unasked: list[Record]) -> Move:
    """The last move. Each record that is answered leaves the list, so a fault's stays first."""
    for move in contestant.moves([question(record) for record in unasked]):  # noqa: B007
        del unasked[0]
    return move
