"""The files of one seat's bot: its copy of the hand-in, what it prints, and its last stack."""

import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

PACKAGE = "_handin"  # the name under which a student's folder is imported, for relative imports
MAX_PRINTED = 4000  # characters kept of what a bot prints
_MAX_BYTES = 4 * MAX_PRINTED


class Scratch:
    """A temporary folder that the referee and one bot's process both use."""

    def __init__(self) -> None:
        self._folder = Path(mkdtemp()).resolve()
        self._printed, self.stack, self.stop = (self._folder / n for n in ("out", "stack", "stop"))
        self._called = self._folder / "called"
        self._printed.touch()
        self._called.touch()

    def renew(self) -> None:
        """Throws away all that the bot has written, and gives it an empty folder."""
        for old in self._folder.glob("*_own"):
            rmtree(old, ignore_errors=True)
        self.own = Path(mkdtemp("_own", dir=self._folder))  # where the bot may write
        self.copy = self.own / "handin"
        self.stack.write_bytes(b"")
        self.stop.unlink(missing_ok=True)

    def remove(self) -> None:
        rmtree(self._folder, ignore_errors=True)

    def open_output(self) -> io.TextIOWrapper:
        """Opens the file that takes what the bot prints."""
        file = self._printed.open("ab", buffering=0)
        return io.TextIOWrapper(file, "utf-8", "replace", "\n", write_through=True)

    def limit_printed(self) -> None:
        """Cuts the file of printed output back to its greatest allowed size."""
        if self._printed.stat().st_size > _MAX_BYTES:  # a bot may print in an endless loop
            os.truncate(self._printed, _MAX_BYTES)

    def take_printed(self) -> str:
        """Returns the start of what the bot has printed since the last call."""
        with self._printed.open("r+b") as file:
            text = file.read(_MAX_BYTES).decode(errors="replace")
            file.truncate(0)
        return self.shown(text)[:MAX_PRINTED]

    def add_called(self, names: Iterable[str]) -> None:
        """Records the package's players and judges that the bot has called."""
        with self._called.open("a", encoding="ascii") as file:
            file.writelines(f"{name}\n" for name in names)

    def called(self) -> frozenset[str]:
        return frozenset(self._called.read_text("ascii", "replace").split())

    def shown(self, text: str) -> str:
        """Returns the text with files and modules named as they are in the student's own folder."""
        text = text.replace(f"{self.copy}{os.sep}", "").replace(f"'{PACKAGE}'", "its own folder")
        return re.sub(rf"\b{PACKAGE}\b\.?", "", text)
