"""Self-play: one round of each of many matches, with the network choosing for every seat."""

from dataclasses import dataclass

import numpy as np

from dominoes_widget.bots.engine.batch import NOBODY, Endings, RoundBatch, decided, sides_of
from dominoes_widget.bots.engine.deals import Matches, listed_from
from dominoes_widget.bots.engine.masks import TILE_MASKS, Floats, Ints, tile_flags, tiles_held
from dominoes_widget.bots.engine.transitions import transitions_for
from dominoes_widget.bots.network.choosing import Choices, distinct_steps, legal_choices
from dominoes_widget.bots.network.clues import Clues
from dominoes_widget.bots.network.estimates import stakes
from dominoes_widget.bots.network.inputs import Candidates
from dominoes_widget.bots.network.layers import ADVANTAGE, OUTPUT_SCALE, Network, activations
from dominoes_widget.bots.policies.playing import play_out
from dominoes_widget.bots.policies.weighted import HAND_SHAPE

EXPLORATION = 0.02  # the share of moves made at random, so that bad moves get true values too


class EndlessMatches(Matches):
    """Matches that go on from round to round, and begin again when they are over."""

    def next_round(self, batch: RoundBatch, openers: Ints) -> None:
        """Takes the scores of rounds that have been counted, and who is to open the next."""
        is_over, _ = decided(batch.needs)
        needs = listed_from(batch.needs, openers.clip(min=0))
        self.needs = np.where(is_over, self.rules.default_target, needs)
        self.is_forced = is_over | (openers == NOBODY)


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
    owners: Ints  # the index of its choice
    steps: Ints
    shares: Floats  # the chance that the move had of being made
    activations: list[Floats]
    after: RoundBatch
    critic_inputs: list[np.ndarray]  # the hidden hands and a rollout, which the network never sees


def play_round(
    matches: Matches, network: Network, temperature: float, rng: np.random.Generator
) -> tuple[list[Turn], RoundBatch, Endings]:
    """Plays a round of each match. Returns the choices, the finished rounds and their endings."""
    rules, transitions = matches.rules, transitions_for(matches.rules)
    batch, opening_tiles = matches.deal(rng)
    count, forced = len(opening_tiles), np.flatnonzero(matches.is_forced)
    sizes = np.full((count, rules.players), rules.hand_size)
    clues = Clues.begin(rules, np.full(count, TILE_MASKS.sum()), sizes)
    clues.add_forced_opening(forced, opening_tiles[forced])

    options = np.tile(transitions.openings, (count, 1))
    playable = np.where(matches.is_forced, TILE_MASKS[opening_tiles], batch.hands[0])
    turns, seat, draws = [], 0, np.zeros(count, np.int64)
    while True:
        steps, choices = legal_choices(rules, options, playable)
        if len(choices.rounds):
            turn = _choose(network, batch, clues, seat, choices, temperature, rng)
            steps[choices.rounds] = choices.steps[turn.chosen]
            turns.append(turn)
        clues.add_turn(seat, batch.states, draws, steps)
        batch.lay(seat, steps)
        if not len(batch.unfinished()):
            _add_rollouts(turns, network)
            return turns, batch, batch.count(opener=0)

        seat, boneyard = (seat + 1) % rules.players, batch.boneyard.copy()
        batch.draw(seat)
        draws = tiles_held(boneyard ^ batch.boneyard)
        options, playable = distinct_steps(rules).take(batch.states, axis=0), batch.hands[seat]


def _choose(
    network: Network,
    batch: RoundBatch,
    clues: Clues,
    seat: int,
    choices: Choices,
    temperature: float,
    rng: np.random.Generator,
) -> Turn:
    """Samples a move for each choice from the network's scores, and notes what learning needs."""
    rounds, starts, owners, steps = choices
    side, by_side = seat % len(batch.needs), batch.needs.take(rounds, axis=1)
    needs = np.roll(by_side, -side, axis=0)
    hands = batch.hands[seat].take(rounds)
    candidates = Candidates(clues.picked(rounds), seat, hands, needs, owners, steps)
    found = activations(network.layers, candidates.inputs())

    ways = np.bincount(owners)
    logits = found[-1][:, ADVANTAGE] * (OUTPUT_SCALE[ADVANTAGE] / temperature)
    shares = (1 - EXPLORATION) * choices.softmax(logits)
    shares += (EXPLORATION / ways)[owners]
    passed = shares.cumsum(dtype=float)
    chosen = passed.searchsorted(passed[starts] - shares[starts] + rng.random(len(starts)))
    chosen = chosen.clip(starts, starts + ways - 1)

    middle, unit = stakes(network.equity, needs)
    after = batch.picked(rounds[owners])
    after.lay(seat, steps)
    critic_inputs = [
        part
        for other in candidates.others
        for part in candidates.hand_inputs(tile_flags(after.hands[other]))
    ]
    by_choice = rounds, starts, chosen, by_side, middle, unit
    return Turn(seat, side, *by_choice, owners, steps, shares, found, after, critic_inputs)


def _add_rollouts(turns: list[Turn], network: Network) -> None:
    """Adds to the critic's inputs how the true deal ends after each move, by a rollout policy."""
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
            value = (chance - turn.middle[turn.owners]) / turn.unit[turn.owners]
            turn.critic_inputs += [value.clip(-3, 3), winner == side]
