"""A game's past: its finished hands, its refusals, its export, and the keys that vouch for it."""

from collections.abc import Iterator
from itertools import islice

from flask import Blueprint, Response

from rummy_events.chain.export import FILE_FORMAT
from rummy_events.chain.fold import Game, Step
from rummy_events.views.hands import finished_hands
from rummy_game.refusals import Refusal
from rummy_service.access import limits
from rummy_service.http import auth, guards
from rummy_service.http.messages import listing, page_of, query, reply
from rummy_service.http.schemas.queries import PAGE, SHORT_PAGE
from rummy_service.wiring import parts

routes = Blueprint("records", __name__, url_prefix="/v1")


@routes.get("/games/<game_id>/hands")
def list_hands(game_id: str) -> Response:
    who = auth.caller()
    page = query(SHORT_PAGE)
    finished = auth.watch(who, game_id).table.hands_finished
    end = min(page["cursor"] + page["limit"], finished)
    hands = islice(finished_hands(_history(game_id)), page["cursor"], end)
    return listing([hand.record() for hand in hands], end if end < finished else None)


@routes.get("/games/<game_id>/hands/<int:hand>")
def get_hand(game_id: str, hand: int) -> Response:
    game = auth.watch(auth.caller(), game_id)
    if not 1 <= hand <= game.table.hand:
        raise Refusal("not_found", f"That hand was not dealt. This game has {game.table.hand}.")
    check_finished(game, hand)
    hands = finished_hands(_history(game_id))
    return reply(next(islice(hands, hand - 1, None)).record())


@routes.get("/games/<game_id>/refusals")
def list_refusals(game_id: str) -> Response:
    who = auth.caller()
    page = query(PAGE)
    game = auth.watch(who, game_id)
    return page_of(parts().refusals.seen_by(game.table, game.table.seat_of(who.player)), **page)


@routes.get("/games/<game_id>/export")
def export_game(game_id: str) -> Response:
    game = auth.watch(auth.caller(), game_id)
    events = [step.record.seen_by(None) for step in islice(_history(game_id), game.seq)]
    if events[-1]["hash"] != game.hash:
        raise Refusal("stale_view", "The store changed while the game was read. Ask again.")
    response = reply(
        {"format": FILE_FORMAT, "events": events, "receipt": parts().signer.sign(game)}
    )
    response.headers.set("Content-Disposition", "attachment", filename=f"rummy-{game.id}.json")
    return response


@routes.get("/keys")
def list_keys() -> Response:
    current = parts().signer.public_key
    return page_of([{"key": key, "current": key == current} for key in parts().keys], **query(PAGE))


def check_finished(game: Game, hand: int) -> None:
    if hand > game.table.hands_finished:
        raise Refusal("hand_in_progress", f"Hand {hand} is still being played. Wait for its end.")


def _history(game_id: str) -> Iterator[Step]:
    guards.spend(limits.HISTORY)
    return parts().ledger.history(game_id)
