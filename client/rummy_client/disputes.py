"""Builds a dispute's body. Each field is picked by name, so that no secret can slip in."""

from collections.abc import Sequence
from typing import Any, Final

import msgspec

from rummy_client.checks.kept import Kept
from rummy_client.text import plain
from rummy_game.shuffle import MAX_HANDS
from rummy_proof.chain.receipts import Receipt

_MAX_BYTES: Final = 256 * 1024
_MAX_FINDINGS: Final = 20
_MAX_FINDING_LENGTH: Final = 500
_MAX_RECEIPTS: Final = 20


def body_of(
    kept: Kept, events: Sequence[Any], receipts: Sequence[Receipt], hand: int, claim: str
) -> dict[str, Any]:
    findings = kept.failure.findings[:_MAX_FINDINGS] if kept.failure else []
    lines: list[str] = []
    body = {
        "hand": min(max(hand, 1), MAX_HANDS),
        "claim": claim,
        # Keep the first receipts: they are signed with the keys that the player knew first.
        "receipts": receipts[:_MAX_RECEIPTS],
        "evidence": {
            "findings": [plain(str(each))[:_MAX_FINDING_LENGTH] for each in findings],
            "kept": {
                "terms": kept.terms,
                "key": kept.key,
                "seal": kept.seal,
                "reveal": kept.reveal,
                "shown": kept.failure.shown if kept.failure else "",
                "events": lines,
            },
        },
    }
    # Each event goes as text, since a false one may be nested deeper than the server reads.
    room, near = _MAX_BYTES - len(msgspec.json.encode(body)), findings[0].seq if findings else None
    chosen = {}
    for seq in sorted(range(1, len(events) + 1), key=lambda seq: abs(seq - (near or len(events)))):
        line = msgspec.json.encode(events[seq - 1]).decode()
        if (size := len(msgspec.json.encode(line)) + 1) <= room:
            chosen[seq], room = line, room - size
    lines += (chosen[seq] for seq in sorted(chosen))
    return body
