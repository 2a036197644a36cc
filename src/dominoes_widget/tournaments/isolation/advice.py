"""Advice for a student whose bot worked in their notebook or on their own computer."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import PurePosixPath, PureWindowsPath

from ...game.wording import error_text


def advice(error: BaseException, files: Sequence[str]) -> str:
    """Returns how to mend the error, or no text. `files` are the paths in the student's folder."""
    missing = error.name if isinstance(error, NameError) else None
    line = error.text if isinstance(error, SyntaxError) else None
    if missing == "get_ipython" or (line and line.lstrip().startswith(("%", "!"))):
        return "That line is a % or ! command, which works only in a notebook: delete it."
    if missing == "display":
        return "display works only in a notebook: delete that line, or use print."
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return "Nobody is there to answer input(): delete that line."
    if near := _near_match(error, files):
        return f"The hand-in has {near}. Mind the capitals, and write / between folders."
    return ""


def _near_match(error: BaseException, files: Sequence[str]) -> str | None:
    """Returns the file that the bot probably meant, if it asked for one that is not there."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        wanted = f"{error.name.rpartition('.')[2]}.py".casefold()
        return next((f for f in files if PurePosixPath(f).name.casefold() == wanted), None)
    if not isinstance(error, FileNotFoundError):
        return None
    # NumPy gives the name only in its message.
    wanted = str(error.filename or re.sub(r"^\w+: | not found\.$", "", error_text(error)))
    path = PureWindowsPath(wanted.casefold())  # which takes either slash
    paths = {file.casefold(): file for file in files if not file.endswith(".py")}
    namesakes = [each for each in paths if PurePosixPath(each).name == path.name]
    close = get_close_matches(path.as_posix(), namesakes or paths, 1, 0 if namesakes else 0.75)
    return paths[close[0]] if close else None
