"""Checks on arguments, and the wording that their errors share."""

import operator
import reprlib
from collections.abc import Iterable


class _Brief(reprlib.Repr):
    def repr_instance(self, value: object, level: int) -> str:
        # A match or a table prints a page of prose, which is no use cut short.
        is_prose = type(value).__name__ in ("Dominoes", "Match", "Position", "Replay", "View")
        return f"<a {type(value).__name__}>" if is_prose else super().repr_instance(value, level)


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def quoted(value: object) -> str:
    """A repr short enough for a message, whatever was passed in."""
    try:
        return _BRIEF.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"


def listed(items: Iterable[object], joiner: str = "or") -> str:
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def whole_number(name: str, value: object, low: int, high: int) -> int:
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        number = low - 1
    if low <= number <= high and not isinstance(value, bool):
        return number
    raise ValueError(
        f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}."
    )
