"""What follows by itself: a table's next game or its scores, and the ends of rounds."""

from rummy_tournament import ids, pairing, scoring
from rummy_tournament.events import (
    EntryReinstated,
    EntryWithdrawn,
    Event,
    GameDropped,
    GameSet,
    RoundEnded,
    TableMissed,
    TableScored,
    TournamentFinished,
)
from rummy_tournament.evolve import Batch
from rummy_tournament.ids import Place
from rummy_tournament.state import Withdrawal
from rummy_tournament.tally import Tally, is_void


def settle(batch: Batch, place: Place) -> None:
    """Give a table the game that it needs, or else its scores."""
    if batch.state.is_in_progress(place.round):
        _start_again_if_void(batch, place)
        _note_withdrawn(batch, place)
    table = batch.state.table_at(place)
    tally = Tally(table)
    wanted = scoring.to_play(batch.state, place, tally)
    counted = [game for game in table.games if not game.dropped]
    if counted and (latest := counted[-1]).summary is None:
        if not latest.is_playoff or set(wanted) == set(latest.entries):
            return
        batch.add(GameDropped(latest.id, "needless"))
    if wanted and batch.state.is_in_progress(place.round):
        game = ids.game_id(batch.state.id, place, len(table.games))
        batch.add(GameSet(*place, game, wanted, is_playoff=tally.played > 0))
        return
    if wanted and not (tally.played or table.scores):
        return  # The tournament was cancelled before this table could play.
    if (scores := scoring.scores(batch.state, place, tally)) != table.scores:
        batch.add(TableScored(*place, scores))


def move_on(batch: Batch) -> list[Event]:
    """End the round and the tournament, if their time has come. Returns the whole batch."""
    if batch.state.status != "playing":
        return batch.events
    if not batch.state.is_between_rounds:
        if not all(table.scores for table in batch.state.rounds[-1].tables):
            return batch.events
        batch.add(RoundEnded(batch.state.round))
    _withdraw_for_forfeits(batch)
    state = batch.state
    if state.round == pairing.last_round(state) or len(pairing.remaining(state)) < 2:
        batch.add(TournamentFinished())
    return batch.events


def _start_again_if_void(batch: Batch, place: Place) -> None:
    """A table gets one new start. Any games that followed from the void one go with it."""
    table = batch.state.table_at(place)
    if any(game.dropped == "void" for game in table.games):
        return
    counted = [game for game in table.games if not game.dropped]
    for number, game in enumerate(counted):
        if is_void(game):
            batch.add(GameDropped(game.id, "void"))
            for later in counted[number + 1 :]:
                batch.add(GameDropped(later.id, "needless"))
            return


def _note_withdrawn(batch: Batch, place: Place) -> None:
    """No game is set for an entry that has withdrawn. One that is already set goes on."""
    state, table = batch.state, batch.state.table_at(place)
    if any(game.summary is None and not game.dropped for game in table.games):
        return
    waiting = Tally(table).yet_to_play
    gone = tuple(entry for entry in waiting if state.entries[entry].withdrawal)
    if gone and len(waiting) > 1:
        batch.add(TableMissed(*place, gone))


def _withdraw_for_forfeits(batch: Batch) -> None:
    """This runs again after each ruling, until the next round is paired."""
    state = batch.state
    in_a_row = 1 if state.terms.format == "knockout" else 2
    if state.round < in_a_row:
        return
    out = set.intersection(
        *(
            {score.entry for table in round.tables for score in table.scores if score.forfeited}
            for round in state.rounds[-in_a_row:]
        )
    )
    for number, entry in enumerate(state.entries):
        if number in out and not entry.withdrawal:
            batch.add(EntryWithdrawn(number, "forfeits"))
        elif number not in out and entry.withdrawal == Withdrawal("forfeits", state.round):
            batch.add(EntryReinstated(number))
