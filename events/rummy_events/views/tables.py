"""A game at one event, as a client draws it. Each function adds to the public table."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from rummy_events.chain import clock
from rummy_events.chain.fold import Game
from rummy_game.cards import in_order
from rummy_game.moves.going_down import MeetContract
from rummy_game.rulesets import rules_of
from rummy_game.view import view_of

Picture: TypeAlias = dict[str, Any]
Names: TypeAlias = Mapping[str | None, str]


def seen_from(game: Game, seat: int | None, names: Names) -> Picture:
    """What that seat sees; with no seat, what a spectator sees."""
    picture = _public(game, names)
    if seat is not None:
        view = view_of(game.state, seat)
        legal = [] if game.table.seats[seat].resigned else view.legal()
        picture["you"] = {"seat": seat, "cards": view.cards, "legal": legal}
    return picture


def face_up(game: Game, names: Names) -> Picture:
    """Every card shown. Only for a hand that has since finished."""
    picture = _public(game, names)
    for seat, cards in zip(picture["seats"], game.state.hidden.hands, strict=True):
        seat["cards"] = in_order(cards)
    picture["stock"] = game.state.hidden.stock
    return picture


def _public(game: Game, names: Names) -> Picture:
    table, setup = game.table, game.table.setup
    going_down = rules_of(setup).move(MeetContract)
    return {
        "id": table.id,
        "seq": game.seq,
        "status": table.status,
        "ruleset": setup.ruleset,
        "revision": setup.revision,
        "options": setup.options,
        "practice": setup.practice,
        "commitment": setup.commitment,
        "visibility": setup.visibility,
        "host": setup.host,
        "turn_seconds": setup.turn_seconds,
        "hints": table.allows_hints,
        "hand": table.hand,
        "contract": going_down and going_down.contract(table),
        "dealer": table.dealer,
        "turn": table.now.turn,
        "to_act": table.now.to_act,
        "phase": table.now.phase,
        "deadline": clock.deadline(game),
        "expires_at": clock.expires_at(game),
        "seats": [
            {
                "seat": number,
                "player": seat.player,
                "name": names.get(seat.player),
                "bot": seat.bot,
                "resigned": seat.resigned,
                "card_count": seat.card_count,
                "picked_up": seat.picked_up,
                "down": seat.is_down,
                "buys": seat.buys,
                "score": seat.score,
                "hand_points": seat.hand_points,
            }
            for number, seat in enumerate(table.seats)
        ],
        "stock_count": table.stock_count,
        "discard_pile": table.discard_pile,
        "melds": table.melds,
        "you": None,
        "winners": table.winners,
    }
