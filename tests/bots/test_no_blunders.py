"""Nobody misses a way out: not `medium`, `hard`, a hint, nor a shortened `legal`."""

from dataclasses import replace as changed
from random import Random

import pytest
from msgspec.structs import replace

from rummy_bots import hard, medium
from rummy_game import commands
from rummy_game.cards import in_order, packs, without
from rummy_game.events import turn_of
from rummy_game.moves.going_down import MeetContract
from rummy_game.rules import View, packing
from rummy_game.rules.wilds import DEUCES, JOKERS
from rummy_game.table import Credit
from rummy_game.turns import after, best_turn, way_out
from tests.support.brute_force import (
    arranged,
    fewest_left,
    fewest_left_keeping_one,
    groups_in,
    left_by_going_down,
)
from tests.support.tables import Table, draw_stock, go_down, lay_off, position

BOTS = [medium.choose, hard.choose]


def finish_turn(table, bot):
    seat, made = table.to_act, []
    while table.table.hand == 1 and table.table.now.to_act == (seat,):
        made.append(command := bot(table.view()))
        assert command in table.legal
        table.play(command)
    return made


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("ruleset", ["basic", "straight", "five_hundred"])
def test_a_ten_that_fits_twice_goes_where_it_lets_the_nine_follow(ruleset, bot):
    melds = ["TC TD TH", "JS QS KS"]
    table = position(ruleset, "TS 9S AC 2C 3C 4C 5C", melds=melds, stock="KD 7H 8D", upcard="8H")
    finish_turn(table.play(draw_stock()), bot)
    assert table.last("hand_ended").reason == "went_out"


def to_go_down(holding, hand=1):
    return position("contract", holding).change(
        now=turn_of(0, "play"), hand=hand, hands_finished=hand - 1
    )


def test_the_listed_way_down_is_one_that_goes_out():
    table = to_go_down("9C 9C 9D 9D 4C 4C 4D 4D 4H JH JK")
    (offered,) = [each for each in table.legal if isinstance(each, commands.GoDown)]
    assert without(table.view().cards, sum(offered.melds, ())) == ("JH",)
    assert hard.choose(table.view()) == medium.choose(table.view()) == offered


def test_no_joker_is_spent_where_a_natural_card_serves():
    table = to_go_down("5H 6H 7H 8H JK KC KD KS 2C 9D 4S", hand=2)
    assert go_down("KC KD KS", "5H 6H 7H 8H") in table.legal


@pytest.mark.parametrize("bot", BOTS)
def test_a_joker_is_freed_to_bridge_a_gap(bot):
    table = position("contract", "7H QS 2D", melds=["5H 6H JK 8H", "7S 8S 9S TS"])
    seats = (replace(table.table.seats[0], down_in_turn=-1), *table.table.seats[1:])
    made = finish_turn(table.change(now=turn_of(0, "play"), seats=seats), bot)
    assert made[:3] == [commands.SwapJoker(1, "7H"), lay_off(2, "JK", "high"), lay_off(2, "QS")]
    assert table.last("hand_ended").reason == "went_out"


def crowded(ruleset, seed, wilds=None, **options):
    """A hand and a table from a few neighbouring ranks, so that most cards have several uses."""
    rng = Random(seed)
    view = Table(
        ruleset, 5 if ruleset == "five_hundred" and seed % 2 else None, options=options
    ).view()
    rules, hand = view.rules, 1 + seed % 7 if ruleset == "contract" else 1
    if wilds:
        rules = changed(rules, melding=changed(rules.melding, wilds=wilds), pack=packs(1, jokers=2))
    start, suits = rng.randrange(13), rng.sample("CDHS", rng.choice([2, 3, 4]))
    ranks = ("A23456789TJQK" * 2)[start : start + rng.choice([4, 5, 7])]
    pool = [x for x in rules.pack if x in rules.melding.wilds or (x[0] in ranks and x[1] in suits)]
    is_down, melds = ruleset == "contract" and seed % 2 and hand < 7, []
    for _ in range(rng.randrange(4) if ruleset != "contract" or is_down else 0):
        some = in_order(rng.sample(pool, min(len(pool), 9)))
        short = sorted(
            x.cards for g in groups_in(some) if len(g) < 5 for x in arranged(rules.melding, g)
        )
        if short and len(pool) > 9 and not rules.knocks:
            melds.append(rules.melding.arrange(rng.choice(short), len(melds) + 1))
            pool = list(without(pool, melds[-1].cards))
    rng.shuffle(pool)
    size = (
        rng.randint(8, 11)
        if ruleset == "contract" and not is_down
        else rng.randint(2, 5 if wilds and len(wilds) > 1 else 7)
    )
    top, *held = pool[: size + 1]
    own = replace(view.table.seats[0], card_count=len(held), down_in_turn=-1 if is_down else None)
    credits = tuple(Credit(0, (0,) * len(each.cards)) for each in melds)
    table = replace(
        view.table,
        melds=tuple(melds),
        credits=credits,
        hand=hand,
        discard_pile=(top,),
        now=turn_of(0, "play"),
        seats=(own, *view.table.seats[1:]),
    )
    return View(rules, table, 0, in_order(held))


