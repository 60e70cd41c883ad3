"""Running `rummy mirror`, and a lying operator's log for it to follow."""

import json
from base64 import b64decode, b64encode
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

import requests
from click.testing import CliRunner
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rummy_proof.log.checkpoints import Note
from rummy_proof.log.tiles import Tile, unbundle
from rummy_proof.log.tree import is_included
from rummy_service.cli.main import main
from tests.support.api import seat_people
from tests.support.lying_proxy import lying_proxy, problem
from tests.support.merkle import root_by_the_rfc, tile_by_the_spec
from tests.support.servers import eventually


class Ran(NamedTuple):
    said: str

    def lines(self, label):
        return [line for line in self.said.splitlines() if line.startswith(f"{label}:")]


class Mirror:
    def __init__(self, url, folder):
        self.url, self.folder = url, folder

    def run(self, *options, code=0):
        """Runs it in this process, and checks its exit code."""
        words = ["mirror", self.url, self.folder, *options]
        done = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
        assert done.exit_code == code and "CRASHED" not in done.stdout, done.output
        # The proxy's threads write to standard error too, when a caller hangs up.
        errors = [line for line in done.stderr.splitlines() if line.startswith("Error:")]
        return Ran(done.stdout + "".join(errors))

    def games(self, kind="games"):
        return {file.stem for file in (self.folder / kind).glob("*.json")}

    def export(self, game, kind="games"):
        return json.loads((self.folder / kind / f"{game}.json").read_text())

    def evidence(self, label):
        saved = (json.loads(file.read_text()) for file in (self.folder / "evidence").glob("*.json"))
        return [each for each in saved if each["finding"] == label]


def proved(evidence):
    """The index and text of each entry in the evidence, once its proof has been checked."""
    for each in evidence["entries"]:
        _, size, root = Note.read(each["checkpoint"]).checkpoint
        proof = list(map(b64decode, each["proof"]))
        assert is_included(each["entry"].encode(), each["index"], proof, size, root)
    return [(each["index"], each["entry"].encode()) for each in evidence["entries"]]


class Ended(NamedTuple):
    id: str
    people: list
    receipt: dict


def end(game, people):
    """One of two people resigns. Returns once the game has its entry."""
    view = people[1].command(game, "resign").ok["view"]
    eventually(lambda: "log" in people[0].get(f"{game}/export").ok)
    return Ended(view["id"], people, view["receipt"])


def ended_game(anyone, visibility="public"):
    return end(*seat_people(anyone, 2, visibility=visibility, turn_seconds=None))


def entry_of(receipt, *, is_public=True):
    text = "game {game} {seq} {hash}".format(**receipt)
    return text.encode() if is_public else f"private {sha256(text.encode()).hexdigest()}".encode()


def filler(count, start=0):
    return [b"private %064x" % number for number in range(start, start + count)]


def checkpoint_of(entries, origin, private_key):
    """Written from C2SP's specs, with none of the product's code."""
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))
    body = f"{origin}\n{len(entries)}\n{b64encode(root_by_the_rfc(entries)).decode()}\n"
    key_id = sha256(f"{origin}\n\x01".encode() + key.public_key().public_bytes_raw()).digest()[:4]
    return f"{body}\n— {origin} {b64encode(key_id + key.sign(body.encode())).decode()}\n"


def entries_at(url):
    size = int(requests.get(f"{url}/v1/log/checkpoint", timeout=60).text.split("\n")[1])
    tiles = (Tile.in_tree(size, None, number) for number in range((size + 255) // 256))
    bundles = (requests.get(f"{url}/v1/log/{tile.path}", timeout=60).content for tile in tiles)
    return [entry for each in bundles for entry in unbundle(each)]


class LyingLog:
    """Serves and signs whatever `entries` holds as the log, in front of a real server's games."""

    def __init__(self, liar):
        self.url, self._liar, self.private_key = liar.url, liar, liar.private_key
        self.entries, self.origin = [], "rummy/first"
        self.answers = {}
        """By path: a status, a body and headers, or a function that gives those or None."""
        liar.on_request = self._answer

    def enter(self, *games, is_public=True):
        self.entries += [entry_of(game.receipt, is_public=is_public) for game in games]

    def checkpoint(self, entries=None):
        entries = self.entries if entries is None else entries
        return checkpoint_of(entries, self.origin, self.private_key)

    def give(self, game, answer):
        """Answer a request for that game's export so. An export is sent as it is."""
        is_export = isinstance(answer, dict)
        self.answers[f"/v1/games/{game}/export"] = (200, answer, {}) if is_export else answer

    def asked_for(self, part):
        """The requests since the last call whose target has `part`."""
        heard, self._liar.heard = self._liar.heard, []
        return [target for _, target, *_ in heard if part in target]

    def _answer(self, path, _):
        answer = self.answers.get(path)
        if answer := answer() if callable(answer) else answer:
            return answer
        if path == "/v1/log/checkpoint":
            return 200, self.checkpoint().encode(), {}
        if path.startswith("/v1/log/"):
            return self._tile(Tile.at(path.removeprefix("/v1/log/")))
        return self._without_the_real_proof(path) if path.endswith("/export") else None

    def _without_the_real_proof(self, path):
        _, _, headers, _ = self._liar.heard[-1]
        reply = requests.get(self._liar.server.url + path, headers=headers, timeout=60)
        return reply.status_code, {k: v for k, v in reply.json().items() if k != "log"}, {}

    def _tile(self, tile):
        if not tile.is_within(len(self.entries)):
            return problem(404, "not_found")
        if tile.level is None:
            entries = self.entries[tile.first :][: tile.width]
            return 200, b"".join(len(each).to_bytes(2) + each for each in entries), {}
        return 200, b"".join(tile_by_the_spec(self.entries, *tile)), {}


@contextmanager
def lying_log(server):
    with lying_proxy(server) as liar:
        yield LyingLog(liar)
