import pytest
from hypothesis import given
from hypothesis import strategies as st

from dominoes_widget import TILES, Match, Rules, SaveError
from dominoes_widget.match import record_of
from dominoes_widget.saves import format as save_format
from tests.playing import any_rules, finished, moments, state


def test_a_set_up_that_is_blocked_at_once_keeps_its_score():
    match = Match.setup("block", ["1-0", "5-4"], "6-6")
    for _ in range(3):
        assert (match.scores, match.to_frame()["points"].sum()) == ((9, 0), 9)
        match = Match.from_json(match.to_json())


@given(
    any_rules,
    st.lists(st.integers(1, 6), min_size=4, max_size=4),
    st.sampled_from([None, "", "6-6", "6-6 6-1 1-0 0-6", "5-6 6-6 6-4"]),
    st.sampled_from([0, 35, 10_000]),
    st.integers(0, 10**6),
    st.integers(0, 30),
)
def test_any_deal_or_set_up_comes_back_as_it_was(rules, sizes, line, score, seed, moves):
    if line is None:
        match = Match(rules, seed=seed)
    else:
        scores = [min(score, rules.default_target - 1) if rules.stops_at_target else score] * 4
        sizes, scores = sizes[: rules.players], scores[: rules.players]
        match = Match.setup(rules, sizes, line, seed % rules.players, scores=scores, seed=seed)
    for _ in zip(range(moves + 1), moments(match), strict=False):
        pass
    assert state(Match.from_json(match.to_json())) == state(match)


@pytest.mark.long
def test_save_does_not_write_what_load_would_refuse(folder):
    match = Match(deals=[TILES] * (save_format.MAX_BYTES // 110))
    with pytest.raises(SaveError, match="larger than the limit"):
        match.save("match.json")
    assert list(folder.iterdir()) == []


def test_every_state_of_a_match_has_one_identity_and_no_other_match_has_it():
    def identity(match):
        return save_format.Save(record_of(match)).id

    whole = finished(seed=1)
    assert identity(whole) == identity(whole.at(0)) == identity(Match(Rules(hand_size=7), seed=1))
    others = Match(seed=2), Match(seed=1, spinner=True), Match(Rules(capicua=5), seed=1)
    assert len({identity(match) for match in (whole, *others)}) == 4
