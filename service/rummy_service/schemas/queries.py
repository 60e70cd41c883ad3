"""Query strings."""

import re
from typing import Any, Final, Literal

from marshmallow import Schema, ValidationError, fields, post_load, validate

from rummy_service.schemas.fields import LARGEST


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


class EventsPage(Page):
    after = number(load_default=0)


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


class ViewQuery(Schema):
    at = number(1, load_default=None)
    seat = _SeatOrAll(load_default=None)


PAGE: Final = Page()
SHORT_PAGE: Final = ShortPage()
EVENTS_PAGE: Final = EventsPage()
FRAMES_PAGE: Final = FramesPage()
DISPUTES_PAGE: Final = DisputesPage()
VIEW_QUERY: Final = ViewQuery()
