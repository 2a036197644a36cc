import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_widget import Match, SaveError
from tests.playing import ROOT, finished, state

MATCH = finished("all-fives", 3, target=60, seed=1)
TEXT = MATCH.to_json()
DATA = json.loads(TEXT)
RELEASED = [json.loads(path.read_text()) for path in sorted(ROOT.glob("tests/saves/released/*"))]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("6-6 draw"),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=8,
)


def changed(**changes):
    return json.dumps({**DATA, **changes})


def with_rules(**changes):
    return changed(rules=DATA["rules"] | changes)


REWRITTEN = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16, big end first, no mark": TEXT.encode("utf-16-be"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "whole numbers with a point": json.dumps(json.loads(TEXT, parse_int=float)).encode(),
    "tabs": json.dumps(DATA, indent="\t").encode(),
    "keys reordered": json.dumps(dict(reversed(DATA.items()))).encode(),
}
REFUSED = {
    "cut short": (TEXT[:200], r"cut short or is not JSON, at line \d+, column \d+"),
    "empty": ("", "cut short"),
    "not JSON": ("hello", "not a dominoes save"),
    "other JSON": ('{"cells": []}', "not a dominoes save"),
    "newer": (changed(version=99), r"newer format \(version 99.*Upgrade"),
    "tile twice": (changed(deals=["6-6 " + DATA["deals"][0]]), "Deal 1 holds 6-6 twice"),
    "illegal move": (changed(rounds=[DATA["rounds"][0], "pass"]), "round 2, move 1: You cannot"),
    "unreadable move": (changed(rounds=["jump"]), "round 1, move 1: 'jump' is not a move"),
    "unfinished round": (changed(rounds=["", ""]), "round 2, before its first move"),
    "play after the end": (changed(rounds=[*DATA["rounds"], ""]), "match is over"),
    "no rounds": (changed(rounds=[]), '"rounds" is empty'),
    "wrong type": (with_rules(players="3"), '"players" must be a whole number'),
    "damaged format": (changed(format="dominoes"), '"format" must be "dominoes-widget"'),
    "unknown key": (changed(clock=60), "'clock' is not a key of the save.*upgrade"),
    "unknown rule": (with_rules(muggins=True), "'muggins' is not a rule.*upgrade"),
    "unknown value": (with_rules(lead="loser"), "lead must be .*, not 'loser'.*upgrade"),
    "unknown game": (with_rules(variant="matador"), "'matador' is not a variant.*upgrade"),
    "missing key": (TEXT.replace('"seed"', '"sead"'), '"seed" is missing'),
    "key twice": (TEXT.replace('"seed"', '"target"'), "'target' twice"),
    "huge target": (changed(target=10**6), "from 1 to 10,000"),
    "huge file": (TEXT + " " * 5_000_000, "limit of 5,000,000 bytes"),
    "deep": (TEXT[:-2] + ', "x": ' + "[" * 100_000, "limit of 16 levels"),
}


@pytest.mark.parametrize("content", REWRITTEN.values(), ids=REWRITTEN)
def test_a_save_that_an_editor_rewrote_loads_the_same(content):
    Path("match.json").write_bytes(content)
    assert state(Match.load("match.json")) == state(Match.from_json(content)) == state(MATCH)


@pytest.mark.parametrize(("text", "cause"), REFUSED.values(), ids=REFUSED)
def test_an_error_names_the_file_the_place_and_the_cause(text, cause):
    Path("match.json").write_text(text)
    with pytest.raises(SaveError, match=rf"match\.json cannot be loaded: .*{cause}"):
        Match.load("match.json")


def test_players_typed_in_another_case_are_the_same_players():
    match = Match.from_json(changed(played_by=["Person", " EASY ", "bot:Mine"]))
    assert match.played_by == ("person", "easy", "Mine")


def test_a_save_cut_anywhere_is_refused():
    for length in range(len(TEXT.rstrip())):
        with pytest.raises(SaveError):
            Match.from_json(TEXT[:length])


@pytest.mark.long
def test_the_longest_match_allowed_is_well_inside_the_size_limit():
    match = finished("block", 4, target=10_000, seed=1)
    assert len(match.to_json()) < 500_000
    assert Match.from_json(match.to_json()).scores == match.scores


def loads_soundly_or_is_refused(content):
    with suppress(SaveError):
        match = Match.from_json(content)
        assert state(Match.from_json(match.to_json())) == state(match)


@pytest.mark.long
@settings(max_examples=400)
@given(st.data(), st.sampled_from(RELEASED), ANY_JSON)
def test_fuzzing_any_field(data, save, value):
    save = holder = json.loads(json.dumps(save))
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else [0, -1]))
        if not (isinstance(holder[key], dict | list) and holder[key]) or data.draw(st.booleans()):
            break
        holder = holder[key]
    holder[key] = value
    loads_soundly_or_is_refused(json.dumps(save))


@settings(max_examples=400)
@given(st.integers(0, len(TEXT)), st.integers(0, 12), st.binary(max_size=6))
def test_fuzzing_bytes(place, removed, inserted):
    content = TEXT.encode()
    loads_soundly_or_is_refused(content[:place] + inserted + content[place + removed :])
