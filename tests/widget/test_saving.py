"""The file, the browser's copy and other kernels. tests/browser has the same with real ones."""

import json
import os
import random
from pathlib import Path

import pytest

from dominoes_widget import Dominoes, Match
from tests.playing import state
from tests.widget.kernels import (
    ask,
    at_a_choice,
    browser_copy,
    in_new_kernel,
    said,
    step,
)

FILE = Path("notebook.draw-2p-100.dominoes.json")


def files(pattern="[!.]*"):
    return sorted(Path().glob(pattern))


def saved():
    return state(Match.load(FILE))


@pytest.fixture
def game():
    """A match in the notebook's own save, a few moves on."""
    return step(Dominoes(seed=1, save=True), 3)


class TestWhichFile:
    def test_each_set_of_arguments_has_its_own_beside_the_notebook(self, monkeypatch, folder):
        Path("class").mkdir()
        monkeypatch.setenv("JPY_SESSION_NAME", str(folder / "class/v1.2 é.ipynb"))
        Dominoes(), Dominoes("All Fives", 3), Dominoes(target=100), Dominoes(target=50)
        assert [path.name for path in files("class/*.json")] == [
            f"v1.2 é.{table}.dominoes.json"
            for table in ("all-fives-3p-150", "draw-2p-100", "draw-2p-50")
        ]

    def test_calls_that_agree_are_views_of_one_game(self):
        first, second = Dominoes(), Dominoes()
        step(first)
        assert (second.match, second._table) == (first.match, first._table)

    @pytest.mark.parametrize("arguments", [{"seed": 1}, {"variant": Match()}, {"save": False}])
    def test_a_lesson_stores_nothing_and_says_so(self, arguments):
        game = step(Dominoes(**arguments))
        assert (files("*"), game._table["saving"]) == ([], None)
        assert "Not saved" in said(game)

    def test_a_path_resumes_even_with_other_settings_and_says_so(self):
        before = state(step(Dominoes("block", 3, save="ours.json")).match)
        game = in_new_kernel("draw", save="ours.json")
        assert state(game.match) == before
        assert "Resumed the saved match of Block to 100 for 3 players" in said(game)

    def test_a_later_chdir_does_not_move_it(self, game, folder):
        Path("elsewhere").mkdir()
        os.chdir("elsewhere")
        step(game)
        assert files("*") == []
        assert state(Match.load(folder / FILE)) == state(game.match)


class TestResuming:
    @pytest.mark.parametrize("variant", ["draw", "block", "all-fives"])
    def test_at_every_moment_with_the_same_shuffles_to_come(self, variant):
        steady, game = Dominoes(variant, 3, seed=1), Dominoes(variant, 3, seed=1, save=True)
        while steady.winner is None:
            step(steady), step(game)
            game = in_new_kernel(variant, 3)
            assert state(game.match) == state(steady.match)
            assert said(game).strip() == ""

    def test_reloading_is_no_way_to_a_better_first_hand(self):
        first = Dominoes()
        copy = browser_copy(first)
        assert in_new_kernel().hand == first.hand
        FILE.unlink()
        game = in_new_kernel()
        ask(game, "offer", copy=copy)
        assert game.hand == first.hand

    def test_the_saved_opponents_stay_unless_others_are_given(self):
        step(Dominoes(players=3, opponents=["easy", "hard"]))
        assert in_new_kernel(players=3)._table["opponents"] == ["easy", "hard"]
        assert in_new_kernel(players=3, opponents="medium")._table["opponents"] == ["medium"] * 2

    def test_a_custom_bot_is_stored_by_name_and_missed_if_absent(self):
        def hard(view):
            return view.legal_moves[0]

        step(Dominoes(opponents=hard))
        assert json.loads(FILE.read_text())["table"]["opponents"] == ["bot:hard"]
        for _ in range(2):
            assert "bot hard, which this cell does not supply" in said(step(in_new_kernel()))
        assert "bot hard" not in said(in_new_kernel(opponents=hard))

    def test_a_file_written_by_match_save_is_taken_up(self, game):
        match = game.match.copy()
        match.play(match.legal_moves[0])
        match.save(FILE)
        assert game.match.history[: len(match.history)] == match.history


