"""Links events into a chain, and tells a broken event from one of a newer release."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Final

from rummy_client.checks.findings import Wrong
from rummy_client.errors import TooNew
from rummy_game.events import FORMAT
from rummy_proof.chain.export import Unreadable, read_event
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.game_records import GameRecord

# A later release may add types, fields and values, but within one format it removes none. So these
# errors mean that an event is malformed, and not just newer.
_MALFORMED: Final = re.compile(
    r"event \d+ (holds text|\(\w+\): (Object missing required field|Expected `(?!.*\$\.options)))"
)


def whole_batches(
    game: str, events: Iterable[Any], head: GameRecord | None
) -> Iterator[list[GameRecord]]:
    """The complete batches that follow `head`. A batch that is cut short is left out."""
    batch = []
    for event in events:
        batch.append(head := _link(game, event, head))
        if head.seq == head.last:
            yield batch
            batch = []


def _link(game: str, event: Any, head: GameRecord | None) -> GameRecord:
    seq = head.seq + 1 if head else 1
    try:
        record = read_event(event, head)
    except Fault as fault:
        raise Wrong(seq, fault.finding.code, fault.finding.detail, event) from None
    except Unreadable as error:
        match event["data"]:
            case {"format": int(number)} if head is None and number > FORMAT:
                raise TooNew(f"it is in format {number}") from None
        if _MALFORMED.match(str(error)):
            raise Wrong(seq, "malformed", f"It cannot be read: {error}.", event) from None
        raise TooNew(str(error).rstrip(".")) from None
    if record.stream != game:
        raise Wrong(seq, "broken_chain", f"It belongs to game {record.stream}, not {game}.", event)
    return record
