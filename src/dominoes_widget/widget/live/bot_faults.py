"""Telling the author of a custom bot what went wrong, and finding the bot once it is mended."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import replace
from typing import Any, NamedTuple

from ...bots.faults import own_line
from ...bots.players import BotError, Player, read_player
from ...game.seats import Seat
from ...game.wording import encodable
from ...hosts import running_shell
from ...notices import Notice

MAX_PRINTED = 600


class Printed:
    """Passes text on to the usual output, and keeps the last of what this thread wrote."""

    def __init__(self) -> None:
        self.text = ""
        self._usual, self._thread = sys.stdout, threading.get_ident()

    def write(self, text: str) -> int:
        if threading.get_ident() == self._thread:
            self.text = (self.text + text)[-MAX_PRINTED:]
        return self._usual.write(text)

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        return getattr(self._usual, name)

    @contextmanager
    def from_bot(self, player: Player) -> Iterator[None]:
        """Keeps what a custom bot prints while the block runs."""
        with nullcontext() if player.is_level else redirect_stdout(self):
            yield


class Supplied(NamedTuple):
    """A seat as a cell gave it, and the variable that held its bot then, if one did."""

    seat: Seat
    variables: dict[str, Any]
    name: str | None

    def reloaded(self) -> "Supplied":
        """Returns this with the bot that the variable holds now, if that has the same name.

        Raises `ValueError` if the variable holds something that cannot play.
        """
        if self.name not in self.variables:
            return self
        latest = read_player(self.variables[self.name]).seat
        is_same_bot = latest.player == self.seat.player
        return self._replace(seat=replace(self.seat, code=latest.code)) if is_same_bot else self


def supplied(seat: Seat) -> Supplied:
    """Finds the variable that holds this seat's bot: in the notebook, or else in its module."""
    notebook = getattr(running_shell(), "user_ns", None) or vars(sys.modules["__main__"])
    for variables in (notebook, getattr(seat.code, "__globals__", {})) if seat.code else ():
        names = [name for name, value in list(variables.items()) if value is seat.code]
        if names := [name for name in names if not name.startswith("_")]:  # not IPython's outputs
            return Supplied(seat, variables, names[0])
    return Supplied(seat, {}, None)


def fault_notice(
    player: Player, seat_name: str, error: BotError, printed: str, variable: str | None
) -> Notice:
    """Returns the notice that says what a custom bot did wrong, and how to go on once mended."""
    details = [own_line(error), printed.strip() and f"It printed:\n{printed.strip()}"]
    advice = (
        f"Mend it, run the cell that makes {variable}, and press Try again."
        if variable
        else "Once you have mended it, run this cell again, and the match goes on."
    )
    text = f"The bot {player.name} ({seat_name}) {str(error).rstrip('.')}. {advice}"
    return Notice("fault", encodable(text), encodable("\n".join(filter(None, details))))
