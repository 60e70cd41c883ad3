"""Each of the house rules."""

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_game import commands, lobby
from rummy_game.consequences import carry_out
from rummy_game.events import Fact, GameStopped, turn_of
from rummy_game.rules.options import Switch
from rummy_game.rulesets import RULESETS
from rummy_refusals import Refusal
from tests.support.exports import export_of, report_on, resealed
from tests.support.rulesets import first_seats
from tests.support.tables import (
    Table,
    basic,
    cards,
    discard,
    draw_stock,
    knock,
    lay_off,
    meld,
    pass_,
    position,
    swap_joker,
)


def to_play(ruleset, holding, **more):
    return position(ruleset, holding, **more).change(now=turn_of(0, "play"))


def played(ruleset, **options):
    seats = first_seats(ruleset)[0]
    return Table(ruleset, seats, options=options).play_out(rummy_bots.choose)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_game_ends_at_its_hands_or_its_target_whichever_comes_first(ruleset):
    assert played(ruleset, hands=2, target=None).table.hand == 2
    assert played(ruleset, hands=2, target=100_000).table.hand == 2
    low = 2 if Table(ruleset).view().rules.arranges else 12
    for hands in (None, 7):
        *earlier, last = (
            x.scores for x in played(ruleset, hands=hands, target=low).events("hand_ended")
        )
        assert len(earlier) < 6 and max(map(abs, last)) >= low
        assert all(max(scores) < low for scores in earlier)


@pytest.mark.parametrize(
    ("ruleset", "seats", "options", "reason"),
    [
        *((name, None, {"hands": None, "target": None}, "it would never end") for name in RULESETS),
        ("contract", 3, {"hands": 8}, "from 1 to 7, or null"),
        ("basic", 2, {"jokers": 3}, "from 0 to 2"),
        ("basic", 2, {"jokers": None}, r"from 0 to 2\."),
        ("five_hundred", 4, {"jokers": 3}, "4 players use one pack, which has two jokers at most"),
        ("straight", 4, {"jokers": 1}, "has no option 'jokers'"),
        ("gin", 2, {"oklahoma": 1}, "true or false"),
        ("gin", 2, {"big_gin_bonus": True}, "from 0 to 1000, or null"),
        ("canasta", 4, {"canastas": 0}, "from 1 to 5, or null"),
        ("canasta", 4, {"ask_partner": 0}, "true or false"),
        ("canasta", 4, {"three_wilds": False}, "has no option 'three_wilds'"),
        ("indian", 4, {"rejoins": False}, "from 0 to 10"),
    ],
)
def test_options_that_cannot_be_are_refused_with_the_reason(ruleset, seats, options, reason):
    with pytest.raises(Refusal, match=reason):
        Table(ruleset, seats, options=options)


def test_contract_plays_its_first_contracts_and_never_more_than_seven():
    assert played("contract", hands=None, target=100_000).table.hand == 7
    laid = played("contract", hands=1).events("melded")
    assert {each.kind for each in laid} == {"set"}


@pytest.mark.parametrize(
    ("ruleset", "seats", "jokers", "size"),
    [("basic", 2, 1, 53), ("five_hundred", 4, 2, 54), ("five_hundred", 5, 4, 108)],
)
def test_jokers_are_added_to_the_pack(ruleset, seats, jokers, size):
    dealt = Table(ruleset, seats, options={"jokers": jokers}).last("hand_dealt")
    assert sum(dealt.card_counts) + 1 + dealt.stock_count == size


def test_a_joker_is_worth_15_held_or_tabled():
    table = to_play("five_hundred", "2H JK 4H 9C", others=["JK 3C"], jokers=2)
    ended = table.play(meld("2H JK 4H"), discard("9C")).last("hand_ended")
    assert ended.points == (21, -18)


