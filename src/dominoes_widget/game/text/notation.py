"""Reading and writing a round's moves as people write them down."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from ..arguments import short_text
from ..board import fitting
from ..moves import DRAW, ENDS, Event, Move, read_move
from ..rules import Outcome, Rules, Uncounted
from ..tiles import BAR, MAX_TYPED, SEPARATORS, TILES, Tile, read_halves, respelled, written
from ..wording import quoted, unaccented
from .readings import Entries, Entry, WrittenEnding, WrittenMove, count_text

# Each word of the grammar below, and the others that people write for it.
_SYNONYMS = {
    "pass": "passes passed knock knocks knocked chap chaps chapped paso pasa",
    "draw": "draws drew pick picks picked roba",
    "out": "domino dominoes capicua",
    "blocked": "block locked tranca tranque trancado cierre",
    "scores": "score scored scoring",
    "points": "point pts",
    "seat": "seats",
    "tiles": "tile times",
    "@": "on at por",
    "2 tiles": "twice",
    "": "plays played lays laid goes went up the el and",
    ",": "then",
    "0": "blank zero",
    "1": "one a",
    **dict(zip("23456", ["two", "three", "four", "five", "six"], strict=True)),
    **dict.fromkeys(("target", "nobody", "double", "x", *ENDS), ""),
}
_WORDS = {word: usual for usual, others in _SYNONYMS.items() for word in (usual, *others.split())}
_WORD = re.compile(r"[^\W\d_]+")
_REMARK = re.compile(r"\{[^{}]*\}|#(?!\d)[^\n\r]*")  # not "#1", which may number a move
_ARROW = re.compile(r"-+>|[→…]")
_TILE = r"(?:\d-\d|[0-6][0-6])(?![\d-])"
_ENTRY = re.compile(
    r"(?P<number>\d+)(?:\.(?!\d\b)|\))"  # 12. or 12), but not 6.3
    # The count is the one entry that may be broken over two lines, as a mail program does.
    r"|(?P<count>seat\s+(?P<scorer>\d)(?: +\d)?\s+scores(?: +|\s+(?!\d+[-.)]))"
    r"(?P<bonus>\d{1,4})\b(?: +points)?|nobody\s+scores)"
    r"|(?P<points>(?:\+|scores) *\d{1,4}(?: *points)?|\d{1,4} *points|\(\d{1,2}\))"
    rf"|draw *: *(?P<drawn>{_TILE})"
    r"|draw *(?P<times>\(\d\)|x *\d\d?(?![\d-])|\d\d? *(?:tiles|x\b))"  # surely a count
    r"|draw *:? *(?P<several>\d\d?)(?![\d-])(?! *@)(?P<stop>[.)])?"  # perhaps a count
    r"|(?P<before>[1-9]) +(?:x +)?draw\b"
    rf"|(?:double[ -]*(?P<double>\d)\b|(?P<tile>{_TILE}))[?!]*"
    r"(?: *@ *(?:(?P<against>\d)(?![\d-])|(?P<end>\w*)))?"
    rf"|(?P<word>\d+\.\d+|[^{SEPARATORS}.?!¿¡()/]+)"
)
_NUMBER_AND_COLON = re.compile(  # "1: 6-6" or "1:6-6", but not the tiles "6: 4" and "6:6-6:3"
    rf"(?<![^\s,;.])\d+ ?:(?= +(?!\d\b)| *\d *{BAR} *\d(?! *{BAR}))"
)
_FIVES = [str(points) for points in range(5, 36, 5)]
_NUMBER = re.compile(r"(?<![\d-])(\d+)[.)]")


def read_entries(moves: object, rules: Rules, first: int = 1) -> Entries:
    """Reads a round from one string, or from a list of moves or their texts.

    `first` is the first move's number, for errors and for telling move numbers from tiles.
    """
    moves = [moves] if isinstance(moves, str | Move | Tile | Event) else moves
    if not isinstance(moves, Iterable) or isinstance(moves, bytes):
        raise ValueError(f"Give moves as a list or as one string, not {quoted(moves)}.")
    items = list(islice(moves, MAX_TYPED + 1))
    if len(items) > MAX_TYPED:
        raise ValueError(f"There are more moves than the limit of {MAX_TYPED:,}.")
    return _Reader(_normalised("\n,".join(map(_text_of, items))), rules, first).read()


def _text_of(move: object) -> str:
    if not isinstance(move, str | Move):
        with suppress(ValueError):  # the reader will name the move
            return written([read_halves(move)])
    return str(move)


def may_continue(line: str) -> bool:
    """Whether a line could be more tiles or moves, going by its first word."""
    word = _WORD.search(unaccented(_REMARK.sub(",", line).partition("{")[0]))
    return not word or word[0] in _WORDS


def _normalised(text: str) -> str:
    """Returns the text with no remarks, and with one spelling for each word and each tile."""
    text = unaccented(_ARROW.sub(",", _REMARK.sub(",", short_text(text, MAX_TYPED))))
    if found := _NUMBER_AND_COLON.search(text):
        raise ValueError(
            f"The number and colon in {quoted(text[found.start() :].splitlines()[0][:12])} could "
            "be a move's number, a seat or half a tile. Number a move with a full stop, as in "
            "'1. 6-6', and put a seat in braces, {like this}."
        )
    return respelled(_WORD.sub(lambda word: _WORDS.get(word[0], word[0]), text))


class _Reader:
    """Reads entries in order, since a bare number may be a tile, a count or a move's number."""

    def __init__(self, text: str, rules: Rules, first: int) -> None:
        self._text, self._rules, self._first = text, rules, first
        self._entries: list[Entry] = []
        barred, bare = re.findall(r"\d-\d", text), re.findall(r"\b[0-6]{2}\b", text)
        self._has_any_bar = bool(barred)
        self._has_bars = len(barred) >= max(len(bare), 1)  # so "64" is not its way to write a tile
        self._number: int | None = None  # the last move number that it gave
        self._numbered = -1  # how many entries there were then

    def read(self) -> Entries:
        try:
            for found in _ENTRY.finditer(self._text):
                self._take(found)
        except ValueError as error:
            raise ValueError(f"Move {self._move_number}: {error}") from None
        return tuple(self._entries)

    @property
    def _move_number(self) -> int:
        return self._first + sum(isinstance(entry, WrittenMove) for entry in self._entries)

    def _take(self, found: re.Match[str]) -> None:
        self._refuse_bare_points(found)
        if found["number"]:
            self._take_number(found["number"])
        elif found["count"]:
            scorer = int(found["scorer"]) if found["scorer"] else None
            self._entries.append(WrittenEnding(found[0], None, scorer, int(found["bonus"] or 0)))
        elif found["points"]:
            self._take_points(found["points"])
        elif found["drawn"]:
            self._entries.append(WrittenMove(DRAW, drawn=Tile(found["drawn"])))
        elif times := found["times"] or found["before"]:
            self._take_draws(_digits(times))
        elif found["several"]:
            self._take_draw_and_number(found)
        elif tile := found["tile"] or 2 * (found["double"] or ""):
            against = int(found["against"]) if found["against"] else None
            self._entries.append(WrittenMove(read_move(tile, found["end"]), against=against))
        elif found["word"] in ("out", "blocked", "target"):
            self._entries.append(WrittenEnding(found[0], found[0]))
        elif found["word"] in ("draw", "pass"):
            self._entries.append(WrittenMove(read_move(found["word"])))
        else:
            raise ValueError(
                f"{quoted(found[0])} is not a move. Write a tile of numbers from 0 to 6, like "
                "'6-4', or 'draw' or 'pass'. Put a name or a remark in braces, {like this}."
            )

    def _refuse_bare_points(self, found: re.Match[str]) -> None:
        """Refuses a number that could be points, in a game that scores during play.

        In "5-5 5-0, 10" and "55 50 [10]" the 10 could be the tile 1-0. In "4-1 5 draws" the 5
        could be the number of draws.
        """
        if not (self._rules.counts_ends and self._entries):
            return
        digits, last = found[0].rstrip("?!"), self._entries[-1]
        is_bracketed = self._text[: found.start()].rstrip().endswith("[") and digits in _FIVES
        if _is_tile(digits) and (self._has_any_bar or is_bracketed):
            raise ValueError(
                f"{digits} could be the last tile's points, or the tile {Tile(digits)}. Write "
                f"+{digits} for points, and every tile with a bar."
            )
        if (
            found["before"] == "5"
            and isinstance(last, WrittenMove)
            and last.move.tile
            and not last.points
        ):
            raise ValueError(
                "5 could be the last tile's points, or a number of draws. Write +5 or 'draw x5'."
            )

    def _take_number(self, digits: str) -> None:
        """Takes digits before a full stop or a bracket, which are a move's number or a tile."""
        is_own = self._has_bars and int(digits) == self._move_number
        follows_number = self._numbered == len(self._entries)
        is_next = self._number == int(digits) - 1 and not follows_number
        may_be_number = self._number is not None and self._number < int(digits) <= self._move_number
        if not _is_tile(digits) or (is_own and not follows_number) or is_next:
            if len(digits) > 1 and not (is_next or self._has_bars):
                Tile(digits)  # a slip in a tile, such as 67, is no move's number
            if follows_number:
                raise ValueError(
                    f"'{self._number}.' and '{digits}.' could be move numbers, or a tile's halves. "
                    "Put a move after each number, and write a tile like '6-4'."
                )
            self._number, self._numbered = int(digits), len(self._entries)
        elif (self._has_bars or may_be_number) and not follows_number:
            raise ValueError(
                f"'{digits}.' could be a tile or a move's number. Write {Tile(digits)} for the "
                "tile, or number the moves in order."
            )
        else:
            self._entries.append(WrittenMove(read_move(digits)))

    def _take_points(self, words: str) -> None:
        """Adds points, such as "+10" or "(10)", to the tile that was written before them."""
        last = self._entries[-1] if self._entries else None
        if _is_tile(words[1:-1]) and words[0] == "(" and not self._has_bars:
            if words[1:-1] in _FIVES:
                raise ValueError(f"{words} could be a tile or points. Write it with a bar or a +.")
            self._entries.append(WrittenMove(read_move(words[1:-1])))
        elif isinstance(last, WrittenMove) and last.move.tile and last.points is None:
            self._entries[-1] = last._replace(points=_digits(words))
        else:
            raise ValueError(f"Say who scores, as in 'seat 1 scores {_digits(words)}'.")

    def _take_draw_and_number(self, found: re.Match[str]) -> None:
        """Takes "draw" and a number, which counts the draws, numbers the next move or is a tile."""
        digits, rest = found["several"], self._text[found.end() :]
        later = _NUMBER.search(rest)
        # Among numbered moves, the 5 of "draw 5." may number the next move, unless 5 comes again.
        last = None if later and later[1] == digits else self._number
        if found["stop"] and last is not None and last < int(digits) <= self._move_number + 1:
            if int(digits) != last + 1 or not _ENTRY.search(rest):
                raise ValueError(
                    f"{found[0]!r} could end with the next move's number. "
                    f"Write 'draw,' for one draw, or 'draw x{digits}'."
                )
            self._take_draws(1)
            self._take_number(digits)
        elif not _is_tile(digits) or (self._has_bars and 10 <= int(digits) <= 22):
            self._take_draws(int(digits))
        elif 10 <= int(digits) <= 22:  # a boneyard can be that large
            raise ValueError(
                f"'draw {digits}' could be {digits} draws, or one and then {Tile(digits)}. "
                f"Write 'draw x{digits}' or 'draw, {digits}'."
            )
        else:
            self._entries += WrittenMove(DRAW), WrittenMove(read_move(digits))

    def _take_draws(self, times: int) -> None:
        if not 0 < times < len(TILES):
            raise ValueError(f"Nobody can draw {times} tiles.")
        self._entries += [WrittenMove(DRAW)] * times


def _is_tile(digits: str) -> bool:
    return bool(re.fullmatch("[0-6]{2}", digits))


def _digits(words: str) -> int:
    return int("".join(filter(str.isdecimal, words)))


def round_text(
    events: Iterable[Event], drawn: Iterator[Tile | None], outcome: Outcome | None
) -> str:
    """Writes a round's moves, each with its end only where there was a choice.

    `drawn` has an item for each draw: its tile, or None if that is not to be shown.
    """
    words = []
    for event in events:
        if event.tile is None:
            words.append(
                str(WrittenMove(event.move, drawn=next(drawn) if event.move is DRAW else None))
            )
        else:
            has_choice = len(fitting(tuple(event.open_ends.values()))[event.tile]) > 1
            words.append(str(event.move if has_choice else event.tile))
    if outcome:
        has_count = outcome.reason != "target" and not isinstance(outcome, Uncounted)
        words.append(f"{outcome.reason}, {count_text(outcome)}" if has_count else outcome.reason)
    return " ".join(words)
