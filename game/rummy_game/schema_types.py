"""The values that events, commands and replies are made of, as the API's document names them.

The annotations only describe. They never validate, because the auditor must be able to read an
event that is wrong.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta

from rummy_game import cards

Card: TypeAlias = Annotated[
    cards.Card,
    Meta(
        title="Card",
        description="A rank of `A23456789TJQK`, then a suit of `CDHS`. A joker is `JK`.",
        extra_json_schema={"pattern": "^([A2-9TJQK][CDHS]|JK)$"},
        examples=["7H"],
    ),
]
Cards: TypeAlias = Annotated[tuple[Card, ...], Meta(title="Cards")]
Melds: TypeAlias = Annotated[tuple[Cards, ...], Meta(title="Melds")]

TypedCard: TypeAlias = Annotated[
    cards.Card,
    Meta(
        title="TypedCard",
        description="A card as people type it. `7h`, `10H` and `7♥` are all read.",
        examples=["7H"],
    ),
]
TypedCards: TypeAlias = Annotated[tuple[TypedCard, ...], Meta(title="TypedCards")]

Hash: TypeAlias = Annotated[
    str, Meta(title="Hash", extra_json_schema={"pattern": "^[0-9a-f]{64}$"})
]
Signature: TypeAlias = Annotated[str, Meta(extra_json_schema={"pattern": "^[0-9a-f]{128}$"})]
BySeat: TypeAlias = Annotated[
    tuple[int, ...], Meta(title="BySeat", description="One number for each seat.")
]
SeatNumbers: TypeAlias = Annotated[tuple[int, ...], Meta(title="SeatNumbers")]
RulesetId: TypeAlias = Annotated[str, Meta(title="RulesetId")]
BotLevel: TypeAlias = Annotated[str, Meta(title="BotLevel")]
