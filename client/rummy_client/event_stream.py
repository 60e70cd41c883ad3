"""One connection to a stream of server-sent events, read by a thread of its own."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Final, NamedTuple

import urllib3

from rummy_proof.chain.export import MAX_UPLOAD_BYTES
from rummy_proof.json_text import NotJson, read_json

_IDLE_SECONDS: Final = 60
"""A stream that nobody reads ends after this, since the server allows each caller only so many."""


class Message(NamedTuple):
    name: str
    data: Any


class EventStream:
    """Any trouble just ends it. The caller then polls, and that retries or names the cause."""

    def __init__(self, connect: Callable[[], urllib3.BaseHTTPResponse]) -> None:
        self.has_ended = False
        self.names: set[str] = set()
        """The names of the messages that have come."""
        self._arrived: SimpleQueue[list[Message]] = SimpleQueue()
        self._reply: urllib3.BaseHTTPResponse | None = None
        self._wanted_until = time.monotonic() + _IDLE_SECONDS
        Thread(target=self._run, args=(connect,), name="rummy stream", daemon=True).start()

    @property
    def is_spent(self) -> bool:
        return self.has_ended and self._arrived.empty()

    def take(self, wait: float) -> list[Message]:
        """All that has come, waiting up to `wait` seconds for something or for the end."""
        self._wanted_until = time.monotonic() + wait + _IDLE_SECONDS
        messages: list[Message] = []
        with suppress(Empty):
            messages += self._arrived.get(timeout=0 if self.has_ended else wait)
            while True:
                messages += self._arrived.get_nowait()
        return messages

    def close(self) -> None:
        self.has_ended = True
        if self._reply:
            # These say that the connection is closed already.
            with suppress(OSError, RuntimeError, ValueError):
                self._reply.shutdown()

    def _run(self, connect: Callable[[], urllib3.BaseHTTPResponse]) -> None:
        try:
            with suppress(urllib3.exceptions.HTTPError, OSError, NotJson), connect() as reply:
                self._reply = reply
                for messages in self._read(reply) if reply.status == 200 else ():
                    self._arrived.put(messages)
                    self.names |= {each.name for each in messages}
        finally:
            self.has_ended = True
            self._arrived.put([])

    def _read(self, reply: urllib3.BaseHTTPResponse) -> Iterator[list[Message]]:
        """Whole messages only. The limit on bytes bounds the memory that a server can fill."""
        rest, room = b"", MAX_UPLOAD_BYTES
        while room > 0 and not self.has_ended and time.monotonic() < self._wanted_until:
            if not (piece := reply.read1(2**16)):
                return
            room -= len(piece)
            *whole, rest = (rest + piece.replace(b"\r", b"")).split(b"\n\n")
            if messages := [message for text in whole if (message := _parsed(text))]:
                yield messages


def _parsed(text: bytes) -> Message | None:
    fields = [line.partition(b":")[::2] for line in text.split(b"\n")]
    if data := [value for field, value in fields if field == b"data"]:
        name = dict(fields).get(b"event", b"").strip().decode("ascii", "replace")
        return Message(name, read_json(b"\n".join(data)))
    return None
