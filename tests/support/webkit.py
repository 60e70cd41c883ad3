"""The system's WebKitGTK, driven over classic WebDriver. It has Safari's engine."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.programs import needs
from tests.support.seeding.javascript import browser_script
from tests.support.servers import eventually, free_port, running
from tests.support.webdriver import Browser

# Classic WebDriver has no log, so each page keeps its own in storage that outlasts it.
KEEP_ERRORS = """const keep = (error) => (sessionStorage.errors =
    JSON.stringify([...JSON.parse(sessionStorage.errors ?? "[]"), String(error)]));
addEventListener("error", ({ message }) => keep(message));
addEventListener("unhandledrejection", ({ reason }) => keep(reason));
addEventListener("securitypolicyviolation", ({ violatedDirective }) => keep(violatedDirective));"""


def _ask(method, url, body=None):
    request = Request(url, None if body is None else json.dumps(body).encode(), method=method)
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)["value"]
    except HTTPError as refusal:
        raise AssertionError(refusal.read().decode()) from None


class WebKit(Browser):
    def __init__(self, session):
        self._session = session
        self.ask("window/rect", width=1366, height=800)

    def ask(self, path, **body):
        return _ask("POST", f"{self._session}/{path}", body)

    def open(self, url):
        self.ask("url", url=url)
        if url != "about:blank":
            self.ask("execute/sync", script=f"{browser_script()} {KEEP_ERRORS}", args=[])

    def evaluate(self, script):
        return self.ask("execute/sync", script=f"return ({script}) ?? null", args=[])

    def perform(self, actions):
        self.ask("actions", actions=actions)

    def choose_file(self, selector, path):
        [element] = self.ask("element", using="css selector", value=selector).values()
        self.ask(f"element/{element}/value", text=str(path))

    def errors(self):
        return self.evaluate('JSON.parse(sessionStorage.errors ?? "[]")')


@contextmanager
def webkit(folder):
    driver, xvfb, port = needs("WebKitWebDriver"), needs("Xvfb"), free_port()
    url = f"http://127.0.0.1:{port}"

    def is_ready():
        with suppress(URLError):
            return _ask("GET", f"{url}/status")["ready"]

    with ExitStack() as stack:
        # WebKitGTK has no headless mode. Xvfb prints the number of the free display that it took.
        words = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
        screen = stack.enter_context(running(words, stdout=subprocess.PIPE, text=True))
        display = screen.stdout.readline().strip()
        # Killed outright, it would leave its socket behind.
        stack.callback(screen.wait)
        stack.callback(screen.terminate)
        environ = {**os.environ, "DISPLAY": f":{display}", "HOME": str(folder)}
        stack.enter_context(running([driver, f"--port={port}"], env=environ))
        eventually(is_ready)
        session = _ask("POST", f"{url}/session", {"capabilities": {}})["sessionId"]
        stack.callback(_ask, "DELETE", f"{url}/session/{session}")
        yield WebKit(f"{url}/session/{session}")
