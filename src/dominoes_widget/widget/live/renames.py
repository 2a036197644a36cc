"""Keeping this kernel's saves with its notebook when that is renamed or moved.

A thread checks twice a second that the notebook's file is still in its place, which is one `stat`.
Only if it is not does it ask the Jupyter server where the notebook went, so no tap waits for that.
"""

import logging
import os
import threading
import time
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ... import hosts
from ...saves import moving
from ...saves.library import read_copies
from ...saves.locking import IN_BROWSER
from ...saves.names import is_named_after, renamed_for
from ...saves.store import Moved
from .session import Session

CHECK_SECONDS = 0.5
PROMPT_TRIES = 20  # to find a missing notebook; after these, only one check in so many asks


class _Notebook(NamedTuple):
    path: Path
    inode: int


lock = threading.RLock()
_notebooks: WeakKeyDictionary[Session, _Notebook] = WeakKeyDictionary()  # as each last knew it


def follow(session: Session, notebook: Path) -> None:
    """From now on, keeps this session's file with the notebook."""
    with lock:
        _notebooks[session] = _Notebook(notebook, moving.inode_of(notebook))
    session.on_folder_gone = partial(_locate_if_folder_gone, notebook.parent)
    if session.store and is_named_after(session.store.path, notebook):
        moving.claim(notebook)
    if hosts.in_jupyter_kernel() and not IN_BROWSER:
        _start_watching()


def locate_notebook() -> Path:
    """Returns the notebook's path now. If that has changed, its saves are first brought along."""
    changed = []
    with lock:
        now = hosts.notebook_path()
        now = now.parent.resolve() / now.name
        before = {each.path for each in _notebooks.values()}
        # The notebook may have been renamed before this kernel made its first table.
        if not before and (first := hosts.notebook_at_start()):
            before = {first.parent.resolve() / first.name}
        for old in before:
            sessions = [each for each, known in _notebooks.items() if known.path == old]
            path = _bring_along(old, now, sessions) if old != now else now
            for session in sessions:
                if path:
                    follow(session, path)
                else:
                    del _notebooks[session]
            changed += sessions if path and path != old else []
    for session in changed:
        session.save_and_draw()
    return now


def _locate_if_folder_gone(folder: Path) -> None:
    """For a move that cannot be saved, and so cannot wait for the thread, if there is one."""
    if not folder.is_dir():
        with suppress(OSError):  # the working folder has been deleted too
            locate_notebook()


def _bring_along(old: Path, now: Path, sessions: list[Session]) -> Path | None:
    """Moves the saves of the notebook that was at `old`, and has its sessions save there.

    Returns where that notebook is now, or None if the kernel has gone to a copy, as by Save As.
    """
    with ExitStack() as stack:
        for session in sessions:
            stack.enter_context(session.lock)
        is_found = now.name != hosts.UNKNOWN_NOTEBOOK or old.name == now.name
        if is_found and not old.parent.is_dir():  # the saves have moved with their folder
            _follow_folder(old, old := now.with_name(old.name), sessions)
        if old == now or hosts.UNKNOWN_NOTEBOOK in (old.name, now.name):
            return old
        if not (moving.was_claimed_by(old, now) or (sessions and not old.exists())):
            return None
        for session in sessions:
            session.sync()  # a match that is in no file would not go along
        moved = [
            Moved(path, renamed_for(path, now), match.id)
            for path, match in read_copies(moving.saves_of(old))
        ]
        left = []
        try:
            moving.move_saves(old, now)
        except OSError:
            left = moving.saves_of(old)  # their tables go on saving in them
        for store in (session.store for session in sessions):
            if store and is_named_after(store.path, old) and store.path not in left:
                store.move_to(renamed_for(store.path, now), moved)
    return now


def _follow_folder(old: Path, new: Path, sessions: list[Session]) -> None:
    """Points the sessions to their files in a folder that has moved, `save=` files included."""
    copies = read_copies(moving.saves_of(new))
    moved = [Moved(old.with_name(path.name), path, match.id) for path, match in copies]
    for store in (session.store for session in sessions):
        if store and not store.path.parent.is_dir():
            with suppress(ValueError):  # on Windows, the file may be on another drive
                path = (new.parent / os.path.relpath(store.path, old.parent)).resolve()
                is_there = [match.id for _, match in read_copies([path])] == [store.match_id]
                # A table's own file belongs beside its notebook, even if somebody has removed it.
                if is_there or (is_named_after(store.path, old) and not path.exists()):
                    store.move_to(path, moved)


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="dominoes-widget renames", daemon=True).start()


def _watch() -> None:
    tries = 0
    while True:
        time.sleep(CHECK_SECONDS)
        try:
            with lock:
                known = dict(_notebooks)
            tries = tries + 1 if any(map(_is_out_of_place, known.values())) else 0
            if 0 < tries <= PROMPT_TRIES or tries % PROMPT_TRIES == 1:
                locate_notebook()
            for session in known:
                if session.store and session.store.has_lost_its_match():
                    session.catch_up()  # or its table would go on saying "Saved"
        except Exception:
            logging.getLogger(__package__).warning("A check on a save failed.", exc_info=True)


def _is_out_of_place(notebook: _Notebook) -> bool:
    path, inode = notebook
    is_known = path.name != hosts.UNKNOWN_NOTEBOOK
    return is_known and (not path.exists() or moving.inode_of(path) != inode)
