"""The kernel's live games: one for each save file, since two would roll each other back."""

from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..game.record import Record
from ..game.wording import encodable
from ..hosts import kernel_label, running_cell
from ..notices import Notice
from ..saves.files import read_path
from ..saves.moving import set_aside_anothers_saves
from ..saves.names import usual_path, with_people
from ..saves.upgrade import rename_for_its_people
from ..seating import other_people
from .live import renames
from .live.session import Session
from .screens.home import Home

# A game that is not saved is listed with its cell and arguments, by which it can be found again.
_games: WeakKeyDictionary[Home, Hashable] = WeakKeyDictionary()


class SavePlace(NamedTuple):
    """Where a table saves. `typed` is the `save=` path, or None if the table chose the name."""

    path: Path
    notebook: Path
    typed: object = None


def save_place(
    wanted: Record, opponents: object, is_repeatable: bool, save: object
) -> SavePlace | None:
    """Returns where a table with these arguments saves, or None if it does not."""
    if save is False or (save is None and is_repeatable):
        return None
    notebook = renames.locate_notebook()
    if save is not None and save is not True:
        return SavePlace(read_path(save), notebook, save)
    set_aside_anothers_saves(notebook)
    path = usual_path(notebook, wanted.terms, kernel_label(notebook))
    if opponents is not None:
        rename_for_its_people(path)
    return SavePlace(with_people(path, other_people(opponents, wanted)), notebook)


def unsaved_game(wanted: Record, is_repeatable: bool, save: object) -> Home:
    """Returns a new game, or this cell's last one if that stopped at an error in a custom bot."""
    deal = (wanted.terms, wanted.history) if is_repeatable else (wanted.rules, wanted.terms.target)
    made_by = running_cell(), deal, wanted.seats
    with renames.lock:
        for game, its_maker in list(_games.items()):
            if game.session.fault and its_maker == made_by:
                return game
        why = "saving is turned off" if save is False else "each run begins anew"
        _games[game := Home(Session(wanted), f"Not saved: {why}.")] = made_by
    return game


def saved_game(wanted: Record, place: SavePlace) -> Home:
    """Returns the game that is saved at this place, or else a new one that will be."""
    path = place.path
    with renames.lock:
        for game in list(_games):
            if game.session.store and game.session.store.path == path:
                return game
        is_new_file = place.typed is not None and not path.exists()
        if is_new_file:
            with suppress(OSError):  # the table will say that it cannot be written
                path.parent.mkdir(parents=True, exist_ok=True)
        _games[game := Home(Session(wanted, path))] = None
        renames.follow(game.session, place.notebook)
    if is_new_file:
        game.session.tell(_new_file_notice(place))
    return game


def _new_file_notice(place: SavePlace) -> Notice:
    path, notebook, typed = place
    # No full path but one that was typed, since an export holds these words.
    if path.is_relative_to(folder := notebook.parent):
        where = f"{path.relative_to(folder)}, in the notebook's folder"
    else:
        where = f"{typed}, in the folder named {path.parent.name}"
    return Notice(
        "restored", encodable(f"There was no such save, so this starts a new file: {where}.")
    )
