"""Disputing a hand, and ruling on the dispute."""

from msgspec import UNSET, Struct, UnsetType

from rummy_events import times
from rummy_events.audit.report import Report
from rummy_events.cases.disputes import Claim, Dispute, DisputeResult, Ruling, RulingOutcome, new_id
from rummy_events.chain.fold import Game
from rummy_events.chain.receipts import Receipt
from rummy_events.chain.records import GENESIS
from rummy_events.chain.wire import Moment
from rummy_events.views.hands import HandRecord
from rummy_events.views.refusals import RefusedCommand
from rummy_game import lobby
from rummy_game.refusals import Refusal, invalid
from rummy_game.terms import Hash
from rummy_service.access.caller import Caller
from rummy_service.access.limits import DISPUTES_A_GAME, JOBS
from rummy_service.actions.evidence import gather_evidence
from rummy_service.actions.games import read_game
from rummy_service.actions.history import check_finished
from rummy_service.actions.pages import Page, page_of
from rummy_service.wiring import Parts
from rummy_workers.tasks import JobStatus, Share


class DisputeView(Struct, frozen=True, kw_only=True):
    id: str
    at: Moment
    game: str
    seq: int
    """With `hash` it cites the game as it stood."""
    hash: Hash
    hand: int
    player: str | None
    """Who opened it. Null for the operator."""
    claim: str
    """A person's own text. Never render it as markup."""
    status: JobStatus
    progress: Share
    report: Report | None
    record: HandRecord | UnsetType | None = UNSET
    """The disputed hand. Null if the audit stopped short of its end."""
    refusals: list[RefusedCommand] | UnsetType = UNSET
    error: str | UnsetType = UNSET
    """Why it `failed`."""
    rulings: list[Ruling]


def open_dispute(
    parts: Parts, caller: Caller, game_id: str, *, hand: int, claim: str, receipts: list[Receipt]
) -> DisputeView:
    caller.check_signed_in()
    parts.limiter.spend(JOBS, caller)
    game, evidence = gather_evidence(parts, caller, game_id)
    if game and not caller.is_operator:
        lobby.own_seat(game.table, caller.player)
    # Of a damaged game the server cannot tell which hands were played.
    if game and not evidence.damage:
        _check_played(game, hand)
    _check_quota(parts, caller, game_id)
    made = Claim(
        at=times.now(),
        game=game_id,
        seq=game.seq if game else 0,
        hash=game.hash if game else GENESIS,
        hand=hand,
        player=caller.player,
        players=[seat.player for seat in game.table.seats if seat.player] if game else [],
        text=claim,
        receipts=receipts,
        evidence=evidence,
    )
    dispute = Dispute(new_id(), made, None, [])
    with parts.tasks.submitting("dispute", dispute.id):
        parts.tasks.disputes.open(dispute.id, made)
    return _view(parts, dispute)


def list_game_disputes(
    parts: Parts, caller: Caller, game_id: str, cursor: int, limit: int
) -> Page[DisputeView]:
    disputes = [each for each in parts.tasks.disputes.of_game(game_id) if _may_read(caller, each)]
    if not disputes:
        # An empty list would tell a stranger that a private game exists.
        read_game(parts, caller, game_id)
    return page_of([_view(parts, each) for each in disputes], cursor, limit)


def list_disputes(
    parts: Parts, caller: Caller, *, ruled: bool, cursor: str, limit: int
) -> Page[DisputeView]:
    caller.check_operator()
    disputes, following = parts.tasks.disputes.queue(ruled=ruled, after=cursor, count=limit)
    return Page([_view(parts, each) for each in disputes], following)


def get_dispute(parts: Parts, caller: Caller, dispute_id: str) -> DisputeView:
    return _view(parts, _find(parts, caller, dispute_id))


def rule_on_dispute(
    parts: Parts, caller: Caller, dispute_id: str, *, outcome: RulingOutcome, note: str
) -> DisputeView:
    caller.check_operator()
    parts.tasks.disputes.rule(_find(parts, caller, dispute_id), Ruling(times.now(), outcome, note))
    return get_dispute(parts, caller, dispute_id)


def _check_played(game: Game, hand: int) -> None:
    if hand > game.table.hand:
        raise invalid("hand", f"That hand was not dealt. This game has {game.table.hand}.")
    check_finished(game, hand)


def _check_quota(parts: Parts, caller: Caller, game_id: str) -> None:
    disputes = parts.tasks.disputes.of_game(game_id)
    opened = sum(each.claim.player == caller.player for each in disputes)
    if parts.limiter.is_on and opened >= DISPUTES_A_GAME:
        raise Refusal("quota_reached", f"You may open {DISPUTES_A_GAME} disputes about one game.")


def _may_read(caller: Caller, dispute: Dispute) -> bool:
    return caller.is_operator or caller.player in dispute.claim.players


def _find(parts: Parts, caller: Caller, dispute_id: str) -> Dispute:
    dispute = parts.tasks.disputes.find(dispute_id)
    if dispute is None or not _may_read(caller, dispute):
        raise Refusal("not_found", "There is no such dispute about a game of yours.")
    return dispute


def _view(parts: Parts, dispute: Dispute) -> DisputeView:
    claim, result = dispute.claim, dispute.result or DisputeResult()
    status, progress = parts.tasks.state("dispute", dispute.id, dispute.result)
    return DisputeView(
        id=dispute.id,
        at=claim.at,
        game=claim.game,
        seq=claim.seq,
        hash=claim.hash,
        hand=claim.hand,
        player=claim.player,
        claim=claim.text,
        status=status,
        progress=progress,
        report=result.report or None,
        record=result.record,
        refusals=result.refusals,
        error=result.error,
        rulings=dispute.rulings,
    )
