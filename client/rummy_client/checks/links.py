"""Links events into a chain, and tells a broken event from one of a newer release."""

from collections.abc import Iterable, Iterator
from typing import Any, Final

from msgspec import inspect

from rummy_client.checks.findings import Wrong
from rummy_client.errors import TooNew
from rummy_game.events import EVENT_TYPES, FORMAT
from rummy_proof.chain.export import NotPlainText, Unreadable, read_event
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.game_records import GameRecord

_JSON_TYPES: Final = {
    inspect.BoolType: bool,
    inspect.DictType: dict,
    inspect.IntType: int,
    inspect.LiteralType: str,
    inspect.NoneType: type(None),
    inspect.StrType: str,
}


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
        kind = EVENT_TYPES.get(event["type"])
        is_newer = kind is None or _could_extend(event["data"], inspect.type_info(kind))
        if isinstance(error, NotPlainText) or not is_newer:
            raise Wrong(seq, "malformed", f"It cannot be read: {error}.", event) from None
        raise TooNew(str(error).rstrip(".")) from None
    if record.stream != game:
        raise Wrong(seq, "broken_chain", f"It belongs to game {record.stream}, not {game}.", event)
    return record


def _could_extend(value: Any, shape: inspect.Type) -> bool:
    """Whether a later release could have written `value` for this type.

    It may add fields, options and named values. It never removes a field or changes its type.
    """
    match shape:
        case inspect.Metadata():
            return _could_extend(value, shape.type)
        case inspect.UnionType():
            return any(_could_extend(value, each) for each in shape.types)
        case inspect.VarTupleType():
            return isinstance(value, list) and all(_could_extend(x, shape.item_type) for x in value)
        case inspect.StructType():
            return isinstance(value, dict) and all(
                _could_extend(value[each.name], each.type)
                if each.name in value
                else not each.required
                for each in shape.fields
            )
    return type(value) is _JSON_TYPES[type(shape)]
