"""Receivers of webhooks on loopback, and ways to have notices delivered to them."""

import json
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.support.servers import clean_environ, running

WEBHOOK = "/v1/apps/me/webhook"


class Delivery(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def notice(self):
        return json.loads(self.body)["data"]

    def verified(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(size := int(self.headers["Content-Length"]))
        if len(body) < size:
            return
        self.server.got.append(delivery := Delivery(self.path, dict(self.headers), body))
        answer = self.server.answer(delivery)
        if isinstance(answer, int):
            answer = [b"HTTP/1.1 %d Words of its own\r\nContent-Length: 2\r\n\r\nno" % answer]
        with suppress(OSError):
            for chunk in answer:
                self.wfile.write(chunk)


class Receiver(ThreadingHTTPServer):
    """`answer` takes a delivery, and returns a status or the pieces of a raw reply."""

    request_queue_size = 256

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.got, self.answer, self.closed = [], lambda _: 200, Event()
        self.endpoint = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.endpoint}/hook"
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def hang(self):
        self.closed.wait(60)
        return []

    def trickle(self, start):
        yield start
        while not self.closed.wait(0.02):
            yield b"x"

    def take(self):
        got, self.got = self.got, []
        return got


def set_webhook(app, url, key=None, **more):
    return app.send("PUT", WEBHOOK, {"url": url, **more}, key=key)


def webhook_worker(url, **environ):
    command = [sys.executable, "-m", "rummy_service.launch.webhook_process"]
    return running(command, env=clean_environ(REDIS_URL=url, **environ))
