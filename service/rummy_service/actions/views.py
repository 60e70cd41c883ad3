"""A game as it is shown to one caller."""

from operator import attrgetter
from typing import Literal, TypeAlias

from msgspec import UNSET
from msgspec.structs import replace

from rummy_events.ledger import duties
from rummy_game.refusals import Refusal, invalid
from rummy_proof.chain.fold import Game
from rummy_proof.views.receipts import ReceiptView
from rummy_proof.views.tables import GameView, Names, face_up, seen_from
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.wiring import Parts

SeatOrAll: TypeAlias = int | Literal["all"]


def live_view(parts: Parts, caller: Caller, game: Game) -> GameView:
    """`game` must come from the store, since its head gets signed."""
    table, people = game.table, (seat.player for seat in game.table.seats)
    names, stored = parts.players.names_and(people, *parts.papers.keys_for_a_view(game.id))
    words, rematch = parts.papers.for_a_view(game.id, stored)
    outages = parts.ledger.uptime.latest
    seat = table.seat_of(caller.player)
    view = parts.effort.compute(seen_from, duties.renewed(game, outages), seat, names)
    if (own := parts.ledger.time_of(game)).lead:
        due = duties.waits_until(game, outages)
        view = replace(
            view,
            deadline=own.on_the_wall(view.deadline),
            expires_at=view.expires_at and due,
            stops_at=view.stops_at and due,
        )
    return replace(
        view,
        name=words.name,
        series=words.series,
        rematch=rematch,
        receipt=ReceiptView.of(parts.notary.sign(game)),
        invite=game.state.hidden.invite if caller.name == table.setup.host else UNSET,
    )


def past_view(
    parts: Parts, caller: Caller, head: Game, at: int, seat: SeatOrAll | None
) -> GameView:
    """The view just after event `at`, from `seat` or else from the caller's own. Never signed."""
    parts.effort.cpu.check(caller)
    parts.limiter.spend(HISTORY, caller)
    if at > head.seq:
        raise invalid("at", f"The game has only {head.seq} events.")
    if isinstance(seat, int) and seat >= len(head.table.seats):
        raise invalid("seat", f"The seats are 0 to {len(head.table.seats) - 1}.")
    steps = parts.ledger.around(head, attrgetter("seq"), at, at)
    then = head if at == head.seq else next(x.after for x in steps if x.record.seq == at)
    own = then.table.seat_of(caller.player)
    if seat not in (None, own) and then.table.hand > head.table.hands_finished:
        raise Refusal(
            "forbidden", "That hand is still being played: only your own cards are shown."
        )
    if seat == "all":
        return face_up(then, _names(parts, then))
    return parts.effort.compute(seen_from, then, own if seat is None else seat, _names(parts, then))


def _names(parts: Parts, game: Game) -> Names:
    return parts.players.names(seat.player for seat in game.table.seats)
