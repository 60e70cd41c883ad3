"""Reading server-sent events over real HTTP."""

import json
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from tests.support.contract import validator


class Stream:
    def __init__(self, url, path, token=None, **headers):
        if token:
            headers["Authorization"] = f"Bearer {token}"
        self._http = HTTPConnection(urlsplit(url).netloc, timeout=30)
        self._http.request("GET", path, headers=headers)
        self.reply = self._http.getresponse()

    def __iter__(self):
        return self

    def __next__(self):
        fields = {}
        while "data" not in fields:
            if not (line := self.reply.readline().decode()):
                raise StopIteration
            name, _, value = line.partition(": ")
            fields[name] = value
        event = json.loads(fields["data"])
        if fields.get("event") == "view\n":
            validator("View").validate(event)
            assert "id" not in fields
            return event
        validator("Event").validate(event)
        assert int(fields["id"]) == event["seq"]
        return event

    def close(self):
        self._http.close()


def follow(url, game, token, seconds=120):
    """Each event of a game, from a stream that is opened again however often it is cut."""
    events, stop = [], time.monotonic() + seconds
    while not (events and events[-1]["type"] == "game_ended"):
        assert time.monotonic() < stop, "gave up following"
        resume = {"Last-Event-ID": str(events[-1]["seq"] if events else 0)}
        with (
            suppress(OSError, HTTPException, json.JSONDecodeError),
            closing(Stream(url, f"{game}/stream", token, **resume)) as stream,
        ):
            for event in stream:
                events.append(event)
        time.sleep(0.02)
    return events
