"""Offering an unfinished match that the person may be looking for, with a Resume button.

A table opens only its own match by itself. After a rename that no kernel saw, for one, the match
is under another name, and only the person knows whether it is theirs.
"""

import os
from contextlib import suppress
from pathlib import Path

from ...game.seats import people_in
from ...game.wording import encodable
from ...hosts import NOTEBOOK_SUFFIXES
from ...notices import Notice
from ...saves import library
from ...saves.copies import is_later
from ...saves.format import Save
from ...saves.library import Copy
from ...saves.names import arguments_in, library_of, owner_of, short
from .match_words import players_of


def find_offer(path: Path, ours: Save) -> Notice | None:
    """Returns the offer for a table that saves at `path` and shows the untouched deal `ours`.

    It is of a match from a cell with the same arguments, or with the same rules and people. The
    first choice is one whose notebook is gone, and then the newest.
    """
    if not (arguments := arguments_in(path)):
        return None
    folder, record = library_of(path), ours.record
    beside = [copy for copy in library.recent(folder) if copy.path != path]

    def is_like_ours(copy: Copy) -> bool:
        match = copy.summary
        game = match.rules, match.target, people_in(match.seats)
        is_same_game = game == (record.rules, record.terms.target, record.people)
        return is_same_game or arguments_in(copy.path) == arguments

    def has_gone_on(copy: Copy) -> bool:
        others = *beside, *library.archived(folder, copy.summary.id)
        return any(is_later(other.summary, copy.summary) for other in others)

    unfinished = [c for c in beside if c.summary.is_played and c.summary.winner is None]
    found = [copy for copy in unfinished if is_like_ours(copy) and not has_gone_on(copy)]
    if not found:
        return None
    owners = owners_in(folder)
    where, match = min(found, key=lambda c: (owner_of(c.path) in owners, -c.summary.saved_at))
    text = (
        f"An unfinished match is saved under the name {owner_of(where)}: {match}, "
        f"{players_of(match)}. If it is yours, Resume moves it here."
    )
    return Notice(f"offer {match.id}", encodable(text), offer=match.key)


def owners_in(folder: Path) -> set[str]:
    """Returns the stems of the notebooks and the `save=` files that are still in a folder."""
    with suppress(OSError):
        files = (name.rpartition(".") for name in os.listdir(folder))  # noqa: PTH208  (for speed)
        return {short(stem) for stem, _, end in files if f".{end}" in (*NOTEBOOK_SUFFIXES, ".json")}
    return set()
