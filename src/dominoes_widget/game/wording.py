"""Small pieces of English that messages share."""

import reprlib
import unicodedata
from collections.abc import Iterable


class _Brief(reprlib.Repr):
    def repr_instance(self, value: object, level: int) -> str:
        # Many lines are no use cut short.
        is_prose = "\n" in repr(value)
        return f"<a {type(value).__name__}>" if is_prose else super().repr_instance(value, level)


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def quoted(value: object) -> str:
    """Returns a repr that is short enough for a message, whatever was passed in."""
    try:
        return _BRIEF.repr(value)
    except Exception:  # Python refuses to print an integer of thousands of digits
        return "a huge number" if isinstance(value, int) else f"<a {type(value).__name__}>"


def listed(items: Iterable[object], joiner: str = "or") -> str:
    """Joins one or more items as English does, as in "a, b or c"."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def counted(number: int, noun: str) -> str:
    """Returns a number with its noun, as in "1 tile" or "3 tiles"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def percent(chance: float, digits: int = 0) -> str:
    """Returns a chance as a percentage, which is 0% or 100% only if it is exactly that."""
    step = 10.0 ** -(digits + 2)
    if 0 < chance <= step / 2:
        return f"under {step:.{digits}%}"
    return f"over {1 - step:.{digits}%}" if 1 - step / 2 <= chance < 1 else f"{chance:.{digits}%}"


def unaccented(text: str) -> str:
    """Returns the text in lower case and without accents, for comparing words."""
    letters = unicodedata.normalize("NFKD", text.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def error_text(error: BaseException) -> str:
    """Returns an exception's class and message, whatever its `__str__` does."""
    try:
        text = str(error)[:300]
    except Exception:
        text = ""
    return encodable(f"{type(error).__name__}: {text}".removesuffix(": "))


def encodable(text: str) -> str:
    """Replaces any half of a surrogate pair, which could not be written to a file or sent."""
    return text.encode(errors="replace").decode()
