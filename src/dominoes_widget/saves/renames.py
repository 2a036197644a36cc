"""Finding a save again after its notebook or its folder has been renamed."""

import os
from contextlib import suppress
from pathlib import Path

from .archive import keep, kept_beside, load_stamped, states_of
from .format import Save, SaveError
from .names import UNKNOWN_NOTEBOOK, archive_folder, short_stem, usual_parts


def orphans(path: Path) -> dict[Path, Save]:
    """The saves of the same call beside `path` whose own notebook is gone."""
    files = sorted(path.parent.iterdir())
    notebooks = {short_stem(file) for file in files if file.suffix in _NOTEBOOK_SUFFIXES}
    ours, found = usual_parts(path), {}
    # A kernel keeps its notebook's old name until it restarts, and must take nothing until then.
    if not ours or ours["owner"] not in notebooks:
        return {}
    for file in files:
        theirs = usual_parts(file)
        is_same_call = theirs and (theirs["call"], theirs["label"]) == (ours["call"], "")
        if theirs and is_same_call and theirs["owner"] not in {*notebooks, UNKNOWN_NOTEBOOK}:
            with suppress(OSError, SaveError):
                found[file] = load_stamped(file)
    return {file: save for file, save in found.items() if save.edits}


_NOTEBOOK_SUFFIXES = (".ipynb", ".py", ".md", ".qmd")


def went_on_from(orphan: Path, theirs: Save, ours: Save) -> bool:
    """Whether a kernel played our match on under the old name, after the save was renamed."""
    return theirs.id == ours.id or bool(states_of(archive_folder(orphan), ours.id))


def move_belongings(orphan: Path, path: Path) -> None:
    """Once the orphan's match is safe at `path`, brings its other matches and removes it."""
    folder = archive_folder(orphan)
    for file in [*folder.glob("*.json"), *kept_beside(orphan)]:
        with suppress(OSError, SaveError):
            keep(path, load_stamped(file))
            file.unlink()
    with suppress(OSError):
        orphan.unlink()
        orphan.with_name(f".{orphan.name}.lock").unlink(missing_ok=True)
        folder.rmdir()


def moved_to(path: Path, folder_was: os.stat_result) -> Path | None:
    """Where a file is now that its folder, or one above that, has been renamed or moved."""
    places = []
    with suppress(OSError):
        places += [Path.cwd() / Path(*path.parts[depth:]) for depth in range(1, len(path.parts))]
    with suppress(OSError, StopIteration):
        standing = next(parent for parent in path.parents if parent.is_dir())
        rest = path.relative_to(standing).parts[1:]
        places += [sibling.joinpath(*rest) for sibling in standing.iterdir()]
    for place in places:
        with suppress(OSError):
            if os.path.samestat(place.parent.stat(), folder_was) and place.exists():
                return place
    return None
