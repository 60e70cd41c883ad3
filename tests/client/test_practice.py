"""Practice tables, and decks made from the cards that a test wants."""

from collections import Counter
from random import Random

import pytest

from rummy_bots import medium
from rummy_client import NotProvable, practice_deal
from rummy_game import lobby
from rummy_game.commands import DrawStock
from rummy_game.events import HandDealt
from rummy_game.rulesets import RULESETS
from rummy_game.shuffle import Secret
from tests.support.clients import idle, new_app, resign, resign_together
from tests.support.decks import fixed_decks

pytestmark = pytest.mark.slow

TABLES = [(name, seats) for name, ruleset in RULESETS.items() for seats in ruleset.seats]


def dealt(ruleset, seats, practice, options=None):
    """The first deal, its hidden cards, and the state after all that follows by itself."""
    asked = lobby.NewGame(ruleset, seats, options or {}, practice=practice)
    _, state = lobby.create("game", "host", asked, Secret(bytes(32)), "")
    for seat in range(seats):
        facts, state = lobby.sit(state, f"player-{seat}", "")
    return *next(fact for fact in facts if isinstance(fact.event, HandDealt)), state


@pytest.mark.parametrize(("ruleset", "seats"), TABLES)
def test_every_card_falls_where_it_was_asked_for(ruleset, seats):
    rules = RULESETS[ruleset].rules(seats, RULESETS[ruleset].settle_options({}))
    for dealer in range(seats):
        cards = Random(dealer).sample(rules.pack, len(rules.pack))
        upcard = next(x for x in cards if x not in rules.covers) if rules.has_upcard else None
        if upcard:
            cards.remove(upcard)
        hands = [tuple(cards.pop() for _ in range(rules.hand_size(1))) for _ in range(seats)]
        feet = [
            tuple(cards.pop() for _ in range(rules.foot)) for _ in range(seats * bool(rules.foot))
        ]
        cut, stock = cards.pop() if rules.cuts else "", tuple(cards[:3])
        practice = practice_deal(ruleset, hands, upcard, stock, dealer=dealer, feet=feet, cut=cut)
        event, hidden, _ = dealt(ruleset, seats, practice)
        assert (event.dealer, event.upcard, event.cut) == (dealer, upcard, cut)
        assert (list(hidden.hands), list(hidden.feet), hidden.stock[:3]) == (hands, feet, stock)


@pytest.mark.parametrize(("ruleset", "seats"), TABLES)
def test_what_is_filled_in_leaves_the_named_cards_in_place(ruleset, seats):
    practice = practice_deal(ruleset, ["kh, 7♠", *[""] * (seats - 1)], stock="6D 5c")
    event, _, state = dealt(ruleset, seats, practice)
    assert Counter(["KH", "7S"]) <= Counter(state.hidden.hands[0])
    assert state.hidden.stock[:2] == ("6D", "5C") and event.next.to_act == (0,)


def test_options_change_the_pack():
    practice = practice_deal("basic", ["JK", ""], options={"jokers": 2})
    assert "JK" in dealt("basic", 2, practice, {"jokers": 2})[1].hands[0]


