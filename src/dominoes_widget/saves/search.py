"""Looking for a table's match under other names, as after a notebook was renamed or moved."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from . import library
from .copies import Summary, is_later
from .library import Copy
from .names import call_of, library_of, owner_of, owners_in


class Found(NamedTuple):
    copy: Copy
    is_sure: bool


def look_around(path: Path, ours: Summary, cell: str, others: Iterable[Copy] = ()) -> Found | None:
    """The match that should, or may, go on in place of `ours`, which the `cell` saves at `path`.

    `others` are copies that a browser holds, each under the path that it was saved at.
    """
    folder = library_of(path)
    beside = [copy for copy in library.recent(folder) if copy.path != path]
    owners = owners_in(folder)

    def is_gone(copy: Copy) -> bool:
        place = library_of(copy.path)
        return owner_of(copy.path) not in (owners if place == folder else owners_in(place))

    # A copy of the whole folder is a library of its own, for as long as its notebook is there.
    moved = list(filter(is_gone, others))
    states = [*beside, *moved, *(library.archived(folder, ours.id) if ours.edits else ())]
    if later := [copy for copy in states if ours.edits and is_later(copy.summary, ours)]:
        return Found(max(later, key=lambda copy: max(copy.summary.edits.values())), True)

    found = []
    for copy in (*beside, *moved):
        theirs = copy.summary
        is_same_call = call_of(path) and call_of(copy.path) == call_of(path)
        is_newer = not ours.edits or (theirs.saved_at > ours.saved_at and is_gone(copy))
        if not (is_same_call and is_newer and theirs.edits) or _is_superseded(folder, theirs, ours):
            continue
        is_same_cell = theirs.cell == cell if cell and theirs.cell else None
        can_resume = theirs.is_played and theirs.winner is None and copy in beside
        if is_same_cell and is_gone(copy):
            found.append(Found(copy, True))
        elif can_resume and (is_same_cell is not False or is_gone(copy)):
            found.append(Found(copy, False))
    return max(
        found,
        key=lambda f: (f.is_sure, f.copy.summary.cell == cell, f.copy.summary.saved_at),
        default=None,
    )


def _is_superseded(folder: Path, theirs: Summary, ours: Summary) -> bool:
    """Whether a table has since played it on, or put it away."""
    put_away = (copy.summary for copy in library.archived(folder, theirs.id))
    return ours.covers(theirs) or (bool(ours.edits) and any(c.covers(theirs) for c in put_away))
