"""The jobs behind replays and disputes. They read an export, so cannot see a live hand."""

from contextlib import suppress
from itertools import islice

import msgspec
from msgspec.structs import replace

from rummy_events.audit import audit
from rummy_events.audit.answers import about_refusals
from rummy_events.cases.disputes import DisputeResult
from rummy_events.cases.evidence import Evidence
from rummy_events.cases.replays import ReplayHand, ReplayResult
from rummy_events.chain.export import FILE_FORMAT, Export, Unreadable, read_export
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.views import review
from rummy_game.refusals import TooNew
from rummy_workers.context import context
from rummy_workers.tasks import Kind, Progress


def run(kind: Kind, name: str) -> None:
    context().tasks.run(kind, name, {"replay": _replay, "dispute": _dispute}[kind])


def _replay(name: str, progress: Progress) -> None:
    replays = context().tasks.replays
    if not (replay := replays.find(name)):
        raise Unreadable("the replay has expired")
    asked, upload = replay.request, replays.upload(name)
    export = _uploaded(upload) if upload else _stored(asked.game, asked.evidence)
    report, hands = audit(export, asked.evidence.keys, progress=lambda share: progress(share / 2))
    summaries, marks = [], list[review.Mark]()
    for hand in hands:
        replays.add_frames(name, hand.number, hand.frames())
        if asked.review is not None:
            marks = review.costliest([*marks, *review.marks_in(hand, asked.review)])
        first, last = hand.steps[0].record.seq, hand.steps[-1].record.seq
        summaries.append(ReplayHand(hand.number, first, last, hand.ended.points, hand.ended.scores))
        progress(0.5 + hand.number / len(hands) / 2)
    reviewed = None if asked.review is None else review.Review(asked.review, marks)
    replays.finish(name, ReplayResult(report, summaries, reviewed))


def _dispute(name: str, progress: Progress) -> None:
    dispute = context().tasks.disputes.find(name)
    assert dispute is not None
    claim = dispute.claim
    export = _stored(claim.game, claim.evidence)
    report, hands = audit(export, claim.evidence.keys, claim.receipts, progress, claim.hand)
    disputed = [hand for hand in hands if hand.number == claim.hand]
    refusals = [
        note
        for hand in disputed
        for note in context().refusals.seen_by(hand.steps[-1].after.table, None)
        if note.hand == claim.hand
    ]
    told = [*report.answers, about_refusals(refusals, known=bool(disputed))]
    record = disputed[0].record() if disputed else None
    result = DisputeResult(replace(report, answers=told), record, refusals)
    context().tasks.disputes.finish(name, result)


def _uploaded(upload: object) -> Export:
    try:
        return read_export(upload)
    except Unreadable:
        raise TooNew("something that the API could read") from None


def _stored(game: str, evidence: Evidence) -> Export:
    """The game as it stood when it was asked about, damage and all."""
    receipt, damage = evidence.receipt, evidence.damage
    if not damage:
        with suppress(DamagedGame, NoSuchGame):
            context().ledger.load(game)  # A game that is too new is not this worker's to judge.
    events = list(islice(context().ledger.as_found(game), receipt.seq if receipt else None))
    if not events:
        return Export(game, [], [], {}, damage, receipt, is_all=True)
    file = {"format": FILE_FORMAT, "events": events, "receipt": msgspec.to_builtins(receipt)}
    try:
        export = read_export(file)
    except Unreadable as error:
        if not (damage and error.hashes_alone):
            raise
        export = error.hashes_alone
    return export._replace(broken=export.broken or damage, is_all=True)
