"""A worker's notes on its batch, from which a crash or a hang is blamed on the right bot."""

import faulthandler
import os
import pickle
import time
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any

from ..game.moves import Move
from . import tracebacks
from .referee import LOADING_SECONDS, MAX_PRINTED, Log, Referee, Verdict, too_slow
from .schedule import Batch

SLACK = 1.1  # the watchdog fires within this multiple of the time allowed


class Journal:
    """Two files: the referee's notes, and the stack that `faulthandler` dumps at the end."""

    def __init__(self, path: Path) -> None:
        self._notes, self._dump = path, path.with_suffix(".dump")

    def clear(self) -> None:
        self._notes.write_bytes(b"")
        self._dump.write_bytes(b"")

    def play(self, batch: Batch) -> Log:
        """Runs in the worker."""
        with FileIO(self._notes, "a") as notes, FileIO(self._dump, "a") as dump:
            faulthandler.enable(dump)
            try:
                return _GuardedReferee(batch, notes, dump).run()
            finally:
                faulthandler.cancel_dump_traceback_later()
                faulthandler.disable()

    @property
    def pid(self) -> int | None:
        return next((int(pid) for _, pid in self._read()), None)

    def recovered(self, batch: Batch) -> tuple[Log, Verdict | None]:
        """The matches that were finished, and the forfeit of one that the worker died in."""
        log, turn, moves = Log(), None, []
        for kind, *details in self._read():
            if kind == "turn":
                *turn, last_move = details
                moves += [Move(last_move)] if last_move else []
            elif kind == "printed":
                log.add_printed(*details)
            elif kind == "verdict":
                log.add_verdict(*details)
                turn, moves = None, []
        if turn is None:
            return log, None
        (bot, is_loading), dump = turn, self._dump.read_text(errors="replace")
        if not dump.startswith("Timeout"):
            fault = "ended its process."
        elif is_loading:
            fault = f"took longer than {LOADING_SECONDS} s to load."
        else:
            fault = too_slow(batch.schedule.timeout)
        where = tracebacks.of_dump(dump, batch.bots[bot].sources)
        return log, Verdict(1 - bot, tuple(moves), fault, f"{where}The bot {fault}\n")

    def _read(self) -> Iterator[tuple[Any, ...]]:
        with self._notes.open("rb") as notes, suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(notes)


class _GuardedReferee(Referee):
    def __init__(self, batch: Batch, notes: FileIO, dump: FileIO) -> None:
        super().__init__(batch, owns_process=True)
        self._notes, self._dump, self._alarm = notes, dump, 0.0
        self._note("pid", os.getpid())

    def on_turn(self, bot: int, is_loading: bool, last_move: Move | None) -> None:
        self._note("turn", bot, is_loading, last_move and str(last_move))
        super().on_turn(bot, is_loading, last_move)

    def on_verdict(self, verdict: Verdict) -> None:
        self._note("verdict", verdict)
        super().on_verdict(verdict)

    def keep_printed(self, bot: int, text: str) -> None:
        if len(self.log.printed[bot]) < MAX_PRINTED:
            self._note("printed", bot, text[:MAX_PRINTED])
        super().keep_printed(bot, text)

    def allow(self, seconds: float) -> None:
        """Sets a watchdog that ends the process.

        It is a C thread, so it also stops a bot that holds the GIL or catches every exception.
        Setting it costs more than a simple bot's move, so the slack is used up first.
        """
        if not seconds <= self._alarm - time.monotonic() <= SLACK * seconds:
            faulthandler.dump_traceback_later(SLACK * seconds, exit=True, file=self._dump)
            self._alarm = time.monotonic() + SLACK * seconds

    def _note(self, *note: object) -> None:
        self._notes.write(pickle.dumps(note))
