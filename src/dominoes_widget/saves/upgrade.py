"""Everything that differs in the saves of earlier releases: their keys, names and browser keys.

`upgraded` rewrites an old save's JSON as today's, so the rest of the package reads one format.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ..game.rules import Rules
from ..game.seats import PERSON
from ..hosts import hub_account
from .decoding import decode
from .fields import get, read_rules, read_terms, texts
from .files import read_content
from .format import VERSION, checksum
from .locking import locked
from .names import KEY_PREFIX, browser_key, with_people

_RULE_KEYS = "variant", "players", "teams", "spinner"
# Version 2's `expert` had a network in these games alone, and played as `hard` in the others.
_EXPERT_IN_VERSION_2 = *map(Rules, ("block", "draw", "all-fives")), Rules("block", 4, teams=True)


def upgraded(data: dict[str, Any], source: str = "") -> dict[str, Any]:
    """Returns a save's JSON in today's format. `source` is the name of its file, if it has one."""
    version = data["version"]
    if version == VERSION:
        return data
    data = dict(data)
    if version < 4 and "rules" not in data:
        data["rules"] = {key: data.pop(key) for key in _RULE_KEYS if key in data}
    if version == 1 and "setup" in data:
        _remove_bonus_from_setup(data)
    if "table" in data:
        section = data["table"] = dict(get(data, "table", dict))
        section.pop("files", None)  # in version 4, several tables could show one match
        if version == 1 and ".other-" in source:
            section["edits"] = {checksum(data): 1}  # its edits were added to the copy that went on
        if "played_by" not in data:
            data["played_by"] = [PERSON, *texts(section, "opponents")]
        _say_whose_moves_they_are(data, section)
        if version < 3 and "expert" in get(data, "played_by", list):
            section["mixed"] = read_rules(data) not in _EXPERT_IN_VERSION_2
    return data


def is_ordered_by_moves(data: dict[str, Any]) -> bool:
    """Whether this save is from before version 3, when any copy with its moves replaced it."""
    return bool(data["version"] < 3)


def refuses_unknown_keys(data: dict[str, Any]) -> bool:
    """Whether this save is from version 4 on. Earlier ones hold keys that are no longer read."""
    return bool(data["version"] >= 4)


def _remove_bonus_from_setup(data: dict[str, Any]) -> None:
    """Version 1 wrote a set-up that is blocked at once with the bonus already in its scores."""
    setup = get(data, "setup", dict)
    scores = get(setup, "scores", list)
    terms = read_terms(data | {"setup": setup | {"scores": [0] * len(scores)}})
    assert terms.setup
    bonuses = terms.setup.position(terms.rules, terms.target).scores
    scores = [
        score - bonus if type(score) is int and score >= bonus else score
        for score, bonus in zip(scores, bonuses, strict=True)
    ]
    data["setup"] = setup | {"scores": scores}


def _say_whose_moves_they_are(data: dict[str, Any], section: dict[str, Any]) -> None:
    """Adds what version 5 knows about who made each move, as far as it can be worked out.

    Version 4 listed the moves that followed a Hint or an Undo, but not those taken back. And if
    the players changed, it did not say when, so only moves still to come are surely a person's.
    The first seat's are too, if the table listed them from the start.
    """
    helped = section.get("helped")
    section["first_tries"] = [] if helped == [] and not section.get("helped_next") else None
    if section.get("mixed"):
        moves = sum(len(each.split()) for each in texts(data, "rounds"))
        data["taken_over"] = [
            moves if player == PERSON and (seat or helped is None) else 0
            for seat, player in enumerate(get(data, "played_by", list))
        ]


def rename_for_its_people(path: Path) -> None:
    """Gives a file of version 3, whose name did not say which seats are people, today's name."""
    with suppress(OSError):
        if not (today := _path_today(path, read_content(path))).exists():
            with locked(path.parent):
                path.rename(today)


def former_browser_key(path: Path) -> str | None:
    """Returns the key under which an earlier release kept this file's copy, if that differs.

    Version 3's keys did not name the people, nor version 1's the account on a hub.
    """
    if (one_person := with_people(path, ())) != path:
        return browser_key(one_person)
    return f"{KEY_PREFIX}{path}" if hub_account() else None


def is_former_copy_of(path: Path, text: str) -> bool:
    """Whether the text found under `former_browser_key` is this file's match, not another's."""
    one_person = with_people(path, ())
    return path in (one_person, _path_today(one_person, text))


def _path_today(path: Path, content: str | bytes) -> Path:
    """Returns where the cell that made this save keeps its match now."""
    with suppress(ValueError):
        if (data := decode(content))["version"] == 3:
            asked = texts(get(data, "table", dict), "asked")
            asked *= get(data, "players", int) - 1 if len(asked) == 1 else 1
            people = (seat for seat, player in enumerate(asked, 1) if player == PERSON)
            return with_people(path, tuple(people))
    return path
