"""Folders of matches in which a bot made the person's moves."""

from dataclasses import replace
from pathlib import Path

from dominoes_widget import Match, autoplay
from dominoes_widget.game.seats import PERSON, Seat
from dominoes_widget.match import record_of
from dominoes_widget.saves.format import Save


def played_by(movers, folder=".", variant="block", target=50, first_seed=0, **saved):
    """A match against `medium` for each of `movers`, in that order. `saved` is for `Save`."""
    Path(folder).mkdir(exist_ok=True)
    for seed, mover in enumerate(movers, first_seed):
        match = Match(variant, target=target, seed=seed)
        record = record_of(autoplay(match, [mover, *["medium"] * (match.players - 1)]))
        fields = {"first_tries": (), "edits": {"a": 1}, "saved_at": 1.7e9 + seed + 0.5, **saved}
        save = Save(replace(record, seats=(Seat(PERSON), *record.seats[1:])), **fields)
        Path(folder, f"match-{seed}.json").write_text(save.text)
    return Path(folder)
