"""From the arguments of `Dominoes(...)` to the game that it shows."""

import threading
from pathlib import Path
from weakref import WeakValueDictionary

from ..game.match import Match
from ..game.record import Record
from ..saves.files import read_path
from ..saves.notebook import default_path
from .host import Host, Wish
from .seating import read_opponents

# One live game for each save. Two would roll each other back.
_hosts: WeakValueDictionary[Path, Host] = WeakValueDictionary()
_lock = threading.RLock()


def open_game(wanted: Record, is_lesson: bool, opponents: object, save: object) -> Host:
    terms = wanted.terms
    if save is False or (save is None and is_lesson):
        why = "save=False" if save is False else "a lesson begins as written on every run"
        host = Host(wanted, None, f"Not saved: {why}.")
        host.open(read_opponents(opponents, [terms.players]), Wish(terms, is_lesson))
        return host

    path = default_path(terms) if save is None or save is True else read_path(save)
    asked = read_opponents(opponents, [terms.players, *_players_saved(path, opponents)])
    with _lock:
        host = _hosts.get(path) or Host(wanted, path)
        _hosts[path] = host
    host.open(asked, Wish(terms, is_lesson))
    return host


def _players_saved(path: Path, opponents: object) -> list[int]:
    """A list of opponents may fit the saved match rather than the call."""
    try:
        return [Match.load(path).players] if isinstance(opponents, list | tuple) else []
    except (OSError, ValueError):
        return []
