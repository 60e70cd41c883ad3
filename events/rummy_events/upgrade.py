"""Upgrades a store from release 0.1.0, which kept its lists in Redis and had no archive."""

from itertools import islice
from typing import Final

import msgspec
from redis import Redis

from rummy_events.games.repository import Ledger
from rummy_events.projections.listing import Listing
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import scan
from rummy_proof import times

_LISTINGS: Final = "{catalogue}:listings"


def is_needed(redis: Redis) -> bool:
    return bool(redis.exists(_LISTINGS))


def bring_across(redis: Redis, ledger: Ledger) -> None:
    """Move the listings to the archive, and schedule the rest of the work for the archivist.

    No game is read, so this is quick. The old listings are deleted last, so that an interrupted
    upgrade runs again.
    """
    stored = (text for _, text in redis.hscan_iter(_LISTINGS, count=1000))
    while batch := [msgspec.json.decode(text, type=Listing) for text in islice(stored, 500)]:
        ledger.game_index.overwrite(batch)
        for listing in batch:
            if listing.is_open:
                ledger.schedule.expect(listing.id, 0, times.now())
    call_the_archivist(redis, ledger)
    # Old replays' frames lack fields that a view now has, so delete them. A replay lasts only an
    # hour, and can be requested again.
    for key in scan(redis, keys.REPLAY):
        redis.delete(key)
    for key in redis.scan_iter("{catalogue}:*", count=1000):
        if key != _LISTINGS.encode():
            redis.delete(key)
    redis.delete(_LISTINGS)


def call_the_archivist(redis: Redis, ledger: Ledger) -> None:
    """Put every game and dispute in Redis on the archivist's schedule."""
    disputes = (key.decode() for key in scan(redis, keys.DISPUTE))
    for name in (*ledger.stored_games(), *disputes):
        ledger.archiver.schedule.expect(name, 0, times.now())
