"""Tracebacks for a bot's author: their own files and source lines, without the tournament's."""

import inspect
import linecache
import re
import traceback
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...bots.faults import own_frames
from ...bots.players import Bot
from ...game.wording import encodable

MAX_CHARACTERS = 8000
_DUMPED_FRAME = re.compile(r'  File "(?!<string>)(.*)", line (\d+) in (.*)')
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")


def register(sources: Mapping[str, Mapping[int, str]]) -> None:
    """Tells Python the lines of a cell, which are in no file, so that tracebacks have them."""
    for name, sent in sources.items():
        known = linecache.getlines(name) if name in linecache.cache else []  # as in a browser
        lines = {**dict(enumerate(known, 1)), **sent}
        text = [lines.get(n, "").rstrip("\n") + "\n" for n in range(1, max(lines, default=0) + 1)]
        linecache.cache[name] = 0, None, text, name


def of_error(error: BaseException) -> str:
    """Returns an exception's traceback, with only the author's own frames."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = own_frames(report.stack)
    text = encodable("".join(report.format()))
    half = MAX_CHARACTERS // 2
    return text if len(text) <= MAX_CHARACTERS else f"{text[:half]}\n...\n{text[-half:]}"


def of_definition(bot: Bot) -> str:
    """Returns where a bot begins, for a fault with no exception, such as an illegal move."""
    code = getattr(inspect.unwrap(getattr(bot, "func", bot)), "__code__", None)
    return _text([(code.co_filename, code.co_firstlineno, code.co_name)] if code else [])


def of_dump(dump: str) -> str:
    """Returns a traceback from a `faulthandler` dump, which is newest first and has no source."""
    frames = []
    for file, line, name in reversed(_DUMPED_FRAME.findall(dump)):
        if not Path(file).exists():
            file = _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)), file)
        frames.append((file, int(line), name))
    return _text(frames)


def _text(frames: Iterable[tuple[str, int, str]]) -> str:
    own = own_frames(traceback.FrameSummary(*frame) for frame in frames)
    return encodable("".join(traceback.format_list(own)))
