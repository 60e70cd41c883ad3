"""Replays and their frames."""

from rummy_proof.views.hands import Frame
from rummy_service.access.caller import Caller
from rummy_service.actions import replays
from rummy_service.actions.pages import Page
from rummy_service.actions.replays import ReplayView
from rummy_service.http import uploads
from rummy_service.http.auth import SIGNED_IN
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, INVITE, SHARE, idempotency_key
from rummy_service.http.routing import Answer, Body, Query, Route
from rummy_service.http.schemas import bodies, queries
from rummy_service.wiring import Services


@Route(
    "POST /v1/replays",
    SIGNED_IN,
    Answer(
        "The replay. Poll its `Location` until it is `done`.", 202, location="/v1/replays/{.id}"
    ),
    body=Body(bodies.ReplayRequest, load=None),
    parameters=[INVITE, SHARE, IDEMPOTENCY_KEY],
    problems=[404, 409],
)
def create_replay(services: Services, caller: Caller) -> ReplayView:
    """Replay a stored game or an export

    A worker checks the game and builds its frames. Only you can read the replay, and it expires
    after an hour. The body may hold 64 MiB, and may also be the export file itself.
    """
    return replays.create_replay(services, caller, uploads.size(), uploads.read, idempotency_key())


@Route("GET /v1/replays/<replay_id>", SIGNED_IN, Answer("Its progress, and in the end its report."))
def get_replay(services: Services, caller: Caller, replay_id: str) -> ReplayView:
    """Read a replay"""
    return replays.get_replay(services, caller, replay_id)


@Route(
    "GET /v1/replays/<replay_id>/frames",
    SIGNED_IN,
    Answer("A page of frames."),
    query=queries.FramesPage(),
    problems=[409],
)
def list_frames(services: Services, caller: Caller, replay_id: str, query: Query) -> Page[Frame]:
    """List a replay's frames

    There is a frame for each event of each finished hand that the audit accepted. Until the replay
    is `done`, this gives `not_ready`.
    """
    return replays.list_frames(services, caller, replay_id, **query)
