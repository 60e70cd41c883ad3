"""Disputing a hand, and ruling on the dispute."""

from contextlib import suppress
from itertools import islice
from typing import Final

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from rummy_events.audits.disputes import (
    Claim,
    ClaimText,
    Dispute,
    DisputeResult,
    OwnEvidence,
    Ruling,
    RulingOutcome,
    new_id,
    stream_of,
)
from rummy_events.projections.search import Search
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis.idempotency import RequestKey
from rummy_game.results import Effect
from rummy_game.schema_types import Hash
from rummy_proof import times
from rummy_proof.audit.report import Report
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.receipts import Receipt
from rummy_proof.chain.records import GENESIS
from rummy_proof.chain.wire import Moment
from rummy_proof.views.hands import HandRecord
from rummy_proof.views.refusals import RefusedCommand
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.limits import DISPUTES, DISPUTES_A_GAME
from rummy_service.actions.evidence import gather_for_dispute
from rummy_service.actions.games import read_game, request_key
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.quotas import payer_of_audit
from rummy_service.actions.rulings import give_effect
from rummy_service.actions.tournaments import directing
from rummy_service.actions.tournaments.reading import read_tournament
from rummy_service.wiring import Services
from rummy_tournament.ids import tournament_of
from rummy_tournament.results import MOST_RULINGS
from rummy_workers.tasks import FractionDone, JobStatus

_NEWEST_GAMES: Final = 200


class NewDispute(Struct, frozen=True):
    hand: int
    claim: str
    receipts: list[Receipt]
    evidence: OwnEvidence | None = None


class DisputeView(Struct, frozen=True, kw_only=True):
    id: str
    at: Moment
    game: str
    seq: int
    """With `hash`, it names the game's last event when the dispute was opened."""
    hash: Hash
    hand: int
    player: str | None
    """The player who opened the dispute. Null if the operator did."""
    claim: str
    """A person's own text. Never render it as markup."""
    evidence: OwnEvidence | None
    """The evidence sent with the claim. Only its sender and the operator can see it."""
    status: JobStatus
    progress: FractionDone
    report: Report | None
    record: HandRecord | UnsetType | None = UNSET
    """The disputed hand. Null if the audit did not reach the end of that hand, or if the game's
    record gives you no seat."""
    refusals: list[RefusedCommand] | UnsetType = UNSET
    error: str | UnsetType = UNSET
    """The cause, if `status` is `failed`."""
    rulings: list[Ruling]


def open_dispute(
    services: Services, caller: Caller, game_id: str, asked: NewDispute, key: str | None
) -> DisputeView:
    caller.check_signed_in()
    request = request_key(caller.name, f"disputes.open:{game_id}", key, asked)
    fresh = new_id()
    name = request.reserve(services.redis, fresh) if request else fresh
    if name == fresh or not services.disputes.find(name):
        payer = payer_of_audit(services, caller, "dispute")
        claim = _claim(services, caller, game_id, asked, request)
        with services.tasks.submitting("dispute", name, payer):
            services.disputes.open(name, claim, ClaimText(asked.claim, asked.evidence))
    dispute = _find(services, caller, name)
    if request:
        request.check_repeats(dispute.claim.fingerprint)
    return _view(services, caller, dispute)


def list_game_disputes(
    services: Services, caller: Caller, game_id: str, cursor: int, limit: int
) -> Page[DisputeView]:
    disputes = [each for each in _of_game(services, game_id) if _may_read(services, caller, each)]
    if not disputes:
        # An empty list would tell a stranger that a private game exists.
        read_game(services, caller, game_id)
    return page_of([_view(services, caller, each) for each in disputes], cursor, limit)


def list_tournament_disputes(
    services: Services, caller: Caller, tournament: str, cursor: int, limit: int
) -> Page[DisputeView]:
    read_tournament(services, caller, tournament)
    page = page_of(services.dispute_index.of_tournament(tournament), cursor, limit)
    found = (x for x in services.disputes.find_all(page.items) if _may_read(services, caller, x))
    return Page([_view(services, caller, each) for each in found], page.next)


