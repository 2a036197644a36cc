import copy
import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import turn_based_aec_to_parallel, wrappers

from dominoes_widget import Match, Move, Rules, autoplay, tournament
from dominoes_widget.envs import MOVES, DominoesEnv, as_bot, env, observe
from tests.playing import random_rules

# Each game once, between them with each number of seats and each house rule; then drawn rules.
RULE_SETS = [
    Rules("draw", 3, spinner=True),
    Rules("block", 4, teams=True),
    Rules("all-fives", spinner=True),
    *map(Rules, ["fives-and-threes", "latin", "puerto-rican", "jamaican"]),
    *map(random_rules, range(5)),
]


def under_rules(rule_sets):
    return pytest.mark.parametrize("rules", rule_sets, ids=lambda rules: rules.heading(0))


under_all_rules, under_some_rules = under_rules(RULE_SETS), under_rules(RULE_SETS[::3])


def lowest(observation, mask):
    return np.flatnonzero(mask)[0]


def test_actions_keep_their_numbers():
    known = {0: "0-0", 27: "6-6", 29: "1-0@start", 81: "6-4@end", 84: "0-0@top", 139: "6-6@bottom"}
    known |= {140: "draw", 141: "pass"}
    assert {action: str(MOVES[action]) for action in known} == known
    assert len(MOVES) == len(set(MOVES)) == 142


@under_some_rules
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # about dicts as observations
def test_the_ecosystems_own_checks(rules):
    api_test(env(rules, target=30), num_cycles=100)
    seed_test(lambda: env(rules, target=30), num_cycles=50)
    check_env(gymnasium.make("Dominoes-v0", variant=rules).unwrapped, skip_render_check=True)


@under_all_rules
def test_an_episode_is_the_match_of_its_seed_as_each_seat_sees_it(rules):
    aec, match, rng, rewards = env(rules), Match(rules, seed=3), random.Random(0), {}
    aec.reset(seed=3)
    for agent in aec.agent_iter():
        seen, rewards[agent], is_over, _, info = aec.last()
        view = match.view(aec.possible_agents.index(agent))
        assert (seen["observation"] == observe(view)).all()
        assert aec.observation_space(agent).contains(seen)
        assert {MOVES[i] for i in np.flatnonzero(seen["action_mask"])} == set(view.legal_moves)
        assert (info, is_over) == ({}, match.winner is not None)
        if is_over:
            aec.step(None)
            continue
        match.play(move := rng.choice(view.legal_moves))
        aec.step(MOVES.index(move))
        if match.outcome and match.winner is None:
            match.next_round()
    [winners] = [side for side in match.sides if match.winner in side]
    assert rewards == {f"player_{s}": 1 if s in winners else -1 for s in range(match.players)}


@under_some_rules
def test_seat_0_plays_the_match_that_its_policy_would_as_a_bot(rules):
    single = DominoesEnv(rules, opponents="greedy")
    (observation, _), is_over, total = single.reset(seed=5), False, 0
    while not is_over:
        action = lowest(observation, single.action_masks())
        observation, reward, is_over, *_ = single.step(action)
        total += reward
    same = autoplay(Match(rules, seed=5), [as_bot(lowest)] + ["greedy"] * (rules.players - 1))
    assert single.match.history == same.history
    assert total == (1 if same.winner == 0 else -1)


def test_a_match_that_ends_before_seat_0_moves_is_dealt_again():
    def is_over_at_once(seed):
        match = Match("block", target=1, seed=seed)
        opener = match.turn
        match.play(match.legal_moves[0])
        return opener == 1 and match.winner is not None

    single = DominoesEnv("block", target=1)
    single.reset(seed=next(filter(is_over_at_once, range(10_000))))
    assert single.action_masks().any()


def test_an_illegal_action_ends_the_episode_and_a_number_that_is_no_action_is_refused():
    aec, single = env("block", 3), DominoesEnv("block")
    aec.reset(seed=1)
    single.reset(seed=1)
    for each in (aec, single):
        for wrong in (-1, len(MOVES), 1.0, "draw", None):
            with pytest.raises(ValueError, match="index into MOVES"):
                each.step(wrong)
    offender, draw = aec.agent_selection, MOVES.index(Move("draw"))
    aec.step(draw)
    assert aec.rewards == {**dict.fromkeys(aec.agents, 0), offender: -1}
    assert all(aec.terminations.values())
    _, reward, is_over, is_cut, info = single.step(draw)
    assert (reward, is_over, is_cut, info["illegal"]) == (-1, True, False, True)
    assert not info["action_mask"].any()
    assert not aec.last()[0]["action_mask"].any()
    with pytest.raises(gymnasium.error.ResetNeeded):
        single.step(0)


def test_the_action_that_opens_a_round_is_illegal_once_a_tile_is_laid():
    aec = env("block", 2)
    aec.reset(seed=1)
    aec.step(aec.last()[0]["action_mask"].argmax())
    offender, tile = aec.agent_selection, MOVES[aec.last()[0]["action_mask"].argmax()].tile
    aec.step(MOVES.index(Move(tile)))
    assert aec.rewards[offender] == -1


def last_steps(aec, before_step=lambda: None):
    """Plays an episode out, and gives each agent's last reward, termination and truncation."""
    ends = {}
    for agent in aec.agent_iter(5000):
        before_step()
        seen, *end, _ = aec.last()
        assert seen["action_mask"].any() != any(end[1:])
        aec.step(None if any(end[1:]) else lowest(None, seen["action_mask"]))
        ends[agent] = tuple(end)
    assert aec.agents == []
    return ends


