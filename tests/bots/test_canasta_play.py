"""The search and the bots in games of books."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

import rummy_bots
from rummy_bots import arena, hard
from rummy_game.cards import in_order
from rummy_game.commands import Discard, GoDown, LayOff, Meld, TakeDiscard
from rummy_game.turns import after, way_out
from rummy_refusals import Refusal
from tests.support.canasta_positions import KINGS, at_books
from tests.support.tables import discard, lay_off

PARTNERS = pytest.mark.parametrize("level", ["medium", "hard"])
MANY = "4C 5D 6H 7S 8C TD JH QS AC AD 4H 5S 6C"


def choice(level, ruleset, holding, **more):
    return rummy_bots.LEVELS[level](at_books(ruleset, holding, **{"phase": "play", **more}).view())


def every_play(view):
    """By brute force: any number of a rank with any number of wild cards, played anywhere."""
    wilds = [card for card in view.cards if card in view.rules.melding.wilds]
    ranks = {card[0] for card in view.cards if card not in wilds}
    alike = [[x for x in view.cards if x[0] == rank and x not in wilds] for rank in sorted(ranks)]
    groups = [
        [(*own[:n], w) for n in range(len(own) + 1) for w in range(len(wilds) + 1)]
        for own in [*alike, []]
    ]
    if view.own.is_down:
        for *naturals, wild in (each for rank in groups for each in rank):
            cards = (*naturals, *wilds[:wild])
            yield from (Meld(cards), *(LayOff(each.id, cards) for each in view.table.melds))
        return
    for chosen in product(*([x for x in rank if len(x) > 2 or x == (0,)] for rank in groups)):
        left, melds = list(wilds), []
        if sum(each[-1] for each in chosen) <= len(wilds):
            melds = [(*x[:-1], *(left.pop() for _ in range(x[-1]))) for x in chosen if x != (0,)]
        yield GoDown(tuple(melds))


def allowed(view):
    for play in every_play(view):
        try:
            yield after(view, play)
        except Refusal:
            continue


def can_go_out(first):
    views = {}

    @cache
    def search(key):
        return len(views[key].cards) <= 1 or any(map(look, allowed(views[key])))

    def look(view):
        key = view.cards, tuple(sorted(in_order(each.cards) for each in view.table.melds))
        views[key] = view
        return search(key)

    return look(first)


def small_position(ruleset, seed):
    rng, most = Random(seed), 2 if ruleset == "canasta" else 5
    pool = [rank + suit for rank in "K9" for suit in "CDHS"] * most + ["2C", "2D", "JK", "JK"] * 2
    rng.shuffle(pool)
    melds = []
    for rank in rng.sample("K9", rng.randrange(3)):
        own = [x for x in pool if x[0] == rank][: rng.randint(3, 6)]
        melds.append(" ".join(pool.pop(pool.index(x)) for x in own))
    held = pool[: rng.randint(2, 8)] + rng.choice([[], ["4D"], ["3C", "3C", "3S"], ["4D", "4H"]])
    if max(Counter(held).values()) > 2 + 2 * (ruleset != "canasta") or held.count("2C") > 2:
        return small_position(ruleset, seed + 10_000)
    needs = {"clean_books": rng.randrange(2), "dirty_books": rng.randrange(2)}
    more = {"seats": rng.choice([2, 4])} if ruleset == "canasta" else needs
    return at_books(ruleset, " ".join(held), ours=melds, phase="play", **more)


@pytest.mark.parametrize("ruleset", ["canasta", "hand_and_foot"])
@pytest.mark.parametrize("seeds", [range(80), pytest.param(range(80, 900), marks=pytest.mark.slow)])
def test_a_way_out_and_a_way_down_are_found_just_when_brute_force_has_one(ruleset, seeds):
    found = Counter()
    for seed in seeds:
        view = (table := small_position(ruleset, seed)).view()
        found[is_possible := can_go_out(view)] += 1
        assert (way_out(view) is not None) == is_possible, view.cards
        if not view.own.is_down:
            assert any(isinstance(x, GoDown) for x in view.legal()) == any(allowed(view))
        while is_possible and table.table.hand == 1:
            step = way_out(table.view())
            assert step in table.legal
            table.play(step)
    assert min(found[True], found[False]) > len(seeds) / 10


@PARTNERS
def test_it_completes_the_sides_canasta_and_never_dirties_a_clean_one(level):
    nines = "9C 9C 9D 9D 9H 2C"
    assert choice(level, "canasta", f"JK {MANY}", partners=[KINGS, nines]) == lay_off(2, "JK")
    assert isinstance(choice(level, "canasta", "JK 4C 5D 6H 7S", partners=[KINGS]), Discard)


@PARTNERS
def test_it_keeps_a_meld_clean_for_the_clean_books_that_are_needed(level):
    move = choice(level, "hand_and_foot", "JK 4C 5D 6H 7S", partners=["9C 9C 9D 9D 9H 9H"])
    assert isinstance(move, Discard) and move.card != "JK"


@PARTNERS
def test_it_guards_the_pile_and_freezes_it_when_nothing_is_safe(level):
    table = {"ours": ["9C 9D 9H"], "theirs": ["8C 8D 8H", "QC QD QH"], "pile": MANY}
    assert choice(level, "canasta", "8S QS 7D", **table) == discard("7D")
    assert choice(level, "canasta", "8S QS 7D 3C", **table) == discard("3C")
    assert choice(level, "canasta", "8S QS 2C", **table) == discard("2C")


@PARTNERS
def test_it_takes_a_large_pile(level):
    move = choice(level, "canasta", "7D 4D", ours=["9C 9D 9H"], pile=f"{MANY} 9S", phase="draw")
    assert isinstance(move, TakeDiscard)


@PARTNERS
def test_it_goes_out_unless_that_costs_the_side(level):
    def goes_out(**more):
        table = at_books("canasta", "9C 9D 9H 4D", ours=[KINGS], phase="play", pile="5C", **more)
        while table.table.hand == 1 and table.table.status == "playing" and table.to_act == 0:
            table.play(rummy_bots.LEVELS[level](table.view()))
        return bool(table.events("hand_ended"))

    assert goes_out(others=[MANY, "7D", "7H"])
    assert not goes_out(others=["7D", f"{MANY} JK JK", "7H"])
    assert not goes_out(
        others=[MANY, "7D", "7H"], theirs=["8D 8D 8H 8H 8S 8S 2C"], scores=(0, 4900)
    )


def test_a_hint_says_why_it_does_not_go_out():
    table = at_books(
        "canasta",
        "9C 9D 9H",
        ours=[KINGS],
        phase="play",
        others=["7D", f"{MANY} JK JK 2C 2D", "7H"],
        pile="5C",
    )
    assert "could go out, but your partner would be caught" in hard.appraise(table.view())[0].reason


def test_the_arena_counts_no_game_twice_when_partners_change_places():
    assert arena.rotations(["a", "b", "a", "b"]) == [("a", "b", "a", "b"), ("b", "a", "b", "a")]
    assert len(arena.rotations(["a", "b", "b", "b"])) == 4
