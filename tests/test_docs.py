"""The examples in the README and the docs run, and their links lead somewhere."""

import doctest
import re

import matplotlib
import pytest

import dominoes_widget
from tests.playing import ROOT, finished

PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
    *sorted(ROOT.glob("[bt]*/README.md")),
]


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    return re.findall(r"^```(python|pycon|json)\n(.*?)^```", text_of(page), re.M | re.S)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run_and_print_what_they_show(page):
    matplotlib.use("agg")
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for language, code in examples(page):
        if language == "python":
            exec(code, names)
        elif language == "json":
            assert dominoes_widget.Match.from_json(code).history
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert runner.run(session, clear_globs=False).failed == 0
            names = session.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.M)
            assert anchor in [re.sub(r"[^\w-]", "", text.replace(" ", "-")) for text in headings]


def section(title):
    return text_of(ROOT / "docs/reference.md").partition(f"\n## {title}\n")[2].split("\n## ")[0]


def unnamed(names, text):
    return sorted(n for n in names if n[0] != "_" and not re.search(rf"[`.]{n}\b|\b{n}=", text))


def test_the_reference_names_all_that_is_public():
    widget = set(vars(dominoes_widget.Dominoes)) - {"close"}  # every widget has that
    assert unnamed({*dominoes_widget.__all__, *widget}, text_of(ROOT / "docs/reference.md")) == []


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("rules", "Rules"),
        ("match", "Match"),
        ("position", "Position and View"),
        ("view", "Position and View"),
    ],
)
def test_only_what_the_reference_lists_looks_public(name, title):
    match = finished("all-fives", target=20, seed=1)  # so that cached properties have been filled
    values = {"rules": match.rules, "match": match, "position": match.position}
    value = values.get(name) or match.view(0)
    assert unnamed({*dir(value), *dir(type(value))}, section(title)) == []
    assert {"variant", "players"} <= set(dir(value))
