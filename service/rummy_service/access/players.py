"""Accounts and names. They stay outside the event store, so that a name can be erased."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, cast

import msgspec
from msgspec.structs import replace
from redis import Redis

from rummy_events.accounts import Account, Recovery, digest_of, owner_of
from rummy_events.store.redis import keys, scripts
from rummy_events.store.redis.connection import scan
from rummy_events.store.redis.replicas import Replicas
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller


class Players:
    """Stores the accounts of players and of apps. Both have an id, a name and tokens."""

    def __init__(self, redis: Redis, replicas: Replicas) -> None:
        self._redis, self._replicas = redis, replicas
        self._swap = scripts.load(redis, "swap")
        self._set_unless = scripts.load(redis, "set_unless_other")

    def find(self, owner: str) -> Account | None:
        stored = cast("bytes | None", self._redis.get(keys.ACCOUNT(owner)))
        return Account.read(stored) if stored else None

    def exists(self, player: str) -> bool:
        account = self.find(player)
        return account is not None and account.kind == "player" and not account.is_erased

    def get(self, owner: str, kind: Literal["player", "app"]) -> Account:
        """Like `find`, but refuses unless there is such an account. It may have been erased."""
        if not (account := self.find(owner)) or account.kind != kind:
            raise Refusal("not_found", f"There is no such {kind}.")
        return account

    def accounts(self, owners: Sequence[str]) -> dict[str, Account]:
        stored = self.names_and((), *(keys.ACCOUNT(each) for each in owners))[1]
        return {x: Account.read(text) for x, text in zip(owners, stored, strict=True) if text}

    def all(self) -> list[str]:
        """The ids of all accounts, in order. This scans Redis, so it is only for the operator."""
        return sorted(keys.ACCOUNT.ids_in(key)[0] for key in scan(self._redis, keys.ACCOUNT))

    def with_recovery(self, digest: str) -> tuple[str, Recovery] | None:
        """The player whose recovery has this digest. The index may be stale, so it is checked."""
        player = cast("bytes", self._redis.get(keys.RECOVERY(digest)) or b"").decode()
        recovery = (self.find(player) or Account()).recovery
        return (player, recovery) if recovery and recovery.digest == digest else None

    def change(self, owner: str, change: Callable[[Account], Account]) -> Account:
        """Update an account. `change` reruns if another write wins. A new account starts empty."""
        key = keys.ACCOUNT(owner)
        while True:
            stored = cast("bytes | None", self._redis.get(key))
            changed = change(was := Account.read(stored) if stored else Account())
            if was.is_erased and changed.tokens:
                raise Refusal("not_found", "There is no such player.")
            if changed.recovery and changed.recovery != was.recovery:
                self._index(owner, changed.recovery)
            if changed == was or self._swap((key,), (stored or b"", msgspec.json.encode(changed))):
                self._replicas.confirm(key)
                if was.recovery and was.recovery != changed.recovery:
                    self._unindex(owner, was.recovery)
                return changed

    def _index(self, player: str, recovery: Recovery) -> None:
        self._redis.set(key := keys.RECOVERY(recovery.digest), player)
        self._replicas.confirm(key)

    def _unindex(self, player: str, old: Recovery) -> None:
        self._redis.delete(keys.RECOVERY(old.digest))
        # The same code may have been set again meanwhile.
        if (now := (self.find(player) or Account()).recovery) and now.digest == old.digest:
            self._index(player, now)

    def authenticate(self, token: str) -> Caller | None:
        owner, digest = owner_of(token), digest_of(token)
        if not (owner and (account := self.find(owner)) and (own := account.token(digest))):
            return None
        if own.replaced and not own.replaced.is_keyed:
            self.change(owner, lambda account: _as_received(account, digest))
        if account.kind == "app":
            return Caller(app=owner, credential=digest, token=token)
        return Caller(
            owner,
            credential=digest,
            token=token,
            is_of_an_app=account.app is not None,
            is_suspended=account.is_suspended,
        )

    def check_current(self, caller: Caller) -> None:
        """Refuse a caller whose token was replaced or revoked after they were authenticated."""
        owner = caller.player or caller.app
        if owner:
            check_holds_token(caller, self.find(owner) or Account())

    def name_before_opening(self, owner: str, name: str) -> None:
        """Name a new account. An existing one is left alone, since it may have been renamed."""
        if self._set_unless((keys.NAME(owner), keys.ACCOUNT(owner)), (name,)):
            self._replicas.confirm(keys.NAME(owner))

    def rename(self, player: str, name: str) -> None:
        self._redis.set(keys.NAME(player), name)
        self._replicas.confirm(keys.NAME(player))

    def names(self, players: Iterable[str | None]) -> dict[str | None, str]:
        """The names that exist, by player."""
        return self.names_and(players)[0]

    def names_and(
        self, players: Iterable[str | None], *others: str
    ) -> tuple[dict[str | None, str], list[bytes | None]]:
        """Fetch the players' names and the values of the keys `others`, in one round trip."""
        people = [player for player in players if player]
        wanted = [*(keys.NAME(each) for each in people), *others]
        values = cast("list[bytes | None]", self._redis.mget(wanted) if wanted else [])
        names = zip(people, values, strict=False)
        return {player: name.decode() for player, name in names if name}, values[len(people) :]


def check_holds_token(caller: Caller, account: Account) -> None:
    """Refuse a caller whose token is not in `account`.

    Called inside `Players.change`, this catches even a token that was revoked a moment ago.
    """
    if not account.token(caller.credential):
        raise Refusal("unauthorized", "This token has been replaced or revoked.")


def _as_received(account: Account, digest: str) -> Account:
    """Stop the old token from retrying its replacement.

    The new token is in use, so the reply that carried it was not lost.
    """
    own = account.token(digest)
    return account.with_token(replace(own, replaced=None)) if own else account
