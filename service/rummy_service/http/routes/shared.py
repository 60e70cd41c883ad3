"""Parameters and answers that several routes have."""

from collections.abc import Callable, Generator, Iterable
from itertools import chain
from typing import Annotated, Any, Final

import msgspec
from flask import Response, request
from msgspec import Meta
from werkzeug.wsgi import ClosingIterator

from rummy_proof.views.tables import GameView
from rummy_service.actions.games import MAX_KEY_LENGTH
from rummy_service.http.messages import Reply
from rummy_service.http.routing import Answer, Parameter

EVENT_STREAM: Final = "text/event-stream"

VIEW: Final = Answer("The game as you may see it.", shared_as="View")

INVITE: Final = Parameter(
    "invite",
    "query",
    "Opens a private game while it waits for players. A tournament's invite opens the tournament, "
    "and lets you watch its games.",
)

SHARE: Final = Parameter(
    "share", "query", "Lets you watch a private game, and replay and export it."
)

SHARE_ID: Final = Parameter("share_id", "path", "Or the share itself.")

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


def stream_of_events(batches: Generator[list[Any], None, None] | None) -> Response:
    if batches is None:
        # This is what tells an EventSource to stop reconnecting.
        return Reply(b"", 204, EVENT_STREAM)
    return event_stream(map(_messages, batches), batches.close)


def _messages(events: list[Any]) -> bytes:
    return b"".join(map(_message, events)) or b": keep-alive\n\n"


def _message(sent: Any) -> bytes:
    """A view has no id, so that a reconnection still resumes after the last event."""
    field = b"event: view" if isinstance(sent, GameView) else b"id: %d" % sent.seq
    return b"%b\ndata: %b\n\n" % (field, msgspec.json.encode(sent))


def event_stream(messages: Iterable[bytes], close: Callable[[], None]) -> Response:
    body = ClosingIterator(chain([b"retry: 1000\n\n"], messages), close)
    response = Reply(body, 200, EVENT_STREAM)
    response.headers["X-Accel-Buffering"] = "no"
    return response
