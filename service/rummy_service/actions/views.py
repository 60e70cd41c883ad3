"""A game as it is shown to one caller."""

from contextlib import suppress
from operator import attrgetter
from typing import Final, Literal, TypeAlias

from msgspec import UNSET
from msgspec.structs import replace

from rummy_events.games import due_actions
from rummy_events.store.errors import ArchiveUnavailable
from rummy_game.results import Result
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.views.receipts import ReceiptView
from rummy_proof.views.tables import GameView, Names, face_up, seen_from
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.wiring import Services
from rummy_tournament.ids import tournament_of

SeatOrAll: TypeAlias = int | Literal["all"]

_RATINGS_TIMEOUT_SECONDS: Final = 0.5


def live_view(services: Services, caller: Caller, game: RecordedGame) -> GameView:
    """The caller's current view. `game` must come from the store, since its head gets signed."""
    table, people = game.table, (seat.player for seat in game.table.seats)
    names, stored = services.players.names_and(
        people, *services.game_metadata.keys_for_a_view(game.id)
    )
    labels, rematch = services.game_metadata.for_a_view(game.id, stored)
    outages = services.uptime.latest
    seat = table.seat_of(caller.player)
    view = services.throttle.compute(seen_from, due_actions.renewed(game, outages), seat, names)
    if (own := services.store.time_of(game)).lead:
        due = due_actions.waits_until(game, outages)
        view = replace(
            view,
            deadline=own.on_the_wall(view.deadline),
            expires_at=view.expires_at and due,
            stops_at=view.stops_at and due,
        )
    if view.expires_at or view.stops_at:
        view = _by_its_tournament(services, game, view)
    return replace(
        _as_it_counts(services, game, view) if table.is_over else view,
        name=labels.name,
        series=labels.series,
        rematch=rematch,
        tournament=tournament_of(game.id),
        receipt=ReceiptView.of(services.receipt_signer.sign(game)),
        invite=game.state.hidden.invite if caller.name == table.setup.host else UNSET,
    )


def past_view(
    services: Services, caller: Caller, head: RecordedGame, at: int, seat: SeatOrAll | None
) -> GameView:
    """The view just after event `at`, from `seat` or else the caller's seat. It has no receipt."""
    services.throttle.cpu.check(caller)
    services.limiter.spend(HISTORY, caller)
    if at > head.seq:
        raise invalid("at", f"The game has only {head.seq} events.")
    if isinstance(seat, int) and seat >= len(head.table.seats):
        raise invalid("seat", f"The seats are 0 to {len(head.table.seats) - 1}.")
    steps = services.games.history_around(head, attrgetter("seq"), at, at)
    then = head if at == head.seq else next(x.after for x in steps if x.record.seq == at)
    own = then.table.seat_of(caller.player)
    if seat not in (None, own) and then.table.hand > head.table.hands_finished:
        raise Refusal(
            "forbidden", "That hand is still being played: only your own cards are shown."
        )
    if seat == "all":
        return face_up(then, _names(services, then))
    return services.throttle.compute(
        seen_from, then, own if seat is None else seat, _names(services, then)
    )


def _by_its_tournament(services: Services, game: RecordedGame, view: GameView) -> GameView:
    """A tournament waits less long than a game does for people to sit down or to return."""
    state = services.tournaments.hosting(game.id)
    if not (state and (when := services.tournament_runner.closes_at(state, game))):
        return view
    return replace(view, expires_at=view.expires_at and when, stops_at=view.stops_at and when)


def _as_it_counts(services: Services, game: RecordedGame, view: GameView) -> GameView:
    """Add an ended game's ruling and its changes of rating."""
    changes, number = {}, 0
    if rulings := services.rulings.of(game):
        number, effect = rulings[-1].seq, rulings[-1].event.effect
        winners = Result.of(game.table).ruled(effect).winners
        view = replace(view, ruled=effect, ruled_winners=winners)
    # A game in Redis must be shown even while the archive is down.
    with suppress(ArchiveUnavailable):
        changes = services.ratings.changes(game, number, _RATINGS_TIMEOUT_SECONDS)
    seats = [replace(each, rating_change=changes.get(each.player or "")) for each in view.seats]
    return replace(view, seats=seats)


def _names(services: Services, game: RecordedGame) -> Names:
    return services.players.names(seat.player for seat in game.table.seats)
