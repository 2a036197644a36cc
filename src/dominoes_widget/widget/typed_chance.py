"""Reads a chance as a student types it: 0.44, 0,44, 44% or 7/16."""

import re
import unicodedata

MAX_LENGTH = 40  # characters

_NUMBER = r"(\d+[.,]?\d*|[.,]\d+)"
_CHANCE = re.compile(rf"{_NUMBER}\s*(?:(%)|[/\N{{FRACTION SLASH}}]\s*{_NUMBER})?")
_THOUSANDS = re.compile(r"[1-9]\d*,\d{3}\b")
_ADVICE = "Type a chance such as 0.25, 25% or 1/4."


def read_chance(typed: str) -> float:
    """Returns the chance, from 0 to 1. Raises a `ValueError`, worded for the student, if the text
    is no chance or could be read in two ways."""
    text = unicodedata.normalize("NFKC", typed).strip()
    found = _CHANCE.fullmatch(text) if len(typed) <= MAX_LENGTH else None
    if not found:
        raise ValueError(_ADVICE)
    number, percent_sign, divisor = found.groups()
    if divisor and _THOUSANDS.search(text):
        raise ValueError(
            "That comma could mark thousands or decimals. Type the fraction with none."
        )
    whole = 100 if percent_sign else _value(divisor or "1")
    if not whole:
        raise ValueError("A fraction cannot have 0 below the line.")
    chance = _value(number) / whole
    if chance > 1:
        could_be_percent = whole == 1 and not divisor and chance <= 100
        advice = f"For a percentage, type {number}%." if could_be_percent else _ADVICE
        raise ValueError(f"A chance is at most 1, or 100%. {advice}")
    return chance


def _value(number: str) -> float:
    return float(number.replace(",", "."))
