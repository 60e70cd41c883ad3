"""A server's signing keys: checking them at the start, and endorsing the next one."""

import logging
import time
from collections.abc import Mapping
from contextlib import closing, suppress

from redis import Redis

from rummy_events.store.archive.database import Database
from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.key_history import stored_successions
from rummy_events.store.receipt_signer import CLAIM_SECONDS, ReceiptSigner, ReconnectCounter
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.keys import SIGNING
from rummy_events.store.signed_heads import SignedHeads
from rummy_events.wiring import Stores
from rummy_proof.chain.receipts import Signer
from rummy_proof.chain.succession import Succession, endorsements_up_to
from rummy_service.launch.checks import check_redis
from rummy_service.settings import (
    CannotStart,
    Settings,
    as_setting,
    endorsements,
    public_keys,
    signing_key,
)

log = logging.getLogger(__name__)


def settings_for_next_key(environ: Mapping[str, str]) -> dict[str, str]:
    """What `api` needs beside a new key: the keys so far, and the current one's endorsement."""
    names = "RUMMY_SIGNING_KEY", "RUMMY_NEW_SIGNING_KEY"
    old, new = (signing_key(environ.get(name, ""), name) for name in names)
    if old == new:
        raise CannotStart("RUMMY_SIGNING_KEY must still be the old key, which signs for the new.")
    successions = {}
    if url := environ.get("REDIS_URL"):
        check_redis("REDIS_URL", url)
        successions = stored_successions(connect(url))
    made = endorsements_up_to(Signer(new).public_key, old, successions)
    listed = [*public_keys(environ, "RUMMY_PAST_KEYS"), made[0].old, *(x.new for x in made)]
    earlier = endorsements(environ.get("RUMMY_ENDORSEMENTS", ""))
    return {
        "RUMMY_PAST_KEYS": ",".join(dict.fromkeys(listed)),
        "RUMMY_ENDORSEMENTS": ",".join(map(as_setting, dict.fromkeys([*earlier, *made]))),
    }


def check_against_store(settings: Settings) -> list[Succession]:
    """Check the signing key and the signed heads against the store.

    This must run before any process of this server signs a receipt or plays for a bot. It returns
    the changes of key that the server has made by itself.
    """
    redis = connect(settings.store_url)
    _claim(redis, Signer(settings.signing_key).public_key, settings.past_keys)
    successions = []
    with closing(Database(settings.database_url, redis)) as database, suppress(*STORE_ERRORS):
        signed_heads = SignedHeads(database, settings.signed_heads_folder)
        stores = Stores(redis, database, replicas=0)
        receipt_signer = ReceiptSigner(
            stores.store,
            signed_heads,
            ReconnectCounter(),
            private_key=settings.signing_key,
            past_keys=settings.past_keys,
            endorsements=settings.endorsements,
            withdrawn_keys=settings.withdrawn_keys,
        )
        if receipt_signer.check():
            receipt_signer.reconcile()
        successions = receipt_signer.successions()
        _check_withdrawn(receipt_signer, settings)
        for key in receipt_signer.strangers():
            log.warning(
                "Key %s has signed here, but its receipts no longer count. "
                "Unless it was stolen, add it to RUMMY_PAST_KEYS.",
                key,
            )
        signed_heads.put_away()
        stores.log.mend()
    return successions


def _check_withdrawn(signer: ReceiptSigner, settings: Settings) -> None:
    withdrawn = signer.history().withdrawn
    if signer.keys()[0] in withdrawn:
        raise CannotStart(
            "The signing key has been withdrawn. Run `rummy rotate-key --stolen`, or set a new "
            "RUMMY_SIGNING_KEY."
        )
    named = {key for each in settings.endorsements for key in (each.old, each.new)}
    for key in named.intersection(withdrawn).difference(settings.withdrawn_keys):
        log.warning(
            "An endorsement names key %s, which is off the list, so /v1/keys says that it was "
            "stolen. If it was, add it to RUMMY_WITHDRAWN_KEYS. If not, add it to RUMMY_PAST_KEYS.",
            key,
        )


def _claim(redis: Redis, key: str, past_keys: list[str]) -> None:
    """Claim the store for this signing key. Fails if another server signs with an unknown key.

    A server that has just stopped leaves its claim for a moment, so wait for that to expire.
    """
    give_up = time.monotonic() + CLAIM_SECONDS + 1
    with suppress(*STORE_ERRORS):
        while other := redis.set(SIGNING(), key, nx=True, get=True, ex=CLAIM_SECONDS):
            if isinstance(other, bytes) and other.decode() in (key, *past_keys):
                return
            if time.monotonic() > give_up:
                raise CannotStart(
                    "Another server on this store signs with another key, and each would disown "
                    "the other's receipts. Give both the same RUMMY_SIGNING_KEY."
                )
            time.sleep(0.1)
