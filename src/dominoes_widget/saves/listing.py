"""A notebook's matches at a glance. A table's save states its own standing, so none is replayed."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..game.arguments import flag, whole_number
from ..game.record import Settings
from ..game.rules import Scores
from .archive import load_stamped
from .copies import includes
from .files import read_content
from .format import VERSION, Save
from .reader import read_edits, read_names, read_settings, read_time


@dataclass
class Entry:
    """One match. `older` are other files that hold it as it is or as it was."""

    path: Path
    id: str
    settings: Settings
    opponents: tuple[str, ...]
    edits: Mapping[str, int]
    saved_at: float
    is_played: bool
    scores: Scores
    rounds: Sequence[str]
    is_round_over: bool
    older: list[Path] = field(default_factory=list)

    @property
    def winner(self) -> int | None:
        rules, target = self.settings
        return rules.match_winner(self.scores, target) if self.is_round_over else None

    def covers(self, other: "Entry") -> bool:
        """Of two states of one match, whether this leaves nothing in the other to resume."""
        has_its_moves = "/".join(self.rounds).startswith("/".join(other.rounds))
        return has_its_moves or includes(self.edits, other.edits)


def entry_of(path: Path, save: Save) -> Entry:
    record = save.record
    return Entry(
        path,
        save.id,
        record.terms.settings,
        save.opponents,
        save.edits,
        save.saved_at,
        save.is_played,
        record.position.scores,
        [round_.notation for round_ in record.rounds],
        record.position.outcome is not None,
    )


def entries(current: Entry, paths: Iterable[Path]) -> list[Entry]:
    """The current match, then those that have been played, each once and the latest first."""
    by_id: dict[str, list[Entry]] = defaultdict(list, {current.id: [current]})
    found = [entry for path in paths if (entry := _read_entry(path)) and entry.is_played]
    listed = [current]
    for entry in sorted(found, key=lambda entry: entry.saved_at, reverse=True):
        later = [each for each in by_id[entry.id] if each.covers(entry)]
        if later:
            later[0].older.append(entry.path)
        else:
            by_id[entry.id].append(entry)
            listed.append(entry)
    return listed


def _read_entry(path: Path) -> Entry | None:
    if not path.is_file():
        return None
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        return _stated_entry(path)
    with suppress(OSError, ValueError):
        return entry_of(path, load_stamped(path))
    return None


def _stated_entry(path: Path) -> Entry:
    data = json.loads(read_content(path))
    table, version = data["table"], data["version"]
    settings = read_settings(data)
    whole_number("version", version, 2, VERSION)
    return Entry(
        path,
        str(table["id"]),
        settings,
        read_names(table, "opponents"),
        read_edits(table),
        read_time(table),
        flag("played", table["played"]),
        tuple(
            whole_number("A score", table["scores"][seat], 0, 2**53)
            for seat in range(settings.rules.players)
        ),
        list(map(str, data["rounds"])),
        flag("round_over", table["round_over"]),
    )
