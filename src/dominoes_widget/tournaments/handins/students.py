"""Who the students in a download are, and which files are whose.

1. A zip is its folder, and one folder round everything is unwrapped.
2. If the teacher gives `students=`, that says whose each file is.
3. If the download as a whole fits a course system, the system's ids are the students.
4. Otherwise each file or folder at the top is a student, but for shared helpers and data.

Where 3 or 4 may put several people in one row, or one person in several, the teacher is asked.
"""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ...game.wording import encodable, error_text, listed, quoted
from .files import entries, files_under, is_python, is_zip, unzip
from .folders import Student
from .loose import holds_program, may_be_shared, name_of, shared_with, used_by
from .questions import Reading, question, rival_bots, split_work, telling_words
from .systems import (
    Submission,
    UnclearDates,
    by_student,
    last_attempt,
    named_students,
    read_submission,
)

WhoseFile: TypeAlias = Callable[[str], str | None]

MAX_WRAPPERS = 10

# Data, and the files that come with a course or a repository. Nobody hands one in as a bot.
_NOT_A_STUDENT = re.compile(
    r".*\.(csv|tsv|xlsx?|json|ya?ml|toml|np[yz]|pkl|pickle|joblib|pth?|h5|onnx)"
    r"|(readme|licen[cs]e)(\.\w+)?|index\.html|requirements\.txt|__.*",
    re.IGNORECASE,
)


class Roll(NamedTuple):
    """A download's students by name, and how it was read. The paths are inside the download."""

    students: dict[str, Student]
    read_as: str
    shared: list[str]  # helpers and data that are nobody's own, and that loose files were given
    left_out: list[str]


def read_roll(download: Path, whose: WhoseFile | None, scratch: Path) -> Roll:
    """Reads a folder or zip of hand-ins. Zips are unpacked into `scratch`."""
    root, outside = _unwrapped(download, scratch)
    if whose:
        students, read_as = _as_told(root, whose), "as students= names them"
    elif groups := _submissions_in(root):
        students, read_as = _from_system(root, groups), f"read as a {groups[0][0].system} download"
    else:
        students, read_as = _from_top_level(root), "one for each file or folder"
    own = {path for each in students.values() for _, path in each.folder}
    own |= {path for each in students.values() for path in each.earlier}
    shared = {path for each in students.values() for path in each.shared} - own
    left_out = [*(path.name for path in outside), *_names(root, _rest(root, own | shared))]
    students = {_row_name(name): each for name, each in students.items()}
    return Roll(students, read_as, _names(root, sorted(shared)), left_out)


def _unwrapped(download: Path, scratch: Path) -> tuple[Path, list[Path]]:
    """Returns the folder in which the students lie, and what was left outside it."""
    outside: list[Path] = []
    for depth in range(MAX_WRAPPERS):
        if is_zip(download):
            download = unzip(download, scratch / f"zip {depth}", download.name)
        paths = entries(download)
        inner = [path for path in paths if _may_be_a_student(path)]
        if len(inner) != 1 or not _is_wrapper(inner[0], scratch / f"trial {depth}"):
            return download, outside
        outside += [path for path in paths if path not in inner]
        download = inner[0]
    raise ValueError(f"The hand-ins lie more than {MAX_WRAPPERS} folders or zips deep.")


def _is_wrapper(path: Path, scratch: Path) -> bool:
    """Whether a folder or zip holds the students, and is not itself one student's.

    It is one student's if its bots are named for nobody, as bot.py is.
    """
    if read_submission(path):
        return False
    try:
        inner = entries(unzip(path, scratch, path.name) if is_zip(path) else path)
    except (OSError, ValueError):
        return False
    if len(inner) == 1 and inner[0].is_dir() and _is_wrapper(inner[0], scratch):
        return True  # as handins/handins/, which unzipping often makes
    programs = [each for each in inner if holds_program(each)]
    return any(telling_words(name_of(each), name_of(path)) for each in programs or inner)


def _may_be_a_student(path: Path) -> bool:
    if path.is_dir():
        is_feedback = os.path.isfile(path / "marks.csv") and not holds_program(path)  # noqa: PTH113
        return not is_feedback
    return bool(read_submission(path)) or not _NOT_A_STUDENT.fullmatch(path.name)


