"""`rummy check`: what is wrong with one stored stream."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec

from rummy_events.projections.public_log import tournament_rows
from rummy_events.store.errors import Damaged, NotFound
from rummy_events.tournaments.aggregate import RecordedTournament
from rummy_events.wiring import Stores
from rummy_proof.audit import report_on
from rummy_proof.audit.report import ExportedRuling
from rummy_proof.chain.export import FILE_FORMAT, TOURNAMENT_FORMAT, Unreadable, read_events
from rummy_proof.chain.game_records import exported
from rummy_proof.tournament_audit import audit_tournament
from rummy_proof.views.tournaments import event_of


def fault_in(stores: Stores, stream: str) -> str | None:
    repository = stores.store.repository_of(stream)
    repository.archiver.check_against_copy(stream, _records(repository.history(stream)))
    repository.metadata.labels_as(dict, stream)
    # The log is read first, in case the stream ends meanwhile.
    entered = set(stores.log.storage.rows_of(stream))
    if repository is stores.games:
        if not entered <= set(stores.log.rows_for(stores.games.load(stream))):
            return f"Game {stream} does not end as the public log says."
        return _fault_in_game(stores, stream)
    head = repository.load_afresh(stream)
    if repository is not stores.tournaments:
        return None
    if not entered <= set(tournament_rows(head)):
        return f"Tournament {head.state.tournament.id} does not end as the public log says."
    return _fault_in_tournament(stores, head)


def _fault_in_game(stores: Stores, game: str) -> str | None:
    records = _records(stores.games.history(game))
    events = (msgspec.json.decode(msgspec.json.encode(exported(x))) for x in records)
    try:
        findings = report_on(read_events(events, None)).findings
    except Unreadable as error:
        return f"Game {game} cannot be audited: {error}."
    return f"Game {game} is faulty. {findings[0].detail}" if findings else None


def _fault_in_tournament(stores: Stores, head: RecordedTournament) -> str | None:
    state = head.state.tournament
    try:
        findings = audit_tournament(_lines(stores, head)).findings
    except Unreadable as error:
        return f"Tournament {state.id} cannot be audited: {error}."
    # A worker may have yet to create a game that has just been set.
    findings = [x for x in findings if x.code != "missing_game" or x.game not in state.open_games]
    return f"Tournament {state.id} is faulty. {findings[0].detail}" if findings else None


def _lines(stores: Stores, head: RecordedTournament) -> Iterator[bytes]:
    """Its export, with no receipts or proofs. The games are read later, so none is older."""
    records = _records(islice(stores.tournaments.history(head.id), head.seq))
    yield msgspec.json.encode({"format": TOURNAMENT_FORMAT, "events": list(map(event_of, records))})
    for each in head.state.tournament.games:
        with suppress(Damaged, NotFound):
            game = stores.games.load(each.id)
            events = list(map(exported, _records(islice(stores.games.history(game.id), game.seq))))
            rulings = [ExportedRuling(x.at, x.event.effect) for x in stores.rulings.of(game)]
            yield msgspec.json.encode({"format": FILE_FORMAT, "events": events, "rulings": rulings})


def _records(steps: Iterable[Any]) -> Iterator[Any]:
    return (step.record for step in steps)
