"""A report's findings, as answers to what players ask."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from rummy_game.table import Table
from rummy_proof.audit.claims import Claims, Statement
from rummy_proof.audit.report import Answer, Report, Topic
from rummy_proof.chain.findings import Code
from rummy_proof.views.refusals import RefusedCommand

_UNKNOWN: Final = "Unknown: no hand could be checked to its end."
_CANCELLED: Final = (
    "Nothing was dealt: the table was cancelled. Who cancelled it, left it or failed to reveal is "
    "the operator's word, and an operator can cancel a table whose deals it dislikes."
)
_TAINTED: Final = "Unknown: the record is faulty in another way, so nothing in it counts as proved."
_OF_THE_RECORD: Final = (
    "broken_chain",
    "bad_receipt",
    "contradicted_receipt",
    "missing_game",
    "bad_log",
)


class _Question(NamedTuple):
    topic: Topic
    words: str
    claim: Callable[[Claims], Statement]
    faults: tuple[Code, ...]
    if_faulty: str


_QUESTIONS: Final = (
    _Question(
        "deal",
        "Was the deal rigged?",
        Claims.deal,
        ("broken_commitment", "wrong_deal"),
        "The record does not match a fair deal.",
    ),
    _Question("score", "Is the score right?", Claims.score, ("wrong_score",), "No."),
    _Question(
        "moves", "Was every move legal?", Claims.moves, ("illegal_move", "early_clock"), "No."
    ),
    _Question(
        "movers",
        "Who made each move?",
        Claims.movers,
        ("bad_signature",),
        "Not always the player whom the record names.",
    ),
    _Question(
        "bots",
        "Did the computer cheat?",
        Claims.bots,
        ("bot_deviated",),
        "A move is not that of the bot which should have made it.",
    ),
)


def answers(report: Report, claims: Claims | None, table: Table | None) -> list[Answer]:
    """`claims` covers the hands asked about. It is None if none was checked to its end."""
    return [*(_answer(each, report, claims, table) for each in _QUESTIONS), _record(report)]


def _answer(asked: _Question, report: Report, claims: Claims | None, table: Table | None) -> Answer:
    topic, words, claim, faults, if_faulty = asked
    if topic == "deal" and not (table and table.hand):
        faults = (*faults, "bad_signature")  # Only a reveal is signed before the first deal.
    if found := [finding for finding in report.findings if finding.code in faults]:
        return Answer(topic, words, False, f"{if_faulty} {found[0].detail}")
    if topic == "deal" and table and table.status == "cancelled":
        return Answer(topic, words, None, _CANCELLED)
    if claims is None or report.findings:
        return Answer(topic, words, None, _TAINTED if claims else _UNKNOWN)
    is_proved, told = claim(claims)
    return Answer(topic, words, is_proved or None, told)


def about_refusals(refusals: Sequence[RefusedCommand], *, known: bool) -> Answer:
    told = [
        f"At {each.at}, after event {each.seq}, seat {each.seat} sent "
        f"{each.command_name} and was told: {each.detail}"
        for each in refusals[-10:]
    ]
    text = " ".join(told) or "The server has no note of refusing a move in this hand."
    return Answer("refusals", "Why was my move refused?", None, text if known else _UNKNOWN)


def _record(report: Report) -> Answer:
    topic: Topic = "record"
    question = "Has the record changed since my receipt?"
    for finding in report.findings:
        if finding.code in _OF_THE_RECORD:
            is_changed = finding.code in ("contradicted_receipt", "missing_game")
            lead = "Yes." if is_changed else "The record is not intact."
            return Answer(topic, question, False, f"{lead} {finding.detail}")
    if newer := [each.seq for each in report.receipts if each.standing == "newer"]:
        told = f"Unknown: your receipt is for event {max(newer)}, and this file stops before it."
        return Answer(topic, question, None, told)
    if confirmed := [each.seq for each in report.receipts if each.standing == "confirmed"]:
        return Answer(topic, question, True, f"No. It is unchanged up to event {max(confirmed)}.")
    return Answer(topic, question, None, "Unknown: no receipt of yours could be compared.")
