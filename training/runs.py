"""A table's whole training, with its schedule and its checkpoints."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from dominoes_widget.bots.network.layers import Network, table_name
from dominoes_widget.game.deals import derived_seed
from dominoes_widget.game.rules import Rules

from .learner import MATCHES, Learner

RATE, WARM_UP = 0.007, 50
FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.08, 0.02
CHECKPOINT_EVERY = 100


@dataclass
class Run:
    """All that is needed to go on as if never stopped."""

    learner: Learner
    rng: np.random.Generator
    done: int = 0


def train(rules: Rules, steps: int, seed: int, start: Network | None, folder: Path) -> Network:
    """Resumes from a checkpoint in `folder` of the same table, steps and seed, if there is one."""
    name = table_name(rules)
    checkpoint = folder / f"{name}-seed{seed}-steps{steps}.pickle"
    if checkpoint.exists():
        run: Run = pickle.loads(checkpoint.read_bytes())
    else:
        rng = np.random.default_rng(derived_seed(seed, "training", name))
        run = Run(Learner(rules, rng, start), rng)

    with tqdm(desc=name, total=steps, initial=run.done, mininterval=1) as progress:
        while run.done < steps:
            part = run.done / steps
            rate = RATE * min((run.done + 1) / WARM_UP, 1 - part)
            temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** part
            error = run.learner.learn(rate, temperature, run.rng)
            run.done += 1
            if run.done % CHECKPOINT_EVERY == 0 or run.done == steps:
                unfinished = checkpoint.with_suffix(".part")
                unfinished.write_bytes(pickle.dumps(run))
                unfinished.replace(checkpoint)
            progress.set_postfix_str(
                f"{run.done * MATCHES:,} rounds, critic's error {error:.3f}", refresh=False
            )
            progress.update()
    return run.learner.network
