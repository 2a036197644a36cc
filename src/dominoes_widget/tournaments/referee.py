"""Dealing a tournament's matches, and asking each seat's bot for its moves."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..bots.players import question, read_player
from ..game.deals import derived_seed
from ..game.moves import Move
from ..game.record import Record
from .contestants import InOwnProcess, InThisProcess
from .host import NewImport
from .loading import BotCode, Forfeit
from .schedule import Schedule


class Task(NamedTuple):
    """Matches of one pairing. With one bot and no numbers, it only tries loading that bot."""

    entrants: tuple[int, ...]
    bots: tuple[str | BotCode, ...]
    numbers: range


class Played(NamedTuple):
    """`winner` is bot 0 or 1. After a forfeit, `moves` end at the other bot's fault."""

    entrants: tuple[int, ...]
    number: int | None
    winner: int
    moves: tuple[Move, ...] = ()
    error: str | None = None
    traceback: str = ""
    printed: tuple[str, ...] = ()


class Referee:
    """Holds the deals and plays the levels. Any other bot has a contestant for each of its seats,
    so that a bot with two seats cannot see both hands."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        kind = InThisProcess if sys.platform == "emscripten" else InOwnProcess
        # By bot, and by which of that bot's seats it has.
        self._contestants = defaultdict[tuple[int, int], InOwnProcess | InThisProcess](
            lambda: kind(schedule)
        )
        self._imports = defaultdict[int, list[str]](list)  # by entrant

    def play(self, tasks: Iterable[Task]) -> Iterator[Played]:
        for task in tasks:
            for number in task.numbers or [None]:
                while not (played := self._try(task, number)):
                    pass
                yield played

    def close(self) -> None:
        while self._contestants:
            self._contestants.popitem()[1].close()

    def _try(self, task: Task, number: int | None) -> Played | None:
        """None if a bot has asked for a module, and the match must begin again."""
        seating = (0,) if number is None else self._schedule.seating(number)
        record = Record.begin(self._schedule.terms(number or 0))
        seed = None if number is None else derived_seed(record.terms.seed, "global") % 2**32
        levels = {code: read_player(code) for code in task.bots if isinstance(code, str)}
        contestants, error, where = {}, None, ""
        try:
            for seat, bot in enumerate(seating):
                if not isinstance(code := task.bots[bot], str):
                    contestants[seat] = self._contestants[bot, seating[:seat].count(bot)]
                    contestants[seat].begin(code, self._imports[task.entrants[bot]], seed)
            while seed is not None and (turn := record.position.turn) is not None:
                if isinstance(code := task.bots[bot := seating[turn]], str):
                    record = record.after(levels[code].move(record)).dealt_on()
                else:
                    record = _after(record, contestants[turn].move(*question(record))).dealt_on()
            winner = seating[record.winner or 0]
        except Forfeit as forfeit:
            winner, error, where = 1 - bot, forfeit.error, forfeit.traceback
        except NewImport as module:
            self._imports[task.entrants[bot]].append(str(module))
            winner = None
        printed = ["", ""]
        for seat, contestant in contestants.items():
            printed[seating[seat]] += contestant.end()
        if winner is None:
            return None
        moves = tuple(event.move for event in record.history)
        return Played(task.entrants, number, winner, moves, error, where, tuple(printed))


def _after(record: Record, answer: object) -> Record:
    """The bot's process has checked its move, but with code that the bot could have changed."""
    try:
        return record.after(answer)
    except ValueError as error:
        raise Forfeit(f"returned an illegal move. {error}") from None
