"""Bodies other than commands."""

from typing import Any, ClassVar, Final, cast

from marshmallow import ValidationError, fields, post_load, pre_load, validate, validates_schema

from rummy_bots import LEVELS
from rummy_events.audits.disputes import OwnEvidence, RulingOutcome
from rummy_events.games.metadata import Labels
from rummy_game.events import Practice, Visibility
from rummy_game.lobby import ENTROPY, MAX_TURN_SECONDS, NewGame
from rummy_game.results import Effect, EffectType
from rummy_game.rulesets import RULESETS
from rummy_game.schema_types import BotLevel, RulesetId, TypedCards
from rummy_game.sealing import Sealed
from rummy_game.shuffle import MAX_HANDS
from rummy_proof.chain.ed25519 import is_public_key
from rummy_proof.chain.receipts import Receipt
from rummy_proof.views.receipts import ReceiptView
from rummy_service.actions.disputes import NewDispute
from rummy_service.actions.lobby import NewSeat, NewTable
from rummy_service.actions.practice import PastHand
from rummy_service.http.schemas.fields import (
    BuildingObject,
    Deck,
    Flag,
    JsonObject,
    StructField,
    Text,
    game_id,
    hex_32_bytes,
    matching,
    one_of,
    player_id,
    whole,
)

_RECEIPT: Final = StructField(Receipt, "a receipt, as a view holds it", shape=ReceiptView)


class PlayerName(JsonObject):
    name = Text(64, required=True)
    """1 to 64 characters once trimmed, with no control characters."""

    example: ClassVar = {"name": "Ada"}


class AppPlayerName(JsonObject):
    name = Text(64)
    """As for any player. If it is left out, or the player is suspended, the name is unchanged."""

    example: ClassVar = {"name": "Ada"}


class WebhookRequest(JsonObject):
    url = fields.String(required=True)
    """An `https` URL of at most 2,000 characters, whose host has public addresses only."""
    rotate = Flag()
    """Makes a new secret. The old one also signs each delivery for a day."""

    example: ClassVar = {"url": "https://club.example/rummy"}


class TokenRequest(JsonObject):
    label = Text(64, allow_none=True)
    """To tell your devices apart."""


class RescueRequest(TokenRequest):
    revoke_others = Flag()
    """Revokes all the player's other tokens, and their recovery code. Use it if somebody else has
    got into the account."""


class RecoveryRequest(JsonObject):
    lookup = hex_32_bytes(required=True)
    """The HMAC-SHA256 of `rummy-recovery/1:lookup`, keyed with the code's 26 upper-case symbols."""
    box = hex_32_bytes(required=True)
    """Your key's seed, XOR the same HMAC of `rummy-recovery/1:key`. Use each code only once."""
    key = hex_32_bytes(required=True)
    """Your public key."""

    example: ClassVar = {
        "lookup": "1e08e3b0a732d1946a87769abd5a9941e2b4bc9a66308b002de5b8da375e6a32",
        "box": "dff456d24d8e934bd08edf3031293faf0f3dad0f0457ffaf1282f5432c00b6e3",
        "key": "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8",
    }


class RecoveringRequest(TokenRequest):
    lookup = hex_32_bytes(required=True)
    revoke_others = Flag()
    """Revokes all the player's other tokens. The code goes on working."""


class TableWords(JsonObject):
    """`name` and `series` are free text, of at most 64 characters each. They are not part of the
    game's events, and null erases them."""

    name = Text(64, allow_none=True)
    series = Text(64, allow_none=True)
    """Groups a host's games."""


class MatchRequest(JsonObject):
    ruleset = fields.String(required=True, metadata={"shape": RulesetId})
    seats = whole(1, load_default=None, allow_none=False)
    """If left out, a table of any size will do."""


class PracticeSource(BuildingObject):
    """A finished hand of a game that you may see. Hand 1 of the new game gets its deck and dealer.
    If the ruleset is the same, `seats` and `options` default to those of that game. This appears
    only in requests: the new game shows `dealer` and `decks` instead."""

    game = game_id(required=True)
    hand = whole(1, MAX_HANDS, required=True)

    builds = PastHand


class PracticeDecks(JsonObject):
    """Stacked decks. Every view shows them, and such a game is always private."""

    dealer = whole(0)
    """The first dealer. If left out, one is drawn at random."""
    decks = fields.List(
        Deck(metadata={"shape": TypedCards}),
        load_default=list,
        validate=validate.Length(max=MAX_HANDS),
    )
    """Deck `k` stacks hand `k + 1`. Its cards go on top, and the rest of the pack lies below in
    starting order. Later hands are shuffled."""
    source = fields.Nested(PracticeSource, data_key="from")

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> Practice | PastHand:
        if "source" in data:
            if "dealer" in data or data["decks"]:
                raise ValidationError("Send either `from`, or `dealer` and `decks`.")
            return cast("PastHand", data["source"])
        return Practice(dealer=data.get("dealer"), decks=tuple(data["decks"]))


class AskedOptions:
    """The options of all rulesets. Each ruleset accepts only its own: see `GET /v1/rulesets`."""


