"""The program of one of a tournament's `jobs`: a referee that reports each match as it ends."""

import threading
from contextlib import closing, suppress
from queue import SimpleQueue

from .processes import Channel, abandoned
from .referee import Referee, Task


def main() -> None:
    channel, tasks = Channel.to_parent(), SimpleQueue[Task | None]()

    def listen() -> None:
        """The pipe closes at the tournament's end, at an interrupt, and if the kernel is killed."""
        with suppress(EOFError):
            while True:
                tasks.put(channel.receive())
        abandoned.set()
        tasks.put(None)

    with closing(Referee(channel.receive())) as referee:
        threading.Thread(target=listen, daemon=True).start()
        while task := tasks.get():
            for played in referee.play([task]):
                if abandoned.is_set():
                    return
                channel.send(played)
            channel.send(None)
