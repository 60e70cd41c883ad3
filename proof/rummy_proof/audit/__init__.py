"""The auditor, shared by the server and `rummy verify`. It reads an export and nothing else."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rummy_game.events import HandEnded
from rummy_proof.audit import log_checks, receipt_checks, rulings
from rummy_proof.audit.answers import answers
from rummy_proof.audit.claims import Claims, HandSummary, fair_for, named
from rummy_proof.audit.referee import replay
from rummy_proof.audit.report import Report, Verdict
from rummy_proof.chain.export import Export
from rummy_proof.chain.findings import Fault, Finding
from rummy_proof.chain.fold import GameStep, RecordedGame
from rummy_proof.chain.receipts import Receipt
from rummy_proof.views.hands import FinishedHand, finished_hands


class Audit(NamedTuple):
    report: Report
    hands: list[FinishedHand]
    """The hands that were checked to their end."""


def audit(
    export: Export,
    keys: Collection[str] = (),
    receipts: Sequence[Receipt] = (),
    progress: Callable[[float], None] = lambda _: None,
) -> Audit:
    """Run `report_on`, and also return every finished hand."""
    hands: list[FinishedHand] = []
    return Audit(report_on(export, keys, receipts, progress, each_hand=hands.append), hands)


def report_on(
    export: Export,
    keys: Collection[str] = (),
    receipts: Sequence[Receipt] = (),
    progress: Callable[[float], None] = lambda _: None,
    *,
    about_hand: int | None = None,
    each_hand: Callable[[FinishedHand], None] = lambda _: None,
    cut_short: Callable[[list[GameStep]], None] = lambda _: None,
) -> Report:
    """Check an export, trusting `keys`, and compare it with the `receipts` that a player kept.

    The whole export is checked. The answers cover `about_hand`, or else every finished hand. If a
    hand with a revealed seed has a fault, `cut_short` gets its steps before the fault.
    """
    walk, hands = _Walk(export, progress), []
    for hand in finished_hands(walk):
        hands.append(HandSummary.in_(hand))
        each_hand(hand)
    if walk.open_hand:
        cut_short(walk.open_hand)
    findings, table = [export.broken, *walk.findings], walk.game.table if walk.game else None

    compared = receipt_checks.compare(export, keys, receipts)
    findings += compared.findings
    logged = log_checks.place_in_log(export, keys)
    found = earliest_first([*findings, logged if isinstance(logged, Finding) else None])

    seats = list(enumerate(table.seats if table else ()))
    unchecked_bots = Claims(hands, hands).unchecked_bots if hands else []
    unchecked = [_unchecked_events(export, walk.game, walk.verified)]
    if unchecked_bots:
        unchecked.append(f"Moves by {named(unchecked_bots)} were not run again.")
    unchecked += compared.notes
    if export.log is not None and logged is None and not found:
        unchecked.append("The proof from the log was ignored, because its key is not trusted.")
    unchecked.append(rulings.in_words(ruled := rulings.read_rulings(export.rulings)))
    has_gaps = bool(unchecked_bots) or compared.has_newer
    report = Report(
        game=export.game,
        verdict=_verdict(found, compared.key, has_gaps=has_gaps),
        findings=found,
        verified_through=walk.verified,
        complete=table is not None and table.status == "finished",
        stacked=table is not None and table.setup.practice is not None,
        fair_for=fair_for(table) if table and hands and not found else [],
        seats_with_entropy=[number for number, seat in seats if seat.entropy],
        seats_without_entropy=[number for number, seat in seats if not seat.entropy],
        key=compared.key,
        receipts=compared.given,
        unchecked_bots=unchecked_bots,
        unchecked=list(dict.fromkeys(filter(None, unchecked))),
        answers=[],
        logged=logged if isinstance(logged, int) else None,
        rulings=ruled or [],
    )
    in_question = [hand for hand in hands if about_hand in (None, hand.number)]
    claims = Claims(in_question, hands) if in_question else None
    return replace(report, answers=answers(report, claims, table))


class _Walk:
    """Yields the steps that pass the replay. Afterwards its fields say how far the replay got."""

    def __init__(self, export: Export, progress: Callable[[float], None]) -> None:
        self._export, self._progress = export, progress
        self.game: RecordedGame | None = None
        self.findings: list[Finding | None] = []
        self.verified = 0
        self.open_hand: list[GameStep] = []

    def __iter__(self) -> Iterator[GameStep]:
        export = self._export
        try:
            for step in replay(export):
                self.game = step.after
                if isinstance(step.record.event, HandEnded):
                    self.verified, self.open_hand = step.record.seq, []
                elif step.after.table.hand_is_live:
                    self.open_hand.append(step)
                self._progress(step.record.seq / len(export.hashes))
                yield step
        except Fault as fault:
            # A broken chain cuts the play short. Do not report that as a second fault.
            if not (export.broken and fault.finding.seq > len(export.records)):
                self.findings = [fault.finding, fault.also]


def _verdict(findings: Sequence[Finding], key: str | None, *, has_gaps: bool) -> Verdict:
    if findings:
        return "faulty"
    if key is None:
        return "unauthenticated"
    return "incomplete" if has_gaps else "sound"


def earliest_first(findings: Sequence[Finding | None]) -> list[Finding]:
    """The earliest finding of each code, in order.

    One change contradicts every later receipt, and the earliest of them locates it best.
    """
    first: dict[str, Finding] = {}
    for finding in sorted(filter(None, findings), key=lambda finding: finding.seq):
        first.setdefault(finding.code, finding)
    return list(first.values())


def _unchecked_events(export: Export, game: RecordedGame | None, verified: int) -> str | None:
    if not export.hashes:
        return "The server has no record of this game."
    if game and game.seq == len(export.hashes) and not game.table.hand_is_live:
        return None
    return (
        f"Events {verified + 1} to {len(export.hashes)} are not part of a hand that could be "
        "checked to its end."
    )
