"""From the arguments of `Dominoes(...)` to the game that it shows."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from ..game.record import Record, Terms
from ..game.wording import encodable
from ..hosts import notebook_path
from ..match import Match, bots_of, record_of
from ..saves.files import read_path
from ..saves.names import default_path
from ..saves.notices import Notice
from .audience import Audience
from .home import Home
from .seating import Opponents, read_opponents
from .session import Session


class Game:
    """One live match, and what shows it."""

    def __init__(self, session: Session, why_unsaved: str | None = None) -> None:
        self.session, self.home, self.audience = session, Home(session, why_unsaved), Audience()
        session.on_change, session.on_rest = self.audience.draw, self.audience.tell_observers


# One live game for each save. Two would roll each other back.
_games: WeakSet[Game] = WeakSet()
_lock = threading.RLock()


def wanted_record(variant: str | Match | None, given: Mapping[str, object]) -> Record:
    """`given` holds the other arguments of `Match` that the caller did not leave out."""
    if not isinstance(variant, Match):
        return record_of(Match("draw" if variant is None else variant, **given))  # type: ignore[arg-type]
    for name, value in given.items():
        is_usual = (name, value) in (("players", 2), ("teams", False), ("spinner", False))
        if name == "seed" or not (is_usual or value == getattr(variant, name)):
            raise ValueError(
                "A ready Match has its own players, target, seed and house rules. Leave them out."
            )
    return record_of(variant)


def as_puzzle(match: Match, opponents: Opponents) -> tuple[Record, Opponents]:
    """A review's mistake may be another seat's. The table is turned to put the person there."""
    bots = list(bots_of(match))
    if None not in bots or not (seat := bots.index(None)):
        return record_of(match), opponents
    from ..reviews.puzzles import turned

    others = [player.bot for player in bots[seat + 1 :] + bots[:seat] if player]
    return turned(record_of(match), seat), others if opponents is None else opponents


def open_game(wanted: Record, is_lesson: bool, opponents: object, save: object) -> Game:
    """The game is ready for `Session.seat`, which `opponents` have been checked for."""
    players = wanted.rules.players
    if save is False or (save is None and is_lesson):
        bots = read_opponents(opponents, [players])
        why = "saving is turned off" if save is False else "each run begins anew"
        return Game(Session(wanted, bots), f"Not saved: {why}.")

    notebook, is_usual = notebook_path(), save is None or save is True
    path = default_path(notebook, wanted.terms.settings) if is_usual else read_path(save)
    bots = read_opponents(opponents, [players, *_players_saved(path, opponents)])
    with _lock:
        for game in _games:
            if game.session.store and game.session.store.located() == path:
                return game
        is_new_file = not (is_usual or path.exists())
        if is_new_file:
            with suppress(OSError):  # the table will say that it cannot be written
                path.parent.mkdir(parents=True, exist_ok=True)
        _games.add(game := Game(Session(wanted, bots, path, takes_orphans=is_usual)))
    if is_new_file:
        game.session.tell(_new_file_notice(path, notebook.parent.resolve(), save))
    return game


def agrees(terms: Terms, wanted: Terms, given: Mapping[str, object]) -> bool:
    """Whether a match has the settings that were asked for by name."""
    names = {"variant", "players", "teams", "spinner"}.intersection(given)
    same_rules = all(getattr(terms.rules, name) == getattr(wanted.rules, name) for name in names)
    return same_rules and ("target" not in given or terms.target == wanted.target)


def _new_file_notice(path: Path, folder: Path, typed: object) -> Notice:
    # No full path but one that was typed, since an export holds these words.
    if path.is_relative_to(folder):
        where = f"{path.relative_to(folder)}, in the notebook's folder"
    else:
        where = f"{typed}, in the folder named {path.parent.name}"
    return Notice(
        "restored", encodable(f"There was no such save, so this starts a new file: {where}.")
    )


def _players_saved(path: Path, opponents: object) -> list[int]:
    """A list of opponents may fit the saved match rather than the call."""
    try:
        return [Match.load(path).players] if isinstance(opponents, list | tuple) else []
    except (OSError, ValueError):
        return []
