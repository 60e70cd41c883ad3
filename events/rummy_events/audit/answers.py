"""A report's findings, as answers to what players ask."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from rummy_events.audit.report import Answer, Report, Topic
from rummy_events.chain.findings import Code
from rummy_events.views.hands import FinishedHand
from rummy_events.views.refusals import RefusedCommand
from rummy_game.events import Action
from rummy_game.narration import seats

_UNKNOWN: Final = "Unknown: no hand could be checked to its end."


def answers(report: Report, hands: Sequence[FinishedHand]) -> list[Answer]:
    """`hands` are those in question that were checked to their end."""

    def about(topic: Topic, question: str, codes: tuple[Code, ...], good: str, bad: str) -> Answer:
        if found := [finding for finding in report.findings if finding.code in codes]:
            return Answer(topic, question, False, f"{bad} {found[0].detail}")
        if not hands:
            return Answer(topic, question, None, _UNKNOWN)
        return Answer(topic, question, True, good)

    moves = [
        (record.seq, record.event)
        for hand in hands
        for record, *_ in hand.steps
        if isinstance(record.event, Action)
    ]
    which = f"hand {hands[0].number}" if len(hands) == 1 else f"the {len(hands)} hands checked"
    return [
        about(
            "deal",
            "Was the deal rigged?",
            ("broken_commitment", "wrong_deal"),
            _fair_deal(report, hands, which),
            "The record does not match a fair deal.",
        ),
        about(
            "score",
            "Is the score right?",
            ("wrong_score",),
            f"Yes. Every point of {which} follows from the cards.",
            "No.",
        ),
        about(
            "moves",
            "Was every move legal?",
            ("illegal_move", "early_clock"),
            f"Yes, all {len(moves)} moves of {which}, and the clock was never early.",
            "No.",
        ),
        Answer("movers", "Who made each move?", None, _movers(moves)),
        _record(report),
    ]


def about_refusals(refusals: Sequence[RefusedCommand], *, known: bool) -> Answer:
    told = [
        f"At {each.at}, after event {each.seq}, seat {each.seat} sent "
        f"{each.command_name} and was told: {each.detail}"
        for each in refusals[-10:]
    ]
    text = " ".join(told) or "The server has no note of refusing a move in this hand."
    return Answer("refusals", "Why was my move refused?", None, text if known else _UNKNOWN)


def _fair_deal(report: Report, hands: Sequence[FinishedHand], which: str) -> str:
    stacked = sum(hand.was_stacked for hand in hands)
    if stacked == len(hands):
        return f"This is a practice game: {which} came from decks stacked in the open, as stated."
    fair = f"The cards of {which} follow from the secret that the server committed to."
    if stacked:
        fair = f"Of {which}, {stacked} came from practice decks, and the rest from the secret."
    if report.seats_with_entropy:
        return f"No. {fair} They also depend on entropy from {seats(report.seats_with_entropy)}."
    return f"{fair} But no seat gave entropy, so the server could have chosen that secret."


def _movers(moves: Sequence[tuple[int, Action]]) -> str:
    counts = Counter((move.seat, move.by) for _, move in moves)
    told = [f"Seat {seat}: {count} by the {by}." for (seat, by), count in sorted(counts.items())]
    if timed_out := [str(seq) for seq, move in moves if move.by == "clock"]:
        more = " and more" if len(timed_out) > 20 else ""
        told.append(f"The clock made events {', '.join(timed_out[:20])}{more}.")
    return " ".join(told) or "No move could be checked."


def _record(report: Report) -> Answer:
    topic: Topic = "record"
    question = "Has the record changed since my receipt?"
    for finding in report.findings:
        if finding.code in ("broken_chain", "bad_receipt", "contradicted_receipt"):
            lead = "Yes." if finding.code == "contradicted_receipt" else "The record is not intact."
            return Answer(topic, question, False, f"{lead} {finding.detail}")
    if confirmed := [each.seq for each in report.receipts if each.standing == "confirmed"]:
        return Answer(topic, question, True, f"No. It is unchanged up to event {max(confirmed)}.")
    return Answer(topic, question, None, "Unknown: no receipt of yours could be compared.")
