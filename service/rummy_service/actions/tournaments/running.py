"""Creating a tournament, entering it, starting its rounds and cancelling it."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice
from typing import Final, NamedTuple

from rummy_events.store.redis.idempotency import RequestKey
from rummy_proof import times
from rummy_proof.views.tournaments import TournamentView
from rummy_refusals import invalid
from rummy_service.access.caller import Caller
from rummy_service.access.limits import BYTES_A_TABLE, KEPT
from rummy_service.access.visibility import admit_to_tournament
from rummy_service.actions.games import attend_early, request_key
from rummy_service.actions.quotas import check_may_hold_a_tournament
from rummy_service.actions.tournaments.reading import read_tournament, view_of
from rummy_service.wiring import Services
from rummy_tournament import due, entries, guards, rounds, terms
from rummy_tournament.events import Event
from rummy_tournament.state import Tournament

# A request sees to this many tables itself, so that its reply shows it. A worker does the rest.
_TABLES_AT_ONCE: Final = 32


class NamedTournament(NamedTuple):
    terms: terms.NewTournament
    name: str | None


class NewEntry(NamedTuple):
    invite: str | None = None
    partners: Sequence[str] = ()


def create_tournament(
    services: Services, caller: Caller, asked: NamedTournament, key: str | None
) -> TournamentView:
    director = caller.as_host()

    def create() -> list[Event]:
        created = terms.create(director, asked.terms, times.now())
        check_may_hold_a_tournament(services, caller)
        return created

    request = request_key(director, "tournaments.create", key, asked)
    return view_of(services, caller, services.tournaments.open(create, asked.name, request))


def rename(services: Services, caller: Caller, tournament: str, name: str | None) -> TournamentView:
    head = read_tournament(services, caller, tournament)
    guards.official(head.state.tournament, official(caller), "rename the tournament")
    services.tournaments.rename(head, name)
    return view_of(services, caller, head)


def enter(
    services: Services, caller: Caller, tournament: str, asked: NewEntry, key: str | None
) -> TournamentView:
    player = caller.as_player()

    @cache
    def pay_once(tables: int) -> None:
        """No quota applies at the tables, so each round's is paid for here. A decision is made
        again if another write wins, and must not be paid for again."""
        services.limiter.charge(KEPT, caller, BYTES_A_TABLE * tables)

    def decide(state: Tournament) -> list[Event]:
        admit_to_tournament(caller, state, services, asked.invite, to_enter=True)
        events = entries.enter(state, player, asked.partners)
        for number, partner in enumerate(asked.partners):
            if not services.players.exists(partner):
                raise invalid(f"partners.{number}", "There is no such player.")
        if events:
            pay_once(state.terms.rounds or 1)
        return events

    request = request_key(player, "tournaments.enter", key, asked.partners)
    return view_of(services, caller, services.tournaments.change(tournament, decide, request).head)


def withdraw(
    services: Services, caller: Caller, tournament: str, key: str | None
) -> TournamentView:
    player = caller.as_player()
    request = request_key(player, "tournaments.withdraw", key, None)
    return _change(services, caller, tournament, partial(entries.withdraw, player=player), request)


def remove(services: Services, caller: Caller, tournament: str, entry: int) -> TournamentView:
    decide = partial(entries.remove, player=official(caller), entry=entry)
    return _change(services, caller, tournament, decide)


def start_round(
    services: Services, caller: Caller, tournament: str, key: str | None
) -> TournamentView:
    request = request_key(caller.name, "tournaments.start_round", key, None)
    state = read_tournament(services, caller, tournament).state.tournament
    guards.official(state, official(caller), "start a round")
    # The round's last games may have ended a moment ago, and no worker have recorded them yet.
    if len(state.open_games) <= _TABLES_AT_ONCE:
        for game in state.open_games:
            attend_early(services, game)
    ratings_for = services.tournament_runner.ratings_for
    ratings = ratings_for(state)

    def decide(latest: Tournament) -> list[Event]:
        # Somebody who has entered meanwhile must be seeded by their rating too.
        seeding = ratings if latest.entries == state.entries else ratings_for(latest)
        return services.throttle.compute(rounds.start_round, latest, official(caller), seeding)

    return _change(services, caller, tournament, decide, request)


def cancel(services: Services, caller: Caller, tournament: str) -> TournamentView:
    return _change(services, caller, tournament, partial(rounds.cancel, player=official(caller)))


def official(caller: Caller) -> str | None:
    """The caller as the rules name them: None for the operator."""
    return None if caller.is_operator else caller.as_host()


def _change(
    services: Services,
    caller: Caller,
    tournament: str,
    decide: Callable[[Tournament], list[Event]],
    request: RequestKey | None = None,
) -> TournamentView:
    def admitted(state: Tournament) -> list[Event]:
        admit_to_tournament(caller, state, services)
        return decide(state)

    written = services.tournaments.change(tournament, admitted, request)
    head, state = written.head, written.head.state.tournament
    called_off = (game for game in state.open_games if due.is_called_off(state, game))
    if games := [] if written.is_repeat else list(islice(called_off, _TABLES_AT_ONCE)):
        for game in games:
            attend_early(services, game)
        head = services.tournaments.get(tournament)
    return view_of(services, caller, head)
