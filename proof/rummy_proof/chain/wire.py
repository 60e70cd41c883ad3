"""An event as it is sent to a caller, or written in an export."""

from typing import Annotated, Final, TypeAlias

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from rummy_game.events import FootTaken, HandDealt, RedThreeLaid, StockDrawn
from rummy_game.schema_types import Card, Cards, Hash
from rummy_proof import times

Moment: TypeAlias = Annotated[
    times.Moment,
    Meta(
        title="Moment",
        description="UTC, to the millisecond. Hashed as written.",
        extra_json_schema={"pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$"},
        examples=["2026-03-01T10:15:00.123Z"],
    ),
]


class OwnHand(Struct, frozen=True, gc=False):
    """Your own hand, if you have a seat."""

    cards: Cards


class OwnDraw(Struct, frozen=True, gc=False):
    """Only for the seat that drew."""

    card: Card


PRIVATE_PARTS: Final = {
    HandDealt: OwnHand,
    FootTaken: OwnHand,
    StockDrawn: OwnDraw,
    RedThreeLaid: OwnDraw,
}
"""What `private` holds, for the events that have it."""


class WireEvent(Struct, frozen=True, gc=False):
    """`hash` is the SHA-256 of the RFC 8785 form of `game`, `seq`, `last`, `at`, `type`, `data`
    and `prev`. That part is the same for every viewer.
    """

    game: str
    seq: int
    """From 1 with no gaps."""
    last: int
    """The `seq` of the last event that the same request caused."""
    at: Moment
    type: str
    data: Raw
    prev: Hash
    hash: Hash
    private: OwnHand | OwnDraw | UnsetType = UNSET
    text: str | UnsetType = UNSET
    """The event in plain words, with only what you may know. It is not hashed, and exports leave it
    out."""
