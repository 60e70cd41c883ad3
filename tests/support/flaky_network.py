"""A loopback proxy that cuts connections and drops replies, at random."""

import selectors
import socket
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread


@contextmanager
def flaky_proxy(port, seed):
    """Yields its URL, and a count of the harm done."""
    rng, relayed, harm = Random(seed), Counter(), Counter()

    def harms(kind):
        """The tenth of each kind is always harmed, so that a short game suffers each kind too."""
        relayed[kind] += 1
        is_harmed = rng.random() < 0.05 or relayed[kind] == 10
        if is_harmed:
            harm[kind] += 1
        return is_harmed

    def relay(client, server):
        with selectors.DefaultSelector() as ready:
            ready.register(client, selectors.EVENT_READ, server)
            ready.register(server, selectors.EVENT_READ, client)
            request = b""
            while True:
                for key, _ in ready.select():
                    if not (data := key.fileobj.recv(65536)):
                        return
                    if key.fileobj is client and b" HTTP/1." in data:
                        request = data
                    is_stream = b"/stream " in request
                    kind = "cut stream" if is_stream else f"lost {request[:4].decode()}"
                    if key.fileobj is server and harms(kind):
                        client.sendall(data[: rng.randrange(len(data)) if is_stream else 0])
                        return
                    key.data.sendall(data)

    class Handler(BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                relay(self.request, server)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads = True
        Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}", harm
        proxy.shutdown()
