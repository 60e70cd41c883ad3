"""Saying how a recorded event differs from the one that the rules give."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import asdict

from rummy_game.events import Event, Fact
from rummy_game.narration import narrate
from rummy_proof.chain.findings import Code, Fault
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import canonical

_BY_EVENT: Final[dict[str, Code]] = {
    "hand_dealt": "wrong_deal",
    "stock_reshuffled": "wrong_deal",
    "hand_ended": "wrong_score",
    "game_ended": "wrong_score",
}
_BY_FIELD: Final[dict[str, Code]] = {
    "seed": "broken_commitment",
    "cards_left": "wrong_deal",
    "points": "wrong_score",
    "showdown": "wrong_score",
}


def compare(facts: Sequence[Fact], records: Sequence[GameRecord], after: int) -> Fault | None:
    """The first difference between `facts` and the events that follow event `after`."""
    for seq, fact in enumerate(facts, after + 1):
        found = records[seq - 1].event if seq <= len(records) else None
        if found != fact.event:
            return difference(seq, fact.event, found)
    return None


def difference(seq: int, expected: Event | None, found: Event | None) -> Fault:
    """The fault for a mismatch. `found` is never narrated, because it may hold nonsense."""
    if expected is None:
        assert found is not None
        detail = f"Event {seq} is a {found.type}, but the rules give no cause for one here."
        return Fault(seq, _BY_EVENT.get(found.type, "illegal_move"), detail)
    code = _BY_EVENT.get(expected.type, "illegal_move")
    if found is None or found.type != expected.type:
        stands = f"is a {found.type}" if found else "is missing"
        return Fault(seq, code, f"Event {seq} {stands}. By the rules: {narrate(expected)}")
    right, given = asdict(expected), asdict(found)
    name = next(name for name in right if right[name] != given[name])
    source = "the commitment gives" if name == "seed" else "the seed and the rules give"
    if (expected.type, name) == ("card_turned", "card"):
        code = "wrong_deal"
    return Fault(
        seq,
        _BY_FIELD.get(name, code),
        f"Event {seq} records {name.replace('_', ' ')} as {_shown(given[name])}, "
        f"but {source} {_shown(right[name])}.",
    )


def _shown(value: object) -> str:
    return canonical(value).decode().replace('"', "").replace(",", ", ")[:200]
