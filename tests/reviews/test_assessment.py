"""The engine behind the review, as the table uses it."""

import re
from itertools import product

import pytest

from dominoes_widget import Match, Move, autoplay
from dominoes_widget.bots.search.evaluation import Evaluation
from dominoes_widget.game.seats import Names
from dominoes_widget.match import record_of
from dominoes_widget.reviews import assess, coached, compare, explain, judge, percent, summary
from dominoes_widget.reviews.comments import cost
from dominoes_widget.reviews.judge import GRADES, JUDGE, Grading, finish, graded, grading
from tests.bots.rule_sets import under_drawn_rules
from tests.playing import finished
from tests.reviews import NAMES


def assessed(match, seat=0):
    return finish(assess(record_of(match), seat))


def is_proved(record, found, moment):
    """Whether the chance comes from the match's end, a last tile, or an ending with all known."""
    while moment in found.carried:
        moment -= 1
    then = record.at(*record.replay_steps[moment])
    view = then.view(found.seat)
    is_open = view.players == 2 and not view.boneyard_size
    return then.winner is not None or (not view.outcome and (len(view.hand) == 1 or is_open))


@under_drawn_rules
def test_the_sides_luck_cancels_and_every_word_is_a_players(config):
    match = finished(**config, target=1, seed=4)
    record, found = record_of(match), [assessed(match, side[0]) for side in match.sides]
    assert sum(each.luck for each in found) == pytest.approx(0, abs=1e-9)
    assert [each.start for each in found] == pytest.approx([1 / len(found)] * len(found))
    assert [each.chances[-1] for each in found] == [match.winner in side for side in match.sides]

    ours = found[0]
    assert len(ours.chances) == len(record.replay_steps)
    for moment, chance in enumerate(ours.chances):
        assert 0 < chance < 1 or is_proved(record, ours, moment)
    words = list(summary(ours, NAMES))
    for decision in ours.decisions:
        before = record.at(*record.replay_steps[decision.step])
        assert before == record.before(decision.ply)
        assert ours.chances[decision.step] == decision.chance
        words.append(explain(decision))
        assert coached(before.view(0), decision.played) == (decision.grade, words[-1])
        assert words[-1].startswith(decision.grade.title())
        assert str(decision.best.tile) in words[-1]
    assert not [text for text in words if len(text) > 270 or re.search(r"@|_|[Ss]eat \d", text)]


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
    rounds, evaluate = set(), judge.evaluate

    def watched(view, *rest):
        rounds.add(view.round_number)
        return evaluate(view, *rest)

    monkeypatch.setattr(judge, "evaluate", watched)
    progress = list(assess(record, 0))
    assert (progress, progress[-1]) == (sorted(progress), 1)
    assert rounds == {record.current.number}


def test_a_loss_within_the_sampling_error_is_no_mistake():
    grades = [Grading(Move("6-6"), 0.5, 0.05, error).grade for error in (0.001, 0.03)]
    assert grades == ["mistake", "good"]


def test_two_grades_never_read_as_one_cost():
    losses = 0.016, 0.036, 0.0399, 0.04, 0.0751, 0.08
    assert [cost(loss) for loss in losses] == ["2%", "3.6%", "3.9%", "4%", "7.5%", "8%"]


def test_more_samples_go_to_the_grades_in_doubt_and_another_seed_changes_few():
    record = record_of(autoplay(Match("block", 3, seed=1), ["easy"] * 3))
    changed, refined = [], 0
    for ply, event in enumerate(record.history):
        view = record.before(ply).view(event.seat)
        if len(view.legal_moves) > 1:
            found = graded(view, event.move)
            if len(list(grading(view, event.move))) > 1:
                refined += 1
                first = {each.move: each for each in judge.evaluations(view)}
                assert found.error < first[event.move].error
            changed.append(found.grade != graded(view, event.move, seed=1).grade)
    assert 0 < refined < len(changed) / 3
    assert sum(changed) <= 0.05 * len(changed)  # the benchmark has the sample for the 3% limit


@pytest.mark.parametrize("players", [2, 3])
def test_a_second_try_is_compared_as_the_grades_have_it(players):
    record, said = record_of(finished("all-fives", players, target=60, seed=2)), set()
    for decision in finish(assess(record, 0)).decisions[:8]:
        view = record.before(decision.ply).view(0)
        ranks = {m: list(GRADES).index(graded(view, m).grade) for m in view.legal_moves}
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


