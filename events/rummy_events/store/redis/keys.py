"""The name of every Redis key that this project uses. RQ names its own.

A backup saves the `DURABLE` families, so a key cannot be added without saying whether it is one.
Keys that one script touches share a hash tag, in braces, which keeps them on one cluster node.
"""

import re
from typing import Final, NamedTuple


class Family(NamedTuple):
    """Keys of one shape. Each `*` of the pattern stands for an id."""

    pattern: str

    def __call__(self, *ids: object) -> str:
        return self.pattern.replace("*", "%s") % ids

    def ids_in(self, key: bytes) -> tuple[str, ...]:
        """The ids in a key's name. Empty for a key of another family."""
        found = re.fullmatch(re.escape(self.pattern).replace(r"\*", "([^:]+)"), key.decode())
        return found.groups() if found else ()

    def holds(self, key: bytes) -> bool:
        return key.decode() == self.pattern or bool(self.ids_in(key))


DURABLE: Final[list[Family]] = []
"""What nothing else can rebuild, in the order in which a backup reads it."""

PASSING: Final[list[Family]] = []
"""What expires, or follows from the durable keys."""


def _declare(kind: list[Family], pattern: str) -> Family:
    kind.append(family := Family(pattern))
    return family


# Idempotency keys come before their stream, so that none points past its saved end.
REQUESTS: Final = _declare(DURABLE, "game:{*}:requests")
EVENTS: Final = _declare(DURABLE, "game:{*}:events")
REFUSALS: Final = _declare(DURABLE, "game:{*}:refusals:*")
REMATCH: Final = _declare(DURABLE, "game:{*}:rematch")
SHARES: Final = _declare(DURABLE, "game:{*}:shares")
LABELS: Final = _declare(DURABLE, "game:{*}:notes")
CREATION: Final = _declare(DURABLE, "creation:*")
GAME_DISPUTES: Final = _declare(DURABLE, "game:{*}:disputes")
DISPUTE_QUEUE: Final = _declare(DURABLE, "disputes:*")
DISPUTE: Final = _declare(DURABLE, "dispute:*")
SUCCESSIONS: Final = _declare(DURABLE, "successions")
# Players come last, so that everyone who sits in a saved game is saved too.
APPS: Final = _declare(DURABLE, "apps")
APP_PLAYERS: Final = _declare(DURABLE, "app:{*}:players")
APP_OF_PLAYER: Final = _declare(DURABLE, "{feed}:apps")
ACCOUNT: Final = _declare(DURABLE, "player:{*}:token")
NAME: Final = _declare(DURABLE, "player:{*}:name")

LEAVING: Final = _declare(PASSING, "game:{*}:leaving")
HELD: Final = _declare(PASSING, "game:{*}:held")
WAKING: Final = _declare(PASSING, "game:{*}:waking:*")
# A restore writes these two anew, from the archive that it has just filled.
ARCHIVE_MARK: Final = _declare(PASSING, "game:{*}:resting")
ARCHIVE: Final = _declare(PASSING, "archive")
FEED_NEEDS: Final = _declare(PASSING, "{feed}:needs:*")
FEED_NEWS: Final = _declare(PASSING, "{feed}:news:*")
FEED_GAME: Final = _declare(PASSING, "{feed}:game:*")
FEED_PLACE: Final = _declare(PASSING, "{feed}:place")
PRESENT: Final = _declare(PASSING, "{feed}:present:*")
MATCH: Final = _declare(PASSING, "match:*:*")
SPOILED: Final = _declare(PASSING, "spoiled:*")
BEAT: Final = _declare(PASSING, "{uptime}:beat")
OUTAGES: Final = _declare(PASSING, "{uptime}:outages")
SETBACKS: Final = _declare(PASSING, "{uptime}:setbacks")
HEEDED: Final = _declare(PASSING, "{uptime}:heeded")
SIGNING: Final = _declare(PASSING, "signing")
RESTORED: Final = _declare(PASSING, "restored")
DUE: Final = _declare(PASSING, "{*}:due")
EXPECTED: Final = _declare(PASSING, "{*}:expected")
REPLAY: Final = _declare(PASSING, "replay:*")
UPLOAD: Final = _declare(PASSING, "upload:*")
RUNNING: Final = _declare(PASSING, "running:*:*")
ATTEMPTS: Final = _declare(PASSING, "attempts:*:*")
HEARTBEATS: Final = _declare(PASSING, "pulses")
FAIR_QUEUE: Final = _declare(PASSING, "{line}:*")
AUDIT_PAYERS: Final = _declare(PASSING, "audits:{*}:payers")
AUDITS_WAITING: Final = _declare(PASSING, "audits:{*}:waiting:*")
PAYER: Final = _declare(PASSING, "payer:*")
RATE: Final = _declare(PASSING, "rate:*:*")
TICKET: Final = _declare(PASSING, "ticket:*")
HAS_REPLICAS: Final = _declare(PASSING, "has-replicas")
REPLICAS: Final = _declare(PASSING, "replicas:*")
BARRIER: Final = _declare(PASSING, "barrier:{*}")
READY: Final = _declare(PASSING, "ready")
RESTORING: Final = _declare(PASSING, "restoring")


def hash_tag(key: str) -> str:
    """The part of a key that picks its cluster node."""
    return key.partition("{")[2].partition("}")[0] or key
