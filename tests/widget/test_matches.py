"""Every match is kept, and can be found again."""

import json
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from dominoes_widget import Dominoes, Match, Replay, hosts, odds, saved_matches
from dominoes_widget.saves import copies
from tests.playing import ROOT, state
from tests.widget.disks import ignore_case
from tests.widget.kernels import (
    ask,
    browser_copy,
    in_new_kernel,
    levels,
    listed_matches,
    offers,
    said,
    snapshot,
    step,
    step_until,
    to_the_end,
)

CALL = "draw-2p-100.dominoes"
FILE = Path(f"notebook.{CALL}.json")
PARTNERS = ["easy", "person", "easy"]
RELEASED = ROOT / "tests/saves/released"


@pytest.fixture
def named(monkeypatch):
    """Starts a kernel in the notebook of this name."""

    def start(name, **call):
        Path(f"{name}.ipynb").touch()
        monkeypatch.setenv("JPY_SESSION_NAME", str(Path(f"{name}.ipynb").absolute()))
        return in_new_kernel(**call)

    return start


def take_offer(game):
    [offer] = offers(game)
    assert ask(game, "resume", match=offer) == {}
    return game


def tally(game):
    return ask(game, "matches")["matches"]["tally"]


def disk():
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path().rglob("*.json")}


def saved_states():
    return [state(Match.load(path)) for path in saved_matches()["path"]]


class TestTheList:
    def test_new_match_puts_the_old_one_there_and_one_click_resumes_it(self):
        game = step(Dominoes(opponents="easy"), 3)
        first = state(game.match)
        game.new_match("block", 3, opponents="hard")
        second = state(step(game).match)
        current, other = listed_matches(game)
        assert (current["isCurrent"], current["settings"]) == (True, "Block to 100 for 3 players")
        assert (other["players"], other["result"]) == ("against easy", "Round 1")
        ask(game, "resume", match=other["match"])
        assert (state(game.match), levels(game)) == (first, ["easy"])
        assert listed_matches(game)[0]["savedAt"] == other["savedAt"]
        ask(game, "resume", match=listed_matches(game)[1]["match"])
        assert (state(in_new_kernel().match), len(listed_matches(game))) == (second, 2)
        assert sorted(map(str, Path().glob("[!.]*"))) == ["notebook.dominoes-matches", FILE.name]

    def test_a_cell_gets_the_same_list(self, named):
        done = to_the_end(named("a", target=5, opponents="easy")).match
        going = step(named("b", variant="block", players=3)).match
        named("c")
        frame = saved_matches()
        assert frame.drop(columns=["saved", "path"]).astype(object).to_numpy()[1].tolist() == [
            *("a", "draw", 2, 5, ("person", "easy"), done.scores, done.winner)
        ]
        assert frame["saved"].is_monotonic_decreasing
        assert (len(frame), frame["winner"].isna()[0]) == (2, True)
        assert Replay(frame["path"][0]).match.hands == going.at(0).hands
        with pytest.raises(ValueError, match="is not a folder"):
            saved_matches("nowhere")

    def test_an_empty_folder_gives_the_columns(self):
        assert " ".join(saved_matches(".")) == (
            "saved notebook variant players target played_by scores winner path"
        )

    def test_wins_and_losses_are_counted_by_level(self):
        game, won = Dominoes("block", target=5), {"easy": [], "medium": []}
        for seed, level in enumerate(["easy", "medium"] * 4):
            game.new_match(opponents=level, seed=seed)
            won[level].append(to_the_end(game).winner == 0)
        assert tally(game) == [
            f"Against {level}: {sum(wins)} won, {4 - sum(wins)} lost" for level, wins in won.items()
        ]

    def test_another_notebooks_are_marked_and_shown_on_request_until_it_is_gone(self, named):
        to_the_end(named("theirs", target=5))
        step(named("mine", variant="block"))
        game = named("mine")
        for is_there in (True, False):
            rows = [(row["notebook"], row["isElsewhere"]) for row in listed_matches(game)]
            assert rows == [("", False), ("", False), ("theirs", is_there)]
            assert len(tally(game)) == 1
            Path("theirs.ipynb").unlink(missing_ok=True)

    def test_what_the_releases_left_is_listed_once_and_never_written_over(self):
        shutil.copy(RELEASED / "1-table.json", f"notebook.{CALL}.previous.json")
        shutil.copy(RELEASED / "1-setup.json", f"notebook.{CALL}.other-0a1b2c3d.json")
        Path("notebook.dominoes-matches").mkdir()
        for path in (FILE, "notebook.dominoes-matches/old.json"):
            shutil.copy(RELEASED / "2-house-rules.json", path)
        before = disk()
        game = Dominoes()
        assert disk() == before
        step(game).new_match()
        assert [row["notebook"] for row in listed_matches(game)] == [""] * 4
        assert {"15–90–35", "16–25"} <= {row["score"] for row in listed_matches(game)}

    def test_a_match_that_ends_before_the_person_moves_is_kept(self):
        game = Dominoes(Match.setup("block", ["6-5", "1-0"], "1-1", 1, target=5), save=True)
        assert (game.winner, tally(game)) == (1, ["Against medium: 0 won, 1 lost"])
        game.new_match()
        assert tally(game) == ["Against medium: 0 won, 1 lost"]

    def test_a_sampled_match_is_listed_in_its_own_round(self):
        view = step_until(Dominoes(seed=1), lambda match: match.round_number == 3).match.view(0)
        game = step(Dominoes(odds(view).sample(seed=1, as_matches=True)[0], save=True))
        game.new_match()
        assert listed_matches(game)[1]["result"] == "Round 3"

    def test_the_list_replays_no_match_that_a_table_wrote(self, monkeypatch):
        game = step(Dominoes())
        game.new_match()
        monkeypatch.setattr(copies, "read_save", lambda *_: pytest.fail("replayed"))
        assert len(listed_matches(game)) == 2

    def test_stray_huge_and_damaged_files_are_skipped_and_left_alone(self):
        game = step(Dominoes(seed=1, save=True))
        illegal = FILE.read_text().replace('"rounds": [\n  "', '"rounds": [\n  "pass ')
        game.new_match()
        strays = {"a": "{", "b": "[]", "c": illegal, "d": " " * 6_000_000, "e": "[" * 100_000}
        for name, text in strays.items():
            for place in (".", "notebook.dominoes-matches"):
                Path(place, f"{name}.json").write_text(text)
        Path("folder.json").mkdir()
        assert (len(listed_matches(in_new_kernel())), len(saved_matches())) == (2, 1)
        assert all(Path(f"{name}.json").read_text() == text for name, text in strays.items())


