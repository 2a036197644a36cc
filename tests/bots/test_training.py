import re
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest

from dominoes_widget import TILES, Match
from dominoes_widget.bots.engine.deals import Matches
from dominoes_widget.bots.engine.masks import TILE_MASKS, tile_flags
from dominoes_widget.bots.engine.transitions import transitions_for
from dominoes_widget.bots.network import layout
from dominoes_widget.bots.network.estimates import inputs_of, needs_of
from dominoes_widget.bots.network.layers import (
    ADVANTAGE,
    TRAINED_RULES,
    WEIGHTS,
    Model,
    activations,
    trained,
)
from dominoes_widget.game.deals import dealt
from dominoes_widget.game.record import Record, Round, Terms
from dominoes_widget.game.rules import read_rules
from tests.bots.rule_sets import under_trained_rules
from tests.playing import ROOT
from training import learner, runs
from training.optimiser import gradients, new_layers, widened
from training.selfplay import play_round

BLOCK = read_rules("block", 2)


def first_position(batch, column, is_forced):
    """The deal of one column, in the first engine."""
    rules = batch.rules
    spare = TILE_MASKS[(TILE_MASKS & batch.boneyard[column]) != 0]
    drawn = np.diff(batch.draw_order[column], prepend=0) if rules.draws else spare
    flags = tile_flags(np.concatenate([batch.hands[:, column], drawn]))
    tiles = tuple(TILES[index] for index in flags.nonzero()[1])
    scores = np.resize(rules.default_target - batch.needs[:, column], rules.players)
    return dealt(
        rules, tiles, tuple(scores.tolist()), None if is_forced else 0, rules.default_target
    )


@under_trained_rules
def test_training_and_play_see_the_same_inputs_and_the_same_game(config):
    rules = read_rules(**config)
    matches, steps = (
        Matches(rules, np.full((len(rules.sides), 12), rules.default_target)),
        transitions_for(rules),
    )
    matches.is_forced[::2] = False
    matches.needs -= np.random.default_rng(0).integers(90, size=matches.needs.shape)
    deals, _ = deepcopy(matches).deal(np.random.default_rng(1))
    turns, ended, _ = play_round(matches, trained(rules), 0.05, np.random.default_rng(1))

    for column, is_forced in enumerate(matches.is_forced.tolist()):
        position = first_position(deals, column, is_forced)
        terms, scores = Terms(rules, rules.default_target, seed=0), position.scores
        record = replace(Record.begin(terms), current=Round(1, is_forced, scores, (position,)))
        choices = iter(
            [(t, *np.flatnonzero(t.rounds == column)) for t in turns if column in t.rounds]
        )
        while record.position.legal_moves:
            view = record.view(record.position.turn)
            move, *others = view.legal_moves
            # Training leaves out the second of two moves that come to the same.
            if others and (len({m.tile for m in view.legal_moves}) > 1 or differ(view)):
                turn, choice = next(choices)
                row = turn.chosen[choice]
                [move] = (
                    m for m in view.legal_moves if steps.step(view.board, m) == turn.steps[row]
                )
                played = inputs_of(view, needs_of(view))[view.legal_moves.index(move)]
                assert played == pytest.approx(turn.activations[0][row], abs=1e-4)
            record = record.after(move)
        scores = record.position.scores[: len(rules.sides)]
        assert scores == tuple(rules.default_target - ended.needs[:, column])


def differ(view):
    """Whether the ends that a tile fits differ in any way."""
    transitions = transitions_for(view.rules)
    slots = [
        transitions.step(view.board, move) % transitions.width // 8 for move in view.legal_moves
    ]
    return (
        len({tuple(transitions.tips[:, slot, transitions.state(view.board)]) for slot in slots}) > 1
    )


def test_each_game_reads_the_shared_network_in_a_way_of_its_own():
    matrices = [layout.projection(r, layout.WIDTHS, layout.blocks(r)) for r in TRAINED_RULES]
    assert len({matrix.tobytes() for matrix in matrices}) == len(TRAINED_RULES) == 24


