"""One round of each of many matches, with the network choosing for every seat."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from dominoes_widget.bots.engine.batch import Endings, RoundBatch, sides_of
from dominoes_widget.bots.engine.deals import Matches
from dominoes_widget.bots.engine.masks import TILE_MASKS, Floats, Ints, tile_flags
from dominoes_widget.bots.engine.transitions import NO_NUMBER, transitions_for
from dominoes_widget.bots.network.clues import Clues
from dominoes_widget.bots.network.estimates import stakes
from dominoes_widget.bots.network.inputs import Candidates
from dominoes_widget.bots.network.layers import ADVANTAGE, OUTPUT_SCALE, Network, activations
from dominoes_widget.bots.policies.playing import play_out
from dominoes_widget.bots.policies.weighted import HAND_SHAPE
from dominoes_widget.game.rules import Rules

EXPLORATION = 0.02  # the share of moves made at random, so that bad moves get true values too


@dataclass
class Turn:
    """The choices that one seat had in one turn. Each choice has a run of rows, one a move."""

    seat: int
    side: int
    # By choice:
    rounds: Ints
    starts: Ints  # its first row
    chosen: Ints  # the row of the move made
    needs: Ints  # a row a side
    middle: np.ndarray  # with `unit`, from `stakes`
    unit: np.ndarray
    # By row:
    choices: Ints
    steps: Ints
    shares: Floats  # the chance that the move had of being made
    activations: list[Floats]
    after: RoundBatch
    secrets: list[np.ndarray]  # for the critic alone


def play_round(
    matches: Matches, network: Network, temperature: float, rng: np.random.Generator
) -> tuple[list[Turn], RoundBatch, Endings]:
    """Every choice made, the rounds as they ended, and their count."""
    rules, transitions = matches.rules, transitions_for(matches.rules)
    batch, openers = matches.deal(rng)
    count, forced = len(openers), np.flatnonzero(matches.is_forced)
    sizes = np.full((count, rules.players), rules.hand_size)
    clues = Clues.begin(rules, np.full(count, TILE_MASKS.sum()), sizes)
    clues.note_forced_opening(forced, openers[forced])

    options = np.tile(transitions.openings, (count, 1))
    playable = np.where(matches.is_forced, TILE_MASKS[openers], batch.hands[0])
    turns, seat, draws = [], 0, np.zeros(count, np.int64)
    while True:
        legal = (transitions.laid.take(options) & playable[:, None]) != 0
        states, ways = batch.states, legal.sum(axis=1)
        only = options[np.arange(count), legal.argmax(axis=1)]
        steps = np.where(ways, only, states * transitions.width + NO_NUMBER)
        if len(rounds := np.flatnonzero(ways > 1)):
            choice, column = legal[rounds].nonzero()
            moves = options[rounds[choice], column]
            turn = _choose(network, batch, clues, seat, rounds, choice, moves, temperature, rng)
            steps[rounds] = moves[turn.chosen]
            turns.append(turn)
        clues.note(seat, states, draws, steps)
        batch.lay(seat, steps)
        if not len(batch.unfinished()):
            _add_playouts(turns, network)
            return turns, batch, batch.count(opener=0)

        seat, boneyard = (seat + 1) % rules.players, batch.boneyard.copy()
        batch.draw(seat)
        draws = tile_flags(boneyard ^ batch.boneyard).sum(axis=1).astype(np.int64)
        options, playable = _distinct_steps(rules).take(batch.states, axis=0), batch.hands[seat]


@cache
def _distinct_steps(rules: Rules) -> Ints:
    """By state, its steps. Where two ends are alike, those of the second are passes."""
    transitions = transitions_for(rules)
    steps = np.arange(transitions.openings[0]).reshape(-1, transitions.slots, 8)
    states, slots = (transitions.tips[:, 1:] == transitions.tips[:, :-1]).all(axis=0).T.nonzero()
    steps[states, slots + 1] = steps[states, slots + 1, NO_NUMBER, None]
    return steps.reshape(-1, transitions.width)


def _choose(
    network: Network,
    batch: RoundBatch,
    clues: Clues,
    seat: int,
    rounds: Ints,
    choice: Ints,
    steps: Ints,
    temperature: float,
    rng: np.random.Generator,
) -> Turn:
    side, by_side = seat % len(batch.needs), batch.needs.take(rounds, axis=1)
    needs = np.roll(by_side, -side, axis=0)
    hands = batch.hands[seat].take(rounds)
    candidates = Candidates(clues.picked(rounds), seat, hands, needs, choice, steps)
    found = activations(network.layers, candidates.inputs())

    ways = np.bincount(choice)
    starts = ways.cumsum() - ways
    logits = found[-1][:, ADVANTAGE] * (OUTPUT_SCALE[ADVANTAGE] / temperature)
    shares = np.exp(logits - np.maximum.reduceat(logits, starts)[choice])
    shares *= ((1 - EXPLORATION) / np.add.reduceat(shares, starts))[choice]
    shares += (EXPLORATION / ways)[choice]
    passed = shares.cumsum(dtype=float)
    chosen = passed.searchsorted(passed[starts] - shares[starts] + rng.random(len(starts)))
    chosen = chosen.clip(starts, starts + ways - 1)

    middle, unit = stakes(network.equity, needs)
    after = batch.picked(rounds[choice])
    after.lay(seat, steps)
    secrets = [
        part
        for other in candidates.others
        for part in candidates.hand_inputs(tile_flags(after.hands[other]))
    ]
    by_choice = rounds, starts, chosen, by_side, middle, unit
    return Turn(seat, side, *by_choice, choice, steps, shares, found, after, secrets)


def _add_playouts(turns: list[Turn], network: Network) -> None:
    """Tells the critic how the true deal ends after each move, under rules of thumb."""
    for seat in {turn.seat for turn in turns}:
        own = [turn for turn in turns if turn.seat == seat]
        batch, side = RoundBatch.joined([turn.after for turn in own]), own[0].side
        players = batch.rules.players
        play_out(batch, (seat + 1) % players, [HAND_SHAPE] * players)
        winners, openers, *_ = batch.count(opener=0)
        chances = network.equity.chances(batch.needs, openers)[side]
        results = np.array([chances, sides_of(batch.rules, winners)])
        ends = np.cumsum([len(turn.steps) for turn in own])
        for turn, (chance, winner) in zip(own, np.hsplit(results, ends[:-1]), strict=True):
            value = (chance - turn.middle[turn.choices]) / turn.unit[turn.choices]
            turn.secrets += [value.clip(-3, 3), winner == side]