def _as_told(root: Path, whose: WhoseFile) -> dict[str, Student]:
    """Returns the students that the teacher's function names."""
    owners = {file: _owner(file.relative_to(root).as_posix(), whose) for file in files_under(root)}
    owned = defaultdict[str, list[Path]](list)
    for file, name in owners.items():
        if name is not None:
            owned[name].append(file)
    nobodys = _rest(root, {file for files in owned.values() for file in files})
    shareable = [path for path in nobodys if may_be_shared(path)]
    dates = {each.date for each in map(read_submission, entries(root)) if each}
    students = {}
    for name, files in owned.items():
        base = Path(os.path.commonpath([file.parent for file in files]))
        tops = sorted({base / file.relative_to(base).parts[0] for file in files})
        submissions = [each for each in map(read_submission, tops) if each]
        if {f for each in submissions for f in files_under(each.path)} == set(files) and (
            len(by_student(submissions) or ()) == 1
        ):
            students[name] = last_attempt(submissions, dates)
            continue
        is_loose = base == root or any(owners[f] not in (name, None) for f in files_under(base))
        neighbours = [path for path in shareable if is_loose and path.parent == base]
        folder = [(file.relative_to(base).as_posix(), file) for file in files]
        students[name] = Student(folder, shared=_shared(tops, neighbours))
    return students


def _owner(path: str, whose: WhoseFile) -> str | None:
    try:
        name = whose(path)
    except Exception as error:
        raise ValueError(f"students= raised {error_text(error)} for the path {path!r}.") from error
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise ValueError(
            f"students= must give a name as text, or None. For {path!r} it gave {quoted(name)}."
        )
    return None if name is None else _row_name(name)


def _submissions_in(root: Path) -> list[list[Submission]] | None:
    """Returns each student's submissions, if the folder as a whole is a course system's.

    A few files with no program in them, such as the assignment's text, may have been added.
    """
    found = {path: read_submission(path) for path in entries(root) if _may_be_a_student(path)}
    added = [path for path, submission in found.items() if not submission]
    if 2 * len(added) >= len(found) or any(is_python(p) or holds_program(p) for p in added):
        return None
    return by_student([each for each in found.values() if each])


def _from_system(root: Path, groups: list[list[Submission]]) -> dict[str, Student]:
    """Returns a course system's students, or asks if its dates or its fit are in doubt."""
    named, dates = named_students(groups), {each.date for own in groups for each in own}
    try:
        students = {name: last_attempt(own, dates) for name, own in named.items()}
    except UnclearDates as unclear:
        attempts = defaultdict[str, list[Path]](list)
        for name, own in named.items():
            for each in own:
                has_several = any(other.date != each.date for other in own)
                attempts[f"{name} - {each.date}" if has_several else name].append(each.path)
        raise question(root, [str(unclear)], [attempts]) from None
    # Canvas has no word of its own in a name, so a teacher's lab_3_1001_ada.py fits it too.
    if groups[0][0].system == "Canvas":
        crowded = [name for name, each in students.items() if rival_bots(name, each.folder)]
        if len(groups) == 1 and _has_several_programs(groups[0]):
            crowded = list(students)
        has_one_name = len({own[0].name for own in groups}) == 1
        if 2 * len(crowded) > len(students) or (crowded and has_one_name):
            doubts = [_may_be_several(n, [each.path.name for each in named[n]]) for n in crowded]
            raise question(root, doubts, [_top_level(root), _reading_of(named)])
    return students


def _has_several_programs(own: Sequence[Submission]) -> bool:
    """Whether they hold one file name twice, which Canvas never gives, or two unrelated ones."""
    files = [each.file for each in own if holds_program(each.path)]
    starts = {word for file in files for word in telling_words(file)[:1] if not word.isdigit()}
    return len(set(files)) < len(files) or len(starts) > 1