class TestOnlyDeleteRemoves:
    def test_a_deleted_match_is_gone_from_every_file_and_the_one_in_play_stays(self):
        game = step(Dominoes())
        shutil.copy(FILE, "backup.json")
        step(game).new_match()
        current, other = listed_matches(game)
        assert "cannot be deleted" in ask(game, "delete", match=current["match"])["error"]
        assert len(ask(game, "delete", match=other["match"])["matches"]["rows"]) == 1
        assert list(disk()) == [FILE]
        assert "removed since" in ask(game, "resume", match=other["match"])["error"]

    def test_another_calls_match_is_deleted_and_no_table_or_browser_brings_it_back(self):
        old = to_the_end(Dominoes("block", target=5))
        copy, game = browser_copy(old), Dominoes()
        ask(game, "delete", match=listed_matches(game)[1]["match"])
        again = in_new_kernel("block", target=5)
        ask(again, "reconcile", copy=copy)
        assert (again.winner, old.winner, len(saved_matches())) == (None, None, 0)

    def test_a_table_whose_match_is_deleted_deals_anew_and_says_so(self):
        old, game = step(Dominoes("block")), Dominoes()
        row = listed_matches(game)[1]
        assert row["tableIn"] == "notebook"
        ask(game, "delete", match=row["match"])
        assert not any(event.seat == 0 for event in old.match.history)
        assert "was deleted" in said(old)

    def test_a_file_opened_in_the_archive_keeps_every_match(self):
        step(Dominoes()).new_match()
        game, played = Dominoes(save=saved_matches()["path"][0]), []
        for _ in range(2):
            played.insert(0, state(step(game).match))
            game.new_match()
        assert saved_states() == played

    def test_opening_a_result_writes_nothing_and_playing_on_makes_another_match(self):
        game = to_the_end(Dominoes(target=40, seed=1, save=True))
        result, record = state(game.match), tally(game)
        game.new_match(seed=2)
        going, before, copy = state(step(game).match), disk(), browser_copy(game)
        ask(game, "resume", match=listed_matches(game)[1]["match"])
        assert (state(game.match), disk(), browser_copy(game)) == (result, before, copy)
        assert (len(listed_matches(game)), tally(game)) == (2, record)
        game.undo()
        assert (saved_states(), tally(game)) == ([state(game.match), going, result], record)
        assert tally(to_the_end(game)) == record
        assert listed_matches(game)[0]["players"].endswith("played again, so not counted")

    def test_match_save_puts_away_what_a_table_played_in_that_file(self):
        played = state(step(Dominoes(save="ours.json")).match)
        for seed in (1, 2):
            Match(seed=seed).save("ours.json")
        assert sorted(saved_states(), key=str) == sorted([played, state(Match(seed=2))], key=str)

    def test_undo_at_once_takes_a_result_back(self):
        game = to_the_end(Dominoes(target=40, seed=1, save=True))
        game.undo()
        assert saved_states() == [state(game.match)]

    def test_a_rename_that_changes_only_the_case_loses_nothing(self, named, monkeypatch):
        ignore_case(monkeypatch)
        game = step(named("play"))
        game.new_match()
        before = state(step(game).match)
        Path("play.ipynb").rename("Play.ipynb")
        game = named("Play")
        assert (state(game.match), said(game)) == (before, "")
        step(game).new_match()
        assert [row["notebook"] for row in listed_matches(game)] == [""] * 3

    def test_another_save_put_in_the_files_place_goes_on_and_the_browsers_is_kept(self):
        game = step(Dominoes(), 2)
        first = state(game.match)
        game.new_match()
        copy, second = browser_copy(step(game, 2)), state(game.match)
        next(Path().glob("*matches/*")).replace(FILE)
        ask(game := in_new_kernel(), "reconcile", copy=copy)
        assert state(game.match) == first
        assert "Two different matches" in said(game)
        assert state(take_offer(game).match) == second

    def test_an_old_browser_copy_of_a_match_that_was_put_away_changes_nothing(self):
        game = step(Dominoes())
        old = browser_copy(game)
        step(game).new_match()
        expected = state(game.match)
        ask(game := in_new_kernel(), "reconcile", copy=old)
        assert (state(game.match), said(game)) == (expected, "")


