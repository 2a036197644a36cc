"""Finding the latest of the dates in a course system's file names.

The names have lost their colons, as in "Mar 9, 2026 926 PM", and are in the teacher's language.
A general parser takes that 926 for a year, and guesses at 03-04-2026.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from ...game.wording import unaccented

# In English, Dutch, French, German, Italian, Portuguese, Spanish and the Scandinavian languages.
_MONTHS = (
    "january januari janvier gennaio janeiro enero",
    "february februari fevrier febbraio fevereiro febrero",
    "march maart mrt mars marz mrz marzo marco marts",
    "april avril aprile abril",
    "may mei mai maggio maio mayo maj",
    "june juni juin giugno junho junio",
    "july juli juillet luglio julho julio",
    "augustus augusti aout agosto",
    "september septembre settembre setembro septiembre",
    "october oktober octobre ottobre outubro octubre",
    "november novembre novembro noviembre",
    "december decembre dezember dicembre dezembro diciembre desember",
)
_MORNING = re.compile(unaccented(r"(?<![a-z])a\.? ?m\b|午前|上午|오전"))
_AFTERNOON = re.compile(unaccented(r"(?<![a-z])p\.? ?m\b|午後|下午|오후"))


def latest(dates: Collection[str], others: Collection[str]) -> str | None:
    """Returns the latest of `dates`, or None if that cannot be told.

    `others` are the rest of the download's dates, which may show whether the day comes first.
    """
    if len(dates) == 1:
        return next(iter(dates))
    # A word that is not known may be the one that tells two dates apart.
    if len({frozenset(w for w in _words(date) if not _month(w)) for date in dates}) > 1:
        return None
    unread = {order: {d for d in (*dates, *others) if not _read(d, order)} for order in (0, 1)}
    answers = {
        max(dates, key=lambda date: _read(date, order) or datetime.min)
        for order in unread
        if unread[order].isdisjoint(dates) and not unread[order] > unread[1 - order]
    }
    return answers.pop() if len(answers) == 1 else None


def _words(date: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _AFTERNOON.sub("", _MORNING.sub("", unaccented(date))))


def _month(word: str) -> int | None:
    """Returns the number of the one month whose name the word is, or abbreviates."""
    months = [n for n, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"]
    return months[0] if len(months) == 1 and len(word) >= 3 else None


def _read(date: str, day_index: int) -> datetime | None:
    """Reads a date and time. In one like 03-04-2026, `day_index` says which number is the day."""
    numbers = [int(digits) for digits in re.findall(r"\d+", date)]
    months = [month for month in map(_month, _words(date)) if month]
    with suppress(ValueError, OverflowError):
        if months:
            [month], (day, year), time = months, sorted(numbers[:2]), numbers[2:]
        elif numbers and numbers[0] > 31:
            year, month, day, *time = numbers
        else:
            first, second, year, *time = numbers
            day, month = (second, first) if day_index else (first, second)
        hour, minute, *seconds = divmod(time[0], 100) if len(time) == 1 else time
        if _AFTERNOON.search(unaccented(date)):
            hour = hour % 12 + 12
        elif _MORNING.search(unaccented(date)):
            hour %= 12
        if year > 2000:
            return datetime(year, month, day, hour, minute, sum(seconds[:1]))
    return None
