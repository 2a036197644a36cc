"""Playing a batch of a tournament's matches, in whichever process it is sent to."""

import random
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from types import ModuleType

import numpy as np

from ..bots.players import BotError, Player
from ..bots.search import prepare
from ..game.deals import derived_seed
from ..game.moves import Move
from ..game.record import Record
from ..game.wording import error_text
from . import hooks, tracebacks
from .entrants import BotFile
from .loading import Loader
from .schedule import Batch

LOADING_SECONDS = 60  # for loading a bot, and for each import: neither counts against a move
BATCH_SECONDS = 0.25  # after which the rest of a batch is handed back, to keep the workers even
MAX_PRINTED = 4000  # characters kept of what a bot prints

_process_loader = Loader()


@dataclass(frozen=True)
class Verdict:
    """`winner` is bot 0 or 1. After a forfeit, `moves` end at the other bot's fault."""

    winner: int
    moves: tuple[Move, ...] = ()
    fault: str | None = None
    traceback: str = ""


@dataclass
class Log:
    """What came of a batch: verdicts on its first matches, and what each bot printed."""

    verdicts: list[Verdict] = field(default_factory=list)
    printed: list[str] = field(default_factory=lambda: ["", ""])
    lines: list[int] = field(default_factory=lambda: [0, 0])

    def add_verdict(self, verdict: Verdict) -> None:
        self.verdicts.append(verdict)

    def add_printed(self, bot: int, text: str) -> None:
        self.printed[bot] += text[: MAX_PRINTED - len(self.printed[bot])]
        self.lines[bot] += text.count("\n")


def too_slow(timeout: float) -> str:
    return f"took longer than {timeout:g} s over a move."


class Referee:
    """Plays one batch. A subclass that can stop a bot overrides `on_turn` and `allow`.

    Only with `owns_process` are the global random generators seeded and imports undone.
    """

    def __init__(self, batch: Batch, owns_process: bool) -> None:
        self.batch, self.log, self._owns_process = batch, Log(), owns_process
        self._loader = _process_loader if owns_process else Loader()
        self._bot, self._deadline = 0, 0.0
        self._is_loading = self._is_importing = False

    def run(self) -> Log:
        prepare(self.batch.schedule.rules)  # so that a first search is not on a bot's clock
        with ExitStack() as stack:
            if self._owns_process:
                stack.enter_context(hooks.installed())
                for bot in self.batch.bots:
                    if isinstance(bot, BotFile) and bot.import_folder not in (None, *sys.path):
                        # Last, or a student's random.py would hide Python's.
                        sys.path.append(str(bot.import_folder))
                        stack.callback(sys.path.remove, str(bot.import_folder))
            stack.enter_context(hooks.listening(self))
            began = time.perf_counter()
            for number in self.batch.numbers or [None]:
                self.on_verdict(self._play(number))
                if time.perf_counter() - began > BATCH_SECONDS:
                    break
        return self.log

    def on_turn(self, bot: int, is_loading: bool, last_move: Move | None) -> None:
        """Called just before a bot's code runs."""
        self._bot, self._is_loading = bot, is_loading
        seconds = LOADING_SECONDS if is_loading else self.batch.schedule.timeout
        self._deadline = time.perf_counter() + seconds
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Called with the time for which the bot's code may run from now."""

    def on_verdict(self, verdict: Verdict) -> None:
        self.log.add_verdict(verdict)

    def on_print(self, text: str) -> None:
        if not (self._is_loading and self.batch.numbers):  # the trial load has kept that once
            self.keep_printed(self._bot, text)

    def keep_printed(self, bot: int, text: str) -> None:
        self.log.add_printed(bot, text)

    def on_import(self, load: Callable[[], ModuleType]) -> ModuleType:
        """Stops the bot's clock for an import that succeeds."""
        began, is_outermost = time.perf_counter(), not self._is_importing
        stops_clock = is_outermost and not self._is_loading
        self._is_importing = True
        if stops_clock:
            self.allow(max(LOADING_SECONDS, self._deadline - began))
        try:
            module = load()
            if self._owns_process:
                self._loader.note_import(module)
            if stops_clock:
                self._deadline += time.perf_counter() - began
            return module
        finally:
            self._is_importing = not is_outermost
            if stops_clock:
                self.allow(max(self._deadline - time.perf_counter(), 0.001))

    def _play(self, number: int | None) -> Verdict:
        players: list[Player] = []
        moves: list[Move] = []
        try:
            for bot, code in enumerate(self.batch.bots):
                self.on_turn(bot, True, None)
                self._seed(0 if isinstance(code, BotFile) else None)
                players.append(self._loader.load(code))
            winner = 0 if number is None else self._winner(number, players, moves)
            return Verdict(winner, tuple(moves))
        except (BotError, KeyboardInterrupt) as error:  # a real interrupt goes to the caller
            self.allow(LOADING_SECONDS)
            return Verdict(1 - self._bot, tuple(moves), *self._described(error, players))
        finally:
            self.allow(LOADING_SECONDS)
            self._loader.forget_changes(self.batch.bots)

    def _winner(self, number: int, players: list[Player], moves: list[Move]) -> int:
        schedule = self.batch.schedule
        record, seating = Record.begin(schedule.terms(number)), schedule.seating(number)
        self._seed(derived_seed(record.terms.seed, "global") % 2**32)
        while (seat := (record := record.dealt_on()).position.turn) is not None:
            self.on_turn(seating[seat], False, moves[-1] if moves else None)
            move = players[seating[seat]].move(record)
            if time.perf_counter() > self._deadline:
                raise BotError(too_slow(schedule.timeout))
            moves.append(move)
            record = record.after(move)
        return seating[record.winner or 0]

    def _seed(self, seed: int | None) -> None:
        """Many a first bot calls `random.choice` and ignores its `rng`."""
        if self._owns_process and seed is not None:
            random.seed(seed)
            np.random.seed(seed)

    def _described(self, error: BaseException, players: list[Player]) -> tuple[str, str]:
        """The fault in words, and its traceback."""
        sources = self.batch.bots[self._bot].sources
        if not isinstance(error, BotError):
            return f"raised {error_text(error)}", tracebacks.of_error(error, sources)
        if error.__cause__:
            return str(error), tracebacks.of_error(error.__cause__, sources)
        where = (
            "" if self._is_loading else tracebacks.of_definition(players[self._bot].bot, sources)
        )
        return str(error), f"{where}The bot {error}\n"
