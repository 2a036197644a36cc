"""The batched engine is a second copy of the game, so it is held to `Position` and `Rules`."""

import random
from itertools import count, islice, product

import numpy as np
import pytest
from hypothesis import given, settings

from dominoes_widget import Match, Rules
from dominoes_widget.bots.engine import batch as engine
from dominoes_widget.bots.engine.batch import NOBODY, RoundBatch, decided
from dominoes_widget.bots.engine.choices import best_steps
from dominoes_widget.bots.engine.deals import Matches
from dominoes_widget.bots.engine.masks import pips_held, repeated_numbers, tile_flags, tile_mask
from dominoes_widget.bots.engine.transitions import CLOSED, NO_TILE, transitions_for
from dominoes_widget.bots.match_equity import fitted_equity, play_round
from dominoes_widget.bots.policies.counting import (
    REPLIES_AND_FOLLOW_UPS,
    REPLY_POINTS,
    reply_points,
)
from dominoes_widget.bots.policies.playing import play_out
from dominoes_widget.bots.policies.weighted import HAND_SHAPE, HEAVY_TILES
from dominoes_widget.game.moves import DRAW
from tests.bots.rule_sets import under_each_rule
from tests.playing import SET, any_rules, moments
from training.selfplay import EndlessMatches


def random_round(rules, seed):
    """From scores that are often near the target."""
    rng, hands = random.Random(seed), [rules.hand_size] * rules.players
    scores = [60 - rng.choice([1, 2, 3, 5, 10, 40]) for _ in rules.sides] * (1 + rules.teams)
    turn = rng.randrange(rules.players)
    position = Match.setup(rules, hands, turn=turn, scores=scores, target=60, seed=seed).position
    while position.legal_moves:
        yield position
        position = position.after(rng.choice(position.legal_moves))


def random_positions(rules, size):
    """From anywhere in a round, with seat 0 on turn."""
    rounds = (random_round(rules, seed) for seed in count())
    return list(islice((p for round_ in rounds for p in round_ if p.line and p.turn == 0), size))


def batch_of(positions):
    rules = positions[0].rules
    batch = RoundBatch.of(
        rules,
        hands=np.array([[tile_mask(hand) for hand in p.hands] for p in positions]).T.copy(),
        needs=np.array([p.needs[: len(p.sides)] for p in positions]).T,
        state=CLOSED,
        boneyard=np.array([tile_mask(p.boneyard) for p in positions]),
        draw_order=np.array(
            [[tile_mask(p.boneyard[: n + 1]) for n in range(22)] for p in positions]
        ),
    )
    batch.states[:] = [batch.transitions.state(p.board) for p in positions]
    return batch


def after_step(position, step):
    """The position after a whole turn that ends in this step, which must be a legal one."""
    transitions = transitions_for(position.rules)
    while position.legal_moves == (DRAW,):
        position = position.after(DRAW)
    if position.outcome:
        assert transitions.tile[step] == NO_TILE
        return position
    moves = {transitions.step(position.board, move): move for move in position.legal_moves}
    return position.after(moves[step])


@settings(max_examples=60)
@given(any_rules)
def test_batched_rounds_agree_with_position_move_for_move(rules):
    positions = random_positions(rules, 60)
    batch, at_once = batch_of(positions), batch_of(positions)
    weights, seat = (
        [HAND_SHAPE, REPLIES_AND_FOLLOW_UPS, HEAVY_TILES, REPLY_POINTS][: rules.players],
        0,
    )
    policies = weights
    while len(batch.unfinished()):
        assert list(batch.unfinished()) == [i for i, p in enumerate(positions) if not p.outcome]
        batch.draw(seat)
        steps = policies[seat].choose(batch, seat)
        batch.lay(seat, steps)
        positions = list(map(after_step, positions, steps))
        seat = (seat + 1) % rules.players
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "_WORTH_DROPPING", 10)
        play_out(at_once, 0, weights)

    for each in batch, at_once:
        ends = each.count(opener=1)
        for column, position in enumerate(positions):
            end, sides = position.outcome, len(rules.sides)
            winner, opener = (None if s[column] == NOBODY else s[column] for s in ends[:2])
            if end.reason == "target":  # which ends the match, and is known only by side
                assert winner == end.winner % sides
            else:
                assert (winner, opener) == (end.winner, rules.next_opener(1, end.winner))
            assert ends.bonuses[column] == end.points
            assert tuple(each.needs[:, column]) == position.needs[:sides]
            assert list(each.hands[:, column]) == list(map(tile_mask, position.hands))


