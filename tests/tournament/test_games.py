"""A tournament of real games, driven as a server would drive it."""

from contextlib import suppress
from fractions import Fraction

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_game import commands, lobby
from rummy_game.consequences import carry_out
from rummy_game.decide import decide
from rummy_game.events import Fact, GameCancelled, GameStopped
from rummy_game.results import Result
from rummy_game.rulesets import RULESETS
from rummy_game.sealing import Sealed
from rummy_game.shuffle import Secret
from rummy_game.view import view_of
from rummy_refusals import Refusal
from rummy_tournament import due, games, ids, results, rounds
from rummy_tournament.due import Closing
from rummy_tournament.standings import champion
from tests.support.rulesets import changed, registered
from tests.support.tournaments import DIRECTOR, ID, VOID, Run

HALF = Fraction(1, 2)


class Game:
    """The latest game of one of the round's tables."""

    def __init__(self, run, table=0):
        self.run, self.id, self.history = run, run.game(table).id, []
        asked, pinned = games.table_for(run.state, self.id), games.ruleset_of(run.state)
        self._take(lobby.create(self.id, ID, asked, Secret(bytes(32)), "invite", pinned))

    def _take(self, outcome):
        self.state, self.table = outcome.state, outcome.state.table
        self.history += [fact.event for fact in outcome.facts]

    def do(self, action, *args):
        self._take(action(self.state, *args))
        return self

    @property
    def due(self):
        return due.closing(self.run.state, self.table, self.history)

    def seat(self, *players):
        for player in players or self.table.invited:
            self.do(lobby.sit, player, "")
        return self

    def move(self, by="player"):
        seat = self.table.now.to_act[0]
        by = "bot" if self.table.seats[seat].is_played_by_bot else by
        self.do(decide, seat, rummy_bots.choose(view_of(self.state, seat)), by)

    def close(self):
        return (self.do(carry_out, [Fact(self.due.event)]) if self.due.event else self).record()

    def record(self):
        assert self.table.is_over or self.due.event is None
        summary = games.summary_of(self.run.state, self.table, 9, "0" * 64, self.history)
        self.run.do(results.record, summary)
        assert self.id not in self.run.state.open_games


def test_a_game_has_the_tournaments_terms_with_partners_opposite_and_bots_last():
    run = Run("swiss", 2, ruleset="canasta", seats=4, rated=True, visibility="public").start()
    setup = Game(run).table.setup
    assert (setup.host, setup.visibility, setup.rated) == (ID, "private", True)
    assert (setup.players, setup.turn_seconds) == (("p0", "p1", "q0", "q1"), 60)
    table = Game(Run("swiss", 2, seats=4).start()).seat().table
    assert [x.player or x.bot for x in table.seats] == ["p0", "p1", "medium", "medium"]


def test_games_keep_the_revision_that_the_tournament_began_with():
    run = Run("swiss", 2).start()
    with registered(changed("basic", lambda rules: rules, revision=99)):
        assert Game(run).table.setup.revision == run.state.terms.game.revision != 99


def test_a_games_id_gives_its_place_and_no_other_id_passes_for_it():
    run = Run("swiss", 4).start()
    assert (game := run.game(1).id) == f"{ID}_1_1_0"
    assert (ids.tournament_of(game), run.state.place_of(game)) == (ID, (1, 1))
    for other in ("_1_1_1", "_1_2_0", "_0_1_0", "_2_1_0", "_01_1_0", "_1_1", ""):
        assert run.refusal(results.stop, DIRECTOR, ID + other) == "not_found"


def test_a_table_that_does_not_fill_is_cancelled_and_one_missing_partner_is_enough():
    run = Run("swiss", 2, ruleset="canasta", seats=4, show_seconds=45).start()
    game = Game(run).seat("p0", "p1", "q1")
    assert game.due == Closing(GameCancelled("host"), 45, "created")
    game.close()
    assert run.points() == [0, 1]


@pytest.mark.parametrize("how", ["declines", "leaves", "withdraws"])
def test_one_who_quits_has_the_table_cancelled_at_once_and_alone_forfeits(how):
    run = Run("swiss", 3, seats=3).start()
    game = Game(run)
    if how == "leaves":
        game.seat("p1")
    run.withdraw(1) if how == "withdraws" else game.do(lobby.leave, "p1")
    assert game.due == Closing(GameCancelled("host"))
    game.close()
    assert run.game().entries == (0, 2)


def test_a_withheld_reveal_is_a_forfeit():
    run = Run("swiss", 2).start()
    game = Game(run).seat("p0").do(lobby.sit, "p1", Sealed("a" * 64, "b" * 64))
    assert game.due is None
    game.do(lobby.expire).record()
    assert run.points() == [1, 0]


