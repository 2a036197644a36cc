"""Every student in a download has one row, whichever system it comes from."""

import io
import random
import struct
import zipfile
import zlib
from itertools import combinations
from pathlib import Path
from tempfile import mkdtemp

import pytest

from dominoes_widget import tournament
from dominoes_widget.tournaments.handins import files as files_module
from dominoes_widget.tournaments.handins import folders
from dominoes_widget.tournaments.handins.dates import latest
from dominoes_widget.tournaments.handins.files import unzip

from .classes import (
    FIRST,
    LAST,
    QUICK,
    download,
    found,
    hand_in,
    in_this_process,
    marks,
    offered,
    roll_of,
    zipped,
)

BY_WEIGHT = "n = int(open('w.json').read())\nbot = lambda view: view.legal_moves[n]\n"
WORK = {
    "plain": {"bot.py": FIRST},
    "helper": {"bot.py": "from tactics import pick\nbot = pick\n", "tactics.py": "pick = repr\n"},
    "data": {"agent.py": BY_WEIGHT, "w.json": "-1"},
    "other data": {"agent.py": "open('w.json', 'w').write('0')\n" + BY_WEIGHT},
    "zip": {"work.zip": zipped({"work/main.py": LAST, "__MACOSX/work/._main.py": "\0"})},
    "damaged zip": {"work.zip": "PK"},
    "notebook": {"bot.ipynb": "{}"},
    "text": {"bot.py.txt": FIRST},
    "syntax": {"bot.py": "def bot(view)\n"},
    "two bots": {"old.py": FIRST, "new.py": LAST},
}
STAMP = "attempt_2026-03-01-10-00-00"
LAYOUTS = {
    "folders": "{name}/{file}",
    "wrapped": "week 3/{name}/{file}",
    "Canvas": "{name}_10{n}_900{k}_{file}",
    "Blackboard": f"Lab 3_{{name}}_{STAMP}_{{file}}",
    "Moodle": "{name}_1{n}_assignsubmission_file_/{file}",
    "Gradescope": "assignment_7_export/submission_12{n}/{file}",
}
BESIDE = {
    "Blackboard": f"Lab 3_{{name}}_{STAMP}.txt",
    "Moodle": "{name}_1{n}_assignsubmission_onlinetext_/onlinetext.html",
}
NAMES = [
    "ada",
    "Zoë O'Neil",
    "李雷",
    "j.smith",
    "random",
    "किरण",
    "bob",
    "de vries",
    "eve-li",
    "Bob2",
]
_alone = {}


