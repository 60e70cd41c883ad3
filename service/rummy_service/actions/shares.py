"""Letting others watch a private game."""

from collections.abc import Callable

from msgspec import Struct

from rummy_events import ids
from rummy_events.accounts import derived
from rummy_events.games.metadata import Share, share_id
from rummy_proof import times
from rummy_proof.chain.wire import Moment
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import SHARES
from rummy_service.access.visibility import admit, is_member
from rummy_service.actions.games import once, request_key
from rummy_service.actions.pages import Page
from rummy_service.wiring import Services


class NewShare(Struct, frozen=True):
    id: str
    share: str
    """The secret to pass as `?share=`. It is shown only in this reply."""


class ShareView(Struct, frozen=True):
    id: str
    by: str
    created_at: Moment


def create_share(services: Services, caller: Caller, game_id: str, key: str | None) -> NewShare:
    _check_member(services, caller, game_id)

    def store(share: Share) -> None:
        services.game_metadata.add_share(game_id, share, SHARES)

    return issue_share(services, caller, f"shares.create:{game_id}", key, store)


def issue_share(
    services: Services, caller: Caller, action: str, key: str | None, store: Callable[[Share], None]
) -> NewShare:
    """Make a share of a game or a series. A retry with the same key gets the same secret."""

    def secret_from(salt: str) -> str:
        """Derive a secret whose share id does not look like a number.

        The id is a digest of the secret, so the only way to change it is to derive another secret.
        """
        secret = derived(salt, caller.token, key)
        return secret_from(secret) if ids.looks_like_a_number(share_id(secret)) else secret

    def make(salt: str) -> None:
        store(Share(share_id(secret_from(salt)), caller.name, times.now()))

    request = request_key(caller.credential, action, key, None)
    secret = secret_from(once(services, request, make))
    return NewShare(share_id(secret), secret)


def list_shares(services: Services, caller: Caller, game_id: str) -> Page[ShareView]:
    _check_member(services, caller, game_id)
    return Page([ShareView(x.id, x.by, x.at) for x in services.game_metadata.shares(game_id)], None)


def revoke_share(services: Services, caller: Caller, game_id: str, share: str) -> Page[ShareView]:
    _check_member(services, caller, game_id)
    services.game_metadata.revoke_share(game_id, share)
    return list_shares(services, caller, game_id)


def _check_member(services: Services, caller: Caller, game_id: str) -> None:
    admit(caller, game := services.games.load(game_id), services)
    if not is_member(caller, game):
        raise Refusal("forbidden", "Only its players and its host share a game.")
