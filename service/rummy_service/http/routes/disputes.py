from typing import Any

from flask import Blueprint, Response

from rummy_events import times
from rummy_events.cases.disputes import Claim, Dispute, Ruling, new_id
from rummy_events.chain.records import GENESIS
from rummy_game import lobby
from rummy_game.refusals import Refusal, invalid
from rummy_service.access.callers import Caller
from rummy_service.access.limits import DISPUTES_A_GAME, JOBS
from rummy_service.actions.evidence import gather
from rummy_service.http import auth, guards
from rummy_service.http.messages import body, listing, page_of, query, reply
from rummy_service.http.routes.records import check_finished
from rummy_service.http.schemas.bodies import DISPUTE_REQUEST, RULING_REQUEST
from rummy_service.http.schemas.queries import DISPUTES_PAGE, SHORT_PAGE
from rummy_service.wiring import parts

routes = Blueprint("disputes", __name__, url_prefix="/v1")


@routes.post("/games/<game_id>/disputes")
def open_dispute(game_id: str) -> Response:
    who = auth.signed_in()
    asked = DISPUTE_REQUEST.load(body())
    guards.spend(JOBS)
    game, evidence = gather(who, game_id)
    if game and not who.is_operator:
        lobby.own_seat(game.table, who.player)
    # Of a damaged game the server cannot tell which hands were played.
    if game and not evidence.damage:
        if asked["hand"] > game.table.hand:
            raise invalid("hand", f"That hand was not dealt. This game has {game.table.hand}.")
        check_finished(game, asked["hand"])
    disputes = parts().tasks.disputes
    opened = sum(each.claim.player == who.player for each in disputes.of_game(game_id))
    if parts().limiter.is_on and opened >= DISPUTES_A_GAME:
        raise Refusal("quota_reached", f"You may open {DISPUTES_A_GAME} disputes about one game.")
    claim = Claim(
        at=times.now(),
        game=game_id,
        seq=game.seq if game else 0,
        hash=game.hash if game else GENESIS,
        hand=asked["hand"],
        player=who.player,
        players=[seat.player for seat in game.table.seats if seat.player] if game else [],
        text=asked["claim"],
        receipts=asked["receipts"],
        evidence=evidence,
    )
    dispute = Dispute(new_id(), claim, None, [])
    with parts().tasks.submitting("dispute", dispute.id):
        disputes.open(dispute.id, claim)
    return reply(_shown(dispute), 202, location=f"/v1/disputes/{dispute.id}")


@routes.get("/games/<game_id>/disputes")
def list_game_disputes(game_id: str) -> Response:
    who = auth.signed_in()
    page = query(SHORT_PAGE)
    disputes = [each for each in parts().tasks.disputes.of_game(game_id) if _may_read(who, each)]
    if not disputes:
        auth.watch(who, game_id)
    return page_of(list(map(_shown, disputes)), **page)


@routes.get("/disputes")
def list_disputes() -> Response:
    auth.operator()
    page = query(DISPUTES_PAGE)
    disputes, following = parts().tasks.disputes.queue(
        ruled=page["ruled"], after=page["cursor"], count=page["limit"]
    )
    return listing(list(map(_shown, disputes)), following)


@routes.get("/disputes/<dispute_id>")
def get_dispute(dispute_id: str) -> Response:
    return reply(_shown(_find(auth.signed_in(), dispute_id)))


@routes.post("/disputes/<dispute_id>/ruling")
def rule_on_dispute(dispute_id: str) -> Response:
    who = auth.operator()
    ruling = Ruling(times.now(), **RULING_REQUEST.load(body()))
    parts().tasks.disputes.rule(_find(who, dispute_id), ruling)
    return reply(_shown(_find(who, dispute_id)))


def _may_read(who: Caller, dispute: Dispute) -> bool:
    return who.is_operator or who.player in dispute.claim.players


def _find(who: Caller, dispute_id: str) -> Dispute:
    dispute = parts().tasks.disputes.find(dispute_id)
    if dispute is None or not _may_read(who, dispute):
        raise Refusal("not_found", "There is no such dispute about a game of yours.")
    return dispute


def _shown(dispute: Dispute) -> dict[str, Any]:
    claim = dispute.claim
    return {
        "id": dispute.id,
        "at": claim.at,
        "game": claim.game,
        "seq": claim.seq,
        "hash": claim.hash,
        "hand": claim.hand,
        "player": claim.player,
        "claim": claim.text,
        **parts().tasks.describe("dispute", dispute.id, dispute.result),
        "rulings": dispute.rulings,
    }
