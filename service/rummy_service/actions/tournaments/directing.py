"""What a director does to a tournament's games: stopping them, and ruling on them."""

from contextlib import suppress

from msgspec import Struct

from rummy_events.store.redis.idempotency import RequestKey
from rummy_game.results import Effect
from rummy_proof.chain.wire import Moment
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.actions.games import attend_early
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.tournaments.reading import read_tournament
from rummy_service.wiring import Services
from rummy_tournament import guards, results
from rummy_tournament.events import Official
from rummy_tournament.state import Game, NoSuchGame, Ruling, Tournament


class TournamentRuling(Struct, frozen=True):
    at: Moment
    game: str
    by: Official
    effect: Effect
    note: str | None
    """The director's own text. It is null except for the game's players, the director and the
    operator. The operator's notes are with the game's own rulings."""


def directed_by(services: Services, caller: Caller, game_id: str) -> Tournament | None:
    """The game's tournament, if the caller is its director."""
    state = services.tournaments.hosting(game_id)
    return state if state and state.terms.director == caller.name else None


def check_may_rule(services: Services, caller: Caller, game_id: str) -> Tournament:
    if not (state := directed_by(services, caller, game_id)):
        raise Refusal("forbidden", "Only the operator, or a tournament's director, may do this.")
    guards.impartial_official(state, caller.name, "rule on a game")
    return state


def stop_game(services: Services, state: Tournament, game_id: str) -> None:
    director = state.terms.director
    attend_early(services, game_id)
    services.tournaments.change(state.id, lambda latest: results.stop(latest, director, game_id))
    attend_early(services, game_id)


def rule(
    services: Services,
    state: Tournament,
    game_id: str,
    effect: Effect,
    note: str,
    request: RequestKey | None,
) -> Ruling:
    """The effect is stored before the note. If the second write fails, a retry finishes it."""
    tournaments, director = services.tournaments, state.terms.director
    attend_early(services, game_id)
    written = tournaments.change(
        state.id, lambda latest: results.rule(latest, director, game_id, effect), request
    )
    rulings = written.head.state.tournament.game(game_id).rulings
    tournaments.keep_note(state.id, game_id, len(rulings), note)
    return rulings[-1]


def list_rulings(
    services: Services, caller: Caller, tournament: str, cursor: int, limit: int
) -> Page[TournamentRuling]:
    state = read_tournament(services, caller, tournament).state.tournament
    found = sorted(
        (ruling.at, game.id, number)
        for game in services.throttle.paced(state.games)
        for number, ruling in enumerate(game.rulings, 1)
    )
    page = page_of(found, cursor, limit)
    views = [_view(services, caller, state, state.game(id), number) for _, id, number in page.items]
    return Page(views, page.next)


def directors_rulings(services: Services, caller: Caller, game_id: str) -> list[TournamentRuling]:
    """Those on one game, oldest first. The caller must be somebody who may watch it."""
    if not (state := services.tournaments.hosting(game_id)):
        return []
    # A tournament that was restored from a backup may not know one of its later games.
    with suppress(NoSuchGame):
        game = state.game(game_id)
        numbers = (n for n, ruling in enumerate(game.rulings, 1) if ruling.by == "director")
        return [_view(services, caller, state, game, number) for number in numbers]
    return []


def _view(
    services: Services, caller: Caller, state: Tournament, game: Game, number: int
) -> TournamentRuling:
    at, by, effect = game.rulings[number - 1]
    directs = caller.is_operator or caller.name == state.terms.director
    shows_note = by == "director" and (directs or state.entry_of(caller.name) in game.entries)
    note = services.tournaments.note(state.id, game.id, number) if shows_note else None
    return TournamentRuling(at, game.id, by, effect, note)
