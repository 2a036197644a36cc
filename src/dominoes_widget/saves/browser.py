"""Reconciling the copy of a match that a browser holds with the one on the table."""

from ..notices import Notice
from . import copies, departures
from .files import cause
from .format import NotOursError, Save, SaveError
from .locking import locked
from .reader import read_save
from .store import Store


def reconcile_with_browser(store: Store, ours: Save, text: str | None) -> tuple[Save, bool]:
    """Returns the copy that goes on, and whether that is the browser's match in some state.

    `text` is what the browser holds, if anything. Raises `SaveError` if it must not be overwritten.
    """
    opened, store.opened = store.opened, None
    try:
        theirs = None if text is None else _read(store, text.encode(errors="replace"))
        save = _choose(store, ours, theirs) if theirs else ours
    except NotOursError as error:
        raise SaveError(f"{error} It is left untouched.") from None
    except OSError as error:
        raise SaveError(f"It differs, and cannot be kept as a file ({cause(error)}).") from None
    if save is ours:
        is_behind = text is None or (theirs and opened and copies.is_later(opened, theirs))
        if opened and opened.is_played and is_behind:
            found = "had no copy of this match" if text is None else "had an earlier copy"
            store.tell_restored(f"This browser {found}", "the file")
    elif store.damage:
        store.tell_damage(is_recovered=True)
    elif save.is_played and save.record != ours.record and not store.trouble:
        is_behind = opened and opened.id == save.id
        found = "The file had an earlier copy" if is_behind else "This match was in no file here"
        store.tell_restored(found, "this browser's copy")
    store.damage = ""
    return save, bool(theirs and theirs.id == save.id)


def _read(store: Store, content: bytes) -> Save | None:
    """Returns the browser's match, or None if it is damaged or has left this table."""
    try:
        save = read_save(content, "The browser's copy")
    except NotOursError:
        raise
    except SaveError as error:
        text = "This browser's copy was damaged, so it has been written again."
        store.tell(Notice("restored", text, store.set_aside(content, error)))
        return None
    save = store.at_table(save if save.is_from_table else copies.unrelated(save, 0))
    return None if departures.has_left(store.path, save) else save


def _choose(store: Store, ours: Save, theirs: Save) -> Save:
    if not ours.edits and ours.id != theirs.id:
        # The first deal stands, or a reload would be a way to a better hand.
        return theirs if theirs.edits or theirs.saved_at < ours.saved_at else ours
    try:
        with locked(store.folder):
            return store.reconcile(ours, theirs, ours)
    except OSError:
        if store.holds(ours):
            return theirs  # in a folder that cannot be written, only the browser has this one
        raise