def list_own_disputes(
    services: Services, caller: Caller, *, cursor: str, limit: int
) -> Page[DisputeView]:
    """The index knows only who opened a dispute. So other players' are found by their games."""
    player, index = caller.as_player(), services.dispute_index
    games = services.game_index.find(Search(player, player), None, page=_NEWEST_GAMES)
    newest = {game.id for game in islice(games, _NEWEST_GAMES)}
    listed = sorted(index.maybe_of_player(player) | index.of_games(newest), reverse=True)
    disputes = services.disputes.find_all(x for x in listed if not cursor or x < cursor)
    own = (x for x in disputes if player in (x.claim.player, *x.claim.players))
    found = list(islice(own, limit + 1))
    following = found[limit - 1].id if found[limit:] else None
    return Page([_view(services, caller, each) for each in found[:limit]], following)


def list_disputes(
    services: Services, caller: Caller, *, ruled: bool, cursor: str, limit: int
) -> Page[DisputeView]:
    caller.check_operator()
    listed = services.dispute_index.queue(ruled=ruled, after=cursor, count=limit)
    disputes = (each for each in services.disputes.find_all(listed) if each.is_ruled == ruled)
    following = listed[-1] if len(listed) == limit else None
    return Page([_view(services, caller, each) for each in disputes], following)


def get_dispute(services: Services, caller: Caller, dispute_id: str) -> DisputeView:
    return _view(services, caller, _find(services, caller, dispute_id))


def rule_on_dispute(
    services: Services,
    caller: Caller,
    dispute_id: str,
    key: str | None,
    *,
    outcome: RulingOutcome,
    note: str,
    effect: Effect | None = None,
) -> DisputeView:
    asked = (outcome, note, effect) if effect else (outcome, note)
    request = request_key(caller.name, "disputes.rule", key, asked)
    of_the_effect = request_key(caller.name, f"disputes.effect:{dispute_id}", key, asked)
    ruling = Ruling(times.now(), outcome, note, effect or UNSET)
    rule = _rule_as_operator if caller.is_operator else _rule_as_director
    rule(services, caller, dispute_id, ruling, (of_the_effect, request))
    return get_dispute(services, caller, dispute_id)


def _rule_as_operator(
    services: Services,
    caller: Caller,
    dispute_id: str,
    ruling: Ruling,
    requests: tuple[RequestKey | None, RequestKey | None],
) -> None:
    dispute, (of_the_effect, request) = _find(services, caller, dispute_id), requests
    # The effect is stored first, so that no dispute shows one that does not count. If the second
    # write fails, a retry finishes the work.
    if ruling.effect and not _is_repeat(services, dispute, request):
        game = dispute.claim.game
        give_effect(services, game, ruling.effect, ruling.note, dispute.id, of_the_effect)
    services.disputes.rule(dispute.id, ruling, request)


def _rule_as_director(
    services: Services,
    caller: Caller,
    dispute_id: str,
    ruling: Ruling,
    requests: tuple[RequestKey | None, RequestKey | None],
) -> None:
    """The note stays out of the dispute's events, so that it can be erased with the director."""
    dispute, (of_the_effect, request) = services.disputes.find(dispute_id), requests
    state = directing.check_may_rule(services, caller, dispute.claim.game if dispute else "")
    assert dispute
    if not _is_repeat(services, dispute, request):
        if dispute.is_ruled:
            raise Refusal("forbidden", "The operator has ruled on this, and has the last word.")
        if len(dispute.rulings) >= MOST_RULINGS:
            raise Refusal("quota_reached", f"A director may rule {MOST_RULINGS} times on this.")
        if ruling.effect:
            game = dispute.claim.game
            directing.rule(services, state, game, ruling.effect, ruling.note, of_the_effect)
    number = services.disputes.rule(dispute.id, replace(ruling, note="", by="director"), request)
    services.tournaments.keep_note(state.id, dispute.id, number, ruling.note)


def _is_repeat(services: Services, dispute: Dispute, request: RequestKey | None) -> bool:
    return bool(request and services.disputes.metadata.request(stream_of(dispute.id), request))


