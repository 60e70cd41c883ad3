"""Signing up, and a player's own name."""

from typing import Final, Literal

from msgspec import UNSET, Struct, UnsetType

from rummy_events import ids
from rummy_events.accounts import Account, Token, derived, digest_of, token_for
from rummy_events.store.redis.idempotency import KEPT_SECONDS
from rummy_proof import times
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import NEW_PLAYERS, TooFast
from rummy_service.actions.games import once, request_key
from rummy_service.wiring import Services

_STRONG_KEY_LENGTH: Final = 22
_WEAK_KEY_SECONDS: Final = 60


class _Standing(Struct, frozen=True, kw_only=True):
    suspended: bool | UnsetType = UNSET
    """Present only if the player is suspended. They can then only read and erase."""


class Player(_Standing, frozen=True):
    id: str
    name: str | None
    """Null once erased."""


class Me(Player, frozen=True):
    has_recovery: bool
    """Whether a recovery code can bring you back."""


class PlayerWithToken(Player, frozen=True):
    token: str


def create_player(
    services: Services, caller: Caller, name: str, key: str | None
) -> PlayerWithToken:
    def make(salt: str) -> None:
        if not caller.is_operator:
            _check_may_sign_up(services, caller)
        open_account(services, salt[:16], name, token_for(salt[:16], secret(salt)))

    def secret(salt: str) -> str:
        return derived(salt, services.settings.operator_token, key)

    # A retry gets the token again, so only the idempotency key protects a new player's token. A
    # short key could be guessed, or chosen by two clients by chance. So it works only from the same
    # address, and only for as long as a retry takes.
    is_weak = not caller.is_operator and len(key or "") < _STRONG_KEY_LENGTH
    scope = "operator" if caller.is_operator else (caller.address if is_weak else "")
    request = request_key(scope, "players.create", key, name)
    salt = once(services, request, make, _WEAK_KEY_SECONDS if is_weak else KEPT_SECONDS)
    return PlayerWithToken(salt[:16], name, token_for(salt[:16], secret(salt)))


def open_account(
    services: Services, owner: str, name: str, token: str, kind: Literal["player", "app"] = "player"
) -> None:
    """Create an account. A repeat is harmless, even if the name was changed or erased since."""
    services.players.name_before_opening(owner, name)
    first = Token(ids.new_id(), digest_of(token), created_at=times.now())
    services.players.change(
        owner, lambda account: Account((first,), kind) if account == Account() else account
    )


def check_exists(services: Services, player: str) -> None:
    if not services.players.exists(player):
        raise Refusal("not_found", "There is no such player.")


def get_me(services: Services, caller: Caller) -> Me:
    player = caller.as_player()
    account, name = services.players.find(player), services.players.names([player]).get(player)
    has_recovery = bool(account and account.recovery)
    return Me(player, name, has_recovery, suspended=caller.is_suspended or UNSET)


def rename_me(services: Services, caller: Caller, name: str) -> Me:
    services.players.rename(caller.as_player(), name)
    return get_me(services, caller)


def erase_my_name(services: Services, caller: Caller) -> Me:
    services.eraser.erase_name(caller.as_player())
    return get_me(services, caller)


def _check_may_sign_up(services: Services, caller: Caller) -> None:
    if services.settings.closed_signup:
        caller.check_token()
        raise Refusal("forbidden", "On this server only the operator creates players.")
    try:
        services.limiter.count(NEW_PLAYERS, caller.address)
    except TooFast as full:
        raise Refusal("quota_reached", full.detail) from None
