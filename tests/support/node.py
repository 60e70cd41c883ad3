"""Running the JavaScript client in Node, through the programs in `tests/js/`."""

import fcntl
import json
import re
import subprocess
from pathlib import Path

from tests.support.programs import needs
from tests.support.seeding.javascript import node_option

ROOT = Path(__file__).parents[2]
DUEL = {"ruleset": "basic", "seats": 2, "bots": ["easy"], "options": {"hands": 2}}
"""Each seat opens a hand, so the person gets a turn whatever the cards."""


def node(*words, cwd=ROOT, given=None):
    done = subprocess.run(
        [needs("node"), "--no-warnings", node_option(), *map(str, words)],
        cwd=cwd,
        input=given,
        capture_output=True,
        text=True,
        timeout=200,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install_packages():
    """Install what package.json pins, unless that has been done."""
    needs("npm")
    # Tests run side by side, and `npm ci` begins by emptying the folder.
    with (ROOT / "package-lock.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run(["make", "-s", "node_modules/.package-lock.json"], cwd=ROOT, check=True)


def tool(name):
    install_packages()
    return ROOT / "node_modules/.bin" / name


def manuals_example(heading, url, folder):
    """What the first program under that heading prints."""
    section = (ROOT / "docs/javascript-client.md").read_text().partition(f"## {heading}")[2]
    code = re.search(r"```js\n(.*?)```", section, re.DOTALL)[1]
    code = code.replace("rummy-client", (ROOT / "client/js/index.js").as_uri())
    return node("--input-type=module", cwd=folder, given=code.replace("http://127.0.0.1:8000", url))


def checked(*cases):
    """The report of `checkGame` on each `{events, kept, keys}`."""
    return json.loads(node("tests/js/check.js", given=json.dumps(cases)))


def played(url, folder, **plan):
    """What came of `tests/js/play.js`, which explains the plan."""
    plan = {"server": url, "folder": str(folder), **plan}
    return json.loads(node("tests/js/play.js", json.dumps(plan)))


def kept(folder, kind):
    """Each entry of that kind that the client has written down."""
    return [json.loads(path.read_text()) for path in folder.glob(f"*/{kind}.*json")]


def codes(outcome):
    return [finding["code"] for finding in outcome["findings"]]
