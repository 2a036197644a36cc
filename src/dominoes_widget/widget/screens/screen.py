"""The base class of the screens: the live game, a review, a replay, a what-if and a question.

A table shows one screen at a time. Its public methods handle requests: see `requests.py`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import count

from ...game.record import Record
from .. import wire
from ..scenes import results
from ..scenes import scene as scenes
from ..scenes.help import help_page

_numbers = count(1)


class Screen(ABC):
    """What a table shows. Back leads to the screen that it was `opened_from`, if any."""

    name: str  # for the button that leads back to it

    def __init__(self, opened_from: Screen | None = None) -> None:
        self._number, self._opened_from = next(_numbers), opened_from

    @property
    @abstractmethod
    def shown(self) -> Record:
        """The match as far as this screen shows it."""

    @abstractmethod
    def snapshot(self) -> wire.Snapshot:
        """Returns all that the browser draws for this screen."""

    def back(self) -> Screen:
        return self._opened_from or self

    def redraw(self) -> Screen:
        """Asks for a new snapshot, which the table sends whenever a handler returns a screen."""
        return self

    def help(self) -> wire.Reply:
        return {"help": help_page(self.shown.rules, self.shown.terms.target)}

    def counts(self) -> wire.Reply:
        """Replies with the count of each round before the one on show, for the Scores page."""
        record = self.shown
        ends = (record.at(each.number, len(each.events)) for each in record.finished)
        return {"counts": [results.count(end) for end in ends]}

    def _snapshot_of(
        self, record: Record, viewpoint: scenes.Viewpoint, drawn: list[wire.Scene]
    ) -> wire.Snapshot:
        """Returns a snapshot of these scenes, for a subclass to add its own parts to."""
        return {
            "sent": 0,
            "screen": self._number,
            "scenes": drawn,
            "uncovered": None,
            "beforeResult": None,
            "isSettled": True,
            "isBehind": False,
            "isAsleep": False,
            "isSaved": False,
            "log": scenes.log(record, viewpoint),
            "earlierGains": [scenes.gains(round_, viewpoint) for round_ in record.finished],
            "notices": [],
            "back": self._opened_from.name if self._opened_from else None,
            "live": None,
            "study": None,
        }
