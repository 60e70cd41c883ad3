"""A server's signing keys. The data folder lists the public keys, since Redis is not trusted to."""

import logging
import time
from contextlib import closing, suppress
from pathlib import Path

from redis import Redis

from rummy_events.store.archive.database import Database
from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.receipt_signer import CLAIM_SECONDS, ReceiptSigner, ReconnectCounter
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.keys import SIGNING
from rummy_events.store.signed_heads import SignedHeads
from rummy_events.wiring import Stores
from rummy_proof.chain.ed25519 import new_private_key
from rummy_proof.chain.receipts import Signer
from rummy_service.launch.data_folder import DataFolder, write_secret
from rummy_service.settings import CannotStart, Settings, signing_key

log = logging.getLogger(__name__)


def current(folder: DataFolder) -> str:
    return signing_key(folder.secret("signing-key", new_private_key), folder.path / "signing-key")


def remember(folder: DataFolder, private_key: str) -> list[str]:
    """Add this key to the folder's list. Returns every public key that the folder has used."""
    known = folder.secret("public-keys", str).split()
    if (key := Signer(private_key).public_key) not in known:
        known.append(key)
        write_secret(folder.path / "public-keys", "\n".join(known))
    return known


def rotate(data: Path) -> str:
    """Returns the new public key."""
    if not (data.expanduser() / "signing-key").exists():
        raise CannotStart(f"{data} holds no signing key. Name the server's folder with --data.")
    return renew(DataFolder(data), new_private_key())


def renew(folder: DataFolder, private_key: str) -> str:
    if (folder.path / "signing-key").exists():
        remember(folder, current(folder))
    write_secret(folder.path / "signing-key", private_key)
    return remember(folder, current(folder))[-1]


def check_against_store(settings: Settings) -> None:
    """Check the signing key and the signed heads against the store.

    This must run before any process of this server signs a receipt or plays for a bot.
    """
    redis = connect(settings.store_url)
    _claim(redis, Signer(settings.signing_key).public_key, settings.past_keys)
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
        for key in receipt_signer.strangers():
            log.warning(
                "Key %s has signed here, but its receipts no longer count. "
                "Unless it was stolen, add it to RUMMY_PAST_KEYS.",
                key,
            )
        signed_heads.put_away()
        stores.log.mend()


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
