"""What the person is told about their saves."""

from pathlib import Path

from ..game.wording import encodable
from ..notices import Notice
from .copies import Summary

OFFER = "offer"


def score_line(match: Summary) -> str:
    return "–".join(str(match.scores[side[0]]) for side in match.settings.rules.sides)


def _described(match: Summary) -> str:
    where = "finished" if match.winner is not None else f"in round {match.moves.count('/') + 1}"
    return f"{match.settings.rules.title} at {score_line(match)}, {where}"


def both_kept(goes_on: Summary, other: Summary) -> Notice:
    if goes_on.id == other.id:
        text = "Two copies of this match held different moves. The one played last goes on"
    else:
        text = f"Two different matches were saved. The one here ({_described(goes_on)}) goes on"
    text += f"; the other ({_described(other)}) is under Matches."
    return Notice(f"kept {other.key}", text, offer=other.key)


def offered(match: Summary, owner: str) -> Notice:
    text = f"A match saved under the name {owner} may be this one's: {_described(match)}."
    return Notice(OFFER, encodable(text), offer=match.key)


def found_under(owner: str) -> Notice:
    text = f"This match was last saved under the name {owner}. It goes on here."
    return Notice("renamed", encodable(text))


def deleted() -> Notice:
    return Notice(
        "restored", "The match that was on this table was deleted, so this is a new deal."
    )


def damaged_file(kept: Path, detail: str, is_recovered: bool) -> Notice:
    fate = "but the match was recovered" if is_recovered else "so this is a new deal"
    text = f"The save file was damaged, {fate}. Saving goes on in a fresh file."
    return Notice("damaged file", text, f"{detail} It is set aside as {kept.name}.")


def damaged_in_browser(kept: Path, detail: str) -> Notice:
    text = "This browser's copy was damaged, so it has been written again."
    return Notice("restored", text, f"{detail} It is set aside as {kept.name}.")


def restored(what: str, source: str) -> Notice:
    return Notice("restored", f"{what} was missing or behind, and has been restored from {source}.")


def not_ours(name: str, detail: str) -> Notice:
    text = (
        f"{name} is not a save that this release can read, so it is left untouched and this "
        "match is not in it. To save in a file again, move or rename that one."
    )
    return Notice("trouble", text, detail)


def cannot_write(name: str, cause: str) -> Notice:
    text = f"{name} cannot be written: {cause}. Each move tries again."
    return Notice("trouble", f"The file is not being kept. {text}")