def test_gradients_agree_with_finite_differences():
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=layer.shape) for layer in new_layers([3, 4, 2], rng)]
    inputs, slope = rng.normal(size=(5, 3)), rng.normal(size=(5, 2))
    found = activations(layers, inputs)
    for layer, gradient in zip(layers, gradients(layers, found, slope), strict=True):
        for cell in np.ndindex(layer.shape):
            layer[cell] += 1e-6
            change = ((activations(layers, inputs)[-1] - found[-1]) * slope).sum()
            layer[cell] -= 1e-6
            assert change / 1e-6 == pytest.approx(gradient[cell], abs=1e-4)


def test_widened_layers_give_the_same_answers_whatever_the_new_inputs():
    rng = np.random.default_rng(0)
    layers = [rng.normal(size=layer.shape) for layer in new_layers([3, 4, 5, 2], rng)]
    wide, inputs = widened(layers, [6, 9, 0, 0], rng), rng.normal(size=(7, 6))
    assert [layer.shape for layer in wide] == [(7, 9), (10, 5), (6, 2)]
    before, after = activations(layers, inputs[:, :3]), activations(wide, inputs)
    assert after[-1] == pytest.approx(before[-1], abs=1e-4)
    assert after[1][:, 4:].any(axis=0).all()  # a unit that is never active could not learn


@pytest.mark.long
def test_a_short_run_learns_to_agree_with_the_shipped_network(folder, monkeypatch):
    monkeypatch.setattr(learner, "MATCHES", 128)
    run = runs.new_run("trial", [BLOCK, read_rules("block", 3)], runs.FIRST, 0, None)
    network, agreements = runs.finished(run, runs.FIRST, 40, 0, folder).learner.model.at(BLOCK), []
    for seed in range(100):
        view = Match.setup("block", [7, 7], seed=seed).view(0)
        inputs = inputs_of(view, needs_of(view))
        ours, shipped = (each(inputs)[:, ADVANTAGE] for each in (network, trained(BLOCK)))
        agreements.append(np.corrcoef(ours, shipped)[0, 1])
    assert np.mean(agreements) > 0.3


@pytest.mark.parametrize("stop", [3, 8], ids=["in the first run", "in the second"])
def test_stopped_training_resumes_to_the_same_weights(folder, monkeypatch, stop):
    def train(folder):
        run = runs.new_run("trial", [BLOCK], runs.FIRST, 7, None)
        first = runs.finished(run, runs.FIRST, 5, 7, folder)
        return runs.finished(
            runs.second_run(first, runs.SECOND), runs.SECOND, 5, 7, folder
        ).learner.model

    monkeypatch.setattr(learner, "MATCHES", 16)
    monkeypatch.setattr(runs, "CHECKPOINT_EVERY", 2)
    (folder / "whole").mkdir()
    whole = train(folder / "whole")
    learn, calls = learner.Learner.learn, []

    def stopped_once(*arguments):
        calls.append(learn(*arguments))
        if len(calls) == stop:
            raise KeyboardInterrupt
        return calls[-1]

    monkeypatch.setattr(learner.Learner, "learn", stopped_once)
    with pytest.raises(KeyboardInterrupt):
        train(folder)
    resumed = train(folder)
    assert len(calls) == 11  # only the step that was stopped was taken twice
    assert all(map(np.array_equal, whole.layers, resumed.layers))


def test_the_command_trains_a_network(folder):
    def run(name):
        places = "--out", folder / "out", "--checkpoints", folder / "kept"
        command = [sys.executable, "-m", "training", "--steps", "1", *places, "--table", name]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stderr

    assert "shared starts from all-fives-2" in run("shared")
    assert "block-2-second: 100%" in run("block-2")
    made, shipped = (Model.load(place / "block-2.npz") for place in (folder / "out", WEIGHTS))
    assert [layer.shape for layer in made.layers] == [layer.shape for layer in shipped.layers]
    offered = re.findall(r"[\w-]+", run("none").partition("choose from")[2])
    assert set(offered) == {file.stem for file in WEIGHTS.iterdir()}