def rows_of(files, mark):
    result = mark(download(files), **QUICK | {"matches": 2})
    own = "matches", "wins", "win_rate", "low", "high", "faults", "note"
    with pytest.MonkeyPatch.context() as patch:  # the reviews take most of the time
        patch.setattr("dominoes_widget.tournaments.report._costliest_moves", lambda *_: [])
        result.save(folder := mkdtemp(dir="."))
    return [(row["bot"], [row[key] for key in own]) for row in marks(folder)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_student_has_the_row_that_they_get_alone(layout):
    shuffled = random.Random(layout).sample
    kinds, names = shuffled(list(WORK), len(WORK)), shuffled(NAMES, len(NAMES))
    files, expected, metadata = {"index.html": ""}, [], ""
    for n, (name, kind) in enumerate(zip(names, kinds, strict=True)):
        for k, (file, content) in enumerate(WORK[kind].items()):
            files[LAYOUTS[layout].format(name=name, n=n, k=k, file=file)] = content
        files[BESIDE.get(layout, "index.html").format(name=name, n=n)] = ""
        metadata += f"submission_12{n}:\n  :submitters:\n  - :name: {name}\n    :sid: '{n}'\n"
        lists_all = layout in BESIDE and kind in ("notebook", "text")  # in the row's note
        beside = Path(BESIDE[layout].format(name=name, n=n)).name if lists_all else None
        own = WORK[kind] | ({beside: ""} if beside else {})
        if (key := str(own)) not in _alone:
            alone = {f"A_assignsubmission_file/{file}": own[file] for file in own}
            [(_, _alone[key])] = rows_of(alone, in_this_process)
        expected.append((name, _alone[key]))
    if layout == "Gradescope":
        files["assignment_7_export/submission_metadata.yml"] = metadata
    mark = tournament if layout == "Canvas" else in_this_process  # processes are slow to start
    assert sorted(rows_of(files, mark)) == sorted(expected)


def test_the_other_forms_of_canvas():
    assert found(
        {
            "bob_LATE_102_9002_bot-1.py": FIRST,
            "bob_LATE_102_9003_tactics-2.py": "",
            "bob_LATE_102_9004_w_1_2_layer-1.json": "",
            "bob_103_9005_bot.py": FIRST,
            "bob_103_9007_bot-1.py": FIRST,
            "de_vrieseve_104_text.html": "",
            "eve_EN RETARD_105_9008_bot.py": FIRST,
            "LATE_anon_x7Kq2_9006_bot.py": FIRST,
        }
    ) == {
        "bob (102)": ["bot.py", "w_1_2_layer.json", "w_1_2_layer-1.json", "tactics.py"],
        "bob (103)": ["bot.py"],
        "de_vrieseve": "has no bot. Hand in a .py file with a function named bot. "
        "It holds de_vrieseve_104_text.html.",
        "eve": ["bot.py"],
        "anon_x7Kq2": ["bot.py"],
    }


def test_blackboard_gives_the_name_on_the_receipt_and_the_last_attempt():
    later = STAMP.replace("-01-", "-02-")
    assert found(
        {
            f"Lab_3_a_lee_{STAMP}.txt": "Name: Ann Lee (a_lee)\r\nAssignment: Lab_3\r\n",
            f"Lab_3_a_lee_{STAMP}_first.py": FIRST,
            f"Lab_3_a_lee_{later}.txt": "Name: Ann Lee (a_lee)\r\n",
            f"Lab_3_a_lee_{later}_my_second.py": FIRST,
            f"Lab_3_b_lee_{STAMP}_bot.py": FIRST,
        }
    ) == {"Ann Lee (a_lee)": ["my_second.py", f"Lab_3_a_lee_{later}.txt"], "b_lee": ["bot.py"]}


def test_the_other_forms_of_moodle():
    assert found(
        {
            "Ada King_11_assignsubmission_file/bot.py": FIRST,
            "Ada King_12_assignsubmission_file_my_bot.py": FIRST,
            "Default group_assignsubmission_file/bot.py": FIRST,
        }
    ) == {
        "Ada King (11)": ["bot.py"],
        "Ada King (12)": ["my_bot.py"],
        "Default group": ["bot.py"],
    }


def test_each_member_of_a_gradescope_team_has_a_row():
    team = "submission_1:\n  :submitters:\n  - :name: No\n  - :name: Bob\n  :at: !ruby/object {}\n"
    files = {"submission_1/bot.py": FIRST, "submission_2/bot.py": FIRST}
    assert list(found(files | {"submission_metadata.yml": team})) == ["submission_2", "No", "Bob"]
    with pytest.raises(ValueError, match=r"names in submission_metadata\.yml cannot be read"):
        found(files | {"submission_metadata.yml": "- ["})


@pytest.mark.parametrize("word", ["attempt", "Tentative", "poging", "försök", "尝试"])
def test_blackboard_in_other_languages(word):
    files = {f"TP 1_al1_{word}_2026-03-0{day}-10-00-00_v{day}.py": FIRST for day in (1, 2)}
    files[receipt := f"TP 1_al1_{word}_2026-03-02-10-00-00.txt"] = "\ufeffNom\xa0: Ada L (al1)\r\n"
    assert found(files) == {"Ada L (al1)": ["v2.py", receipt]}


@pytest.mark.parametrize(
    "dates",
    [
        ("Mar 9, 2026 1000 AM", "Mar 10, 2026 1000 AM"),
        ("Mar 9, 2026 1205 AM", "Mar 9, 2026 926 AM", "Mar 9, 2026 1201 PM", "Mar 9, 2026 101 PM"),
        ("Dec 31, 2025 1159 PM", "Feb 1, 2026 800 AM", "Apr 1, 2026 8_00 AM"),
        ("30 September 2026 310 PM", "1 October 2026 310 PM"),
        ("31 maart 2026 2026", "1 april 2026 905", "1 april 2026 1000", "1 mei 2026 005"),
        (
            "28 févr. 2026 9 h 05",
            "28 févr. 2026 10 h 00",
            "1 juin 2026 1 h 00",
            "1 août 2026 1 h 00",
        ),
        (
            "31 de enero de 2026 1000 a. m.",
            "1 de abr de 2026 900 a. m.",
            "1 de abr de 2026 100 p. m.",
        ),
        ("9. März 2026 1000", "10. März 2026 0900", "1. Dez. 2026 0900"),
        ("2026年3月9日 午前1000", "2026年3月9日 午後100", "2026年3月10日 午前900"),
        ("2026-03-09 1000", "2026-10-01 900"),
        ("04-03-2026 1000", "03-04-2026 1000", "13-04-2026 1000"),
        ("03-04-2026 1000", "04-03-2026 1000", "04-13-2026 1000"),
    ],
    ids=lambda dates: dates[0],
)
def test_the_latest_date_in_any_style(dates):
    for pair in combinations(dates, 2):
        assert latest(pair, dates) == latest(pair[::-1], dates) == pair[1]


@pytest.mark.parametrize("form", ["{}/bot.py", "{} - bot.py"])
def test_brightspace_plays_the_last_attempt_and_says_so(form):
    names = [f"11-22 - Ada Lovelace - Mar {day}, 2026 1000 AM" for day in (9, 10)]
    files = {form.format(names[0]): "1 / 0\n" + FIRST, form.format(names[1]): FIRST}
    files |= {form.format("12-22 - Bob Li-Wu - Mar 9, 2026 926 PM"): FIRST, "index.html": ""}
    text = repr(in_this_process(download(files), **QUICK))
    assert text.startswith(
        "2 students, read as a Brightspace download.\nNot taken for a hand-in: i"
    )
    assert f"Ada Lovelace: Its last attempt counts, and not the earlier {names[0]}" in text
    assert ("Bob Li-Wu" in text, "faults[" in text) == (True, False)


@pytest.mark.parametrize(
    "dates",
    [
        ("03-04-2026 1000", "04-03-2026 1000"),
        ("9 marraskuuta 2026 1000", "10 lokakuuta 2026 1000"),
        ("9 mars 2026 100 em", "9 mars 2026 900 fm"),
    ],
)
def test_dates_that_cannot_be_ordered_are_a_question(dates):
    files = {f"11-22 - Ada - {date}/bot.py": FIRST for date in dates}
    files[f"12-22 - Bob - {dates[0]}/bot.py"] = FIRST
    with pytest.raises(ValueError, match="which of Ada's attempts is the last") as error:
        found(files)
    [function] = offered(error.value)
    assert set(found(files, function)) == {"Bob", *(f"Ada - {date}" for date in dates)}


def test_canvas_plays_the_zip_that_was_sent_last_and_says_so():
    files = {"ada_1_9_hw.zip": zipped({"bot.py": "1 / 0\n" + FIRST, "old.py": FIRST})}
    files["ada_1_11_hw-1.zip"] = zipped({"bot.py": FIRST})
    result = in_this_process(download(files), **QUICK)
    assert result.faults == []
    assert "ada: Its last attempt counts, and not the earlier ada_1_9_hw.zip." in repr(result)


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ("ada/bot.py", "ada"),
        ("ada/bot.py ada/bot_old.py ada/old/bot.py ada/run_1_2_log.txt", "ada"),
        ("handins/handins/ada.py", "ada"),
        ("lab_3_2026_fall/ada/bot.py", "ada"),
        ("in/ada.py in/bob.py in/cy.py in/dee.py in/bot.py", "ada bob bot cy dee"),
        ("week/ada.py week/ada.ipynb week/bob.py index.html", "ada bob"),
        ("ada.py bob.py.txt cy.txt dee.docx eve.ipynb README.md a.csv", "ada bob cy dee eve"),
        ("ann.py ann_lee.py team_1.py team_2.py", "ann ann_lee team_1 team_2"),
        ("ada/my.py ada/hw.ipynb bob/b.py bob/notes.ipynb eve/e.py eve/3.ipynb", "ada bob eve"),
        ("ada/src/a.py ada/old/a.py bob/src/a.py bob/old/a.py", "ada bob"),
        ("ada_1_2_bot.py bob_3_4_bot.py brief.pdf", "ada bob"),
        ("ada.py bob.py lab_3_1001_cy.py", "ada bob lab_3_1001_cy"),
        ("ada_2026_03_bot.py bob_2026_03_bot.py", "ada_2026_03_bot bob_2026_03_bot"),
        ("ada.py feedback/marks.csv feedback/ada.html", "ada"),
        ("ada/v1/bot.py ada/v2/bot.py bob/old/bot.py bob/new/bot.py eve/bot.py", "ada bob eve"),
        ("ada/bot.py ada/baseline.py bob/src/bot.py eve/bot.py", "ada bob eve"),
    ],
)
def test_who_the_students_are(files, names):
    assert list(found(files)) == names.split()


