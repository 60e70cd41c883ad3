"""Finding, suspending and erasing players."""

import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Final

from msgspec import UNSET
from msgspec.structs import replace

from rummy_events.accounts import Account
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.actions.pages import Page
from rummy_service.actions.players import Player, check_exists
from rummy_service.wiring import Services

_BATCH: Final = 500


def get_player(services: Services, caller: Caller, player: str) -> Player:
    caller.check_operator()
    check_exists(services, player)
    return _shown(services, player, services.players.get(player, "player"))


def find_players(
    services: Services,
    caller: Caller,
    *,
    name: str | None,
    suspended: bool | None,
    cursor: str,
    limit: int,
) -> Page[Player]:
    caller.check_operator()
    matching = (
        each
        for each in _players_after(services, cursor)
        if suspended in (None, each.suspended is True)
        and _folded(name or "") in _folded(each.name or "")
    )
    found = list(islice(matching, limit + 1))
    return Page(found[:limit], found[limit - 1].id if found[limit:] else None)


def set_suspension(
    services: Services, caller: Caller, player: str, *, is_suspended: bool
) -> Player:
    """An erased player's suspension can be lifted too, which frees their id in their app."""
    caller.check_operator()
    services.players.get(player, "player")
    account = services.players.change(player, lambda was: replace(was, is_suspended=is_suspended))
    return _shown(services, player, account)


def erase_name(services: Services, caller: Caller, player: str) -> Player:
    caller.check_operator()
    account = services.players.get(player, "player")
    services.eraser.erase_name(player)
    return _shown(services, player, account)


def erase_player(services: Services, caller: Caller, player: str) -> Player:
    """For the player themself, their app or the operator. A repeat does no harm."""
    if not (caller.app or caller.player == player):
        caller.check_operator()
    was = services.players.get(player, "player")
    if caller.app and was.app != caller.app:
        raise Refusal("not_found", "There is no such player.")
    # A player cannot retry once their tokens are gone, so begin only if the work can be finished.
    services.database.check()
    services.eraser.expect(player)
    account = services.players.change(player, Account.erased)
    with services.throttle.free_of_charge():
        services.eraser.erase(player)
    if account.app and not account.is_suspended:
        services.apps.release(account.app, player, was.external_id)
    return _shown(services, player, account)


def _shown(services: Services, player: str, account: Account) -> Player:
    name = services.players.names([player]).get(player)
    return Player(player, name, suspended=account.is_suspended or UNSET)


def _players_after(services: Services, cursor: str) -> Iterator[Player]:
    owners = (each for each in services.players.all() if each > cursor)
    while batch := list(islice(owners, _BATCH)):
        names = services.players.names(batch)
        for owner, account in services.throttle.paced(services.players.accounts(batch).items()):
            # An erased player is listed only while they are suspended, so that it can be lifted.
            if account.kind == "player" and (account.is_suspended or not account.is_erased):
                yield Player(owner, names.get(owner), suspended=account.is_suspended or UNSET)


def _folded(text: str) -> str:
    """Without case, accents or styled letters, any of which could hide a name from a search."""
    letters = unicodedata.normalize("NFKD", text)
    return "".join(x for x in letters if unicodedata.category(x) not in ("Mn", "Cf")).casefold()
