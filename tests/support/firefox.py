"""The system's Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.programs import needs
from tests.support.seeding.javascript import browser_script
from tests.support.servers import eventually, running
from tests.support.webdriver import Browser


class Firefox(Browser):
    def __init__(self, socket):
        self._socket, self._ids, self._errors = socket, count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.ask("script.addPreloadScript", functionDeclaration=f"() => {browser_script()}")
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(60)))["type"] == "event":
            if message["params"]["level"] == "error":
                self._errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, script):
        target, script = {"context": self.tab}, f"JSON.stringify(({script}) ?? null)"
        done = self.ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        return json.loads(done["result"]["value"])

    def perform(self, actions):
        self.ask("input.performActions", context=self.tab, actions=actions)

    def choose_file(self, selector, path):
        locator = {"type": "css", "value": selector}
        [node] = self.ask("browsingContext.locateNodes", context=self.tab, locator=locator)["nodes"]
        element = {"sharedId": node["sharedId"]}
        self.ask("input.setFiles", context=self.tab, element=element, files=[str(path)])

    def errors(self):
        return self._errors


@contextmanager
def firefox(folder):
    # With no names resolved, it can reach nothing but the test's own server.
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
    program, log = needs("firefox-esr", "firefox"), folder / "log"
    words = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with log.open("w") as told, running(words, stdout=subprocess.DEVNULL, stderr=told):
        address = eventually(lambda: re.search(r"ws://127\S+(?=\s)", log.read_text()), 60)[0]
        with connect(f"{address}/session", proxy=None) as socket:
            yield Firefox(socket)