class TestWhoseMatch:
    @pytest.mark.parametrize("is_gone", [True, False])
    def test_another_notebooks_is_offered_and_no_file_is_moved(self, named, is_gone):
        game = step(named("Untitled"))
        game.new_match("block")
        theirs, files = state(step(game).match), disk()
        if is_gone:
            Path("Untitled.ipynb").unlink()
        game = named("mine")
        assert (state(game.match) != theirs, files.items() <= disk().items()) == (True, True)
        assert "An unfinished match is saved under the name Untitled: Block at 0–0" in said(game)
        assert said(take_offer(game)) == ""
        assert (state(named("mine").match), len(listed_matches(game))) == (theirs, 2)

    def test_an_offer_goes_once_it_is_dismissed_or_passed_over(self, named):
        step(named("theirs"))
        ask(game := named("a"), "dismiss", key=snapshot(game)["notices"][0]["key"])
        assert (offers(named("a")), offers(step(named("b")))) == ([], [])

    def test_a_renamed_notebook_is_offered_its_own_before_a_newer_one(self, named):
        ours = state(step(named("old")).match)
        step(named("other")), Path("old.ipynb").unlink()
        game = take_offer(named("new"))
        assert state(game.match) == ours
        step(game)
        assert not named("old")._session.save.is_played  # a new notebook of that name

    def test_a_file_left_behind_is_not_offered_once_its_match_has_gone_on(self, named):
        step(named("old", target=30)), Path("old.ipynb").unlink()
        to_the_end(take_offer(named("new", target=30))).new_match()
        assert offers(named("other", target=30)) == []

    def test_a_renamed_save_is_offered_and_left_as_it_is(self):
        before = state(step(Dominoes()).match)
        FILE.rename("backup.json")
        game = take_offer(in_new_kernel())
        assert state(game.match) == before
        step(game)
        assert state(Match.load("backup.json")) == before

    def test_a_renamed_duplicate_leaves_the_original_its_table(self, named):
        ours = state(step(named("play")).match)
        copy = step(named("play-Copy1"))
        Path("play-Copy1.ipynb").rename("mine.ipynb")
        step(copy)
        assert state(named("play").match) == ours

    def test_wins_and_losses_are_the_folders_by_person(self, named):
        wins = [to_the_end(named(name, target=5)).winner == 0 for name in "abc"]
        ana = to_the_end(named("d", target=5, names=["Ana", None])).winner == 0
        Path("a.ipynb").rename("renamed.ipynb")
        assert tally(named("renamed", target=5)) == [
            f"Against medium: {sum(wins)} won, {3 - sum(wins)} lost",
            f"Ana against medium: {ana:d} won, {not ana:d} lost",
        ]

    def test_a_match_resumed_from_another_table_moves_and_can_be_brought_back(self, named):
        first = step(named("a", opponents="easy", coach=True))
        second = named("b", opponents="greedy")
        copy, latest = browser_copy(step(first)), state(first.match)  # later than the offer
        assert listed_matches(second)[1]["tableIn"] == "a"
        assert state(take_offer(second).match) == latest != state(first.match)
        assert "was resumed at another table, so this is a new deal" in said(first)
        assert (levels(second), snapshot(second)["live"]["isCoached"]) == (["easy"], False)
        ask(first, "reconcile", copy=copy)
        assert (saved_states(), state(first.match) != latest) == ([latest], True)

        ask(first, "resume", match=listed_matches(first)[1]["match"])
        assert state(first.match) == latest != state(second.match)
        Path(f"a.{CALL}.json").unlink()
        ask(again := named("a"), "reconcile", copy=copy)
        assert state(again.match) == latest

    def test_a_solo_table_is_offered_its_own_match_and_not_the_one_for_two(self, named):
        alone = state(step(named("old")).match)
        together = state(step(named("old", opponents="person")).match)
        Path("old.ipynb").rename("new.ipynb")
        assert state(take_offer(named("new")).match) == alone
        assert offers(named("another")) != offers(game := named("new", opponents="person"))
        assert state(take_offer(game).match) == together

    def test_a_file_that_is_named_opens_as_it_is(self):
        game = step(Dominoes())
        shutil.copy(FILE, "backup.json")
        then, _ = state(game.match), step(game)
        before, backup = disk(), Dominoes(save="backup.json")
        assert (state(backup.match), disk()) == (then, before)

    @pytest.mark.skipif(sys.platform == "win32", reason="A folder in use cannot be moved.")
    def test_a_kernel_follows_its_own_folder(self, named, folder, monkeypatch):
        Path("week").mkdir(), monkeypatch.chdir("week")
        game = step(named("play"))
        (folder / "week").rename(folder / "done")
        assert (saved_states(), said(game)) == ([state(game.match)], "")
        assert [state(step(game).match)] == saved_states()
        assert [path.name for path in folder.iterdir()] == ["done"]

    def test_a_folder_that_vanished_is_never_made_again(self):
        game = step(Dominoes(save="week/match.json"))
        older = browser_copy(game)
        shutil.rmtree("week")
        ask(step(game), "reconcile", copy=older)
        game.new_match()
        assert not Path("week").exists()
        assert "its folder is gone" in said(game)

    @pytest.mark.parametrize("session_name", ["{folder}/", ""], ids=["nbclassic", "papermill"])
    def test_kernels_that_do_not_know_their_notebook_share_nothing(
        self, session_name, folder, monkeypatch
    ):
        def start():
            hosts.kernel_label.cache_clear()
            return in_new_kernel()

        monkeypatch.setenv("JPY_SESSION_NAME", session_name.format(folder=folder))
        monkeypatch.setattr(hosts, "running_shell", lambda: SimpleNamespace(user_ns={}, kernel=1))
        Path("a.ipynb").touch(), Path("b.ipynb").touch()
        start()
        assert disk() == {}
        first = step(start())
        before = state(first.match)
        second = step(start())
        assert (state(first.match), saved_states()) == (before, [state(second.match), before])
        latest = state(second.match)
        assert state(take_offer(start()).match) == latest


