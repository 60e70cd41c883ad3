"""Checking that a batch of format 2 is exactly one request."""

from collections.abc import Sequence

from rummy_proof.chain.findings import Fault
from rummy_proof.chain.game_records import GameRecord


def check_batch(
    records: Sequence[GameRecord], record: GameRecord, *, starts_a_request: bool
) -> None:
    """Check where a batch starts, and its time. Signatures name the ends of batches."""
    comes_with_the_game = record.last == records[0].last and getattr(record.event, "bot", None)
    starts_a_batch = records[record.seq - 2].last < record.seq
    if starts_a_batch != starts_a_request and not (comes_with_the_game and starts_a_request):
        detail = f"Event {record.seq} is not in the batch of the request that caused it."
        raise Fault(record.seq, "illegal_move", detail)
    if record.at != records[record.last - 1].at:
        raise Fault(record.seq, "illegal_move", "The events of one batch share one time.")
