"""Melding with wild cards, against a second, naive reading of the rules."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from rummy_game.cards import JOKER, LADDERS, RANKS, without
from rummy_game.rules.contracts import Contract, find_melds
from rummy_game.rules.melding import Melding
from rummy_game.rules.wilds import DEUCES, JOKERS
from rummy_refusals import Refusal
from tests.support.tables import cards

MELDINGS = [
    Melding(ace_high, wilds, shortest, repeat)
    for wilds in (JOKERS, JOKERS | DEUCES)
    for ace_high, shortest, repeat in ((False, 3, False), (True, 3, True), (True, 4, False))
]
POOL = cards("AH 2H 2H 3H 4H 4H 5H 6H QH KH 2C 2S 4C 4C 4S AS JK JK")
WILD = Melding(ace_high=True, wilds=JOKERS | DEUCES)


def hands(melding, size, count):
    rng = Random(repr((melding.ace_high, melding.shortest_run, len(melding.wilds))))
    return [tuple(rng.sample(POOL, size)) for _ in range(count)]


def windows(melding, length):
    for ladder in LADDERS.values():
        for start in range(len(RANKS) + melding.ace_high - length + 1):
            yield ladder[start : start + length]


def naive_melds(melding, hand):
    """Each as its cards, and for a run its rungs."""
    for size in range(3, len(hand) + 1):
        for group in set(combinations(sorted(hand), size)):
            readings = [
                (rungs, rungs) for rungs in windows(melding, size) if size >= melding.shortest_run
            ]
            for rank in RANKS if melding.suits_repeat or size <= 4 else ():
                alike = [rank + suit for suit in "CDHS"]
                readings.append(((), alike * (size if melding.suits_repeat else 1)))
            for rungs, naturals in readings:
                rest = Counter(group) - Counter(naturals)
                if set(rest) <= melding.wilds and rest.total() < size / 2:
                    yield group, rungs


def as_found(meld):
    return tuple(sorted(meld.cards)), meld.stands_for if meld.kind == "run" else ()


@pytest.mark.parametrize("melding", MELDINGS)
def test_finds_every_meld_and_accepts_no_other(melding):
    for hand in hands(melding, 6, 25):
        listed, expected = list(melding.melds_in(hand)), set(naive_melds(melding, hand))
        assert {as_found(melding.arrange(each)) for each in listed} == expected
        assert [melding.arrange(each).cards for each in listed] == list(dict.fromkeys(listed))
        for card in hand:
            assert list(melding.melds_with(card, hand)) == [x for x in listed if card in x]
        for named in permutations(hand[:5], 4):
            try:
                meld = melding.arrange(named)
            except Refusal:
                continue
            assert as_found(meld) in expected


@pytest.mark.parametrize("melding", MELDINGS)
@pytest.mark.parametrize("tabled", ["3H 4H JK 6H", "JK JH QH KH", "4D 4H JK", "AH 2H 3H 4H"])
def test_finds_every_lay_off_once(melding, tabled):
    meld = melding.arrange(cards(tabled))

    def fits(group):
        if meld.kind == "set":
            rest = Counter(group + meld.cards) - Counter(
                cards("4C 4D 4H 4S") * (1 + 8 * melding.suits_repeat)
            )
            return set(rest) <= melding.wilds and (melding.suits_repeat or len(group) == 1)
        return any(
            set(Counter(group) - Counter(without(rungs, meld.stands_for))) <= melding.wilds
            for rungs in windows(melding, len(meld.cards) + len(group))
            if " ".join(meld.stands_for) in " ".join(rungs)
        )

    for hand in hands(melding, 6, 15):
        groups = {each for size in range(1, 7) for each in combinations(sorted(hand), size)}
        listed = list(melding.lay_offs(meld, hand))
        assert sorted(tuple(sorted(each)) for each in listed) == sorted(filter(fits, groups))
        assert melding.openings(meld) & set(hand) == {x[0] for x in listed if len(x) == 1}


@pytest.mark.slow
@pytest.mark.parametrize("melding", MELDINGS)
@pytest.mark.parametrize(
    "contract", [Contract(2, 0), Contract(1, 1), Contract(0, 2), Contract(0, 2, True)], ids=str
)
def test_a_contract_is_found_exactly_when_it_can_be_met(melding, contract):
    def meets(melds):
        runs = [rungs for _, rungs in melds if rungs]
        used = Counter(card for group, _ in melds for card in group)
        is_held = used == Counter(hand) if contract.uses_every_card else used <= Counter(hand)
        return is_held and len(runs) == contract.runs and not melding.runs.join_end_to_end(runs)

    for hand in hands(melding, 8, 12):
        every = list(naive_melds(melding, hand))
        found = find_melds(contract, melding, hand)
        assert bool(found) == any(meets((one, other)) for one in every for other in every), hand
        assert not found or meets([as_found(melding.arrange(each)) for each in found])


@pytest.mark.parametrize(
    ("named", "stands_for"),
    [
        ("JK QH KH", "JH QH KH"),
        ("QH KH JK", "QH KH AH"),
        ("AH 2H JK", "AH 2H 3H"),
        ("3H 4H 2H", "3H 4H 5H"),
        ("3H 2H 4H", "2H 3H 4H"),
        ("2C 7H 7C", "7C 7H 7"),
        ("2C JK 2D", "2C 2D 2"),
    ],
)
def test_a_meld_knows_what_each_wild_card_stands_for(named, stands_for):
    assert WILD.arrange(cards(named)).stands_for == cards(stands_for)


def test_a_wild_card_does_not_make_a_low_ace_high():
    with pytest.raises(Refusal, match="Aces are low"):
        Melding(ace_high=False, wilds=JOKERS).arrange(("JH", JOKER, "KH", "AH"))


def test_a_two_is_laid_off_as_itself_unless_the_other_end_is_named():
    run = WILD.arrange(cards("3H 4H 5H"))
    placed = {end: WILD.extend(run, ("2H",), end) for end in (None, "low", "high")}
    assert placed[None] == placed["low"] == (WILD.arrange(cards("2H 3H 4H 5H")), None)
    assert (placed["high"][0].stands_for[-1], placed["high"][1]) == ("6H", "high")
