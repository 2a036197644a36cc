"""Checks each request from the browser against its declared type, and calls its handler."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeAlias, cast, get_args, get_origin, get_type_hints, is_typeddict

from ..game.wording import quoted
from . import wire
from .screens.screen import Screen

# A reply, a screen to show, or nothing. A refusal is a `ValueError`.
Answer: TypeAlias = wire.Reply | Screen | None

# The name of the method that handles each action, under the class that first has it. The method
# gets the request's fields as its arguments.
HANDLERS = {
    # PlayScreen
    "move": "move",
    "next": "next_round",
    "undo": "undo",
    "hint": "hint",
    "odds": "odds",
    "retry": "retry",
    "dismiss": "dismiss",
    # Home
    "new": "new_match",
    "matches": "list_matches",
    "record": "standing",
    "resume": "resume",
    "delete": "delete",
    "review": "review",
    "reviewSaved": "review_saved",
    "coach": "coach",
    "grade": "grade",
    "takeBack": "take_back",
    "progress": "progress",
    "practice": "practise",
    # QuestionScreen
    "giveUp": "give_up",
    # ChanceQuestion
    "answerChance": "answer_chance",
    # PracticeScreen
    "nextPosition": "next_position",
    # ReplayScreen
    "seek": "seek",
    "playOn": "play_on",
    # ReviewScreen
    "assess": "assess",
    "reviewSeat": "choose_seat",
    # Screen
    "help": "help",
    "counts": "counts",
    "back": "back",
    "refresh": "redraw",
    "wake": "redraw",
    # BrowserCopy
    "copy": "whole",
    "reconcile": "reconcile",
}

_fields = cache(get_type_hints)
_SHAPES = {
    action: shape
    for shape in get_args(wire.Request)
    for action in get_args(_fields(shape)["action"])
}


def read_envelope(value: object) -> wire.Envelope | None:
    """Returns the envelope, or None if it lacks a request or an id to reply to."""
    name = value.get("id") if isinstance(value, dict) else None
    is_id = isinstance(name, str) and name.isalnum() and len(name) <= 64
    return cast(wire.Envelope, value) if is_id and "request" in cast(Any, value) else None


def read_request(value: object) -> wire.Request:
    """Returns the request if it has a known action and fields of the right types."""
    action = value.get("action") if isinstance(value, dict) else None
    if not isinstance(action, str) or action not in HANDLERS:
        raise ValueError(f"{quoted(action)} is not a request.")
    _check(value, _SHAPES[action], "request")
    return cast(wire.Request, value)


def handle(request: wire.Request, owners: Iterable[object]) -> Answer:
    """Calls the request's handler on the first of `owners` that has a method of that name."""
    name, given = HANDLERS[request["action"]], cast(dict[str, object], request)
    fields = _fields(_SHAPES[request["action"]]).keys() - {"action"}
    for owner in owners:
        if handler := getattr(owner, name, None):
            arguments = {re.sub("([A-Z])", r"_\1", each).lower(): given[each] for each in fields}
            return cast(Answer, handler(**arguments))
    raise ValueError("That cannot be done here.")


def _check(value: Any, kind: Any, name: str) -> None:  # noqa: ANN401
    """Raises `ValueError` unless `value` has the type `kind`, in every field and item."""
    container = dict if is_typeddict(kind) else get_origin(kind)
    if not isinstance(value, container if container in (list, dict) else kind):
        raise ValueError(f"The request's {name} cannot be {quoted(value)}.")
    if is_typeddict(kind):
        for field, inner in _fields(kind).items():
            if field not in value:
                raise ValueError(f"The request lacks its {field}.")
            if field != "action":
                _check(value[field], inner, field)
    elif container in (list, dict):
        for item in value.values() if container is dict else value:
            _check(item, get_args(kind)[-1], name)
