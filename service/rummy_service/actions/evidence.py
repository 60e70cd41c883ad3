"""Gathers a game and its evidence for a replay or a dispute, even if the game is damaged."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from rummy_events.audits.evidence import Evidence
from rummy_events.store.errors import ArchiveUnavailable, Damaged, NotFound
from rummy_game import lobby
from rummy_proof.chain.findings import Finding
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.receipts import Receipt, endorsements_in
from rummy_refusals import TooNew
from rummy_service.access.caller import Caller
from rummy_service.access.limits import DISPUTED
from rummy_service.access.visibility import admit, admit_to_watch, may_see
from rummy_service.actions.history import UNREADABLE, rulings_on
from rummy_service.actions.log import proof_of
from rummy_service.wiring import Services
from rummy_tournament.ids import tournament_of


class Gathered(NamedTuple):
    game: RecordedGame | None
    """The game, up to the last event that can be read."""
    evidence: Evidence
    players: list[str]
    is_whole: bool
    """Whether the server can tell which hands were played."""


def gather_for_replay(services: Services, caller: Caller, game_id: str) -> Gathered:
    keys = services.receipt_signer.history().trusted()
    try:
        # A table's invite opens only its lobby. A tournament's opens all its games.
        watcher = caller if tournament_of(game_id) else replace(caller, invite=None)
        admit_to_watch(watcher, game := services.games.load(game_id), services)
        services.throttle.charge(game.seq)
        game = services.games.load_afresh(game_id)
    except Damaged as damage:
        if not _is_known_to_see(caller, damage.intact):
            raise
        return _damaged(keys, damage)
    return _whole(services, keys, game)


def gather_for_dispute(
    services: Services, caller: Caller, game_id: str, receipts: Sequence[Receipt]
) -> Gathered:
    """Gather the evidence for a dispute, and check that the caller may open one.

    A lost or rewritten record may no longer name its players. So a caller is also admitted if the
    game's listing names them, or if they hold a genuine receipt that the store contradicts.
    """
    history = services.receipt_signer.history()
    keys = services.throttle.compute(lambda: history.trusted(endorsements_in(receipts)))
    genuine = [
        x
        for x in services.throttle.paced(receipts)
        if x.game == game_id and x.key in keys and x.is_genuine()
    ]
    listing = None
    with suppress(ArchiveUnavailable):
        listing = services.game_index.listing(game_id)
    listed = listing.players if listing else []
    services.limiter.charge(
        DISPUTED,
        caller,
        sum(services.store.streams.lengths([game_id])) or (listing.seq if listing else 0),
    )
    broken = _first_contradicted(services, game_id, genuine)
    is_admitted = broken is not None or caller.player in listed
    try:
        gathered = _whole(services, keys, services.games.load_afresh(game_id))
    except NotFound:
        if not (is_admitted or (listing and caller.is_operator)):
            raise
        return Gathered(None, Evidence(keys), listed, is_whole=False)
    except Damaged as damage:
        gathered = _damaged(keys, damage)
        if not (is_admitted or genuine or _is_known_to_see(caller, damage.intact)):
            raise
        is_admitted = is_admitted or bool(genuine)
    except TooNew:
        if not (is_admitted or caller.is_operator):
            raise
        return _too_new(services, keys, game_id, broken, listed)
    if gathered.game and not (is_admitted or caller.is_operator):
        admit(caller, gathered.game, services)
        lobby.own_seat(gathered.game.table, caller.player)
    return gathered._replace(is_whole=gathered.is_whole and broken is None)


def _whole(services: Services, keys: list[str], game: RecordedGame) -> Gathered:
    rulings = []
    # Rulings have no part in a verdict, so a game is audited even if they cannot be read.
    with suppress(*UNREADABLE):
        rulings = rulings_on(services, game)
    receipt = services.receipt_signer.sign(game)
    evidence = Evidence(keys, receipt, log=proof_of(services, game), rulings=rulings)
    return Gathered(game, evidence, _players(game), is_whole=True)


def _damaged(keys: list[str], damage: Damaged) -> Gathered:
    evidence = Evidence(keys, damage=Finding(damage.seq, "broken_chain", str(damage)))
    return Gathered(damage.intact, evidence, _players(damage.intact), is_whole=False)


def _too_new(
    services: Services, keys: list[str], game_id: str, broken: int | None, players: list[str]
) -> Gathered:
    """Gather what can be read of a game that seems to come from a newer release.

    The dispute then waits for a newer worker. But a contradicted receipt shows that the record was
    changed, so in that case the game is reported as damaged.
    """
    game, damage = None, None
    with suppress(TooNew):
        for step in services.games.history(game_id):
            game = step.after
    if broken is not None:
        detail = (
            f"The server signed another history up to event {broken}, and this one is unreadable."
        )
        damage = Finding(broken, "contradicted_receipt", detail)
    return Gathered(game, Evidence(keys, damage=damage), players, is_whole=False)


def _first_contradicted(
    services: Services, game_id: str, receipts: Sequence[Receipt]
) -> int | None:
    wanted = {each.seq for each in receipts}
    events = islice(services.games.as_found(game_id), max(wanted, default=0))
    stored = {seq: event["hash"] for seq, event in enumerate(events, 1) if seq in wanted}
    return min((x.seq for x in receipts if stored.get(x.seq) != x.hash), default=None)


def _is_known_to_see(caller: Caller, intact: RecordedGame | None) -> bool:
    """Whether the intact events prove that the caller may see the game. The operator always may.

    If the damage is in the lobby's events, the server cannot tell who sat down.
    """
    knows_seats = intact is not None and intact.table.status != "waiting"
    return caller.is_operator or bool(intact and knows_seats and may_see(caller, intact))


def _players(game: RecordedGame | None) -> list[str]:
    return [seat.player for seat in game.table.seats if seat.player] if game else []
