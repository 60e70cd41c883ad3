"""Waiting for a game's next events: on its stream where that works, and by long poll otherwise.

A proxy may buffer a stream or cut it. So a stream is relied on only once its opening view has come
through, and its silence is checked against the server's head.
"""

import time
from typing import Any, Final

from rummy_client.api import LONGEST_WAIT, SHORTEST_POLL, Api, shaped
from rummy_client.checks.seat_state import ViewExcerpt
from rummy_client.event_stream import EventStream, Message
from rummy_client.history import History

_WORTH_A_STREAM: Final = 5
"""A shorter wait opens no stream, in seconds: its caller may be going round many games."""

_FIRST_SILENCE: Final = 2.0
"""The seconds of silence before a new stream is checked. They double each time that it passes."""


class Waiter:
    def __init__(self, api: Api, history: History) -> None:
        self._api, self._history = api, history
        self._stream: EventStream | None = None
        self._next_opening, self._pause = 0.0, 0.5
        self._silence, self._longest_silence = 0.0, _FIRST_SILENCE
        self._unfinished: list[Any] = []
        """The events of a batch whose end has not come yet."""

    def wait(self, seconds: float, *, may_stream: bool) -> None:
        """Add new events to the history. It may return early with none."""
        if self._stream and self._stream.is_spent:
            self.close()
        if self._stream and "view" in self._stream.names and seconds:
            self._listen(self._stream, seconds)
            return
        if self._stream and self._stream.has_ended:
            self.close()
        if may_stream and seconds >= _WORTH_A_STREAM and not self._stream:
            self._open()
        self._poll(seconds)

    def close(self) -> None:
        if self._stream:
            self._stream.close()
        self._stream = None

    def _open(self) -> None:
        if (now := time.monotonic()) < self._next_opening:
            return
        self._next_opening, self._pause = now + self._pause, min(2 * self._pause, LONGEST_WAIT)
        self._silence, self._longest_silence, self._unfinished = 0, _FIRST_SILENCE, []
        api, path, after = self._api, f"{self._history.path}/stream", len(self._history.records)
        self._stream = EventStream(lambda: api.stream(path, views="true", after=after))

    def _poll(self, seconds: float) -> None:
        began = time.monotonic()
        if not self._history.fetch(round(seconds, 3)):
            # No new events could also mean that the server has lost some, so check its head.
            self._history.ask_for_receipt()
            time.sleep(max(began + min(seconds, SHORTEST_POLL) - time.monotonic(), 0))

    def _listen(self, stream: EventStream, seconds: float) -> None:
        history, began = self._history, time.monotonic()
        known = len(history.records)
        messages = stream.take(max(min(seconds, self._longest_silence - self._silence), 0))
        self._silence += time.monotonic() - began
        if not self._keep(messages):
            self.close()
            history.ask_for_receipt()
        elif len(history.records) > known:
            self._silence = 0
        elif self._silence >= self._longest_silence:
            self._silence, self._longest_silence = 0, min(2 * self._longest_silence, LONGEST_WAIT)
            history.ask_for_receipt()
            if len(history.records) > known:
                self.close()

    def _keep(self, messages: list[Message]) -> bool:
        """Returns False if the stream is out of step with the history."""
        history = self._history
        for name, data in messages:
            if name == "view":
                if not self._add_events():
                    return False
                # A view that waited here while the seat moved on has nothing to add.
                if (view := shaped(data, ViewExcerpt)).receipt.seq >= len(history.records):
                    history.keep(view)
            elif not name:
                self._unfinished.append(data)
        return self._add_events()

    def _add_events(self) -> bool:
        """The stream repeats the events that came in the replies to this seat's own moves."""
        history, new = self._history, list[Any]()
        for event in self._unfinished:
            match event:
                case {"seq": int(seq), "hash": digest} if 0 < seq <= len(history.records):
                    if history.records[seq - 1].hash != digest:
                        return False
                case {"seq": int(seq)} if seq == len(history.records) + len(new) + 1:
                    new.append(event)
                case _:
                    return False
        known = len(history.records)
        history.extend(new)
        self._unfinished = new[len(history.records) - known :]
        return True
