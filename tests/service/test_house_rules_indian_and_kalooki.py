"""House rules, `indian` and `kalooki`, wherever the other rulesets work."""

import csv
import json
import subprocess

from msgspec.structs import replace

from rummy_game.commands import Declare, DrawStock, Drop, Resign
from rummy_game.events import Practice
from rummy_game.rulesets import RULESETS
from rummy_proof import times
from rummy_proof.chain import clock
from tests.game.test_indian import NOTHING, READY
from tests.support.api import seat_people
from tests.support.exports import export_of, report_on
from tests.support.ratings import placing_at
from tests.support.servers import RUMMY, clean_environ
from tests.support.signing import Dealt
from tests.support.tables import Table, cards

PAIRS = "3H 3H 8H 8H TH TH KH KH 4S 4S 6S 6S 8S"


def stacked(*hands, then):
    dealt = [card for each in zip(*map(cards, hands), strict=True) for card in each]
    return {"dealer": len(hands) - 1, "decks": [[*dealt, *cards(then)]]}


def test_each_option_is_explained_well_enough_to_draw_a_form(anyone):
    listed = {x["id"]: x["options"] | x["more_options"] for x in anyone.all_of("/v1/rulesets")}
    assert {name: list(each) for name, each in listed.items()} == {
        name: list(each.options) for name, each in RULESETS.items()
    }
    for option in (each for options in listed.values() for each in options.values()):
        assert option["label"] and option["description"].endswith(".")
        assert ("unit" in option) == ("minimum" in option) == (option["type"] == "integer")
        assert option["default"] is not None or option["if_null"]
    assert listed["contract"]["buy_seconds"]["unit"] == "seconds"
    assert listed["contract"]["buys"]["if_null"] == "No limit"


def test_options_may_be_null_unless_the_game_would_never_end(ada):
    view = ada.view(ada.create("contract", options={"buys": None, "hands": None, "target": 200}))
    assert view["options"] == {"buy_seconds": 5, "buys": None, "hands": None, "target": 200}
    refused = ada.post("/v1/games", {"ruleset": "gin", "options": {"target": None}})
    assert refused.problem == (422, "invalid_request") and "never end" in refused.json["detail"]


def test_a_view_of_oklahoma_gives_this_hands_limit(anyone):
    deck = stacked("2C 3C 4C 5C 6C 7C 8C 9C TC JC", "2D 3D 4D 5D 6D 7D 8D 9D TD JD", then="4S")
    game, (ada, _) = seat_people(anyone, 2, "gin", options={"oklahoma": True}, practice=deck)
    assert ada.view(game)["knock_limit"] == 4


def test_a_hand_of_indian_from_the_cut_to_an_elimination(anyone):
    deck = stacked(NOTHING, READY, PAIRS, then="KS 7C 5D")
    game, (ada, bob, cy) = seat_people(anyone, 3, "indian", options={"target": 40}, practice=deck)
    view = ada.view(game)
    assert (view["cut"], view["wilds"]) == ("7C", ["7C", "7D", "7H", "7S", "JK"])
    assert [view["you"][each] for each in ("melds", "deadwood", "drop_points")] == [[], 80, 20]
    assert ada.command(game, "drop").ok["view"]["seats"][0]["dropped"]
    assert {"type": "declare", "card": "5D"} in bob.command(game, "draw_stock").ok["view"]["you"][
        "legal"
    ]
    assert bob.command(game, "declare", card="4h").problem == (422, "invalid_declaration")
    view = bob.command(game, "declare", card="5♦").ok["view"]
    standing = [(x["score"], x["eliminated"], x["card_count"]) for x in view["seats"]]
    assert standing == [(20, False, 13), (0, False, 13), (40, True, 0)]
    assert cy.view(game)["you"]["cards"] == cy.view(game)["you"]["legal"] == []
    assert cy.command(game, "resign").problem == (403, "not_seated")
    assert "Seat 2 is eliminated." in cy.events(game)[-2]["text"]
    hand = cy.view(f"{game}/hands/1")
    reasons = [(each["seat"], each["reason"]) for each in hand["score_sheet"] if not each["card"]]
    assert (hand["deal"]["cut"], reasons) == ("7C", [(0, "dropped"), (2, "most"), (2, "not_drawn")])
    assert report_on(cy.view(f"{game}/export")).verified_through == view["seq"] - 1

    held = [sorted(each.view(game)["you"]["cards"]) for each in (ada, bob)]
    bob.command(game, "drop")
    again = ada.create("indian", practice={"from": {"game": view["id"], "hand": 2}}, bots=["easy"])
    assert sorted(ada.sit(again).ok["you"]["cards"]) == held[0]


