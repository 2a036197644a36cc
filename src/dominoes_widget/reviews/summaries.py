"""A review in three sentences. No figure in them is a sum of chances, which could pass 100%."""

from collections.abc import Sequence

from ..game.seats import Names
from ..game.wording import counted, listed, percent
from .assessment import Assessment
from .comments import cost

EVEN = 0.05  # play or luck that moved the chance by less than this is called even


def summary(found: Assessment, names: Names) -> tuple[str, str, str]:
    """Says whether play or the tiles decided it, how the seat played, and how the others did."""
    return _cause(found, names), own_play(found, names), _others_play(found, names)


def own_play(found: Assessment, names: Names) -> str:
    """Says how many mistakes the seat made, and what the worst cost."""
    name, decisions, mistakes = names[found.seat], len(found.decisions), found.mistakes
    if not decisions:
        return f"{name} had no decision to make."
    words = f"{name} made {_mistakes(len(mistakes))} in {counted(decisions, 'decision')}"
    if not mistakes:
        return f"{words}{', but small losses added up' * (found.effects[found.seat] <= -EVEN)}."
    which, worst = "The worst" if len(mistakes) > 1 else "That one", mistakes[0]
    when = f"in round {worst.view.round_number}"
    return f"{words}. {which}, {when}, cost {cost(worst.loss)} in winning chances."


def possessive(names: Names, seat: int) -> str:
    """Returns "Your" or the seat's name with "'s", to begin a sentence."""
    return "Your" if seat == names.you else f"{names[seat]}'s"


def _cause(found: Assessment, names: Names) -> str:
    start, end = found.start, found.chances[-1]
    if found.has_won is None:
        whose = possessive(names, found.seat)
        result = f"{whose} chance to win has gone from {percent(start)} to {percent(end)} so far,"
    else:
        who = listed(_in_turn(found.side, found.seat, names), "and")
        result = f"{who} {'won' if found.has_won else 'lost'}"

    # Both are measured towards the result, so the larger is its cause.
    is_up = end > start if found.has_won is None else found.has_won
    play, luck = (part if is_up else -part for part in (sum(found.effects), found.luck))
    cause, other = ("play", "the tiles") if play > luck else ("the tiles", "play")
    noun, rest = other.removeprefix("the "), min(play, luck)
    if max(play, luck) < EVEN:
        return f"{result.removesuffix(',')}, and neither play nor the tiles changed much."
    if rest >= EVEN:
        return f"{result} mostly by {cause}, and partly by {other}."
    if rest <= -EVEN:
        return f"{result} by {cause}, despite {'worse' if is_up else 'better'} {noun}."
    return f"{result} by {cause}, with little difference in the {noun}."


def _others_play(found: Assessment, names: Names) -> str:
    if len(found.judged) == len(found.decisions):
        return "No other seat's choice was judged."
    makers = [each.view.seat for each in found.judged if each.is_mistake]
    seats = [seat for seat in range(len(found.effects)) if seat != found.seat]
    called = zip(seats, _in_turn(seats, seats[0], names), strict=True)
    parts = (f"{name} made {_mistakes(makers.count(seat))}" for seat, name in called)
    return f"{listed(parts, 'and')}."


def _in_turn(seats: Sequence[int], first: int, names: Names) -> list[str]:
    """Returns the seats' names for a list that begins a sentence."""
    rest = ("you" if seat == names.you else names[seat] for seat in seats if seat != first)
    return [names[first], *rest]


def _mistakes(number: int) -> str:
    return counted(number, "mistake") if number else "no mistakes"
