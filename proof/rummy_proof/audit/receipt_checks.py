"""Compares receipts with an export."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Final, NamedTuple

from rummy_proof.audit.report import CheckedReceipt, Standing
from rummy_proof.chain.export import Export, Unreadable
from rummy_proof.chain.findings import Finding
from rummy_proof.chain.receipts import Receipt

_NOT_COUNTED: Final[dict[Standing, str]] = {
    "newer": "is newer than this file",
    "untrusted": "was ignored, because its key is not trusted",
    "forged": "was ignored, because its signature is not genuine",
    "other_game": "was ignored, because it is for another game",
}


class Compared(NamedTuple):
    """What a file's own receipt and a player's receipts show."""

    findings: list[Finding | None]
    key: str | None
    """The trusted key that signed the last event."""
    given: list[CheckedReceipt]
    notes: list[str | None]
    has_newer: bool


def compare(export: Export, keys: Collection[str], receipts: Sequence[Receipt]) -> Compared:
    own = [export.receipt] if export.receipt else []
    checked = [(each, standing(each, export, keys)) for each in (*own, *receipts)]
    findings = [flaw_of_own(*each, export) for each in checked[: len(own)]]
    findings += [contradiction(each, export) for each, how in checked if how == "contradicted"]
    last = len(export.hashes)
    return Compared(
        findings,
        next((each.key for each, how in checked if how == "confirmed" and each.seq == last), None),
        [CheckedReceipt(each.seq, each.key, how) for each, how in checked[len(own) :]],
        [why_not_counted(*each) for each in checked],
        any(how == "newer" for _, how in checked),
    )


def read_against(
    receipts: Iterable[Receipt], keys: Collection[str], read: Callable[[Any], Export], value: Any
) -> Export:
    """Read an export. If it is unreadable but its hashes contradict a receipt, return just the
    hashes."""
    try:
        return read(value)
    except Unreadable as error:
        if (hashes := error.hashes_alone) and any(
            standing(each, hashes, keys) == "contradicted" for each in receipts
        ):
            return hashes
        raise


def standing(receipt: Receipt, export: Export, keys: Collection[str]) -> Standing:
    if receipt.key not in keys:
        return "untrusted"
    if not receipt.is_genuine():
        return "forged"
    if receipt.game != export.game:
        return "other_game"
    if receipt.seq > len(export.hashes):
        # Nothing follows a game's end, so the server has signed a longer history than this one.
        return "contradicted" if export.is_all or export.has_ended else "newer"
    return "confirmed" if export.hashes[receipt.seq - 1] == receipt.hash else "contradicted"


def contradiction(receipt: Receipt, export: Export) -> Finding:
    if not export.hashes:
        detail = f"The server signed this game up to event {receipt.seq}, and no longer has it."
        return Finding(receipt.seq, "missing_game", detail)
    return Finding(
        receipt.seq,
        "contradicted_receipt",
        f"The server signed another history up to event {receipt.seq}, so the record has changed.",
    )


def flaw_of_own(receipt: Receipt, found: Standing, export: Export) -> Finding | None:
    """The finding for a bad receipt inside the export, if any.

    That receipt is part of the file, so it counts against it. A player's bad receipt does not.
    """
    last = len(export.hashes)
    if found == "forged":
        return Finding(last, "bad_receipt", "The signature on the file's receipt is not genuine.")
    if found == "newer":
        return Finding(last + 1, "bad_receipt", "The file stops before the event of its receipt.")
    if found == "other_game" or (found == "confirmed" and receipt.seq != last):
        return Finding(last, "bad_receipt", "The file's receipt is not for the file's last event.")
    return None


def why_not_counted(receipt: Receipt, found: Standing) -> str | None:
    reason = _NOT_COUNTED.get(found)
    return reason and f"The receipt for event {receipt.seq} {reason}."
