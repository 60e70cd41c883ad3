"""A loopback proxy that lies as the operator could: it rehashes its story and signs it."""

import copy
import json
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlencode, urlsplit

import requests
from msgspec.structs import replace

from rummy_events.store.archive.database import Database
from rummy_events.store.redis.connection import connect
from rummy_events.wiring import Stores
from tests.support.api import Caller
from tests.support.exports import public_key, receipt_for, resealed


class Liar:
    """Honest until a test sets one of its three hooks, each of which changes a value in place."""

    def __init__(self, server):
        self.server, self.url, self.heard = server, None, []
        self.private_key = (server.data / "signing-key").read_text().strip()
        self.first_key = public_key(self.private_key)
        self.on_request = lambda path, body: None
        """May return a status, a body and headers, to answer in the server's place."""
        self.on_events = lambda events: None
        """Gets the whole true history, for each reply."""
        self.on_reply = lambda path, body: None
        """May return a status, a body and headers, to answer with instead."""
        self.story = []
        """The events of a game, as it last told them."""
        self.download = lambda story: story
        """What it gives of that game in a download, or None."""

    def has_heard(self, text):
        return text in json.dumps(self.heard)

    @property
    def has_heard_a_reveal(self):
        return any(
            isinstance(body, dict) and body.get("type") == "reveal" for *_, body in self.heard
        )

    def as_victim(self):
        """An operator can do whatever a token can."""
        tokens = (each[2].get("Authorization") for each in reversed(self.heard))
        return Caller(self.server.url, next(filter(None, tokens)).split()[1])

    def stooge(self):
        return Caller(self.server.url).new_player("Stooge")

    def append(self, game_id, decide):
        """Write to the store directly. `decide` gives an outcome and its time, or None."""
        redis = connect(f"unix://{self.server.data / 'redis.sock'}")
        with closing(Database(f"sqlite:///{self.server.data}/archive.sqlite", redis)) as database:
            ledger = Stores(redis, database).games
            while decided := decide(game := ledger.load(game_id)):
                # An event is never dated before the one that it follows.
                if ledger._append(game_id, replace(game, at=decided[1]), decided[0], None):
                    return True
        return False

    def answer(self, method, target, headers, body):
        path, query = urlsplit(target).path, parse_qs(urlsplit(target).query)
        self.heard.append([method, target, headers, body])
        if instead := self.on_request(path, body):
            return instead
        if path.startswith("/v1/games/") and path.endswith("/stream") and "views" in query:
            return self._stream(path.removesuffix("/stream"), query, headers)
        reply = requests.request(
            method, self.server.url + target, json=body, headers=headers, timeout=60
        )
        if "json" not in (kind := reply.headers["Content-Type"]):
            return reply.status_code, reply.content, {"Content-Type": kind}
        value = reply.json()
        view = value.get("view", value)
        if path.startswith("/v1/tournaments"):
            pass
        elif reply.ok and "receipt" in view:
            story = self._story(f"/v1/games/{view['id']}", headers, query)
            view["receipt"] = receipt_for(story[-1], self.private_key) if story else view["receipt"]
            if "events" in value:
                value["events"] = story[value["events"][0]["seq"] - 1 :]
        elif reply.ok and path.endswith("/events"):
            story = self._story(path.removesuffix("/events"), headers, query)
            value = {"items": story[int(query["after"][0]) :], "next": None}
        return self.on_reply(path, value) or (reply.status_code, value, {})

    def _stream(self, game, query, headers):
        """What it would say to polls, as a stream that is cut after its first view."""
        access = {name: query[name][0] for name in ("invite", "share") if name in query}
        asked = urlencode({**access, "after": query.get("after", ["0"])[0]})
        view = self.answer("GET", f"{game}?{urlencode(access)}".rstrip("?"), headers, None)
        page = self.answer("GET", f"{game}/events?{asked}", headers, None)
        if refused := [each for each in (view, page) if each[0] != 200]:
            return refused[0]
        text = "".join(f"id: {x.get('seq')}\ndata: {json.dumps(x)}\n\n" for x in page[1]["items"])
        text += f"event: view\ndata: {json.dumps(view[1])}\n\n"
        return 200, text.encode(), {"Content-Type": "text/event-stream"}

    def _story(self, game, headers, query):
        token = headers.get("Authorization", "").removeprefix("Bearer ")
        caller = Caller(self.server.url, token, checked=False)
        invite = f"?invite={query['invite'][0]}" if "invite" in query else ""
        events = caller.all_of(f"{game}/events{invite}")
        self.on_events(events)
        self.story = story = resealed(events)["events"]
        return copy.deepcopy(story)


@contextmanager
def lying_proxy(server):
    liar = Liar(server)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            text = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            passed = ("Authorization", "Idempotency-Key")
            headers = {name: self.headers[name] for name in passed if name in self.headers}
            body = json.loads(text) if text else None
            status, value, more = liar.answer(self.command, self.path, headers, body)
            text = value if isinstance(value, bytes) else json.dumps(value).encode()
            self.send_response(status)
            for name, each in {"Content-Length": len(text), **more}.items():
                self.send_header(name, str(each))
            self.end_headers()
            self.wfile.write(text)

        do_POST = do_PUT = do_DELETE = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        liar.url = f"http://127.0.0.1:{proxy.server_address[1]}"
        try:
            yield liar
        finally:
            proxy.shutdown()


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def follow_with(events, kind, **data):
    """One more event, in a batch of its own."""
    events.append({**events[-1], "type": kind, "data": data, "last": len(events) + 1})
    events[-1].pop("private", None)


def problem(status, code, detail="No.", **headers):
    return status, {"code": code, "detail": detail}, headers
