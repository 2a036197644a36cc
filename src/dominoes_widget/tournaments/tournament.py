"""Ranking bots: on the same deals, from each other's seats."""

import sys
from collections.abc import Hashable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from itertools import combinations
from numbers import Real
from os import PathLike
from typing import Any, TypeAlias

from ..bots.players import Bot
from ..game.arguments import whole_number
from ..game.deals import read_seed
from ..game.rules import read_rules
from ..game.wording import listed, quoted
from ..progress import Progress
from .entrants import BotCode, Unusable, left_out, read_entrants, read_opponent
from .referee import Log, Verdict
from .results import Results
from .runners import InProcess, OnExecutor, Runner
from .schedule import Batch, Schedule
from .standings import Standings

Entry: TypeAlias = str | PathLike[str] | Bot

MAX_MATCHES = 1_000_000
MAX_TIMEOUT = 86_400
BATCH_MATCHES = 20

_IN_A_BROWSER = (
    "In a browser the bots run in this kernel: one that never answers hangs it, "
    "and one that ends its process ends it."
)


def tournament(
    bots: Mapping[Any, Entry] | str | PathLike[str],
    variant: str = "draw",
    players: int = 2,
    matches: int = 200,
    seed: int | None = None,
    timeout: float | None = 1.0,
    jobs: int | None = None,
    executor: Executor | None = None,
    *,
    against: Entry | None = None,
    teams: bool = False,
    spinner: bool = False,
) -> Standings:
    """Rank a dict of bots, or a folder of .py files that each have a function `bot`.

    Every pair meets, or with `against` each entrant meets only that bot. `matches` is per pairing,
    `timeout` is seconds a move, `jobs` is processes. An interrupt returns what has been played.

    A bot that raises, exits, hangs or returns no legal move forfeits that match. That guards
    against mistakes only: bots run with your rights, and this is no sandbox for hostile code.
    """
    entrants = read_entrants(bots, fewest=2 if against is None else 1)
    rules = read_rules(variant, players, teams, spinner)
    matches = whole_number("matches", matches, 1, MAX_MATCHES)
    schedule = Schedule(rules, read_seed(seed), matches, _read_timeout(timeout))
    jobs = None if jobs in (None, -1) else whole_number("jobs", jobs, 1, 1024)

    ranked = len(entrants)
    if against is None:
        pairings = list(combinations(range(ranked), 2))
    else:
        name, code = read_opponent(against)
        while name in entrants:
            name += " (opponent)"
        entrants[name] = code
        pairings = [(entrant, ranked) for entrant in range(ranked)]
    results = Results(schedule, list(entrants), ranked, pairings)

    notes = []
    if others := left_out(bots):
        names = others if len(others) <= 10 else [*others[:9], f"{len(others) - 9} more"]
        notes.append(f"Only .py files are entered, so not {listed(names)}.")
    runner = _runner(jobs, executor)
    try:
        with suppress(KeyboardInterrupt):
            _play(runner, entrants, results)
    finally:
        for batch, log in runner.close():
            results.add(batch, log)
    return Standings(results, notes + [_IN_A_BROWSER] * isinstance(runner, InProcess))


def _play(
    runner: Runner, entrants: Mapping[Hashable, BotCode | Unusable], results: Results
) -> None:
    schedule, bots = results.schedule, {}
    for entrant, code in enumerate(entrants.values()):
        if isinstance(code, Unusable):
            results.unloadable[entrant] = Verdict(1, (), code.error, f"The bot {code.error}\n")
        else:
            bots[entrant] = code

    with Progress(results.winners.size, "matches") as progress:
        progress.prepare("loading the bots")
        # A trial load of each, so that a file that hangs costs its time once, not in every match.
        trials = [Batch(schedule, (entrant,), (bot,), range(0)) for entrant, bot in bots.items()]
        runner.play(reversed(trials), results.add)
        if verdict := results.unloadable.get(results.ranked):
            raise ValueError(f"The bot given as against= {verdict.fault}")
        pairings = results.forfeit_unloadable()
        progress.begin(len(pairings) * schedule.matches)

        def on_done(batch: Batch, log: Log) -> None:
            results.add(batch, log)
            progress.update(len(log.verdicts))

        runner.play(_batches(schedule, pairings, bots), on_done)


def _batches(
    schedule: Schedule, pairings: Sequence[tuple[int, ...]], bots: Mapping[int, BotCode]
) -> Iterator[Batch]:
    """Every pairing's first deals come first, so that a partial result covers all entrants."""
    for first in range(0, schedule.matches, BATCH_MATCHES):
        numbers = range(schedule.matches)[first : first + BATCH_MATCHES]
        for pair in pairings:
            yield Batch(schedule, pair, tuple(bots[entrant] for entrant in pair), numbers)


def _runner(jobs: int | None, executor: object) -> Runner:
    if isinstance(executor, Executor):
        return OnExecutor(executor)
    if executor is not None:
        raise ValueError(
            f"executor must be a concurrent.futures executor, not {quoted(executor)}. "
            "For Dask, pass client.get_executor()."
        )
    if sys.platform == "emscripten":
        return InProcess()
    from .workers import OnOwnWorkers

    return OnOwnWorkers(jobs)


def _read_timeout(timeout: object) -> float:
    if timeout is None:
        return MAX_TIMEOUT
    if isinstance(timeout, Real) and not isinstance(timeout, bool) and float(timeout) > 0:
        return min(float(timeout), MAX_TIMEOUT)
    raise ValueError(
        f"timeout must be a number of seconds above 0, or None, not {quoted(timeout)}."
    )
