"""Who may see which games and tournaments. To anybody else, a private one does not exist."""

from rummy_events.store.errors import NotFound
from rummy_events.wiring import Stores
from rummy_proof.chain.fold import RecordedGame
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller, same_secret
from rummy_tournament.state import Tournament


def is_member(caller: Caller, game: RecordedGame) -> bool:
    table = game.table
    return caller.name == table.setup.host or table.seat_of(caller.player) is not None


def may_see(caller: Caller, game: RecordedGame) -> bool:
    table = game.table
    return (
        table.setup.visibility == "public"
        or caller.is_operator
        or is_member(caller, game)
        or any(caller.name == seat.reserved_for for seat in table.seats)
    )


def admit(caller: Caller, game: RecordedGame, stores: Stores, invite: str | None = None) -> None:
    """Check that the caller may act on a game.

    Those who may only watch get `forbidden`. Other outsiders get `not_found`.
    """
    if not (may_see(caller, game) or _opens(invite, game)):
        if _is_shared(caller, game, stores):
            raise Refusal("forbidden", "A share lets you watch this game, and nothing more.")
        if _sees_its_tournament(caller, game, stores, invite):
            raise Refusal("forbidden", "This is a tournament's table, and you have no seat at it.")
        raise NotFound("game")


def admit_to_watch(caller: Caller, game: RecordedGame, stores: Stores) -> None:
    """Check that the caller may watch a game. An invite allows that only until the game starts."""
    if may_see(caller, game) or _is_shared(caller, game, stores):
        return
    if _sees_its_tournament(caller, game, stores):
        return
    if not _opens(caller.invite, game):
        raise NotFound("game")
    if game.table.hand:
        raise Refusal("game_full", "Every seat is taken, and the game has started without you.")


def admit_to_tournament(
    caller: Caller,
    state: Tournament,
    stores: Stores,
    invite: str | None = None,
    *,
    to_enter: bool = False,
) -> None:
    """A player who was withdrawn before the start may watch, but needs the invite to enter."""
    if not _sees_tournament(caller, state, stores, invite):
        raise NotFound("tournament")
    if to_enter and not (
        caller.name in state.members or _is_open_to(caller, state, stores, invite)
    ):
        raise Refusal("forbidden", "To enter again you need the tournament's invite.")


def _sees_tournament(caller: Caller, state: Tournament, stores: Stores, invite: str | None) -> bool:
    return (
        caller.is_operator
        or caller.name == state.terms.director
        or caller.name in state.proposals
        or _is_open_to(caller, state, stores, invite)
        or state.entry_of(caller.name) is not None
    )


def _is_open_to(caller: Caller, state: Tournament, stores: Stores, invite: str | None) -> bool:
    if state.terms.visibility == "public":
        return True
    given = (invite or caller.invite or "").strip()
    return bool(given) and same_secret(given, stores.tournaments.labels(state.id).invite)


def _sees_its_tournament(
    caller: Caller, game: RecordedGame, stores: Stores, invite: str | None = None
) -> bool:
    state = stores.tournaments.hosting(game.id)
    return state is not None and _sees_tournament(caller, state, stores, invite)


def _opens(invite: str | None, game: RecordedGame) -> bool:
    return bool(invite and same_secret(invite.strip(), game.state.hidden.invite))


def _is_shared(caller: Caller, game: RecordedGame, stores: Stores) -> bool:
    """A share is valid only while its maker is the game's host or has a seat in it."""
    share = stores.game_metadata.share(game.id, caller.share) if caller.share else None
    return share is not None and is_member(Caller(share.by), game)
