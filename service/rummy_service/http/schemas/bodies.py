"""Bodies other than commands."""

from typing import Any, ClassVar

from marshmallow import ValidationError, fields, post_load, pre_load, validate, validates_schema

from rummy_bots import LEVELS
from rummy_events.cases.disputes import RulingOutcome
from rummy_events.views.receipts import ReceiptView
from rummy_game.events import Options, Practice, Visibility
from rummy_game.lobby import ENTROPY, MAX_TURN_SECONDS, NewGame
from rummy_game.rulesets import RULESETS
from rummy_game.shuffle import MAX_HANDS
from rummy_game.terms import BotLevel, RulesetId, TypedCards
from rummy_service.actions.lobby import NewSeat
from rummy_service.http.schemas.fields import (
    Array,
    CardField,
    Flag,
    JsonObject,
    ReceiptField,
    Text,
    one_of,
    whole,
)


class PlayerName(JsonObject):
    name = Text(64, required=True)
    """1 to 64 characters once trimmed, with no control characters."""

    example: ClassVar = {"name": "Ada"}


class PracticeDecks(JsonObject):
    """Stacked decks. Every view shows them, and such a game is always private."""

    dealer = whole(0)
    """The first dealer. Drawn if left out."""
    decks = fields.List(
        Array(CardField(), metadata={"shape": TypedCards}),
        load_default=list,
        validate=validate.Length(max=MAX_HANDS),
    )
    """Deck `k` stacks hand `k + 1`: these cards on top, the rest of the pack below in starting
    order. Later hands are shuffled."""

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> Practice:
        return Practice(dealer=data.get("dealer"), decks=tuple(data["decks"]))


class GameRequest(JsonObject):
    ruleset = fields.String(required=True, metadata={"shape": RulesetId})
    seats = whole(1)
    """Defaults to 4, or the nearest that the ruleset allows."""
    options = fields.Dict(metadata={"shape": Options})
    bots = fields.List(one_of(LEVELS, BotLevel))
    """These take the last seats, in order."""
    visibility = one_of(["private", "public"], Visibility)
    turn_seconds = whole(1, MAX_TURN_SECONDS, allow_none=True)
    """When it runs out, a bot finishes that turn. Defaults to 120 when `bots` leaves two or more
    seats open, and otherwise to null: no clock."""
    practice = fields.Nested(PracticeDecks, allow_none=True)
    hints = Flag()
    """Allows hints although several people play."""

    example: ClassVar = {"ruleset": next(iter(RULESETS)), "bots": ["medium", "medium", "medium"]}

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewGame:
        return NewGame(**data)


class SeatRequest(JsonObject):
    invite = fields.String(allow_none=True)
    """Needed for a private game, except by its host."""
    entropy = fields.String(
        validate=validate.Regexp(ENTROPY, error="Must be up to 64 lower-case hex digits.")
    )
    """Fresh random digits, mixed into every shuffle. If no seat gives any, the server could have
    picked its secret for the deals."""
    bot = one_of(LEVELS, BotLevel)

    example: ClassVar = {"entropy": "9f2c4e7a1b8d3f60"}

    @validates_schema
    def bots_give_no_entropy(self, data: dict[str, Any], **_: Any) -> None:
        if "bot" in data and data.get("entropy"):
            raise ValidationError({"entropy": ["A bot gives none."]})

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewSeat:
        return NewSeat(**data)


class ReplayRequest(JsonObject):
    """Either `game` or `export`."""

    is_closed = False

    game = fields.String()
    export = fields.Raw(metadata={"shape": dict})
    """An export file."""
    review = whole(0)
    """A seat whose costliest decisions to mark."""

    @pre_load
    def wrap_a_bare_export(self, data: Any, **_: Any) -> Any:
        """So that a saved file can be posted as it is."""
        return {"export": data} if isinstance(data, dict) and "format" in data else data

    @validates_schema
    def one_source(self, data: dict[str, Any], **_: Any) -> None:
        if ("game" in data) == ("export" in data):
            raise ValidationError("Send either `game` or `export`.")


class DisputeRequest(JsonObject):
    hand = whole(1, MAX_HANDS, required=True)
    claim = Text(2000, lines=True, required=True)
    """At most 2,000 characters."""
    receipts = fields.List(ReceiptField(metadata={"shape": ReceiptView}), load_default=list)
    """Those that you kept."""

    example: ClassVar = {"hand": 1, "claim": "The server would not take my discard."}


class RulingRequest(JsonObject):
    outcome = one_of(["upheld", "rejected"], RulingOutcome, required=True)
    note = Text(2000, lines=True, required=True)
    """At most 2,000 characters."""
