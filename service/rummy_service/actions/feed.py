"""Reading a feed: at once, by long poll, or as a stream."""

from collections.abc import Generator
from contextlib import suppress
from typing import TypeAlias

from msgspec import Struct

from rummy_events.notices import Notice, NoticeView, shown_to_app, shown_to_player
from rummy_events.projections.feed import Cursor, Reading, channel_of
from rummy_events.store.errors import STORE_ERRORS
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.actions.follower import KEEP_ALIVE_SECONDS, long_poll
from rummy_service.wiring import Services


class Feed(Struct, frozen=True):
    items: list[NoticeView]
    next: str
    """The cursor to send as `after` in the next request. It is never null."""


Messages: TypeAlias = Generator[list[tuple[str, NoticeView | None]], None, None]
"""Batches of notices, each notice with the cursor that follows it.

A cursor with no notice is a keep-alive.
"""


def _shown(
    services: Services, caller: Caller, read: list[tuple[Cursor, Notice]]
) -> list[NoticeView]:
    notices = [notice for _, notice in read]
    return shown_to_app(services.redis, notices) if caller.app else shown_to_player(notices)


def read_feed(services: Services, caller: Caller, *, after: Cursor | None, wait: float) -> Feed:
    reading = _read(services, reader := caller.as_host(), after)
    if wait and not reading.notices:
        for _ in long_poll(services, caller, channel_of(reader), wait):
            if (reading := _read(services, reader, reading.next)).notices:
                break
        services.players.check_current(caller)
    return Feed(_shown(services, caller, reading.notices), str(reading.next))


def stream_feed(services: Services, caller: Caller, after: Cursor | None) -> Messages:
    readings = _readings(services, caller, caller.as_host(), after)
    # Take a place in the waiting room now, while the request can still be refused.
    next(readings)
    return readings


def _readings(services: Services, caller: Caller, reader: str, after: Cursor | None) -> Messages:
    """An error just ends the stream. The client learns the reason when it reconnects."""
    with services.waiting.place(caller):
        yield []
        with suppress(*STORE_ERRORS, Refusal):
            looks = services.notifier.watch(channel_of(reader), KEEP_ALIVE_SECONDS)
            for count, look in enumerate(looks):
                has_more = True
                while has_more:
                    notices, after, has_more = _read(services, reader, after)
                    if notices:
                        services.players.check_current(caller)
                        cursors = [str(cursor) for cursor, _ in notices]
                        yield list(zip(cursors, _shown(services, caller, notices), strict=True))
                    elif look.is_quiet or not count:
                        yield [(str(after), None)]


def _read(services: Services, reader: str, after: Cursor | None) -> Reading:
    return services.feeds.read(reader, after, services.uptime.latest.up_since)
