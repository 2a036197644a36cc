"""sb3-contrib's MaskablePPO on `DominoesEnv`, then in a tournament through `as_bot`."""

import time

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from dominoes_widget import tournament
from dominoes_widget.envs import DominoesEnv, as_bot

from .measuring import SEED, Rows, share

STEPS = (0, 2**16, 2**18)
MATCHES = 200


def run() -> Rows:
    torch.set_num_threads(1)
    rounds = make_vec_env(lambda: DominoesEnv("block", 2, "greedy", target=1), 32, SEED)
    model = MaskablePPO(
        "MlpPolicy", rounds, 1e-3, n_steps=128, batch_size=512, n_epochs=4, gamma=1, seed=SEED
    )
    spent = 0.0
    for steps in STEPS:
        began = time.process_time()
        if steps:
            model.learn(steps - model.num_timesteps, reset_num_timesteps=False)
        spent += time.process_time() - began
        measure = f"Block matches won against greedy, after {steps:,} steps ({spent:.0f} CPU s)"
        yield measure, _strength(model)


def _strength(model: MaskablePPO) -> str:
    policy = model.policy
    bot = as_bot(lambda seen, mask: policy.predict(seen, action_masks=mask, deterministic=True)[0])
    result = tournament({"ppo": bot}, "block", 2, MATCHES, SEED, None, 1, against="greedy")
    if result.faults:
        raise RuntimeError(result.faults[0])
    return share(*result.to_frame().loc["ppo", ["win_rate", "low", "high"]])
