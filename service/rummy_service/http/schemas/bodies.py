"""Bodies other than commands."""

from typing import Any, Final

from marshmallow import ValidationError, fields, post_load, pre_load, validate, validates_schema

from rummy_bots import LEVELS
from rummy_game.events import Practice
from rummy_game.lobby import ENTROPY, MAX_TURN_SECONDS, NewGame
from rummy_game.shuffle import MAX_HANDS
from rummy_service.http.schemas.fields import Body, CardsField, Flag, ReceiptField, Text, whole


def _level() -> fields.String:
    return fields.String(validate=validate.OneOf(LEVELS))


class PlayerName(Body):
    name = Text(64, required=True)


class PracticeDecks(Body):
    dealer = whole(0)
    decks = fields.List(CardsField(), load_default=list, validate=validate.Length(max=MAX_HANDS))

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> Practice:
        return Practice(dealer=data.get("dealer"), decks=tuple(data["decks"]))


class GameRequest(Body):
    ruleset = fields.String(required=True)
    seats = whole(1)
    options = fields.Dict()
    bots = fields.List(_level())
    visibility = fields.String(validate=validate.OneOf(["private", "public"]))
    turn_seconds = whole(1, MAX_TURN_SECONDS, allow_none=True)
    practice = fields.Nested(PracticeDecks, allow_none=True)
    hints = Flag()

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewGame:
        return NewGame(**data)


class SeatRequest(Body):
    invite = fields.String(allow_none=True)
    entropy = fields.String(
        validate=validate.Regexp(ENTROPY, error="Must be up to 64 lower-case hex digits.")
    )
    bot = _level()

    @validates_schema
    def bots_give_no_entropy(self, data: dict[str, Any], **_: Any) -> None:
        if "bot" in data and data.get("entropy"):
            raise ValidationError({"entropy": ["A bot gives none."]})


class ReplayRequest(Body):
    game = fields.String()
    export = fields.Raw()
    review = whole(0)

    @pre_load
    def wrap_a_bare_export(self, data: Any, **_: Any) -> Any:
        """So that a saved file can be posted as it is."""
        return {"export": data} if isinstance(data, dict) and "format" in data else data

    @validates_schema
    def one_source(self, data: dict[str, Any], **_: Any) -> None:
        if ("game" in data) == ("export" in data):
            raise ValidationError("Send either `game` or `export`.")


class DisputeRequest(Body):
    hand = whole(1, MAX_HANDS, required=True)
    claim = Text(2000, lines=True, required=True)
    receipts = fields.List(ReceiptField(), load_default=list)


class RulingRequest(Body):
    outcome = fields.String(required=True, validate=validate.OneOf(["upheld", "rejected"]))
    note = Text(2000, lines=True, required=True)


PLAYER_NAME: Final = PlayerName()
GAME_REQUEST: Final = GameRequest()
SEAT_REQUEST: Final = SeatRequest()
REPLAY_REQUEST: Final = ReplayRequest()
DISPUTE_REQUEST: Final = DisputeRequest()
RULING_REQUEST: Final = RulingRequest()
