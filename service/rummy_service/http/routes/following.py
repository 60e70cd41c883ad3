"""Reading a game, at once or as it goes on."""

from itertools import chain
from typing import Any

from flask import Blueprint, Response, request
from werkzeug.wsgi import ClosingIterator

from rummy_events import times
from rummy_events.chain.fold import Game
from rummy_service.access import limits
from rummy_service.access.callers import Caller
from rummy_service.access.tickets import VALID_SECONDS
from rummy_service.actions.viewing import live_view, past_view
from rummy_service.http import auth, guards
from rummy_service.http.messages import Reply, listing, query, reply
from rummy_service.http.schemas.queries import EVENTS_PAGE, STREAM_QUERY, VIEW_QUERY
from rummy_service.wiring import parts

routes = Blueprint("follow", __name__, url_prefix="/v1/games/<game_id>")


@routes.get("")
def get_game(game_id: str) -> Response:
    who = auth.caller()
    if not request.query_string:
        return reply(live_view(auth.watch(who, game_id), who.player))
    asked = query(VIEW_QUERY)
    game = _awaited(who, game_id, asked)
    if asked["at"] is None and asked["seat"] is None:
        return reply(live_view(game, who.player))
    guards.spend(limits.HISTORY)
    return reply(past_view(game, who.player, asked["at"] or game.seq, asked["seat"]))


@routes.get("/events")
def list_events(game_id: str) -> Response:
    who = auth.caller()
    page = query(EVENTS_PAGE)
    page["after"] = max(page.get("after", 0), page["cursor"])
    game = _awaited(who, game_id, page)
    records = parts().ledger.read(game, page["after"], page["limit"])
    seat = game.table.seat_of(who.player)
    following = records[-1].seq if records and records[-1].seq < game.seq else None
    return listing([record.seen_by(seat) for record in records], following)


@routes.post("/tickets")
def create_ticket(game_id: str) -> Response:
    who = auth.signed_in()
    ticket = parts().tickets.issue(who, auth.watch(who, game_id).id)
    return reply({"ticket": ticket, "expires_at": times.later(times.now(), VALID_SECONDS)}, 201)


@routes.get("/stream")
def stream_events(game_id: str) -> Response:
    ticket = request.args.get("ticket")
    who = auth.caller() if ticket is None else parts().tickets.holder(ticket, game_id)
    parts().players.check_current(who)
    resume = request.headers.get("Last-Event-ID", "").strip()
    asked = STREAM_QUERY.load({"Last-Event-ID": resume}) if resume else query(STREAM_QUERY)
    after = asked.get("last_event_id", asked["after"])
    game = auth.watch(who, game_id)
    if game.table.is_over and after >= game.seq:
        # This is what tells an EventSource to stop reconnecting.
        return Reply(b"", 204, "text/event-stream")
    messages = parts().following.stream(auth.viewer(who), game_id, after)
    # The first message is taken now, while a refusal can still be a problem document.
    body = ClosingIterator(chain([next(messages)], messages), messages.close)
    response = Reply(body, 200, "text/event-stream")
    response.headers["X-Accel-Buffering"] = "no"
    return response


def _awaited(who: Caller, game_id: str, asked: dict[str, Any]) -> Game:
    game = auth.watch(who, game_id)
    return parts().following.long_poll(
        auth.viewer(who), game, asked.get("after", game.seq), asked["wait"]
    )