def _from_top_level(root: Path) -> dict[str, Student]:
    """Returns a student for each file or folder, or asks if that may join or split people."""
    reading = _top_level(root)
    shareable = [path for path in entries(root) if may_be_shared(path)]
    students = {
        name: Student(
            [("" if path.is_dir() else path.name, path) for path in paths],
            shared=_shared(paths, shareable),
        )
        for name, paths in reading.items()
    }
    rivals = {n: bots for n, each in students.items() if (bots := rival_bots(n, each.folder))}
    splits = list(split_work(reading))
    if rivals or splits:
        doubts = [_may_be_several(name, bots) for name, bots in rivals.items()]
        zips = [path.name for name in rivals for path in reading[name] if is_zip(path)]
        doubts += [f"If {name} holds several people's work, unpack it first." for name in zips]
        doubts += [f"{one} and {other} may be one person's work." for one, other, _ in splits]
        raise question(root, doubts, [_opened(_joined(reading, splits), rivals), reading])
    return students


def _top_level(folder: Path) -> Reading:
    """Returns the reading in which each file or folder is a student, but for shared ones."""
    paths = entries(folder)
    shareable = [path for path in paths if may_be_shared(path)]
    used = {each for path in filter(is_python, paths) for each in used_by(path, shareable)}
    reading = defaultdict[str, list[Path]](list)
    for path in paths:
        if path not in used and _may_be_a_student(path):
            reading[_row_name(name_of(path))].append(path)
    return dict(reading)


def _joined(reading: Reading, splits: Sequence[tuple[str, str, str]]) -> Reading:
    """Returns the reading with the rows that may be one person's made into one."""
    names: dict[str, str] = {}
    for one, other, name in splits:
        names[other] = names.setdefault(one, name)
    joined = defaultdict[str, list[Path]](list)
    for row, paths in reading.items():
        submission = read_submission(paths[0]) if splits else None
        if submission and submission.name not in {*reading, *names.values(), *joined}:
            names.setdefault(row, submission.name)  # so that it is named as the joined rows are
        joined[names.get(row, row)] += paths
    return dict(joined)


def _opened(reading: Reading, crowded: Collection[str]) -> Reading:
    """Returns the reading in which the crowded folders are groups, with students inside.

    If most folders are groups, then so is one with a single student in it.
    """
    rows: list[tuple[str, str, list[Path]]] = []
    for name, paths in reading.items():
        inner: Reading = {}
        if paths[0].is_dir() and (name in crowded or 2 * len(crowded) > len(reading)):
            groups = _submissions_in(paths[0])
            inner = _reading_of(named_students(groups)) if groups else _top_level(paths[0])
        if name in crowded or any(telling_words(each, name) for each in inner):
            rows += [(f"{name}/", each, own) for each, own in inner.items()]
            paths = paths[1:] if inner else paths
        rows += [("", name, paths)] if paths else []
    namesakes = Counter(name for _, name, _ in rows)
    return {group * (namesakes[name] > 1) + name: paths for group, name, paths in rows}


def _reading_of(named: dict[str, list[Submission]]) -> Reading:
    return {name: [each.path for each in own] for name, own in named.items()}


def _may_be_several(name: str, bots: Sequence[str]) -> str:
    return f"{name} has bots that may be several people's: {listed(bots[:5], 'and')}."


def _shared(own: Sequence[Path], neighbours: Sequence[Path]) -> list[Path]:
    """Returns the neighbours that a student's loose Python files use."""
    used = {each for path in filter(is_python, own) for each in shared_with(path, neighbours)}
    return sorted(used.difference(own))


def _rest(folder: Path, taken: set[Path]) -> list[Path]:
    """Returns what is not taken, with a folder in place of its files if none of them is."""
    partly_taken = {parent for path in taken for parent in path.parents}

    def under(folder: Path) -> Iterator[Path]:
        for path in entries(folder):
            if path not in taken:
                yield from under(path) if path in partly_taken else [path]

    return list(under(folder))


def _names(root: Path, paths: Sequence[Path]) -> list[str]:
    return [encodable(path.relative_to(root).as_posix()) for path in paths]


def _row_name(name: str) -> str:
    return unicodedata.normalize("NFC", encodable(name))
