"""The Matches dialog: a notebook's matches, to resume, review or delete.

The browser names a match by its file's name, and can reach only those that are listed.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..bots.players import saved_player
from ..game.wording import listed
from ..saves import archive, renames
from ..saves.files import cause
from ..saves.format import PERSON, Save
from ..saves.listing import Entry, entries, entry_of
from ..saves.names import usual_parts
from ..saves.notices import score_line
from . import wire
from .session import Session

_GONE = "That match is no longer there."


def listing(session: Session) -> wire.Matches:
    session.catch_up()
    found = _entries(session)
    levels = {each: _level(each) for each in {entry.opponents for entry in found}}
    results = Counter(
        (levels[entry.opponents], entry.winner == PERSON)
        for entry in found
        if entry.winner is not None and entry.opponents
    )
    return {
        "rows": [_row(entry, levels[entry.opponents], entry is found[0]) for entry in found],
        "tally": [
            f"Against {level}: {results[level, True]} won, {results[level, False]} lost"
            for level in sorted({level for level, _ in results})
        ],
    }


def load(session: Session, name: str) -> Save:
    if not session.store or name == session.store.path.name:
        return session.save
    with _refusing("opened"):
        return archive.load_stamped(_find(session, name))


def resume(session: Session, name: str) -> None:
    store = session.store
    if not store or name == store.path.name:
        return
    path = _find(session, name)
    session.switch_to(load(session, name))
    if path in renames.orphans(store.path):
        session.take_over(path)


def delete(session: Session, name: str) -> None:
    current, *others = _entries(session)
    entry = next((entry for entry in others if entry.path.name == name), None)
    if entry is None:
        raise ValueError(
            "The match in play cannot be deleted." if name == current.path.name else _GONE
        )
    if not _can_delete(entry):
        raise ValueError("That match is at another table.")
    with _refusing("deleted"):
        for path in (entry.path, *entry.older):
            path.unlink(missing_ok=True)


def _files(session: Session) -> list[Path]:
    with suppress(OSError):
        if store := session.store:
            return [*archive.files_of(store.path), *renames.orphans(store.path)]
    return []


def _find(session: Session, name: str) -> Path:
    path = next((path for path in _files(session) if path.name == name), None)
    if path is None:
        raise ValueError(_GONE)
    return path


def _entries(session: Session) -> list[Entry]:
    path = session.store.path if session.store else Path("unsaved")
    return entries(entry_of(path, session.save), _files(session))


def _can_delete(entry: Entry) -> bool:
    """A table would only write its own match again."""
    names = map(usual_parts, (entry.path, *entry.older))
    return not any(parts and not parts["label"] for parts in names)


def _level(opponents: tuple[str, ...]) -> str:
    names = dict.fromkeys(saved_player(name).name for name in opponents)
    return listed(names, "and") if names else ""


def _row(entry: Entry, level: str, is_current: bool) -> wire.MatchRow:
    winner = entry.winner
    result = "Won" if winner == PERSON else "Lost"
    return {
        "match": entry.path.name,
        "savedAt": entry.saved_at,
        "settings": str(entry.settings),
        "level": level,
        "score": score_line(entry.settings, entry.scores),
        "result": f"Round {len(entry.rounds)}" if winner is None else result,
        "isCurrent": is_current,
        "isOver": winner is not None,
        "canReview": len(entry.rounds) > 1 or entry.is_round_over,
        "canDelete": not is_current and _can_delete(entry),
    }


@contextmanager
def _refusing(deed: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ValueError(f"That match cannot be {deed}: {cause(error)}.") from None
