"""Reading server-sent events over real HTTP."""

import json
from http.client import HTTPConnection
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
        validator("Event").validate(event)
        assert int(fields["id"]) == event["seq"]
        return event

    def close(self):
        self._http.close()
