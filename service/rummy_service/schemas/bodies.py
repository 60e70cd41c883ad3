"""Bodies other than commands."""

from typing import Any, Final

from marshmallow import ValidationError, fields, post_load, validate, validates_schema

from rummy_game.events import Practice
from rummy_game.lobby import NewGame
from rummy_game.shuffle import MAX_HANDS
from rummy_service.schemas.fields import Body, CardsField, Text, whole
from rummy_workers.bots import LEVELS

_WEEK: Final = 7 * 24 * 60 * 60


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
    turn_seconds = whole(1, _WEEK, allow_none=True)
    practice = fields.Nested(PracticeDecks, allow_none=True)

    @post_load
    def build(self, data: dict[str, Any], **_: Any) -> NewGame:
        return NewGame(**data)


class SeatRequest(Body):
    invite = fields.String(allow_none=True)
    entropy = fields.String(
        validate=validate.Regexp(
            r"[0-9a-f]{0,64}\Z", error="Must be up to 64 lower-case hex digits."
        )
    )
    bot = _level()

    @validates_schema
    def bots_give_no_entropy(self, data: dict[str, Any], **_: Any) -> None:
        if "bot" in data and data.get("entropy"):
            raise ValidationError({"entropy": ["A bot gives none."]})


PLAYER_NAME: Final = PlayerName()
GAME_REQUEST: Final = GameRequest()
SEAT_REQUEST: Final = SeatRequest()
