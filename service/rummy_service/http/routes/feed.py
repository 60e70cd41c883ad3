"""The feed."""

import msgspec
from flask import Response

from rummy_events.notices import NoticeView
from rummy_service.access.caller import Caller
from rummy_service.actions import feed
from rummy_service.actions.feed import Feed
from rummy_service.http.auth import HOST
from rummy_service.http.routes.shared import EVENT_STREAM, event_stream
from rummy_service.http.routing import Answer, Query, Route
from rummy_service.http.schemas import queries
from rummy_service.wiring import Services


@Route(
    "GET /v1/feed",
    HOST,
    Answer("Up to 500 notices, oldest first."),
    query=queries.FeedQuery(),
    is_play=True,
)
def read_feed(services: Services, caller: Caller, query: Query) -> Feed:
    """Read what needs you

    A player gets their own notices. An app gets the notices of all its players.
    """
    return feed.read_feed(services, caller, **query)


@Route(
    "GET /v1/feed/stream",
    HOST,
    Answer(
        "The notices, as they arise.",
        media_type=EVENT_STREAM,
        example='id: 1772360100123456-...\ndata: {"type":"your_turn", ...}\n',
    ),
    query=queries.FeedStreamQuery(),
    is_play=True,
)
def stream_feed(services: Services, caller: Caller, query: Query) -> Response:
    """Follow your feed as server-sent events

    Each message's `data` is a `Notice`, and its `id` is a cursor. To reconnect, send the last `id`
    as `Last-Event-ID`. A keep-alive comes every 10 seconds, with an `id` and no `data`.
    """
    readings = feed.stream_feed(services, caller, **query)
    return event_stream(map(_messages, readings), readings.close)


def _messages(batch: list[tuple[str, NoticeView | None]]) -> bytes:
    def rest(notice: NoticeView | None) -> bytes:
        return b"data: " + msgspec.json.encode(notice) if notice else b": keep-alive"

    return b"".join(b"id: %b\n%b\n\n" % (cursor.encode(), rest(each)) for cursor, each in batch)
