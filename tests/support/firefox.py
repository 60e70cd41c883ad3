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


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.ask("script.addPreloadScript", functionDeclaration=f"() => {browser_script()}")
        self.tab = self.ask("browsingContext.create", type="tab")["context"]

    def ask(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(60)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, script):
        target, script = {"context": self.tab}, f"JSON.stringify(({script}) ?? null)"
        done = self.ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        return json.loads(done["result"]["value"])

    def point(self, selector):
        """Near the corner of the first that matches, once it lies still with nothing over it."""
        return self.evaluate(f"""(() => {{
            if (document.getAnimations().some(each => each.playState === "running")) return null;
            const found = document.querySelector({json.dumps(selector)});
            const {{ x, y }} = found?.getBoundingClientRect() ?? {{ x: 0, y: 0 }};
            const at = {{ x: Math.round(x) + 12, y: Math.round(y) + 16 }};
            return found?.contains(document.elementFromPoint(at.x, at.y)) ? at : null;
        }})()""")

    def drag(self, source, *places):
        """With no place to go, it is a click."""
        first, *path = (eventually(lambda x=x: self.point(x)) for x in (source, *places))
        steps = [{"type": "pointerMove", **first}, {"type": "pointerDown", "button": 0}]
        steps += [{"type": "pointerMove", **each, "duration": 60} for each in path]
        steps.append({"type": "pointerUp", "button": 0})
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.ask("input.performActions", context=self.tab, actions=[mouse])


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
