"""The body of a request for a replay, which may hold a whole export."""

from typing import Final

from flask import request

from rummy_proof.chain.export import MAX_UPLOAD_BYTES
from rummy_proof.json_stream import read_around
from rummy_proof.json_text import NotJson
from rummy_service.actions.replays import NewReplay
from rummy_service.actions.uploads import Intake
from rummy_service.http.messages import body_pieces, body_size, not_json
from rummy_service.http.schemas.bodies import ReplayRequest

_REQUEST: Final = ReplayRequest()
_EVENTS: Final = (("events",), ("export", "events"))


def size() -> int | None:
    """The body's declared length, if it has one. A length over the limit is refused."""
    body_size(MAX_UPLOAD_BYTES)
    return request.content_length


def read(intake: Intake) -> NewReplay:
    try:
        pieces = intake.receiving(body_pieces(MAX_UPLOAD_BYTES))
        asked = _REQUEST.load(read_around(pieces, _EVENTS, intake.take))
    except NotJson as error:
        raise not_json(error) from None
    if "game" in asked:
        return NewReplay(asked["game"], asked.get("review"))
    upload = intake.finish(asked["export"])
    return NewReplay(intake.game, asked.get("review"), upload)
