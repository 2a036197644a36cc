"""A table's two runs of training, with their schedules and their checkpoints."""

import pickle
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from dominoes_widget.bots.network.layers import Network, table_name
from dominoes_widget.game.deals import derived_seed
from dominoes_widget.game.rules import Rules

from .learner import MATCHES, Learner

WARM_UP = 50
LAST_TEMPERATURE = 0.02
CHECKPOINT_EVERY = 100


class Schedule(NamedTuple):
    """Where the learning rate and the softmax's temperature begin. Both fall over the run."""

    name: str
    rate: float
    temperature: float


FIRST, SECOND = Schedule("first", 0.007, 0.08), Schedule("second", 0.004, 0.04)


@dataclass
class Run:
    """All that is needed to go on as if never stopped."""

    learner: Learner
    rng: np.random.Generator
    done: int = 0


def first_run(rules: Rules, steps: int, seed: int, start: Network | None, folder: Path) -> Run:
    """Resumes from a checkpoint in `folder` of the same table, steps and seed, if there is one."""
    rng = np.random.default_rng(derived_seed(seed, "training", table_name(rules)))
    return _finished(Run(Learner(rules, rng, start), rng), FIRST, steps, seed, folder)


def second_run(first: Run, steps: int, seed: int, folder: Path) -> Run:
    """Goes on from a first run, with wider layers. It resumes in the same way."""
    learner, rng = deepcopy((first.learner, first.rng))
    learner.widen(rng)
    return _finished(Run(learner, rng), SECOND, steps, seed, folder)


def _finished(run: Run, schedule: Schedule, steps: int, seed: int, folder: Path) -> Run:
    name = f"{table_name(run.learner.matches.rules)}-{schedule.name}"
    checkpoint = folder / f"{name}-seed{seed}-steps{steps}.pickle"
    if checkpoint.exists():
        run = pickle.loads(checkpoint.read_bytes())

    with tqdm(desc=name, total=steps, initial=run.done, mininterval=1) as progress:
        while run.done < steps:
            part = run.done / steps
            rate = schedule.rate * min((run.done + 1) / WARM_UP, 1 - part)
            temperature = schedule.temperature * (LAST_TEMPERATURE / schedule.temperature) ** part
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
    return run
