"""A player's tokens, one for each device. No lost reply can lock a player out."""

import secrets
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from rummy_events.accounts import (
    Account,
    Replaced,
    Token,
    derived,
    digest_of,
    owner_of,
    token_for,
)
from rummy_events.store.redis.idempotency import KEPT_SECONDS
from rummy_proof import times
from rummy_proof.chain.wire import Moment
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import TOKENS
from rummy_service.access.players import check_holds_token
from rummy_service.actions.games import once, request_key
from rummy_service.actions.pages import Page
from rummy_service.actions.players import PlayerWithToken, check_exists
from rummy_service.wiring import Services

_UNKEYED_RETRY_SECONDS: Final = 10 * 60


class NewToken(Struct, frozen=True):
    id: str
    """The token's id, which is used to revoke it."""
    token: str
    """The token. It is shown only in this reply."""


class TokenView(Struct, frozen=True):
    id: str
    label: str | None
    """A person's own text. Never render it as markup."""
    created_at: Moment | None
    """Null if the time was not recorded."""
    current: bool
    """Whether this is the token that you called with."""


def add_token(
    services: Services,
    caller: Caller,
    player: str,
    label: str | None,
    key: str | None,
    *,
    alone: bool = False,
) -> NewToken:
    """Add a token. Players add their own, and the operator adds one for a locked-out player.

    With `alone`, the player's other tokens are revoked. So is their recovery code, which whoever
    had one of those tokens may have set.
    """
    if player == "me" and alone:
        # This revokes the caller's own token, so it must be a replacement that they can retry.
        new = replace_token(services, caller, key, label, alone=True).token
        own = (services.players.find(owner_of(new) or "") or Account()).token(digest_of(new))
        return NewToken(own.id if own else "", new)
    if player != "me":
        caller.check_operator()
    player = caller.as_player() if player == "me" else player
    check_exists(services, player)

    def made(salt: str) -> NewToken:
        return NewToken(salt[:16], token_for(player, derived(salt, caller.token, key)))

    def add(account: Account, new: NewToken) -> Account:
        if not caller.is_operator:
            check_holds_token(caller, account)
        account = replace(account, tokens=(), recovery=None) if alone else account
        account = account.with_token(Token(new.id, digest_of(new.token), label, times.now()))
        if caller.is_operator or len(account.tokens) <= TOKENS:
            return within_the_quota(account)
        raise Refusal("quota_reached", f"You have {TOKENS} tokens. Revoke one first.")

    def make(salt: str) -> None:
        services.players.change(player, lambda account: add(account, made(salt)))

    request = request_key(digest_of(caller.token), f"tokens.add:{player}", key, (label, alone))
    return made(once(services, request, make))


def within_the_quota(account: Account) -> Account:
    """Drop the oldest tokens, so that the quota never keeps a player out."""
    return replace(account, tokens=account.tokens[-TOKENS:])


def list_tokens(services: Services, caller: Caller) -> Page[TokenView]:
    return _listed(services.players.find(caller.as_player()) or Account(), caller)


def revoke_token(services: Services, caller: Caller, token_id: str) -> Page[TokenView]:
    def revoke(account: Account) -> Account:
        check_holds_token(caller, account)
        if not (rest := tuple(each for each in account.tokens if each.id != token_id)):
            raise Refusal(
                "last_token", "This is your only token. Replace it, or add another first."
            )
        return replace(account, tokens=rest)

    return _listed(services.players.change(caller.as_player(), revoke), caller)


def label_token(
    services: Services, caller: Caller, token_id: str, label: str | None
) -> Page[TokenView]:
    def relabel(account: Account) -> Account:
        check_holds_token(caller, account)
        for token in account.tokens:
            if token.id == token_id:
                return account.with_token(replace(token, label=label))
        raise Refusal("not_found", "You have no such token.")

    return _listed(services.players.change(caller.as_player(), relabel), caller)


def replace_token(
    services: Services,
    caller: Caller,
    key: str | None,
    label: str | None = None,
    *,
    alone: bool = False,
) -> PlayerWithToken:
    """Replace the caller's token. The old one then works only to retry this request."""
    if not caller.has_wrong_token:
        caller.as_player()
    player, old, salt = owner_of(caller.token) or "", digest_of(caller.token), secrets.token_hex(16)

    def new_token(salt: str) -> str:
        return token_for(player, derived(salt, caller.token, key))

    def rotate(account: Account) -> Account:
        if not (own := account.token(old)):
            return account
        until = times.later(times.now(), KEPT_SECONDS if key else _UNKEYED_RETRY_SECONDS)
        replaced = Replaced(salt, until, is_keyed=bool(key))
        new = replace(own, digest=digest_of(new_token(salt)), salt="", replaced=replaced)
        kept = replace(account, tokens=(), recovery=None) if alone else account
        return kept.with_token(replace(new, label=label or own.label))

    for each in services.players.change(player, rotate).tokens:
        was = each.replaced
        token = new_token(was.salt) if was and times.now() < was.until else ""
        if digest_of(token) == each.digest:
            return PlayerWithToken(player, services.players.names([player]).get(player), token)
    raise Refusal("unauthorized", "This token is not valid. Send `Authorization: Bearer TOKEN`.")


def _listed(account: Account, caller: Caller) -> Page[TokenView]:
    tokens = [
        TokenView(x.id, x.label, x.created_at, x.digest == caller.credential)
        for x in account.tokens
    ]
    return Page(tokens, None)
