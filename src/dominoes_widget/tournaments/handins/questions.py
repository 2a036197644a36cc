"""Noticing that a download could be read in two ways, and asking the teacher which is meant.

The words that files are named with decide here only whether to ask, and never whose a file is.
"""

import json
import re
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, product
from pathlib import Path
from typing import TypeAlias

from ...game.wording import counted, encodable, listed
from .files import Folder, files_under
from .folders import add_files, bot_files
from .loose import holds_program
from .systems import read_submission

# One way to read a download: each student's name, with their files and folders.
Reading: TypeAlias = dict[str, list[Path]]

_WORD = re.compile(rf"[^\s{re.escape(string.punctuation)}]+")
# Words that people put in a file's name whoever they are.
_NOBODYS_NAME = re.compile(
    r"(my)?bot|my|main|src|py|ipynb|txt|zip|v\d+|old|new|final|fixed|draft|backup|copy\d*"
)
_DATE = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")

# Ways to get a name from a path, as the teacher will type them.
_PARTS = ["path", 'path.split("/")[0]', 'path.split("/")[1]', 'path.split("/")[:2][-1]']
_PARTS += ['"/".join(path.split("/")[:2])']
_TRIMS = [
    "",
    '.rsplit(".", 1)[0]',
    '.split("_")[0]',
    '.split("_")[:2][-1]',
    '.split(" - ")[:2][-1]',
]


def telling_words(path: str, owner: str = "") -> tuple[str, ...]:
    """Returns the words in a path or name that may name somebody other than `owner`."""
    words, own = (_WORD.findall(text.casefold()) for text in (path, owner))
    return tuple(word for word in words if word not in own and not _NOBODYS_NAME.fullmatch(word))


def rival_bots(name: str, folder: Folder) -> list[str]:
    """Returns the bots in one student's folder if they may be several people's, and else none.

    So ada.py and bob.py may be, but not bot.py, bot_old.py and one more, such as baseline.py.
    """
    files: dict[str, bytes] = {}
    with suppress(OSError, ValueError):  # the student is told, when it is read to be played
        add_files(folder, files)
    bots = bot_files(files)
    return bots if len({telling_words(bot, name) for bot in bots} - {()}) > 1 else []


def split_work(reading: Reading) -> Iterator[tuple[str, str, str]]:
    """Yields pairs of rows that may be one person's, each with a name for that person.

    ada.py goes with ada_v2.py, ada-2.py and ada_notes.pdf, but not with the bot ada_king.py.
    """
    words = {name: telling_words(_DATE.sub(" ", name)) for name in reading}
    programs = {name for name, paths in reading.items() if any(map(holds_program, paths))}
    submissions = {name: read_submission(paths[0]) for name, paths in reading.items()}
    ids = {name: (each.id, each.name) for name, each in submissions.items() if each}
    for short, long in combinations(sorted(reading, key=lambda n: (len(words[n]), len(n))), 2):
        start, rest = words[long][: len(words[short])], "".join(words[long][len(words[short]) :])
        if short in ids and ids[short] == ids.get(long):
            yield short, long, ids[short][1]
        elif start and start == words[short]:
            is_extra_file = len({short, long} & programs) == 1 and reading[long][0].is_file()
            if re.fullmatch(r"\d?", rest) or is_extra_file:
                is_plain = len(_WORD.findall(short)) == len(start)  # as ada is, and ada_old is not
                yield short, long, short if is_plain else "_".join(start)


def question(root: Path, doubts: Sequence[str], readings: Sequence[Reading]) -> ValueError:
    """Returns the error that says what is unclear, and gives a `students=` for each reading."""
    lines = ["Nothing was played, since it is unclear who the students are.", *doubts[:5]]
    lines += [f"There are {len(doubts) - 5} more such cases."] * (len(doubts) > 5)
    for index, reading in enumerate(readings):
        if reading not in readings[:index]:
            names = [*reading][:8] + [f"{len(reading) - 8} more"] * (len(reading) > 8)
            lines.append(f"For {counted(len(reading), 'student')} ({listed(names, 'and')}), add:")
            lines.append(f"    students={_function_for(root, reading)}")
    lines.append("The function is given each file's path. Give None for a file that is nobody's.")
    return ValueError(encodable("\n".join(lines)))


def _function_for(root: Path, reading: Reading) -> str:
    """Returns the source of the shortest function that gives each file its student's name."""
    owners: dict[str, str | None] = {}
    for name, paths in [(None, [root]), *reading.items()]:
        files = (file for path in paths for file in files_under(path))
        owners |= {file.relative_to(root).as_posix(): name for file in files}
    functions = []
    for part, trim in product(_PARTS, _TRIMS):
        with suppress(IndexError):  # a path has too few folders for it
            functions.append(_with_exceptions(part + trim, owners))
    return min(functions, key=len)


def _with_exceptions(rule: str, owners: Mapping[str, str | None]) -> str:
    """Returns the source of a function that follows the rule, but for the paths that break it."""
    function = eval(f"lambda path: {rule}")  # so that the text cannot differ from what was tried
    exceptions = ", ".join(
        f"{_literal(path)}: {_literal(name)}"
        for path, name in owners.items()
        if function(path) != name
    )
    return "lambda path: " + (f"{{{exceptions}}}.get(path, {rule})" if exceptions else rule)


def _literal(text: str | None) -> str:
    return json.dumps(text, ensure_ascii=False) if text and text.isprintable() else ascii(text)
