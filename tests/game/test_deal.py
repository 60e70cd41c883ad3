import json
from pathlib import Path

import pytest

import rummy_bots
from rummy_game.cards import JOKER, PACK
from rummy_game.deal import reshuffle
from rummy_game.events import Practice
from rummy_game.shuffle import Dice, Secret, SeedUnknown, mix
from rummy_proof.chain.records import canonical, hash_of
from rummy_refusals import Refusal
from tests.support.tables import Table, cards

VECTORS = json.loads(Path(__file__).with_name("deal.json").read_text())
SECRET = Secret(bytes.fromhex(VECTORS["secret"]))
HAND_1, HAND_2 = VECTORS["hand_1"], VECTORS["hand_2"]


def dice(hand, purpose):
    return Dice(SECRET.seed(hand), "example", hand, purpose, VECTORS["mix"])


def example():
    return Table("straight", game="example", secret=SECRET, entropy=VECTORS["entropy"])


def test_commitment_seeds_and_mix():
    assert SECRET.commitment == VECTORS["commitment"]
    assert [SECRET.seed(1).hex(), SECRET.seed(2).hex()] == [HAND_1["seed"], HAND_2["seed"]]
    assert mix(VECTORS["entropy"]) == VECTORS["mix"]


def test_words_and_shuffles():
    words = dice(1, "deck")
    assert [words.below(2**32) for _ in range(3)] == HAND_1["first_deck_words"]
    assert dice(1, "deck").shuffle(PACK) == cards(HAND_1["deck"])
    big_pack = PACK * 2 + (JOKER,) * 3
    assert dice(2, "deck").shuffle(big_pack) == cards(HAND_2["deck_of_two_packs_and_three_jokers"])


def test_words_that_would_bias_a_roll_are_skipped():
    first, second, third = HAND_1["first_deck_words"]
    rolls, bound = dice(1, "deck"), 2**31 + 1
    assert [rolls.below(bound), rolls.below(bound)] == [first, second]
    assert third >= bound and rolls.below(bound) != third % bound


def test_first_deal():
    table = example()
    assert table.table.dealer == HAND_1["dealer"] and table.to_act == 1
    assert table.state.hidden.hands == tuple(map(cards, HAND_1["hands_of_7"]))
    assert table.table.discard_pile == (HAND_1["upcard"],)
    assert table.state.hidden.stock == cards(HAND_1["stock"])


def test_second_deal_moves_one_seat_on_and_the_first_seed_is_revealed():
    table = example()
    while table.table.hand == 1:
        table.play(rummy_bots.choose(table.view()))
    deck = cards(HAND_2["deck"])
    assert table.last("hand_ended").seed == HAND_1["seed"]
    assert (table.table.dealer, table.to_act) == (1, 2)
    assert table.state.hidden.hands[2] == deck[0:28:4]
    assert table.state.hidden.stock == deck[29:]


def test_reshuffle():
    table = example().change(discard_pile=cards(HAND_1["reshuffle_1"]["discard_pile"]))
    assert reshuffle(table.state).stock == cards(HAND_1["reshuffle_1"]["stock"])


def test_event_hash():
    event = dict(VECTORS["event"])
    expected, event["stream"] = event.pop("hash"), event.pop("game")
    assert hash_of(**{**event, "data": canonical(event["data"])}) == expected


def test_a_seed_says_nothing_of_the_next():
    with pytest.raises(SeedUnknown, match="says nothing"):
        Secret(SECRET.seed(1), hand=1).seed(2)


def test_a_practice_deck_lies_on_top_of_the_pack_in_order():
    table = Table("straight", practice=Practice(dealer=3, decks=(cards("5H KC"),)))
    assert table.state.hidden.hands[0] == cards("5H 3C 7C JC 3D 7D JD")
    assert table.state.hidden.hands[1][:2] == cards("KC 4C")
    assert table.state.hidden.stock[-1] == "KS"


def test_hands_after_the_practice_decks_are_shuffled():
    stacked = Table(
        "straight",
        game="example",
        secret=SECRET,
        entropy=VECTORS["entropy"],
        practice=Practice(dealer=0, decks=((),)),
    )
    while stacked.table.hand == 1:
        stacked.play(rummy_bots.choose(stacked.view()))
    assert stacked.state.hidden.stock == cards(HAND_2["deck"])[29:]


@pytest.mark.parametrize(
    "practice",
    [
        Practice(decks=(cards("5H 5H"),)),
        Practice(decks=((), cards("JK"))),
        Practice(dealer=4, decks=()),
    ],
)
def test_an_impossible_practice_deck_is_refused(practice):
    with pytest.raises(Refusal, match="practice"):
        Table("straight", practice=practice)
