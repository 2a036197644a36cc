"""Asking any bot for a move, and saying what went wrong if it gives none."""

from __future__ import annotations

import inspect
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ..game.checks import listed, quoted
from ..game.deals import derived_seed
from ..game.match import Match, match_of
from ..game.moves import IllegalMoveError, Move, MoveLike, read_move
from ..game.record import Record
from ..game.refusals import legal_move, why_not
from ..game.view import View
from .levels import LEVELS

Bot: TypeAlias = Callable[..., MoveLike]


class BotError(ValueError):
    """The message goes on from the bot's name: "raised ...", "returned ..."."""


@dataclass(frozen=True)
class Player:
    """A bot, with how to call it worked out once."""

    name: str
    is_level: bool
    _call: Callable[[View, random.Random], object]

    def move(self, record: Record) -> Move:
        """Its legal move for the seat on turn. The same moment always gives the same `rng`."""
        view = record.view(record.position.turn or 0)
        moment = record.current.number, len(record.current.events)
        try:
            answer = self._call(
                view, random.Random(derived_seed(record.terms.seed, "bot", *moment))
            )
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # `sys.exit()` in a bot must not end the kernel
            raise BotError(f"raised {describe(error)}") from error
        try:
            return legal_move(view, view.hand, answer)
        except IllegalMoveError:
            move = read_move(answer)
            reason = why_not(view, view.hand, move)
            raise BotError(f"returned the illegal move {move}. {reason}") from None
        except ValueError:
            raise BotError(f"returned {quoted(answer)}, which is not a move.") from None


def autoplay(match: Match, bots: Sequence[str | Bot]) -> Match:
    """A copy of the match, played to its end by these bots or levels, one a seat."""
    if not isinstance(match, Match):
        raise ValueError(f"Pass a Match, such as game.match, not {quoted(match)}.")
    if not isinstance(bots, list | tuple) or len(bots) != match.players:
        raise ValueError(f"bots must be a list of {match.players}, one a seat: {quoted(bots)}.")
    players, record = [read_player(bot) for bot in bots], match._record
    while (record := dealt_on(record)).position.turn is not None:
        player = players[record.position.turn]
        try:
            record = record.after(player.move(record))
        except BotError as error:
            raise BotError(f"The bot {player.name} {error}") from error.__cause__
    return match_of(record)


def dealt_on(record: Record) -> Record:
    """The record with a seat on turn, unless the match is over."""
    return record.next_round() if record.position.outcome and record.winner is None else record


def describe(error: BaseException) -> str:
    try:
        text = str(error)[:300]
    except Exception:
        text = ""
    # Half a surrogate pair could not be sent to the browser.
    return f"{type(error).__name__}: {text}".removesuffix(": ").encode(errors="replace").decode()


def read_player(bot: object) -> Player:
    """From a level's name or a function."""
    if isinstance(bot, str):
        bot = LEVELS.get(bot.strip().lower(), bot)
    if not callable(bot):
        raise ValueError(
            f"{quoted(bot)} is not a bot. Give a function of a view, "
            f"or a level: {listed(map(repr, LEVELS))}."
        )
    named = getattr(bot, "func", bot)  # a functools.partial has no name of its own
    name = str(getattr(named, "__name__", type(named).__name__))
    return Player(name, bot is LEVELS.get(name), _caller(bot, name))


def _caller(bot: Bot, name: str) -> Callable[[View, random.Random], object]:
    try:
        signature = inspect.signature(bot)
    except ValueError:  # some built-in functions have none
        return lambda view, _: bot(view)

    def takes(*args: None, **kwargs: None) -> bool:
        try:
            signature.bind(*args, **kwargs)
        except TypeError:
            return False
        return True

    # `bot(view, depth=3)` must not get the rng as its depth.
    if "rng" in signature.parameters and takes(None, rng=None):
        return lambda view, rng: bot(view, rng=rng)
    if takes(None):
        return lambda view, _: bot(view)
    if takes(None, None):
        return bot
    raise ValueError(f"The bot {name}{signature} must take (view) or (view, rng).")
