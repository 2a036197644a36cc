"""A progress bar in plain text, whose last state stays in a saved or exported notebook."""

from tqdm import tqdm

from ..saves.notebook import running_shell

_BAR = "{percentage:3.0f}%|{bar:20}| {n:,}/{total:,} matches"


class Progress(tqdm):  # type: ignore[type-arg]
    """Says how long is left from the first batch on."""

    monitor_interval = 0  # tqdm's monitor is a thread, and a browser has none

    def __init__(self, matches: int) -> None:
        output = _CellOutput() if hasattr(running_shell(), "kernel") else None
        text = f"{_BAR}, loading the bots"
        super().__init__(total=matches, file=output, bar_format=text, smoothing=0, miniters=1)

    def begin(self, matches: int) -> None:
        """Loading is over, and its time says nothing about the matches'."""
        self.bar_format = _BAR + ", {elapsed} so far, about {remaining} to go"
        self.reset(matches)

    def close(self) -> None:
        self.bar_format = _BAR + " in {elapsed}"
        super().close()


class _CellOutput:
    """A file for tqdm that rewrites one output of the running cell."""

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import display

        self._handle = display({"text/plain": ""}, raw=True, display_id=True)  # type: ignore[no-untyped-call]

    def write(self, text: str) -> None:
        if text.strip():
            self._handle.update({"text/plain": text.strip()}, raw=True)

    def flush(self) -> None:
        pass
