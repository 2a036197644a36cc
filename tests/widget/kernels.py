"""A widget as the browser and other kernels meet it, without either."""

import secrets

from dominoes_widget import Dominoes
from dominoes_widget.widget import opening


def in_new_kernel(*args, **kwargs):
    """A table that shares nothing with those made so far but the disk."""
    opening._hosts.clear()
    return Dominoes(*args, **kwargs)


def ask(game, action, **fields):
    """Sends a request as the front end does, and returns the reply."""
    name, revision = secrets.token_hex(4), game._table["scenes"][-1]["serial"]
    game.set_state({"_request": {"id": name, "action": action, "revision": revision, **fields}})
    return game._replies[name]


def step(game, times=1, choice=0):
    for _ in range(times):
        if game.match.outcome:
            game.next_round()
        else:
            game.play(game.match.legal_moves[choice])
    return game


def step_until(game, condition):
    while not condition(game.match):
        step(game)
    return game


def at_a_choice(game):
    return step_until(game, lambda match: len(match.legal_moves) > 1)


def browser_copy(game):
    return game._table["saving"]["text"]


def said(game):
    return " ".join([*game._table["warnings"], *game._table["notices"], game._table["unsaved"]])
