"""Honest exports, and what a dishonest operator can make of them."""

import copy
import json
from functools import cache
from hashlib import sha256

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import rummy_bots
from rummy_game.rulesets import RULESETS
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from rummy_proof.chain.fold import advance
from rummy_proof.chain.game_records import exported
from rummy_proof.chain.receipts import Receipt
from tests.support.tables import Table, resign

PRIVATE_KEY = "5e" * 32
HASHED = ("game", "seq", "last", "at", "type", "data", "prev")


def receipt_for(event, private_key=PRIVATE_KEY):
    """Written from the format page, with none of the server's code."""
    key = Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))
    signed = {name: event[name] for name in ("game", "seq", "hash")}
    signature = key.sign("rummy-receipt/1:{game}:{seq}:{hash}".format(**signed).encode())
    return {
        **signed,
        "key": key.public_key().public_bytes_raw().hex(),
        "signature": signature.hex(),
    }


def public_key(private_key):
    return (
        Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))
        .public_key()
        .public_bytes_raw()
        .hex()
    )


KEY = public_key(PRIVATE_KEY)


def endorsement_of(new, private_key=PRIVATE_KEY):
    """Written from the format page, with none of the server's code."""
    key, old = (
        Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key)),
        public_key(private_key),
    )
    return {
        "old": old,
        "new": new,
        "signature": key.sign(f"rummy-endorsement/1:{old}:{new}".encode()).hex(),
    }


def as_listed(endorsement):
    """The item of `/v1/keys` for an endorsed key."""
    old, new, signature = endorsement.values()
    return {"key": new, "current": True, "endorsed_by": old, "endorsement": signature}


def file_of(events):
    return {
        "format": f"rummy-game/{events[0]['data'].get('format', 2)}",
        "events": events,
        "receipt": receipt_for(events[-1]),
    }


def export_of(table):
    game, events = None, []
    for outcome in table.outcomes:
        written = advance(game, outcome, "2026-03-01T10:15:00.000Z")
        game = written.head
        events += [exported(record) for record in written.records]
    return file_of(json.loads(msgspec.json.encode(events)))


@cache
def _honest(ruleset, seats, seed, house):
    options = {
        k: v for k, v in {"target": 60, "hands": 2}.items() if k in RULESETS[ruleset].options
    } | dict(house)
    entropy = [f"{seed:x}{seat}" for seat in range(seats)]
    table = Table(ruleset, seats, seed=seed, options=options, bots=["easy"], entropy=entropy)
    while table.table.status == "playing":
        # A game with a fixed, long schedule is cut short in the way that players would.
        is_long = ruleset == "contract" and table.table.hand == 3
        person = min(table.table.contenders)
        table.play(resign(), seat=person) if is_long else table.play(
            rummy_bots.choose(table.view())
        )
    return json.dumps(export_of(table))


def honest(ruleset="straight", seats=4, seed=0, house=()):
    return json.loads(_honest(ruleset, seats, seed, house))


def resealed(events):
    """Renumbered, rehashed and signed with the server's own key."""
    events, prev = copy.deepcopy(events), "0" * 64
    batches = [event["last"] for event in events]
    for seq, event in enumerate(events, 1):
        last = seq
        while last < len(events) and batches[last] == batches[seq - 1]:
            last += 1
        event.update(seq=seq, last=last, prev=prev)
        text = json.dumps({k: event[k] for k in HASHED}, sort_keys=True, separators=(",", ":"))
        event["hash"] = prev = sha256(text.encode()).hexdigest()
    return file_of(events)


def first(file, kind, nth=0):
    return [event for event in file["events"] if event["type"] == kind][nth]


def report_on(file, *receipts, keys=(KEY,)):
    return audit(read_export(file), keys, [Receipt(**each) for each in receipts]).report


def found(report):
    return [(finding.seq, finding.code) for finding in report.findings]
