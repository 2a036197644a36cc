"""Runs the benchmarks named, or all of them, and prints their figures as Markdown tables."""

import argparse
from importlib import import_module

NAMES = (
    "speed",
    "simulate",
    "odds",
    "text",
    "saves",
    "taps",
    "tournaments",
    "handins",
    "envs",
    "vector",
    "ppo",
    "ismcts",
    "strength",
    "house_rules",
    "expert",
    "partners",
    "solve",
    "games",
    "calibration",
    "certainty",
    "review",
    "reasons",
    "progress",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="name", help=", ".join(NAMES))
names = parser.parse_args().names or NAMES
if unknown := [name for name in names if name not in NAMES]:
    parser.error(f"{unknown[0]} is not a benchmark. Choose from {', '.join(NAMES)}.")

for name in names:
    print(f"\n## {name}\n\n| Measure | Result |\n|---|---|", flush=True)
    for measure, result in import_module(f"benchmarks.{name}").run():
        print(f"| {measure} | {result} |", flush=True)
