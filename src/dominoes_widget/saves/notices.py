"""What the person is told about their saves."""

from dataclasses import dataclass
from pathlib import Path

from ..game.record import Settings
from ..game.rules import Scores
from ..game.wording import counted
from .format import PERSON, Save
from .names import owner_of

DAMAGED_FILE = "damaged file"


@dataclass(frozen=True)
class Notice:
    """A notice takes the place of an earlier one with the same `key`.

    `detail` is for whoever wants to mend a file. `offers` are labels for saves to resume.
    """

    key: str
    text: str
    detail: str = ""
    offers: tuple[tuple[str, Path], ...] = ()


def score_line(settings: Settings, scores: Scores) -> str:
    """The person's side first."""
    return "–".join(str(scores[side[0]]) for side in settings.rules.sides)


def described(save: Save) -> str:
    record, settings = save.record, save.record.terms.settings
    moves = counted(sum(event.seat == PERSON for event in record.history), "move")
    score = score_line(settings, record.position.scores)
    return f"{settings.rules.title} at {score}, {moves} of yours"


def both_kept(goes_on: Save, other: Save, kept: Path) -> Notice:
    if goes_on.id == other.id:
        text = (
            "Two copies of this match held different moves. The one played last goes on; "
            f"the other ({described(other)}) is under Matches."
        )
    else:
        text = (
            f"Two different matches were saved. The one in the file ({described(goes_on)}) "
            f"goes on; the other ({described(other)}) is under Matches."
        )
    return Notice(f"kept {kept.name}", text, offers=(("Resume the other", kept),))


def damaged_file(kept: Path, detail: str, is_recovered: bool) -> Notice:
    fate = "but the match was recovered" if is_recovered else "so this is a new deal"
    text = f"The save file was damaged, {fate}. Saving goes on in a fresh file."
    return Notice(DAMAGED_FILE, text, f"{detail} It is set aside as {kept.name}.")


def damaged_in_browser(kept: Path, detail: str) -> Notice:
    text = "This browser's copy was damaged, so it has been written again."
    return Notice("restored", text, f"{detail} It is set aside as {kept.name}.")


def restored(what: str, source: str) -> Notice:
    return Notice("restored", f"{what} was missing or behind, and has been restored from {source}.")


def taken_over(orphan: Path) -> Notice:
    text = (
        f"This match was saved by the notebook {owner_of(orphan)}, which is gone. It goes on here."
    )
    return Notice("renamed", text)


def which_orphan(orphans: dict[Path, Save]) -> Notice:
    text = "Several notebooks that are gone left a match here. If one was this notebook, choose it."
    offers = tuple((f"{owner_of(path)}: {described(save)}", path) for path, save in orphans.items())
    return Notice("renamed", text, offers=offers)


def not_ours(name: str, detail: str) -> Notice:
    text = (
        f"{name} is not a save that this release can read, so it is left untouched and this "
        "match is not in it. To save in a file again, move or rename that one."
    )
    return Notice("trouble", text, detail)


def cannot_write(name: str, cause: str) -> Notice:
    text = f"{name} cannot be written: {cause}. Each move tries again."
    return Notice("trouble", f"The file is not being kept. {text}")
