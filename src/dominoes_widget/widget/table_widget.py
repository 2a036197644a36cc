"""The base class of every table. This is the only file that touches anywidget."""

import json
import sys
import threading
import time
from collections import deque
from pathlib import Path
from typing import Any, ClassVar

import anywidget
import traitlets

from ..drawing.svg import Picture
from ..game.wording import encodable, error_text
from . import wire
from .exports import add_picture
from .live.browser_copy import BrowserCopy
from .new_match import CHOICES
from .requests import Answer, handle, read_envelope, read_request
from .screens.play import PlayScreen
from .screens.screen import Screen
from .screens.what_if import WhatIf

STATIC = Path(__file__).parent.parent / "static"
MAX_REPLIES = 16  # kept, for requests that arrive twice
# A browser draws snapshots more slowly than a loop can make them. After this many in this time,
# Python sends only one in each such time, until the browser asks for the latest.
BURST, BURST_SECONDS = 8, 0.25


class TableWidget(anywidget.AnyWidget):
    """A widget that shows one screen at a time, and answers the browser's requests.

    The browser sets `_request`, and gets a new `_snapshot` to draw and a reply as a message.
    A subclass lists what users may read in `_public_traits` and `_public_members`.
    """

    _esm = STATIC / "table.js"
    _css = STATIC / "table.css"

    _choices = traitlets.Any(CHOICES).tag(sync=True)
    # As one string, since ipywidgets walks a nested value at both ends, which slows every tap.
    _snapshot = traitlets.Unicode().tag(sync=True)
    _request = traitlets.Any().tag(sync=True, echo_update=False)

    _public_traits: ClassVar[tuple[str, ...]] = ()
    _public_members: ClassVar[tuple[str, ...]] = ()

    def __init__(self, screen: Screen, layout: object) -> None:
        self._screen = screen
        session = screen.session if isinstance(screen, PlayScreen) else None
        self._browser_copy = BrowserCopy(session, self._send_message)
        self._is_asleep = self._is_behind = False
        self._replies: dict[str, wire.Reply] = {}
        self._sent = 0
        self._sent_at = deque([-BURST_SECONDS] * BURST, BURST)
        self._drawing = threading.RLock()
        options = {} if layout is None else {"layout": layout}
        super().__init__(_snapshot=self._snapshot_text(), **options)
        self.observe(lambda change: self._answer(change["new"]), "_request")
        self.on_msg(self._answer_again)

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:  # noqa: ANN401
        """Returns the synced traits, and the public ones too, since marimo's `value` is this."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        if key is None:
            state |= {name: _plain(getattr(self, name)) for name in self._public_traits}
        return state

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Takes a request from the browser, and ignores the traits that some hosts send back."""
        super().set_state(
            {k: v for k, v in sync_data.items() if k not in ("_snapshot", "_choices")}
        )

    def __dir__(self) -> list[str]:
        """Lists the game's names for Tab completion. A widget's fifty others all still work."""
        usual = ["close", "layout", "observe", "unobserve"]
        private = [name for name in super().__dir__() if name.startswith("_")]
        return [*self._public_traits, *self._public_members, *usual, *private]

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:  # noqa: ANN401
        bundle = super()._repr_mimebundle_(**kwargs)
        self._draw(is_asked=True)
        if bundle:
            add_picture(bundle[0], self._picture())
        return bundle

    def _picture(self) -> Picture:
        """Returns the still picture that an exported notebook shows in place of the table."""
        raise NotImplementedError

    def _draw(self, is_asked: bool = False) -> None:
        """Sends the browser a new snapshot, unless too many have just been sent.

        One that `is_asked` for by the browser or the notebook is always sent.
        """
        with self._drawing:
            now = time.monotonic()
            if self._is_behind and not is_asked and now - self._sent_at[-1] < BURST_SECONDS:
                return
            is_burst = now - self._sent_at[0] < BURST_SECONDS
            self._is_behind = not is_asked and (self._is_behind or is_burst)
            self._sent_at.append(now)
            self._browser_copy.follow()
            self._snapshot = self._snapshot_text()
        # Another thread of the kernel does the sending, and once the computer thinks, it waits 5 ms
        # at a time for the interpreter's lock. A kernel's flush returns when that thread is done.
        if isinstance(self._screen, PlayScreen) and self._screen.session.is_working and sys.stdout:
            sys.stdout.flush()

    def _snapshot_text(self) -> str:
        snapshot = self._screen.snapshot()
        self._sent += 1
        snapshot["sent"], snapshot["isBehind"] = self._sent, self._is_behind
        snapshot["isAsleep"], snapshot["isSaved"] = self._is_asleep, self._browser_copy.is_kept
        return json.dumps(snapshot, separators=(",", ":"))

    def _send_message(self, message: wire.Message) -> None:
        self.send(message)

    def _answer_again(self, _widget: object, envelope: object, _buffers: object) -> None:
        """Answers a request that came as a message, and sends the snapshot again.

        If the socket drops during a change of a trait, ipywidgets sends no more such changes.
        The browser then repeats its requests as messages, and may have missed a snapshot.
        """
        self._answer(envelope, is_repeat=True)

    def _answer(self, value: object, is_repeat: bool = False) -> None:
        """Carries out a request, once however often its id arrives, and sends the reply."""
        if not (envelope := read_envelope(value)):
            return
        name = envelope["id"]
        if name not in self._replies:
            self._replies = dict([*self._replies.items()][-MAX_REPLIES:]) | {name: {}}
            self._replies[name] = self._reply_to(envelope["request"])
        if self._is_behind or is_repeat:
            self._draw(is_asked=True)
        self._send_message({"kind": "reply", "id": name, "reply": self._replies.get(name, {})})

    def _reply_to(self, value: object) -> wire.Reply:
        """Runs a request's handler, and returns the reply.

        An error goes in the reply, because one that was raised would reach only the log console.
        """
        sent = self._sent
        try:
            answer = self._handle(read_request(value))
        except ValueError as error:
            return {"error": encodable(str(error))}
        except KeyboardInterrupt:
            return {"error": "That was interrupted."}
        except Exception as error:
            return {"error": f"Code in the notebook failed with {error_text(error)}"}
        if isinstance(answer, Screen):
            self._screen, sent = answer, self._sent
            if isinstance(answer, WhatIf):
                answer.session.on_change = self._draw
        elif answer is not None:
            return answer
        if self._sent == sent:
            self._draw(is_asked=True)
        return {}

    def _handle(self, request: wire.Request) -> Answer:
        return handle(request, [self._screen, self._browser_copy])


def _plain(value: object) -> object:
    """Returns the value with plain tuples for named ones, which some hosts cannot send."""
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value