@pytest.mark.parametrize(
    ("files", "one", "other"),
    [
        ("lab_3_1001_ada.py lab_3_1002_bob.py", "lab_3_1001_ada lab_3_1002_bob", "lab"),
        ("lab_3_1001_ada.py lab_3_1002_bob.ipynb", "lab_3_1001_ada lab_3_1002_bob", "lab"),
        ("lab_3_1001_bot.py lab_3_1002_bot.py", "lab_3_1001_bot lab_3_1002_bot", "lab"),
        (
            "A/ada/bot.py A/bob/bot.ipynb B/eve.py B/kim.py C/lu/bot.py",
            "ada bob eve kim lu",
            "A B C",
        ),
        ("A/ada/bot.py A/bob/bot.py B/ada/bot.py B/cy/bot.py", "A/ada bob B/ada cy", "A B"),
        ("A/ada.py A/bob.py A/bot.py eve/bot.py", "ada bob bot eve", "A eve"),
        ("ada.py bob.py late/cy.py late/dee.py README.md", "ada bob cy dee", "ada bob late"),
        (
            "A/ada_1_2_bot.py A/bob_3_4_bot.py B/cy_5_6_bot.py B/dee_7_8_bot.py",
            "ada bob cy dee",
            "A B",
        ),
        ("ada.py ada_v2.py bob.py", "ada bob", "ada ada_v2 bob"),
        ("ada.py ada(1).py ada-2.py bob.py", "ada bob", "ada ada(1) ada-2 bob"),
        ("ada_2026-03-09.py ada_2026-03-10.py", "ada", "ada_2026-03-09 ada_2026-03-10"),
        ("ada_old.py ada_new.py bob.py", "ada bob", "ada_old ada_new bob"),
        ("ada_bot.py ada_notes.txt bob.py", "ada bob", "ada_bot ada_notes bob"),
        ("ada.py ada_report.pdf bob.py", "ada bob", "ada ada_report bob"),
        (
            "ada_1_2_bot.py ada_1_3_w.txt bob_3_4_bot.py cy.py",
            "ada bob cy",
            "ada_1_2_bot ada_1_3_w bob_3_4_bot cy",
        ),
    ],
)
def test_a_download_with_two_readings_is_a_question_and_each_answer_works(files, one, other):
    with pytest.raises(ValueError, match="Nothing was played") as error:
        found(files)
    readings = [set(found(files, function)) for function in offered(error.value)]
    assert readings == [set(one.split()), set(other.split())]


