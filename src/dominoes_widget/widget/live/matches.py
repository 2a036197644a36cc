"""The Matches dialog: the folder's matches, to resume, review or delete, and the wins and losses.

The browser names a match by a key, and so can reach no other file.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ...game.wording import encodable
from ...saves import library
from ...saves.copies import Summary, summary
from ...saves.files import cause
from ...saves.format import Save
from ...saves.library import Copy
from ...saves.names import is_tables_own, owner_of
from ...saves.results import is_counted, opposition, results
from .. import wire
from .match_words import names_in, players_of, result_of, tally_lines, why_uncounted
from .offers import owners_in
from .session import Session

CURRENT = "current"


class _Listed(NamedTuple):
    """A match to list. `notebook` is empty for this notebook's own.

    `is_elsewhere` is false for a notebook that is gone, which may be this one under its old name.
    `table_in` names the notebook or `save=` file whose table has the match, if it is not ours.
    """

    key: str
    match: Summary
    notebook: str = ""
    is_elsewhere: bool = False
    table_in: str = ""


def listing(session: Session) -> wire.Matches:
    """Returns what the Matches dialog shows: a row for each match, and the wins and losses."""
    found = _listed(session)
    finished = results(each.match for each in found)
    keys = {match.key for match in finished}
    rows = [_row(each, each.match.key in keys) for each in found]
    return {"rows": rows, "tally": list(tally_lines(finished).values())}


def standing(session: Session) -> str:
    """Returns the wins and losses of this table's people against their present opponents."""
    if not session.store:
        return ""
    found = _listed(session)
    lines, match = tally_lines(results(each.match for each in found)), found[0].match
    keys = [(name, opposition(match)) for name in names_in(match) if is_counted(match)]
    return ". ".join(lines[key] for key in keys if key in lines)


def load(session: Session, key: str) -> Save:
    """Returns the match with this key, or raises an error in a player's words."""
    if key == CURRENT:
        return session.save
    with _refusing("opened"):
        return _copies(session, key)[0].load()


def resume(session: Session, key: str) -> None:
    """Puts a saved match on this table. An unfinished one leaves any other table that had it."""
    if key == CURRENT:
        return
    copies, store = _copies(session, key), session.store
    with _refusing("opened"):
        save = copies[0].load()
    session.switch_to(save)
    if store and save.record.winner is None and store.holds(session.save):
        with suppress(OSError):  # then both tables have it, and Matches lists each one's moves
            library.take_from_other_tables(store.path, copies)


def delete(session: Session, key: str) -> None:
    """Deletes the match with this key, unless it is in play or has been played on since."""
    session.catch_up()
    copies = [] if key == CURRENT else _copies(session, key)
    if not (session.store and copies) or summary(session.save).supersedes(copies[0].summary):
        raise ValueError("The match in play cannot be deleted.")
    if copies[0].summary.key != key:
        raise ValueError("That match has been played on since, so it was not deleted.")
    with _refusing("deleted"):
        library.delete(session.store.folder, copies)


def _copies(session: Session, key: str) -> list[Copy]:
    """Returns the copies of the match that had this key, even if it has been played on since."""
    found = library.matches_in(session.store.folder) if session.store else []
    same = (copies for copies in found if any(copy.summary.key == key for copy in copies))
    later = (copies for copies in found if copies[0].summary.goes_on_from(key))
    if copies := next(same, None) or next(later, None):
        return copies
    raise ValueError("That match has been removed since. Look in Matches again.")


def _listed(session: Session) -> list[_Listed]:
    """Returns the match in play, the notebook's own, those of notebooks now gone, and the rest."""
    session.catch_up()
    current, store = _Listed(CURRENT, summary(session.save)), session.store
    if not store:
        return [current]
    ours, owners = owner_of(store.path), owners_in(store.folder)

    def notebook(path: Path) -> str:
        owner = owner_of(path)
        is_respelled = owner.casefold() == ours.casefold() and owner not in owners
        return "" if owner == ours or is_respelled else owner

    def table_in(copy: Copy) -> str:
        path, owner = copy.path, owner_of(copy.path)
        if path == store.path or path.parent != store.folder or not copy.summary.is_from_table:
            return ""
        return (owner if owner in {ours, *owners} else "") if is_tables_own(path) else path.name

    found = []
    for copies in library.matches_in(store.folder):
        match = copies[0].summary
        name = min(notebook(copy.path) for copy in copies if copy.summary.supersedes(match))
        if not current.match.supersedes(match):
            table = encodable(next(filter(None, map(table_in, copies)), ""))
            found.append(_Listed(match.key, match, encodable(name), name in owners, table))
        elif current.match.winner is not None and match.supersedes(current.match):
            current = current._replace(notebook=encodable(name))  # opened, but not played here
    return [current, *sorted(found, key=lambda each: (each.is_elsewhere, bool(each.notebook)))]


def _row(found: _Listed, is_result: bool) -> wire.MatchRow:
    match = found.match
    return {
        "match": found.key,
        "notebook": found.notebook,
        "isElsewhere": found.is_elsewhere,
        "tableIn": found.table_in,
        "savedAt": match.saved_at,
        "settings": match.rules.heading(match.target),
        "players": players_of(match) + why_uncounted(match, is_result),
        "score": match.score,
        "result": result_of(match),
        "isCurrent": found.key == CURRENT,
        "isOver": match.winner is not None,
        "canReview": "/" in match.moves or match.is_round_over,
    }


@contextmanager
def _refusing(deed: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(f"That match cannot be {deed}: {cause(error)}.") from None