def test_a_take_that_goes_down_and_a_swap_that_plays(anyone):
    mine = "KC KD KH 5H 7H JK 6H 9C 9D 2S 3D 4C 8S"
    deck = stacked(mine, "2C 2C 2D 2D 2H 2H 3C 3C 3H 3H 3S 3S 4D", then="KS")
    game, (ada, _) = seat_people(anyone, 2, "kalooki", practice=deck)
    assert (ada.view(game)["first_meld"], ada.view(game)["you"]["legal_is_complete"]) == (40, False)
    down = {"type": "go_down", "melds": [["kc", "kd", "kh", "ks"], ["5H", "JK", "7H"]]}
    assert ada.command(game, "take_discard", play=down).ok["view"]["seats"][0]["down"]
    assert ada.command(game, "swap_joker", meld=2).problem == (422, "invalid_request")
    play = {"type": "meld", "cards": ["9C", "9D", "JK"]}
    view = ada.command(game, "swap_joker", meld=2, cards=["6h"], play=play).ok["view"]
    assert [each["stands_for"] for each in view["melds"][1:]] == [
        ["5H", "6H", "7H"],
        ["9C", "9D", "9"],
    ]
    assert report_on(ada.view(f"{game}/export")).findings == []


def test_whoever_lasts_longer_is_rated_higher_whatever_their_total():
    table = (
        Table("indian", 3, rated=True, options={"first_drop": 60})
        .play_out(lambda view: Drop())
        .table
    )
    first, second = sorted({0, 1, 2} - {*table.winners}, key=lambda n: table.seats[n].eliminated_in)
    seats = list(table.seats)
    seats[second] = replace(seats[second], score=500, eliminated_in=table.hand)
    seats[first] = replace(seats[first], score=101, eliminated_in=1)
    places = placing_at(replace(table, seats=tuple(seats))).places
    assert [places[f"p{seat}"] for seat in (*table.winners, second, first)] == [0, 1, 2]


def test_nobody_waits_for_an_absent_player_who_is_eliminated():
    dealt = Dealt("indian", "p", bots=["medium"] * 2, turn_seconds=9, options={"first_drop": 101})
    dealt.start().play(until=lambda now: now.to_act == 0).move(0, Drop())
    dealt.play(until=lambda now: now.table.hand == 2)
    assert dealt.table.people == [] and not dealt.table.is_paused
    assert dealt.play().table.winners in ((1,), (2,))
    assert report_on(dealt.export()).verdict == "sound"


def test_tabulate_has_the_cards_and_points_of_the_new_moves(tmp_path):
    deck = stacked(NOTHING, READY, PAIRS, then="KS 7C 5D")
    table = Table("indian", 3, practice=Practice(dealer=2, decks=(tuple(deck["decks"][0]),)))
    (file := tmp_path / "game.json").write_text(
        json.dumps(export_of(table.play(Drop(), DrawStock(), Declare("5D"))))
    )
    text = subprocess.check_output([*RUMMY, "tabulate", file], env=clean_environ(), text=True)
    rows = [(x["type"], x["cards"], x["points"]) for x in csv.DictReader(text.splitlines())]
    assert rows == [("dropped", "", "20"), ("stock_drawn", "5D", "0"), ("declared", "5D", "0")]


def test_a_replay_on_the_terminal_ends_with_the_bonuses(tmp_path):
    table = Table("gin", options={"hands": 1, "game_bonus": 100}).play(Resign(), seat=0)
    (file := tmp_path / "game.json").write_text(json.dumps(export_of(table)))
    told = subprocess.run(
        [*RUMMY, "replay", file], env=clean_environ(), text=True, capture_output=True, check=False
    ).stdout
    assert "The final scores are 0, 200." in told and "Seat 1    +200    200" in told


def test_a_game_waits_seven_days_from_when_its_last_present_player_is_eliminated():
    options = {"target": 1000, "middle_drop": 1000}
    dealt = Dealt("indian", "ppp", turn_seconds=60, options=options).start()
    while not (dealt.to_act == 0 and all(each.is_away for each in dealt.table.seats[1:])):
        dealt.step() if dealt.to_act == 0 else dealt.time_out()
    dealt.wait(50).move(0, Drop())
    while not dealt.table.is_paused:
        dealt.time_out()
    assert dealt.table.seats[0].is_eliminated
    assert clock.stops_at(dealt.game) == times.later(dealt.now, 7 * 24 * 60 * 60)
