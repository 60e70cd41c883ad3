"""Who is calling."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from flask import request

from rummy_events.chain.fold import Game
from rummy_game.refusals import Refusal
from rummy_service.access.callers import Caller, Viewer, same
from rummy_service.wiring import parts


def identify() -> Caller | None:
    """Nobody if no token was sent, and None if a wrong one was. Looked up once a request."""
    environ = request.environ
    if "rummy.caller" not in environ:
        environ["rummy.caller"] = _bearer(environ.get("HTTP_AUTHORIZATION"))
    who: Caller | None = environ["rummy.caller"]
    return who


def caller() -> Caller:
    if (who := identify()) is None:
        raise Refusal(
            "unauthorized", "This token is not valid. Send `Authorization: Bearer TOKEN`."
        )
    return who


def signed_in() -> Caller:
    if not (who := caller()).name:
        raise Refusal("unauthorized", "Send `Authorization: Bearer TOKEN`, from POST /v1/players.")
    return who


def player() -> str:
    who = signed_in()
    if who.player is None:
        raise Refusal("forbidden", "The operator's token does not play. Use a player's token.")
    return who.player


def operator() -> Caller:
    who = signed_in()
    if not who.is_operator:
        raise Refusal("forbidden", "Only the operator may do this.")
    return who


def address() -> str:
    """One subscriber to IPv6 has a whole /64 of addresses, which count as one."""
    text = request.remote_addr or ""
    if ":" in text:
        with suppress(ValueError):
            parsed = IPv6Address(text)
            return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return text[:64]


def viewer(who: Caller) -> Viewer:
    return Viewer(
        who, address(), request.args.get("invite"), request.environ.get("gunicorn.socket")
    )


def watch(who: Caller, game_id: str) -> Game:
    game = parts().ledger.load(game_id)
    if not who.may_see(game):
        viewer(who).admit(game)
    return game


def _bearer(header: str | None) -> Caller | None:
    if header is None:
        return Caller()
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    if same(token.strip(), parts().settings.operator_token):
        return Caller(is_operator=True)
    return parts().players.authenticate(token.strip())
