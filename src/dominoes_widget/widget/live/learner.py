"""Progress and Practice at a table, for one of its people.

Matches are reviewed in slices, and only while the page asks for them, so no move waits for one.
"""

import time
from collections import Counter

from ...game.arguments import whole_number
from ...reviews.findings import CHART_TITLE, Findings
from ...reviews.practice import Practice
from ...reviews.stored import Played, Reviews, saved_in
from ...saves.copies import summary
from .. import wire
from .session import Session

CHART_WIDTH = 290


class Learner:
    """The reviews behind Progress and Practice. `person` is an index in the table's people."""

    def __init__(self, session: Session, person: int) -> None:
        session.catch_up()
        save, record = session.save, session.record
        people = record.people or (record.first_person,)
        seat = people[whole_number("person", person, 0, len(people) - 1)]
        name = record.names[seat] if person or record.seats[seat].name else None
        folder, path = (session.store.folder, session.store.path) if session.store else (None, None)
        # The match on the table may be in no file.
        matches = [*saved_in(folder), Played(summary(save), lambda: save, path)]
        self._reviews, self._terms = Reviews(folder, matches, name), record.terms
        self._work = self._reviews.work()

    def progress(self, seconds: float) -> wire.Progress:
        """Reviews matches for about this long, and returns how far it is, or the full report."""
        reviews, deadline = self._reviews, time.monotonic() + seconds
        for _ in self._work:
            if time.monotonic() > deadline:
                break
        done, waiting = len(reviews.done), len(reviews.waiting)
        report = None if waiting else _report(Findings(reviews))
        return {"reviewed": done, "matches": done + waiting, "report": report}

    def practice(self, kind: int | None, dealt: Counter[str]) -> Practice:
        """Begins a sitting on the matches reviewed so far. `kind` indexes the report's kinds."""
        if kind is None:
            return Practice(self._reviews, self._terms, None, dealt)
        kinds = Findings(self._reviews).kinds
        worst = kinds[whole_number("kind", kind, 0, len(kinds) - 1)].worst
        return Practice(self._reviews, self._terms, worst.kind, dealt)


def _report(found: Findings) -> wire.Report:
    return {
        "heading": found.heading,
        "sentences": found.sentences,
        "chart": found.chart(CHART_WIDTH),
        "chartLabel": f"{CHART_TITLE}, match by match",
        "kinds": [kind.words for kind in found.kinds],
        "caveats": found.caveats,
    }
