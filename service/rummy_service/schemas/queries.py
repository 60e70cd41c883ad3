"""Query strings."""

from typing import Any, Final

from marshmallow import Schema, fields, post_load, validate

from rummy_service.schemas.fields import LARGEST

MAX_LIMIT: Final = 1000


def number(least: int = 0, most: int = LARGEST, **more: Any) -> fields.Integer:
    return fields.Integer(validate=validate.Range(least, most), **more)


class Page(Schema):
    limit = number(1, load_default=MAX_LIMIT)
    cursor = number(load_default=0)

    @post_load
    def cap(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        """Asking for more than a page holds is no error: `next` leads on."""
        return {**data, "limit": min(data["limit"], MAX_LIMIT)}


class EventsPage(Page):
    after = number(load_default=0)


PAGE: Final = Page()
EVENTS_PAGE: Final = EventsPage()
