"""What is left of a table once its notebook is exported."""

import os
from typing import Any

from ..pictures.svg import Picture
from ..saves.notebook import running_shell


def add_picture(bundle: dict[str, Any], picture: Picture) -> None:
    """nbconvert shows the picture in a widget's bundle only if it has no state for the widget.

    When it runs the notebook itself it has, and leaves a blank for scripts from the web to fill.
    So there the picture gets an output of its own.
    """
    bundle["image/svg+xml"] = str(picture)
    shell = running_shell()
    request = (getattr(shell, "parent_header", None) or {}).get("content", {})
    in_voila = any(name.startswith("VOILA_") for name in os.environ)
    if shell and request.get("allow_stdin") is False and not in_voila:  # nobody is there to type
        shell.display_pub.publish({"image/svg+xml": str(picture), "text/plain": "A dominoes table"})
