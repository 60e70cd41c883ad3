import secrets
from itertools import islice
from typing import Any

import gevent
from flask import Blueprint, Response
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException

from rummy_events import times
from rummy_events.cases.evidence import Evidence
from rummy_events.cases.replays import KEPT_SECONDS, Replay, Request, pack
from rummy_events.chain.export import MAX_UPLOAD_BYTES, Unreadable, read_export
from rummy_game.refusals import Refusal, invalid
from rummy_service.access import limits
from rummy_service.access.callers import Caller
from rummy_service.actions.evidence import gather
from rummy_service.http import auth, guards
from rummy_service.http.messages import body_bytes, listing, parse, query, reply
from rummy_service.http.schemas.bodies import REPLAY_REQUEST
from rummy_service.http.schemas.queries import FRAMES_PAGE
from rummy_service.wiring import parts

routes = Blueprint("replays", __name__, url_prefix="/v1/replays")


@routes.post("")
def create_replay() -> Response:
    who = auth.signed_in()
    guards.spend(limits.JOBS)
    text = body_bytes(MAX_UPLOAD_BYTES)
    guards.spend(limits.UPLOADS, len(text) // 2**20)
    # Reading a long upload takes seconds. In a thread, it lets other requests through meanwhile.
    asked = gevent.get_hub().threadpool.apply(_read, (text,))
    if isinstance(asked, Exception):
        raise asked
    upload = asked.pop("export", b"")
    game, evidence = (None, Evidence(parts().keys)) if upload else gather(who, asked["game"])
    seats = game.table.setup.seats if game else asked.get("seats")
    if seats and asked.get("review", 0) >= seats:
        raise invalid("review", f"The seats are 0 to {seats - 1}.")
    expires_at = times.later(times.now(), KEPT_SECONDS)
    request = Request(who.name, asked["game"], expires_at, evidence, asked.get("review"))
    replay = Replay(secrets.token_hex(12), request, None)
    with parts().tasks.submitting("replay", replay.id):
        parts().tasks.replays.open(replay.id, request, upload)
    return reply(_shown(replay), 202, location=f"/v1/replays/{replay.id}")


@routes.get("/<replay_id>")
def get_replay(replay_id: str) -> Response:
    return reply(_shown(_own(auth.signed_in(), replay_id)))


@routes.get("/<replay_id>/frames")
def list_frames(replay_id: str) -> Response:
    who = auth.signed_in()
    page = query(FRAMES_PAGE)
    guards.spend(limits.HISTORY)
    result = _own(who, replay_id).result
    if result is None:
        raise Refusal("not_ready", "The replay is still being built. Wait until it is `done`.")
    hands = [each for each in result.get("hands", ()) if page["hand"] in (None, each["hand"])]
    if page["hand"] and not hands:
        raise Refusal("not_found", "This replay has no such hand. Only checked hands have frames.")
    frames = (
        frame
        for hand in hands
        if hand["last_seq"] > page["cursor"]
        for frame in parts().tasks.replays.frames(replay_id, hand["hand"])
        if frame["seq"] > page["cursor"]
    )
    items = list(islice(frames, page["limit"]))
    is_last = not items or items[-1]["seq"] == hands[-1]["last_seq"]
    return listing(items, None if is_last else items[-1]["seq"])


def _read(text: bytes) -> dict[str, Any] | Exception:
    """A refusal is returned, because gevent would log one that is raised in its thread."""
    try:
        asked: dict[str, Any] = REPLAY_REQUEST.load(parse(text))
        if "export" in asked:
            export = read_export(asked["export"])
            seats = getattr(export.records[0].event, "seats", None) if export.records else None
            asked.update(game=export.game, seats=seats, export=pack(asked["export"]))
    except Unreadable as error:
        return invalid("export", f"Cannot be read: {error}.")
    except (HTTPException, ValidationError) as error:
        return error
    return asked


def _own(who: Caller, replay_id: str) -> Replay:
    replay = parts().tasks.replays.find(replay_id)
    if replay is None or replay.request.owner != who.name:
        raise Refusal("not_found", "You have no such replay. Each expires after an hour.")
    return replay


def _shown(replay: Replay) -> dict[str, Any]:
    return {
        "id": replay.id,
        "game": replay.request.game,
        "expires_at": replay.request.expires_at,
        **parts().tasks.describe("replay", replay.id, replay.result),
    }