@pytest.mark.parametrize(
    "name", ["1-table.json", "2-house-rules.json", "3-people.json", "4-coached.json"]
)
def test_an_old_match_keeps_its_identity_in_a_file_and_in_the_browser(name):
    text = (RELEASED / name).read_text()
    game = Dominoes()
    ask(game, "reconcile", copy=text)
    assert game.match.history == Match.from_json(text).history
    assert game.match.played_by == Match.from_json(text).played_by
    Path("old.json").write_text(text)
    step(game)
    assert saved_states() == [state(game.match)]
    assert json.loads(text)["table"].get("id") in (
        None,
        json.loads(FILE.read_text())["table"]["id"],
    )


@pytest.mark.parametrize("place", ["file", "browser"])
def test_version_3s_match_between_people_goes_on_at_the_call_that_made_it(place, folder):
    text, call = (RELEASED / "3-people.json").read_text(), {"players": 4, "teams": True}
    old = folder / "notebook.draw-4p-100-teams.dominoes.json"
    if place == "file":
        old.write_text(text)
        assert Dominoes(**call, opponents="hard").scores == (0, 0, 0, 0)
    former = text if place == "browser" else None
    everybody, partners = (Dominoes(**call, opponents=o) for o in ("person", PARTNERS))
    for game in (everybody, partners):
        assert ask(game, "copy")["copy"]["formerKey"] == f"dominoes-widget:{old}"
        ask(game, "reconcile", copy=None, former=former)
    assert (everybody.scores, partners.scores) == ((0, 0, 0, 0), (39, 0, 39, 0))
