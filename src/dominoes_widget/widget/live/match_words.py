"""The words for a saved match: who played, how it stands, and the wins and losses."""

from ...game.seats import names_of, people_in, peoples_side, side_name
from ...game.wording import listed
from ...saves.copies import Summary
from ...saves.results import opposition, tally


def players_of(match: Summary) -> str:
    """Returns words such as "Ana and Ben against easy", or for an unnamed person "against easy"."""
    names, people = names_of(match.rules, match.seats), people_in(match.seats)
    if not (levels := opposition(match)):
        return listed(names, "and")
    ours = "" if names.you is not None else listed((names[seat] for seat in people), "and")
    return f"{ours} against {levels}".lstrip()


def result_of(match: Summary) -> str:
    """Returns how a match stands, such as "Won", "Ana won" or "Round 3"."""
    if match.winner is None:
        return f"Round {match.round_number}"
    if side := peoples_side(match.rules, match.seats):
        return "Won" if match.winner in side else "Lost"
    return f"{side_name(match.rules, match.seats, match.winner)} won"


def why_uncounted(match: Summary, is_result: bool) -> str:
    """Returns words to follow `players_of`, if the match is left out of the wins and losses."""
    if match.is_mixed and opposition(match):
        return " for part of it, so not counted"
    return "" if match.winner is None or is_result else ", played again, so not counted"


def names_in(match: Summary) -> list[str]:
    """Returns the names of the match's people, with "" for those who gave none."""
    return list(dict.fromkeys(match.seats[seat].name or "" for seat in people_in(match.seats)))


def tally_lines(results: list[Summary]) -> dict[tuple[str, str], str]:
    """Returns a line of wins and losses for each person's name and each opposition."""
    return {
        (name, levels): f"{f'{name} against' if name else 'Against'} {levels}: {record}"
        for name in sorted({name for match in results for name in names_in(match)})
        for levels, record in tally(m for m in results if name in names_in(m)).items()
    }
