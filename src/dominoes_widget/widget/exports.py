"""What is left of a table in a notebook with no kernel, or in an export."""

import os
from typing import Any

from ..drawing.svg import Picture
from ..hosts import in_voila, name_in_vs_code, running_request, running_shell

_SAVED = "This match is saved. Run this cell to go on with it."


def add_picture(bundle: dict[str, Any], picture: Picture) -> None:
    """nbconvert shows the picture in a widget's bundle only if it has no state for the widget.

    When it runs the notebook itself it has, and leaves a blank for scripts from the web to fill.
    So there the picture gets an output of its own.
    """
    bundle["image/svg+xml"] = str(picture)
    if _allows_typing() is False and not in_voila():
        _publish({"image/svg+xml": str(picture), "text/plain": "A dominoes table"})


def note_that_it_is_saved() -> None:
    """Reopened without its kernel, a widget is only "model not found". So this output goes with
    it, and the style sheet hides it beside a live table. Only Jupyter's own pages allow that."""
    is_jupyters = "JPY_SESSION_NAME" in os.environ and not (in_voila() or name_in_vs_code())
    if _allows_typing() and is_jupyters:
        note = f'<div class="dominoes-widget-note">{_SAVED}</div>'
        _publish({"text/html": note, "text/plain": _SAVED})


def _allows_typing() -> bool | None:
    """False when a program runs the notebook, and None outside a cell."""
    allowed: bool | None = running_request().get("content", {}).get("allow_stdin")
    return allowed


def _publish(data: dict[str, str]) -> None:
    running_shell().display_pub.publish(data)
