"""Creating a tournament, entering it, leaving it and starting it."""

import pytest
from msgspec.structs import replace

from rummy_refusals import Refusal, TooNew
from rummy_tournament import due, entries, results, rounds, terms
from rummy_tournament.events import TournamentCancelled
from tests.support.tournaments import DIRECTOR, NOW, VOID, Run

LATER = "2026-03-01T11:00:00.000Z"


def test_the_defaults():
    made = Run("knockout", seats=None).state.terms
    assert (made.game.seats, made.game.turn_seconds, made.game.rated) == (4, 60, False)
    assert (made.visibility, made.starts_at, made.most_entries) == ("private", None, 1000)
    assert (made.show_seconds, made.break_seconds) == (120, 30)


@pytest.mark.parametrize(("ruleset", "seats"), [("basic", 2), ("canasta", 4)])
def test_a_round_robin_gets_two_sides_unless_told_otherwise(ruleset, seats):
    made = Run("round_robin", ruleset=ruleset, seats=None).state.terms
    assert (made.game.seats, made.most_entries) == (seats, 31)


@pytest.mark.parametrize(
    ("format", "asked", "field"),
    [
        ("ladder", {}, "format"),
        ("round_robin", {"seats": 3}, "format"),
        ("round_robin", {"most_entries": 32}, "most_entries"),
        ("swiss", {"most_entries": 1001}, "most_entries"),
        ("swiss", {"most_entries": 1}, "most_entries"),
        ("swiss", {"rounds": None}, "rounds"),
        ("swiss", {"rounds": 31}, "rounds"),
        ("knockout", {"rounds": 3}, "rounds"),
        ("swiss", {"ruleset": "bridge"}, "ruleset"),
        ("swiss", {"seats": 9}, "seats"),
        ("swiss", {"options": {"wings": 2}}, "options"),
        ("swiss", {"turn_seconds": None}, "turn_seconds"),
        ("swiss", {"turn_seconds": 0}, "turn_seconds"),
        ("swiss", {"show_seconds": 4}, "show_seconds"),
        ("swiss", {"show_seconds": 86401}, "show_seconds"),
        ("swiss", {"break_seconds": -1}, "break_seconds"),
        ("swiss", {"starts_at": NOW}, "starts_at"),
    ],
)
def test_a_refusal_names_the_field(format, asked, field):
    with pytest.raises(Refusal, match=f"^{field}: "):
        Run(format, **asked)


def test_a_slow_game_may_allow_a_whole_turn_to_sit_down():
    assert Run("swiss", turn_seconds=200_000, show_seconds=200_000).state.status == "open"


def test_a_newer_revision_is_left_to_a_newer_release():
    made = Run("swiss").state.terms
    for newer in (replace(made, revision=99), replace(made, game=replace(made.game, revision=99))):
        with pytest.raises(TooNew):
            terms.check_known(newer)


def test_a_partnership_stands_once_each_has_named_the_other():
    run = Run("swiss", ruleset="canasta", seats=4)
    for partners in ([], ["ada"], ["bob", "cy"]):
        assert run.refusal(entries.enter, "ada", partners) == "invalid_request"
    run.do(entries.enter, "ada", ["bob"])
    assert run.do(entries.enter, "ada", ["bob"]) == []
    run.do(entries.enter, "bob", ["cy"])
    run.do(entries.enter, "cy", ["ada"])
    assert not run.state.entries
    run.do(entries.enter, "bob", ["ada"])
    assert [each.players for each in run.state.entries] == [("ada", "bob")]
    assert run.refusal(entries.enter, "cy", ["ada"]) == "already_seated"
    run.do(entries.withdraw, "cy")
    run.do(entries.withdraw, "bob")
    assert not run.state.proposals and not run.state.entered
    run.do(entries.enter, "bob", ["ada"])
    assert not run.state.entered


