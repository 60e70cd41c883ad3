"""The jobs behind replays and disputes. They read an export, so cannot see a live hand."""

from contextlib import suppress
from functools import cache, partial
from itertools import islice

from msgspec import UNSET, to_builtins
from msgspec.structs import replace

from rummy_events.audits.disputes import DisputeResult
from rummy_events.audits.evidence import Evidence
from rummy_events.audits.replays import ReplayHand, ReplayResult, Upload
from rummy_events.store.errors import Damaged, NotFound
from rummy_proof.audit import report_on
from rummy_proof.audit.answers import about_refusals
from rummy_proof.chain.export import Export, Unreadable, read_events
from rummy_proof.chain.fold import GameStep
from rummy_proof.views import review
from rummy_proof.views.hands import FinishedHand, frames_of
from rummy_refusals import TooNew
from rummy_workers.audit_pool import AuditPool
from rummy_workers.context import Context, context
from rummy_workers.tasks import Kind, Progress


def start(kind: Kind) -> None:
    """The RQ job.

    It only starts tasks in threads, so the worker is free for the next job at once.
    """
    _pool(context(), kind).fill()


@cache
def _pool(of: Context, kind: Kind) -> AuditPool:
    work = {"replay": _replay, "dispute": _dispute}[kind]
    return AuditPool(of.queues.audit_queues[kind], partial(of.tasks.run, kind, work))


def _replay(name: str, progress: Progress) -> None:
    replays = context().replays
    if not (replay := replays.find(name)):
        raise Unreadable("the replay has expired")
    asked, summaries, marks = replay.request, [], list[review.Mark]()
    cut: list[ReplayHand] = []

    def draw(hand: FinishedHand) -> None:
        replays.add_frames(name, hand.number, frames_of(hand.steps))
        if asked.review is not None:
            marks[:] = review.costliest([*marks, *review.marks_in(hand, asked.review)])
        first, last = hand.steps[0].record.seq, hand.steps[-1].record.seq
        outcome = hand.ended.points, hand.ended.scores, hand.ended.rejoined
        summaries.append(ReplayHand(hand.number, first, last, *outcome, hand.sheet()))

    def draw_up_to_the_fault(steps: list[GameStep]) -> None:
        first, (last, _, game) = steps[0].record, steps[-1]
        replays.add_frames(name, game.table.hand, frames_of(steps))
        no_points = (0,) * len(game.table.seats)
        cut.append(ReplayHand(game.table.hand, first.seq, last.seq, no_points, game.table.scores))

    if asked.evidence.receipt or asked.evidence.damage:
        export = _stored(asked.game, asked.evidence)
    else:
        export = _uploaded(asked.upload)
    report = report_on(
        export,
        asked.evidence.keys,
        progress=progress,
        each_hand=draw,
        cut_short=draw_up_to_the_fault,
    )
    reviewed = None if asked.review is None else review.Review(asked.review, marks)
    replays.finish(
        name, ReplayResult(report, summaries, reviewed, cut_short=cut[0] if cut else UNSET)
    )


def _dispute(name: str, progress: Progress) -> None:
    dispute = context().disputes.find(name)
    assert dispute is not None
    claim, disputed = dispute.claim, list[FinishedHand]()
    report = report_on(
        _stored(claim.game, claim.evidence),
        claim.evidence.keys,
        claim.receipts,
        progress,
        about_hand=claim.hand,
        each_hand=lambda hand: disputed.append(hand) if hand.number == claim.hand else None,
    )
    refusals = [
        note
        for hand in disputed
        for note in context().refusals.seen_by(hand.steps[-1].after.table, None)
        if note.hand == claim.hand
    ]
    told = [*report.answers, about_refusals(refusals, known=bool(disputed))]
    record = disputed[0].record() if disputed else None
    result = DisputeResult(replace(report, answers=told), record, refusals)
    context().disputes.finish(name, result)


def _uploaded(upload: Upload | None) -> Export:
    try:
        if upload:
            export = read_events(context().replays.uploads.events(upload.id), upload.receipt)
    except Unreadable:
        raise TooNew("something that the API could read") from None
    if not upload or len(export.hashes) != upload.events:
        raise Unreadable("the upload is no longer there. Send it again")
    return export._replace(log=upload.log, rulings=upload.rulings)


def _stored(game: str, evidence: Evidence) -> Export:
    """Export the game as it stood when the audit was requested, including any damage."""
    receipt, damage = evidence.receipt, evidence.damage
    if not damage:
        with suppress(Damaged, NotFound):
            context().games.load(game)  # A game that is too new is not this worker's to judge.
    events = islice(context().games.as_found(game), receipt.seq if receipt else None)
    try:
        export = read_events(events, receipt)
    except Unreadable as error:
        if not (damage and error.hashes_alone):
            raise
        export = error.hashes_alone
    return export._replace(
        game=export.game or game,
        broken=export.broken or damage,
        is_all=True,
        log=evidence.log,
        rulings=to_builtins(evidence.rulings),
    )
