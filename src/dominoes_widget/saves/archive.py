"""The folder of a notebook's other matches. Each file in it is an ordinary save."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from .copies import is_later, may_replace, standing_alone
from .files import load, write_atomically
from .format import Save, SaveError
from .names import archive_folder, beside, owner_of, usual_parts


def load_stamped(path: Path) -> Save:
    """A save, with edits that can be compared with those of other copies."""
    save = load(path)
    if not save.opponents:  # written by `match.save`
        return standing_alone(save, path.stat().st_mtime)
    # Version 1 added the edits of such a branch to the copy that went on.
    return standing_alone(save, save.saved_at) if ".other-" in path.name else save


def keep(path: Path, save: Save) -> tuple[Path, bool]:
    """Puts a match in the archive of the save at `path`. Returns where, and whether it is new."""
    folder, target = archive_folder(path), None
    for other, kept in states_of(folder, save.id):
        if not is_later(save, kept) and may_replace(kept, save):
            return other, False
        if may_replace(save, kept):
            target = other
    if target is None:
        rules = save.record.rules
        stem = f"{rules.variant}-{rules.players}p-{save.id}"
        names = (f"{stem}-{branch}.json" if branch > 1 else f"{stem}.json" for branch in count(1))
        target = next(folder / name for name in names if not (folder / name).exists())
    folder.mkdir(exist_ok=True)
    write_atomically(target, save.text.encode())
    return target, True


def states_of(folder: Path, match_id: str) -> list[tuple[Path, Save]]:
    """More than one if the match has branched."""
    found = []
    for path in sorted(folder.glob(f"*{match_id}*.json")):
        with suppress(OSError, SaveError):
            found.append((path, load_stamped(path)))
    return found


def keep_as_previous(path: Path, save: Save) -> None:
    previous = beside(path, "previous")
    if previous.exists():
        with suppress(SaveError):
            keep(path, load_stamped(previous))  # it may be the only copy
    write_atomically(previous, save.text.encode())


def kept_beside(path: Path) -> list[Path]:
    """The previous match, and the branches that version 1 kept."""
    starts = f"{path.stem}.previous", f"{path.stem}.other-"
    return [other for other in sorted(path.parent.iterdir()) if other.name.startswith(starts)]


def files_of(path: Path) -> list[Path]:
    """Every file that may hold another match of the notebook whose save is at `path`."""
    same_notebook = [
        other
        for other in sorted(path.parent.iterdir())
        if usual_parts(path) and usual_parts(other) and owner_of(other) == owner_of(path)
    ]
    found = *archive_folder(path).glob("*.json"), *kept_beside(path), *same_notebook
    return [other for other in dict.fromkeys(found) if other != path]
