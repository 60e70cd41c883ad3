"""Recovery codes. The server sees only what a client derives from one."""

from msgspec import Struct
from msgspec.structs import replace

from rummy_events.accounts import Account, Recovery, Token, derived, digest_of, token_for
from rummy_proof import times
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.limits import WRONG_CODES
from rummy_service.access.players import check_holds_token
from rummy_service.actions.games import once, request_key
from rummy_service.actions.players import Me, get_me
from rummy_service.actions.tokens import within_the_quota
from rummy_service.wiring import Services


class Recovered(Struct, frozen=True):
    id: str
    name: str | None
    token: str
    """A new token. It is shown only in this reply."""
    box: str
    key: str
    """The public key. Check that the seed in `box` gives it."""


def set_recovery(services: Services, caller: Caller, *, lookup: str, box: str, key: str) -> Me:
    player, recovery = caller.as_player(), Recovery(digest_of(lookup), box, key)
    if (found := services.players.with_recovery(recovery.digest)) and found[0] != player:
        raise invalid("lookup", "This code is in use. Draw a new one.")

    def set_it(account: Account) -> Account:
        check_holds_token(caller, account)
        return replace(account, recovery=recovery)

    services.players.change(player, set_it)
    return get_me(services, caller)


def recover(
    services: Services,
    caller: Caller,
    key: str | None,
    *,
    lookup: str,
    label: str | None = None,
    revoke_others: bool = False,
) -> Recovered:
    # Each try is counted first, so that many at once cannot pass the limit.
    services.limiter.count(WRONG_CODES, caller.address)
    if not (found := services.players.with_recovery(digest_of(lookup))):
        raise _unknown()
    services.limiter.take_back(WRONG_CODES, caller.address)
    player, recovery = found

    def token(salt: str) -> str:
        return token_for(player, derived(salt, lookup, key))

    def make(salt: str) -> None:
        def add(account: Account) -> Account:
            if account.recovery != recovery:
                raise _unknown()
            # A suspended player may come back, but may write no text.
            written = None if account.is_suspended else label
            new = Token(salt[:16], digest_of(token(salt)), written, times.now())
            kept = replace(account, tokens=()) if revoke_others else account
            return within_the_quota(kept.with_token(new))

        services.players.change(player, add)

    request = request_key(recovery.digest, "recoveries.create", key, (label, revoke_others))
    new_token, name = token(once(services, request, make)), services.players.names([player])
    return Recovered(player, name.get(player), new_token, recovery.box, recovery.key)


def _unknown() -> Refusal:
    return Refusal(
        "not_found",
        "No player has this recovery code. Check it for typing mistakes. "
        "A code stops working when any of your devices makes a new one, or signs the others out.",
    )
