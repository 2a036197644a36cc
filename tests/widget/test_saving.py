"""The file, the browser's copy and other kernels. tests/browser has the same with real ones."""

import errno
import json
import os
import random
from pathlib import Path
from types import SimpleNamespace

import pytest

from dominoes_widget import Dominoes, Match, Rules, hosts, saved_matches
from dominoes_widget.saves.copies import read_summary
from dominoes_widget.saves.files import clear_drafts
from dominoes_widget.saves.reader import load
from tests.playing import ROOT, state
from tests.widget.kernels import (
    ask,
    at_a_choice,
    browser_copy,
    deal_at_the_table,
    in_new_kernel,
    levels,
    listed_matches,
    said,
    scene,
    snapshot,
    step,
    to_the_end,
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
        Path("class").mkdir(), Path("class/v1.2 é.ipynb").touch()
        monkeypatch.setenv("JPY_SESSION_NAME", str(folder / "class/v1.2 é.ipynb"))
        Dominoes(), Dominoes("All Fives", 3), Dominoes(target=100), Dominoes(target=50)
        assert [path.name for path in files("class/*.json")] == [
            f"v1.2 é.{table}.dominoes.json"
            for table in ("all-fives-3p-150", "draw-2p-100", "draw-2p-50")
        ]

    def test_calls_that_agree_are_views_of_one_game(self):
        first, second = Dominoes(), Dominoes()
        step(first)
        assert (second.match, scene(second)) == (first.match, scene(first))

    @pytest.mark.parametrize("arguments", [{"seed": 1}, {"variant": Match()}, {"save": False}])
    def test_a_lesson_stores_nothing_and_says_so(self, arguments):
        game = step(Dominoes(**arguments))
        assert (files("*"), snapshot(game)["isSaved"]) == ([], False)
        assert "Not saved" in said(game)

    def test_a_path_resumes_even_with_other_settings_and_says_so(self):
        before = state(step(Dominoes("block", 3, save="ours.json")).match)
        game = in_new_kernel("draw", save="ours.json")
        assert state(game.match) == before
        assert "Resumed the saved match of Block to 100 for 3 players" in said(game)

    def test_a_path_alone_asks_for_no_settings_and_a_new_one_says_where_it_is(self):
        game = step(Dominoes("block", 3, save="games/ours.json"))
        assert f"starts a new file: {Path('games/ours.json')}" in said(game)
        assert said(in_new_kernel(save="games/ours.json")) == ""

    def test_a_dismissed_notice_stays_dismissed(self):
        step(Dominoes("block", 3, save="ours.json"))
        game = in_new_kernel("draw", save="ours.json")
        ask(game, "dismiss", key=snapshot(game)["notices"][0]["key"])
        assert said(Dominoes("draw", save="ours.json")) == ""
        assert said(in_new_kernel("draw", save="ours.json")) == ""

    def test_a_house_rule_has_its_own(self):
        Dominoes(players=4), Dominoes(players=4, teams=True), Dominoes(players=4, spinner=True)
        assert {path.name.split(".")[1] for path in files()} == {
            f"draw-4p-100{rule}" for rule in ("", "-teams", "-spinner")
        }
        assert in_new_kernel(players=4, teams=True).match.sides == ((0, 2), (1, 3))

    def test_a_game_and_each_set_of_options_has_its_own(self):
        every = [Rules("latin"), Rules("latin", capicua=25), Rules("latin", capicua=30)]
        played = [state(step(Dominoes(rules)).match) for rules in every]
        assert [state(in_new_kernel(rules).match) for rules in ("latin", *every[1:])] == played
        assert Path("notebook.latin-4p-100-teams.dominoes.json") in files()

    def test_a_windows_client_gives_only_the_notebooks_name_and_a_reset_keeps_it(
        self, monkeypatch, folder
    ):
        shell = SimpleNamespace(user_ns={"__vsc_ipynb_file__": r"c:\Users\me\play.ipynb"})
        monkeypatch.setattr(hosts, "running_shell", lambda: shell)
        assert hosts.notebook_path() == folder / "play.ipynb"
        shell.user_ns.clear()  # as %reset does
        assert hosts.notebook_path() == folder / "play.ipynb"

    def test_accounts_on_a_hub_have_their_own_keys(self, monkeypatch, folder):
        keys = []
        for account in ("ana", "ben"):
            monkeypatch.setenv("JUPYTERHUB_USER", account)
            copy = ask(in_new_kernel(), "copy")["copy"]
            assert copy["formerKey"] == f"dominoes-widget:{folder / FILE}"
            keys.append(copy["key"])
        assert len({*keys, copy["formerKey"]}) == 3

    def test_a_later_chdir_does_not_move_it(self, game, folder):
        Path("elsewhere").mkdir()
        os.chdir("elsewhere")
        step(game)
        assert files("*") == []
        assert state(Match.load(folder / FILE)) == state(game.match)


class TestResuming:
    @pytest.mark.parametrize("variant", ["draw", "block", "all-fives"])
    def test_at_every_moment_with_the_same_shuffles_to_come(self, variant):
        steady, game = (Dominoes(variant, 3, 60, seed=1, save=save) for save in (False, True))
        while steady.winner is None:
            step(steady), step(game)
            game = in_new_kernel(variant, 3, 60)
            assert state(game.match) == state(steady.match)
            assert said(game).strip() == ""

    def test_reloading_is_no_way_to_a_better_first_hand(self):
        first = Dominoes()
        copy = browser_copy(first)
        assert in_new_kernel().hand == first.hand
        FILE.unlink()
        game = in_new_kernel()
        ask(game, "reconcile", copy=copy)
        assert game.hand == first.hand

    def test_the_saved_opponents_stay_unless_others_are_given(self):
        step(Dominoes(players=3, opponents=["easy", "hard"]))
        assert levels(in_new_kernel(players=3)) == ["easy", "hard"]
        assert levels(in_new_kernel(players=3, opponents="medium")) == ["medium"] * 2

    def test_the_tables_choice_of_level_stays_until_the_cell_is_edited(self):
        game = Dominoes(opponents="hard")
        deal_at_the_table(game, "easy")
        step(game)
        for again in (Dominoes, in_new_kernel):
            game = again(opponents="hard")
            assert (levels(game), said(game)) == (["easy"], "")
        game = in_new_kernel(opponents="medium")
        assert levels(game) == ["medium"]
        assert "changed the opponents of this match from easy to medium" in said(game)

    def test_a_finished_match_keeps_its_opponents_and_the_cells_get_the_next(self):
        to_the_end(Dominoes(target=5, opponents="easy"))
        game = in_new_kernel(target=5, opponents="medium")
        coming = snapshot(game)["live"]["settings"]["seats"][1]["player"]
        assert (levels(game), coming) == (["easy"], "medium")
        game.new_match()
        assert (levels(game), said(game)) == (["medium"], "")

    def test_a_match_that_no_table_played_has_no_opponents_to_change(self, game):
        Match(seed=1).save("plain.json")
        for other in (
            Dominoes(game.match, opponents="easy"),
            Dominoes(save="plain.json", opponents="easy"),
        ):
            assert (levels(other), snapshot(other)["notices"]) == (["easy"], [])

    def test_a_custom_bot_is_stored_by_name_and_missed_if_absent(self):
        def hard(view):
            return view.legal_moves[0]

        step(Dominoes(opponents=hard))
        assert json.loads(FILE.read_text())["played_by"] == ["person", "bot:hard"]
        for _ in range(2):
            assert "bot hard, which this cell does not supply" in said(step(in_new_kernel()))
        assert "bot hard" not in said(in_new_kernel(opponents=hard))

    def test_the_coach_stays_as_it_was_set_and_every_table_shows_that(self, game):
        def is_coached(game):
            return snapshot(game)["live"]["isCoached"]

        other, before = Dominoes(), browser_copy(game)
        ask(game, "coach", isOn=True)
        ask(again := in_new_kernel(), "reconcile", copy=before)
        assert (is_coached(other), is_coached(again)) == (True, True)
        again.new_match()
        assert (is_coached(in_new_kernel()), is_coached(in_new_kernel(coach=False))) == (
            True,
            False,
        )

    def test_turning_the_coach_on_leaves_a_results_date_and_an_opened_one_writes_nothing(self):
        game = to_the_end(Dominoes(target=5, seed=1, save=True))
        [date] = saved_matches()["saved"]
        ask(game, "coach", isOn=True)
        assert list(saved_matches()["saved"]) == [date]
        game.new_match(target=100, seed=2), step(game)
        before = {path: path.read_bytes() for path in files("**/*.json")}
        ask(game, "resume", match=listed_matches(game)[1]["match"])
        ask(game, "coach", isOn=False)
        assert {path: path.read_bytes() for path in files("**/*.json")} == before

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
        ask(fresh, "reconcile", copy=copy)
        assert state(fresh.match) == saved() == before
        assert files() == [FILE]
        assert "was in no file here, so it has been restored from this browser" in said(fresh)

    def test_the_file_restores_a_lost_browser_copy_and_says_so_once(self, game):
        assert said(game) == ""
        resumed = in_new_kernel()
        ask(resumed, "reconcile", copy=None)
        assert "restored from the file" in said(resumed)
        ask(resumed, "dismiss", key="restored"), ask(resumed, "reconcile", copy=None)
        assert said(resumed) == ""

    @pytest.mark.parametrize("change", [step, Dominoes.undo])
    @pytest.mark.parametrize("older_is_in", ["browser", "file"])
    def test_an_older_copy_never_overwrites_a_newer(self, game, change, older_is_in):
        older = browser_copy(game)
        change(game)
        newer, expected = browser_copy(game), state(game.match)
        in_file, in_browser = (older, newer) if older_is_in == "file" else (newer, older)
        FILE.write_text(in_file)
        resumed = in_new_kernel()
        ask(resumed, "reconcile", copy=in_browser)
        assert state(resumed.match) == saved() == expected
        assert files() == [FILE]

    def test_of_different_progress_the_later_goes_on_and_the_other_is_kept(self, game):
        common = browser_copy(at_a_choice(game))
        copy, earlier = browser_copy(step(game, choice=0)), state(game.match)
        FILE.write_text(common)
        resumed = step(in_new_kernel(), choice=1)
        later = state(resumed.match)
        for _ in range(2):
            ask(resumed, "reconcile", copy=copy)
        [other] = files("*matches/*")
        assert (state(resumed.match), saved(), state(Match.load(other))) == (later, later, earlier)
        assert "Two copies of this match held different moves" in said(resumed)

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
        assert said(resumed).startswith("The save file was damaged, so this is a new deal.")
        ask(resumed, "reconcile", copy=copy)
        assert said(resumed).startswith("The save file was damaged, but the match was recovered.")
        [damaged] = files("*damaged*")
        assert (damaged.read_text(), saved()) == (copy[:length], before)
        assert damaged.name in said(resumed)

    def test_a_damaged_format_key_is_damage_like_any_other(self, game):
        copy, before = browser_copy(game), state(game.match)
        FILE.write_text(copy.replace('"format"', '"fromat"'))
        ask(resumed := in_new_kernel(), "reconcile", copy=copy)
        [notice] = snapshot(resumed)["notices"]
        assert ("was recovered" in notice["text"], saved()) == (True, before)

    def test_a_file_that_is_left_untouched_is_not_said_to_be_restored(self, game):
        copy, before = browser_copy(game), state(game.match)
        FILE.write_text("My thesis")
        ask(resumed := in_new_kernel(), "reconcile", copy=copy)
        assert (state(resumed.match), len(snapshot(resumed)["notices"])) == (before, 1)

    def test_a_damaged_browser_copy_is_set_aside_too(self, game):
        before = state(game.match)
        assert ask(game, "reconcile", copy=browser_copy(game)[:300]) == {"isCopyTaken": False}
        assert (state(game.match), len(files("*damaged*"))) == (before, 1)

    @pytest.mark.parametrize(
        "content", ["My thesis", '{"cells": []}', '{"format": "dominoes-widget", "version": 99}']
    )
    def test_what_is_not_ours_is_left_untouched_and_play_goes_on(self, content):
        FILE.write_text(content)
        game = step(Dominoes(), 3)
        game.new_match()
        assert FILE.read_text() == content
        assert "To save in a file again, move or rename that one" in said(game)
        assert "left untouched" in ask(game, "reconcile", copy=content)["error"]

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
        assert (saved(), snapshot(game)["notices"]) == (state(game.match), [])

    @pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP, errno.EINVAL])
    def test_a_drive_without_locks_is_saved_to(self, code, monkeypatch):
        def fail(*_):
            raise OSError(code, os.strerror(code))

        monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", fail)
        game = step(Dominoes(), 2)
        assert (saved(), said(game)) == (state(game.match), "")

    def test_a_match_that_cannot_be_put_away_stays_in_the_file_until_it_can(self, game):
        before, obstacle = saved(), Path("notebook.dominoes-matches")
        obstacle.touch()
        game.new_match()
        assert (saved(), snapshot(game)["live"]["file"]) == (before, None)
        obstacle.unlink()
        step(game)
        assert saved() == state(game.match)
        assert [state(Match.load(path)) for path in files("*matches/*")] == [before]

    def test_drafts_left_by_killed_processes_are_cleared(self, game):
        Path(".0123456789ab.dominoes.tmp").touch()
        clear_drafts.cache_clear()
        in_new_kernel()
        assert files(".*.tmp") == []

    def test_a_missing_folder_is_made(self):
        game = step(Dominoes(save="new/folder/match.json"))
        assert state(Match.load("new/folder/match.json")) == state(game.match)


