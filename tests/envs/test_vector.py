"""The vector environment and batched policies, held to the readable engine."""

import copy
import random
import tracemalloc

import gymnasium
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dominoes_widget import Dominoes, Match, Rules, autoplay, bots, simulate, tournament
from dominoes_widget.bots.encoding.actions import mask_of
from dominoes_widget.envs import MOVES, DominoesEnv, as_bot, observe
from tests.playing import moments, random_rules, short_target
from tests.test_simulate import FAST, could_choose

WEIGHTS = np.random.default_rng(0).integers(1, 1000, (200, len(MOVES)))


def scrambled(observations, masks):
    """A policy whose choice a change in any entry of the observation is likely to change."""
    hashes = observations.view(np.int32).astype(np.int64) @ WEIGHTS % 1009
    return np.where(masks, hashes, -1).argmax(axis=-1)


BATCHED = as_bot(scrambled, batched=True)


def make(size, **keywords):
    return gymnasium.make_vec("Dominoes-v0", size, **keywords)


def check_moves(match, players, first=0):
    """Every move from `first` on is one that its seat's level or `BATCHED` could have chosen."""
    for ply, event in list(enumerate(match.history))[first:]:
        view, player = match.at(ply).view(event.seat), players[event.seat]
        assert event.move in ([player(view)] if callable(player) else could_choose(player, view))


def spinner_or_any(seed):
    """Random rules, with a spinner half the time, since its ends are the hardest to follow."""
    rules = random_rules(seed)
    return Rules(rules.variant, rules.players, **rules.changes | {"spinner": seed % 2 == 0})


@settings(max_examples=16)
@given(st.integers(0, 10**6))
@example(1)
def test_each_row_is_what_seat_0_sees_of_that_match(seed):
    rules, rng = spinner_or_any(seed), random.Random(seed)
    players = [BATCHED, *(rng.choice([*FAST, BATCHED]) for _ in range(rules.players - 1))]
    target = rng.choice([1, short_target(rules)])
    envs = make(3, variant=rules, opponents=players[1:], target=target)
    observations, info = envs.reset(seed=seed)
    rewards, is_over = np.zeros(3), np.zeros(3, bool)
    for step in range(40):
        assert observations in envs.observation_space
        for i in range(3):
            match = envs.unwrapped.match(i)
            assert (observations[i] == observe(match.view(0))).all()
            assert (info["action_mask"][i] == mask_of(match.legal_moves)).all()
            assert is_over[i] == (match.winner is not None)
            assert rewards[i] == is_over[i] * (1 if match.winner == 0 else -1)
            if i == 0 and (is_over[i] or step == 39):
                check_moves(match, players)
        actions = scrambled(observations, info["action_mask"])
        observations, rewards, is_over, is_cut, info = envs.step(actions)
        assert not (is_cut | info["illegal"]).any()


@pytest.mark.parametrize(
    "rules",
    [Rules("draw"), Rules("all-fives", 3, spinner=True), Rules("latin"), Rules("fives-and-threes")],
    ids=lambda rules: rules.heading(0),
)
def test_a_seed_gives_the_episodes_of_gymnasiums_own_loop(rules):
    ours, theirs = (
        make(6, variant=rules, opponents=BATCHED, vectorization_mode=mode)
        for mode in (None, "sync")
    )
    (observations, info), (expected, _) = ours.reset(seed=7), theirs.reset(seed=7)
    assert (observations == expected).all()
    is_first_episode = np.ones(6, bool)
    while is_first_episode.any():
        actions = scrambled(observations, info["action_mask"])
        *found, info = ours.step(actions)
        *expected, their_info = theirs.step(actions)
        pairs = [*zip(found, expected, strict=True)]
        for one, other in [*pairs, (info["action_mask"], their_info["action_mask"])]:
            assert one.dtype == other.dtype
            assert (one == other)[is_first_episode].all()
        observations, is_first_episode = found[0], is_first_episode & ~found[2]


def test_a_match_longer_than_the_first_log_replays():
    envs = make(2, variant="latin", target=1500)
    observations, info = envs.reset(seed=1)
    for _ in range(100):
        observations, *_, info = envs.step(info["action_mask"].argmax(axis=1))
    match = envs.unwrapped.match(-1)
    assert sum(event.tile is not None for event in match.history) > 256
    assert (observations[1] == observe(match.view(0))).all()


@pytest.mark.parametrize("opponents", ["easy", lambda view: view.legal_moves[0]])
def test_an_illegal_action_ends_an_episode_and_the_next_step_resets_it(opponents):
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        make(2, variant="block", opponents=opponents, max_episode_steps=3)
    )
    _, info = envs.reset(seed=1)
    before = envs.unwrapped.match(0)
    _, rewards, is_over, _, info = envs.step([140, info["action_mask"][1].argmax()])
    assert (rewards.tolist(), is_over.tolist()) == ([-1, 0], [True, False])
    assert (info["illegal"].tolist(), info["episode"]["r"][0]) == ([True, False], -1)
    assert (envs.unwrapped.action_masks().any(axis=1) == ~is_over).all()
    assert envs.unwrapped.match(0).history == before.history
    _, rewards, is_over, _, info = envs.step([-1, info["action_mask"][1].argmax()])
    assert (rewards.tolist(), is_over.tolist()) == ([0, 0], [False, False])
    assert envs.unwrapped.match(0).at(0).hands != before.at(0).hands
    _, _, is_over, is_cut, info = envs.step(info["action_mask"].argmax(axis=1))
    assert (is_over.tolist(), is_cut.tolist()) == ([False, False], [False, True])
    assert info["action_mask"].any(axis=1).all()


