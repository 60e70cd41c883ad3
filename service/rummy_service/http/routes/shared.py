"""Parameters and answers that several routes have."""

from typing import Annotated, Final

from flask import request
from msgspec import Meta

from rummy_service.actions.games import MAX_KEY_LENGTH
from rummy_service.http.routing import Answer, Parameter

VIEW: Final = Answer("The game as you may see it.", shared_as="View")

INVITE: Final = Parameter("invite", "query", "Opens a private game while it waits for players.")

IDEMPOTENCY_KEY: Final = Parameter(
    "Idempotency-Key",
    "header",
    "Makes a retry safe. For at least 24 hours, a repeat of a success gets the first answer and "
    "changes nothing, also when the two race. Keys are yours alone, for this route and game. "
    "Refusals are not kept.",
    Annotated[str, Meta(min_length=1, max_length=MAX_KEY_LENGTH)],
)


def idempotency_key() -> str | None:
    return request.headers.get(IDEMPOTENCY_KEY.name)
