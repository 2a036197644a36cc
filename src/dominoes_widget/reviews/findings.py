"""Putting a person's reviews into words: their level, their trend and their usual mistakes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from math import expm1, sqrt
from typing import NamedTuple

import numpy as np

from ..bots.levels import LEVELS
from ..drawing.loss_chart import loss_chart
from ..drawing.svg import WIDTH, Picture
from ..game.wording import counted, listed, percent
from ..saves.results import is_counted, tally
from .stored import YOU, Mistake, Reviewed, Reviews

LEAST_MATCHES, LEAST_DECISIONS = 5, 30  # before a level or a trend is named
Z = 2.576  # of a 99% interval: a player looks often, and losses are far from normal
ALIKE = 0.1  # a loss within this share of a level's is called the same
KINDS_SHOWN = 3
COMPARED = "easy", "medium", "hard"
CHART_TITLE = "Your loss per decision"


class Kind(NamedTuple):
    """A kind of mistake, with the costliest of them."""

    words: str
    reviewed: Reviewed
    worst: Mistake


class Findings:
    """The figures and sentences of Progress.

    `levels` has the mean loss per decision of each level and of `YOU`, or NaN with no decision.
    """

    def __init__(self, reviews: Reviews) -> None:
        self.matches, self._name = reviews.done, reviews.name
        self._waiting = len(reviews.waiting)
        self._losses = _losses_in(self.matches)
        self.decisions = len(self._losses[YOU])
        self.levels = {
            name: float(each.mean()) if self.decisions else np.nan
            for name, each in self._losses.items()
        }

    @property
    def heading(self) -> str:
        number = len(self.matches)
        whose = f"{self._name}'s progress" if self._name else "Your progress"
        return f"{whose} over {number} finished match{'es' * (number != 1)}"

    @property
    def sentences(self) -> list[str]:
        """The sentences on the person's level, trend and results, or on why it is too early."""
        if not self.matches:
            return ["It is too early to say anything. Finish a match at a table, and look again."]
        sure = [each for each in self.matches if not each.may_be_coached]
        losses = _losses_in(sure)
        if len(sure) < LEAST_MATCHES or len(losses[YOU]) < LEAST_DECISIONS:
            which = " that show which moves you tried first," * (len(sure) < len(self.matches))
            return [
                "It is too early to name your level or a trend. That takes "
                f"{LEAST_MATCHES} matches{which} and {LEAST_DECISIONS} decisions of your own.",
                *self._loss(),
                *self._results(),
            ]
        way, later = trend(sure), sure[len(sure) // 2 :]
        if way and len((lately := _losses_in(later))[YOU]) >= LEAST_DECISIONS:
            level = f"Going by your last {len(later)} matches, {placing(lately)}"
        else:
            level = placing(losses).capitalize()
        return [level, _TRENDS[way], *self._loss(), *self._results()]

    @property
    def kinds(self) -> list[Kind]:
        """The kinds of mistake that cost most in all, the costliest first."""
        by_kind = defaultdict(list)
        for each in self.matches:
            for mistake in each.mistakes:
                by_kind[mistake.kind].append((each, mistake))
        cost = Counter({kind: sum(m.loss for _, m in found) for kind, found in by_kind.items()})
        return [
            Kind(
                f"{kind}: {counted(len(by_kind[kind]), 'time')}, "
                f"{percent(round(loss / self._losses[YOU].sum(), 6))} of all that you lost.",
                *max(by_kind[kind], key=lambda pair: pair[1].loss),
            )
            for kind, loss in cost.most_common(KINDS_SHOWN)
        ]

    @property
    def caveats(self) -> list[str]:
        """Sentences on what was left out of the figures, and on whose matches these are."""
        helped = sum(each.helped for each in self.matches)
        by_others = sum(each.by_others for each in self.matches)
        unsure = sum(each.may_be_coached for each in self.matches)
        names = [each.played.match.seats[each.seat].name for each in self.matches]
        said = {
            f"Not yet reviewed, and so left out: {self._waiting} more.": self._waiting,
            f"Left out: {counted(helped, 'decision')} made after a Hint or an Undo. "
            "Where you took a move back, the one that you tried first counts.": helped,
            f"Left out: {counted(by_others, 'decision')} that a bot may have made in your "
            "seat.": by_others,
            f"The saves of {unsure} of these matches cannot tell which moves followed a Hint or "
            "what was taken back, so your level and trend leave them out.": unsure,
            f"{names.count(None)} of these matches had no name in your seat, at a notebook where "
            "you have given yours.": self._name and None in names,
            "These are the matches of the first person at each table, who did not always have "
            "the same name.": not self._name and len(set(names)) > 1,
        }
        return [words for words, holds in said.items() if holds]

    def chart(self, width: int = WIDTH) -> Picture | None:
        """Draws the loss per decision, match by match. With no decisions it returns None."""
        if not self.decisions:
            return None
        levels = {name: self.levels[name] for name in COMPARED}
        return loss_chart(CHART_TITLE, [each.loss for each in self.matches], levels, width)

    def _loss(self) -> list[str]:
        if not self.decisions:
            return []
        others = (f"{name} {percent(self.levels[name], 1)}" for name in COMPARED)
        return [
            f"Over {counted(self.decisions, 'decision')} you lost {percent(self.levels[YOU], 1)} "
            f"per decision in winning chances. In your place: {listed(others, 'and')}."
        ]

    def _results(self) -> list[str]:
        """Returns the sentences on wins and losses, which count as they do under Matches."""
        results = [each for each in self.matches if is_counted(each.played.match)]
        if not results:
            return []
        wins, luck = sum(each.has_won for each in results), sum(each.luck for each in results)
        deserved = min(max(wins - luck, 0), len(results))
        records = tally(each.played.match for each in results)
        return [
            f"You won {wins} of {len(results)}. With even luck it would be about {deserved:.1f}.",
            *(f"Against {levels}: {record}." for levels, record in records.items()),
        ]


_TRENDS = {
    -1: "You are getting better: your loss has fallen by more than chance would explain.",
    0: "No trend shows: chance would explain the changes from match to match.",
    1: "You are getting worse: your loss has risen by more than chance would explain.",
}


def _losses_in(matches: Sequence[Reviewed]) -> dict[str, np.ndarray]:
    return {
        name: np.fromiter(chain.from_iterable(each.losses[name] for each in matches), float)
        for name in (*LEVELS, YOU)
    }


def placing(losses: dict[str, np.ndarray]) -> str:
    """Returns words that place the person among the levels, compared decision by decision."""
    means = {name: float(each.mean()) for name, each in losses.items()}
    del means["greedy"]  # which is not offered at the table
    own, like = means.pop(YOU), []
    for name in sorted(means, key=lambda name: abs(means[name] - own)):
        gaps = losses[YOU] - losses[name]
        margin = _margin(gaps.var(ddof=1) / len(gaps), len(gaps) - 1)
        if abs(gaps.mean()) <= max(margin, ALIKE * means[name]):
            like.append(name)
    if like:
        doubt = f", though {listed(like[1:], 'and')} cannot be ruled out" if like[1:] else ""
        return f"you play about as well as {like[0]}{doubt}."
    above = max((name for name in means if means[name] < own), key=means.__getitem__)
    below = min((name for name in means if means[name] > own), key=means.__getitem__, default=None)
    return f"your play is between {below} and {above}." if below else f"your play is below {above}."


def trend(matches: Sequence[Reviewed]) -> int:
    """Returns the sign of the loss's slope from match to match, or 0 if chance would explain it.

    Loss depends on the game and the score. So a match's is taken as a share of what random moves
    would have lost there, and is compared only with those of the same rules and target.
    """
    games = defaultdict(list)
    for order, each in enumerate(matches):
        if at_random := sum(each.losses["easy"]):
            own, match = each.losses[YOU], each.played.match
            games[match.rules, match.target].append((order, sum(own) / at_random, len(own)))
    centred = []
    for rows in map(np.array, games.values()):
        points, weights = rows[:, :2], rows[:, 2:]
        centred += [*(points - np.average(points, 0, weights[:, 0])) * np.sqrt(weights)]
    freedom = len(centred) - len(games) - 1
    if freedom < LEAST_MATCHES - 2:
        return 0
    order, share = np.array(centred).T
    slope = order @ share / (order @ order)
    variance = ((share - slope * order) ** 2).sum() / freedom / (order @ order)
    return int(np.sign(slope)) if abs(slope) > _margin(variance, freedom) + 1e-9 else 0


def _margin(variance: float, freedom: int) -> float:
    """Returns half an interval's width, within 2% of Student's t from 3 degrees of freedom on."""
    return sqrt(variance * freedom * expm1(Z**2 * (freedom - 1.5) / (freedom - 1) ** 2))
