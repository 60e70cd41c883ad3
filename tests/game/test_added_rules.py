"""The seats and house rules that second revisions add, and which revision a game gets."""

from random import Random

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_game import commands, lobby
from rummy_game.cards import JOKER
from rummy_game.events import Practice, turn_of
from rummy_game.rulesets import RULESETS
from rummy_game.turns import way_out
from rummy_refusals import Refusal
from tests.support.canasta_positions import KINGS, at_books
from tests.support.invariants import accepts, assert_legal_is_exact
from tests.support.rulesets import added_options, added_tables
from tests.support.tables import (
    Table,
    discard,
    draw_stock,
    drop,
    knock,
    lay_off,
    meld,
    position,
    resign,
    take_discard,
)

QUEENS = KINGS.replace("K", "Q")
EXTENDED = [each for each in RULESETS.values() if each.extends]
ONE_BOOK = {"clean_books": 1, "dirty_books": 0}


@pytest.mark.parametrize("ruleset", EXTENDED, ids=lambda each: each.id)
def test_only_a_game_that_uses_something_new_gets_the_second_revision(ruleset):
    defaults = {name: ruleset.options[name].default for name in added_options(ruleset)}
    for seats in ruleset.extends.seats:
        setup = Table(ruleset.id, seats, options=defaults).table.setup
        assert setup == Table(ruleset.id, seats).table.setup
        assert (setup.revision, setup.extended) == (1, False)
        assert setup.options.keys() == ruleset.extends.options.keys()
    for seats, options in added_tables(ruleset):
        table = Table(ruleset.id, seats, options=options).table
        assert (table.setup.revision, table.setup.extended) == (2, True)
        assert table.setup.options.keys() == ruleset.options.keys()
        assert lobby.setting(ruleset, lobby.again(table), "p0", "").options == table.setup.options


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", EXTENDED, ids=lambda each: each.id)
def test_each_default_leaves_the_game_as_it_is(ruleset):
    """The server never makes such a game, so the revision is changed by hand."""
    old = Table(ruleset.id, options={"hands": 1})
    new = Table(ruleset.id, options={"hands": 1})
    options, rng = ruleset.settle_options({"hands": 1}), Random(0)
    new.change(setup=replace(new.table.setup, revision=2, options=options, extended=True))
    while old.table.status == "playing":
        assert new.legal == old.legal
        command = rng.choice([rummy_bots.choose(old.view()), rng.choice(old.legal)])
        assert new.play(command).outcomes[-1].facts == old.play(command).outcomes[-1].facts


@pytest.mark.parametrize(
    ("seats", "sides"),
    [(2, ()), (3, ()), (4, ((0, 2), (1, 3))), (5, ()), (6, ((0, 2, 4), (1, 3, 5)))],
)
def test_hand_and_foot_has_one_pack_more_than_seats_and_two_jokers_for_each(seats, sides):
    table = Table("hand_and_foot", seats)
    pack, dealt = table.view().rules.pack, table.last("hand_dealt")
    assert (pack.count("AS"), pack.count(JOKER)) == (seats + 1, 2 * (seats + 1))
    assert (dealt.card_counts, dealt.foot_count, dealt.sides) == ((11,) * seats, 11, sides)


@pytest.mark.parametrize(("behind", "may"), [(2, False), (4, False), (1, True), (5, True)])
def test_of_six_all_three_partners_must_be_in_their_foot_and_share_the_points(behind, may):
    more = {"seats": 6, "ours": [KINGS], "feet": {behind: "4D 5D"}, **ONE_BOOK}
    table = at_books("hand_and_foot", "9C 9D 9H", phase="play", **more)
    assert accepts(table.state, 0, meld("9C 9D 9H")) == may
    if may:
        points = table.play(meld("9C 9D 9H")).last("hand_ended").points
        assert points == points[:2] * 3 and points[0] > 0 > points[1]


@pytest.mark.parametrize(
    ("ruleset", "seats"), [("canasta", 3), *(("hand_and_foot", seats) for seats in (3, 5))]
)
def test_one_who_plays_alone_has_only_their_own_melds_and_waits_for_nobody(ruleset, seats):
    more = {"feet": {2: "4D 5D"}, **ONE_BOOK} if ruleset == "hand_and_foot" else {}
    melds = {"ours": [KINGS], "partners": ["9C 9D 9H"]}
    table = at_books(ruleset, "9C 9D 9H", phase="play", seats=seats, **melds, **more)
    assert table.refusal(lay_off(2, "9C")) == "invalid_lay_off"
    points = table.play(meld("9C 9D 9H")).last("hand_ended").points
    assert points[0] == 70 + 30 + 500 + 100 and max(points[1:]) <= 30


