"""A progress bar in plain text, whose last state stays in a saved or exported notebook."""

from typing import Any

from tqdm import tqdm

from .hosts import running_shell

_BAR = "{percentage:3.0f}%|{bar:20}| {n:,}/{total:,} {unit}"
_RUNNING = _BAR + ", {elapsed} so far, about {remaining} to go"


class ProgressBar(tqdm):  # type: ignore[type-arg]
    """A bar that shows after `delay` seconds, and says how long is left once it is updated."""

    monitor_interval = 0  # tqdm's monitor is a thread, and a browser has none

    def __init__(self, total: int, unit: str, delay: float = 0) -> None:
        output = _CellOutput() if hasattr(running_shell(), "kernel") else None
        super().__init__(
            total=total,
            unit=unit,
            delay=delay,
            file=output,
            bar_format=_RUNNING,
            smoothing=0,
            miniters=1,
        )

    def prepare(self, work: str) -> None:
        """Shows the name of work that comes before `begin`, without estimating the time left."""
        self.bar_format = f"{_BAR}, {work}"
        self.refresh()

    def begin(self, total: int) -> None:
        """Starts counting from 0 towards `total`, and timing from now."""
        self.bar_format = _RUNNING
        self.reset(total)

    def close(self) -> None:
        self.bar_format = _BAR + " in {elapsed}"
        super().close()


class _CellOutput:
    """A file for tqdm that rewrites one output of the running cell."""

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import DisplayHandle

        handle: Any = DisplayHandle()  # type: ignore[no-untyped-call]
        self._show, self._update = handle.display, handle.update

    def write(self, text: str) -> None:
        if text.strip():
            self._show({"text/plain": text.strip()}, raw=True)
            self._show = self._update

    def flush(self) -> None:
        pass
