"""Telling the author of a custom bot what went wrong, and finding the bot once it is mended."""

import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from ..bots.players import BotError, Player, read_player
from ..game.wording import encodable
from ..saves.notices import Notice

MAX_PRINTED = 600
_PACKAGE = str(Path(__file__).parent.parent)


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
        with nullcontext() if player.is_level else redirect_stdout(self):
            yield


def fault_notice(player: Player, seat_name: str, error: BotError, printed: str) -> Notice:
    details = [_own_line(error), printed.strip() and f"It printed:\n{printed.strip()}"]
    advice = (
        "Mend it and run its cell, then press Try again."
        if _under_its_name(player)
        else "Once you have mended it, run this cell again."
    )
    text = f"The bot {player.name} ({seat_name}) {str(error).rstrip('.')}. {advice}"
    return Notice("fault", encodable(text), encodable("\n".join(filter(None, details))))


def mended(player: Player) -> Player:
    """The function that now has the bot's name, if a cell has defined it anew."""
    latest = _under_its_name(player)
    with suppress(ValueError):
        if latest and latest is not player.bot:
            return read_player(latest)
    return player


def _under_its_name(player: Player) -> object:
    if player.is_level or getattr(player.bot, "__qualname__", None) != player.name:
        return None
    found = getattr(player.bot, "__globals__", {}).get(player.name)
    return found if getattr(found, "__name__", None) == player.name else None


def _own_line(error: BotError) -> str:
    """The last line to run that is neither this package's nor a library's."""
    frames = traceback.extract_tb(error.__cause__.__traceback__ if error.__cause__ else None)
    libraries = _PACKAGE, str(Path(traceback.__file__).parent)
    own = [
        frame
        for frame in frames
        if not frame.filename.startswith(libraries) and "site-packages" not in frame.filename
    ]
    return f"Line {own[-1].lineno}, in {own[-1].name}: {own[-1].line}"[:300] if own else ""
