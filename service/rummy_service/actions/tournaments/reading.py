"""Reading a tournament, and finding tournaments."""

from contextlib import suppress
from typing import Any

from msgspec import UNSET, Struct

from rummy_events.projections.tournament_index import ListedTournament, TournamentSearch
from rummy_events.store.codec import AnyRecord
from rummy_events.tournaments.aggregate import RecordedTournament, stream_of
from rummy_game.events import Visibility
from rummy_proof.chain.wire import Moment
from rummy_proof.views import tournaments as views
from rummy_proof.views.receipts import ReceiptView
from rummy_proof.views.tables import Names
from rummy_proof.views.tournaments import (
    Proposal,
    TournamentEvent,
    TournamentFormat,
    TournamentGameTerms,
    TournamentStatus,
    TournamentView,
    YouInATournament,
)
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.visibility import admit_to_tournament
from rummy_service.actions.follower import Follower
from rummy_service.actions.pages import Page, cursor_at, place_in
from rummy_service.wiring import Services
from rummy_tournament.entries import check_takes_entries
from rummy_tournament.standings import champion
from rummy_tournament.state import Status, Tournament


class TournamentListing(Struct, frozen=True):
    id: str
    created_at: Moment
    status: TournamentStatus
    name: str | None
    """The director's own text. Never render it as markup."""
    director: str
    director_name: str | None
    format: TournamentFormat
    game: TournamentGameTerms
    visibility: Visibility
    starts_at: Moment | None
    round: int
    entry_count: int
    most_entries: int


class TournamentFollower(Follower[RecordedTournament, TournamentEvent]):
    def __init__(self, services: Services, caller: Caller, tournament: str) -> None:
        super().__init__(services, caller, services.tournaments, stream_of(tournament))

    def admit(self, head: RecordedTournament) -> None:
        admit_to_tournament(self.caller, head.state.tournament, self.services)

    def show(self, head: RecordedTournament, record: AnyRecord) -> TournamentEvent:
        return views.event_of(record)


def read_tournament(services: Services, caller: Caller, tournament: str) -> RecordedTournament:
    return TournamentFollower(services, caller, tournament).read()


def get_tournament(
    services: Services, caller: Caller, tournament: str, **waiting: Any
) -> TournamentView:
    head = TournamentFollower(services, caller, tournament).wait(**waiting)
    return view_of(services, caller, head)


def list_tournaments(
    services: Services,
    caller: Caller,
    *,
    status: Status | None,
    player: str | None,
    cursor: str,
    limit: int,
) -> Page[TournamentListing]:
    member = caller.as_host() if player == "me" else player
    search = TournamentSearch(None if caller.is_operator else caller.name, member, status)
    found = services.tournament_index.find(search, place_in(cursor), limit + 1)
    names = services.players.names({each.terms.director for each in found})
    following = cursor_at(found[limit - 1].place) if found[limit:] else None
    return Page([_listing(each, names) for each in found[:limit]], following)


def names_in(services: Services, state: Tournament) -> Names:
    entered = (player for entry in state.entries for player in entry.players)
    return services.players.names({state.terms.director, *state.proposals, *entered})


def view_of(services: Services, caller: Caller, head: RecordedTournament) -> TournamentView:
    state, compute = head.state.tournament, services.throttle.compute
    terms, labels = state.terms, services.tournaments.labels(state.id)
    names = names_in(services, state)
    shows_invite = caller.name == terms.director and terms.visibility == "private"
    return TournamentView(
        id=state.id,
        seq=head.seq,
        created_at=head.state.created_at,
        status=state.status,
        cancelled_by=state.cancelled_by,
        name=labels.name,
        director=terms.director,
        director_name=names.get(terms.director),
        format=terms.format,
        revision=terms.revision,
        game=views.terms_of(terms.game),
        visibility=terms.visibility,
        starts_at=terms.starts_at,
        show_seconds=terms.show_seconds,
        break_seconds=terms.break_seconds,
        most_entries=terms.most_entries,
        takes_entries=_takes_entries(state),
        round=state.round,
        last_round=views.last_round_of(state),
        next_round_at=services.tournament_runner.next_round_at(state, head.at),
        entries=compute(views.entries_of, state, names),
        proposals=[Proposal(x, names.get(x), named) for x, named in state.proposals.items()],
        rounds=compute(views.rounds_of, state),
        standings=compute(views.standings_of, state, names),
        champion=compute(champion, state),
        you=_you(caller, state),
        receipt=ReceiptView.of(services.receipt_signer.sign(head)),
        invite=labels.invite if shows_invite else UNSET,
    )


def _takes_entries(state: Tournament) -> bool:
    with suppress(Refusal):
        check_takes_entries(state)
        return len(state.entered) < state.terms.most_entries
    return False


def _you(caller: Caller, state: Tournament) -> YouInATournament:
    entry = state.entry_of(caller.player) if caller.player else None
    directs = caller.is_operator or caller.name == state.terms.director
    game = None if entry is None else state.open_game_of(entry)
    return YouInATournament(entry, game, directs, directs and entry not in state.seeds)


def _listing(listed: ListedTournament, names: Names) -> TournamentListing:
    terms = listed.terms
    return TournamentListing(
        listed.id,
        listed.created_at,
        listed.status,
        listed.name,
        terms.director,
        names.get(terms.director),
        terms.format,
        views.terms_of(terms.game),
        terms.visibility,
        terms.starts_at,
        listed.round,
        listed.entries,
        terms.most_entries,
    )
