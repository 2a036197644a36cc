"""The "Key: value" lines that a written match and a written view are made of."""

import re
from collections.abc import Iterable, Mapping

from ..arguments import short_text
from ..board import Board
from ..options import OPTIONS
from ..rules import Rules, read_changes
from ..setup import read_board
from ..tiles import MAX_TYPED, Tile, written
from ..wording import listed, quoted, unaccented
from .notation import may_continue

_KEY_OF = {"teams": "Partners", "spinner": "Spinner"}
_KEY_OF |= {option: option.replace("_", " ").capitalize() for option in OPTIONS}
_KEYS = ("Game", "Players", *_KEY_OF.values(), "Target")
POSITION_KEYS = ("Line", "Top", "Bottom", "Scores", "Opener", "Forced opening")
_WRAPPED = re.compile(r"Moves|Hand|Line|Boneyard|(Round|Deal|Hand) \d+")  # may take several lines
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


class Lines(dict[str, str]):
    """A text's values by key. In `keys`, "Round N" stands for Round 1, Round 2 and so on."""

    def __init__(self, text: object, limit: int, keys: Iterable[str]) -> None:
        known, key, is_in_remark = (*_KEYS, *keys, *POSITION_KEYS), "", False
        for number, line in enumerate(map(str.strip, short_text(text, limit).splitlines()), 1):
            if not line or (re.match(r"#(?!\d)", line) and not is_in_remark):
                continue
            head, colon, value = line.partition(":")
            head = " ".join(unaccented(head).replace("_", " ").split()).capitalize()
            head = re.sub(r" 0+(?=\d)", " ", head)  # or Hand 01 would be a key that nothing reads
            if colon and re.sub(r" \d{1,5}$", " N", head) in known:
                if (key := head) in self:
                    raise ValueError(f"Line {number} gives {key} a second time.")
                self[key] = value.strip()
            elif _WRAPPED.fullmatch(key) and (is_in_remark or may_continue(line)):
                self[key] += f"\n{line}"
            else:
                more = f" Nor is it more of {key}." if _WRAPPED.fullmatch(key) else ""
                raise ValueError(
                    f"Line {number}, {quoted(line)}, must begin with one of {listed(known)}, "
                    f"and then a colon.{more}"
                )
            if len(self[key]) > MAX_TYPED:
                raise ValueError(f"Line {number} takes {key} past {MAX_TYPED:,} characters.")
            is_in_remark = self[key].rfind("{") > self[key].rfind("}")

    def __missing__(self, key: str) -> str:
        raise ValueError(f"The text needs a line that begins with '{key}:'.")

    def number(self, key: str, default: int | None = None) -> object:
        """Returns a key's number. Other text is returned as it is, for a later check to refuse."""
        return _number(self[key]) if key in self else default

    def numbers(self, key: str) -> list[object] | None:
        return [*map(_number, re.findall(r"[^\s,]+", self[key]))] if key in self else None

    def flag(self, key: str) -> bool | None:
        if key in self and self[key].lower() not in _FLAGS:
            raise ValueError(f"{key} must be yes or no, not {quoted(self[key])}.")
        return _FLAGS.get(self.get(key, "").lower())

    def rules_and_board(self) -> tuple[Rules, Board]:
        """Returns the rules, and the tiles that were already laid before the first move."""
        double = Tile(self["Spinner"]) if re.search(r"\d", self.get("Spinner", "")) else None
        changes = {name: self.number(_KEY_OF[name]) for name in OPTIONS}
        changes |= {"teams": self.flag("Partners"), "spinner": bool(double) or self.flag("Spinner")}
        given = {name: value for name, value in changes.items() if value is not None}
        rules = read_changes(self["Game"], _number(self["Players"]), given)
        arms = {arm.lower(): self.get(arm, "") for arm in ("Top", "Bottom")}
        return rules, read_board(rules, self.get("Line", ""), arms, double)


def opening_lines(rules: Rules, target: int, board: Board) -> dict[str, object]:
    """Returns the lines that every text begins with: the rules, the target and any tiles laid."""
    changes = {_KEY_OF[name]: value for name, value in rules.changes.items()}
    if board.spinner is not None:
        changes["Spinner"] = Tile(board.spinner, board.spinner)
    return {
        "Game": rules.title,
        "Players": rules.players,
        **changes,
        "Target": target,
        "Line": written(board.line) or None,
        "Top": written(board.top) or None,
        "Bottom": written(board.bottom) or None,
    }


def text_of(lines: Mapping[str, object]) -> str:
    """Joins "Key: value" lines into a text, leaving out any whose value is None."""
    return "".join(
        f"{key}: {('no', 'yes')[value] if isinstance(value, bool) else value}".rstrip() + "\n"
        for key, value in lines.items()
        if value is not None
    )


def _number(text: str) -> object:
    return int(text) if re.fullmatch(r"-?\d{1,40}", text) else text
