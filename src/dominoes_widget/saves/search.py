"""Looking for a table's match under other names, as after a notebook was renamed or moved."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from . import library, messages
from .copies import Summary, is_later, summary
from .format import Save, SaveError
from .library import Copy
from .names import call_of, library_of, owner_of, owners_in
from .reader import read_save
from .store import Store


def find_match(store: Store, ours: Save, in_browser: Mapping[Path, str]) -> Save:
    """Goes on with the table's match if another name holds it. In doubt, offers it."""
    moved = {}
    for path, text in in_browser.items():
        with suppress(SaveError):
            save, folder = read_save(text, ""), library_of(path)
            # A copy of the whole folder is a library of its own while its notebook is there.
            if owner_of(path) not in owners_in(folder) and not library.is_deleted(folder, save):
                moved[path] = save
    found = _go_on(store, ours, moved)
    # A later state of the match may since have been put away for another.
    return _go_on(store, found, moved) if is_later(found, ours) else found


def _go_on(store: Store, ours: Save, moved: Mapping[Path, Save]) -> Save:
    others = [Copy(path, summary(save)) for path, save in moved.items()]
    if not (found := _look_around(store, summary(store.stored(ours)), others)):
        return ours
    is_sure, copy = found
    owner = owner_of(copy.path)
    if not is_sure:
        store.tell(messages.offered(copy.summary, owner))
        return ours
    with suppress(OSError, SaveError):
        ours = store.switch(ours, moved[copy.path] if copy in others else copy.load(), shows=False)
        if owner != owner_of(store.path):
            store.tell(messages.found_under(owner))
    return ours


def _look_around(store: Store, ours: Summary, moved: list[Copy]) -> tuple[bool, Copy] | None:
    """The likeliest copy, and whether it is sure to be this table's."""
    folder, cell = store.folder, store.cell
    beside = [copy for copy in library.recent(folder) if copy.path != store.path]
    states = (*beside, *moved, *library.archived(folder, ours.id)) if ours.edits else ()
    if later := [copy for copy in states if is_later(copy.summary, ours)]:
        latest = max(later, key=lambda copy: max(copy.summary.edits.values()))
        return store.is_usual or latest in moved, latest

    found, owners = [], owners_in(folder) if beside else set()
    for copy in (*beside, *moved) if store.is_usual else ():
        theirs, is_gone = copy.summary, copy in moved or owner_of(copy.path) not in owners
        is_newer = theirs.edits and (
            not ours.edits or (is_gone and theirs.saved_at > ours.saved_at)
        )
        is_same_cell = theirs.cell == cell if cell and theirs.cell else None
        is_sure = bool(is_same_cell and is_gone)
        can_resume = theirs.is_played and theirs.winner is None and copy in beside
        is_likely = is_sure or (can_resume and (is_gone or is_same_cell is not False))
        if is_newer and is_likely and call_of(copy.path) == call_of(store.path):
            found.append(((is_sure, bool(is_same_cell), theirs.saved_at), copy))
    for (is_sure, *_), copy in sorted(found, key=lambda each: each[0], reverse=True):
        put_away = library.archived(folder, copy.summary.id) if ours.edits else ()
        if not any(each.covers(copy.summary) for each in (ours, *(c.summary for c in put_away))):
            return is_sure, copy
    return None
