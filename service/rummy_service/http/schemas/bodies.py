"""Bodies other than commands."""

from typing import Any, ClassVar, cast

from marshmallow import ValidationError, fields, post_load, pre_load, validate, validates_schema

from rummy_bots import LEVELS
from rummy_events.cases.disputes import OwnEvidence, RulingOutcome
from rummy_events.ledger.metadata import Labels
from rummy_game.events import Practice, Visibility
from rummy_game.lobby import ENTROPY, MAX_TURN_SECONDS, NewGame
from rummy_game.rulesets import RULESETS
from rummy_game.schema_types import BotLevel, RulesetId, TypedCards
from rummy_game.sealing import Sealed
from rummy_game.shuffle import MAX_HANDS
from rummy_proof.chain.ed25519 import is_public_key
from rummy_proof.views.receipts import ReceiptView
from rummy_service.actions.disputes import NewDispute
from rummy_service.actions.lobby import NewSeat, NewTable
from rummy_service.actions.practice import PastHand
from rummy_service.http.schemas.fields import (
    Deck,
    Flag,
    JsonObject,
    PlayerId,
    ReceiptField,
    Text,
    game_id,
    hex_32_bytes,
    one_of,
    whole,
)


class PlayerName(JsonObject):
    name = Text(64, required=True)
    """1 to 64 characters once trimmed, with no control characters."""

    example: ClassVar = {"name": "Ada"}


class TokenRequest(JsonObject):
    label = Text(64, allow_none=True)
    """To tell your devices apart."""


class RescueRequest(TokenRequest):
    revoke_others = Flag()
    """For an account that somebody else has got into."""


class TableWords(JsonObject):
    """Free text, of at most 64 characters each. It stays outside the chain, and null erases it."""

    name = Text(64, allow_none=True)
    series = Text(64, allow_none=True)
    """It groups a host's games."""


class MatchRequest(JsonObject):
    ruleset = fields.String(required=True, metadata={"shape": RulesetId})
    seats = whole(1, load_default=None, allow_none=False)
    """Any number, if left out."""


class PracticeSource(JsonObject):
    """A finished hand of a game that you may see, whose deck and dealer become those of hand 1.
    With that game's ruleset, `seats` and `options` default to its own. It is only ever sent: the
    new game shows `dealer` and `decks`."""

    game = game_id(required=True)
    hand = whole(1, MAX_HANDS, required=True)

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> PastHand:
        return PastHand(**data)


class PracticeDecks(JsonObject):
    """Stacked decks. Every view shows them, and such a game is always private."""

    dealer = whole(0)
    """The first dealer. Drawn if left out."""
    decks = fields.List(
        Deck(metadata={"shape": TypedCards}),
        load_default=list,
        validate=validate.Length(max=MAX_HANDS),
    )
    """Deck `k` stacks hand `k + 1`: these cards on top, the rest of the pack below in starting
    order. Later hands are shuffled."""
    source = fields.Nested(PracticeSource, data_key="from")

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> Practice | PastHand:
        if "source" in data:
            if "dealer" in data or data["decks"]:
                raise ValidationError("Send either `from`, or `dealer` and `decks`.")
            return cast("PastHand", data["source"])
        return Practice(dealer=data.get("dealer"), decks=tuple(data["decks"]))


class AskedOptions:
    """Any ruleset's options. Each takes only its own: see `GET /v1/rulesets`."""


class GameRequest(TableWords):
    ruleset = fields.String(required=True, metadata={"shape": RulesetId})
    seats = whole(1)
    """Defaults to 4, or the nearest that the ruleset allows."""
    options = fields.Dict(metadata={"shape": AskedOptions})
    bots = fields.List(one_of(LEVELS, BotLevel))
    """These take the last seats, in order."""
    visibility = one_of(["private", "public"], Visibility)
    turn_seconds = whole(1, MAX_TURN_SECONDS, allow_none=True)
    """When it runs out, a bot finishes that turn. Defaults to 120 when `bots` leaves two or more
    seats open, and otherwise to null: no clock."""
    practice = fields.Nested(PracticeDecks, allow_none=True)
    hints = Flag()
    """Allows hints although several people play."""
    rated = Flag()
    """A rated game has no hints and no practice deck, and only the operator can stop it."""
    players = fields.List(
        PlayerId(allow_none=True),
        validate=validate.Length(max=16),
        metadata={"shape": list[str | None]},
    )
    """Reserves seats, from seat 0: a player's id for each, or null to leave it open. They are
    `invited`, and need no invite."""

    example: ClassVar = {"ruleset": next(iter(RULESETS)), "bots": ["medium", "medium", "medium"]}

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewTable:
        words = Labels(data.pop("name", None), data.pop("series", None))
        past = data.pop("practice") if isinstance(data.get("practice"), PastHand) else None
        return NewTable(NewGame(**data), words, past)


