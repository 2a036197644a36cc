import random
import shutil
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from dominoes_widget import Dominoes, Match, Rules, autoplay, bots, progress, review
from dominoes_widget.reviews import findings, stored
from dominoes_widget.reviews.judge import graded
from dominoes_widget.reviews.reasons.kinds import KINDS
from dominoes_widget.saves.reader import load
from dominoes_widget.saves.sidecars import REVIEWS
from tests.playing import ROOT
from tests.reviews.folders import played_by
from tests.widget.kernels import ask, at_a_choice, step, to_the_end


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """Reviewed already. Tests that change one take a copy."""
    movers = {"easy": ["easy"] * 8, "hard": ["hard"] * 8, "learner": ["easy"] * 7 + ["expert"] * 7}
    made = {name: played_by(each, tmp_path_factory.mktemp(name)) for name, each in movers.items()}
    for each in made.values():
        progress(each)
    return made


@pytest.fixture
def judged(monkeypatch):
    """The seeds of the matches that are reviewed."""
    seeds, judge = [], stored._judged

    def noting(record, *rest):
        seeds.append(record.terms.seed)
        return judge(record, *rest)

    monkeypatch.setattr(stored, "_judged", noting)
    return seeds


def test_each_kind_of_player_gets_the_right_words(folders):
    easy, hard, learner = (repr(progress(each)) for each in folders.values())
    assert "about as well as easy" in easy
    assert "about as well as hard" in hard
    assert ["No trend shows" in each for each in (easy, hard, learner)] == [True, True, False]
    assert "You are getting better" in learner
    assert "your last 7 matches, you play about as well as expert" in learner


def test_the_frame_and_the_levels_are_the_reviews(folders):
    found = progress(folders["hard"])
    frame, levels = found.to_frame(), found.levels()
    assert " ".join(frame) == "saved variant played_by won decisions loss luck path"
    assert frame["saved"].is_monotonic_increasing
    for row in frame.head(2).itertuples():
        whole = review(row.path)
        losses = whole.to_frame()["loss"]
        assert (row.decisions, row.luck) == (len(losses), whole.luck)
        assert row.loss == pytest.approx(losses.mean())
        assert row.won == (Match.load(row.path).winner == 0)
    assert list(levels.index) == ["easy", "greedy", "medium", "hard", "expert", "you"]
    assert levels["easy"] > levels["medium"] > levels["hard"] > levels["expert"] == 0
    assert levels["you"] == pytest.approx(levels["hard"], rel=0.3)
    assert levels["you"] == pytest.approx(np.average(frame["loss"], weights=frame["decisions"]))
    wins = frame["won"].sum()
    assert f"Against medium: {wins} won, {8 - wins} lost." in repr(found)
    assert f"would be about {wins - frame['luck'].sum():.1f}." in repr(found)
    assert list(found.plot().lines[0].get_ydata()) == list(frame["loss"])


def test_the_costliest_kinds_of_mistake_each_have_a_position(folders):
    found = progress(folders["easy"])
    assert sum(kind in repr(found) for kind in KINDS) == 3
    assert found._repr_html_().count("In gold: the better move") == 3


@pytest.mark.parametrize("matches", [0, 2])
def test_it_is_too_early_after_two_matches(matches):
    found = progress(played_by(["easy"] * matches))
    assert "too early" in repr(found)
    assert "too early" in found._repr_html_()
    assert not any(claim in repr(found) for claim in ("as well as", "between", "getting"))
    assert len(found.to_frame()) == matches


def test_a_player_between_two_levels_is_told_so():
    rng = np.random.default_rng(0)
    means = {"easy": 2, "greedy": 1.5, "medium": 1, "hard": 0.3, "expert": 0}
    losses = {name: rng.exponential(mean, 1000) for name, mean in means.items()}
    for own, words in (0.6, "between medium and hard."), (3, "below easy."):
        assert findings.placing(losses | {"you": rng.exponential(own, 1000)}).endswith(words)


def test_a_steady_player_is_seldom_told_of_a_trend(folders):
    """Each folder is of real matches in a random order, so there is no trend to find."""
    rng = random.Random(0)
    for name in "easy", "hard":
        matches = progress(folders[name])._found.matches
        told = [findings.trend(rng.sample(matches, rng.randint(5, 8))) for _ in range(400)]
        assert fmean(map(bool, told)) <= 1 / 20


def test_a_change_of_game_is_no_trend(folders):
    """Here the later game costs a fifth as much, as a share of random play too."""
    first = progress(folders["easy"])._found.matches
    cheaper = [m._replace(losses=m.losses | {"you": np.divide(m.losses["you"], 5)}) for m in first]
    assert findings.trend(first * 2 + cheaper * 2) == -1
    assert findings.trend(cheaper * 2 + first * 2) == 1
    draw = [m.played._replace(match=m.played.match._replace(rules=Rules("draw"))) for m in first]
    moved = [each._replace(played=played) for each, played in zip(cheaper, draw, strict=True)]
    assert findings.trend(first * 2 + moved * 2) == 0


def own_losses(found):
    return found._found.matches[0].losses["you"]


def test_the_first_move_tried_counts_and_a_hinted_one_does_not():
    game = Dominoes("block", target=30, seed=1, save="match.json")
    ask(at_a_choice(game), "hint")
    step(game).undo()  # a hinted move is no first try either
    view = at_a_choice(step(game)).match.view(0)
    best, *_, worst = sorted(view.legal_moves, key=lambda move: graded(view, move).loss)
    for move in (worst, best):
        game.play(move), game.undo()
    game.play(best)
    losses = list(review(to_the_end(game).match).to_frame()["loss"])
    assert own_losses(progress()) == [graded(view, worst).loss, *losses[2:]] != losses[1:]
    assert "Left out: 2 decisions made after a Hint or an Undo" in repr(progress())
    assert "cannot tell" not in repr(progress())


