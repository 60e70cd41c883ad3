"""Compares receipts with an export."""

from collections.abc import Collection
from typing import Final

from rummy_proof.audit.report import Standing
from rummy_proof.chain.export import Export
from rummy_proof.chain.findings import Finding
from rummy_proof.chain.receipts import Receipt

_NOT_COUNTED: Final[dict[Standing, str]] = {
    "newer": "is newer than this file",
    "untrusted": "was ignored, because its key is not trusted",
    "forged": "was ignored, because its signature is not genuine",
    "other_game": "was ignored, because it is for another game",
}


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
