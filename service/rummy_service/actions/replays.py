"""Replaying a stored game or an uploaded export, frame by frame."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Final, NamedTuple

from msgspec import UNSET, Struct, UnsetType

from rummy_events import ids
from rummy_events.audits.evidence import Evidence
from rummy_events.audits.replays import (
    KEPT_SECONDS,
    Replay,
    ReplayHand,
    ReplayResult,
    Request,
    Upload,
)
from rummy_events.store.redis.idempotency import RequestKey
from rummy_proof import times
from rummy_proof.audit.report import Report
from rummy_proof.chain.wire import Moment
from rummy_proof.json_stream import MAX_VALUE
from rummy_proof.views.hands import Frame
from rummy_proof.views.review import Review
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.limits import BYTES_A_FRAME, HISTORY, KEPT, REPLAYS, UPLOADED
from rummy_service.actions.evidence import gather_for_replay
from rummy_service.actions.games import request_key
from rummy_service.actions.pages import Page
from rummy_service.actions.quotas import payer_of_audit
from rummy_service.actions.uploads import Intake
from rummy_service.wiring import Services
from rummy_workers.tasks import FractionDone, JobStatus

_ACTION: Final = "replays.create"
# The memory reserved for an upload's text. The text is held twice while more is appended to it.
_BUFFER_BYTES: Final = 3 * MAX_VALUE
_EVENTS_A_FRAME: Final = 3


class NewReplay(NamedTuple):
    game: str
    review: int | None
    upload: Upload | None = None


class ReplayView(Struct, frozen=True):
    id: str
    game: str
    expires_at: Moment
    status: JobStatus
    progress: FractionDone
    report: Report | None
    hands: list[ReplayHand] | UnsetType = UNSET
    """The hands that were checked to their end. Each has frames."""
    cut_short: ReplayHand | UnsetType = UNSET
    """A finished hand that has a fault, up to that fault. Ask for its frames with `hand`."""
    review: Review | UnsetType | None = UNSET
    error: str | UnsetType = UNSET
    """The cause, if `status` is `failed`."""


def create_replay(
    services: Services,
    caller: Caller,
    size: int | None,
    read: Callable[[Intake], NewReplay],
    key: str | None,
) -> ReplayView:
    """Start a replay. `read` reads the body, which has `size` bytes if its length was declared.

    Reading is costly, so the limits are checked first.
    """
    caller.check_signed_in()
    name = ids.new_id(12)
    if unread := request_key(caller.name, _ACTION, key, None):
        name = unread.reserve(services.redis, name)
    is_new = services.replays.find(name) is None
    if is_new:
        payer = payer_of_audit(services, caller, "replay")
        services.limiter.spend(REPLAYS, caller)
    pay = partial(services.limiter.charge, UPLOADED, caller)
    with (
        services.transfers.buffer(caller, min(size or _BUFFER_BYTES, _BUFFER_BYTES)),
        Intake(services, pay if size is None else lambda _: None) as intake,
    ):
        pay(size or 0)
        asked = read(intake)
        request = request_key(caller.name, _ACTION, key, (asked.game, asked.review, intake.digest))
        if is_new:
            stored = _request(services, caller, asked, intake.seats, request)
            # Mark the upload as wanted before the write. If Redis's reply is lost, the replay may
            # still have been stored, and it needs its events.
            intake.is_wanted = asked.upload is not None
            with services.tasks.submitting("replay", name, payer):
                intake.is_wanted &= services.replays.open(name, stored)
    replay = _find(services, caller, name)
    if request:
        request.check_repeats(replay.request.fingerprint)
    return _view(services, replay)


def get_replay(services: Services, caller: Caller, replay_id: str) -> ReplayView:
    return _view(services, _find(services, caller, replay_id))


def list_frames(
    services: Services, caller: Caller, replay_id: str, *, hand: int | None, cursor: int, limit: int
) -> Page[Frame]:
    services.limiter.spend(HISTORY, caller)
    result = _find(services, caller, replay_id).result
    if result is None:
        raise Refusal("not_ready", "The replay is still being built. Wait until it is `done`.")
    hands = [each for each in result.hands or () if hand in (None, each.hand)]
    if result.cut_short and result.cut_short.hand == hand:
        hands = [result.cut_short]
    if hand and not hands:
        raise Refusal("not_found", "This replay has no such hand. Only checked hands have frames.")
    services.throttle.charge(_EVENTS_A_FRAME * limit)
    following = (
        frame
        for each in hands
        if each.last_seq > cursor
        for frame in services.replays.frames(replay_id, each, cursor)
    )
    frames = list(islice(services.throttle.paced(following), limit))
    is_last = not frames or frames[-1].seq == hands[-1].last_seq
    return Page(frames, None if is_last else str(frames[-1].seq))


def _request(
    services: Services,
    caller: Caller,
    asked: NewReplay,
    seats: int | None,
    request: RequestKey | None,
) -> Request:
    if asked.upload:
        events, evidence = (
            asked.upload.events,
            Evidence(services.receipt_signer.history().trusted()),
        )
    else:
        game, evidence, *_ = gather_for_replay(services, caller, asked.game)
        events, seats = (game.seq, game.table.setup.seats) if game else (0, None)
    if seats and (asked.review or 0) >= seats:
        raise invalid("review", f"The seats are 0 to {seats - 1}.")
    services.limiter.charge(KEPT, caller, BYTES_A_FRAME * events)
    expires_at = times.later(times.now(), KEPT_SECONDS)
    fingerprint = request.fingerprint if request else b""
    return Request(
        caller.name, asked.game, expires_at, evidence, asked.review, fingerprint, asked.upload
    )


def _find(services: Services, caller: Caller, replay_id: str) -> Replay:
    replay = services.replays.find(replay_id)
    if replay is None or replay.request.owner != caller.name:
        raise Refusal("not_found", "You have no such replay. Each expires after an hour.")
    return replay


def _view(services: Services, replay: Replay) -> ReplayView:
    result = replay.result or ReplayResult()
    status, progress = services.tasks.state("replay", replay.id, replay.result)
    return ReplayView(
        id=replay.id,
        game=replay.request.game,
        expires_at=replay.request.expires_at,
        status=status,
        progress=progress,
        report=result.report or None,
        hands=result.hands,
        cut_short=result.cut_short,
        review=result.review,
        error=result.error,
    )
