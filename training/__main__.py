"""Trains the networks of `bots.expert` by self-play. Run it again to resume after a stop."""

import argparse
from pathlib import Path

from dominoes_widget.bots.network.layers import SHARED, TRAINED_RULES, WEIGHTS, Model, rules_name
from dominoes_widget.game.rules import Rules

from .runs import (
    FIRST,
    SECOND,
    SHARED_FIRST,
    SHARED_SECOND,
    Run,
    Schedule,
    finished,
    new_run,
    second_run,
)

# In the order of training: each game with a network of its own, the steps of its two runs, and
# the network that it starts from.
PLAN = [
    (Rules("block", 2), 4500, 12000, None),
    (Rules("draw", 2), 2200, 5000, "block-2"),
    (Rules("all-fives", 2), 2800, 3500, "draw-2"),
    (Rules("block", 4, teams=True), 1200, 5000, "block-2"),
]
SHARED_PLAN = 3000, 4400, "all-fives-2"  # for all the other games
NAMES = [*(rules_name(rules) for rules, *_ in PLAN), SHARED]

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("--table", action="append", choices=NAMES, help="only this network; may repeat")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--steps", type=int, help="for each run, in place of the shipped numbers")
parser.add_argument("--checkpoints", type=Path, default=Path("checkpoints"), metavar="FOLDER")
parser.add_argument(
    "--out", type=Path, default=WEIGHTS, metavar="FOLDER", help="by default, the package's own"
)
asked = parser.parse_args()
if asked.steps is not None and asked.steps < 1:
    parser.error(f"--steps must be 1 or more, not {asked.steps}.")
for folder in asked.checkpoints, asked.out:
    folder.mkdir(parents=True, exist_ok=True)


def start_of(name: str, parent: str | None) -> Model | None:
    if parent and not (asked.out / f"{parent}.npz").exists():
        parser.error(f"{name} starts from {parent}, which is not in {asked.out}. Train it first.")
    return Model.load(asked.out / f"{parent}.npz") if parent else None


def train(run: Run, schedule: Schedule, steps: int) -> Run:
    run = finished(run, schedule, asked.steps or steps, asked.seed, asked.checkpoints)
    run.learner.model.save(asked.out / f"{run.name}.npz")
    return run


firsts = []
for rules, steps, more_steps, parent in PLAN:
    if (name := rules_name(rules)) in (asked.table or NAMES):
        run = new_run(name, [rules], FIRST, asked.seed, start_of(name, parent))
        firsts.append((train(run, FIRST, steps), more_steps))
for first, steps in firsts:
    train(second_run(first, SECOND), SECOND, steps)
if SHARED in (asked.table or NAMES):
    others = [rules for rules in TRAINED_RULES if rules_name(rules) not in NAMES]
    steps, more_steps, parent = SHARED_PLAN
    run = new_run(SHARED, others, SHARED_FIRST, asked.seed, start_of(SHARED, parent))
    train(second_run(train(run, SHARED_FIRST, steps), SHARED_SECOND), SHARED_SECOND, more_steps)