def test_where_moves_tie_only_the_one_that_the_review_named_is_the_best():
    view = Match.setup("block", ["5-0 5-1 1-1", 5], "5-5", seed=1).view(0)
    for played in view.legal_moves:
        named = graded(view, played).best
        said = {tried: compare(view, tried, played) for tried in view.legal_moves}
        assert [tried for tried in said if "is the best move" in said[tried]] == [named]
        [twin] = [move for move in said if move.tile == named.tile and move is not named]
        assert f"as good as {named.tile} at the {named.end}, which the review named" in said[twin]


def test_a_sample_never_leaves_a_certainty(monkeypatch):
    """Here later looks say that the move lost more than the first look's whole chance."""
    view = Match.setup("block", ["6-3 5-3 5-1", 5], "6-4 4-3", seed=1).view(0)

    def evaluated(view, number, quick):
        chances = (0.9, 0.1) if number else (0.05, 0.01)
        pairs = zip(view.legal_moves, chances, strict=False)
        return [Evaluation(move, chance, 0.5, 0, sampling_error=0.02) for move, chance in pairs]

    monkeypatch.setattr(judge, "_evaluated", evaluated)
    found = graded(view, view.legal_moves[1])
    assert percent(found.chance - found.loss) == "under 1%"


def test_a_lead_of_thousands_is_no_certainty():
    match = Match.setup("block", [2, 2], "6-4", scores=[9900, 0], target=10_000, seed=1)
    match = autoplay(match, ["easy", "easy"], rounds=2)
    assert all(0 < chance < 1 for seat in (0, 1) for chance in assessed(match, seat).chances)


@pytest.mark.parametrize(
    "config",
    [
        {},
        {"variant": "block", "players": 3},
        pytest.param({"variant": "block", "players": 4, "teams": True}, marks=pytest.mark.long),
    ],
    ids=["two", "three", "partners"],
)
def test_the_summary_agrees_with_the_chart_and_the_result(config):
    causes = set()
    for seed in range(8):
        whole = Match(**config, target=(1, 40)[seed % 2], seed=seed)
        whole = autoplay(whole, ["easy", "medium", "easy", "medium"][: whole.players])
        for match, seat in product((whole, whole.at(len(whole.history) // 2)), (0, 1)):
            found = assessed(match, seat)
            cause, own, others = said = summary(found, NAMES)
            assert all(int(figure) <= 100 for figure in re.findall(r"(\d+)%", " ".join(said)))
            is_up = found.chances[-1] > found.start
            if match.winner is None:
                assert f"from {percent(found.start)} to {percent(found.chances[-1])}" in cause
            else:
                is_up = match.winner in found.side
                assert (" won" in cause, " lost" in cause) == (is_up, not is_up)
                assert found.chances[-1] == is_up

            sign = 1 if is_up else -1
            parts = {"play": sign * sum(found.effects), "the tiles": sign * found.luck}
            if named := re.search("by (play|the tiles)", cause):
                causes.add(named[1])
                assert parts.pop(named[1]) >= (rest := max(parts.values()))
                assert ("despite" in cause, "partly" in cause) == (rest <= -0.05, rest >= 0.05)
            else:
                assert max(map(abs, parts.values())) < 0.05

            if mistakes := found.mistakes:
                worst = max(mistakes, key=lambda each: each.loss)
                assert f"round {found.rounds[worst.step]}, cost {cost(worst.loss)}" in own
                assert worst.loss <= found.chances[worst.step]
            assert f"made {len(mistakes) or 'no'} mistake" in own or not found.decisions
            if match.winner is not None and (theirs := assessed(match, 1 - seat).mistakes):
                assert f"{NAMES[1 - seat]} made {len(theirs)} mistake" in others
    assert causes == {"play", "the tiles"}


@pytest.mark.parametrize("name", ["You", "Computer", "{0} and, $x$", "N" * 40])
def test_a_name_changes_nothing_but_itself(name):
    record = record_of(finished("block", 4, target=30, seed=1, teams=True))

    def words(other):
        found, names = finish(assess(record, 0)), Names(["Ana", other, "Cy", "Di"])
        said = [explain(each) for each in found.decisions]
        return [*summary(found, names), *summary(finish(assess(record, 1)), names), *said]

    assert words(name) == [each.replace("Bea", name) for each in words("Bea")]
