"""A game as the API shows it: the public table, plus the caller's own view and nothing else."""

from collections.abc import Mapping
from typing import Any

from rummy_events.game import Game
from rummy_game.dealer import view_of
from rummy_game.table import Table
from rummy_game.views import View
from rummy_service.wiring import parts


def live_view(game: Game, player: str | None) -> dict[str, Any]:
    """`game` must come from the store, since its head gets signed."""
    table = game.table
    seat = table.seat_of(player)
    names = parts().players.names(each.player for each in table.seats)
    shown = {
        **_table(table, names),
        "seq": game.seq,
        "deadline": game.deadline,
        "you": None if seat is None else _you(view_of(game.state, seat)),
        "receipt": parts().signer.sign(game),
    }
    if player == table.setup.host:
        shown["invite"] = game.state.hidden.invite
    return shown


def _table(table: Table, names: Mapping[str | None, str]) -> dict[str, Any]:
    setup = table.setup
    return {
        "id": table.id,
        "status": table.status,
        "ruleset": setup.ruleset,
        "revision": setup.revision,
        "options": setup.options,
        "practice": setup.practice,
        "commitment": setup.commitment,
        "visibility": setup.visibility,
        "host": setup.host,
        "turn_seconds": setup.turn_seconds,
        "hand": table.hand,
        "dealer": table.dealer,
        "turn": table.now.turn,
        "to_act": table.now.to_act,
        "phase": table.now.phase,
        "seats": [
            {
                "seat": number,
                "player": seat.player,
                "name": names.get(seat.player),
                "bot": seat.bot,
                "resigned": seat.resigned,
                "card_count": seat.card_count,
                "picked_up": seat.picked_up,
                "score": seat.score,
                "hand_points": seat.hand_points,
            }
            for number, seat in enumerate(table.seats)
        ],
        "stock_count": table.stock_count,
        "discard_pile": table.discard_pile,
        "melds": table.melds,
        "winners": table.winners,
    }


def _you(view: View) -> dict[str, Any]:
    resigned = view.table.seats[view.seat].resigned
    return {"seat": view.seat, "cards": view.cards, "legal": [] if resigned else view.legal()}
