"""Takes the steps that a tournament is due: starting rounds, and creating, closing and recording
its games.

Each step is decided from the records and is one write. So any process may take it, any number of
times, and may be killed at any point. Time for which the server was down is charged to nobody.
"""

import logging
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from rummy_events.store.errors import Damaged, NotFound
from rummy_events.wiring import Stores
from rummy_game import events as game_events
from rummy_game.consequences import carry_out
from rummy_game.state import Outcome
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment
from rummy_tournament import due, games, results, rounds
from rummy_tournament.events import Event
from rummy_tournament.ids import tournament_of
from rummy_tournament.state import Tournament

log = logging.getLogger(__name__)


class Waiting(NamedTuple):
    is_open: bool
    """Whether the tournament is still waiting for the game."""
    until: Moment | None = None
    """When it must look at the game again, if the game does not move."""


class _MovedOn(Exception):
    """The game changed, and is no longer due to be closed."""


class TournamentRunner:
    def __init__(self, stores: Stores) -> None:
        self._stores, self._tournaments, self._games = stores, stores.tournaments, stores.games

    def attend_tournament(self, tournament: str) -> Moment | None:
        """Start the next round if its time has come. Otherwise returns that time, if it has one."""
        head = self._tournaments.get(tournament)
        state = head.state.tournament
        when = self.next_round_at(state, head.at)
        if not (when and self._has_come(when)):
            return when
        ratings = self.ratings_for(state)

        def start(latest: Tournament) -> list[Event]:
            is_same = (latest.status, latest.round) == (state.status, state.round)
            if not (is_same and (state.seeds or latest.entered == state.entered)):
                return []
            return rounds.start_by_clock(latest, ratings)

        return None if self._tournaments.change(tournament, start).records else times.now()

    def next_round_at(self, state: Tournament, last_event_at: Moment) -> Moment | None:
        if not (deadline := due.next_round(state)):
            return None
        # A start is set by the wall clock. Only a break is measured in the stream's own time.
        at = last_event_at if state.rounds else times.now()
        return self._on_the_wall(deadline, at)

    def ratings_for(self, state: Tournament) -> dict[str, float]:
        """The ratings that seed a tournament. None are needed once it has started."""
        if state.status != "open":
            return {}
        return self._stores.ratings.values(state.members, state.terms.game.ruleset)

    def attend_game(self, game_id: str) -> Waiting:
        """Do what is due for one of a tournament's games."""
        head = self._tournaments.get(tournament_of(game_id) or "")
        state = head.state.tournament
        if state.game(game_id).summary:
            with suppress(Damaged, NotFound):
                self._record(state, self._games.load(game_id))
            return Waiting(is_open=False)
        try:
            return self._attend_open(state, game_id, head.at)
        except Damaged as damage:
            if damage.aggregate != self._games.aggregate.name:
                raise
            log.error("%s Its tournament goes on without it.", damage)
            return self._go_on_without(state, game_id)

    def closes_at(self, state: Tournament, game: RecordedGame) -> Moment | None:
        """When the tournament will stop waiting for a game's people to sit down or to return."""
        if game.id not in state.open_games or not (closing := due.wait_for(state, game.table)):
            return None
        return self._time_of(closing, game)

    def _attend_open(self, state: Tournament, game_id: str, last_event_at: Moment) -> Waiting:
        asked, pinned = games.table_for(state, game_id), games.ruleset_of(state)
        # If the clock was put back, the game must still not be dated before it was set.
        game = self._games.ensure(game_id, state.id, asked, pinned=pinned, not_before=last_event_at)
        if game.timeline.created.at < state.game(game_id).set_at:
            # The tournament was put back, as by a restore, and this game outlived it. It may have
            # other players.
            log.error("Game %s is from a lost past. Its tournament goes on without it.", game_id)
            return self._go_on_without(state, game_id)
        if not game.table.is_over:
            if not (closing := self._closing(state, game)):
                return Waiting(is_open=True)
            if not self._is_due(closing, game):
                return Waiting(is_open=True, until=self._time_of(closing, game))
            if closing.event:
                try:
                    game = self._games.write(game_id, partial(self._close, state)).head
                except _MovedOn:
                    # Another process may have closed it, and not yet have recorded that.
                    if not (game := self._games.load(game_id)).table.is_over:
                        return Waiting(is_open=True, until=times.now())
        self._record(state, game)
        return Waiting(is_open=False)

    def _go_on_without(self, state: Tournament, game_id: str) -> Waiting:
        summary = games.summary_of_damaged(game_id)
        self._tournaments.change(state.id, lambda latest: results.record(latest, summary))
        return Waiting(is_open=False)

    def _closing(self, state: Tournament, game: RecordedGame) -> due.Closing | None:
        return due.closing(state, game.table, self._lobby_of(game))

    def _close(self, state: Tournament, game: RecordedGame) -> Outcome:
        closing = self._closing(state, game)
        if not (closing and closing.event and self._is_due(closing, game)):
            raise _MovedOn
        return carry_out(game.state, [game_events.Fact(closing.event)])

    def _record(self, state: Tournament, game: RecordedGame) -> None:
        """Record the game unless that is done, and then any new rulings of the operator's."""
        rulings = [each.event.effect for each in self._stores.rulings.of(game)]
        history = self._lobby_of(game)

        def record(latest: Tournament) -> list[Event]:
            summary = latest.game(game.id).summary or games.summary_of(
                latest, game.table, game.seq, game.hash, history
            )
            return results.record(latest, summary, rulings)

        self._tournaments.change(state.id, record)

    def _lobby_of(self, game: RecordedGame) -> list[game_events.Event]:
        """The events of a game that has not been dealt."""
        return [] if game.table.hand else [x.event for x in self._games.read(game, 0, game.seq)]

    def _is_due(self, closing: due.Closing, game: RecordedGame) -> bool:
        return closing.since == "now" or self._has_come(self._time_of(closing, game))

    def _time_of(self, closing: due.Closing, game: RecordedGame) -> Moment:
        return self._on_the_wall(due.Deadline(clock.waiting_since(game), closing.seconds), game.at)

    def _on_the_wall(self, deadline: due.Deadline, last_event_at: Moment) -> Moment:
        own = self._stores.store.uptime.latest.for_a_stream_at(last_event_at)
        seconds = deadline.seconds + own.downtime(deadline.since)
        return times.later(deadline.since, seconds - own.lead)

    def _has_come(self, moment: Moment) -> bool:
        """An outage is counted only when it ends, so no time comes during one."""
        now = times.now()
        return now >= moment and self._stores.store.uptime.latest.is_up(now)
