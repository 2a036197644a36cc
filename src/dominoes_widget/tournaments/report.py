"""One entrant's feedback, as a page with no script and nothing to fetch."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from os import PathLike
from typing import NamedTuple

from ..drawing.svg import Picture
from ..game.wording import counted, encodable, percent
from ..match import record_of
from ..saves.files import read_path, write_atomically
from .intervals import Score, rank_of
from .isolation.scratch import MAX_PRINTED
from .results import NOT_ASKED, Fault, Results

MAX_FAULT_KINDS = 5
COSTLIEST = 3
SMALLEST_LOSS = 0.01  # a smaller one may not show in whole percentages

_CONTROLS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f]")
_PARTICULARS = re.compile(r"[\d\W]|\b(start|end|top|bottom|and|or)\b")
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>body {{ font: 16px/1.45 system-ui, sans-serif; max-width: 44em; margin: 2em auto; \
padding: 0 1em; overflow-wrap: anywhere }}</style>
{body}
</html>
"""
_BOX = "white-space:pre-wrap;overflow:auto;max-height:24em;padding:.6em;border:1px solid #8888"


class _Block(NamedTuple):
    """One heading, paragraph, printout or picture of a report."""

    tag: str
    text: str

    @property
    def html(self) -> str:
        if isinstance(self.text, Picture):
            return f"<div>{self.text}</div>"
        style = f' style="{_BOX}"' * (self.tag == "pre")
        return f"<{self.tag}{style}>{as_text(self.text)}</{self.tag}>"


class Report:
    """One entrant's feedback, which `result.report(name)` returns. It shows itself in a cell."""

    def __init__(
        self, results: Results, entrant: int, scores: Mapping[int, Score], cautions: Sequence[str]
    ) -> None:
        self._blocks = [_Block("h2", str(results.names[entrant]))]
        notes = [note] if (note := results.note(entrant)) else []
        if fault := results.unloadable.get(entrant):
            reason = _Block("p", f"It did not play, so it has no rank: it {fault.error}")
            self._blocks += [reason, *(_Block("p", text) for text in notes)]
            self._blocks += [*_traceback(fault), *_printout(results, entrant)]
            return
        texts = *_standing(results, entrant, scores), *notes, *cautions
        self._blocks += [_Block("p", text) for text in texts]
        for section in _faults, _printout, _costliest_moves:
            self._blocks += section(results, entrant)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes one self-contained HTML file, and any folders that it needs."""
        page = _PAGE.format(title=as_text(self._blocks[0].text), body=self._repr_html_())
        file = read_path(path)
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, page.encode())

    def _repr_html_(self) -> str:
        return without_math("\n".join(block.html for block in self._blocks))

    def __repr__(self) -> str:
        texts = (text.rstrip() for _, text in self._blocks if not isinstance(text, Picture))
        return _CONTROLS.sub("", encodable("\n\n".join(texts)))


def as_text(text: str) -> str:
    """Escapes text for HTML, and drops the control codes that colour a terminal."""
    return escape(_CONTROLS.sub("", encodable(text)))


def without_math(html: str) -> str:
    """Wraps HTML so that a notebook does not typeset what stands between two dollar signs."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def _standing(results: Results, entrant: int, scores: Mapping[int, Score]) -> Iterator[str]:
    """Yields the sentences on the game, the entrant's rank, and how far luck could move it."""
    own, rules = scores[entrant], results.schedule.rules
    yield f"{rules.heading(rules.default_target)}, against {results.opponents}."
    if not own.matches:
        yield "It played no match, so it has no rank."
        return
    scores = {index: other for index, other in scores.items() if other.matches}
    rank = rank_of(own, scores.values())
    best = 1 + sum(other.low > own.high for other in scores.values())
    worst = len(scores) - sum(other.high < own.low for other in scores.values())
    shared = " (shared)" * (sum(other.win_rate == own.win_rate for other in scores.values()) > 1)
    doubt = f"Allowing for luck, its rank is from {best} to {worst}."
    yield (
        f"Rank {rank} of {len(scores)}{shared}. It won {own.wins:,} of {own.matches:,}: "
        f"{own.win_rate:.1%}, with a 95% interval of {own.low:.1%} to {own.high:.1%}. "
        + (doubt if best < worst else "")
    ).strip()


def _faults(results: Results, entrant: int) -> Iterator[_Block]:
    """Yields an example of each kind of fault, with its traceback and its position."""
    yield _Block("h3", "Faults")
    # One kind of fault has one line and one exception or reason, whatever tiles it names.
    kinds: dict[tuple[str, ...], list[Fault]] = defaultdict(list)
    for fault in results.faults:
        if fault.bot == results.names[entrant]:
            frames = re.findall(r'File ".*", line \d+', fault.traceback)
            is_raised = fault.error.startswith("raised")
            words = fault.error.split(":")[0] if is_raised else _PARTICULARS.sub("", fault.error)
            kinds[(words, *frames[-1:])].append(fault)
    if not kinds:
        yield _Block("p", "None.")
    for first, *others in sorted(kinds.values(), key=len, reverse=True)[:MAX_FAULT_KINDS]:
        forfeits = counted(1 + len(others), "forfeit")
        yield _Block("p", f"{forfeits}{', such as this' * bool(others)}: it {first.error}")
        yield from _traceback(first)
        if first.error != NOT_ASKED and (match := first.match).turn is not None:
            yield _Block("div", match.view(match.turn).picture())
            moves = (f"{m}" if m.tile else f"{m}, whose tile is None" for m in match.legal_moves)
            yield _Block("p", f"Legal here: {', '.join(moves)}.")
    if len(kinds) > MAX_FAULT_KINDS:
        yield _Block("p", f"And {counted(len(kinds) - MAX_FAULT_KINDS, 'rarer kind')} of fault.")


def _traceback(fault: Fault) -> Iterator[_Block]:
    if where := fault.traceback.removesuffix(f"The bot {fault.error}\n"):
        yield _Block("pre", where)


def _printout(results: Results, entrant: int) -> Iterator[_Block]:
    if printed := results.printed[entrant]:
        yield _Block("h3", "What it printed")
        if len(printed) == MAX_PRINTED:
            yield _Block("p", f"These are the first {MAX_PRINTED:,} characters.")
        yield _Block("pre", printed)


def _costliest_moves(results: Results, entrant: int) -> Iterator[_Block]:
    """Reviews a few of the entrant's matches, and yields the moves that cost it most."""
    from ..reviews.judge import finish
    from ..reviews.walk import assess

    yield _Block("h3", "Costliest moves")
    if not (kept := results.to_review[entrant]):
        yield _Block("p", "It finished no match, so there is none to review.")
        return
    reviews = []
    for each in kept:
        seat = results.schedule.seating(each.number, each.entrants).index(entrant)
        reviews.append(finish(assess(record_of(results.replay(each)()), seat)))
    costly = [each for found in reviews for each in found.decisions if each.loss >= SMALLEST_LOSS]
    lost = sum(each.loser == entrant for each in kept)
    none = " No move there cost it much." * (not costly)
    yield _Block("p", f"From a review of {len(kept)} of its matches, {lost} of them lost.{none}")
    for move in sorted(costly, key=lambda each: -each.loss)[:COSTLIEST]:
        yield _Block(
            "p",
            f"In round {move.view.round_number} it played {move.played}, where {move.best} was "
            f"best. That cut its chance to win the match from {percent(move.chance)} "
            f"to {percent(move.chance - move.loss)}.",
        )
        yield _Block("div", move.view.picture())
