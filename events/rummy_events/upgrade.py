"""Brings across what older releases stored in another way. Each step is safe to run again."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from operator import methodcaller
from typing import Final, TypeAlias, cast

import msgspec
from redis import Redis
from sqlalchemy import delete, select

from rummy_events.audits.disputes import (
    Claim,
    ClaimText,
    Dispute,
    DisputeResult,
    RecordedDispute,
    Ruling,
    stream_of,
)
from rummy_events.audits.reports import read_result
from rummy_events.projections.feed import RulingNotices
from rummy_events.projections.listing import Listing
from rummy_events.store import compression
from rummy_events.store.archive.tables import OLD_DISPUTES
from rummy_events.store.errors import Damaged
from rummy_events.store.redis import keys, snapshots
from rummy_events.store.redis.connection import scan
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.redis.snapshots import Snapshot
from rummy_events.wiring import Stores
from rummy_proof import times

_Entries: TypeAlias = dict[bytes, list[Mapping[bytes, bytes]]]
"""An old dispute's entries, by type."""

_LISTINGS: Final = "{catalogue}:listings"
_QUEUES: Final = (keys.OLD_DISPUTE_QUEUE("open"), keys.OLD_DISPUTE_QUEUE("ruled"))


def has_old_lists(redis: Redis) -> bool:
    """Release 0.1.0 kept its lists of games in Redis, and had no archive."""
    return bool(redis.exists(_LISTINGS))


def move_lists(stores: Stores) -> None:
    """Move the listings to the archive, and schedule the rest of the work for the archivist.

    No game is read, so this is quick. The old listings are deleted last.
    """
    redis = stores.redis
    stored = (text for _, text in redis.hscan_iter(_LISTINGS, count=1000))
    while batch := [msgspec.json.decode(text, type=Listing) for text in islice(stored, 500)]:
        stores.game_index.overwrite(batch)
        for listing in batch:
            if listing.is_open:
                stores.store.sweeper_schedule.expect(listing.id, 0, times.now())
    stores.store.schedule_all()
    # Old replays' frames lack fields that a view now has, so delete them. A replay lasts only an
    # hour, and can be requested again.
    for key in scan(redis, keys.REPLAY):
        redis.delete(key)
    for key in redis.scan_iter("{catalogue}:*", count=1000):
        if key != _LISTINGS.encode():
            redis.delete(key)
    redis.delete(_LISTINGS)


def old_disputes(stores: Stores) -> list[str]:
    """Up to release 0.2.0 a dispute had no hash chain, and had a key and a table of its own."""
    listed = (cast("list[bytes]", stores.redis.zrange(queue, 0, -1)) for queue in _QUEUES)
    archived = (row.id for row in stores.database.rows(select(OLD_DISPUTES.c.id)))
    return sorted({*(each.decode() for queue in listed for each in queue), *archived})


def move_disputes(stores: Stores) -> None:
    """Write each old dispute as a stream, then delete it.

    One that cannot be read is left as it is, for `rummy check` to name.
    """
    redis = stores.redis
    for dispute in old_disputes(stores):
        try:
            if (entries := _old_entries(stores, dispute))[b"claim"]:
                _write_as_stream(stores, dispute, entries)
        except (ValueError, LookupError, TypeError, AttributeError, Damaged):
            continue
        # The queues go last, since they are how an interrupted upgrade finds the dispute again.
        redis.delete(keys.OLD_DISPUTE(dispute))
        stores.database.run(methodcaller("execute", delete(OLD_DISPUTES).filter_by(id=dispute)))
        for queue in _QUEUES:
            redis.zrem(queue, dispute)


def _old_entries(stores: Stores, dispute: str) -> _Entries:
    """Redis and the archive may each have entries that the other lacks."""
    rows = stores.database.rows(select(OLD_DISPUTES.c.snapshot).filter_by(id=dispute))
    copies = [compression.unpack(row.snapshot, list[Snapshot])[0] for row in rows]
    copies += filter(None, [snapshots.take(stores.redis, keys.OLD_DISPUTE(dispute))])
    by_type: _Entries = {b"claim": [], b"report": [], b"ruling": []}
    for fields in dict(entry for copy in copies for entry in copy.entries()).values():
        by_type[fields[b"type"]].append(fields)
    return by_type


def _write_as_stream(stores: Stores, dispute: str, entries: _Entries) -> None:
    def unless_made(ruling: Ruling, head: RecordedDispute) -> list[Ruling]:
        return [] if ruling in head.state.rulings else [ruling]

    # Everything is decoded before anything is written.
    read = partial(msgspec.json.decode, entries[b"claim"][0][b"data"])
    claim, text = read(type=Claim), read(type=ClaimText)
    results = [read_result(x[b"data"], DisputeResult) for x in entries[b"report"]]
    rulings = [(msgspec.json.decode(x[b"data"], type=Ruling), x) for x in entries[b"ruling"]]

    # The players have heard of these rulings, so mark them as announced.
    made = Dispute(dispute, claim, rulings=tuple(ruling for ruling, _ in rulings))
    RulingNotices(stores.feeds).announce(made, players=[])
    disputes, stream = stores.disputes, stream_of(dispute)
    if not disputes.find(dispute):
        disputes.open(dispute, claim, text)
    if results:
        disputes.finish(dispute, results[0])
    for ruling, fields in rulings:
        key = RequestKey(fields[b"key"], fields[b"request"]) if fields.get(b"key") else None
        disputes.write(stream, partial(unless_made, ruling), key)
    steps = list(disputes.history(stream))
    stores.dispute_index.update(head := steps[-1].after)
    # One that was archived goes straight back, so that Redis never holds them all. One that still
    # needs its report must stay, even if another starting process has just deleted its old key.
    if head.state.result and not stores.redis.exists(keys.OLD_DISPUTE(dispute)):
        disputes.archiver.archive([step.record for step in steps], head)
    stores.redis.delete(keys.OLD_GAME_DISPUTES(claim.game))
