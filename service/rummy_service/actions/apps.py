"""Apps. An app has players of its own, and refers to them by its own user ids."""

import secrets
from heapq import nsmallest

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
from rummy_service.actions import moderation
from rummy_service.actions.games import once, request_key
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.players import Player, PlayerWithToken, open_account
from rummy_service.wiring import Services


class App(Struct, frozen=True):
    id: str
    name: str


class AppWithToken(App, frozen=True):
    token: str
    """The app's token. It is shown only in this reply."""


class AppPlayer(Player, frozen=True):
    external_id: str | None
    """Null if the player has had no `PUT` since the server began to keep these ids."""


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
    if services.players.get(app, "app").is_erased:
        raise Refusal("not_found", "There is no such app.")

    def token(salt: str) -> str:
        return token_for(app, derived(salt, caller.token, key))

    def make(salt: str) -> None:
        only = Token(salt[:16], digest_of(token(salt)), created_at=times.now())
        services.players.change(app, lambda account: replace(account, tokens=(only,)))
        services.webhooks.drop_if_revoked(app)

    salt = once(
        services, request_key(digest_of(caller.token), f"apps.token:{app}", key, None), make
    )
    return AppWithToken(app, services.players.names([app]).get(app, ""), token(salt))


def delete_app(services: Services, caller: Caller, app: str) -> None:
    """Its players stay, with the tokens that they have. A repeat does no harm."""
    caller.check_operator()
    services.players.get(app, "app")
    services.players.change(app, Account.erased)
    services.webhooks.drop_if_revoked(app)
    services.eraser.erase_app(app)
    for player in services.throttle.paced(services.apps.players(app)):
        services.players.change(player, lambda account: replace(account, external_id=None))
    services.apps.remove(app)
    services.store.note_erasure()


def list_players(services: Services, caller: Caller, cursor: str, limit: int) -> Page[AppPlayer]:
    everyone = services.throttle.paced(services.apps.players(caller.as_app()))
    page = nsmallest(limit + 1, {each for each in everyone if each > cursor})
    return Page(_shown(services, page[:limit]), page[limit - 1] if page[limit:] else None)


def get_player(services: Services, caller: Caller, external_id: str) -> AppPlayer:
    for player in _shown(services, [_player_for(services, caller, external_id)]):
        return replace(player, external_id=external_id)
    raise Refusal("not_found", "You have no such user.")


def erase_player(services: Services, caller: Caller, external_id: str) -> Player:
    return moderation.erase_player(services, caller, _player_for(services, caller, external_id))


def put_player(
    services: Services, caller: Caller, external_id: str, name: str | None = None
) -> PlayerWithToken:
    """Create or rename an app's player, and return the player's token.

    That token stays the same until the app's token is replaced or the player revokes it.
    """
    app = caller.as_app()
    player = services.apps.player(app, external_id)
    account = services.players.find(player) if player else None
    if player and account and account.is_erased:
        if account.is_suspended:
            raise Refusal("forbidden", "This user is erased, and stays suspended.")
        services.apps.release(app, player, external_id)
        player = None
    if not player:
        services.limiter.spend(APP_PLAYERS, caller)
        player = services.apps.assign(app, external_id)
    services.feeds.adopt(player, app)
    # An app sends the name on every call, which must not undo the operator's moderation.
    if name and not (account and account.is_suspended):
        services.players.rename(player, name)
    else:
        name = services.players.names([player]).get(player)

    def token(salt: str) -> str:
        return token_for(player, derived(salt, caller.token))

    def renew(account: Account) -> Account:
        account = replace(account, external_id=external_id)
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


def _player_for(services: Services, caller: Caller, external_id: str) -> str:
    if not (player := services.apps.player(caller.as_app(), external_id)):
        raise Refusal("not_found", "You have no such user.")
    return player


def _shown(services: Services, players: list[str]) -> list[AppPlayer]:
    names = services.players.names(players)
    return [
        AppPlayer(player, names.get(player), x.external_id, suspended=x.is_suspended or UNSET)
        for player, x in services.players.accounts(players).items()
        if not x.is_erased
    ]


def _apps_own(account: Account) -> Token | None:
    return next((each for each in account.tokens if each.id == APP_TOKEN_ID), None)
