"""A widget as the browser and other kernels meet it, without either."""

import json
import secrets

from dominoes_widget import Dominoes
from dominoes_widget.widget import games
from dominoes_widget.widget.live import renames


def in_new_kernel(*args, **kwargs):
    """A table that shares nothing with those made so far but the disk."""
    games._games.clear(), renames._notebooks.clear()
    return Dominoes(*args, **kwargs)


def snapshot(game):
    """What the browser has once it has caught up."""
    if json.loads(game._snapshot)["isBehind"]:
        send(game, {"action": "refresh"})
    return json.loads(game._snapshot)


def scene(game):
    return snapshot(game)["scenes"][-1]


def send(game, request, name=None):
    """Sends a request as the front end does, and returns the reply."""
    name = name or secrets.token_hex(4)
    game.set_state({"_request": {"id": name, "request": request}})
    return game._replies[name]


def ask(game, action, **fields):
    usual = {"serial": scene(game)["serial"], "skipsForced": False, "former": None}
    return send(game, {"action": action, **usual, **fields})


def deal_at_the_table(game, *players, names=("", "", "", "")):
    seats = [{"name": n, "player": p} for n, p in zip(names, ("person", *players), strict=False)]
    settings = {**snapshot(game)["live"]["settings"], "players": len(seats), "seats": seats}
    return ask(game, "new", settings=settings)


def step(game, times=1, choice=0):
    for _ in range(times):
        if game.match.outcome:
            game.next_round()
        else:
            game.play(game.legal_moves[choice])
    return game


def step_until(game, condition):
    while not condition(game.match):
        step(game)
    return game


def at_a_choice(game):
    return step_until(game, lambda match: len(match.legal_moves) > 1)


def to_the_end(game):
    return step_until(game, lambda match: match.winner is not None)


def browser_copy(game):
    return "".join(part["added"] for part in ask(game, "copy")["copy"]["parts"])


def levels(game):
    return [seat["level"] for seat in scene(game)["seats"][1:]]


def listed_matches(game):
    return ask(game, "matches")["matches"]["rows"]


def offers(game):
    return [notice["offer"] for notice in snapshot(game)["notices"] if notice["offer"]]


def said(game):
    shown = snapshot(game)
    notices = [f"{notice['text']} {notice['detail']}" for notice in shown["notices"]]
    return " ".join([*notices, shown["live"]["whyUnsaved"] or ""]).strip()