def test_three_at_canasta_get_thirteen_cards_and_draw_one():
    assert Table("canasta", 3).last("hand_dealt").card_counts == (13, 13, 13)
    assert len(at_books("canasta", "9C 9D", seats=3).play(draw_stock()).view().cards) == 3


@pytest.mark.parametrize(
    ("seats", "canastas", "needed"),
    [(2, None, 2), (3, None, 1), (4, None, 1), (2, 1, 1), (4, 2, 2)],
)
def test_how_many_canastas_going_out_needs(seats, canastas, needed):
    for has in (1, 2):
        more = {"seats": seats, "canastas": canastas, "ours": [KINGS, QUEENS][:has]}
        table = at_books("canasta", "9C 9D 9H", phase="play", **more)
        assert accepts(table.state, 0, meld("9C 9D 9H")) == (has >= needed)


@pytest.mark.parametrize("naturals", range(1, 7))
def test_with_three_wilds_natural_cards_need_only_outnumber_wild_ones(naturals):
    for three_wilds in (False, True):
        more = {"ours": [KINGS], "phase": "play", "three_wilds": three_wilds}
        table = at_books("hand_and_foot", "9C " * 5 + "9D JK JK JK JK 4D 5D", **more)
        for wilds in range(5):
            text = " ".join((["9D"] + ["9C"] * 5)[:naturals] + ["JK"] * wilds)
            has_enough = naturals > wilds if three_wilds else naturals >= 2 * wilds
            is_a_meld = has_enough and 3 <= naturals + wilds <= 7
            assert accepts(table.state, 0, meld(text)) == is_a_meld


def test_with_three_wilds_a_third_closes_a_book_and_may_be_the_way_out():
    more = {"ours": [KINGS, "9C 9D 9H 9S JK 2C"], "clean_books": 1, "dirty_books": 1}
    assert not way_out(at_books("hand_and_foot", "JK 4D", phase="play", **more).view())
    table = at_books("hand_and_foot", "JK 4D", phase="play", three_wilds=True, **more)
    assert way_out(table.view()) == lay_off(2, "JK")
    assert table.play(lay_off(2, "JK"), discard("4D")).last("hand_ended").reason == "went_out"


ELEVEN = "2C 3C 4C 5C 5H 6H 7H 9S 9D 9H 9C"


def gin(holding=ELEVEN, against="KS 8H AC", **more):
    more = {"big_gin_bonus": 31, **more}
    return position("gin", holding, others=[against], **more).change(now=turn_of(0, "play"))


@pytest.mark.parametrize("melds", [(), ("9S 9D 9H 9C", "7H 6H 5H", "2C 3C 4C 5C")])
def test_big_gin_earns_all_the_defenders_deadwood_and_its_bonus_in_place_of_gins(melds):
    table = gin()
    assert knock(None) in table.legal
    ended = table.play(knock(None, *melds)).last("hand_ended")
    assert (ended.reason, ended.points) == ("knock", (19 + 31, 0))
    assert sum(map(len, table.last("big_gin_shown").melds)) == 11 == len(ended.cards_left[0])
    assert gin().play(knock("9C")).last("hand_ended").points == (19 + 25, 0)


def test_big_gin_is_never_undercut_may_earn_no_bonus_and_is_doubled_by_a_spade():
    def points(**more):
        return gin(**more).play(knock(None)).last("hand_ended").points

    assert points(against="KS KD KH") == (31, 0)
    assert points(big_gin_bonus=0) == (19, 0)
    assert points(oklahoma=True, first_upcard="AS") == (2 * (19 + 31), 0)


def test_big_gin_may_hold_the_discard_just_taken_but_only_after_the_draw():
    table = position("gin", ELEVEN[:-3], upcard="9C", big_gin_bonus=31)
    assert table.refusal(knock(None)) == "wrong_phase"
    assert table.play(take_discard(), knock(None)).last("big_gin_shown").seat == 0


@pytest.mark.parametrize(
    ("holding", "command", "code"),
    [
        (ELEVEN.replace("9C", "AD"), knock(None), "too_much_deadwood"),
        (ELEVEN, commands.Knock(None, ()), "too_much_deadwood"),
        (ELEVEN, knock(None, "9S 9D 9H", "5H 6H 7H", "2C 3C 4C 5C"), "too_much_deadwood"),
        (ELEVEN, knock(None, "9S 9D 9H 9C", "5H 6H 7H", "2C 3C 4C 5C", ""), "invalid_meld"),
        (ELEVEN, knock(None, "9S 9D 9H 9C", "9S 9D 9H"), "card_not_held"),
    ],
)
def test_big_gin_needs_all_eleven_in_melds(holding, command, code):
    assert gin(holding).refusal(command) == code


