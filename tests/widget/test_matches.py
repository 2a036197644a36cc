"""Every match is kept, and can be found again."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from dominoes_widget import Dominoes, Match
from dominoes_widget.saves import archive
from tests.playing import ROOT, state
from tests.widget.kernels import (
    ask,
    browser_copy,
    in_new_kernel,
    levels,
    listed_matches,
    said,
    step,
    table,
    to_the_end,
)

CALL = "draw-2p-100.dominoes"
FILE, PREVIOUS = Path(f"notebook.{CALL}.json"), Path(f"notebook.{CALL}.previous.json")
RELEASED = ROOT / "tests/saves/released"


def take_offer(game, index=0):
    [offers] = [notice["offers"] for notice in table(game)["notices"] if notice["offers"]]
    ask(game, "resume", match=offers[index]["match"])


class TestTheList:
    def test_new_match_puts_the_old_one_there_and_one_click_resumes_it(self):
        game = step(Dominoes(opponents="easy"), 3)
        first = state(game.match)
        game.new_match("block", 3, opponents="hard")
        second = state(step(game).match)
        current, other = listed_matches(game)
        assert (current["isCurrent"], current["settings"]) == (True, "Block to 100 for 3 players")
        assert (other["level"], other["result"], other["canDelete"]) == ("easy", "Round 1", True)
        ask(game, "resume", match=other["match"])
        assert (state(game.match), levels(game)) == (first, ["easy"])
        ask(game, "resume", match=listed_matches(game)[1]["match"])
        assert (state(in_new_kernel().match), len(listed_matches(game))) == (second, 2)
        kept = sorted(path.name for path in Path().glob("[!.]*"))
        assert kept == ["notebook.dominoes-matches", FILE.name, PREVIOUS.name]

    def test_wins_and_losses_are_counted_by_level(self):
        game, won = Dominoes(target=20), {"easy": [], "medium": []}
        for seed, level in enumerate(["easy", "medium"] * 4):
            game.new_match(opponents=level, seed=seed)
            won[level].append(to_the_end(game).winner == 0)
        assert ask(game, "matches")["matches"]["tally"] == [
            f"Against {level}: {sum(wins)} won, {4 - sum(wins)} lost" for level, wins in won.items()
        ]

    def test_a_deleted_match_is_gone_from_every_file_and_the_one_in_play_stays(self):
        game = step(Dominoes())
        game.new_match()
        current, other = listed_matches(game)
        assert "cannot be deleted" in ask(game, "delete", match=current["match"])["error"]
        assert len(ask(game, "delete", match=other["match"])["matches"]["rows"]) == 1
        assert list(Path().rglob("*.json")) == [FILE]
        assert "no longer there" in ask(game, "resume", match=other["match"])["error"]

    def test_one_deal_played_twice_is_two_matches(self):
        game = Dominoes()
        for choice in (0, -1, 0):
            game.new_match(seed=1)
            step(game, 6, choice)
        game.new_match()
        assert len(listed_matches(game)) == 3

    def test_the_notebooks_other_tables_are_listed_and_other_notebooks_are_not(self):
        step(Dominoes("block")), step(Dominoes("all-fives", save=f"other.{CALL}.json"))
        [_, block] = listed_matches(Dominoes())
        assert (block["settings"], block["canDelete"]) == ("Block to 100 for 2 players", False)

    def test_what_the_first_release_left_is_listed_and_never_written_over(self):
        shutil.copy(RELEASED / "1-table.json", PREVIOUS)
        shutil.copy(RELEASED / "1-setup.json", f"notebook.{CALL}.other-0a1b2c3d.json")
        game = step(Dominoes())
        game.new_match()
        assert {"15–90–35", "16–25"} <= {row["score"] for row in listed_matches(game)}

    def test_a_thousand_are_listed_without_replaying_one(self, monkeypatch):
        game = step(Dominoes())
        game.new_match()
        [kept] = Path().glob("*matches/*")
        data = json.loads(kept.read_text())
        for data["table"]["id"] in range(999):
            kept.with_name(f"{data['table']['id']}.json").write_text(json.dumps(data))
        monkeypatch.setattr(archive, "load", lambda path: pytest.fail(f"{path} was replayed"))
        assert len(listed_matches(game)) == 1001

    def test_files_that_are_no_saves_are_passed_over(self):
        game = step(Dominoes())
        game.new_match()
        for name, text in {"a": "{", "b": "[]", "c": '{"table": 1, "version": 2}'}.items():
            Path(f"notebook.dominoes-matches/{name}.json").write_text(text)
        assert len(listed_matches(game)) == 2


class TestHousekeeping:
    @pytest.fixture
    def named(self, monkeypatch, folder):
        """Starts a kernel in the notebook of this name."""

        def start(name):
            (folder / f"{name}.ipynb").touch()
            monkeypatch.setenv("JPY_SESSION_NAME", str(folder / f"{name}.ipynb"))
            return in_new_kernel()

        return start

    def test_previous_renamed_to_the_main_name_goes_on_and_the_browsers_is_kept(self):
        game = step(Dominoes(), 2)
        first = state(game.match)
        game.new_match()
        copy, second = browser_copy(step(game, 2)), state(game.match)
        PREVIOUS.replace(FILE)
        game = in_new_kernel()
        ask(game, "offer", copy=copy)
        assert state(game.match) == first
        assert "Two different matches" in said(game)
        take_offer(game)
        assert state(game.match) == second

    def test_an_old_browser_copy_of_a_match_that_was_put_away_changes_nothing(self):
        game = step(Dominoes())
        old = browser_copy(game)
        step(game).new_match()
        expected = state(game.match)
        ask(game := in_new_kernel(), "offer", copy=old)
        assert (state(game.match), said(game)) == (expected, "")

    def test_a_renamed_notebook_takes_over_its_save_and_its_matches(self, named):
        game = step(named("Untitled"))
        game.new_match()
        before = state(step(game).match)
        Path("Untitled.ipynb").unlink()
        game = named("mine")
        assert (state(game.match), len(listed_matches(game))) == (before, 2)
        assert "saved by the notebook Untitled, which is gone" in said(game)
        assert list(Path().glob("*Untitled*")) == []

    def test_the_save_of_a_notebook_that_is_still_there_is_not_taken(self, named):
        theirs = state(step(named("theirs")).match)
        assert state(named("mine").match) != theirs

    def test_of_several_that_could_be_meant_the_person_chooses(self, named):
        states = [state(step(named(name)).match) for name in ("a", "b")]
        Path("a.ipynb").unlink(), Path("b.ipynb").unlink()
        named("mine")
        game = named("mine")
        assert state(game.match) not in states
        take_offer(game, 1)
        assert state(named("mine").match) == states[1]
        assert state(Match.load(f"a.{CALL}.json")) == states[0]

    @pytest.mark.parametrize("deals_anew", [False, True])
    def test_renaming_both_under_a_running_kernel_loses_nothing(self, named, deals_anew):
        game = step(named("old"))
        Path("old.ipynb").unlink()
        Path(f"old.{CALL}.json").rename(f"new.{CALL}.json")
        step(game)
        if deals_anew:
            game.new_match()
        latest = state(step(game).match)
        game = named("new")
        assert (state(game.match), len(listed_matches(game))) == (latest, 1 + deals_anew)

    @pytest.mark.parametrize("renamed", ["term", "term/week"])
    def test_a_renamed_folder_is_followed(self, renamed):
        game = step(Dominoes(save="term/week/match.json"))
        Path(renamed).rename(f"{renamed} 1")
        step(game)
        [path] = Path().rglob("match.json")
        assert (state(Match.load(path)), Path(renamed).exists()) == (state(game.match), False)

    def test_a_folder_that_vanished_is_never_made_again(self):
        game = step(Dominoes(save="week/match.json"))
        shutil.rmtree("week")
        step(game).new_match()
        assert not Path("week").exists()
        assert "its folder is gone" in said(game)


def moves_and_deal(text):
    match = Match.from_json(text)
    return json.loads(text)["seed"], tuple(match.history)


class Housekeeping(RuleBasedStateMachine):
    """Whatever copies there were before the table acts, each played match is still in one."""

    def __init__(self):
        super().__init__()
        self.home = Path.cwd()
        os.chdir(tempfile.mkdtemp(dir=self.home))
        self.game, self.browser, self.backups, self.expected = in_new_kernel(), None, [], set()

    def teardown(self):
        os.chdir(self.home)

    def copies(self):
        texts = [path.read_text() for path in Path().rglob("*.json")]
        return {moves_and_deal(text) for text in [*texts, self.browser] if text}

    def acts(self, action):
        self.expected = self.copies()
        action()

    @rule(choice=st.sampled_from([0, -1]))
    def move(self, choice):
        self.acts(lambda: self.game.winner is None and step(self.game, choice=choice))

    @rule(seed=st.integers(1, 3))
    def new_match(self, seed):
        self.acts(lambda: self.game.new_match(seed=seed))

    @rule()
    def restart(self):
        self.acts(lambda: setattr(self, "game", in_new_kernel()))

    @rule()
    def browser_connects(self):
        def connect():
            assert "error" not in ask(self.game, "offer", copy=self.browser)
            self.browser = browser_copy(self.game)

        self.acts(connect)

    @rule(index=st.integers(0, 5))
    def resume(self, index):
        def click():
            rows = listed_matches(self.game)
            assert "error" not in ask(self.game, "resume", match=rows[index % len(rows)]["match"])

        self.acts(click)

    @rule(index=st.integers(0, 5), deed=st.sampled_from(["delete", "rename", "back up"]))
    def tidy(self, index, deed):
        self.expected = set()
        if paths := sorted(Path().rglob("*.json")):
            path = paths[index % len(paths)]
            self.backups.append((path, path.read_text()))
            if deed != "back up":
                path.unlink() if deed == "delete" else path.replace(FILE)

    @precondition(lambda self: self.backups)
    @rule(index=st.integers(0, 5))
    def put_back(self, index):
        self.expected = set()
        path, text = self.backups[index % len(self.backups)]
        path.write_text(text)

    @invariant()
    def no_played_match_is_lost(self):
        now = self.copies()
        for seed, moves in self.expected:
            if any(event.seat == 0 for event in moves):
                assert any((s, m[: len(moves)]) == (seed, moves) for s, m in now)


TestOneRule = Housekeeping.TestCase
TestOneRule.settings = settings(max_examples=60, stateful_step_count=30)