def test_the_answer_to_a_question_keeps_shared_helpers_and_own_file_names():
    files = {
        "ada.py": "import util\n" + FIRST,
        "util.py": "",
        "late/cy.py": "import extra\n" + FIRST,
    }
    files |= {"late/dee.py": FIRST, "late/extra.py": "", "late/eve_1_2_bot.py": FIRST}
    with pytest.raises(ValueError, match=r"late has bots that may be several people's") as error:
        found(files)
    assert found(files, offered(error.value)[0]) == {
        "ada": ["ada.py", "util.py"],
        "cy": ["cy.py", "extra.py"],
        "dee": ["dee.py"],
        "eve_1_2_bot": ["bot.py"],
    }


def test_zips_of_several_people_in_one_row_are_a_question():
    own = zipped({"bot.py": FIRST})
    with pytest.raises(ValueError, match=r"A has bots .* ada/bot\.py and bob/bot\.py"):
        found({"A/ada.zip": own, "A/bob.zip": own, "cy.py": FIRST})
    with pytest.raises(ValueError, match=r"If A\.zip holds several people's work, unpack it"):
        found({"A.zip": zipped({"ada.py": FIRST, "bob.py": FIRST}), "cy.py": FIRST})


def test_students_says_whose_each_file_is():
    files = {"A/ada/src/bot.py": BY_WEIGHT, "A/ada/src/w.json": "0", "A/bob/bot.py": FIRST}
    files |= {"B/cy/bot.py": FIRST, "B/cy/data/w.json": "", "key/bot.py": FIRST}
    paths = []

    def whose(path):
        paths.append(path)
        return None if path.startswith("key") else path.split("/")[1].title()

    students = {"Ada": ["bot.py", "w.json"], "Bob": ["bot.py"], "Cy": ["bot.py", "data/w.json"]}
    assert (found(files, whose), paths) == (students, list(files))
    result = in_this_process(download(files), students=whose, **QUICK)
    roll = "3 students, as students= names them.\nNot taken for a hand-in: key.\n"
    assert (repr(result)[: len(roll)], result.faults) == (roll, [])


