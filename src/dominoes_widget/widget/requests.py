"""Reading what the browser asks for. Nothing that it sends is taken on trust."""

from functools import cache
from typing import Any, cast, get_args, get_type_hints, is_typeddict

from ..game.wording import quoted
from . import wire

_fields = cache(get_type_hints)
_BY_ACTION = {
    action: shape
    for shape in get_args(wire.Request)
    for action in get_args(_fields(shape)["action"])
}


def read_envelope(value: object) -> wire.Envelope | None:
    """None if there is nobody to reply to."""
    name = value.get("id") if isinstance(value, dict) else None
    is_id = isinstance(name, str) and name.isalnum() and len(name) <= 64
    return cast(wire.Envelope, value) if is_id and "request" in cast(Any, value) else None


def read_request(value: object) -> wire.Request:
    action = value.get("action") if isinstance(value, dict) else None
    if not isinstance(action, str) or action not in _BY_ACTION:
        raise ValueError(f"{quoted(action)} is not a request.")
    _check_fields(value, _BY_ACTION[action])
    return cast(wire.Request, value)


def _check_fields(value: object, shape: type) -> None:
    for name, kind in _fields(shape).items():
        if not isinstance(value, dict) or name not in value:
            raise ValueError(f"The request lacks its {name}.")
        if is_typeddict(kind):
            _check_fields(value[name], kind)
        elif name != "action" and not isinstance(value[name], kind):
            raise ValueError(f"The request's {name} cannot be {quoted(value[name])}.")
