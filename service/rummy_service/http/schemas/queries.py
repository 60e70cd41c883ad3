"""Query strings."""

import re
from typing import Any, Final, Literal, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validate

from rummy_game.rulesets import RULESETS
from rummy_game.table import Status
from rummy_service.http.schemas.fields import LARGEST


def number(least: int = 0, most: int = LARGEST, **more: Any) -> fields.Integer:
    return fields.Integer(validate=validate.Range(least, most), **more)


class Page(Schema):
    longest = 1000

    limit = number(1, load_default=LARGEST)
    cursor: fields.Field[Any] = number(load_default=0)

    @post_load
    def cap(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Asking for more than a page holds is no error: `next` leads on."""
        return {**data, "limit": min(data["limit"], self.longest)}


class ShortPage(Page):
    longest = 50


class Waiting(Schema):
    after = number()
    wait = fields.Float(validate=validate.Range(0), load_default=0)


class EventsPage(Page, Waiting):
    pass


class StreamQuery(Schema):
    after = number(load_default=0)
    last_event_id = number(data_key="Last-Event-ID")


class GamesPage(Page):
    longest = 100

    cursor = fields.String(
        validate=validate.Regexp(r"[0-9a-f]{12}-", error="Must be a `next`."), load_default=""
    )
    status = fields.String(validate=validate.OneOf(get_args(Status)), load_default=None)
    ruleset = fields.String(validate=validate.OneOf(RULESETS), load_default=None)
    player = fields.String(
        validate=validate.Regexp(r"(me|[0-9a-f]{16})\Z", error="Must be a player's id, or `me`."),
        load_default=None,
    )
    turn = fields.String(validate=validate.OneOf(["mine"]), load_default=None)


class FramesPage(Page):
    hand = number(1, load_default=None)


class DisputesPage(ShortPage):
    cursor = fields.String(load_default="")
    ruled = fields.Boolean(load_default=False)


class _SeatOrAll(fields.Field[int | Literal["all"]]):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int | Literal["all"]:
        if value == "all":
            return "all"
        if not re.fullmatch("[0-9]{1,3}", value):
            raise ValidationError("Must be a seat's number, or `all`.")
        return int(value)


class ViewQuery(Waiting):
    at = number(1, load_default=None)
    seat = _SeatOrAll(load_default=None)


PAGE: Final = Page()
SHORT_PAGE: Final = ShortPage()
EVENTS_PAGE: Final = EventsPage()
FRAMES_PAGE: Final = FramesPage()
DISPUTES_PAGE: Final = DisputesPage()
VIEW_QUERY: Final = ViewQuery()
STREAM_QUERY: Final = StreamQuery()
GAMES_PAGE: Final = GamesPage()
