"""Signing up, and a player's own name and token."""

from msgspec import Struct

from rummy_game.refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import NEW_PLAYERS, TooFast
from rummy_service.wiring import Parts


class Player(Struct, frozen=True):
    id: str
    name: str | None
    """Null once erased."""


class PlayerWithToken(Player, frozen=True):
    token: str


def create_player(parts: Parts, caller: Caller, name: str) -> PlayerWithToken:
    if not caller.is_operator:
        _check_may_sign_up(parts, caller)
    player, token = parts.players.create(name)
    return PlayerWithToken(player, name, token)


def get_me(parts: Parts, caller: Caller) -> Player:
    player = caller.as_player()
    return Player(player, parts.players.names([player]).get(player))


def rename_me(parts: Parts, caller: Caller, name: str) -> Player:
    parts.players.rename(caller.as_player(), name)
    return get_me(parts, caller)


def erase_my_name(parts: Parts, caller: Caller) -> Player:
    parts.players.erase_name(caller.as_player())
    return get_me(parts, caller)


def rotate_my_token(parts: Parts, caller: Caller) -> PlayerWithToken:
    # Read first: once the token has changed, a failure here would lock the player out.
    me = get_me(parts, caller)
    return PlayerWithToken(me.id, me.name, parts.players.rotate_token(me.id))


def _check_may_sign_up(parts: Parts, caller: Caller) -> None:
    if parts.settings.closed_signup:
        caller.check_token()
        raise Refusal("forbidden", "On this server only the operator creates players.")
    try:
        parts.limiter.count(NEW_PLAYERS, caller.address)
    except TooFast as full:
        raise Refusal("quota_reached", full.detail) from None
