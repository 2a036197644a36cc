"""Asking any bot for a move, and saying what went wrong if it gives none."""

from __future__ import annotations

import inspect
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from ..game.deals import derived_seed
from ..game.moves import IllegalMoveError, Move, MoveLike, read_move
from ..game.record import Record
from ..game.refusals import legal_move, why_not
from ..game.seats import CUSTOM, Seat
from ..game.view import View
from ..game.wording import error_text, listed, quoted
from .levels import LEVELS

Bot: TypeAlias = Callable[..., MoveLike]

STAND_IN = "medium"  # plays for a custom bot that is known only by name
MAX_NAME = 76


class BotError(ValueError):
    """A bot gave no legal move. From `Player.answer`, the message is written to follow the bot's
    name: "raised ...", "returned ..."."""


@dataclass(frozen=True)
class Player:
    """A bot and its name, wrapped so that every bot is asked for a move in the same way."""

    name: str
    bot: Bot
    _call: Callable[[View, random.Random], object]

    @property
    def is_level(self) -> bool:
        return self.bot is LEVELS.get(self.name)

    @property
    def seat(self) -> Seat:
        """A seat that this bot plays."""
        return Seat(self.name) if self.is_level else Seat(CUSTOM + self.name, code=self.bot)

    def move(self, record: Record) -> Move:
        """Asks the bot for the move of the seat on turn. Raises a `BotError` unless it is legal."""
        return self.answer(*question(record))

    def answer(self, view: View, rng_seed: int) -> Move:
        """Calls the bot on a view, and returns its move. Raises a `BotError` unless it is legal."""
        try:
            answer = self._call(view, random.Random(rng_seed))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # `sys.exit()` in a bot must not end the kernel
            raise BotError(f"raised {error_text(error)}") from error
        try:
            return legal_move(view, view.hand, answer)
        except IllegalMoveError:
            move = read_move(answer)
            reason = why_not(view, view.hand, move)
            raise BotError(f"returned the illegal move {move}. {reason}") from None
        except ValueError:
            raise BotError(f"returned {quoted(answer)}, which is not a move.") from None

    def move_for_caller(self, record: Record) -> Move:
        """Asks for a move as `move` does, but names the bot in any error, for a user to read."""
        try:
            return self.move(record)
        except BotError as error:
            raise BotError(f"The bot {self.name} {error}") from error.__cause__


def question(record: Record) -> tuple[View, int]:
    """Returns all that the bot on turn is given: its view, and a seed for its `rng`."""
    place = record.current.number, len(record.current.events)
    return record.view(record.position.turn or 0), derived_seed(record.terms.seed, "bot", *place)


def read_player(bot: object) -> Player:
    """Returns the player for a level's name or a function."""
    if isinstance(bot, str):
        bot = LEVELS.get(bot.strip().lower(), bot)
    if not callable(bot):
        raise ValueError(
            f"{quoted(bot)} is not a bot. Give a function of a view, "
            f"or a level: {listed(map(repr, LEVELS))}."
        )
    named = getattr(bot, "func", bot)  # a functools.partial has no name of its own
    name = str(getattr(named, "__name__", type(named).__name__))
    name = "".join(filter(str.isprintable, name))[:MAX_NAME]
    return Player(name, bot, _caller(bot, name))


def read_players(bots: object, seats: int) -> list[Player]:
    """Checks a caller's list of levels or bots, and returns a player for each seat."""
    if not isinstance(bots, list | tuple) or len(bots) != seats:
        raise ValueError(f"bots must be a list of {seats}, one a seat: {quoted(bots)}.")
    return [read_player(bot) for bot in bots]


def player_in(seat: Seat) -> Player:
    """Returns the seat's bot, or the level `STAND_IN` if its code is not at hand."""
    level = seat.player if seat.player in LEVELS else STAND_IN
    return read_player(level if seat.code is None else seat.code)


def _signature(bot: Bot, follow_wrapped: bool) -> inspect.Signature | None:
    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):  # which would evaluate annotations, and fail on unknown names
        from annotationlib import Format

        options["annotation_format"] = Format.FORWARDREF
    try:
        return inspect.signature(bot, follow_wrapped=follow_wrapped, **options)
    except ValueError:  # some functions written in C have none
        return None


def _signatures(bot: Bot) -> list[inspect.Signature]:
    """Returns the bot's signature, then those of what it wraps, if it passes its arguments on."""
    own, wrapped = _signature(bot, follow_wrapped=False), getattr(bot, "__wrapped__", None)
    if own is None:
        return [inner] if (inner := _signature(bot, follow_wrapped=True)) else []
    kinds = {parameter.kind for parameter in own.parameters.values()}
    passes_on = {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD} & kinds
    if passes_on and wrapped and "rng" not in own.parameters:
        return [own, *_signatures(wrapped)]
    return [own]


def _caller(bot: Bot, name: str) -> Callable[[View, random.Random], object]:
    """Returns a function of a view and an rng that gives the bot whichever of them it takes."""
    if not (signatures := _signatures(bot)):
        return lambda view, _: bot(view)

    def takes(*args: None, **kwargs: None) -> bool:
        try:
            for signature in signatures:
                signature.bind(*args, **kwargs)
        except TypeError:
            return False
        return True

    # `bot(view, depth=3)` must not get the rng as its depth.
    names = list(signatures[-1].parameters)
    if "rng" in names and takes(None, rng=None):
        return lambda view, rng: bot(view, rng=rng)
    if takes(None, None) and (names[1:2] == ["rng"] or not takes(None)):
        return bot
    if takes(None) or len(signatures) > 1:  # a wrapper may supply the other arguments itself
        return lambda view, _: bot(view)
    raise ValueError(f"The bot {name}{signatures[0]} must take (view) or (view, rng).")
