"""What a tournament's entrants and its director are told in their feeds."""

from collections.abc import Iterable

from rummy_events.audits.disputes import DisputeAggregate, RecordedDispute
from rummy_events.notices import Notice
from rummy_events.projections.feed import NEWS_SECONDS, Feeds
from rummy_events.store.projection import Projection
from rummy_events.tournaments.aggregate import RecordedTournament, TournamentAggregate
from rummy_events.tournaments.repository import Tournaments
from rummy_tournament.state import Game, Round, Ruling, Tournament


class TournamentNotices(Projection[RecordedTournament]):
    follows, kept_in = TournamentAggregate.name, "redis"

    def __init__(self, feeds: Feeds) -> None:
        self._feeds = feeds

    def is_changed_by(self, before: RecordedTournament, after: RecordedTournament) -> bool:
        was, now = before.state.tournament, after.state.tournament
        if (_rounds_ended(was), was.has_ended) != (_rounds_ended(now), now.has_ended):
            return True
        # A write shares the rounds that it leaves alone, so a long tournament is not searched.
        pairs = zip(was.rounds, now.rounds, strict=False)
        return any(_ruled([old]) != _ruled([new]) for old, new in pairs if old is not new)

    def update(self, head: RecordedTournament) -> None:
        state, announce = head.state.tournament, self._feeds.announce
        if round := _rounds_ended(state):
            told = Notice("round_ended", state.terms.director, state.id, head.seq, round=round)
            at = state.rounds[round - 1].ended_at or head.at
            announce(f"{state.id}.rounds", round, [told], at, NEWS_SECONDS)
        if state.ended_at:
            news = (Notice("tournament_ended", x, state.id, head.seq) for x in state.members)
            announce(state.id, 1, news, state.ended_at, NEWS_SECONDS)
        for game, rulings in _ruled(state.rounds):
            assert game.summary
            players = (x for entry in game.entries for x in state.entries[entry].players)
            news = (Notice("game_ruled", x, game.id, game.summary.seq) for x in players)
            announce(f"{game.id}.directed", len(rulings), news, rulings[-1].at, NEWS_SECONDS)


def _ruled(rounds: Iterable[Round]) -> list[tuple[Game, list[Ruling]]]:
    """The director's rulings, by game. `EffectNotices` tells of the operator's."""
    games = (x for round in rounds for table in round.tables for x in table.games if x.rulings)
    found = ((game, [x for x in game.rulings if x.by == "director"]) for game in games)
    return [(game, rulings) for game, rulings in found if rulings]


def _rounds_ended(state: Tournament) -> int:
    return sum(round.ended_at is not None for round in state.rounds)


class DisputeNotices(Projection[RecordedDispute]):
    """Tells a director of each dispute about one of their tables."""

    follows, kept_in = DisputeAggregate.name, "redis"

    def __init__(self, feeds: Feeds, tournaments: Tournaments) -> None:
        self._feeds, self._tournaments = feeds, tournaments

    def is_changed_by(self, before: RecordedDispute, after: RecordedDispute) -> bool:
        return False

    def update(self, head: RecordedDispute) -> None:
        dispute, claim = head.state.id, head.state.claim
        if state := self._tournaments.hosting(claim.game):
            director = state.terms.director
            told = Notice("dispute_opened", director, claim.game, claim.seq, dispute=dispute)
            self._feeds.announce(f"{dispute}.opened", 1, [told], claim.at, NEWS_SECONDS)
