"""Every pair of bots, on the same deals, from each other's seats."""

from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import closing
from itertools import combinations
from numbers import Real

import cloudpickle
import loky
from tqdm.auto import tqdm

from ..bots.players import Bot, read_player
from ..game.arguments import whole_number
from ..game.deals import derived_seed, read_seed
from ..game.record import Terms
from ..game.rules import read_rules
from ..game.wording import error_text, quoted
from .referee import Fixture
from .standings import Standings
from .workers import on_executor, on_own_workers

MAX_MATCHES = 1_000_000
MAX_TIMEOUT = 86_400

# Which of a pairing's two bots has each seat. Each deal is played once so and once the other way
# about, so both bots get every hand, and an even match is 50% at any table.
_SEATINGS: dict[int, list[tuple[int, ...]]] = {
    2: [(0, 1)],
    3: [(0, 1, 1), (1, 0, 1), (1, 1, 0)],
    4: [(0, 1, 0, 1)],
}


def tournament(
    bots: Mapping[str, str | Bot],
    variant: str = "draw",
    players: int = 2,
    matches: int = 200,
    seed: int | None = None,
    timeout: float | None = 1.0,
    jobs: int | None = None,
    executor: Executor | None = None,
    *,
    teams: bool = False,
    spinner: bool = False,
) -> Standings:
    """Rank bots. `matches` is per pairing, `timeout` is seconds a move, `jobs` is processes.

    A bot that raises, exits, hangs or returns no legal move forfeits that match. That guards
    against mistakes only: bots run with your rights, and this is no sandbox for hostile code.
    """
    pickled = _pickled(bots)
    rules, seed = read_rules(variant, players, teams, spinner), read_seed(seed)
    matches = whole_number("matches", matches, 1, MAX_MATCHES)
    seconds = _read_timeout(timeout)
    jobs = loky.cpu_count() if jobs in (None, -1) else whole_number("jobs", jobs, 1, 1024)
    if executor is not None and not isinstance(executor, Executor):
        raise ValueError(
            f"executor must be a concurrent.futures executor, not {quoted(executor)}. "
            "For Dask, pass client.get_executor()."
        )
    pairings = list(combinations(pickled, 2))

    def fixture(index: int) -> Fixture:
        pairing, number = divmod(index, matches)
        deal, is_swapped = divmod(number, 2)
        seating = _SEATINGS[rules.players][deal % len(_SEATINGS[rules.players])]
        terms = Terms(rules, rules.default_target, derived_seed(seed, "deal", deal))
        first, second = names = pairings[pairing]
        sides = tuple(side ^ is_swapped for side in seating)
        return Fixture(terms, names, (pickled[first], pickled[second]), sides, seconds)

    total = len(pairings) * matches
    fixtures = map(fixture, range(total))
    results = on_executor(fixtures, executor) if executor else on_own_workers(fixtures, jobs)
    with closing(results), tqdm(results, total=total, unit="match") as progress:
        return Standings(pairings, matches, progress, fixture)


def _pickled(bots: object) -> dict[str, bytes]:
    if not isinstance(bots, Mapping) or len(bots) < 2:
        raise ValueError(f"bots must be a dict of two or more names to bots, not {quoted(bots)}.")
    pickled = {}
    for name, bot in bots.items():
        read_player(bot)
        try:
            pickled[name] = cloudpickle.dumps(bot)
        except Exception as error:
            raise ValueError(
                f"The bot {quoted(name)} cannot be sent to another process ({error_text(error)}). "
                "It must not use a widget, an open file or the like from the notebook."
            ) from error
    return pickled


def _read_timeout(timeout: object) -> float:
    if timeout is None:
        return MAX_TIMEOUT
    if isinstance(timeout, Real) and not isinstance(timeout, bool) and float(timeout) > 0:
        return min(float(timeout), MAX_TIMEOUT)
    raise ValueError(
        f"timeout must be a number of seconds above 0, or None, not {quoted(timeout)}."
    )
