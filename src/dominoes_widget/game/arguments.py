"""Checks on the plain values that callers pass."""

import operator
from collections.abc import Iterable, Mapping, Set

from .wording import quoted


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """Returns an argument as an int, or refuses it by `name` unless it is from `low` to `high`."""
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        number = low - 1
    if low <= number <= high and not isinstance(value, bool):
        return number
    raise ValueError(
        f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
    )


def short_text(value: object, limit: int) -> str:
    """Returns the text without a leading byte order mark, or refuses it if it is too long."""
    if not isinstance(value, str):
        raise ValueError(f"Pass text, not {quoted(value)}.")
    if len(value) > limit:
        raise ValueError(f"The text has {len(value):,} characters, and the limit is {limit:,}.")
    return value.removeprefix("\ufeff")


def by_seat(name: str, value: object) -> list[object]:
    """Returns an argument that has one entry for each seat as a list."""
    if isinstance(value, str | Mapping | Set) or not isinstance(value, Iterable):
        raise ValueError(f"{name} must be a list with one entry a seat, not {quoted(value)}.")
    return list(value)


def flag(name: str, value: object) -> bool:
    """Returns a True or False argument. Text is refused, since "no" would count as true."""
    if not hasattr(value, "__len__") and value in (True, False):
        return bool(value)
    raise ValueError(f"{name} must be True or False, not {quoted(value)}.")
