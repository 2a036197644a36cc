"""From bytes to a JSON object of our format, telling a damaged save from somebody else's file."""

import json
import re
from collections import Counter
from typing import Any

from ..game.wording import quoted
from .format import FORMAT, MAX_BYTES, MAX_NESTING, VERSION, NotOursError, SaveError

_OUR_MARKS = re.compile(rf'"format"\s*:\s*"{FORMAT}"|"deals"\s*:\s*\[\s*"\d-\d')
_OUR_START = f'{{"format":"{FORMAT}"'
_VERSION = re.compile(r'"version"\s*:\s*(\d{1,9})\s*[,}]')
_TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels"


def decode(content: object) -> dict[str, Any]:
    """Returns a save's JSON. Raises `SaveError` if damaged, `NotOursError` if it is no save."""
    if not isinstance(content, str | bytes | bytearray):
        raise NotOursError(f"it must be JSON text, not {quoted(content)}.")
    if len(content) > MAX_BYTES:
        raise NotOursError(f"it is larger than the limit of {MAX_BYTES:,} bytes for a save.")
    if not isinstance(content, str):
        content = content.decode(json.detect_encoding(content), errors="replace")
    text = content.removeprefix("\ufeff")
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise _unreadable(text, error) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        if isinstance(data, dict) and {"seed", "deals", "rounds"} <= data.keys():
            raise SaveError(f'"format" must be "{FORMAT}", not {quoted(data.get("format"))}.')
        raise NotOursError(f'it is not a dominoes save: it has no "format": "{FORMAT}".')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise SaveError(
            f'"version" must be a whole number from 1 to {VERSION}, not {quoted(version)}.'
        )
    if version > VERSION:
        raise _too_new(version)
    if _is_deeper(data, MAX_NESTING):
        raise SaveError(f"{_TOO_DEEP}.")
    return data


def _is_deeper(value: Any, levels: int) -> bool:  # noqa: ANN401
    parts = value.values() if isinstance(value, dict) else value
    inner = (part for part in parts if isinstance(part, dict | list))
    return levels == 0 or any(_is_deeper(part, levels - 1) for part in inner)


def _number(text: str) -> float:
    """Reads 2.0, as some tools write 2, as a whole number, unless it may have lost digits."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"it has the key {quoted(key)} twice")
    return data


def _unreadable(text: str, error: Exception) -> SaveError:
    cause = _TOO_DEEP if isinstance(error, RecursionError) else str(error)
    if isinstance(error, json.JSONDecodeError):
        place = f"line {error.lineno}, column {error.colno}"
        cause = f"it is cut short or is not JSON, at {place} ({error.msg.removesuffix(' at')})"
    # A crash can leave a file empty, or full of zeros, before it says what it is.
    if not (_OUR_MARKS.search(text) or _OUR_START.startswith(re.sub(r"[\s\0]", "", text))):
        return NotOursError(f"{cause}, so it is not a dominoes save.")
    version = _VERSION.search(text)
    return (
        _too_new(int(version[1]))
        if version and int(version[1]) > VERSION
        else SaveError(f"{cause}.")
    )


def _too_new(version: int) -> NotOursError:
    return NotOursError(
        f"it is of a newer format (version {quoted(version)}; this release reads up to {VERSION}). "
        "Upgrade dominoes-widget to open it."
    )
