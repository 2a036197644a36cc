"""Writing a class's marks and reports into a folder."""

import csv
import io
import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from pathlib import Path
from unicodedata import category

from ..game.wording import encodable
from ..saves.files import write_atomically

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)$", re.IGNORECASE)  # no file's name on Windows
_FORMULA = re.compile(r"\s*[-+=@]")


def report_files(names: Iterable[Hashable]) -> list[str]:
    """Returns a file name for each entrant that any system allows, distinct in any letter case."""
    files: dict[str, str] = {}
    for name in names:
        # Letters, digits and combining marks, which are the vowels of Hindi and Thai.
        kept = (each if category(each)[0] in "LNM" or each == "-" else " " for each in str(name))
        stem = "_".join("".join(kept).split())[:60].strip("-_") or "entrant"
        stem += "_" * bool(_DEVICE.match(stem))
        choices = (f"{stem}{f'-{number}' * (number > 1)}.html" for number in count(1))
        file = next(choice for choice in choices if choice.casefold() not in files)
        files[file.casefold()] = file
    return list(files.values())


def write_marks(path: Path, rows: Sequence[Sequence[object]]) -> None:
    """Writes the marks as CSV, and moves pages that only the old marks named into `earlier`."""
    old = path.read_text("utf-8", "replace") if path.is_file() else ""
    for name in set(re.findall(r'[^",;\s]+\.html', old)).difference(*rows):
        if (page := path.with_name(Path(name).name)).is_file():
            path.with_name("earlier").mkdir(exist_ok=True)
            page.replace(path.with_name("earlier") / page.name)
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    # Without the byte order mark, Excel would not read it as UTF-8.
    write_atomically(path, encodable(text.getvalue()).encode("utf-8-sig"))


def _cell(value: object) -> object:
    """Puts an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
