"""How a tournament's stream is folded, and how long it stays in Redis."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple, TypeAlias

from rummy_events.store import stream_ids
from rummy_events.store.aggregate import Recorded, SimpleAggregate
from rummy_events.store.codec import AnyRecord
from rummy_events.store.redis import keys
from rummy_proof.times import Moment
from rummy_tournament import due, terms
from rummy_tournament.events import EVENT_TYPES, TournamentCreated
from rummy_tournament.evolve import begin, evolve
from rummy_tournament.state import Tournament

NOTES: Final = keys.of_a_stream("ruling-notes")


class End(NamedTuple):
    seq: int
    hash: str


class Stored(NamedTuple):
    tournament: Tournament
    created_at: Moment
    ends: Sequence[End] = ()
    """Where it was over, and each later ruling. The public log has an entry for each."""


RecordedTournament: TypeAlias = Recorded[Stored]


class TournamentAggregate(SimpleAggregate[Stored]):
    name = "tournament"
    event_types = EVENT_TYPES
    cached = 200
    rests_on_others = True

    def evolve(self, state: Stored | None, record: AnyRecord) -> Stored:
        if state is None:
            return Stored(begin(stream_ids.split(record.stream)[1], record.event), record.at)
        tournament, ends = evolve(state.tournament, record.event, record.at), state.ends
        if tournament.is_over and record.seq == record.last:
            ends = (*ends, End(record.seq, record.hash))
        return Stored(tournament, state.created_at, ends)

    def is_over(self, head: RecordedTournament) -> bool:
        return head.state.tournament.is_over

    def stays_in_redis(self, head: RecordedTournament) -> bool:
        tournament = head.state.tournament
        return bool(tournament.open_games or due.next_round(tournament))

    def metadata_keys(self, stream: str) -> list[str]:
        return [NOTES(stream)]

    def quotes(self, head: RecordedTournament) -> list[str]:
        ended = [game for game in head.state.tournament.games if game.summary]
        ruled = (stream_ids.join("ruling", game.id) for game in ended if game.operator_rulings)
        return [*(game.id for game in ended), *ruled]

    def decode(self, kind: str, data: bytes, private: bytes) -> tuple[Any, Any]:
        event, nothing = super().decode(kind, data, private)
        if isinstance(event, TournamentCreated):
            terms.check_known(event)
        return event, nothing


def stream_of(tournament: str) -> str:
    return stream_ids.join(TournamentAggregate.name, tournament)
