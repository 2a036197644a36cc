"""The widgets that follow one game.

Running a cell again leaves its old widget alive for good, and Python cannot tell whether that
is still on a screen. So only those used last are drawn, and the rest sleep until touched.
"""

import logging
import threading
from typing import NamedTuple, Protocol

from ...hosts import running_cell, running_request

MAX_AWAKE = 6


class Table(Protocol):
    """What an `Audience` needs of a widget. The names are private so that Tab hides them."""

    def _draw(self) -> None: ...
    def _tell_observers(self) -> None: ...
    def _set_asleep(self, is_asleep: bool) -> None: ...


class _CellRun(NamedTuple):
    cell: str
    run: str | None


class Audience:
    """The tables that show one session, which it redraws and whose observers it calls."""

    def __init__(self) -> None:
        self._awake: list[Table] = []  # the one used last is first
        self._made_in: dict[Table, _CellRun] = {}
        self._silenced: set[Table] = set()
        self._lock = threading.RLock()  # an interrupt can leave a lock held by this thread
        self._is_telling = False
        self._has_news = False

    def join(self, table: Table) -> None:
        """Adds a table. If its cell is being run again, the old table's observers fall silent."""
        cell = running_cell()
        now = _CellRun(cell, running_request().get("header", {}).get("msg_id"))
        for other, then in list(self._made_in.items()):
            if cell and then.cell == cell and then.run != now.run:
                self._silenced.add(other)
        self._made_in[table] = now
        self.wake(table)

    def wake(self, table: Table) -> None:
        """Makes this the table in use, and puts the least recently used to sleep."""
        if self._awake[:1] == [table] and table not in self._silenced:
            return
        with self._lock:
            self._silenced.discard(table)
            ranked = [table, *(other for other in self._awake if other is not table)]
            self._awake = ranked[:MAX_AWAKE]
        for rank, each in enumerate(ranked):
            each._set_asleep(rank >= MAX_AWAKE)

    def leave(self, table: Table) -> None:
        """Forgets a table that has been closed."""
        with self._lock:
            self._awake = [other for other in self._awake if other is not table]
            self._made_in.pop(table, None)

    def draw(self) -> None:
        """Redraws every table that is awake."""
        for table in self._awake:
            table._draw()

    def tell_observers(self) -> None:
        """Calls the observers of every table that is awake.

        A change that an observer makes is told after this one, by a loop, not by recursion. Only
        the errors of the table in use are raised. Those of the others are logged.
        """
        with self._lock:
            self._has_news = True
            if self._is_telling:
                return
        in_use, errors = self._awake[:1], list[Exception]()
        try:
            self._is_telling = True
            while self._has_news:
                self._has_news = False
                for table in [each for each in self._awake if each not in self._silenced]:
                    try:
                        table._tell_observers()
                    except Exception as error:
                        if table in in_use:
                            errors.append(error)
                        else:
                            logging.getLogger(__package__).warning(
                                "An observer of another dominoes table failed.", exc_info=error
                            )
        finally:
            self._is_telling = False
        if errors:
            raise errors[0]