@pytest.mark.parametrize("cut", [["player_1"], ["player_0", "player_1", "player_2"]])
def test_a_truncation_by_a_wrapper_ends_the_episode(cut):
    aec = wrappers.OrderEnforcingWrapper(env("block", 3))
    aec.reset(seed=1)

    def limit():
        if len(aec.match.history) == 4:
            aec.unwrapped.truncations.update({agent: True for agent in cut if agent in aec.agents})

    assert last_steps(aec, limit) == dict.fromkeys(aec.possible_agents, (0, False, True))
    assert 4 <= len(aec.match.history) <= 6


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_pettingzoos_own_wrappers():
    aec = wrappers.TerminateIllegalWrapper(env("block", target=1), illegal_reward=-5)
    aec = wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(aec))
    api_test(aec, num_cycles=50)
    aec.reset(seed=1)
    offender = aec.agent_selection
    aec.step(MOVES.index(Move("draw")))
    assert last_steps(aec)[offender] == (-5, True, True)

    several = wrappers.MultiEpisodeEnv(env("block", target=1), 3)
    several.reset(seed=1)
    assert sorted(last_steps(several).values()) == [(-1, True, False), (1, True, False)]
    assert several.match.at(0).hands == Match("block", seed=3).hands

    parallel = turn_based_aec_to_parallel(env("block", target=1))
    seen, _ = parallel.reset(seed=1)
    while parallel.agents:
        actions = {agent: seen[agent]["action_mask"].argmax() for agent in parallel.agents}
        seen, rewards, *_ = parallel.step(actions)
    assert sorted(rewards.values()) == [-1, 1]


@pytest.mark.parametrize("limit", [3, 1000])
def test_gymnasiums_own_wrappers(limit):
    single = gymnasium.make("Dominoes-v0", variant="block", target=1, max_episode_steps=limit)
    single = gymnasium.wrappers.RecordEpisodeStatistics(single)
    single = gymnasium.wrappers.Autoreset(gymnasium.wrappers.FrameStackObservation(single, 2))
    masks, is_over, is_cut = single.get_wrapper_attr("action_masks"), False, False
    single.reset(seed=1)
    while not (is_over or is_cut):
        _, reward, is_over, is_cut, info = single.step(lowest(None, masks()))
    assert (is_cut, abs(reward), info["episode"]["r"]) == (limit == 3, is_over, reward)
    assert info["action_mask"].any() == is_cut
    assert single.step(0)[-1]["action_mask"].any()


def test_a_games_name_gives_its_usual_seats():
    for each in env("latin"), DominoesEnv("latin"):
        each.reset(seed=1)
        assert each.match.rules == Rules("latin", 4, teams=True)


def test_a_match_says_who_played():
    single, aec = DominoesEnv("block", 3, ["easy", as_bot(lowest)]), env()
    single.reset(seed=1)
    aec.reset(seed=1)
    assert single.match.names == single.match.played_by == ("agent", "easy", "lowest")
    assert (aec.match.names, aec.match.played_by) == (("player_0", "player_1"), ("agent",) * 2)


def test_pictures():
    render_test(lambda render_mode: env("block", target=1, render_mode=render_mode), {"svg": len})
    check_env(gymnasium.make("Dominoes-v0").unwrapped)
    aec = env("all-fives", 4, spinner=True, render_mode="rgb_array")
    aec.reset(seed=1)
    empty = aec.render()
    for _ in range(15):
        aec.step(lowest(None, aec.last()[0]["action_mask"]))
    assert (aec.render().shape, empty.dtype) == (empty.shape, np.uint8)
    assert (aec.render() != empty).mean() > 0.02
    single = DominoesEnv(render_mode="svg")
    single.reset(seed=1)
    assert single.render() == single.match.view(0).picture()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_alike(clone):
    single, aec = DominoesEnv(), env()
    for each in (single, aec):
        each.reset(seed=1)
        twin = clone(each)
        each.reset()
        twin.reset()
        assert each.match.hands == twin.match.hands != Match(seed=1).hands


def test_a_policy_enters_a_tournament():
    field = {"sound": as_bot(lambda _, mask: mask.argmax()), "blind": as_bot(lambda _, mask: 140)}
    result = tournament(field, "block", matches=4, seed=1, jobs=1, against="easy")
    assert dict(result.to_frame()["faults"]) == {"sound": 0, "blind": 4}
    assert result.faults[0].error.startswith("returned the illegal move draw")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: env("block", 2, teams=True), "four players"),
        (lambda: DominoesEnv(Rules("latin"), 2), "These Rules have players=4"),
        (lambda: env(render_mode="png"), "render_mode must be"),
        (lambda: DominoesEnv(players=3, opponents=["easy"]), "2 other seats"),
        (lambda: DominoesEnv(opponents="person"), "no seat for a person"),
        (lambda: DominoesEnv(opponents="best"), "not a bot"),
        (lambda: DominoesEnv(opponents=len).reset(seed=1), "The bot len raised TypeError"),
        (lambda: as_bot("model"), "function of"),
        (lambda: observe(Match()), "Pass a View"),
    ],
)
def test_wrong_arguments(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