def test_first_tries_count_even_where_the_match_then_went_another_way():
    game, tried = Dominoes("block", target=30, seed=1, save="match.json"), []
    start = len(at_a_choice(game).match.history)
    for _ in range(3):
        view = at_a_choice(game).match.view(0)
        tried.append(graded(view, view.legal_moves[0]).loss)
        step(game)
    while len(game.match.history) > start:
        game.undo()
    to_the_end(step(game, choice=-1))
    assert sorted(own_losses(progress())[:3]) == sorted(tried) != [0, 0, 0]


def test_no_level_or_trend_is_named_from_saves_that_cannot_tell(folders):
    for path in Path(shutil.copytree(folders["hard"], "copy")).glob("match-[0-3].json"):
        path.write_text(replace(load(path), first_tries=None).text)
    found = progress("copy")
    assert "too early to name your level" in repr(found)
    assert "The saves of 4 of these matches cannot tell" in repr(found)
    assert len(found.to_frame()) == 8


def test_a_bots_moves_are_not_those_of_the_person_who_took_its_seat():
    game = step(Dominoes("block", target=30, seed=1, opponents="easy", save="match.json"), 4)
    game.opponents, plies = "person", len(game.match.history)
    game.names = ["Ana", "Ben"]
    frame = review(to_the_end(game).match, 1).to_frame()
    assert own_losses(progress(name="Ben")) == list(frame.query(f"ply >= {plies}")["loss"])
    assert "that a bot may have made in your seat" in repr(progress(name="Ben"))


@pytest.mark.parametrize("seat", [0, 1])
def test_nor_are_those_before_a_puzzle(seat):
    played = autoplay(Match("block", target=30, seed=1), ["easy", "easy"])
    puzzle = max(review(played, seat).mistakes(), key=lambda match: len(match.history))
    game = Dominoes(puzzle)
    plies = len(game.match.history)
    to_the_end(game).match.save("puzzle.json")
    frame = review(game.match).to_frame()
    assert own_losses(progress()) == list(frame.query(f"ply >= {plies}")["loss"])
    assert frame["ply"].min() < plies


def test_people_at_one_screen_and_partners_each_have_their_own():
    rules, names = Rules("block", 4, teams=True), ["Ana", "<b>Ben", None, None]
    game = Dominoes(rules, None, 10, ["person", "easy", "easy"], 1, "match.json", names=names)
    to_the_end(game)
    ana, ben = progress(name=" ana"), progress(name="<b>Ben")
    assert ana.to_frame().equals(progress().to_frame())
    for seat, found in enumerate([ana, ben]):
        [row] = found.to_frame().itertuples()
        assert row.decisions == len(review(game.match, seat).to_frame())
        assert row.won == (game.winner % 2 == seat)
    assert "Against" not in repr(ben)  # as under Matches, a match between people is no win
    assert "<b>Ben" not in ben._repr_html_()
    with pytest.raises(ValueError, match=r"Nobody named Cy .* Give <b>Ben or Ana\."):
        progress(name="Cy")
    with pytest.raises(ValueError, match="not a folder"):
        progress("nowhere")


class TestStoredReviews:
    def test_only_one_that_is_missing_damaged_or_misplaced_is_made_again(self, folders, judged):
        shutil.copytree(folders["easy"], "copy")
        before = progress("copy").to_frame()
        assert judged == []
        gone, cut, edited, swapped, other, *_ = sorted(Path("copy", REVIEWS).iterdir())
        gone.unlink()
        cut.write_bytes(cut.read_bytes()[:-9])
        edited.write_text(edited.read_text().replace("0.0,", "0.5,", 1))
        shutil.copy(other, swapped)
        for _ in range(2):
            assert progress("copy").to_frame().equals(before)
            assert len(judged) == 4

    def test_a_change_to_the_judges_code_or_weights_renews_them(self, judged, monkeypatch):
        played_by(["easy"])
        copy = Path(shutil.copytree(ROOT / "src/dominoes_widget", "copy"))
        monkeypatch.setattr(stored, "__file__", str(copy / "reviews/stored.py"))
        monkeypatch.setattr(stored, "judge_digest", stored.judge_digest.__wrapped__)
        for name in (
            "widget/dominoes.py",
            "bots/search/judges.py",
            "bots/network/weights/shared.npz",
        ):
            progress()
            (copy / name).write_text("changed")
        progress()
        assert len(judged) == 3

    def test_a_match_that_ends_another_way_is_reviewed_again(self):
        game = to_the_end(Dominoes("block", target=30, seed=1, save="match.json"))
        before = progress().to_frame()["luck"][0]
        while game.match.history[2:]:
            game.undo()
        while game.winner is None:
            step(game, choice=-1)
        assert progress().to_frame()["luck"][0] == review(game.match).luck != before

    def test_an_interrupt_keeps_what_is_done(self, judged, monkeypatch):
        played_by(["easy"] * 3)

        def hard(view):
            if len(judged) == 2:
                raise KeyboardInterrupt
            return bots.medium(view)

        monkeypatch.setattr(stored.levels, "hard", hard)
        assert "Not yet reviewed, and so left out: 2 more" in repr(progress())
        assert (len(progress().to_frame()), judged) == (3, [2, 1, 1, 0])

    def test_a_folder_that_cannot_be_written_works_without_memory(self, judged):
        played_by(["easy"])
        Path(REVIEWS).write_text("in the way")
        assert [len(progress().to_frame()) for _ in range(2)] == [1, 1]
        assert len(judged) == 2