@pytest.mark.parametrize(
    ("students", "cause"),
    [
        ({"ada.py": "Ada"}, "must be a function"),
        (lambda path: path.split("/")[1], r"raised IndexError.* for the path 'ada\.py'"),
        (lambda path: 7, r"For 'ada\.py' it gave 7"),
        (lambda path: "", "must give a name"),
        (lambda path: None, r"has 0 \(as students= names them"),
    ],
)
def test_a_wrong_students_function(students, cause):
    with pytest.raises(ValueError, match=cause):
        tournament(hand_in({"ada": FIRST}), students=students, **QUICK)


def test_the_result_begins_with_the_roll():
    files = {"ada.py": "import util\n" + FIRST, "util.py": "", "cy.txt": FIRST, "dee.docx": "PK"}
    result = in_this_process(hand_in(files | {"README.md": ""}), **QUICK)
    assert repr(result).splitlines()[:4] == [
        "3 students, one for each file or folder.",
        "No bot that loads: cy and dee.",
        "Shared by the loose files: util.py.",
        "Not taken for a hand-in: README.md.",
    ]
    assert result._repr_html_().index("3 students") < result._repr_html_().index("<table")
    assert "named bot. It holds dee.docx." in repr(result.report("dee"))


def test_an_exact_bot_py_plays_and_the_row_names_the_others():
    result = in_this_process(hand_in({"ada/bot": FIRST, "ada/bot_old": "1 / 0\n" + FIRST}), **QUICK)
    assert result.faults == []
    assert "Played bot.py, and not bot_old.py." in repr(result.report("ada"))


def test_what_is_skipped_does_not_count_against_a_zips_limits(monkeypatch):
    monkeypatch.setattr(files_module, "MAX_ZIP_FILES", 5)
    tools = {f"{tool}/lib/{n}/bot.py": FIRST for tool in (".venv", "env") for n in range(6)}
    tools["env/pyvenv.cfg"] = ""
    files = {f"{name}/{path}": text for name in ("ada", "bob") for path, text in tools.items()}
    roll = roll_of({"class.zip": zipped(files | {"ada/bot.py": FIRST})})
    ada, bob = map(folders.read_handin, roll.students.values())
    assert (list(ada.files), bob.error[-12:]) == (["bot.py"], "It is empty.")


def test_a_students_own_tests_do_not_make_a_group():
    files = {f"{name}/{name}_bot.py": FIRST for name in ("ada", "bob")}
    files |= {f"{name}/{name}_test.py": f"from {name}_bot import bot\n" for name in ("ada", "bob")}
    assert [(name, own[0]) for name, own in found(files).items()] == [
        ("ada", "ada_bot.py"),
        ("bob", "bob_bot.py"),
    ]


def test_a_classmates_name_in_a_remark_takes_nobodys_row():
    remarks = '"""An idea from bob."""\n# import bob, as in "ed"\nimport os  # thanks, bob\n'
    files = {"ada.py": remarks + FIRST, "bob.py": "def my_bot(view): ...", "ed/bot.ipynb": "{}"}
    students = found(files)
    assert (list(students), students["ada"]) == (["ada", "bob", "ed"], ["ada.py"])


