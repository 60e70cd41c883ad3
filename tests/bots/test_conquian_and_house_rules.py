"""What `medium` and `hard` must not get wrong in Conquian, in asking a partner, and in Big Gin."""

import pytest

from rummy_bots import LEVELS, hard, medium
from rummy_game.commands import Arrange, Force, cards_in
from rummy_game.decide import decide
from rummy_game.events import turn_of
from rummy_game.view import view_of
from tests.support.canasta_positions import KINGS, at_books
from tests.support.conquian_positions import conquian, dense_position
from tests.support.tables import answer, ask, discard, force, knock, position

EIGHT = ["2S 3S 4S 5S", "4D 5D 6D 7D"]
TEN = ["2S 3S 4S 5S 6S", "3D 4D 5D 6D 7D"]
good_bots = pytest.mark.parametrize("choose", [medium.choose, hard.choose], ids=["medium", "hard"])


def can_win(state, seat):
    ways = (x for x in view_of(state, seat).legal() if isinstance(x, Arrange))
    return any(len(cards_in(way)) == 11 for way in ways)


def outcomes(state, choices):
    """For each way that seat 0's turn may end before it turns up a card, whether seat 1 then wins
    by its melds alone."""
    for command in choices(view_of(state, 0)):
        after = decide(state, 0, command).state
        if after.table.hand > 1 or after.table.now.phase == "turned":
            yield False
        elif after.table.now.turn == 0:
            yield from outcomes(after, choices)
        else:
            yield not after.hidden.hands[1] and can_win(after, 1)


@good_bots
@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 500), marks=pytest.mark.slow)], ids=str
)
def test_it_never_misses_eleven_cards_or_hands_over_a_sure_win_when_it_has_a_choice(choose, seeds):
    for seed in seeds:
        table = dense_position(seed)
        if can_win(table.state, 0):
            assert len(cards_in(choose(table.view()))) == 11, seed
        elif not table.view(1).cards and not all(outcomes(table.state, lambda x: x.legal())):
            assert not any(outcomes(table.state, lambda view: [choose(view)])), seed


@good_bots
@pytest.mark.parametrize("phase", ["draw", "turned"])
def test_it_forces_a_card_on_one_who_waits_for_a_king(choose, phase):
    hand = "AC 3C 5C 7C QC 2D 4H 6H JH AS"
    table = conquian(hand, theirs=EIGHT, other="KC KD", offer="6S", phase=phase)
    assert choose(table.view()) == force("6S")


@good_bots
def test_it_neither_forces_nor_throws_the_eleventh_card(choose):
    view = conquian("AC 3C 5C 7C QC KD 4H 6H JH KS", theirs=TEN, offer="7S").view()
    assert not isinstance(choose(view), Force)
    own = ["AC 2C 3C 4C 5C", "JH QH KH"]
    view = conquian("7S 7H JD", ours=own, theirs=TEN, phase="play").view()
    assert choose(view) == discard("7H")


@good_bots
def test_it_leaves_a_card_whose_use_would_make_it_throw_the_eleventh(choose):
    table = conquian("7S JD", ours=["AC 2C 3C 4C 5C", "JH QH KH"], theirs=TEN, offer="6C")
    assert not isinstance(choose(table.view()), Arrange)


@good_bots
def test_it_uses_a_card_that_it_turned_sooner_than_pass_the_eleventh(choose):
    own = ["AC 2C 3C", "JH QH KH"]
    table = conquian("7H 7C KC KS", ours=own, theirs=TEN, offer="7S", phase="turned")
    assert isinstance(choose(table.view()), Arrange)


def near_the_end(scores, **more):
    """Seat 0 could go out, and at these scores that would end the game."""
    more = {"ours": [KINGS], "phase": "play", "ask_partner": True, "hands": 1, **more}
    return at_books("canasta", "9C 9D 9H 6S", scores=scores, **more)


@pytest.mark.parametrize("level", LEVELS)
def test_it_asks_before_going_out_and_abides_by_the_answer(level):
    choose = LEVELS[level]
    assert choose(near_the_end((0, 0)).view()) == ask()
    for allow in (True, False):
        table = near_the_end((0, 0)).play(ask(), answer(allow))
        while table.table.now.turn == 0:
            table.play(choose(table.view()))
        assert (table.table.status == "finished") == allow


@good_bots
def test_it_does_not_ask_when_it_cannot_go_out(choose):
    assert choose(near_the_end((0, 0), ours=["KC KD KH"]).view()) != ask()


@good_bots
@pytest.mark.parametrize(("scores", "allow"), [((2000, 0), True), ((0, 2000), False)])
def test_it_says_yes_to_winning_the_game_and_no_to_losing_it(choose, scores, allow):
    assert choose(near_the_end(scores).play(ask()).view()) == answer(allow)


@good_bots
def test_it_says_no_while_it_would_be_caught_with_far_more_than_the_others(choose):
    def reply(partner, rivals):
        table = near_the_end((0, 0), hands=None, others=[rivals, partner, rivals.replace("D", "H")])
        return choose(table.play(ask()).view())

    assert reply("JK JK 2C 2D 2H AC AC AD AH AS", rivals="4D") == answer(allow=False)
    assert reply("4H", rivals="5D 6D 7D 8D TD JD QD AD") == answer(allow=True)


@good_bots
@pytest.mark.parametrize("bonus", [31, 25, 10, None])
def test_it_takes_big_gin_unless_plain_gin_pays_more(choose, bonus):
    eleven = "2C 3C 4C 5C 5H 6H 7H 9S 9D 9H 9C"
    table = position("gin", eleven, others=["KS"], big_gin_bonus=bonus)
    command = choose(table.change(now=turn_of(0, "play")).view())
    assert (command == knock(None)) == (bonus in (31, 25))
    assert table.play(command).last("hand_ended").points == (10 + max(bonus or 0, 25), 0)