@pytest.mark.parametrize(
    ("ruleset", "hands", "more", "words"),
    [
        ("gin", ["AS", "AS"], {}, "2 AS are named, and the pack has 1"),
        ("gin", ["AS " * 11, ""], {}, "Seat 0's hand has 10 cards in this game, not 11"),
        ("gin", ["1X", ""], {}, "not a card"),
        ("gin", ["", "", ""], {}, "seats"),
        ("gin", ["", ""], {"dealer": 2}, "seats 0 to 1"),
        ("gin", ["", ""], {"feet": ["AS"]}, "foot has 0 cards"),
        ("canasta", [""] * 4, {"upcard": "2H"}, "would cover it"),
        ("conquian", ["", ""], {"upcard": "2H"}, "have no upcard"),
        ("conquian", ["10♠", ""], {}, "1 TS are named, and the pack has 0"),
        ("snap", ["", ""], {}, "ruleset"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(ruleset, hands, more, words):
    with pytest.raises(ValueError, match=words):
        practice_deal(ruleset, hands, **more)


def test_a_practice_game_has_its_cards_and_is_not_called_proved(sign_up):
    practice = practice_deal("basic", ["AS 2S 3S", ""], "KD", "4S")
    seat = sign_up().create("basic", seats=2, bots=["easy"], practice=practice)
    assert seat.wait_for_turn().table.discard_pile == ("KD",)
    seat.send(DrawStock())
    assert {"AS", "2S", "3S", "4S"} <= set(seat.view.cards)
    result = seat.play(resign)
    assert result.report.verdict == "sound" and result.report.stacked and not result.is_proved


def test_stacked_and_shuffled_hands_are_each_checked_once(sign_up):
    practice, hands = {"dealer": 1, "decks": fixed_decks("basic", 2, 2)}, []
    seat = sign_up().create(
        "basic", seats=2, bots=["easy"], options={"hands": 3}, practice=practice
    )
    assert seat.play(medium.choose, on_hand=hands.append).report.verdict == "sound"
    assert [each.hand for each in hands] == [1, 2, 3]
    for each in hands:
        served = seat._api.get(f"/v1/games/{seat.game_id}/hands/{each.hand}")
        assert [x.seq for x in each.moves] == [x["seq"] for x in served["moves"]]


def test_a_stacked_hand_is_resumed_after_its_reshuffle(sign_up):
    players = [sign_up(), sign_up("Bob")]
    host = players[0].create("basic", seats=2, practice=practice_deal("basic", ["", ""]))
    seats = [host, players[1].join(host.game_id, host.invite, practice=True)]
    while not host.view.table.reshuffles:
        for seat in seats:
            seat.play_turn(idle)
    for seat in seats:
        seat.close()
    results = resign_together([each.open(host.game_id) for each in players])
    assert [each.report.verdict for each in results] == ["sound", "sound"]


def test_a_guest_sits_at_a_practice_table_only_by_choice(sign_up):
    host = sign_up().create("basic", seats=2, practice={"decks": [["10h", "K♠"]]})
    with pytest.raises(NotProvable, match="practice=True"):
        sign_up("Bob").join(host.game_id, host.invite)
    guest = sign_up("Bob").join(host.game_id, host.invite, practice=True)
    for result in resign_together([host, guest]):
        assert result.table.setup.practice.decks == (("TH", "KS"),)


def test_an_app_hosts_a_practice_table(server, tmp_path):
    app, practice = new_app(server, tmp_path), practice_deal("gin", ["AS", "KD"])
    app.host("gin", [app.player("user-1", "Ada")], bots=["easy"], practice=practice)
    assert "AS" in app.seat_of(next(app.feed())).wait_for_turn().cards


def test_a_past_hand_is_played_again_with_its_cards_and_its_contract(server, tmp_path):
    app = new_app(server, tmp_path)
    ada, bots, dealt_cards = app.player("user-1", "Ada"), ["medium"] * 2, {}

    def noting(view):
        dealt_cards.setdefault(view.table.hand, view.cards)
        return medium.choose(view)

    def hosted(**settings):
        table = app.host("contract", [ada], bots=bots, **settings)
        return app.seat_of(next(each for each in app.feed() if each.game == table.id))

    (old := hosted(options={"hands": 2})).play(noting)
    past = {"from": {"game": old.game_id, "hand": 2}}
    for seat in (ada.create("contract", bots=bots, practice=past), hosted(practice=past)):
        assert sorted(seat.wait_for_turn().cards) == sorted(dealt_cards[2])
        result = seat.play(resign)
        setup = result.table.setup
        assert (setup.seats, setup.options["hands"], setup.played_as.hand) == (3, 2, 2)
        assert result.report.verdict == "sound" and not result.is_proved


@pytest.mark.parametrize(
    ("practice", "words"),
    [
        ({"from": {"game": "abc"}}, "takes a `game` and a `hand`"),
        ({"from": "abc"}, "takes a `game` and a `hand`"),
        ({"from": {"game": "abc", "hand": 1}, "dealer": 0}, "or else only `from`"),
    ],
)
def test_a_past_hand_that_is_badly_named_is_refused(sign_up, practice, words):
    with pytest.raises(ValueError, match=words):
        sign_up().create("gin", practice=practice)
