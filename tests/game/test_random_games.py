"""Random games of every ruleset and seat count, under house rules at random."""

from functools import cache, reduce
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy_bots import hard
from rummy_game.commands import Arrange, Declare, Discard, Force
from rummy_game.evolve import begin, evolve
from rummy_game.view import view_of
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from tests.support.exports import KEY, export_of
from tests.support.invariants import (
    answer,
    assert_every_card_exists_once,
    assert_legal_is_exact,
    with_unseen_cards_shuffled,
)
from tests.support.tables import (
    EVERY_TABLE_AND_ADDED_OPTION,
    Table,
    at_random,
    playable_house_rules,
)

pytestmark = pytest.mark.parametrize(("ruleset", "seats", "house"), EVERY_TABLE_AND_ADDED_OPTION)


def over_random_games(test):
    """The tests share a few games each, since some take thousands of moves."""
    return settings(max_examples=3)(given(seed=st.integers(0, 2))(test))


@cache
def random_game(ruleset, seats, house, seed):
    drawn = (playable_house_rules(ruleset, f"{seed}:{attempt}") for attempt in count())
    options = next(options for fitting, options in drawn if fitting == seats) | dict(house)
    if options.get("rejoins"):
        options["target"] = options["target"] or 60
    return Table(ruleset, seats, seed=seed, options=options).play_out(at_random(seed))


def some_positions(ruleset, seats, house, seed, number):
    states = [outcome.state for outcome in random_game(ruleset, seats, house, seed).outcomes]
    live = [state for state in states if state.table.status == "playing"]
    return Random(seed).sample(live, min(number, len(live)))


@over_random_games
def test_every_game_ends_and_folds_to_the_state_that_was_played(ruleset, seats, house, seed):
    game = random_game(ruleset, seats, house, seed)
    assert game.table.status == "finished" and game.table.winners
    first, *rest = game.facts
    assert (
        reduce(lambda state, fact: evolve(state, *fact), rest, begin("test", *first)) == game.state
    )
    assert all(each.state.table.now.to_act for each in game.outcomes[seats:-1])
    scores, out = [0] * seats, set()
    for ended in game.events("hand_ended"):
        scores = [score + points for score, points in zip(scores, ended.points, strict=True)]
        out.update(ended.eliminated)
        left = [score for seat, score in enumerate(scores) if seat not in {*out, *ended.rejoined}]
        scores = [max(left) if seat in ended.rejoined else x for seat, x in enumerate(scores)]
        assert ended.scores == tuple(scores)


@over_random_games
def test_every_card_exists_exactly_once_after_every_event(ruleset, seats, house, seed):
    assert_every_card_exists_once(random_game(ruleset, seats, house, seed))


@over_random_games
def test_every_listed_command_is_accepted_and_every_other_refused(ruleset, seats, house, seed):
    for state in some_positions(ruleset, seats, house, seed, 4):
        assert_legal_is_exact(state)


@over_random_games
def test_all_that_the_hard_bot_weighs_is_legal_and_has_a_reason(ruleset, seats, house, seed):
    for state in some_positions(ruleset, seats, house, seed, 25):
        view = view_of(state, state.table.now.to_act[0])
        choices, legal = hard.appraise(view), view.legal()
        assert choices and all(each.command in legal and each.reason for each in choices)


@over_random_games
def test_no_view_or_refusal_depends_on_a_card_that_the_seat_cannot_see(ruleset, seats, house, seed):
    for state in some_positions(ruleset, seats, house, seed, 5):
        twin = with_unseen_cards_shuffled(state, seat := state.table.now.to_act[0], Random(seed))
        view = view_of(state, seat)
        assert view_of(twin, seat) == view
        named = (*view.cards[:3], *state.hidden.stock[:1], *state.hidden.hands[seat - 1][:1])
        tries = [x(card) for x in (Declare, Discard, Force) for card in named]
        for command in [*tries, Arrange((named + state.table.discard_pile[-1:],))]:
            assert answer(twin, seat, command) == answer(state, seat, command)


@over_random_games
def test_every_game_audits_as_sound_and_its_score_sheets_add_up(ruleset, seats, house, seed):
    report, hands = audit(read_export(export_of(random_game(ruleset, seats, house, seed))), [KEY])
    assert (report.verdict, report.complete) == ("sound", True)
    for hand in hands:
        sheet = hand.score_sheet()
        assert hand.ended.points == tuple(
            sum(x.points for x in sheet if x.seat == n) for n in range(seats)
        )
