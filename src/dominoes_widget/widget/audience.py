"""The tables that follow a game.

Running a cell again leaves its old widget alive for good, and Python cannot tell whether that
is still on a screen. So only those used last are kept up to date; the rest sleep until touched.
"""

from collections.abc import Callable
from typing import TypeAlias

from .scenes import Json

MAX_AWAKE = 6

Table: TypeAlias = Callable[[Json], None]


class Audience:
    def __init__(self) -> None:
        self._awake: list[Table] = []
        self._shown: Json = {}

    def wake(self, table: Table) -> None:
        was_asleep = table not in self._awake
        self.leave(table)
        self._awake.insert(0, table)
        if was_asleep:
            table(self._shown)
        while len(self._awake) > MAX_AWAKE:
            self._awake.pop()({**self._shown, "asleep": True})

    def leave(self, table: Table) -> None:
        self._awake = [other for other in self._awake if other != table]

    def show(self, state: Json) -> None:
        """Every table is told, even if someone's observer on one of them raises."""
        self._shown = state
        errors = []
        for table in self._awake[:]:
            try:
                table(self._shown)  # not `state`: an observer may have moved in the meantime
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]
