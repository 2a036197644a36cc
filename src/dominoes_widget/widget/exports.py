"""What is left of a table in a notebook with no kernel, or in an export."""

import os
from typing import Any

from ..drawing.svg import Picture
from ..hosts import in_voila, name_in_vs_code, running_request, running_shell

_SAVED = "This match is saved. Run this cell to go on with it."


def add_picture(bundle: dict[str, Any], picture: Picture) -> None:
    """Adds a picture of the table to a widget's output, for exports to show.

    nbconvert shows that picture only if it has no state for the widget. When it runs the notebook
    itself it has, and leaves a blank for scripts to fill, so the picture then gets its own output.
    """
    bundle["image/svg+xml"] = str(picture)
    if _allows_typing() is False and not in_voila():
        _publish({"image/svg+xml": str(picture), "text/plain": "A dominoes table"})


def publish_saved_reminder() -> None:
    """Adds an output that says the match is saved, for a notebook reopened without its kernel.

    There the widget itself shows only "model not found". Beside a live table the style sheet hides
    the reminder, which only Jupyter's own pages allow.
    """
    is_jupyters = "JPY_SESSION_NAME" in os.environ and not (in_voila() or name_in_vs_code())
    if _allows_typing() and is_jupyters:
        html = f'<div class="dominoes-widget-note">{_SAVED}</div>'
        _publish({"text/html": html, "text/plain": _SAVED})


def _allows_typing() -> bool | None:
    """Returns True if a person runs the cell, False if a program does, and None outside a cell."""
    allowed: bool | None = running_request().get("content", {}).get("allow_stdin")
    return allowed


def _publish(data: dict[str, str]) -> None:
    running_shell().display_pub.publish(data)