def _claim(
    services: Services, caller: Caller, game_id: str, asked: NewDispute, request: RequestKey | None
) -> Claim:
    services.limiter.spend(DISPUTES, caller)
    game, evidence, players, is_whole = gather_for_dispute(
        services, caller, game_id, asked.receipts
    )
    # A client's own verification can fail in the lobby or in mid-hand. So a dispute that brings
    # findings is accepted even if the hand has not finished.
    if game and is_whole and not (asked.evidence and asked.evidence.findings):
        _check_played(game, asked.hand)
    _check_quota(services, caller, game_id)
    return Claim(
        at=times.now(),
        game=game_id,
        seq=game.seq if game else 0,
        hash=game.hash if game else GENESIS,
        hand=asked.hand,
        player=caller.player,
        players=players,
        receipts=asked.receipts,
        evidence=evidence,
        fingerprint=request.fingerprint if request else b"",
    )


def _check_played(game: RecordedGame, hand: int) -> None:
    otherwise = "To dispute it even so, say what is wrong in `evidence.findings`."
    if hand > game.table.hand and game.table.status != "cancelled":
        raise invalid(
            "hand", f"That hand was not dealt: this game has {game.table.hand}. {otherwise}"
        )
    if hand == game.table.hand > game.table.hands_finished:
        raise Refusal("hand_in_progress", f"Hand {hand} is still being played. {otherwise}")


def _check_quota(services: Services, caller: Caller, game_id: str) -> None:
    disputes = []
    with suppress(ArchiveUnavailable):
        disputes = _of_game(services, game_id)
    opened = sum(each.claim.player == caller.player for each in disputes)
    if services.limiter.is_on and opened >= DISPUTES_A_GAME:
        raise Refusal("quota_reached", f"You may open {DISPUTES_A_GAME} disputes about one game.")


def _of_game(services: Services, game_id: str) -> list[Dispute]:
    return list(services.disputes.find_all(services.dispute_index.of_game(game_id)))


def _may_read(services: Services, caller: Caller, dispute: Dispute) -> bool:
    return (
        _sat_there(caller, dispute)
        or caller.name == dispute.claim.player
        or directing.directed_by(services, caller, dispute.claim.game) is not None
    )


def _sat_there(caller: Caller, dispute: Dispute) -> bool:
    return caller.is_operator or caller.player in dispute.claim.players


def _find(services: Services, caller: Caller, dispute_id: str) -> Dispute:
    dispute = services.disputes.find(dispute_id)
    if dispute is None or not _may_read(services, caller, dispute):
        raise Refusal("not_found", "There is no such dispute about a game of yours.")
    return dispute


def _view(services: Services, caller: Caller, dispute: Dispute) -> DisputeView:
    claim, result = dispute.claim, dispute.result or DisputeResult()
    status, progress = services.tasks.state("dispute", dispute.id, dispute.result)
    if result.record and not _sat_there(caller, dispute):
        # A director may watch the game, and so could read any finished hand.
        directs = directing.directed_by(services, caller, claim.game)
        result = replace(result, record=result.record if directs else None, refusals=[])
    # A client's evidence may show its cards in a hand that is still being played.
    is_own = caller.is_operator or caller.player == claim.player
    return DisputeView(
        id=dispute.id,
        at=claim.at,
        game=claim.game,
        seq=claim.seq,
        hash=claim.hash,
        hand=claim.hand,
        player=claim.player,
        claim=dispute.written.text,
        evidence=dispute.written.own_evidence if is_own else None,
        status=status,
        progress=progress,
        report=result.report or None,
        record=result.record,
        refusals=result.refusals,
        error=result.error,
        rulings=[_with_note(services, dispute, *each) for each in enumerate(dispute.rulings, 1)],
    )


def _with_note(services: Services, dispute: Dispute, number: int, ruling: Ruling) -> Ruling:
    if ruling.by == "director" and (tournament := tournament_of(dispute.claim.game)):
        return replace(ruling, note=services.tournaments.note(tournament, dispute.id, number))
    return ruling
