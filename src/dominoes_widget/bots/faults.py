"""Telling the code of a bot's author apart from Python's, this package's and other libraries'."""

import traceback
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_BUILT_IN = Path(traceback.__file__).parent, Path(__file__).parents[1]
_INSTALLED = {"site-packages", "dist-packages"}


@lru_cache(maxsize=2**14)
def is_library(file: str) -> bool:
    """Whether a source file belongs to Python, to this package or to another installed one."""
    path = Path(file)
    is_installed = not _INSTALLED.isdisjoint(path.parts)
    return is_installed or file.startswith("<frozen") or any(map(path.is_relative_to, _BUILT_IN))


def own_frames(frames: Iterable[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """Returns the frames of a traceback that are in the author's own code."""
    return [frame for frame in frames if not is_library(frame.filename)]


def own_line(error: BaseException) -> str:
    """Returns the last line of the author's code that ran before a `BotError`, or no text."""
    own = own_frames(traceback.extract_tb(getattr(error.__cause__, "__traceback__", None)))
    return f"Line {own[-1].lineno}, in {own[-1].name}: {own[-1].line}"[:300] if own else ""