def left_by(bot, view):
    """The cards that the bot holds when it comes to its last move."""
    while view.cards:
        command = bot(view)
        assert command in view.legal()
        if isinstance(command, commands.Discard | commands.DrawStock):
            break
        view = after(view, command)
    return len(view.cards) + (view.table.now.phase != "play") * 2


TABLES = [("basic", None), ("straight", None), ("five_hundred", None), ("contract", None)]
TABLES += [("basic", JOKERS), ("five_hundred", JOKERS | DEUCES)]
SEEDS = [range(60), pytest.param(range(60, 700), marks=pytest.mark.slow)]


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize(("ruleset", "wilds"), TABLES)
def test_the_search_agrees_with_brute_force_and_the_bots_follow_it(ruleset, wilds, seeds):
    outs = 0
    for seed in seeds:
        view = crowded(ruleset, seed, wilds)
        fewest, turn = fewest_left(view), best_turn(view)
        if (move := view.rules.move(MeetContract)) and not view.own.is_down and fewest > 1:
            # Short of going out, wild cards are kept.
            naturals = (
                len([x for x in left if x != "JK"])
                for left in (*left_by_going_down(view, move), view.cards)
            )
            assert len([x for x in turn.left if x != "JK"]) == min(naturals), seed
        else:
            assert max(len(turn.left), 1) == max(fewest, 1), seed
        assert left_by(medium.choose, view) == len(turn.left) or fewest <= 1, seed
        outs += fewest <= 1
        for bot in BOTS if fewest <= 1 else ():
            assert left_by(bot, view) <= 1, seed

        drawing = replace(view, table=replace(view.table, now=turn_of(0, "draw")))
        takes = [each for each in drawing.legal() if isinstance(each, commands.TakeDiscard)]
        if len(view.cards) < 8:
            can_go_out = any(fewest_left(after(drawing, take)) <= 1 for take in takes)
            assert (way_out(drawing) is not None) == can_go_out, seed
            assert not can_go_out or [left_by(bot, drawing) <= 1 for bot in BOTS] == [True, True]
    assert len(seeds) / 20 < outs < len(seeds) * 0.9


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 400), marks=pytest.mark.slow)])
def test_round_the_corner_hides_no_way_out(seeds):
    for seed in seeds:
        view = crowded("basic", seed, round_the_corner=True, jokers=seed % 3)
        fewest = fewest_left(view)
        assert max(len(best_turn(view).left), 1) == max(fewest, 1), seed
        assert fewest > 1 or [left_by(bot, view) <= 1 for bot in BOTS] == [True, True], seed


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 700), marks=pytest.mark.slow)])
def test_with_a_first_meld_the_search_and_the_listed_way_down_agree_with_brute_force(seeds):
    outs = 0
    for seed in seeds:
        view = crowded("kalooki", seed, first_meld=(minimum := 10 * (seed % 5)))
        own = replace(view.own, down_in_turn=-1 if seed % 3 == 0 else None)
        view = replace(view, table=replace(view.table, seats=(own, *view.table.seats[1:])))
        fewest = fewest_left(view)
        assert len(best_turn(view).left) == fewest, seed
        assert left_by(medium.choose, view) == fewest, seed
        assert fewest > 1 or left_by(hard.choose, view) == 1, seed
        outs += fewest == 1
        if not own.is_down:
            top = view.table.discard_pile[-1]
            taken = replace(view, cards=in_order((*view.cards, top)))
            drawing = replace(view, table=replace(view.table, now=turn_of(0, "draw")))
            left = [len(best_turn(after(drawing, take)).left) for take in drawing.legal()[1:]]
            assert (left or [None]) == [fewest_left_keeping_one(taken, minimum, top)], seed
    assert len(seeds) / 10 < outs < len(seeds) * 0.9


@pytest.mark.parametrize("ruleset", ["gin", "knock"])
def test_nobody_misses_gin(ruleset):
    def is_all_melded(melding, held):
        return not held or any(
            arranged(melding, group) and is_all_melded(melding, without(held, group))
            for group in groups_in(held)
        )

    gins = 0
    for seed in range(150):
        view = crowded(ruleset, seed)
        gin = [x for x in view.cards if is_all_melded(view.rules.melding, without(view.cards, [x]))]
        gins += bool(gin)
        for bot in BOTS if gin else ():
            assert bot(view) in map(commands.Knock, gin), seed
    assert gins > 5


def test_a_tired_search_still_finds_the_way_out(monkeypatch):
    monkeypatch.setattr(packing, "_EFFORT", 1)
    table = position("basic", "4H 5H 6H 7H 7C 7S", stock="KD 2C").play(draw_stock())
    assert best_turn(table.view()).left == ("KD",)
