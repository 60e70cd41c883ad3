"""Setting a table, taking and freeing seats, and calling a game off."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import UNSET, Struct, UnsetType

from rummy_events.games.metadata import Labels
from rummy_events.store.errors import NotFound
from rummy_events.store.redis.idempotency import RequestKey
from rummy_game import lobby
from rummy_game.lobby import is_match
from rummy_game.sealing import Sealed
from rummy_game.state import Outcome, State
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.views.tables import GameView
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.limits import LOBBY_EVENTS
from rummy_service.access.visibility import admit, may_see
from rummy_service.actions import matches
from rummy_service.actions.games import attend_early, load_game, request_key, write_game
from rummy_service.actions.practice import PastHand, on_the_deck_of
from rummy_service.actions.quotas import (
    bill_for_bots,
    check_may_set_a_table,
    check_room_for_a_game,
    inviting,
)
from rummy_service.actions.tournaments import directing
from rummy_service.actions.views import live_view
from rummy_service.wiring import Services
from rummy_tournament.ids import tournament_of


class NewTable(NamedTuple):
    game: lobby.NewGame
    labels: Labels
    deck_of: PastHand | None = None


class NewSeat(Struct, frozen=True):
    """A request for a seat: for the caller, or for a `bot` if the host asks."""

    invite: str | UnsetType | None = UNSET
    entropy: str | UnsetType = UNSET
    bot: str | UnsetType = UNSET
    sealed: Sealed | UnsetType = UNSET
    seat: int | UnsetType = UNSET


def create_game(services: Services, caller: Caller, asked: NewTable, key: str | None) -> GameView:
    host = caller.as_host()
    for seat, player in enumerate(asked.game.players):
        if player and not services.players.exists(player):
            raise invalid(f"players.{seat}", "There is no such player.")
    if asked.deck_of:
        asked = asked._replace(game=on_the_deck_of(services, caller, asked.deck_of, asked.game))
    if asked.game.rated:
        lobby.check_can_be_rated(asked.game)
    request = request_key(host, "games.create_game", key, (asked.game, asked.labels))

    def prepare(game_id: str) -> None:
        check_invitations()
        check_may_set_a_table(services, caller)
        bill_for_bots(services, caller, game_id)

    with inviting(services, host, asked.game.players) as check_invitations:
        game = services.games.set_table(host, asked.game, request, asked.labels, prepare)
    services.call_turn(game)
    return live_view(services, caller, game)


def set_rematch(services: Services, caller: Caller, game_id: str, *, renew: bool) -> GameView:
    old = services.games.load(game_id)
    admit(caller, old, services)
    if caller.as_player() not in (seat.reserved_for for seat in old.table.seats):
        lobby.own_seat(old.table, caller.player)
    if tournament_of(game_id):
        raise Refusal("forbidden", "A tournament's game has no rematch. Set a table of your own.")
    if not old.table.is_over:
        raise Refusal("hand_in_progress", "A rematch must wait until this game is over.")
    host, asked = old.table.setup.host, lobby.again(old.table)
    # Those who sat down last time have shown that they want this host's invitations.
    strangers = set(asked.players) - {seat.player for seat in old.table.seats}
    with inviting(services, host, strangers) as check_invitations:
        # Once the rematch's id is stored, the old game's view shows it. So check everything first.
        new_id = services.game_metadata.rematch(game_id)
        if not new_id or (renew and _has_fallen_through(services, new_id, asked)):
            people = services.players.accounts([host, *filter(None, asked.players)])
            if any(account.is_erased for account in people.values()):
                raise Refusal(
                    "forbidden", "This game's host or one of its players has left for good."
                )
            check_invitations()
            check_may_set_a_table(services, caller)
            new_id = services.game_metadata.set_rematch(game_id, services.games.new_id(), new_id)
            bill_for_bots(services, caller, new_id)
        game = services.games.ensure(new_id, host, asked, services.games.labels(game_id))
    if not may_see(caller, game):
        raise Refusal("forbidden", "You no longer have a seat in this game's rematch.")
    return live_view(services, caller, game)


def _has_fallen_through(services: Services, rematch: str, asked: lobby.NewGame) -> bool:
    try:
        table = services.games.load(rematch).table
    except NotFound:
        # Its id is stored before it is created.
        return False
    kept = {seat.player or seat.reserved_for for seat in table.seats}
    return table.status == "cancelled" or not kept.issuperset(filter(None, asked.players))


def change_labels(
    services: Services, caller: Caller, game_id: str, **changes: str | None
) -> GameView:
    game = services.games.load(game_id)
    admit(caller, game, services)
    if not (caller.is_operator or caller.name == game.table.setup.host):
        raise Refusal("forbidden", "Only the host may change a table's name or series.")
    services.games.change_labels(game, **changes)
    return live_view(services, caller, game)


def call_off(services: Services, caller: Caller, game_id: str) -> GameView:
    host = None if caller.is_operator else caller.as_host()
    if tournament := directing.directed_by(services, caller, game_id):
        directing.stop_game(services, tournament, game_id)
        return live_view(services, caller, load_game(services, game_id))
    return _change(services, caller, game_id, lambda game: lobby.call_off(game.state, host))


def take_seat(
    services: Services, caller: Caller, game_id: str, asked: NewSeat, key: str | None
) -> GameView:
    who = caller.as_player() if asked.bot is UNSET else caller.as_host()

    chosen = None if asked.seat is UNSET else asked.seat

    def sit(game: RecordedGame) -> Outcome:
        if asked.bot is not UNSET:
            return lobby.seat_bot(game.state, who, asked.bot, chosen)
        outcome = lobby.sit(game.state, who, asked.sealed or asked.entropy or "", chosen)
        if who != game.table.setup.host and not tournament_of(game_id):
            check_room_for_a_game(services, caller)
        if is_match(game.table):
            matches.check_in(services, who)
        return outcome

    matches.free_those_gone(services, load_game(services, game_id))
    request = request_key(who, "games.take_seat", key, asked)
    return _change(services, caller, game_id, sit, request, asked.invite or caller.invite)


def leave_seat(services: Services, caller: Caller, game_id: str, key: str | None) -> GameView:
    player = caller.as_player()
    request = request_key(player, "games.leave_seat", key, None)
    return _unseat(services, caller, game_id, request, lambda state: lobby.leave(state, player))


def free_seat(
    services: Services, caller: Caller, game_id: str, seat: int, key: str | None
) -> GameView:
    host = caller.name
    request = request_key(host, "games.free_seat", key, seat)
    return _unseat(services, caller, game_id, request, lambda state: lobby.free(state, host, seat))


def _unseat(
    services: Services,
    caller: Caller,
    game_id: str,
    request: RequestKey | None,
    change: Callable[[State], Outcome],
) -> GameView:
    def within_the_quota(game: RecordedGame) -> Outcome:
        outcome = change(game.state)
        if game.seq >= LOBBY_EVENTS:
            raise Refusal("quota_reached", "Seats here have changed hands too often.")
        return outcome

    return _change(services, caller, game_id, within_the_quota, request)


def _change(
    services: Services,
    caller: Caller,
    game_id: str,
    change: Callable[[RecordedGame], Outcome],
    request: RequestKey | None = None,
    invite: str | None = None,
) -> GameView:
    """A game's tournament acts first, so that nobody sits at a table that it is due to cancel. It
    acts again afterwards, so that the reply shows what the change has led to."""
    attend_early(services, game_id)
    game = write_game(services, caller, game_id, change, request, invite).head
    if tournament_of(game_id):
        attend_early(services, game_id)
        game = load_game(services, game_id)
    return live_view(services, caller, game)
