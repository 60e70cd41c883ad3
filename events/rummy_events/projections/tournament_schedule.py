"""Keeps the schedule of the tournaments and their games that need looking at.

This is how a tournament hears of its games, which know nothing of it. A game is on the schedule
from when it is set until it is recorded, and again after a ruling.
"""

from rummy_events.games.aggregate import GameAggregate
from rummy_events.games.rulings import RecordedRulings, RulingAggregate, game_of
from rummy_events.store.projection import Projection
from rummy_events.store.redis.schedule import Schedule
from rummy_events.tournaments.aggregate import RecordedTournament, TournamentAggregate
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_tournament import due
from rummy_tournament.ids import tournament_of


class ScheduleByTournaments(Projection[RecordedTournament]):
    follows, kept_in = TournamentAggregate.name, "redis"

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule

    def is_changed_by(self, before: RecordedTournament, after: RecordedTournament) -> bool:
        return _work_of(after) - _work_of(before) != set()

    def update(self, head: RecordedTournament) -> None:
        work = _work_of(head)
        self._schedule.add([name for name, why in work if why == "set"], times.now())
        self._schedule.hurry([name for name, why in work if why != "set"])


def _work_of(head: RecordedTournament) -> set[tuple[str, str]]:
    """Each game or tournament to look at, with the reason."""
    state = head.state.tournament
    work = {(game, "set") for game in state.open_games}
    for game in map(state.game, state.open_games):
        # A game in play outlasts a withdrawal, so each later reason must count as new work.
        if due.is_called_off(state, game.id):
            work.add((game.id, "stop" if game.is_stop_ordered or game.dropped else "cancel"))
    if due.next_round(state):
        work.add((state.id, f"round {state.round + 1}"))
    return work


class ScheduleByGames(Projection[RecordedGame]):
    follows, kept_in = GameAggregate.name, "redis"

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule

    def is_changed_by(self, before: RecordedGame, after: RecordedGame) -> bool:
        return _concerns_its_tournament(after)

    def update(self, head: RecordedGame) -> None:
        if _concerns_its_tournament(head):
            self._schedule.hurry([head.id])


def _concerns_its_tournament(game: RecordedGame) -> bool:
    if not tournament_of(game.id):
        return False
    table = game.table
    if table.status == "waiting":
        # The first event and each seat that is taken add one event. Any more may be a seat left.
        return game.seq > 1 + sum(not seat.is_free for seat in table.seats)
    return table.is_over or table.is_paused


class ScheduleByRulings(Projection[RecordedRulings]):
    follows, kept_in = RulingAggregate.name, "redis"

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule

    def is_changed_by(self, before: RecordedRulings, after: RecordedRulings) -> bool:
        return True

    def update(self, head: RecordedRulings) -> None:
        if tournament_of(game := game_of(head)):
            self._schedule.hurry([game])