@pytest.mark.parametrize(
    ("variant", "spinner"),
    [("block", False), ("block", True), ("all-fives", True), ("fives-and-threes", False)],
)
def test_the_transitions_agree_with_the_rules_on_every_legal_move(variant, spinner):
    rules = Rules(variant, 4, spinner=spinner)
    transitions = transitions_for(rules)
    for seed in range(100):
        for position in random_round(rules, seed):
            board, state = position.board, transitions.state(position.board)
            if state != CLOSED:
                numbers = set(board.open_numbers)
                assert transitions.fits[state] == tile_mask(
                    t for t in SET if numbers.intersection(t)
                )
            for move in position.legal_moves:
                step = transitions.step(board, move)
                assert transitions.after[step] == transitions.state(rules.lay(board, move))
                assert transitions.points[step] == rules.move_points(board, move)
                assert transitions.is_capicua[step] == rules.is_capicua(board, move)
                assert transitions.laid[step] == tile_mask([move.tile] if move.tile else [])


@pytest.mark.parametrize("spinner", [False, True])
def test_reply_points_are_the_most_that_each_tile_would_score(spinner):
    rules = Rules("fives-and-threes", spinner=spinner)
    transitions = transitions_for(rules)
    for position in (p for seed in range(20) for p in random_round(rules, seed) if p.line):
        board, most = position.board, {}
        for move in (move for move in position.legal_moves if move.tile):
            most[move.tile] = max(most.get(move.tile, 0), rules.move_points(board, move))
        hand = tile_mask(position.hands[position.turn])
        assert reply_points(transitions, np.array(transitions.state(board)), hand) == sum(
            most.values()
        )


def test_rollouts_by_the_count_outscore_those_by_weights_at_fives_and_threes():
    def lead(weights):
        rules = Rules("fives-and-threes")
        batch, tiles = Matches(rules, np.full((2, 10_000), 61)).deal(np.random.default_rng(0))
        batch.lay(0, batch.transitions.openings[tiles])
        play_out(batch, 1, weights)
        batch.count(opener=0)
        return (batch.needs[1] - batch.needs[0]).mean()

    assert (
        lead([REPLIES_AND_FOLLOW_UPS, HAND_SHAPE])
        > lead([HAND_SHAPE, REPLIES_AND_FOLLOW_UPS]) + 0.3
    )


@pytest.mark.parametrize("players", [2, 3])
def test_the_end_of_a_match_agrees_with_the_rules(players):
    rules, scores = Rules("draw", players), list(product([0, 99, 100, 120], repeat=players))
    is_over, leaders = decided(100 - np.array(scores).T)
    winners = [rules.match_winner(each, 100) for each in scores]
    assert np.where(is_over, leaders.argmax(axis=0), None).tolist() == winners


def test_of_steps_that_are_level_each_is_picked_as_often():
    merits, legal = np.array([3, 5, 0, 5, 9, 5, 1]), np.full(30_000, 0b1101111)
    steps = best_steps(0 * legal, legal, lambda _, s: merits[s], np.random.default_rng(0))
    assert np.bincount(steps) / len(steps) == pytest.approx([0, 1 / 3] * 3, abs=0.01)


@pytest.mark.parametrize(
    ("rules", "needs"),
    [
        (Rules("jamaican"), [2, 4]),
        (Rules("latin"), [60, 100]),
        (Rules("fives-and-threes"), [2, 1]),
        (Rules("fives-and-threes", 3), [20, 25, 30]),
    ],
    ids=["jamaican", "latin", "near an exact finish", "three sides"],
)
def test_a_fitted_equity_foretells_whole_matches(rules, needs):
    rng, size, sides = np.random.default_rng(1), 4000, len(needs)
    matches = EndlessMatches(rules, np.tile(np.array(needs)[:, None], size))
    matches.is_forced[:] = False
    first, won = np.zeros(size, int), np.full(size, np.nan)  # `first` is the row of side 0
    while np.isnan(won).any():
        batch, openers = play_round(matches, rng)
        is_over, leaders = decided(batch.needs)
        won = np.where(np.isnan(won) & is_over, leaders[first, np.arange(size)], won)
        first = (first - openers.clip(min=0)) % sides
        matches.next_round(batch, openers.clip(min=0))  # after a tie, the same side opens
    said = fitted_equity(rules).chances(np.array(needs), 0)[0]
    assert won.mean() == pytest.approx(said, abs=0.04)


@under_each_rule
def test_past_boards_are_those_that_the_moves_faced(config):
    for seed in range(5):
        match = Match(**config, target=1, seed=seed)
        *boards, _ = [each.position.board for each in moments(match)]
        view = match.view(0)
        assert view.past_boards == boards[-len(view.history) :]


def test_bit_tricks_agree_with_counting():
    rng = random.Random(0)
    hands = [rng.sample(SET, rng.randrange(29)) for _ in range(500)]
    masks = np.array([tile_mask(hand) for hand in hands])
    assert pips_held(masks).tolist() == [sum(tile.pips for tile in hand) for hand in hands]
    assert repeated_numbers(masks).tolist() == [
        sum(1 << n for n in range(7) if sum(n in tile for tile in hand) > 1) for hand in hands
    ]
    assert tile_flags(masks).tolist() == [[tile in hand for tile in SET] for hand in hands]
