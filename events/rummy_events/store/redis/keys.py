"""The name of every Redis key that this project uses, but for RQ's and an aggregate's metadata.

A backup saves the `DURABLE` families, and a test fails for a key that is in no list.
Keys that one script touches share a hash tag, in braces, which keeps them on one cluster node.
"""

import re
from typing import Final

from rummy_events.store import stream_ids


class Family:
    """Keys of one shape. Each `*` of the pattern stands for an id."""

    def __init__(self, pattern: str) -> None:
        self.pattern, self._format = pattern, pattern.replace("*", "%s")

    def __call__(self, *ids: object) -> str:
        return self._format % ids

    def ids_in(self, key: bytes) -> tuple[str, ...]:
        """The ids in a key's name. Empty for a key of another family."""
        found = re.fullmatch(re.escape(self.pattern).replace(r"\*", "([^:]+)"), key.decode())
        return found.groups() if found else ()

    def holds(self, key: bytes) -> bool:
        return key.decode() == self.pattern or bool(self.ids_in(key))


class _OfAStream(Family):
    """Its first id is a stream's, which fills two places: `game:{ID}:…`, `dispute:{ID}:…`."""

    def __call__(self, *ids: object) -> str:
        return self._format % (stream_ids.split(str(ids[0])) + ids[1:])

    def ids_in(self, key: bytes) -> tuple[str, ...]:
        found = super().ids_in(key)
        return found and (stream_ids.join(*found[:2]), *found[2:])


def of_a_stream(part: str) -> Family:
    return _OfAStream("*:{*}:" + part)


TRANSIENT: Final[list[Family]] = []
"""What expires, or follows from the durable keys."""

OLD: Final[list[Family]] = []
"""What older releases stored. `upgrade.py` removes it, and a backup saves any that is left."""


def _declare(kind: list[Family], shape: str | Family) -> Family:
    kind.append(family := Family(shape) if isinstance(shape, str) else shape)
    return family


EVENTS: Final = of_a_stream("events")
REQUESTS: Final = of_a_stream("requests")
LABELS: Final = of_a_stream("notes")

CREATION: Final = Family("creation:*")
SUCCESSIONS: Final = Family("successions")
ENDORSEMENTS: Final = Family("endorsements")
BESIDE_STREAMS: Final = (CREATION, SUCCESSIONS, ENDORSEMENTS)

APPS: Final = Family("apps")
APP_PLAYERS: Final = Family("app:{*}:players")
APP_OF_PLAYER: Final = Family("{feed}:apps")
ACCOUNT: Final = Family("player:{*}:token")
NAME: Final = Family("player:{*}:name")
RECOVERY: Final = Family("recovery:*")
SERIES_SHARES: Final = Family("player:{*}:series-shares")
WEBHOOK: Final = Family("{feed}:webhook:*")
_OF_APPS: Final = (WEBHOOK, APPS, APP_PLAYERS, APP_OF_PLAYER)
OF_PLAYERS: Final = (*_OF_APPS, ACCOUNT, NAME, RECOVERY, SERIES_SHARES)

DURABLE: Final = (EVENTS, REQUESTS, LABELS, *BESIDE_STREAMS, *OF_PLAYERS)
"""What nothing else can rebuild."""

LEAVING: Final = _declare(TRANSIENT, of_a_stream("leaving"))
HELD: Final = _declare(TRANSIENT, of_a_stream("held"))
UNARCHIVING: Final = _declare(TRANSIENT, of_a_stream("waking:*"))
# A restore writes these two anew, from the archive that it has just filled.
ARCHIVE_MARK: Final = _declare(TRANSIENT, of_a_stream("resting"))
ARCHIVE: Final = _declare(TRANSIENT, "archive")
FEED_NEEDS: Final = _declare(TRANSIENT, "{feed}:needs:*")
FEED_NEWS: Final = _declare(TRANSIENT, "{feed}:news:*")
FEED_GAME: Final = _declare(TRANSIENT, "{feed}:game:*")
FEED_PLACE: Final = _declare(TRANSIENT, "{feed}:place")
PRESENT: Final = _declare(TRANSIENT, "{feed}:present:*")
OUTBOX: Final = _declare(TRANSIENT, "{feed}:outbox:*:*")
WEBHOOKS_DUE: Final = _declare(TRANSIENT, "{feed}:webhooks-due")
WEBHOOKS_PAUSED: Final = _declare(TRANSIENT, "{feed}:webhooks-paused")
UNLISTED_DISPUTES: Final = _declare(TRANSIENT, "unlisted-disputes")
ERASURES: Final = _declare(TRANSIENT, "erasures")
INVITING: Final = _declare(TRANSIENT, "inviting:*")
MATCH: Final = _declare(TRANSIENT, "match:*:*")
SPOILED: Final = _declare(TRANSIENT, "spoiled:*")
BEAT: Final = _declare(TRANSIENT, "{uptime}:beat")
OUTAGES: Final = _declare(TRANSIENT, "{uptime}:outages")
SETBACKS: Final = _declare(TRANSIENT, "{uptime}:setbacks")
HEEDED: Final = _declare(TRANSIENT, "{uptime}:heeded")
SIGNED_LOG: Final = _declare(TRANSIENT, "signed-log")
SIGNING: Final = _declare(TRANSIENT, "signing")
RESTORED: Final = _declare(TRANSIENT, "restored")
DUE: Final = _declare(TRANSIENT, "{*}:due")
EXPECTED: Final = _declare(TRANSIENT, "{*}:expected")
REPLAY: Final = _declare(TRANSIENT, "replay:*")
UPLOAD: Final = _declare(TRANSIENT, "upload:*")
RUNNING: Final = _declare(TRANSIENT, "running:*:*")
ATTEMPTS: Final = _declare(TRANSIENT, "attempts:*:*")
HEARTBEATS: Final = _declare(TRANSIENT, "pulses")
FAIR_QUEUE: Final = _declare(TRANSIENT, "{line}:*")
AUDIT_PAYERS: Final = _declare(TRANSIENT, "audits:{*}:payers")
AUDITS_WAITING: Final = _declare(TRANSIENT, "audits:{*}:waiting:*")
PAYER: Final = _declare(TRANSIENT, "payer:*")
RATE: Final = _declare(TRANSIENT, "rate:*:*")
TICKET: Final = _declare(TRANSIENT, "ticket:*")
HAS_REPLICAS: Final = _declare(TRANSIENT, "has-replicas")
REPLICAS: Final = _declare(TRANSIENT, "replicas:*")
BARRIER: Final = _declare(TRANSIENT, "barrier:{*}")
READY: Final = _declare(TRANSIENT, "ready")
RESTORING: Final = _declare(TRANSIENT, "restoring")

OLD_DISPUTE: Final = _declare(OLD, "dispute:*")
OLD_DISPUTE_QUEUE: Final = _declare(OLD, "disputes:*")
OLD_GAME_DISPUTES: Final = _declare(OLD, "game:{*}:disputes")


def metadata_of_any(stream: str) -> list[str]:
    """The metadata that every stream has."""
    return [REQUESTS(stream), LABELS(stream)]


def hash_tag(key: str) -> str:
    """The part of a key that picks its cluster node."""
    return key.partition("{")[2].partition("}")[0] or key
