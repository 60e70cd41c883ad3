"""Signed seats, written from the format page with another library than the server's."""

import json
from hashlib import sha256
from random import Random

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import rummy_bots
from rummy_game import lobby
from rummy_game.commands import Reveal
from rummy_game.consequences import carry_out
from rummy_game.decide import decide
from rummy_game.events import Fact, SignedMove
from rummy_game.sealing import Sealed
from rummy_game.shuffle import Secret
from rummy_game.view import view_of
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import advance
from rummy_proof.chain.game_records import exported
from tests.support.exports import file_of
from tests.support.seeding.seeded_random import new_entropy


class Pen:
    """A player's key and entropy."""

    def __init__(self, name, private_key=None, entropy=None):
        raw = bytes.fromhex(private_key) if private_key else sha256(f"key {name}".encode()).digest()
        self._key = Ed25519PrivateKey.from_private_bytes(raw)
        self.key = self._key.public_key().public_bytes_raw().hex()
        self.entropy = entropy or sha256(f"entropy {name}".encode()).hexdigest()

    def seal(self, game):
        return sha256(f"rummy-seal/1:{game}:{self.key}:{self.entropy}".encode()).hexdigest()

    def sign(self, game, seat, seq, digest, body):
        command = json.dumps(body, sort_keys=True, separators=(",", ":"))
        return self._key.sign(f"rummy-move/1:{game}:{seat}:{seq}:{digest}:{command}".encode()).hex()

    def signed(self, view, body):
        """The body to post from that view."""
        head, seat = view["receipt"], view["you"]["seat"]
        signature = self.sign(view["id"], seat, head["seq"], head["hash"], body)
        return {**body, "signed": {"seq": head["seq"], "signature": signature}}


class Dealt:
    """A game in the hands of an operator, who can append anything. Its players sign what they see.

    `seats` has a letter for each person: `s` is signed and `p` is plain.
    """

    def __init__(self, ruleset="basic", seats="ss", *, seed=0, game="g", secret=None, **asked):
        self.game, self.records, self.now = None, [], "2026-03-01T10:15:00.000Z"
        self.names = [f"p{seat}" for seat in range(len(seats))]
        self.pens = {n: Pen(f"{seed} {n}") for n, kind in enumerate(seats) if kind == "s"}
        asked.setdefault("options", {"hands": 1} if ruleset == "basic" else {})
        asked = lobby.NewGame(ruleset, len(seats) + len(asked.get("bots", ())), **asked)
        secret = secret or Secret(Random(seed).randbytes(32))
        self.append(lobby.create(game, "p0", asked, secret, "invite"))

    @property
    def table(self):
        return self.game.table

    @property
    def to_act(self):
        return self.table.now.to_act[0]

    def view(self, seat=None):
        return view_of(self.game.state, self.to_act if seat is None else seat)

    def append(self, outcome):
        written = advance(self.game, outcome, self.now)
        self.game = written.head
        self.records += written.records
        return self

    def write(self, *events):
        """Events that no rule was asked about."""
        return self.append(carry_out(self.game.state, [Fact(each) for each in events]))

    def sit(self, count=None):
        for _ in range(count or sum(seat.is_free for seat in self.table.seats)):
            seat = next(n for n, each in enumerate(self.table.seats) if each.is_free)
            pen = self.pens.get(seat)
            brought = Sealed(pen.key, pen.seal(self.game.id)) if pen else f"{seat:x}"
            self.append(lobby.sit(self.game.state, self.names[seat], brought))
        return self

    def signature(self, seat, command, *, seq=None, pen=None, game=None):
        seq, body = seq or self.game.seq, json.loads(msgspec.json.encode(command))
        digest, pen = self.records[seq - 1].hash, pen or self.pens[seat]
        return SignedMove(seq, body, pen.sign(game or self.game.id, seat, seq, digest, body))

    def move(self, seat, command, by="player", mark="honest"):
        if mark == "honest" and by == "player":
            mark = self.signature(seat, command) if seat in self.pens else None
        elif mark == "honest":
            mark = rummy_bots.mark_for(self.table, seat, by)
        return self.append(
            decide(self.game.state, seat, command, by, mark, clock.overdue(self.game, self.now))
        )

    def reveal(self):
        full = self.game.seq
        for seat in self.table.to_reveal:
            command = Reveal(self.pens[seat].entropy)
            self.move(seat, command, mark=self.signature(seat, command, seq=full))
        return self

    def start(self):
        return self.sit().reveal()

    def time_out(self):
        self.now = max(self.now, clock.deadline(self.game) or self.now)
        return self.move(self.to_act, rummy_bots.choose(self.view(), "clock"), "clock")

    def step(self):
        is_a_bot = self.table.seats[self.to_act].is_played_by_bot
        return self.move(
            self.to_act, rummy_bots.choose(self.view()), "bot" if is_a_bot else "player"
        )

    def play(self, until=lambda dealt: False):
        while self.table.status == "playing" and not until(self):
            self.step()
        return self

    def wait(self, seconds):
        self.now = times.later(self.now, seconds)
        return self

    def export(self):
        return file_of(json.loads(msgspec.json.encode([exported(each) for each in self.records])))


def seat_signed(anyone, count, ruleset="basic", **more):
    """A full table that has yet to reveal: its path, and each seat's caller and pen."""
    people = [anyone.new_player(f"Player {seat}") for seat in range(count)]
    game = people[0].create(ruleset, seats=count + len(more.get("bots", ())), **more)
    view, pens = people[0].view(game), [Pen(new_entropy()) for _ in people]
    for person, pen in zip(people, pens, strict=True):
        assert person.sit(game, invite=view["invite"], key=pen.key, seal=pen.seal(view["id"])).ok
    return game, list(zip(people, pens, strict=True))


def send(game, seat, body, view=None, **more):
    person, pen = seat
    return person.post(f"{game}/commands", pen.signed(view or person.view(game), body), **more)


def reveal(game, seat, view=None):
    return send(game, seat, {"type": "reveal", "entropy": seat[1].entropy}, view)
