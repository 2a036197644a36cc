"""`saved_matches`: a folder's matches as a frame."""

from datetime import datetime
from os import PathLike
from pathlib import Path

import pandas as pd

from ..game.wording import quoted
from ..hosts import notebook_path
from .copies import Summary
from .library import matches_in
from .names import owner_of

LAST_DATE = 9e9  # in seconds; a later one is no date on some systems

_COLUMNS = {
    "saved": "datetime64[ms]",
    "notebook": "object",
    "variant": "object",
    "players": "int64",
    "target": "int64",
    "played_by": "object",
    "scores": "object",
    "winner": "Int64",
    "path": "object",
}


def saved_matches(folder: str | PathLike[str] | None = None) -> pd.DataFrame:
    """A row for each match saved in the folder, by default the notebook's, the newest first."""
    rows = []
    for (path, match), *_ in matches_in(read_folder(folder)):
        settings = match.rules.variant, match.rules.players, match.target
        result = tuple(seat.played_by for seat in match.seats), match.scores, match.winner
        rows.append((saved_when(match), owner_of(path), *settings, *result, str(path)))
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)


def read_folder(folder: object) -> Path:
    """Checks a folder that a user gave, and returns it in full. None means the notebook's."""
    folder = notebook_path().parent if folder is None else folder
    if not isinstance(folder, str | PathLike) or not Path(folder).expanduser().is_dir():
        raise ValueError(f"{quoted(folder)} is not a folder. Give one that holds saved matches.")
    return Path(folder).expanduser().resolve()


def saved_when(match: Summary) -> datetime:
    return datetime.fromtimestamp(min(match.saved_at, LAST_DATE))
