import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dominoes_widget import TILES, Match, SaveError
from dominoes_widget.match import record_of
from dominoes_widget.saves import format as save_format
from tests.playing import VARIANTS, finished, moments, state


def test_a_set_up_that_is_blocked_at_once_keeps_its_score():
    match = Match.setup("block", ["1-0", "5-4"], "6-6")
    for _ in range(3):
        assert (match.scores, match.to_frame()["points"].sum()) == ((9, 0), 9)
        match = Match.from_json(match.to_json())


@given(
    st.sampled_from(VARIANTS),
    st.lists(st.integers(1, 6), min_size=2, max_size=4),
    st.sampled_from(["", "6-6", "6-6 6-1 1-0 0-6", "5-6 6-6 6-4"]),
    st.sampled_from([0, 35, 10_000]),
    st.integers(0, 10**6),
    st.booleans(),
    st.integers(0, 30),
)
def test_any_set_up_comes_back_as_it_was(variant, sizes, line, score, seed, house, moves):
    rules = {"spinner": house, "teams": house and len(sizes) == 4}
    scores, turn = [score] * len(sizes), seed % len(sizes)
    match = Match.setup(variant, sizes, line, turn, scores=scores, seed=seed, **rules)
    for _ in zip(range(moves + 1), moments(match), strict=False):
        pass
    assert state(Match.from_json(match.to_json())) == state(match)


def test_save_does_not_write_what_load_would_refuse(folder):
    match = Match(deals=[TILES] * (save_format.MAX_BYTES // 110))
    with pytest.raises(SaveError, match="larger than the limit"):
        match.save("match.json")
    assert list(folder.iterdir()) == []


def test_every_state_of_a_match_has_one_identity_and_no_other_match_has_it():
    def identity(match):
        return save_format.Save(record_of(match)).id

    whole = finished(seed=1)
    as_version_1 = Match.from_json(json.dumps({**json.loads(whole.to_json()), "version": 1}))
    assert identity(whole) == identity(whole.at(0)) == identity(as_version_1)
    assert len({identity(m) for m in (whole, Match(seed=2), Match(seed=1, spinner=True))}) == 3
