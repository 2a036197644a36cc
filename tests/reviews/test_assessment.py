"""The engine behind the review, as the table uses it."""

import re
from itertools import product

import pytest

from dominoes_widget import Match, Move, autoplay
from dominoes_widget.match import record_of
from dominoes_widget.reviews import judge
from dominoes_widget.reviews.assessment import Assessment, Decision
from dominoes_widget.reviews.judge import GRADES, JUDGE, Verdict, finish, judging, verdict
from dominoes_widget.reviews.walk import assess, compare, explain
from tests.bots.tables import under_all_rules
from tests.playing import finished
from tests.reviews import NAMES


def assessed(match, seat=0):
    return finish(assess(record_of(match), seat))


@under_all_rules
def test_the_sides_luck_cancels_and_every_word_is_a_players(table):
    match = finished(**table, target=1, seed=4)
    record, found = record_of(match), [assessed(match, side[0]) for side in match.sides]
    assert sum(each.luck for each in found) == pytest.approx(0, abs=1e-9)
    assert [each.start for each in found] == pytest.approx([1 / len(found)] * len(found))
    assert [each.chances[-1] for each in found] == [match.winner in side for side in match.sides]

    ours = found[0]
    assert len(ours.chances) == len(record.moments)
    assert all(0 <= chance <= 1 for chance in ours.chances)
    words = list(ours.summary(NAMES))
    for decision in ours.decisions:
        before = record.at(*record.moments[decision.moment])
        assert before == record.before(decision.ply)
        assert ours.chances[decision.moment] == decision.chance
        words.append(explain(before.view(0), decision, NAMES))
        assert words[-1].startswith(decision.grade.title())
        assert str(decision.best.tile) in words[-1]
    assert not [text for text in words if len(text) > 170 or re.search(r"@|_|[Ss]eat", text)]


def test_partners_share_their_luck():
    match = finished("block", 4, target=30, seed=1, teams=True)
    ours, partners = assessed(match, 0), assessed(match, 2)
    assert ours.luck == pytest.approx(partners.luck)
    assert ours.effects[2] == pytest.approx(-sum(d.loss for d in partners.decisions))
    assert ours.effects[2] < 0 < ours.effects[1]


def test_mean_loss_puts_the_levels_in_order():
    def mean_loss(level):
        matches = (autoplay(Match("block", seed=seed), [level] * 2) for seed in range(3))
        losses = [d.loss for m in matches for seat in (0, 1) for d in assessed(m, seat).decisions]
        return sum(losses) / len(losses)

    assert mean_loss("easy") > mean_loss("medium") > 10 * mean_loss(JUDGE)


def test_progress_rises_to_one_and_earlier_rounds_are_not_judged_again(monkeypatch):
    record = record_of(finished("block", target=60, seed=11))
    finish(assess(record.at(len(record.finished), len(record.finished[-1].events)), 0))
    rounds, prospects = set(), judge.prospects

    def watched(view, *rest):
        rounds.add(view.round_number)
        return prospects(view, *rest)

    monkeypatch.setattr(judge, "prospects", watched)
    progress = list(assess(record, 0))
    assert (progress, progress[-1]) == (sorted(progress), 1)
    assert rounds == {record.current.number}


def test_a_loss_within_the_sampling_error_is_no_mistake():
    grades = [Verdict(Move("6-6"), 0.5, 0.05, error).grade for error in (0.001, 0.03)]
    assert grades == ["mistake", "good"]


def test_more_samples_go_to_the_grades_in_doubt_and_another_seed_changes_few():
    record = record_of(autoplay(Match("block", 3, seed=1), ["easy"] * 3))
    changed, refined = [], 0
    for ply, event in enumerate(record.history):
        view = record.before(ply).view(event.seat)
        if len(view.legal_moves) > 1:
            found = verdict(view, event.move)
            if len(list(judging(view, event.move))) > 1:
                refined += 1
                first = {each.move: each for each in judge.first_look(view)}
                assert found.error < first[event.move].error
            changed.append(found.grade != verdict(view, event.move, seed=1).grade)
    assert 0 < refined < len(changed) / 3
    assert sum(changed) <= 0.05 * len(changed)  # the benchmark has the sample for the 3% limit


@pytest.mark.parametrize("players", [2, 3])
def test_a_second_try_is_compared_as_the_grades_have_it(players):
    record, said = record_of(finished("all-fives", players, target=60, seed=2)), set()
    for decision in finish(assess(record, 0)).decisions[:8]:
        view = record.before(decision.ply).view(0)
        ranks = {m: list(GRADES).index(verdict(view, m).grade) for m in view.legal_moves}
        assert "It is the best move" in compare(view, decision.best, decision.played)
        for tried, played in product(ranks, repeat=2):
            standing = re.search(
                "better than|worse than|as good|same", compare(view, tried, played)
            )
            said.add(standing[0])
            if ranks[tried] != ranks[played]:
                assert standing[0] == ("better than", "worse than")[ranks[tried] > ranks[played]]
            elif not ranks[tried]:
                assert standing[0] == ("same" if tried is played else "as good")
    assert len(said) == 4


def test_the_summary():
    slip = Decision(3, 1, 3, Move("6-1"), Move("6-2"), 0.5, 0.03, "slip")
    lost = Assessment(0, (0,), 0.5, (0.5, 0.0), (slip,), (-0.03, 0.1))
    assert lost.summary(["You", "Computer"]) == (
        "You gave away 3% in winning chances over 1 decision, with 1 mistake.",
        "Computer gave you 10% in winning chances.",
        "Luck took 57% from your chances, so it counted for more than the difference in play.",
    )
    won = Assessment(0, (0, 2), 0.5, (0.5, 1.0), (), (0, 0.3, -0.1, 0.2))
    assert won.summary(["You", "Computer 1", "Partner", "Computer 3"]) == (
        "You had no decision to make; Partner gave away 10%.",
        "The opponents gave you 50% in winning chances.",
        "Luck added 10% to your chances, so it counted for less than the difference in play.",
    )
    flawless = Assessment(0, (0,), 0.5, (0.5, 0.0), (), (0, 0.001))
    assert flawless.summary(["You", "Computer"])[1:] == (
        "Computer gave you next to nothing.",
        "Luck took 50% from your chances.",
    )