def test_wild_cards_are_fewer_than_half_of_a_new_meld_fixed_once_laid_and_never_swapped():
    table = to_play(
        "basic", "JK JK 2S 9C 9D 9H 6H 3D", melds=["5H 2C 7H"], jokers=2, wild_deuces=True
    )
    assert table.refusal(meld("9C 9D JK JK")) == "invalid_meld"
    assert table.refusal(meld("9C 9D 9H JK JK")) == "invalid_meld"
    assert table.refusal(lay_off(1, "6H")) == "invalid_lay_off"
    assert table.refusal(swap_joker(1, "6H")) == "not_in_ruleset"
    table.play(
        lay_off(1, "JK", "high"), lay_off(1, "JK", "high"), meld("9C 9D 9H"), lay_off(2, "2S")
    )
    assert table.table.melds[0].stands_for == cards("5H 6H 7H 8H 9H")


def test_a_wild_two_is_natural_in_its_own_place_and_counts_15_held():
    table = to_play("basic", "AH 2H 2S 9C", others=["2C 3C"], wild_deuces=True)
    assert table.play(meld("AH 2H 2S"), discard("9C")).last("hand_ended").points == (0, 18)
    table = to_play("basic", "2C 2D 2H 2S AH", wild_deuces=True)
    assert table.refusal(meld("AH 2C 2S")) == "invalid_meld"
    assert table.play(meld("2C 2D 2H")).table.melds[0].stand_ins == ()


@pytest.mark.parametrize("ruleset", ["basic", "five_hundred"])
def test_a_run_may_go_round_the_corner(ruleset):
    assert to_play(ruleset, "QH KH AH 2H 9C").refusal(meld("QH KH AH 2H")) == "invalid_meld"
    table = to_play(ruleset, "QH KH AH 2H 3H JH 9C", round_the_corner=True)
    assert meld("KH AH 2H") in table.legal
    table.play(meld("2H AH QH KH"), lay_off(1, "3H JH"))
    assert table.table.melds[0].cards == cards("JH QH KH AH 2H 3H")


def test_round_the_corner_stops_at_thirteen_cards_and_a_joker_keeps_its_place():
    run = "5H 6H 7H 8H 9H TH JH QH KH AH 2H"
    table = to_play("basic", "JK JK 3H KS 2S 9C", melds=[run], round_the_corner=True, jokers=2)
    table.play(lay_off(1, "3H"), lay_off(1, "JK", "low"))
    assert table.table.melds[0].stands_for == cards(f"4H {run} 3H")
    assert table.refusal(lay_off(1, "JK")) == "invalid_lay_off"
    assert table.play(meld("KS JK 2S")).table.melds[1].stands_for == cards("KS AS 2S")


def test_round_the_corner_makes_an_ace_always_15_in_five_hundred():
    for wraps, points in ((False, 6), (True, 20)):
        table = to_play("five_hundred", "AH 2H 3H 9C", round_the_corner=wraps)
        assert table.play(meld("AH 2H 3H")).hand_points == points


@pytest.mark.parametrize("last", [[discard("8H")], [lay_off(1, "8H")]])
def test_going_out_in_the_turn_of_ones_first_play_doubles_the_others_points(last):
    def points(**options):
        table = basic("5H 6H 7H", others=["KC 4D"], stock="8H 9C 9D", **options)
        return table.play(draw_stock(), meld("5H 6H 7H"), *last).last("hand_ended").points

    assert (points(), points(rummy_bonus=True)) == ((0, 14), (0, 28))
    table = basic("5H 6H 7H 4H", others=["KC 4D"], stock="9C 9D 8H 2S", rummy_bonus=True)
    table.play(draw_stock(), meld("5H 6H 7H"), discard("9C"), draw_stock(), discard("9D"))
    table.play(draw_stock(), lay_off(1, "4H"), *last)
    assert table.last("hand_ended").points == (0, 14)


def gin(deadwood, against="KS 9S", **more):
    return to_play("gin", f"5H 6H 7H QD {deadwood}", others=[against], **more)


