"""Rounds and moves a second, beside the `dominoes` package, in four-player Block."""

import random
import time
from collections.abc import Callable

import dominoes
import numpy as np

from dominoes_widget import Match, Rules
from dominoes_widget.bots.engine.deals import Matches
from dominoes_widget.bots.engine.masks import tiles_held
from dominoes_widget.bots.policies.playing import play_out
from dominoes_widget.bots.policies.weighted import HAND_SHAPE

from .measuring import SEED, Rows, cpu_seconds, interleaved

ROUNDS = 2000
BATCH = 8000  # `hard` with four moves to choose from
RUNS = 9


def run() -> Rows:
    random.seed(SEED)  # the peer has no other source
    yield "Random rounds a second, deal included", _compared(_our_rounds, peer_rounds)
    yield "Tiles laid a second in batched rollouts", _compared(_our_moves, _peer_moves)


def _compared(ours: Callable[[], float], peer: Callable[[], float]) -> str:
    ratio, our_rate, peer_rate = interleaved(ours, peer, RUNS)
    return f"{ratio}: {our_rate:,.0f} against {peer_rate:,.0f}"


def _our_rounds() -> float:
    began = time.process_time()
    for seed in range(ROUNDS):
        position = Match("block", 4, seed=seed).position
        while position.legal_moves:
            position = position.after(random.choice(position.legal_moves))
    return ROUNDS / (time.process_time() - began)


def peer_rounds() -> float:
    return ROUNDS / cpu_seconds(lambda: [_peer_plays(_peer_deal()) for _ in range(ROUNDS)])


def _peer_moves() -> float:
    games = [_peer_deal() for _ in range(ROUNDS)]
    taken = cpu_seconds(lambda: [_peer_plays(game) for game in games])
    return sum(len(game.board) - 1 for game in games) / taken


def _peer_deal() -> dominoes.Game:
    return dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))


def _peer_plays(game: dominoes.Game) -> None:
    while game.result is None:
        game.make_move(*random.choice(game.valid_moves))


def _our_moves() -> float:
    matches = Matches(Rules("block", 4), np.full((4, BATCH), 100))
    batch, tiles = matches.deal(np.random.default_rng(SEED))
    batch.lay(0, batch.transitions.openings[tiles])
    before = tiles_held(batch.hands).sum()
    taken = cpu_seconds(play_out, batch, 1, [HAND_SHAPE] * 4)
    return float(before - tiles_held(batch.hands).sum()) / taken
