"""Using an installed package as its user would, in a folder outside the checkout."""

import json
import shutil
import subprocess
from pathlib import Path

from tests.support.servers import clean_environ

ROOT = Path(__file__).parents[2]


class User:
    def __init__(self, programs, home, **environ):
        self.programs, self.home, self.environ = Path(programs), home, environ
        home.mkdir(exist_ok=True)

    def run(self, program, *words, code=0, given=None):
        """Returns all that it printed, with standard output first."""
        # The tests' own path would let the checkout stand in for what was installed.
        environ = {**clean_environ(), "PYTHONPATH": "", **self.environ}
        command = [str(each) for each in (self.programs / program, *words)]
        done = subprocess.run(
            command,
            cwd=self.home,
            env=environ,
            input=given,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        assert done.returncode == code, done.stdout + done.stderr
        self.output = done.stdout
        return done.stdout + done.stderr

    def plays_and_verifies(self, url):
        self.run("python", shutil.copy(ROOT / "tests/packages/play_a_game.py", self.home), url)
        told = json.loads(self.output)
        assert told["is_proved"]
        evidence = (told["game"], "--receipt", told["receipts"], "--key", told["key"])
        self.run("rummy", "verify", *evidence, "--json")
        assert json.loads(self.output)["verdict"] == "sound"
        return told
