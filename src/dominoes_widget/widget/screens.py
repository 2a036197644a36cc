"""A widget shows one screen at a time: the live game, a review, a replay or a what-if."""

from abc import ABC, abstractmethod
from itertools import count

from . import wire

_numbers = count(1)


class Screen(ABC):
    name: str  # for the button that leads back to it

    def __init__(self) -> None:
        self._number = next(_numbers)

    @abstractmethod
    def table(self) -> wire.Table:
        """All that the browser draws."""

    @abstractmethod
    def handle(self, request: wire.Request) -> "wire.Reply | Screen | None":
        """A reply, or a screen to open over this one. A refusal is a `ValueError`."""

    def _table_of(self, scenes: list[wire.Scene]) -> wire.Table:
        return {
            "sent": 0,
            "screen": self._number,
            "scenes": scenes,
            "isSettled": True,
            "isBehind": False,
            "isAsleep": False,
            "isSaved": False,
            "log": [],
            "earlierGains": [],
            "notices": [],
            "back": None,
            "live": None,
            "study": None,
        }
