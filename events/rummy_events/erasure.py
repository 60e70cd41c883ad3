"""Takes an erased player out of their games and tournaments, and removes the text that they wrote.

The API does this at once. The archivist does it again a moment later, which finishes the work after
a crash, and catches any request that was already on its way.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, cast

from rummy_events.accounts import Account
from rummy_events.audits.disputes import ClaimText, stream_of
from rummy_events.projections.search import Search
from rummy_events.projections.tournament_index import TournamentSearch
from rummy_events.store import metadata
from rummy_events.store.errors import Damaged, NotFound
from rummy_events.store.redis import keys
from rummy_events.store.redis.schedule import Schedule
from rummy_events.store.throttle import ReadThrottle
from rummy_events.wiring import Stores
from rummy_game import lobby
from rummy_game.commands import Resign
from rummy_game.decide import decide
from rummy_game.state import Outcome
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_refusals import Refusal, TooNew
from rummy_tournament import entries, rounds
from rummy_tournament.events import Event
from rummy_tournament.state import Tournament

log = logging.getLogger(__name__)

# Longer than any write that has already been authenticated should take.
_SECOND_PASS_SECONDS: Final = 5
_RETRY_SECONDS: Final = 3600


class Eraser:
    def __init__(self, stores: Stores, throttle: ReadThrottle | None = None) -> None:
        self._stores, self._throttle = stores, throttle or ReadThrottle()
        self._schedule = Schedule(stores.redis, "erasures")

    def expect(self, player: str) -> None:
        """Call this before the account is marked as erased."""
        self._schedule.expect(player, 1, times.later(times.now(), _SECOND_PASS_SECONDS))

    def finish_due(self) -> None:
        for player in self._schedule.claim(times.now(), 1):
            stored = cast("bytes | None", self._stores.redis.get(keys.ACCOUNT(player)))
            if not (stored and Account.read(stored).is_erased):
                self._schedule.settle(player, 0, None)
            elif self.erase(player):
                self._schedule.settle(player, 1, None)
            else:
                self._schedule.postpone(player, _RETRY_SECONDS)

    def erase_name(self, owner: str) -> None:
        """Erase a player's or an app's name."""
        had_one = self._stores.redis.delete(keys.NAME(owner))
        self._stores.store.replicas.catch_up(keys.NAME(owner))
        if had_one:
            self._stores.store.note_erasure()

    def erase(self, player: str) -> bool:
        """Returns False if a stream could not be read, and so may still hold text."""
        stores = self._stores
        self.erase_name(player)
        stores.series_shares.erase(player)
        disputes = stores.dispute_index.maybe_of_player(player)
        steps = [partial(self._erase_claim, player, each) for each in disputes]
        steps += self._steps_in_tournaments(player)
        for listing in self._throttle.paced(stores.game_index.find(Search(member=player))):
            if listing.is_open or (listing.host == player and (listing.name or listing.series)):
                steps.append(partial(self._leave_and_erase_labels, player, listing.id))
        failed = [step for step in self._throttle.paced(steps) if not _succeeds(step)]
        stores.store.note_erasure()
        return not failed

    def erase_app(self, app: str) -> None:
        self.erase_name(app)
        self._stores.series_shares.erase(app)
        for step in self._throttle.paced(self._steps_in_tournaments(app)):
            _succeeds(step)

    def _steps_in_tournaments(self, member: str) -> list[partial[None]]:
        found = self._stores.tournament_index.find(TournamentSearch(member=member))
        return [partial(self._leave_tournament, member, each.id) for each in found]

    def _erase_claim(self, player: str, dispute_id: str) -> None:
        disputes = self._stores.disputes
        dispute = disputes.find(dispute_id)
        if dispute and dispute.claim.player == player and dispute.written != ClaimText():
            disputes.relabel(disputes.load(stream_of(dispute_id)), lambda _: metadata.NO_LABELS)

    def _leave_tournament(self, player: str, tournament: str) -> None:
        tournaments = self._stores.tournaments
        for leave in (entries.withdraw, _cancel_if_stranded):
            # The rules refuse this if the tournament has ended, or the player has no part in it.
            with suppress(Refusal):
                tournaments.change(tournament, partial(leave, player=player))
        if (head := tournaments.get(tournament)).state.tournament.terms.director == player:
            tournaments.erase_text(head)

    def _leave_and_erase_labels(self, player: str, game_id: str) -> None:
        games = self._stores.games
        game = games.load(game_id)
        # The rules refuse this if the player has nothing there to leave.
        with suppress(Refusal):
            game = games.write(game_id, partial(_leave, player)).head
        # Only a host writes labels, and a rematch keeps its host. So this finds every copy.
        if game.table.setup.host == player:
            games.change_labels(game, name=None, series=None)


def _succeeds(step: Callable[[], None]) -> bool:
    try:
        with suppress(NotFound):
            step()
    except (Damaged, TooNew) as error:
        log.error("An erasure is not complete. %s", error)
        return False
    return True


def _cancel_if_stranded(state: Tournament, player: str) -> list[Event]:
    """A tournament that has started goes on without its director, if it needs them no more."""
    runs_itself = state.status == "playing" and state.terms.break_seconds is not None
    return [] if runs_itself else rounds.cancel(state, player)


def _leave(player: str, game: RecordedGame) -> Outcome:
    if game.table.status != "waiting":
        return decide(game.state, lobby.own_seat(game.table, player), Resign())
    if game.table.setup.host == player:
        return lobby.call_off(game.state, player)
    return lobby.leave(game.state, player)
