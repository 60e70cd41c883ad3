"""Reading a feed: at once, by long poll, or as a stream."""

from collections.abc import Generator
from contextlib import suppress
from typing import TypeAlias

from msgspec import UNSET, Struct, UnsetType

from rummy_events.projections.feed import Cursor, Kind, Notice, Reading, channel_of
from rummy_events.store.errors import STORE_ERRORS
from rummy_proof.chain.wire import Moment
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.actions.follower import KEEP_ALIVE_SECONDS, long_poll
from rummy_service.wiring import Services
from rummy_tournament.ids import tournament_of


class NoticeView(Struct, frozen=True):
    """A notice may come twice, and one that is out of date may be dropped. A notice that still
    applies is never lost."""

    type: Kind
    """`your_turn` comes once for a whole turn or offer, so play until `legal` is empty.
    `game_ended` is also sent for a cancelled table. After `game_ruled`, read the view's `ruled`.
    Only a tournament's director gets `round_ended` and `dispute_opened`."""
    player: str
    game: str
    """In `tournament_ended` and `round_ended`, this and `seq` are the tournament's."""
    seq: int
    """The game's last event when the notice was made."""
    deadline: Moment | None
    tournament: str | UnsetType = UNSET
    """Only in a notice about a tournament or one of its games."""
    dispute: str | UnsetType = UNSET
    """Only in `dispute_opened` and `dispute_ruled`."""
    round: int | UnsetType = UNSET
    """Only in `round_ended`."""


class Feed(Struct, frozen=True):
    items: list[NoticeView]
    next: str
    """The cursor to send as `after` in the next request. It is never null."""


Messages: TypeAlias = Generator[list[tuple[str, NoticeView | None]], None, None]
"""Batches of notices, each notice with the cursor that follows it.

A cursor with no notice is a keep-alive.
"""


def _shown(notice: Notice) -> NoticeView:
    is_about_a_game = notice.type not in ("tournament_ended", "round_ended")
    return NoticeView(
        notice.type,
        notice.player,
        notice.game,
        notice.seq,
        notice.deadline,
        (tournament_of(notice.game) or UNSET) if is_about_a_game else notice.game,
        notice.dispute or UNSET,
        notice.round or UNSET,
    )


def read_feed(services: Services, caller: Caller, *, after: Cursor | None, wait: float) -> Feed:
    reading = _read(services, reader := caller.as_host(), after)
    if wait and not reading.notices:
        for _ in long_poll(services, caller, channel_of(reader), wait):
            if (reading := _read(services, reader, reading.next)).notices:
                break
        services.players.check_current(caller)
    return Feed([_shown(notice) for _, notice in reading.notices], str(reading.next))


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
                        yield [(str(cursor), _shown(notice)) for cursor, notice in notices]
                    elif look.is_quiet or not count:
                        yield [(str(after), None)]


def _read(services: Services, reader: str, after: Cursor | None) -> Reading:
    return services.feeds.read(reader, after, services.uptime.latest.up_since)
