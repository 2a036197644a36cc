"""A match as pandas frames."""

from typing import Any

import pandas as pd

from .game.moves import DRAW, ENDS, End
from .game.record import Record, Round
from .game.rules import Rules
from .game.tiles import pips_in


def moves_frame(record: Record, viewer: int | None, reveal: bool) -> pd.DataFrame:
    """Returns a row for each move. In the round in play, only `viewer`'s drawn tiles are named,
    unless `reveal` is set."""
    first = record.rounds[0]  # which has points already only in a set-up
    scores = enumerate(first.scores_before[: len(record.rules.sides)])
    rows = [_row(first, 0, seat, "score", points) for seat, points in scores if points]
    rows += [row for round_ in record.rounds for row in _move_rows(round_, viewer, reveal)]
    columns = _move_columns(ENDS if record.rules.spinner else ENDS[:2])
    frame = pd.DataFrame(rows, columns=list(columns)).assign(score=0).astype(columns)
    frame["score"] = frame.groupby(frame["seat"] % len(record.rules.sides))["points"].cumsum()
    if "score" not in frame["action"].to_numpy():
        frame["action"] = frame["action"].cat.remove_categories("score")
    return frame


def _move_columns(ends: tuple[End, ...]) -> dict[str, Any]:
    return {
        "round": "int64",
        "seat": "int64",
        "action": pd.CategoricalDtype(["play", "draw", "pass", "score"]),
        "tile": "string",
        "end": pd.CategoricalDtype(list(ends)),
        "count": "int64",
        "points": "int64",
        "bonus": "int64",
        "score": "int64",
        **{f"{end}_number": "Int64" for end in ends},
        "hand_size": "int64",
        "boneyard": "int64",
    }


def _move_rows(round_: Round, viewer: int | None, reveal: bool) -> list[dict[str, Any]]:
    outcome = round_.positions[-1].outcome
    rows = []
    for index, event in enumerate(round_.events):
        tile = event.tile
        if event.move is DRAW and (reveal or outcome or event.seat == viewer):
            tile = round_.positions[index].boneyard[0]
        row = _row(round_, index + 1, event.seat, event.action, event.points)
        rows.append({**row, "tile": tile and str(tile), "end": event.end})
    if outcome and outcome.winner is not None:
        if all(row["seat"] != outcome.winner for row in rows):
            rows.append(_row(round_, -1, outcome.winner, "score", 0))
        last = next(row for row in reversed(rows) if row["seat"] == outcome.winner)
        last["bonus"] = outcome.points
        last["points"] += outcome.points
    return rows


def _row(round_: Round, after: int, seat: int, action: str, points: int) -> dict[str, Any]:
    position = round_.positions[after]
    return {
        "round": round_.number,
        "seat": seat,
        "action": action,
        "count": position.count,
        "points": points,
        "bonus": 0,
        **{f"{end}_number": number for end, number in position.open_ends.items()},
        "hand_size": len(position.hands[seat]),
        "boneyard": len(position.boneyard),
    }


def round_columns(rules: Rules) -> dict[str, Any]:
    """Returns the name and the type of each column of a frame with a row a round."""
    seats = range(rules.players)
    return {
        "round": "int64",
        "opener": "Int64",
        "moves": "int64",
        "reason": pd.CategoricalDtype(["out", "blocked", *["target"] * rules.stops_at_target]),
        "winner": "Int64",
        "bonus": "int64",
        **{f"score_{seat}": "int64" for seat in seats},
        **{f"pips_{seat}": "Int64" for seat in seats},
        "side": "Int64",
    }


def rounds_frame(record: Record) -> pd.DataFrame:
    """Returns a row for each round: who opened it, how it ended, and the scores after it."""
    columns = round_columns(record.rules)
    rows = []
    for round_ in record.rounds:
        last = round_.positions[-1]
        outcome = last.outcome
        ending = (outcome.reason, outcome.winner, outcome.points) if outcome else (None, None, 0)
        pips = [pips_in(hand) if outcome else None for hand in last.hands]
        opener = round_.positions[0].turn
        winner = outcome.winner if outcome else None
        side = None if winner is None else last.sides.index(record.rules.side_of(winner))
        rows.append((round_.number, opener, len(round_.events), *ending, *last.scores, *pips, side))
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)
