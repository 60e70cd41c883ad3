"""Apps. An app has players of its own, and refers to them by its own user ids."""

import secrets

from msgspec import UNSET, Struct
from msgspec.structs import replace

from rummy_events.accounts import (
    APP_TOKEN_ID,
    Account,
    Token,
    derived,
    digest_of,
    token_for,
)
from rummy_proof import times
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import APP_PLAYERS
from rummy_service.actions.games import once, request_key
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.players import PlayerWithToken, open_account
from rummy_service.wiring import Services


class App(Struct, frozen=True):
    id: str
    name: str


class AppWithToken(App, frozen=True):
    token: str
    """The app's token. It is shown only in this reply."""


def create_app(services: Services, caller: Caller, name: str, key: str | None) -> AppWithToken:
    caller.check_operator()

    def made(salt: str) -> AppWithToken:
        return AppWithToken(salt[:16], name, token_for(salt[:16], derived(salt, caller.token, key)))

    def make(salt: str) -> None:
        app = made(salt)
        open_account(services, app.id, name, app.token, "app")
        services.apps.add(app.id)

    return made(
        once(services, request_key(digest_of(caller.token), "apps.create", key, name), make)
    )


def list_apps(services: Services, caller: Caller, cursor: int, limit: int) -> Page[App]:
    caller.check_operator()
    apps = services.apps.all()
    names = services.players.names(apps)
    return page_of([App(each, names.get(each, "")) for each in apps], cursor, limit)


def replace_app_token(
    services: Services, caller: Caller, app: str, key: str | None
) -> AppWithToken:
    caller.check_operator()
    if not ((account := services.players.find(app)) and account.kind == "app"):
        raise Refusal("not_found", "There is no such app.")

    def token(salt: str) -> str:
        return token_for(app, derived(salt, caller.token, key))

    def make(salt: str) -> None:
        only = Token(salt[:16], digest_of(token(salt)), created_at=times.now())
        services.players.change(app, lambda account: replace(account, tokens=(only,)))

    salt = once(
        services, request_key(digest_of(caller.token), f"apps.token:{app}", key, None), make
    )
    return AppWithToken(app, services.players.names([app]).get(app, ""), token(salt))


def put_player(services: Services, caller: Caller, external_id: str, name: str) -> PlayerWithToken:
    """Create or rename an app's player, and return the player's token.

    That token stays the same until the app's token is replaced or the player revokes it.
    """
    app = caller.as_app()
    if not (player := services.apps.player(app, external_id)):
        services.limiter.spend(APP_PLAYERS, caller)
        player = services.apps.assign(app, external_id)
    services.feeds.adopt(player, app)
    services.players.rename(player, name)

    def token(salt: str) -> str:
        return token_for(player, derived(salt, caller.token))

    def renew(account: Account) -> Account:
        if (own := _apps_own(account)) and own.digest == digest_of(token(own.salt)):
            return account
        # Without this check, a slow request with the app's old token could undo the work of a
        # request with its new token.
        services.players.check_current(caller)
        salt = secrets.token_hex(16)
        new = Token(APP_TOKEN_ID, digest_of(token(salt)), created_at=times.now(), salt=salt)
        return replace(account.with_token(new), app=app)

    account = services.players.change(player, renew)
    own = _apps_own(account)
    assert own is not None
    return PlayerWithToken(player, name, token(own.salt), suspended=account.is_suspended or UNSET)


def _apps_own(account: Account) -> Token | None:
    return next((each for each in account.tokens if each.id == APP_TOKEN_ID), None)