def test_seeds_a_partial_reset_and_a_copy():
    def played(envs):
        for _ in range(20):
            observations, *_ = envs.step(envs.action_masks().argmax(axis=1))
        return observations.tolist()

    envs = make(3, variant="block", target=1, render_mode="ansi")
    envs.reset(seed=[5, None, 2**100])
    assert envs.match(2).at(0).hands == Match("block", seed=2**100).hands
    assert envs.render()[1] == repr(envs.match(1).view(0))
    twin, first = copy.deepcopy(envs), played(envs)
    envs.reset(seed=[5, None, 2**100])
    assert first == played(twin) == played(envs)
    observations, _ = envs.reset(seed=9, options={"reset_mask": np.array([False, True, False])})
    assert observations[::2].tolist() == first[::2]
    assert envs.match(1).at(0).hands == Match("block", seed=10).hands


def test_memory_does_not_grow_with_the_steps():
    envs, used = make(200, variant="block", target=1), []
    _, info = envs.reset(seed=1)
    tracemalloc.start()
    for _ in range(2):
        for _ in range(50):
            *_, info = envs.step(info["action_mask"].argmax(axis=1))
        used.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert used[1] - used[0] < 200 * 50  # under a byte for each step of each environment


@settings(max_examples=16)
@given(st.integers(0, 10**6))
def test_in_simulate_a_batched_policy_chooses_as_it_does_from_a_view(seed):
    rules, rng = spinner_or_any(seed), random.Random(seed)
    players = [BATCHED, *(rng.choice([BATCHED, "medium"]) for _ in range(rules.players - 1))]
    match = Match(rules, target=short_target(rules), seed=seed)
    view = rng.choice([each.view(0) for each in moments(match) if not each.outcome])
    for start, first in (rules, 0), (view, len(view.history)):
        opener = rng.choice([None, 0]) if start is rules else None
        rounds = simulate(start, players, 600, seed=seed, opener=opener)
        for row in 0, 599:
            check_moves(rounds.match(row), players, first)
            expected = rounds.match(row).rounds_frame().drop(columns="round")
            assert rounds.to_frame().iloc[[row]].reset_index(drop=True).equals(expected)


def test_a_batched_policy_is_asked_about_many_rounds_at_once():
    sizes = []

    def first(observations, masks):
        sizes.append(len(observations))
        return masks.argmax(axis=1)

    simulate("block", [as_bot(first, batched=True), "easy"], 5000, seed=1)
    assert len(sizes) < 40 < 5000 < sum(sizes)


def test_a_batched_policy_plays_wherever_a_bot_does():
    one_by_one = autoplay(Match("block", seed=1), [as_bot(scrambled), bots.easy])
    assert autoplay(Match("block", seed=1), [BATCHED, "easy"]).history == one_by_one.history
    game = Dominoes("block", opponents=BATCHED, seed=1, save=False)
    game.play(game.legal_moves[0])
    assert game.match.played_by[1] == "scrambled"
    result = tournament({"mine": BATCHED}, "block", matches=2, seed=1, jobs=1, against="easy")
    assert result.to_frame().loc["mine", "faults"] == 0


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (lambda _, masks: masks.argmax(), r"must have the shape \(\d+,\).* not \(\)"),
        (lambda _, masks: masks, r"must have the shape \(\d+,\).* not \(\d+, 142\)"),
        (lambda _, masks: masks.argmax(axis=1) / 1, "whole number"),
        (lambda _, masks: masks.argmin(axis=1), "illegal (action|move)"),
        (lambda _, masks: masks.fill(1) or [140] * len(masks), "illegal (action|move)"),
        (lambda _, masks: [-1] * len(masks), "illegal action -1|index into MOVES"),
        (lambda _, masks: 1 / 0, "raised ZeroDivisionError"),
    ],
)
def test_a_policy_that_goes_wrong_is_named_with_the_cause(policy, words):
    bot, words = as_bot(policy, batched=True), f"The bot policy .*({words})"
    envs = make(50, variant="block", opponents=bot)

    def play():
        envs.reset(seed=1)
        envs.step(envs.action_masks().argmax(axis=1))

    with pytest.raises(ValueError, match=words):
        play()
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step(np.zeros(50, int))
    with pytest.raises(ValueError, match=words):
        simulate("block", [bot, bot], 50)
    with pytest.raises(ValueError, match=words):
        autoplay(Match("block"), [bot, bot])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda envs: envs.step(3), r"shape \(2,\)"),
        (lambda envs: envs.step([1, [2]]), "whole number"),
        (lambda envs: envs.step([0, 142]), "index into MOVES"),
        (lambda envs: envs.match(2), "i must be"),
        (lambda envs: envs.reset(seed=[1]), "must have 2"),
        (lambda envs: envs.reset(options={"reset_mask": [0, 1]}), "booleans"),
        (lambda envs: make(0), "num_envs must be"),
        (lambda envs: make(2, opponents="person"), "no seat for a person"),
        (lambda envs: as_bot(scrambled, batched="no"), "batched must be True or False"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(call, words):
    envs = make(2)
    envs.reset(seed=1)
    with pytest.raises(ValueError, match=words):
        call(envs)
    single = DominoesEnv()
    assert (single.reset(seed=1)[1]["action_mask"] == envs.action_masks()[0]).all()
