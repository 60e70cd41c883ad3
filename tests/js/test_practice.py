"""The JavaScript client's stacked decks, as the server deals them."""

import json
from random import Random

import pytest

from rummy_bots import medium
from rummy_game import lobby
from rummy_game.events import Practice
from rummy_game.game import Game
from rummy_game.rulesets import RULESETS
from rummy_game.shuffle import Secret
from tests.support.api import seat_people
from tests.support.node import manuals_example, node


def stacked(*cases):
    """What `practiceDeal` makes of each ruleset and deal."""
    return json.loads(node("tests/js/practice.js", given=json.dumps(cases)))


@pytest.fixture
def dealt_by_server(anyone, operator):
    def dealt(ruleset, deal, practice):
        asked = {"options": deal.get("options", {}), "practice": practice}
        game, (host, *_) = seat_people(anyone, len(deal["hands"]), ruleset, **asked)
        assert operator.delete(game).ok["status"] == "finished"
        return host.get(f"{game}/hands/1").ok["deal"]

    return dealt


def whole_deal(ruleset, seats, dealer, options, hand=1, out=None):
    """A deal that names every card of the pack."""
    rules = RULESETS[ruleset].rules(seats, RULESETS[ruleset].settle_options(options))
    cards = Random(hand).sample(rules.pack, len(rules.pack))
    upcard = cards.pop(cards.index("9C")) if rules.has_upcard else None

    def piles(size):
        return [None if x == out else [cards.pop() for _ in range(size)] for x in range(seats)]

    deal = {"hands": piles(rules.hand_size(hand)), "feet": piles(rules.foot), "upcard": upcard}
    if rules.cuts:
        deal["cut"] = cards.pop()
    return {**deal, "stock": cards, "dealer": dealer, "options": options, "hand": hand}


def by_seat(piles):
    return {seat: sorted(pile) for seat, pile in enumerate(piles) if pile}


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_card_falls_where_it_was_named(dealt_by_server, ruleset):
    options = {"jokers": 2} if "jokers" in RULESETS[ruleset].options else {}
    cases = [(ruleset, whole_deal(ruleset, n, n // 3, options)) for n in RULESETS[ruleset].seats]
    for (_, named), practice in zip(cases, stacked(*cases), strict=True):
        found = dealt_by_server(ruleset, named, practice)
        for piles in ("hands", "feet"):
            assert by_seat(found.get(piles, [])) == by_seat(named[piles])
        for cards in ("upcard", "cut", "stock"):
            assert found.get(cards) == named.get(cards)


@pytest.mark.slow
def test_cards_that_are_left_out_never_move_those_that_are_named(dealt_by_server):
    cases = [
        (name, {"hands": [""] * (each.seats[-1] - 1) + ["jh, 7♠ KD"], "stock": ["qs", "4D"]})
        for name, each in RULESETS.items()
    ]
    for (ruleset, named), practice in zip(cases, stacked(*cases), strict=True):
        found = dealt_by_server(ruleset, named, practice)
        assert {"JH", "7S", "KD"} <= set(found["hands"][-1]), ruleset
        assert found["stock"][:2] == ["QS", "4D"], ruleset
        assert not {"3D", "3H"} & {card for hand in found["hands"] for card in hand}, ruleset
        assert practice["dealer"] == len(named["hands"]) - 1


def test_an_upcard_can_cover_others(dealt_by_server):
    case = ("canasta", {"hands": [[], []], "upcard": "JK 3H 8S", "stock": "KD"})
    found = dealt_by_server(*case, *stacked(case))
    assert (found["covered"], found["upcard"], found["stock"][0]) == (["JK", "3H"], "8S", "KD")


def last_hands_dealt(ruleset, options, *deals):
    """Bots play until the last of the deals. The play is the same in every run."""
    practices = stacked(*((ruleset, deal) for deal in deals))
    decks = tuple(tuple(each["decks"][0]) for each in practices)
    practice, seats = Practice(dealer=practices[0]["dealer"], decks=decks), len(deals[0]["hands"])
    asked = lobby.NewGame(ruleset, seats, options, practice=practice)
    _, state = lobby.create("practice", "host", asked, Secret(bytes(32)), "")
    for seat in range(seats):
        _, state = lobby.sit(state, f"player-{seat}", "")
    game = Game(state, [])
    while game.table.hand < len(deals):
        game = game.play(medium.choose(game.view()))
    return by_seat(game.state.hidden.hands)


@pytest.mark.slow
def test_a_later_hand_may_deal_more_cards():
    deals = [whole_deal("contract", 4, hand - 1, {}, hand) for hand in (1, 2, 3, 4)]
    assert last_hands_dealt("contract", {}, *deals) == by_seat(deals[-1]["hands"])


def test_a_seat_that_is_out_is_dealt_nothing():
    hands = [
        "KC KD KH QC QD QH JC JD JH 9C 9D 9H 9S",
        "KS KS QS QS JS JS TS TS TH TH TD TD TC",
        "2C 2C 2D 2D 2H 2H 2S 2S 3C 3C 3D 3D 3H",
    ]
    first = {"hands": hands, "upcard": "6C", "stock": "5S"}
    second = whole_deal("kalooki", 3, 0, {}, hand=2, out=1)
    assert last_hands_dealt("kalooki", {"target": 100}, first, second) == by_seat(second["hands"])


def test_a_deal_that_cannot_be_is_refused_with_its_cause():
    stock = whole_deal("gin", 2, 0, {})["stock"]
    cases = [
        ("poker", {}, 'There is no ruleset "poker".'),
        ("canasta", {"hands": ["5H"]}, '"hands" needs one for each seat: 2 or 3 or 4 in canasta.'),
        ("gin", {"hands": "5H"}, '"hands" needs one for each seat: 2 in gin.'),
        ("gin", {"hands": [[], None]}, 'A null in "hands" is a seat that is out.'),
        ("gin", {"dealer": 2}, '"dealer" must be a seat from 0 to 1.'),
        ("gin", {"stock": "JK"}, '"JK" is not a card of this pack.'),
        ("gin", {"stock": "1H"}, '"1H" is not a card of this pack.'),
        ("gin", {"stock": "5H", "upcard": "5h"}, "5H is named too often: the pack has 1."),
        ("gin", {"hands": [stock, []]}, "Seat 0 is dealt a hand of 10 cards, and you named 31."),
        ("gin", {"feet": ["5H"]}, "Seat 0 is dealt a foot of 0 cards, and you named 1."),
        ("gin", {"stock": [*stock, "9C"]}, "The stock does not hold that many cards."),
        ("gin", {"cut": "5H"}, "These rules cut no card."),
        ("gin", {"upcard": "2H 6H"}, '"upcard" must be one card.'),
        ("canasta", {"upcard": "2H"}, "2H would be covered."),
        ("conquian", {"upcard": "2H"}, "These rules have no upcard."),
        ("conquian", {"stock": "10h"}, '"TH" is not a card of this pack.'),
    ]
    found = stacked(*((ruleset, {"hands": [[], []], **deal}) for ruleset, deal, _ in cases))
    for refusal, (*_, cause) in zip(found, cases, strict=True):
        assert refusal["code"] == "invalid_request" and refusal["message"].startswith(cause)


@pytest.mark.slow
def test_the_manuals_practice_game_runs(server, tmp_path):
    said = manuals_example("Practice decks", server.url, tmp_path)
    assert said == "9C 9D KD 4H 5H 6H AS 2S 3S 9S and 7H\n"