def test_a_place_is_free_again_once_its_entry_withdraws():
    run = Run("swiss", 2, most_entries=2)
    assert run.refusal(entries.enter, "ada", ["bob"]) == "invalid_request"
    assert run.refusal(entries.enter, "p0") == "already_seated"
    assert run.refusal(entries.enter, "ada") == "game_full"
    assert run.refusal(entries.withdraw, "ada") == "not_seated"
    run.withdraw(0)
    assert run.withdraw(0) == []
    run.do(entries.enter, "p0")
    assert run.start().state.seeds == (1, 2) and list(run.standings) == [1, 2]


def test_one_player_cannot_grow_the_list_for_ever():
    run = Run("swiss")
    for _ in range(10):
        run.do(entries.enter, "ada")
        run.do(entries.withdraw, "ada")
    assert run.refusal(entries.enter, "ada") == "forbidden"


def test_after_the_start_nobody_enters_twice():
    run = Run("swiss", 5, rounds=5)
    run.withdraw(4)
    run.start().withdraw(0)
    assert run.refusal(entries.enter, "p0") == "already_seated"
    run.do(entries.enter, "p4")
    assert run.state.seeds == (0, 1, 2, 3, 5) and run.standings[5].points == 0


def test_seeds_go_by_rating_and_then_by_order_of_entry():
    assert Run("swiss", 4).start(p0=-1, p3=2).state.seeds == (3, 1, 2, 0)
    pairs = Run("swiss", 2, ruleset="canasta", seats=4)
    assert pairs.start(p0=5, p1=3, q1=3).state.seeds == (1, 0)


def test_a_start_takes_two_entries():
    run = Run("swiss", 1, starts_at=LATER)
    assert due.next_round(run.state) == (LATER, 0)
    assert run.refusal(rounds.start_round, DIRECTOR, {}) == "wrong_phase"
    assert run.do(rounds.start_by_clock, {}) == [TournamentCancelled("clock")]
    assert run.state.is_over and due.next_round(run.state) is None
    assert run.refusal(entries.enter, "ada") == "game_not_playing"
    assert run.refusal(rounds.cancel, DIRECTOR) == "game_not_playing"


@pytest.mark.parametrize(("seconds", "deadline"), [(30, (NOW, 30)), (None, None)])
def test_a_round_starts_once(seconds, deadline):
    run = Run("swiss", 2, break_seconds=seconds)
    assert run.refusal(rounds.start_by_clock, {}) == "stale_view"
    run.start()
    assert run.refusal(rounds.start_round, DIRECTOR, {}) == "hand_in_progress"
    assert run.refusal(rounds.start_by_clock, {}) == "stale_view"
    assert due.next_round(run.play_round().state) == deadline


def test_only_the_director_and_the_operator_run_it():
    run = Run("swiss", 4)
    assert run.refusal(rounds.start_round, "p0", {}) == "forbidden"
    assert run.refusal(rounds.cancel, "p0") == "forbidden"
    assert run.refusal(entries.remove, "p0", 1) == "forbidden"
    assert {run.refusal(entries.remove, DIRECTOR, x) for x in (-1, 4)} == {"not_found"}
    assert run.do(entries.remove, "p0", 0)[0].by == "player"
    assert run.do(rounds.start_round, None, {})[0].by == "operator"
    assert run.refusal(results.stop, "p1", run.game().id) == "forbidden"


def test_a_director_who_plays_leaves_judging_to_the_operator_even_after_withdrawing():
    run = Run("swiss", 4)
    run.do(entries.enter, DIRECTOR)
    run.do(entries.remove, DIRECTOR, 3)
    run.start().play(run.game(0), 1, 0)
    for _ in range(2):
        assert run.refusal(entries.remove, DIRECTOR, 0) == "forbidden"
        assert run.refusal(results.stop, DIRECTOR, run.game(1).id) == "forbidden"
        assert run.refusal(results.rule, DIRECTOR, run.game(0).id, VOID) == "forbidden"
        run.do(entries.withdraw, DIRECTOR)
    assert run.do(entries.remove, None, 0)[0].by == "operator"


def test_withdrawn_entries_and_proposals_cannot_pile_up_for_ever():
    run = Run("swiss", 1)
    run.withdraw(0)
    run.state = replace(run.state, entries=run.state.entries * 9_998, proposals={"a": ("b",)})
    run.enter()
    assert run.refusal(entries.enter, "late") == "game_full"