@pytest.mark.parametrize(("upcard", "limit"), [("4D", 4), ("KD", 10), ("AD", 0)])
def test_in_oklahoma_the_upcard_is_the_limit_and_an_ace_allows_only_gin(upcard, limit):
    more = {"oklahoma": True, "knock_limit": 7, "first_upcard": upcard}
    within, over = {4: ("4C", "5C"), 10: ("TC", "TC AC"), 0: ("8H", "AC")}[limit]
    assert knock("QD") in gin(within, **more).legal
    assert gin(over, **more).refusal(knock("QD")) == "too_much_deadwood"


@pytest.mark.parametrize(
    ("own", "against", "points"),
    [("3C", "KS 9S", (16, 0)), ("8H", "KS 9S", (19 + 30, 0)), ("3C", "AS", (0, 2 + 20))],
)
def test_a_spade_doubles_the_hand_with_its_bonus(own, against, points):
    for upcard, times in (("9D", 1), ("8S", 2)):
        bonuses = {"gin_bonus": 30, "undercut_bonus": 20}
        table = gin(own, against, oklahoma=True, first_upcard=upcard, **bonuses).play(knock("QD"))
        assert table.last("hand_ended").points == tuple(times * each for each in points)
    table = gin(own, against, first_upcard="8S", **bonuses).play(knock("QD"))
    assert table.last("hand_ended").points == points


def near_the_end(won, scores):
    table = gin("3C", scores=scores, box_bonus=25, game_bonus=100, hands=1)
    seats = zip(table.table.seats, won, strict=True)
    return table.change(seats=tuple(replace(seat, hands_won=each) for seat, each in seats))


@pytest.mark.parametrize(
    ("won", "scores", "final", "winners"),
    [
        ((2, 1), (90, 40), (106 + 75 + 100, 40 + 25), (0,)),
        ((2, 0), (90, 0), (106 + 75 + 200, 0), (0,)),
        ((0, 9), (90, 99), (106 + 25 + 100, 99 + 225), (0,)),
        ((1, 1), (24, 40), (40 + 50, 40 + 25), (0, 1)),
    ],
)
def test_box_and_game_bonuses_are_added_at_the_end_and_never_change_who_wins(
    won, scores, final, winners
):
    table = near_the_end(won, scores).play(knock("QD"))
    ended = table.last("game_ended")
    assert (ended.scores, ended.winners, table.table.scores) == (final, winners, final)
    assert table.last("hand_ended").scores == (scores[0] + 16, scores[1])


def test_a_stopped_game_has_no_bonuses():
    stopped = carry_out(near_the_end((2, 1), (90, 40)).state, [Fact(GameStopped("operator"))])
    assert stopped.state.table.scores == (90, 40)


@pytest.mark.parametrize(("buys", "made"), [(0, 0), (1, 1), (3, 3), (None, 6)])
def test_buys(buys, made):
    table = Table("contract", 3, options={"buys": buys})
    while table.table.turns_finished < 18:
        if table.table.now.phase == "buy":
            table.play(commands.Buy() if table.to_act == 1 else pass_())
        else:
            table.play(table.legal[-1] if table.table.now.phase == "play" else draw_stock())
    assert min(table.table.seats[1].buys, 6) == made


@pytest.mark.parametrize("name", [x.id for x in RULESETS.values() if x.first_options])
def test_a_game_stored_before_the_house_rules_is_the_default_game(name):
    ruleset, table = RULESETS[name], played(name, hands=1)
    defaults = ruleset.settle_options({})
    assert all(
        not defaults[x]
        for x in ruleset.options
        if isinstance(ruleset.options[x], Switch) and x not in ruleset.first_options
    )

    def verdict(options):
        events = export_of(Table(name, ruleset.seats[0]).play(commands.Resign()))["events"]
        events[0]["data"]["options"] = options
        return report_on(resealed(events)).verdict

    first = {each: defaults[each] for each in ruleset.first_options}
    assert (verdict(defaults), verdict(first), verdict({})) == ("sound", "sound", "faulty")
    old = replace(table.table, setup=replace(table.table.setup, options=first))
    assert ruleset.settle_options(lobby.again(old).options) == defaults
