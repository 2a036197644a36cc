"""Playing one match of a tournament, in whichever process it is sent to."""

import random
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass

import cloudpickle

from ..bots.players import BotError, Player, read_player
from ..game.deals import derived_seed
from ..game.moves import Move
from ..game.record import Record, Terms
from ..game.wording import error_text


@dataclass(frozen=True)
class Fixture:
    """A match to play. `sides` says which of the two bots, 0 or 1, has each seat."""

    terms: Terms
    names: tuple[str, str]
    pickled_bots: tuple[bytes, bytes]
    sides: tuple[int, ...]
    timeout: float


@dataclass(frozen=True)
class Verdict:
    """`winner` is a side. After a forfeit, `moves` are those made up to the other side's fault."""

    winner: int
    fault: str | None = None
    traceback: str = ""
    moves: tuple[Move, ...] = ()


def referee(
    fixture: Fixture,
    owns_process: bool,
    on_turn: Callable[[int, Move | None], None] = lambda side, last_move: None,
) -> Verdict:
    """`on_turn` hears of each side just before its code runs."""
    _prepare(fixture, owns_process)
    record, players = Record.begin(fixture.terms), list[Player]()
    moves: list[Move] = []
    side = 0
    try:
        # Unpickled anew for each match, so that what a bot remembers cannot depend on `jobs`.
        for side, pickled in enumerate(fixture.pickled_bots):
            on_turn(side, None)
            players.append(_unpickled(pickled))
        while (seat := (record := record.dealt_on()).position.turn) is not None:
            side = fixture.sides[seat]
            on_turn(side, moves[-1] if moves else None)
            moves.append(_timely_move(players[side], record, fixture.timeout))
            record = record.after(moves[-1])
    except (BotError, KeyboardInterrupt) as error:  # a real interrupt stops the caller as well
        fault = str(error) if isinstance(error, BotError) else f"raised {error_text(error)}"
        trace = traceback.format_exception(error.__cause__ or error)
        return Verdict(1 - side, fault, "".join(trace), tuple(moves))
    return Verdict(fixture.sides[record.winner or 0])


def too_slow(timeout: float) -> str:
    return f"took longer than {timeout:g} s over a move."


def _prepare(fixture: Fixture, owns_process: bool) -> None:
    import numpy as np

    from ..bots import search  # noqa: F401  (imported here, so that it is not on a bot's clock)

    if owns_process:  # many a first bot calls random.choice and ignores its rng
        seed = derived_seed(fixture.terms.seed, "global") % 2**32
        random.seed(seed)
        np.random.seed(seed)


def _unpickled(pickled: bytes) -> Player:
    try:
        return read_player(cloudpickle.loads(pickled))
    except Exception as error:
        raise BotError(f"could not be loaded in the worker: {error_text(error)}") from error


def _timely_move(player: Player, record: Record, timeout: float) -> Move:
    began = time.perf_counter()
    move = player.move(record)
    if time.perf_counter() - began > timeout:
        raise BotError(too_slow(timeout))
    return move
