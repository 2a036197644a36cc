"""The vector environment and batched policies, beside one at a time and OpenSpiel, by CPU time.

A step counts only if it makes a move, so the steps that only reset an environment are left out.
"""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import nbformat
import numpy as np

from dominoes_widget import Rules, simulate
from dominoes_widget.envs import DominoesEnv, as_bot
from dominoes_widget.simulation.intervals import share_interval

from .envs import open_spiel_steps, steps_a_second
from .measuring import SEED, Rows, cpu_seconds, interleaved, share

ENVS, STEPS, RUNS, MATCHES = 2048, 100, 5, 10_000
LESSON = Path(__file__).parents[1] / "notebooks" / "6-learn-by-playing.ipynb"
GAMES = Rules("block"), Rules("draw"), Rules("latin"), Rules("all-fives", spinner=True)
_PEAK = """
import resource, gymnasium, dominoes_widget.envs
envs = gymnasium.make_vec("Dominoes-v0", 4096, variant="all-fives", spinner=True)
_, info = envs.reset(seed=1)
for steps in 200, 1800:
    for _ in range(steps):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""


def run() -> Rows:
    early, late = subprocess.check_output([sys.executable, "-c", _PEAK], text=True).split()
    yield "Peak memory with 4,096 environments, after 200 and 2,000 steps", f"{early} and {late} MB"
    for rules in GAMES:
        ratio, many, one = interleaved(partial(_vector, rules), partial(_single, rules), RUNS)
        measure = f"{rules.title}{rules.house_rules}, against `medium`: steps a second"
        yield f"{measure}, to `DominoesEnv`'s", f"{ratio}: {many:,.0f} against {one:,.0f}"

    ours = partial(_vector, Rules("block"), opponents="easy", target=1)
    ratio, many, peer = interleaved(ours, steps_a_second(open_spiel_steps), RUNS)
    measure = "One-round Block: steps a second (each includes `easy`'s reply), to OpenSpiel's"
    yield measure, f"{ratio}: {many:,.0f} against {peer:,.0f}"

    for variant, players in ("block", 2), ("latin", 4):
        batched = partial(_rounds, variant, [as_bot(_first, batched=True)] * players, 50_000)
        unbatched = partial(_rounds, variant, [as_bot(_first)] * players, 500)
        ratio, many, one = interleaved(batched, unbatched, RUNS)
        measure = f"`simulate`, {variant}, a batched policy in every seat: rounds a second"
        yield f"{measure}, to unbatched", f"{ratio}: {many:,.0f} against {one:,.0f}"
    yield _lesson()


def _lesson() -> tuple[str, str]:
    """Runs lesson 6's code, and tests its agent on other deals than the lesson does."""
    cells = [cell.source for cell in nbformat.read(LESSON, 4).cells if cell.cell_type == "code"]
    names: dict[str, Any] = {}
    spent = cpu_seconds(exec, "\n".join(cells), names)
    won = names["win_rate"](names["weights"], matches=MATCHES, seed=1000 * SEED)
    measure = f"Lesson 6's agent: of {MATCHES:,} Block matches, those won against `medium`"
    interval = share_interval(round(won * MATCHES), MATCHES)
    return measure, f"{share(won, *interval)}; the whole lesson takes {spent:.0f} s"


def _first(observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
    return masks.argmax(axis=-1)


def _vector(rules: Rules, **keywords: object) -> float:
    envs, steps = gymnasium.make_vec("Dominoes-v0", ENVS, variant=rules, **keywords), 0
    began = time.process_time()
    observations, info = envs.reset(seed=SEED)
    for _ in range(STEPS):
        observations, _, is_over, _, info = envs.step(_first(observations, info["action_mask"]))
        steps += ENVS - is_over.sum()
    return steps / (time.process_time() - began)


def _single(rules: Rules) -> float:
    single, steps = DominoesEnv(rules), 20 * STEPS
    began = time.process_time()
    observation, info = single.reset(seed=SEED)
    for _ in range(steps):
        observation, _, is_over, _, info = single.step(_first(observation, info["action_mask"]))
        if is_over:
            observation, info = single.reset()
    return steps / (time.process_time() - began)


def _rounds(variant: str, bots: list[object], rounds: int) -> float:
    return rounds / cpu_seconds(lambda: simulate(variant, bots, rounds, seed=SEED))
