"""What a table tells the person, apart from the game itself."""

from typing import NamedTuple


class Notice(NamedTuple):
    """A message at the top of the table. It replaces an earlier one with the same `key`.

    `detail` is for whoever wants to mend a file or a bot. `offer` is the key of a match to resume.
    """

    key: str
    text: str
    detail: str = ""
    offer: str | None = None
