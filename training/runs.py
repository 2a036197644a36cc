"""The runs of training, with their schedules and their checkpoints."""

import pickle
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from dominoes_widget.bots.network.layers import Model
from dominoes_widget.game.deals import derived_seed
from dominoes_widget.game.rules import Rules

from .learner import MATCHES, Learner, Units

WARM_UP = 50
LAST_TEMPERATURE = 0.02
CHECKPOINT_EVERY = 100


class Schedule(NamedTuple):
    """The settings of a run. Its learning rate and temperature fall, unless it `is_steady`.

    If it `is_normalised`, each step's gradient is divided by the size of its errors, so that games
    with much luck in a round do not outweigh the others.
    """

    name: str
    units: Units
    rate: float
    temperature: float
    is_normalised: bool = False
    is_steady: bool = False


FIRST = Schedule("first", Units((128, 96), (96, 48)), 0.007, 0.08)
SECOND = Schedule("second", Units((192, 128), (160, 64)), 0.004, 0.04)
SHARED_FIRST = Schedule("first", Units((192, 128), (128, 64)), 0.005, 0.05, is_steady=True)
SHARED_SECOND = Schedule("second", Units((192, 160), (128, 96)), 0.0018, 0.04, is_normalised=True)


@dataclass
class Run:
    """The state of a training run, which is all that a checkpoint needs to resume it."""

    name: str
    learner: Learner
    rng: np.random.Generator
    done: int = 0


def new_run(
    name: str, games: list[Rules], schedule: Schedule, seed: int, start: Model | None
) -> Run:
    rng = np.random.default_rng(derived_seed(seed, "training", name))
    return Run(name, Learner(games, schedule.units, rng, start), rng)


def second_run(first: Run, schedule: Schedule) -> Run:
    """Returns a run that goes on from a copy of a first one, with wider layers."""
    learner, rng = deepcopy((first.learner, first.rng))
    learner.widen(schedule.units, rng)
    return Run(first.name, learner, rng)


def finished(run: Run, schedule: Schedule, steps: int, seed: int, folder: Path) -> Run:
    """Trains the run up to `steps`, and returns it.

    It resumes from a checkpoint in `folder` of the same run, steps and seed, if there is one.
    """
    name = f"{run.name}-{schedule.name}"
    checkpoint = folder / f"{name}-seed{seed}-steps{steps}.pickle"
    if checkpoint.exists():
        run = pickle.loads(checkpoint.read_bytes())

    with tqdm(desc=name, total=steps, initial=run.done, mininterval=1) as progress:
        while run.done < steps:
            part = 0 if schedule.is_steady else run.done / steps
            rate = schedule.rate * min((run.done + 1) / WARM_UP, 1 - part)
            temperature = schedule.temperature * (LAST_TEMPERATURE / schedule.temperature) ** part
            error = run.learner.learn(rate, temperature, schedule.is_normalised, run.rng)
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