def test_a_table_that_the_operator_cancels_is_nobodys_forfeit():
    run = Run("swiss", 2).start()
    Game(run).do(lobby.call_off, None).record()
    assert (len(run.table().games), run.game().entries) == (2, (0, 1))


def test_a_stop_cancels_a_waiting_game_and_stops_one_in_play():
    run = Run("swiss", 2).start()
    game = Game(run)
    run.do(results.stop, DIRECTOR, game.id)
    assert run.do(results.stop, DIRECTOR, game.id) == []
    game.close()
    game = Game(run).seat()
    assert game.due is None
    run.do(results.stop, DIRECTOR, game.id)
    assert game.due == Closing(GameStopped("host"))
    game.close()
    assert run.points() == [HALF, HALF]


def test_the_operator_stops_a_rated_game():
    run = Run("swiss", 2, rated=True).start()
    game = Game(run).seat()
    game.do(lobby.call_off, None).record()
    assert game.table.stopped_by == "operator" and run.game().id != game.id


@pytest.mark.parametrize(("rated", "step"), [(False, Closing(GameStopped("host"))), (True, None)])
def test_a_game_that_no_longer_counts_is_stopped_unless_it_is_rated(rated, step):
    run = Run("swiss", 3, seats=3, rated=rated).start()
    (first := Game(run).seat("p0", "p1")).close()
    second = Game(run).seat()
    run.rule(first, VOID)
    assert second.due == step


@pytest.mark.parametrize(("turn_seconds", "wait"), [(60, 600), (200, 1000)])
@pytest.mark.parametrize(("rated", "stop"), [(False, GameStopped("host")), (True, None)])
def test_all_forfeit_a_deserted_game(turn_seconds, wait, rated, stop):
    run = Run("swiss", 2, turn_seconds=turn_seconds, rated=rated).start()
    game = Game(run).seat()
    while not game.table.is_paused:
        game.move("clock")
    assert game.due == Closing(stop, wait, "paused")
    game.close()
    assert run.points() == [0, 0] and run.state.is_between_rounds


def ended(run, winners=(), stopped_by=None, **by_seat):
    """Record the run's game as if it had ended in hand 3, with these fields for each seat."""
    game = Game(run).seat()
    seats = tuple(
        replace(seat, **{name: values[number] for name, values in by_seat.items()})
        for number, seat in enumerate(game.table.seats)
    )
    how = {"status": "finished", "hand": 3, "winners": winners, "stopped_by": stopped_by}
    game.table = replace(game.table, seats=seats, **how)
    game.record()
    return run


def test_winners_come_first_then_those_who_lasted_and_then_the_better_score():
    run = Run("swiss", 4, ruleset="indian", seats=4).start()
    ended(run, winners=(3,), eliminated_in=(1, 2, 2, None), score=(101, 150, 120, 90))
    assert [3 * points for points in run.points()] == [0, 1, 2, 3]
    assert (run.standings[3].margin, run.standings[1].margin) == (11, -60)


def test_one_who_was_eliminated_did_not_desert():
    run = Run("swiss", 3, ruleset="indian", seats=3).start()
    assert ended(run, stopped_by="clock", eliminated_in=(None, 1, None)).points() == [0, 1, 0]


def test_an_entry_forfeits_only_if_all_its_players_resigned_or_missed_most_turns():
    run = Run("swiss", 2, ruleset="canasta", seats=4).start()
    turns = Game(run).table.seats[0].attendance._replace(turns=10)
    attendance = [turns._replace(missed=missed) for missed in (0, 0, 6, 5)]
    ended(run, resigned=(True, True, False, False), attendance=attendance, score=(9, 0, 9, 0))
    assert run.points() == [0, 1] and run.standings[0].forfeits == 1


def test_a_cancellation_calls_off_waiting_games_and_lets_the_others_end():
    run = Run("swiss", 4).start()
    waiting, playing = Game(run, 0), Game(run, 1).seat()
    run.do(rounds.cancel, DIRECTOR)
    waiting.close()
    assert playing.due is None and not run.state.is_over
    playing.do(decide, 0, commands.Resign()).record()
    assert (run.points(0), run.points(1)) == ([], [0, 1])
    assert run.state.is_over and champion(run.state) is None


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_knockout_of_every_ruleset_is_played_to_its_title(ruleset):
    options = {}
    with suppress(Refusal):
        options = RULESETS[ruleset].settle_options({"hands": 1})
    run = Run("knockout", 3, ruleset=ruleset, seats=None, options=options)
    while not run.state.is_over:
        if not run.state.open_games:
            run.start()
        game = Game(run).seat()
        while game.table.status == "playing":
            game.move()
        game.record()
    title = game.table.seat_of(run.state.entries[champion(run.state)].players[0])
    seats = Result.of(game.table).seats
    assert seats[title].merit == max(seat.merit for seat in seats if seat.player)