class TestTwoCopies:
    @pytest.mark.parametrize("seed", range(6))  # in some of these the computer opens
    def test_the_browser_restores_a_lost_file(self, game, seed):
        copy, before = browser_copy(game), state(game.match)
        FILE.unlink()
        fresh = in_new_kernel(seed=seed + 10, save=True)
        ask(fresh, "offer", copy=copy)
        assert state(fresh.match) == saved() == before
        assert files() == [FILE]

    @pytest.mark.parametrize("change", [step, Dominoes.undo, Dominoes.new_match])
    @pytest.mark.parametrize("older_is_in", ["browser", "file"])
    def test_an_older_copy_never_overwrites_a_newer(self, game, change, older_is_in):
        older = browser_copy(game)
        change(game)
        newer, expected = browser_copy(game), state(game.match)
        in_file, in_browser = (older, newer) if older_is_in == "file" else (newer, older)
        FILE.write_text(in_file)
        resumed = in_new_kernel()
        ask(resumed, "offer", copy=in_browser)
        assert state(resumed.match) == saved() == expected
        assert files("*other*") == []

    def test_of_different_progress_the_later_goes_on_and_the_other_is_kept(self, game):
        common = browser_copy(at_a_choice(game))
        copy, earlier = browser_copy(step(game, choice=0)), state(game.match)
        FILE.write_text(common)
        resumed = step(in_new_kernel(), choice=1)
        later = state(resumed.match)
        for _ in range(2):
            ask(resumed, "offer", copy=copy)
        [other] = files("*other*")
        assert (state(resumed.match), saved(), state(Match.load(other))) == (later, later, earlier)
        assert other.name in said(resumed)

    def test_new_match_keeps_the_one_it_replaces_once(self, game):
        before = state(game.match)
        game.new_match(), game.new_match()
        [previous] = files("*previous*")
        assert state(Match.load(previous)) == before
        before = state(step(game).match)
        game.new_match()
        assert [state(Match.load(path)) for path in files("*previous*")] == [before]

    def test_two_kernels_take_turns_on_one_file(self):
        steady, rng = Dominoes(seed=1), random.Random(0)
        kernels = [in_new_kernel(seed=1, save=True) for _ in range(2)]
        while steady.winner is None:
            step(steady), step(rng.choice(kernels))
            assert saved() == state(steady.match)
        assert files() == [FILE]

    def test_a_move_on_a_table_that_another_kernel_has_left_behind_is_refused(self, game):
        move = str(game.match.legal_moves[0])
        expected = state(step(in_new_kernel()).match)
        assert "moved on" in ask(game, "move", move=move)["error"]
        assert state(game.match) == saved() == expected


class TestFaults:
    @pytest.mark.parametrize("length", [0, 10, 300])
    def test_a_damaged_file_is_set_aside_and_the_browsers_copy_used(self, game, length):
        copy, before = browser_copy(game), state(game.match)
        FILE.write_text(copy[:length])
        resumed = in_new_kernel()
        ask(resumed, "offer", copy=copy)
        [damaged] = files("*damaged*")
        assert (damaged.read_text(), saved()) == (copy[:length], before)
        assert damaged.name in said(resumed)

    def test_a_damaged_browser_copy_is_set_aside_too(self, game):
        before = state(game.match)
        assert ask(game, "offer", copy=browser_copy(game)[:300]) == {"refusal": None}
        assert (state(game.match), len(files("*damaged*"))) == (before, 1)

    @pytest.mark.parametrize(
        "content", ["My thesis", '{"cells": []}', '{"format": "dominoes-widget", "version": 2}']
    )
    def test_what_is_not_ours_is_left_untouched_and_play_goes_on(self, content):
        FILE.write_text(content)
        game = step(Dominoes(), 3)
        game.new_match()
        assert FILE.read_text() == content
        assert "The file is not being kept" in said(game)
        assert "left untouched" in ask(game, "offer", copy=content)["refusal"]

    @pytest.mark.parametrize("code", [28, 30, 13])
    def test_a_full_or_read_only_disk_stops_nothing_and_is_caught_up_with(self, game, code):
        def fail(_):
            raise OSError(code, os.strerror(code))

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            before = saved()
            assert state(in_new_kernel().match) == before
            step(game, 2)
            assert f"cannot be written: {os.strerror(code)}" in said(game)
            assert saved() == before != state(Match.from_json(browser_copy(game)))
        step(game)
        assert (saved(), game._table["warnings"]) == (state(game.match), [])

    def test_a_missing_folder_is_made(self):
        game = step(Dominoes(save="new/folder/match.json"))
        assert state(Match.load("new/folder/match.json")) == state(game.match)
