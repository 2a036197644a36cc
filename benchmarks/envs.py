"""Steps a second with random legal actions, beside OpenSpiel, in one-round two-player Block."""

import random
import time
from collections.abc import Callable

import open_spiel.python.games.block_dominoes  # noqa: F401  (registers the game)
from open_spiel.python import rl_environment

from dominoes_widget.envs import DominoesEnv, env

from .measuring import SEED, Rows, interleaved

EPISODES = 1000
RUNS = 5


def run() -> Rows:
    random.seed(SEED)
    for measure, ours in (
        ("PettingZoo, steps a second", _pettingzoo),
        ("Gymnasium, the agent's steps a second (each includes `easy`'s reply)", _gymnasium),
    ):
        ratio, our_rate, peer_rate = interleaved(
            steps_a_second(ours), steps_a_second(open_spiel_steps), RUNS
        )
        yield measure, f"{ratio}: {our_rate:,.0f} against {peer_rate:,.0f}"


def steps_a_second(play: Callable[[], int]) -> Callable[[], float]:
    def measured() -> float:
        began = time.process_time()
        return play() / (time.process_time() - began)

    return measured


def _pettingzoo() -> int:
    environment, steps = env("block", target=1), 0
    environment.reset(seed=SEED)
    for _ in range(EPISODES):
        environment.reset()
        for _ in environment.agent_iter():
            seen, _, is_over, _, _ = environment.last()
            environment.step(None if is_over else random.choice(seen["action_mask"].nonzero()[0]))
            steps += not is_over
    return steps


def _gymnasium() -> int:
    environment, steps = DominoesEnv("block", opponents="easy", target=1), 0
    environment.reset(seed=SEED)
    for _ in range(EPISODES):
        (_, info), is_over = environment.reset(), False
        while not is_over:
            _, _, is_over, _, info = environment.step(
                random.choice(info["action_mask"].nonzero()[0])
            )
            steps += 1
    return steps


def open_spiel_steps() -> int:
    environment, steps = rl_environment.Environment("python_block_dominoes"), 0
    environment.seed(SEED)
    for _ in range(EPISODES // 5):
        seen = environment.reset()
        while not seen.last():
            legal = seen.observations["legal_actions"][seen.observations["current_player"]]
            seen = environment.step([random.choice(legal)])
            steps += 1
    return steps
