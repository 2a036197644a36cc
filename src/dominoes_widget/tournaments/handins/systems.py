"""How the course systems name what students submit, and which submissions play."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import accumulate, takewhile
from pathlib import Path
from typing import NamedTuple

from ...game.wording import error_text, listed, quoted
from .dates import latest
from .files import Folder
from .folders import Student

# The name that each system gives a file or folder. `file` is the student's own name for it.
# Blackboard translates "attempt", and Canvas "LATE", so any word may stand there.
SYSTEMS = {
    "Moodle": r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r"(?P<id>.+?_(?P<name>.+?))_[^_]+_(?P<date>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (.+? - )??"
    r"(?P<date>((?! - ).)*\d{4}((?! - ).)*)( - (?P<file>.+))?",
    "Gradescope": r"(?P<name>submission_\d+)",
    "Canvas": r"([^\da-z_]+_(?=anon_))?(?P<name>anon_[^_]+(?=_\d)|.+?(?=(_late|_[^\da-z_]+)?"
    r"_(?P<id>\d+)_))(?(id)(_late|_[^\da-z_]+)?_\d+)_((?P<upload>\d+)_(?P<file>.+)|\D+\.html)",
}
# Canvas turns a second tactics.py into tactics-1.py.
_SENT_AGAIN = re.compile(r"-\d+(?=(\.\w+)?$)")
_RECEIPT = re.compile(r"\A\w+\s?[:\uff1a]\s*(.+)")  # it begins "Name: Ada Lovelace (alovelace)"
_METADATA = "submission_metadata.yml"  # Gradescope's


class Submission(NamedTuple):
    """A file or folder that a course system has named, and what that name says."""

    path: Path
    system: str
    id: str
    name: str
    file: str
    date: str
    upload: int  # Canvas numbers files in the order of their upload


class UnclearDates(ValueError):
    """It cannot be told which of a student's attempts is the last."""


def read_submission(path: Path) -> Submission | None:
    """Returns what a file's or folder's name says, if it has the form of some system's."""
    for system, pattern in SYSTEMS.items():
        match = re.fullmatch(pattern, path.name)
        # Canvas makes no folders, so lab_3_2026_fall is not its. One beside its zip is.
        if match and (system != "Canvas" or path.is_file() or Path(f"{path}.zip").exists()):
            found = defaultdict(str, match.groupdict(""))
            id, name = found["id"] or found["name"], found["name"]
            upload = int(found["upload"] or 0)
            return Submission(path, system, id, name, found["file"], found["date"], upload)
    return None


def by_student(submissions: Sequence[Submission]) -> list[list[Submission]] | None:
    """Groups submissions by the system's id, or returns None if they do not fit one system.

    They do not if two systems' names are mixed, or if one id has two people's names.
    """
    groups = defaultdict[str, list[Submission]](list)
    for each in submissions:
        groups[each.id].append(each)
    for own in groups.values():
        words = [set(re.findall(r"[^\W_]+", each.name)) or {each.name} for each in own]
        if not set.intersection(*words):
            return None
    return list(groups.values()) if len({each.system for each in submissions}) == 1 else None


def named_students(groups: Sequence[list[Submission]]) -> dict[str, list[Submission]]:
    """Gives each student's submissions the name of their row. Namesakes get their ids too."""
    first = groups[0][0]
    rows = [(own[-1].name, own[-1].id, own) for own in groups]
    if first.system == "Blackboard":
        # An id is the assignment's title and a username, and either may have underscores.
        starts = accumulate(f"{word}_" for word in first.id.split("_")[:-1])
        titles = takewhile(lambda title: all(id.startswith(title) for _, id, _ in rows), starts)
        assignment = max(titles, default="")
        rows = [(_blackboard_name(own, assignment), id, own) for _, id, own in rows]
    if first.system == "Gradescope":
        teams = _gradescope_teams(first.path.with_name(_METADATA))
        folders = {id: own for _, id, own in rows}
        rows = [row for row in rows if row[1] not in teams]
        rows += [(*each, folders.get(id, [])) for id, team in teams.items() for each in team]
    namesakes = Counter(name for name, _, _ in rows)
    return {f"{name} ({id})" if namesakes[name] > 1 else name: own for name, id, own in rows}


def last_attempt(own: Sequence[Submission], all_dates: Collection[str]) -> Student:
    """Returns one student's last attempt, with its files under the names that they gave them."""
    dates = sorted({each.date for each in own}) or [""]
    if (last := latest(dates, all_dates)) is None:
        raise UnclearDates(
            f"It is unclear which of {own[0].name}'s attempts is the last: "
            f"{listed(map(quoted, dates))}."
        )
    folder: Folder = []
    earlier = [each.path for each in own if each.date != last]
    for each in sorted((e for e in own if e.date == last), key=lambda e: e.upload, reverse=True):
        name = each.file or ("" if each.path.is_dir() else each.path.name)
        if each.system != "Canvas":
            folder.append((name, each.path))
            continue
        first_name = _SENT_AGAIN.sub("", name)
        # A data file's name may really end in -1, so it keeps that name too.
        is_data = each.path.is_file() and not name.lower().endswith((".py", ".zip", ".ipynb"))
        names = dict.fromkeys([first_name, name] if is_data else [first_name])
        free = [name for name in names if name not in dict(folder)]
        folder += [(name, each.path) for name in free]
        earlier += [] if free else [each.path]
    return Student(folder, earlier)


def _blackboard_name(own: Sequence[Submission], assignment: str) -> str:
    """Returns the name on the student's receipt, or else their username."""
    for receipt in (each.path for each in own if not each.file):
        with suppress(OSError, IndexError):
            return str(_RECEIPT.findall(receipt.read_text("utf-8-sig", "replace"))[0].strip())
    return own[0].id.removeprefix(assignment)


def _gradescope_teams(metadata: Path) -> dict[str, list[tuple[str, str]]]:
    """Returns the names and emails of each submission's students."""
    if not metadata.is_file():
        return {}
    import yaml

    try:
        return {
            submission: [(each[":name"], each.get(":email", submission)) for each in students]
            for submission, about in yaml.load(metadata.read_bytes(), yaml.BaseLoader).items()
            if (students := about.get(":submitters"))
        }
    except (yaml.YAMLError, AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"The names in {_METADATA} cannot be read: {error_text(error)}") from None
