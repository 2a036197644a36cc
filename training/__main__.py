"""Trains the networks of `bots.expert` by self-play. Run it again to resume after a stop."""

import argparse
from pathlib import Path

from dominoes_widget.bots.network.layers import WEIGHTS, Network, table_name
from dominoes_widget.game.rules import read_rules

from .runs import first_run, second_run

# In the order of training: each table, the steps of its two runs, and the table it starts from.
PLAN = [
    (read_rules("block", 2), 4500, 12000, None),
    (read_rules("draw", 2), 2200, 5000, "block-2"),
    (read_rules("all-fives", 2), 2800, 3500, "draw-2"),
    (read_rules("block", 4, teams=True), 1200, 5000, "block-2"),
]
NAMES = [table_name(rules) for rules, *_ in PLAN]

parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
parser.add_argument("--table", action="append", choices=NAMES, help="only this one; may repeat")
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

firsts = []
for name, (rules, steps, more_steps, parent) in zip(NAMES, PLAN, strict=True):
    if name in (asked.table or NAMES):
        if parent and not (asked.out / f"{parent}.npz").exists():
            parser.error(
                f"{name} starts from {parent}, which is not in {asked.out}. Train it first."
            )
        start = Network.load(asked.out / f"{parent}.npz") if parent else None
        run = first_run(rules, asked.steps or steps, asked.seed, start, asked.checkpoints)
        run.learner.network.save(asked.out / f"{name}.npz")
        firsts.append((name, run, asked.steps or more_steps))

for name, first, steps in firsts:
    run = second_run(first, steps, asked.seed, asked.checkpoints)
    run.learner.network.save(asked.out / f"{name}.npz")