class SeatRequest(JsonObject):
    invite = fields.String(allow_none=True)
    """Needed for a private game, except by its host."""
    entropy = fields.String(
        validate=validate.Regexp(ENTROPY, error="Must be up to 64 lower-case hex digits.")
    )
    """For a plain seat: random digits, mixed into every shuffle. The operator sees them at once, so
    they prove nothing. For a proof, send `key` and `seal` instead."""
    key = hex_32_bytes()
    """For a signed seat: your Ed25519 public key. Each of your commands must then be `signed`."""
    seal = hex_32_bytes()
    """With `key`: the SHA-256 of `rummy-seal/1:<game>:<key>:<entropy>`, where `entropy` is 32 fresh
    random bytes in hex. Keep it secret until you `reveal` it."""
    bot = one_of(LEVELS, BotLevel)
    seat = whole(0)
    """Only where seats play as partners: which free one to take. Otherwise it is the lowest."""

    example: ClassVar = {
        "key": "ea4a6c63e29c520abef5507b132ec5f9954776aebebe7b92421eea691446d22c",
        "seal": "db7d3fd1328ae7116cc09cc2eb71ca9063c13f9ddff7c6ab6e1099dc9072fcb3",
    }

    @validates_schema
    def one_kind_of_seat(self, data: dict[str, Any], **_: Any) -> None:
        for name in ("entropy", "key", "seal"):
            if "bot" in data and data.get(name):
                raise ValidationError({name: ["A bot gives none."]})
        for name, other in (("key", "seal"), ("seal", "key")):
            if other in data and name not in data:
                raise ValidationError({name: [f"Needed with `{other}`."]})
        if "key" in data and data.get("entropy"):
            raise ValidationError({"entropy": ["A signed seat keeps it secret until it reveals."]})
        if "key" in data and not is_public_key(data["key"]):
            raise ValidationError({"key": ["This is not an Ed25519 public key."]})

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewSeat:
        if "key" in data:
            data["sealed"] = Sealed(data.pop("key"), data.pop("seal"))
        return NewSeat(**data)


class ReplayRequest(JsonObject):
    """Either `game` or `export`."""

    is_closed = False

    game = game_id()
    export = fields.Raw(metadata={"shape": dict})
    """An export file."""
    review = whole(0)
    """A seat whose costliest decisions to mark."""

    @pre_load
    def wrap_a_bare_export(self, data: Any, **_: Any) -> Any:
        """Accept an export as the whole body, so that a saved file can be posted as it is."""
        return {"export": data} if isinstance(data, dict) and "format" in data else data

    @validates_schema
    def one_source(self, data: dict[str, Any], **_: Any) -> None:
        if ("game" in data) == ("export" in data):
            raise ValidationError("Send either `game` or `export`.")


class EvidenceRequest(JsonObject):
    findings = fields.List(Text(500), load_default=list, validate=validate.Length(max=20))
    """What your own check found, in at most 500 characters each. With one, a hand can be disputed
    before it is dealt or has ended."""
    kept = fields.Dict(load_default=dict, metadata={"shape": dict})
    """Anything that backs them: what you asked for, signed and were shown."""

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> OwnEvidence:
        return OwnEvidence(**data)


class DisputeRequest(JsonObject):
    hand = whole(1, MAX_HANDS, required=True)
    claim = Text(2000, lines=True, required=True)
    """At most 2,000 characters."""
    receipts = fields.List(ReceiptField(metadata={"shape": ReceiptView}), load_default=list)
    """Those that you kept. A genuine one also opens a dispute about a game that is lost."""
    evidence = fields.Nested(EvidenceRequest)

    example: ClassVar = {"hand": 1, "claim": "The server would not take my discard."}

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewDispute:
        data["receipts"] = list(dict.fromkeys(data["receipts"]))
        return NewDispute(**data)


class RulingRequest(JsonObject):
    outcome = one_of(["upheld", "rejected"], RulingOutcome, required=True)
    note = Text(2000, lines=True, required=True)
    """At most 2,000 characters."""