def test_canvas_plays_the_file_that_was_sent_last():
    sent = {"ivy_1_11_bot.py": "from tactics import bot", "ivy_1_12_tactics.py": "1 / 0"}
    sent |= {"ivy_1_13_tactics-1.py": "1 / 0", "ivy_1_14_tactics-2.py": FIRST}
    assert in_this_process(hand_in(sent), **QUICK).faults == []


def test_a_student_keeps_their_hidden_files_but_not_their_tools():
    names = ["bot.py", ".cfg", "out/.keep", ".git/HEAD", ".old.py", "._bot.py", ".DS_Store"]
    files = {f"ada/{name}": FIRST for name in names} | {".gitignore": ""}
    assert found(files) == {"ada": ["bot.py", ".cfg", "out/.keep"]}


def test_a_loose_file_gets_the_helpers_and_data_that_it_uses_and_no_classmates_bot():
    assert found(
        {
            "ada.py": "import heapq, shared\nopen('data/a.txt')\n" + FIRST,
            "bob.py": "from ada import bot\n",
            "heapq.py": "",
            "shared.py": "open(f'w{1}.json')\n",
            "data/a.txt": "",
            "w1.json": "",
            "brief.pdf": "",
            "cy.txt": FIRST,
        }
    ) == {
        "ada": ["ada.py", "data/a.txt", "shared.py", "w1.json"],
        "bob": ["bob.py"],
        "brief": "has no bot. Hand in a .py file with a function named bot. It holds brief.pdf.",
        "cy": "has no bot. Hand in a .py file with a function named bot. It holds cy.txt.",
        "heapq": ["heapq.py"],
    }


def test_a_students_zips_are_unpacked_within_the_limits(monkeypatch):
    monkeypatch.setattr(folders, "MAX_FOLDER_FILES", 4)
    students = found(
        {
            "ada/a.zip": zipped({"b.zip": zipped({"src\\bot.py": FIRST})}),
            "bob/bot.py": FIRST,
            "bob/backup.zip": "PK",
            "eve.zip": zipped(dict.fromkeys("abcde", "")),
            "kim.zip": zipped({"../bot.py": FIRST}),
            "lu/bot.ipynb": "",
        }
    )
    assert students["ada"] == ["src/bot.py", "a.zip", "b.zip"]
    assert students["bob"] == ["bot.py", "backup.zip"]
    assert "its folder is over the limit of 4 files" in students["eve"]
    assert "leads out of its folder" in students["kim"]
    assert "Hand in a .py file with a function named bot. It holds bot.ipynb." in students["lu"]


@pytest.mark.parametrize(
    ("name", "encoding"), [("Jose\u0301", "utf-8"), ("Søren Ação", "cp850"), ("Иван", "cp866")]
)
def test_a_zip_whose_names_are_not_declared_as_utf8(name, encoding, monkeypatch):
    monkeypatch.setattr(files_module, "_CODE_PAGE", "cp850")
    raw = name.encode(encoding)
    member = zipfile.ZipInfo("X" * len(raw))
    if encoding == "cp866":  # with the name in an extra field too, as 7-Zip writes it
        field = struct.pack("<BL", 1, zlib.crc32(raw)) + name.encode()
        member.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(member, "")
    path = download(content.getvalue().replace(b"X" * len(raw), raw))
    assert [each.name for each in unzip(path, Path("out"), "").iterdir()] == [name]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        *(({name: ""}, "leads out") for name in ("../a.py", "b\\..\\..\\a.py", "/a.py", "C:a.py")),
        ({"a.py": bytes(1001)}, "unpacks to more than"),
        (dict.fromkeys("abcd", ""), "more than 3 files"),
        (b"PK", r"'class\.zip' cannot be used: BadZipFile"),
    ],
)
def test_a_zip_that_is_refused(content, cause, monkeypatch):
    monkeypatch.setattr(files_module, "MAX_ZIP_BYTES", 1000)
    monkeypatch.setattr(files_module, "MAX_ZIP_FILES", 3)
    with pytest.raises(ValueError, match=cause):
        tournament(download(content), **QUICK)
