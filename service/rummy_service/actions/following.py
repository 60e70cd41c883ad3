"""Reading a game: at once, by long poll, or as a stream."""

from collections.abc import Sequence
from typing import Any

from rummy_events.store.codec import AnyRecord
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.wire import WireEvent
from rummy_proof.views.events import told_to
from rummy_proof.views.tables import GameView
from rummy_service.access.caller import Caller
from rummy_service.access.visibility import admit_to_watch
from rummy_service.actions.follower import Follower
from rummy_service.actions.games import load_game, stay_in_match
from rummy_service.actions.views import SeatOrAll, live_view, past_view
from rummy_service.wiring import Services


class GameFollower(Follower[RecordedGame, WireEvent]):
    def __init__(
        self, services: Services, caller: Caller, game_id: str, *, views: bool = False
    ) -> None:
        super().__init__(services, caller, services.games, game_id)
        self._sends_views = views

    def load(self) -> RecordedGame:
        return load_game(self.services, self.stream)

    def stay(self, head: RecordedGame) -> None:
        stay_in_match(self.services, self.caller, head)

    def extras(self, head: RecordedGame, sent: Sequence[AnyRecord] | None) -> list[GameView]:
        if self._sends_views and (sent is None or _is_news(head, self.caller.player, sent)):
            return [live_view(self.services, self.caller, head)]
        return []

    def admit(self, head: RecordedGame) -> None:
        admit_to_watch(self.caller, head, self.services)

    def show(self, head: RecordedGame, record: AnyRecord) -> WireEvent:
        return told_to(record, head.table.seat_of(self.caller.player))


def _is_news(game: RecordedGame, player: str | None, sent: Sequence[AnyRecord]) -> bool:
    """Whether the last batch leaves the player a move or ends the game, and is not their own."""
    table, seat = game.table, game.table.seat_of(player)
    if seat is None:
        return table.is_over
    own = table.seats[seat]
    must_act = own.is_away or (seat in table.now.to_act and not own.is_played_by_bot)
    if not (table.is_over or must_act or seat in table.to_reveal):
        return False
    # Only the first event of a batch was a decision. The lobby's events do not say `by` whom.
    first = next(record.event for record in sent if record.last == game.seq)
    return (getattr(first, "seat", None), getattr(first, "by", "player")) != (seat, "player")


def get_game(
    services: Services,
    caller: Caller,
    game_id: str,
    *,
    at: int | None,
    seat: SeatOrAll | None,
    **waiting: Any,
) -> GameView:
    game = GameFollower(services, caller, game_id).wait(**waiting)
    if at is None and seat is None:
        return live_view(services, caller, game)
    return past_view(services, caller, game, at or game.seq, seat)
