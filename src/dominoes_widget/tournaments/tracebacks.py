"""Tracebacks for a bot's author: their own files and source lines, without the tournament's."""

import inspect
import linecache
import re
import traceback
from collections.abc import Iterable
from pathlib import Path

from ..bots.players import Bot
from ..game.wording import encodable
from .entrants import Sources

MAX_CHARACTERS = 8000
_PACKAGE = str(Path(__file__).parents[1])
_DUMPED_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8})")


def of_error(error: BaseException, sources: Sources) -> str:
    _register(sources)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = _from_the_bot(report.stack)
    text = encodable("".join(report.format()))
    half = MAX_CHARACTERS // 2
    return text if len(text) <= MAX_CHARACTERS else f"{text[:half]}\n...\n{text[-half:]}"


def of_definition(bot: Bot, sources: Sources) -> str:
    """Where a bot begins. For a fault with no exception, such as an illegal move."""
    _register(sources)
    code = getattr(inspect.unwrap(getattr(bot, "func", bot)), "__code__", None)
    return _text([(code.co_filename, code.co_firstlineno, code.co_name)] if code else [])


def of_dump(dump: str, sources: Sources) -> str:
    """From what `faulthandler` wrote, which is newest first, in ASCII and without source."""
    _register(sources)
    [*_, main_thread] = dump.strip().split("\n\nExtension")[0].split("\n\n")
    frames: list[traceback.FrameSummary] = []
    for file, line, name in _DUMPED_FRAME.findall(main_thread):
        if file not in sources and not Path(file).exists():
            file = _ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)), file)
        frames.insert(0, traceback.FrameSummary(file, int(line), name))
    ours = [index for index, frame in enumerate(frames) if frame.filename.startswith(_PACKAGE)]
    frames = _from_the_bot(frames[ours[0] if ours else 0 :])
    return _text((frame.filename, frame.lineno or 0, frame.name) for frame in frames)


def _from_the_bot(frames: list[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """The frames from the bot's first on, less those of the import hook."""
    hidden = str(Path(__file__).parent), "<frozen importlib"
    frames = [frame for frame in frames if not frame.filename.startswith(hidden)]
    while frames and frames[0].filename.startswith(_PACKAGE):
        del frames[0]
    return frames


def _text(frames: Iterable[tuple[str, int, str]]) -> str:
    return encodable("".join(traceback.format_list([(*frame, None) for frame in frames])))


def _register(sources: Sources) -> None:
    for name, text in sources.items():
        lines = [f"{line}\n" for line in text.split("\n")]
        linecache.cache[name] = len(text), None, lines, name