class TestHelpedMoves:
    def helped(self):
        assert read_summary(FILE.read_bytes(), FILE).helped == load(FILE).helped
        return load(FILE).helped

    def move(self, game):
        """Returns the place of the person's move in the history."""
        ply = len(game.match.history)
        game.play(game.legal_moves[0])
        return ply

    @pytest.mark.parametrize("hint", [Dominoes.hint, lambda game: ask(game, "hint")])
    def test_the_move_after_a_hint_is_noted_even_after_a_restart(self, game, hint):
        assert self.helped() == set()
        hint(at_a_choice(game)), hint(game)
        ply = self.move(game := in_new_kernel())
        step(game, 2)
        assert self.helped() == {ply}

    def test_so_is_one_move_for_each_that_was_taken_back(self, game):
        game.undo(), game.undo()
        plies = [self.move(game) for _ in range(3)]
        assert self.helped() == set(plies[:2])
        game.new_match(), step(game)
        assert self.helped() == set()

    def test_a_match_that_an_earlier_release_began_does_not_know(self):
        FILE.write_text((ROOT / "tests/saves/released/3-people.json").read_text())
        step(Dominoes()).undo()
        assert load(FILE).first_tries is None


def test_a_turn_sends_only_what_has_changed_in_the_save():
    game, messages = Dominoes("block", target=1000, opponents="easy", seed=1, save=FILE), []
    parts = [part["added"] for part in ask(game, "copy")["copy"]["parts"]]
    game.send = messages.append
    while game.match.round_number < 15:
        snapshot(step(game))
    for copy in (message["copy"] for message in messages if message["kind"] == "copy"):
        parts = [
            old[: new["kept"]] + new["added"] for old, new in zip(parts, copy["parts"], strict=True)
        ]
        assert len(json.dumps(copy["parts"])) < 1500
    assert "".join(parts) == FILE.read_text()
