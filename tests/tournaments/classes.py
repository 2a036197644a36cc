"""Hand-ins for the tests."""

import csv
import io
import re
import zipfile
from pathlib import Path
from tempfile import mkdtemp
from types import SimpleNamespace

import pytest

from dominoes_widget import tournament
from dominoes_widget.tournaments import referee, workers
from dominoes_widget.tournaments.handins.folders import read_handin
from dominoes_widget.tournaments.handins.students import read_roll

FIRST = "def bot(view):\n    return view.legal_moves[0]\n"
LAST = FIRST.replace("[0]", "[-1]")
QUICK = {"variant": "block", "matches": 4, "seed": 1, "against": "easy"}


def hand_in(files, folder="handins"):
    """A name with no dot is that of a .py file."""
    for name, content in files.items():
        path = Path(folder, name if "." in name else f"{name}.py")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder)


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            member = zipfile.ZipInfo()
            member.filename = path  # as it is, backslashes too
            archive.writestr(member, text)
    return content.getvalue()


def download(content):
    Path("class.zip").write_bytes(zipped(content) if isinstance(content, dict) else content)
    return Path("class.zip")


def roll_of(files, students=None):
    return read_roll(hand_in(files, mkdtemp(dir=".")), students, Path(mkdtemp(dir=".")))


def found(files, students=None):
    """Each student's files, the one that plays first; or why none plays."""
    if isinstance(files, str):
        files = dict.fromkeys(files.split(), FIRST)
    codes = {name: read_handin(each) for name, each in roll_of(files, students).students.items()}
    return {
        name: getattr(code, "error", None) or list(dict.fromkeys([code.main, *code.files]))
        for name, code in codes.items()
    }


def offered(error):
    """The `students=` functions in an error, as a teacher would copy them."""
    return [eval(line) for line in re.findall(r"^ +students=(.*)", str(error), re.M)]


def in_this_process(*arguments, **options):
    """A tournament as a browser runs it, which is quick, for tests that are not about processes."""
    with pytest.MonkeyPatch.context() as patch:
        for module in referee, workers:
            patch.setattr(module, "sys", SimpleNamespace(platform="emscripten"))
        return tournament(*arguments, **options)


def wins(result):
    return dict(result.to_frame()["wins"])


def errors(result):
    return {fault.bot: fault.error for fault in result.faults}


def marks(folder):
    with Path(folder, "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def printed(result, name):
    return result._results.printed[result._results.names.index(name)]
