import functools
import random
import sys
from functools import partial

import pytest

from dominoes_widget import Match, autoplay, bots
from dominoes_widget.bots.players import read_player


@pytest.mark.parametrize(
    "bot",
    [
        lambda view: str(view.legal_moves[0]),
        lambda view, dice: dice.choice(view.legal_moves),
        lambda view, depth=0: view.legal_moves[depth],
        lambda view, rng=None: rng.choice(view.legal_moves),
        partial(bots.hard, samples=10),
        bots.expert,
    ],
)
def test_every_shape_of_bot_plays_and_a_seed_repeats(bot):
    first, second = (autoplay(Match(target=30, seed=1), [bot, "easy"]) for _ in range(2))
    assert first.winner is not None
    assert first.history == second.history


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda view: sys.exit(), "raised SystemExit"),
        (lambda view: None, "returned None, which is not a move"),
        (lambda view: "pass", "returned the illegal move pass"),
        (lambda: None, r"must take \(view\) or \(view, rng\)"),
        ("master", "'easy', 'greedy', 'medium', 'hard' or 'expert'"),
    ],
)
def test_a_faulty_bot_is_named(bot, cause):
    with pytest.raises(ValueError, match=cause):
        autoplay(Match(seed=1), [bot, bot])


def history_with(bot):
    return autoplay(Match(target=50, seed=1), [bot, "easy"]).history


def test_a_wrapper_is_called_by_its_own_signature():
    @functools.wraps(bots.medium)
    def wrapper(view):
        return bots.medium(view, random.Random(0))

    assert history_with(wrapper) == history_with(lambda view: bots.medium(view, random.Random(0)))


@pytest.mark.parametrize(
    "wrapper",
    [
        lambda *args, **kwargs: bots.easy(*args, **kwargs),
        lambda view, **kwargs: bots.easy(view, **kwargs),
        lambda *args: bots.easy(*args),
        lambda view, *args: bots.easy(view, *args),
        lambda view, rng: bots.easy(view, rng),
        lambda view, dice: bots.easy(view, dice),
    ],
)
def test_a_wrapper_that_passes_its_arguments_on_hands_over_the_rng(wrapper):
    assert history_with(functools.wraps(bots.easy)(wrapper)) == history_with("easy")


def test_a_wrapper_may_supply_an_argument_itself():
    def inner(view, index):
        return view.legal_moves[index]

    @functools.wraps(inner)
    def wrapper(view, index=0):
        return inner(view, index)

    assert history_with(wrapper) == history_with(lambda view: view.legal_moves[0])


def test_a_cached_bot_plays():
    assert history_with(functools.cache(bots.easy)) == history_with("easy")


def test_a_wrapper_named_as_a_level_is_not_saved_as_that_level():
    player = read_player(functools.wraps(bots.medium)(lambda view: bots.easy(view)))
    assert (player.name, player.is_level) == ("medium", False)
    assert player.seat.is_custom


@pytest.mark.parametrize(
    "source",
    [
        "def bot(view: View, rng: Random) -> Move: return easy(view, rng)",
        "@functools.cache\ndef bot(view: View, rng: Random): return easy(view, rng)",
        "def f(view: View, rng, n: N): return easy(view, rng)\nbot = functools.partial(f, n=1)",
        "class Bot:\n def __call__(self, view: View, rng): return easy(view, rng)\nbot = Bot()",
    ],
)
def test_annotations_may_name_what_is_imported_only_for_typing(source):
    # From 3.14 annotations are evaluated late, with no need to ask.
    future = "from __future__ import annotations\n" * (sys.version_info < (3, 14))
    names = {"easy": bots.easy, "functools": functools}
    exec(future + source, names)
    assert history_with(names["bot"]) == history_with("easy")
