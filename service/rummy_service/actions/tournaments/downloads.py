"""A tournament as a file: its export, or its standings as CSV."""

import csv
import logging
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from typing import Final

import msgspec
from msgspec import UNSET, Struct, UnsetType

from rummy_events.store.errors import STORE_ERRORS
from rummy_events.tournaments.aggregate import RecordedTournament
from rummy_proof.chain.export import TOURNAMENT_FORMAT
from rummy_proof.log.checkpoints import LogProof
from rummy_proof.views.receipts import ReceiptView
from rummy_proof.views.tournaments import (
    TournamentEvent,
    TournamentStanding,
    event_of,
    standings_of,
)
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.actions.exports import Exports, Gap, or_a_gap
from rummy_service.actions.games import load_game
from rummy_service.actions.history import PIECE_BYTES, export_of, in_pieces
from rummy_service.actions.log import proof_at, proof_of
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.tournaments.reading import names_in, read_tournament
from rummy_service.wiring import Services

log = logging.getLogger(__name__)

_COLUMNS: Final = ("rank", "entry", "names", "players", "points", "opponents", "forfeits", "margin")


class _File(Struct, frozen=True):
    format: str
    events: list[TournamentEvent]
    receipt: ReceiptView
    log: LogProof | UnsetType


def export_tournament(services: Services, caller: Caller, tournament: str) -> Exports:
    lines = _lines(services, caller, read_tournament(services, caller, tournament))
    # Run to the first yield now. Every check that can refuse the request comes before it.
    next(lines)
    return lines


def list_standings(
    services: Services, caller: Caller, tournament: str, cursor: int, limit: int
) -> Page[TournamentStanding]:
    return page_of(_standings(services, caller, tournament), cursor, limit)


def standings_as_csv(services: Services, caller: Caller, tournament: str) -> bytes:
    """A spreadsheet would run a name such as =1+1, and turn 1/2 into a date. An apostrophe in front
    keeps a cell as text."""
    standings = _standings(services, caller, tournament)
    is_knockout = any(each.reached is not None for each in standings)
    rows = csv.writer(text := StringIO())
    rows.writerow([*_COLUMNS, *["reached"] * is_knockout])
    for x in standings:
        names = "'" + " & ".join(name or "(no name)" for name in x.names)
        figures = x.points, x.opponents, x.forfeits, x.margin, *[x.reached] * is_knockout
        rows.writerow([x.rank, x.entry, names, " ".join(x.players), *figures])
    # Without the byte order mark, Excel takes the file for its own locale's encoding.
    return text.getvalue().encode("utf-8-sig")


def _standings(services: Services, caller: Caller, tournament: str) -> list[TournamentStanding]:
    state = read_tournament(services, caller, tournament).state.tournament
    return services.throttle.compute(standings_of, state, names_in(services, state))


def _lines(services: Services, caller: Caller, head: RecordedTournament) -> Exports:
    """The games are read after the tournament, so none is older than what it says of them."""
    services.limiter.spend(HISTORY, caller)
    with (
        services.transfers.download(caller),
        services.transfers.buffer(caller, PIECE_BYTES),
        services.waiting.place(caller),
    ):
        own = _own_line(services, head)
        yield b""
        try:
            yield from own
            yield b"\n"
            for game in services.throttle.paced(head.state.tournament.games):
                yield from or_a_gap(game.id, _game_line(services, game.id))
        except STORE_ERRORS as error:
            # Redis's own errors may quote a command, and with it hidden cards.
            log.warning("A download was cut short: %s", type(error).__name__)
            yield Gap("store_unavailable", "The store failed, and games are missing. Ask again.")


def _own_line(services: Services, head: RecordedTournament) -> Iterator[bytes]:
    services.throttle.charge(head.seq)
    proof = None
    if head.state.tournament.is_over:
        proof = proof_at(services, lambda: services.log.position_of_tournament(head))
    receipt = ReceiptView.of(services.receipt_signer.sign(head))
    file = msgspec.json.encode(_File(TOURNAMENT_FORMAT, [], receipt, proof or UNSET))
    steps = islice(services.tournaments.history(head.id), head.seq)
    return in_pieces(file, head.hash, (event_of(step.record) for step in steps))


def _game_line(services: Services, game_id: str) -> Iterator[bytes]:
    game = load_game(services, game_id)
    records = (step.record for step in services.games.history(game_id))
    yield from export_of(services, game, records, proof_of(services, game))
    yield b"\n"
