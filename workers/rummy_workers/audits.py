"""The jobs behind replays and disputes. They read an export, so cannot see a live hand."""

from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from rummy_events.audit import audit
from rummy_events.audit.answers import about_refusals, answers
from rummy_events.audit.export import FILE_FORMAT, Export, Unreadable, read_export
from rummy_events.errors import DamagedGame, NoSuchGame
from rummy_events.receipts import Receipt
from rummy_workers.context import context
from rummy_workers.tasks import Kind, Progress


def run(kind: Kind, name: str) -> None:
    def work(progress: Progress) -> dict[str, Any]:
        try:
            return {"replay": _replay, "dispute": _dispute}[kind](name, progress)
        except Unreadable as error:
            return {"error": f"The game cannot be read: {error}."}

    context().tasks.run(kind, name, work)


def _replay(name: str, progress: Progress) -> dict[str, Any]:
    replays = context().tasks.replays
    if not (replay := replays.find(name)):
        raise Unreadable("the replay has expired")
    asked, upload = replay.request, replays.upload(name)
    export = read_export(upload) if upload else _stored(asked.game, asked.receipt)
    report, hands = audit(export, asked.keys, progress=lambda share: progress(share / 2))
    summaries = []
    for hand in hands:
        replays.add_frames(name, hand.number, hand.frames())
        summaries.append(
            {
                "hand": hand.number,
                "first_seq": hand.steps[0].record.seq,
                "last_seq": hand.steps[-1].record.seq,
                "points": hand.ended.points,
                "scores": hand.ended.scores,
            }
        )
        progress(0.5 + hand.number / len(hands) / 2)
    return {"report": report, "hands": summaries}


def _dispute(name: str, progress: Progress) -> dict[str, Any]:
    dispute = context().tasks.disputes.find(name)
    assert dispute is not None
    claim = dispute.claim
    report, hands = audit(_stored(claim.game, claim.receipt), claim.keys, claim.receipts, progress)
    disputed = [hand for hand in hands if hand.number == claim.hand]
    refusals = []
    with suppress(DamagedGame, NoSuchGame):
        public = context().refusals.seen_by(context().ledger.load(claim.game), None)
        refusals = [each for each in public if each["hand"] == claim.hand]
    return {
        "report": replace(report, answers=[*answers(report, disputed), about_refusals(refusals)]),
        "record": disputed[0].record() if disputed else None,
        "refusals": refusals,
    }


def _stored(game: str, receipt: Receipt | None) -> Export:
    """The game as it stood when `receipt` was signed, damage and all."""
    events = list(islice(context().ledger.as_found(game), receipt.seq if receipt else None))
    file = {"format": FILE_FORMAT, "events": events, "receipt": msgspec.to_builtins(receipt)}
    return read_export(file)