class GameRequest(TableWords):
    ruleset = fields.String(required=True, metadata={"shape": RulesetId})
    seats = whole(1)
    """Defaults to 4, or the nearest that the ruleset allows."""
    options = fields.Dict(metadata={"shape": AskedOptions})
    bots = fields.List(one_of(LEVELS, BotLevel))
    """These take the last seats, in order."""
    visibility = one_of(["private", "public"], Visibility)
    turn_seconds = whole(1, MAX_TURN_SECONDS, allow_none=True)
    """The time for a turn. When it runs out, a bot finishes that turn. Null means no clock. The
    default is 120 if `bots` leaves two or more seats open, and otherwise null."""
    practice = fields.Nested(PracticeDecks, allow_none=True)
    hints = Flag()
    """Allows hints although several people play."""
    rated = Flag()
    """A rated game has no hints and no practice deck, and only the operator can stop it. It must
    have seats for people on two sides."""
    players = fields.List(
        player_id(allow_none=True),
        validate=validate.Length(max=16),
        metadata={"shape": list[str | None]},
    )
    """Reserves seats, from seat 0. Give a player's id for each seat, or null to leave it open.
    Those players get an `invited` notice, and need no `invite`."""

    example: ClassVar = {"ruleset": next(iter(RULESETS)), "bots": ["medium", "medium", "medium"]}

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewTable:
        labels = Labels(data.pop("name", None), data.pop("series", None))
        past = data.pop("practice") if isinstance(data.get("practice"), PastHand) else None
        return NewTable(NewGame(**data), labels, past)


class SeatRequest(JsonObject):
    invite = fields.String(allow_none=True)
    """Needed for a private game, except by its host."""
    entropy = matching(ENTROPY, "up to 64 lower-case hex digits")
    """For a plain seat: random digits that are mixed into every shuffle. The operator sees them at
    once, so they prove nothing. For a proof, send `key` and `seal` instead."""
    key = hex_32_bytes()
    """For a signed seat: your Ed25519 public key. Each of your commands must then be `signed`."""
    seal = hex_32_bytes()
    """Sent with `key`. It is the SHA-256 of `rummy-seal/1:<game>:<key>:<entropy>`, where `entropy`
    is 32 fresh random bytes in hex. Keep the entropy secret until you `reveal` it."""
    bot = one_of(LEVELS, BotLevel)
    seat = whole(0)
    """Which free seat to take, in games with partners only. Otherwise you get the lowest free
    seat."""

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
    """A seat to review. The replay marks its costliest decisions."""

    @pre_load
    def wrap_a_bare_export(self, data: Any, **_: Any) -> Any:
        """Accept an export as the whole body, so that a saved file can be posted as it is."""
        return {"export": data} if isinstance(data, dict) and "format" in data else data

    @validates_schema
    def one_source(self, data: dict[str, Any], **_: Any) -> None:
        if ("game" in data) == ("export" in data):
            raise ValidationError("Send either `game` or `export`.")


class EvidenceRequest(BuildingObject):
    findings = fields.List(Text(500), load_default=list, validate=validate.Length(max=20))
    """What your own check found, in at most 500 characters each. If there is a finding, you can
    dispute a hand that has not been dealt or has not ended."""
    kept = fields.Dict(load_default=dict, metadata={"shape": dict})
    """Anything that supports the findings: what you asked for, signed and were shown."""

    builds = OwnEvidence


class DisputeRequest(JsonObject):
    hand = whole(1, MAX_HANDS, required=True)
    claim = Text(2000, lines=True, required=True)
    """At most 2,000 characters."""
    receipts = fields.List(_RECEIPT, load_default=list)
    """The receipts that you kept. With a genuine receipt you can dispute a game that the server has
    lost."""
    evidence = fields.Nested(EvidenceRequest)

    example: ClassVar = {"hand": 1, "claim": "The server would not take my discard."}

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewDispute:
        data["receipts"] = list(dict.fromkeys(data["receipts"]))
        return NewDispute(**data)


class EffectRequest(BuildingObject):
    type = one_of(["void", "forfeit", "stands"], EffectType, required=True)
    seat = whole(0)
    """For `forfeit`: a seat of the side that forfeits."""

    builds = Effect

    @validates_schema
    def a_seat_only_to_forfeit(self, data: dict[str, Any], **_: Any) -> None:
        if ("seat" in data) != (data["type"] == "forfeit"):
            raise ValidationError({"seat": ["A `forfeit` needs one, and no other effect has one."]})


class GameRulingRequest(JsonObject):
    effect = fields.Nested(EffectRequest, required=True)
    note = Text(2000, lines=True, required=True)
    """At most 2,000 characters. It cannot be erased, so leave out names."""

    example: ClassVar = {"effect": {"type": "forfeit", "seat": 1}, "note": "Seat 1 had help."}


class RulingRequest(JsonObject):
    outcome = one_of(["upheld", "rejected"], RulingOutcome, required=True)
    note = Text(2000, lines=True, required=True)
    """At most 2,000 characters."""
    effect = fields.Nested(EffectRequest, allow_none=True)
    """What the ruling does to the game's result. Without one, any earlier effect stays."""
