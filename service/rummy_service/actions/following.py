"""Reading a game: at once, by long poll, or as a stream."""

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
    def __init__(self, services: Services, caller: Caller, game_id: str) -> None:
        super().__init__(services, caller, services.games, game_id)

    def load(self) -> RecordedGame:
        stay_in_match(self.services, self.caller, game := load_game(self.services, self.stream))
        return game

    def admit(self, head: RecordedGame) -> None:
        admit_to_watch(self.caller, head, self.services)

    def show(self, head: RecordedGame, record: AnyRecord) -> WireEvent:
        return told_to(record, head.table.seat_of(self.caller.player))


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
