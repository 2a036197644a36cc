"""Ranking bots: on the same deals, from each other's seats."""

import math
import random
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, suppress
from itertools import product
from numbers import Real
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import numpy as np

from ..bots.players import Bot
from ..game.arguments import whole_number
from ..game.deals import read_seed
from ..game.rules import Rules, read_rules
from ..game.wording import quoted
from ..progress_bar import ProgressBar
from .entrants import Entrant, read_entrants
from .handins.students import WhoseFile
from .referee import Task
from .results import Results
from .schedule import Schedule
from .standings import Standings
from .workers import Runner

BotOrPath: TypeAlias = str | PathLike[str] | Bot

MAX_MATCHES = 1_000_000
MAX_TIMEOUT = 86_400
TASK_MATCHES = 20
FEWEST_TASKS = 16  # so that a small tournament too is shared out

_IN_A_BROWSER = (
    "In a browser the bots share this kernel: one that never answers hangs it, "
    "and one that changes a library changes it for the others."
)


def tournament(
    bots: Mapping[Any, BotOrPath] | str | PathLike[str],
    variant: str | Rules = "draw",
    players: int | None = None,
    matches: int = 200,
    seed: int | None = None,
    timeout: float | None = 1.0,
    jobs: int | None = None,
    executor: Executor | None = None,
    *,
    against: BotOrPath | None = None,
    students: WhoseFile | None = None,
    teams: bool | None = None,
    spinner: bool | None = None,
) -> Standings:
    """Ranks a dict of bots, or a folder or zip of hand-ins that each have a function `bot`.

    Every pair meets, or with `against` each entrant meets only that bot. `matches` is per pairing,
    `timeout` is seconds of processor time a move, and `jobs` is matches at once. An interrupt
    returns what has been played.

    `students` says whose each file in the folder or zip is. It is given the file's path, such as
    "group 1/ada/bot.py", and returns the student's name, or None if the file is nobody's.

    Each bot runs in a process of its own, and forfeits a match in which it goes wrong. That guards
    against mistakes only: bots run with your rights, and this is no sandbox for hostile code.
    """
    rules = read_rules(variant, players, teams, spinner)
    matches = whole_number("matches", matches, 1, MAX_MATCHES)
    schedule = Schedule(rules, read_seed(seed), matches, _read_timeout(timeout))
    jobs = None if jobs in (None, -1) else whole_number("jobs", jobs, 1, 1024)
    if not isinstance(executor, Executor | None):
        raise ValueError(
            f"executor must be a concurrent.futures executor, not {quoted(executor)}. "
            "For Dask, pass client.get_executor()."
        )
    with ExitStack() as outer, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        entrants, roll = read_entrants(bots, against, students, Path(scratch))
        notes: list[str] = []
        results = Results(schedule, entrants, against is not None)
        if sys.platform == "emscripten":
            notes.append(_IN_A_BROWSER)
            outer.callback(random.setstate, random.getstate())
            outer.callback(np.random.set_state, np.random.get_state())
        runner = Runner(schedule, jobs, executor)
        progress = outer.enter_context(ProgressBar(results.losers.size, "matches"))
        try:
            with suppress(KeyboardInterrupt):
                _play(runner, entrants, results, progress)
        finally:
            with suppress(ValueError):  # only the main thread is ever interrupted
                # From here on, another Ctrl+C would lose the result.
                handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
                outer.callback(signal.signal, signal.SIGINT, handler)
            for played in runner.close():
                results.add(played)
        progress.update(results.decided - progress.n)
        return Standings(results, roll, notes)


def _play(runner: Runner, entrants: Sequence[Entrant], results: Results, bar: ProgressBar) -> None:
    """Loads every bot once, and then plays the matches of those that loaded."""
    # Each bot is first only loaded, so that one that hangs there does not do so in every match.
    bar.prepare("loading the bots")
    for played in runner.play(Task({n: entrants[n].bot()}) for n in reversed(range(len(entrants)))):
        results.add(played)
    if fault := results.unloadable.get(results.ranked):
        raise ValueError(f"The bot given as against= {fault.error}")
    results.set_pairings()
    bar.begin(results.losers.size)
    for played in runner.play(_tasks(entrants, results)):
        results.add(played)
        bar.update(results.decided - bar.n)


def _tasks(entrants: Sequence[Entrant], results: Results) -> Iterator[Task]:
    """Yields the matches still to play, a few at a time.

    Every pairing's first deals come first, so that a partial result covers all entrants. The rest
    come pairing by pairing, so that a bot is seldom loaded again.
    """
    matches = results.schedule.matches
    size = min(TASK_MATCHES, max(2, math.ceil(results.losers.size / FEWEST_TASKS)))
    for firsts in range(1), range(size, matches, size):
        for pair, first in product(results.rows, firsts):
            if not results.is_decided(pair, first):
                bots = {index: entrants[index].bot() for index in pair}
                yield Task(bots, range(matches)[first : first + size])


def _read_timeout(timeout: object) -> float:
    if timeout is None:
        return MAX_TIMEOUT
    if isinstance(timeout, Real) and not isinstance(timeout, bool) and float(timeout) > 0:
        return min(float(timeout), MAX_TIMEOUT)
    raise ValueError(
        f"timeout must be a number of seconds above 0, or None, not {quoted(timeout)}."
    )