@pytest.mark.parametrize("ruleset", ["gin", "knock"])
def test_where_there_is_no_big_gin_a_knock_must_name_its_card(ruleset):
    table = position(ruleset, ELEVEN, seats=2).change(now=turn_of(0, "play"))
    refused = table.refused(knock(None))
    assert knock(None) not in table.legal
    assert refused.code == "invalid_request" and "no Big Gin" in refused.detail


def dropping(scores, *, had=(), **options):
    """A hand of Indian in which all but the last seat drop, for 20 each."""
    practice = Practice(dealer=len(scores) - 1, decks=())
    table = Table("indian", len(scores), options={"rejoins": 1, **options}, practice=practice)
    seats = enumerate(zip(table.table.seats, scores, strict=True))
    return table.change(
        seats=tuple(replace(x, score=score, rejoins=had.count(n)) for n, (x, score) in seats)
    )


def dropped(table):
    hand = table.table.hand
    while table.table.hands_finished < hand:
        table.play(drop())
    ended = table.last("hand_ended")
    return ended.scores, ended.rejoined, ended.eliminated


@pytest.mark.parametrize(
    ("before", "more", "after"),
    [
        ((81, 30, 10), {}, ((50, 50, 10), (0,), ())),
        ((80, 30, 10), {}, ((100, 50, 10), (), ())),
        ((81, 30, 10), {"rejoins": 0}, ((101, 50, 10), (), (0,))),
        ((81, 30, 10), {"had": (0,)}, ((101, 50, 10), (), (0,))),
        ((81, 30, 10), {"had": (0,), "rejoins": 2}, ((50, 50, 10), (0,), ())),
        ((81, 10), {}, ((101, 10), (), (0,))),
        ((81, 90, 10), {}, ((101, 110, 10), (), (0, 1))),
        ((81, 90, 30, 60), {}, ((60, 60, 50, 60), (0, 1), ())),
        ((81, 90, 30, 60), {"had": (1,)}, ((60, 110, 50, 60), (0,), (1,))),
    ],
)
def test_a_seat_rejoins_at_the_highest_total_if_two_are_left_before_anybody_does(
    before, more, after
):
    assert dropped(dropping(before, **more)) == after


def test_a_resigned_seat_is_not_left_and_never_rejoins():
    def after(scores, gone):
        return dropped(dropping(scores).play(resign(), seat=gone))

    assert after((81, 30, 10), gone=1) == ((101, 50, 10), (), (0,))
    assert after((81, 70, 30, 10), gone=1) == ((50, 90, 50, 10), (0,), ())
    assert after((81, 30, 10), gone=0) == ((101, 50, 10), (), (0,))


def test_one_who_rejoins_is_dealt_in_and_has_used_a_rejoin_for_good():
    table = dropping((81, 80, 70))
    assert dropped(table) == ((100, 100, 70), (0,), ())
    assert table.last("hand_dealt").card_counts == (13, 13, 13)
    assert [seat.rejoins for seat in table.table.seats] == [1, 0, 0]


def test_kalooki_has_rejoins_too_and_both_games_need_a_target_for_them():
    more = {"others": ["KS KD", "2C"], "scores": (40, 140, 0), "rejoins": 1}
    table = position("kalooki", "4C", **more).change(now=turn_of(0, "play"))
    ended = table.play(discard("4C")).last("hand_ended")
    assert (ended.points, ended.scores, ended.rejoined) == ((0, 20, 2), (40, 40, 2), (1,))
    for ruleset in ("indian", "kalooki"):
        with pytest.raises(Refusal, match="rejoin only where a `target` eliminates"):
            Table(ruleset, options={"rejoins": 1, "target": None, "hands": 2})


def test_with_a_first_round_nobody_knocks_in_their_first_turn_of_any_hand():
    table = Table("knock", 3, options={"first_round": True})
    for hand in (1, 2):
        for _ in range(3):
            card = table.play(draw_stock()).view().cards[0]
            assert "first turn" in table.refused(knock(card)).detail
            assert {type(each) for each in table.legal} == {commands.Discard}
            table.play(discard(card))
        card = table.play(draw_stock()).view().cards[0]
        assert knock(card) in table.legal
        assert table.play(knock(card)).table.hands_finished == hand


@pytest.mark.slow
def test_legal_is_exact_where_big_gin_or_a_third_wild_card_can_be_played():
    assert_legal_is_exact(gin().state)
    for phase in ("draw", "play"):
        more = {"ours": ["9C 9D 9H 9S JK 2C"], "pile": "8H", "three_wilds": True, "phase": phase}
        assert_legal_is_exact(at_books("hand_and_foot", "8C 8D 8S JK 2D 2H 4D", **more).state)
