"""A game as the API shows it to one caller."""

from typing import Literal

from rummy_events.chain.fold import Game
from rummy_events.views.tables import Names, Picture, face_up, seen_from
from rummy_game.refusals import Refusal, invalid
from rummy_service.wiring import parts


def live_view(game: Game, player: str | None) -> Picture:
    """`game` must come from the store, since its head gets signed."""
    view = seen_from(game, game.table.seat_of(player), _names(game))
    view["receipt"] = parts().signer.sign(game)
    if player == game.table.setup.host:
        view["invite"] = game.state.hidden.invite
    return view


def past_view(
    head: Game, player: str | None, at: int, seat: int | Literal["all"] | None
) -> Picture:
    """The view just after event `at`, from `seat` or else from the caller's own. Never signed."""
    if at > head.seq:
        raise invalid("at", f"The game has only {head.seq} events.")
    if isinstance(seat, int) and seat >= len(head.table.seats):
        raise invalid("seat", f"The seats are 0 to {len(head.table.seats) - 1}.")
    then = next(step.after for step in parts().ledger.history(head.id) if step.record.seq == at)
    own = then.table.seat_of(player)
    if seat not in (None, own) and then.table.hand > head.table.hands_finished:
        raise Refusal(
            "forbidden", "That hand is still being played: only your own cards are shown."
        )
    if seat == "all":
        return face_up(then, _names(then))
    return seen_from(then, own if seat is None else seat, _names(then))


def _names(game: Game) -> Names:
    return parts().players.names(seat.player for seat in game.table.seats)
