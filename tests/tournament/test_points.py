"""Points, forfeits, play-offs, rulings and standings, in examples worked out on paper."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from rummy_refusals import Refusal
from rummy_tournament import results, rounds
from rummy_tournament.replay import decide_again
from rummy_tournament.standings import champion
from tests.support.tournaments import DIRECTOR, STANDS, VOID, Run, forfeit

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def test_an_entry_gets_the_share_of_the_others_that_it_beat_and_bots_are_ignored():
    run = Run("swiss", 4, seats=5).start()
    run.play(run.game(), 30, 20, 20, 50, 99, resigned=[3])
    assert run.points() == [1, HALF, HALF, 0]
    assert [run.standings[x].margin for x in range(4)] == [-20, -30, -30, 20]
    assert [run.standings[x].rank for x in range(4)] == [1, 2, 2, 4]
    assert run.standings[0].opponents == THIRD


def test_each_tie_break_in_turn():
    run = Run("swiss", 6, rounds=2).start()
    for table, scores in enumerate([(9, 0), (5, 0), (1, 0)]):
        run.play(run.game(table), *scores)
    assert run.start().tables == [(0, 1), (2, 3), (4, 5)]
    run.play(run.game(0), 1, 0)
    run.play(run.game(1), 0, 1)
    run.cancel(run.game(2), 1)
    assert [(x.entry, x.points, x.opponents, x.forfeits) for x in run.standings.values()] == [
        (0, 2, 2, 0),
        (1, 1, 3, 0),
        (3, 1, 3, 0),
        (4, 1, 2, 0),
        (2, 1, 1, 0),
        (5, 0, 2, 1),
    ]
    assert (run.standings[1].margin, run.standings[3].margin) == (4, -8)
    assert champion(run.state) == 0


def test_a_forfeit_is_worse_than_a_loss_by_any_margin():
    run = Run("swiss", 4, rounds=1).start()
    run.play(run.game(0), 1, 0, resigned=[1])
    run.play(run.game(1), 500, 0)
    assert list(run.standings) == [1, 0, 3, 2]


def test_those_who_came_get_a_new_table_and_stay_ahead_of_one_who_did_not():
    run = Run("swiss", 3, seats=3).start()
    run.cancel(run.game(), 1)
    assert (run.game().entries, run.points()) == ((0, 2), [])
    run.play(run.game(), 1, 2)
    assert run.points() == [HALF, 0, 1]


def test_quitting_is_that_entrys_forfeit_alone():
    run = Run("swiss", 2).start()
    run.cancel(run.game(), 0, 1, quit=[1])
    assert run.points() == [1, 0]


def test_two_forfeits_in_a_row_withdraw_an_entry_unless_one_is_lifted_in_time():
    run = Run("round_robin", 4)
    for _ in range(2):
        run.start().cancel(run.game(0), 0)
        run.play_round()
    assert run.state.entered == [1, 2, 3]
    run.rule(run.game(0, round=1), VOID)
    assert run.state.entered == [0, 1, 2, 3]
    run.rule(run.game(0, round=1), STANDS)
    run.start()
    assert (run.tables[0], run.table().games, run.points()) == ((0, 1), (), [0, 1])
    run.rule(run.game(0, round=1), VOID)
    assert run.state.entered == [1, 2, 3]


def test_the_best_seeds_get_the_byes_and_meet_last():
    run = Run("knockout", 6).start()
    assert (run.tables, run.byes) == ([(2, 5), (3, 4)], (0, 1))
    assert run.play_round().start().tables == [(0, 3), (1, 2)]
    assert run.play_round().start().tables == [(0, 1)]
    assert champion(run.play_round().state) == 0
    assert [run.standings[x].reached for x in range(6)] == [4, 3, 2, 2, 1, 1]


def test_after_two_more_ties_the_better_seed_has_the_title():
    run = Run("knockout", 2).start(p1=1)
    for _ in range(3):
        assert run.points() == []
        run.play(run.game(), 7, 7)
    assert (run.points(), champion(run.state)) == ([HALF, HALF], 1)


def test_only_those_who_tie_for_the_last_place_play_again():
    run = Run("knockout", 8, seats=4).start()
    run.play(run.game(0), 9, 5, 5, 1)
    run.play(run.game(1), 9, 9, 1, 1)
    assert (run.game(0).entries, run.table(1).going_on) == ((3, 4), [1, 2])
    run.play(run.game(0), 20, 30)
    assert (run.points(), run.table().going_on) == ([1, THIRD, 2 * THIRD, 0], [0, 4])


def test_a_winner_who_has_withdrawn_does_not_go_on():
    run = Run("knockout", 4).start()
    run.withdraw(0)
    run.play_round()
    assert run.points() == [1, 0] and run.start().tables == [(1, 3)]


def test_a_knockout_that_nobody_comes_to_has_no_champion():
    run = Run("knockout", 2).start()
    run.cancel(run.game(), 0, 1)
    assert (run.state.status, champion(run.state)) == ("finished", None)


def test_a_table_is_set_again_once_and_then_the_better_seed_goes_on():
    run = Run("knockout", 4).start()
    run.play(first := run.game(), 0, 1)
    run.rule(first, VOID)
    assert run.game().id != first.id and run.points() == []
    assert run.refusal(results.rule, DIRECTOR, first.id, STANDS) == "game_not_playing"
    assert len(run.overrule(first, STANDS)) == 1
    run.play(run.game(), 0, 1, stopped=True)
    assert (run.points(), run.table().going_on) == ([HALF, HALF], [0])


def test_a_ruling_in_the_break_decides_who_goes_on_and_a_later_one_does_not():
    run = Run("knockout", 4).start().play_round()
    run.rule(run.game(), forfeit(0))
    run.rule(run.game(), VOID)
    assert run.points() == [HALF, HALF] and run.start().tables == [(1, 3)]
    run.rule(run.game(round=1), STANDS)
    assert run.points(round=1) == [1, 0] and run.tables == [(1, 3)]
    assert run.standings[0].reached == 1


def test_a_ruling_after_the_end_moves_the_title():
    run = Run("knockout", 2).start().play_round()
    for effect, title in [(forfeit(0), 1), (VOID, None), (STANDS, 0)]:
        run.rule(run.game(), effect)
        assert (run.state.status, champion(run.state)) == ("finished", title)


def test_one_who_resigned_against_a_cheat_gets_the_game():
    run = Run("swiss", 2).start()
    run.play(run.game(), 50, 0, resigned=[1])
    run.overrule(run.game(), forfeit(0))
    assert run.points() == [0, 1] and run.standings[1].forfeits == 0
    assert run.refusal(results.rule, DIRECTOR, run.game().id, STANDS) == "forbidden"


def test_voiding_a_cancelled_table_brings_back_the_entry_that_missed_it():
    run = Run("swiss", 3, seats=3).start()
    run.cancel(cancelled := run.game(), 2)
    without = run.game()
    run.rule(cancelled, VOID)
    assert run.game().entries == (0, 1, 2) and run.state.game(without.id).dropped
    run.play(run.game(), 1, 2, 3)
    run.play(without, 9, 0)
    assert run.points() == [0, HALF, 1]


def test_voiding_it_after_the_round_keeps_the_game_that_the_others_played():
    run = Run("swiss", 3, seats=3).start()
    run.cancel(cancelled := run.game(), 2)
    run.play(run.game(), 9, 0)
    run.rule(cancelled, VOID)
    assert run.points() == [1, HALF, HALF] and run.standings[2].forfeits == 0


def test_a_ruling_that_ends_a_tie_calls_off_its_playoff():
    run = Run("knockout", 2).start()
    run.play(tied := run.game(), 5, 5)
    run.rule(tied, forfeit(0))
    assert champion(run.state) == 1 and not run.state.is_over
    run.play(run.game(), 9, 0)
    assert champion(run.state) == 1 and run.state.is_over


def test_a_playoff_does_not_count_once_its_tie_is_void():
    run = Run("knockout", 2).start()
    run.play(tied := run.game(), 5, 5)
    run.play(run.game(), 0, 9)
    for effect, points in [(VOID, [HALF, HALF]), (STANDS, [0, 1]), (forfeit(1), [1, 0])]:
        run.rule(tied, effect)
        assert run.points() == points


def test_no_ruling_scores_a_table_that_the_tournaments_cancellation_kept_from_playing():
    run = Run("swiss", 3, seats=3).start()
    run.cancel(first := run.game(), 2)
    run.do(rounds.cancel, DIRECTOR)
    run.cancel(run.game(), 0, 1)
    run.rule(first, STANDS)
    assert run.points() == [] and run.state.is_over


def test_rulings_and_stops_that_make_no_sense_are_refused():
    run = Run("swiss", 3, seats=4, rated=True).start()
    game = run.game()
    assert run.refusal(results.rule, DIRECTOR, "elsewhere", VOID) == "not_found"
    assert run.refusal(results.rule, DIRECTOR, game.id, VOID) == "hand_in_progress"
    assert run.refusal(results.stop, DIRECTOR, game.id) == "forbidden"
    run.cancel(game, 0)
    assert run.refusal(results.rule, DIRECTOR, game.id, forfeit(0)) == "game_not_playing"
    for effect in (forfeit(3), forfeit(-1), replace(VOID, seat=0), replace(VOID, type="forfeit")):
        assert run.refusal(results.rule, DIRECTOR, game.id, effect) == "invalid_request"


def test_recording_again_or_with_an_old_list_of_rulings_changes_nothing():
    run = Run("swiss", 2).start().play_round()
    summary = run.game().summary
    run.do(results.record, summary, [VOID, forfeit(0)])
    for rulings in ([], [VOID], [VOID, forfeit(0)]):
        assert run.do(results.record, summary, rulings) == []
    assert run.points() == [0, 1]


def test_an_auditor_does_not_get_forged_events():
    run = Run("swiss", 4)
    started, paired, *games = rounds.start_round(run.state, DIRECTOR, {})
    for forged in (
        [replace(started, seeds=(0, 1, 2)), paired, *games],
        [started, replace(paired, tables=((0, 1), (2, 3))), *games],
        [started, paired, games[0], replace(games[1], game="0123456789abcdef")],
    ):
        assert decide_again(run.state, forged) != forged
    before = run.start().state
    recorded, scored = run.play(run.game(), 1, 0)
    forged = [recorded, replace(scored, scores=[replace(x, points=1) for x in scored.scores])]
    assert decide_again(before, forged) == [recorded, scored]
    with pytest.raises(Refusal):
        decide_again(before, [scored])
    assert decide_again(None, run.batches[0]) == run.batches[0]
    with pytest.raises(Refusal):
        decide_again(None, [replace(run.state.terms, parts=3)])
