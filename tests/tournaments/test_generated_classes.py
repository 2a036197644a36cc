"""What must hold for any class, however its files are named and laid out."""

import re
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_widget.tournaments.handins.files import files_under
from dominoes_widget.tournaments.handins.folders import read_handin
from dominoes_widget.tournaments.handins.students import read_roll

from .classes import FIRST, hand_in, offered, zipped

NAMES = ["ada", "Bob Li", "cy", "dee_v2", "dee", "j.smith", "李雷", "lab_3"]
FILES = ["bot.py", "bot-1.py", "agent.py", "util.py", "w.json", "hw.ipynb", "notes.txt", "hw.zip"]
LAYOUTS = [
    "{name}{suffix}",
    "{name}/{file}",
    "group {day}/{name}/{file}",
    "lab_3_100{id}_{name}{suffix}",
    "{name}_{id}_90{upload}_{file}",
    "{name}_{id}_assignsubmission_file_/{file}",
    "Lab 3_{name}_poging_2026-03-{day:02}-10-00-00_{file}",
    "{id}-77 - {name} - {day} maart 2026 926/{file}",
    "submission_{id}/{file}",
]
STRAYS = ["index.html", "README.md", "brief.pdf", "util.py", "data/w.txt", "late.py"]


@st.composite
def classes(draw):
    """Files by path. Each bot says who wrote it."""
    files, usual = {}, draw(st.sampled_from(LAYOUTS))
    for id, name in enumerate(draw(st.lists(st.sampled_from(NAMES), min_size=2, unique=True))):
        layout = draw(st.sampled_from([usual] * 9 * len(LAYOUTS) + LAYOUTS))
        for file in draw(st.lists(st.sampled_from(FILES), min_size=1, max_size=3, unique=True)):
            parts = {"day": draw(st.sampled_from([9, 10])), "suffix": Path(file).suffix}
            path = layout.format(name=name, id=id, upload=len(files), file=file, **parts)
            bot = f"# by {name}\nimport util\n{FIRST}"
            text = bot if file.startswith(("bot", "agent")) else ""
            files[path] = zipped({"bot.py": bot}) if file == "hw.zip" else text
    return files | dict.fromkeys(draw(st.lists(st.sampled_from(STRAYS), max_size=2)), "")


def read(download, whose=None):
    return read_roll(download, whose, Path(mkdtemp(dir=".")))


def outcome(download):
    try:
        roll = read(download)
    except ValueError as error:
        return str(error)
    handins = {name: read_handin(each) for name, each in roll.students.items()}
    return {name: getattr(each, "error", each) for name, each in handins.items()}, roll[1:]


def check_every_file_has_one_place(folder, roll):
    rows = [
        {file for path in each.earlier for file in files_under(path)}
        | {file for _, path in each.folder for file in files_under(path)}
        for each in roll.students.values()
    ]
    for file in files_under(folder):
        path = f"/{file.relative_to(folder).as_posix()}/"
        is_listed = any(f"/{name}/" in path for name in (*roll.shared, *roll.left_out))
        holders = sum(file in row for row in rows)
        assert holders == 1 or (holders == 0 and is_listed), path


@pytest.mark.parametrize("examples", [60, pytest.param(1000, marks=pytest.mark.long)])
def test_every_file_is_in_one_row_or_listed_and_a_zip_gives_what_its_folder_gives(examples):
    settings(max_examples=examples)(given(classes())(check_class))()


def check_class(files):
    folder = hand_in(files, mkdtemp(dir="."))
    expected = outcome(folder)
    for wrapper in "", "week 3/":
        Path("class.zip").write_bytes(zipped({wrapper + path: files[path] for path in files}))
        assert outcome(Path("class.zip")) == expected
    if isinstance(expected, str):
        sizes = re.findall(r"^For (\d+) students?", expected, re.M)
        rolls = [read(folder, function) for function in offered(expected)]
        assert [str(len(roll.students)) for roll in rolls] == sizes != []
    for roll in rolls if isinstance(expected, str) else [read(folder)]:
        check_every_file_has_one_place(folder, roll)
