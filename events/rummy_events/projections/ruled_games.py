"""Updates a game's projections in the archive when the game is ruled on."""

from rummy_events.games.repository import Games
from rummy_events.games.rulings import RecordedRulings, RulingAggregate, game_of
from rummy_events.store.projection import Projection


class RuledGames(Projection[RecordedRulings]):
    follows, kept_in = RulingAggregate.name, "archive"

    def __init__(self, games: Games) -> None:
        self._games = games

    def is_changed_by(self, before: RecordedRulings, after: RecordedRulings) -> bool:
        return True

    def update(self, head: RecordedRulings) -> None:
        self._games.update_projections(self._games.load(game_of(head)), "archive")

    def update_early(self, head: RecordedRulings, timeout: float) -> None:
        self._games.update_early(self._games.load(game_of(head)))

    def rebuild(self, head: RecordedRulings) -> None:
        """Each of the game's projections reads the rulings when it is itself rebuilt."""
