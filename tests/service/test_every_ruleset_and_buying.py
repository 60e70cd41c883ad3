"""Every ruleset through the API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rummy_game.rulesets import RULESETS
from rummy_proof import times
from tests.support.api import Caller, seat_people
from tests.support.exports import report_on
from tests.support.rulesets import first_seats

# The upcard is 9C, which only seat 2 wants.
_DEALT = [
    "2C",
    "3C",
    "9H",
    "4D",
    "5D",
    "9S",
    *(rank + suit for rank in "AKQJ76" for suit in "CDHS"),
]
NINE_UP = {"dealer": 2, "decks": [[*_DEALT, "9C"]]}
SHORT = {"target": 40, "hands": 2}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_person_plays_from_legal_alone_and_the_game_replays(ruleset, ada):
    seats = first_seats(ruleset)[0]
    options = {name: SHORT[name] for name in RULESETS[ruleset].options if name in SHORT}
    game = ada.create(ruleset, seats=seats, bots=["medium"] * (seats - 1), options=options)
    ada.sit(game)
    view = ada.play(game, until=lambda view: view["hand"] >= 4)
    if view["status"] == "playing":
        ada.command(game, "resign")
    replay = ada.done(ada.post("/v1/replays", {"game": ada.finished(game)["id"]}))
    assert (replay["report"]["verdict"], replay["report"]["complete"]) == ("sound", True)
    assert ada.get(f"/v1/replays/{replay['id']}/frames?hand=1&limit=30").ok["items"]
    assert ada.get(f"{game}/hands/1").ok["moves"]


def test_a_bot_never_wins_a_buy_by_being_quicker_than_a_person(anyone):
    game, (first, slow) = seat_people(
        anyone, 2, "contract", bots=["medium"], practice=NINE_UP, options={"buy_seconds": 60}
    )
    first.command(game, "draw_stock")
    slow.follow(game, lambda view: view["to_act"] == [1])
    assert slow.events(game)[-1]["type"] == "buy_asked"
    view = slow.command(game, "buy", offer=1).ok["view"]
    assert "9C" in view["you"]["cards"] and [seat["card_count"] for seat in view["seats"]] == [
        11,
        12,
        10,
    ]


def test_however_often_a_buy_is_raced_or_repeated_it_happens_once(anyone):
    game, people = seat_people(anyone, 3, "contract", options={"buy_seconds": 60})
    people[0].command(game, "draw_stock")
    racers = [(Caller(each.server, each.token), key) for each in people[1:] for key in "aab" * 2]
    with ThreadPoolExecutor(len(racers)) as pool:
        list(pool.map(lambda racer: racer[0].command(game, "buy", key=racer[1], offer=1), racers))
    view = people[0].view(game)
    assert [seat["card_count"] for seat in view["seats"]] == [11, 12, 10]
    assert view["stock_count"] == 106 - 30 - 1 - 2


def test_silence_passes_even_with_no_turn_clock_and_the_turns_clock_starts_again(anyone):
    options = {"buy_seconds": 1}
    for turn_seconds in (None, 50):
        game, people = seat_people(
            anyone, 3, "contract", options=options, turn_seconds=turn_seconds
        )
        declined = people[0].command(game, "draw_stock").ok
        assert declined["view"]["deadline"] == times.later(declined["events"][0]["at"], 1)
        view = people[0].my_turn(game)
        *_, one, two, drawn = people[0].events(game)
        assert {(each["type"], each["data"]["by"]) for each in (one, two)} == {("passed", "clock")}
        assert view["deadline"] == (turn_seconds and times.later(drawn["at"], turn_seconds))
        assert report_on(people[0].get(f"{game}/export").ok).verdict == "sound"


@pytest.mark.slow
def test_a_player_whose_time_ran_out_gets_none_back_from_a_buy(anyone):
    game, people = seat_people(
        anyone, 3, "contract", options={"buy_seconds": 1}, turn_seconds=2, practice=NINE_UP
    )
    people[1].follow(game, lambda view: view["turn"] == 1)
    drawn = next(each for each in people[0].events(game) if each["type"] == "stock_drawn")
    assert people[0].get(f"{game}?at={drawn['seq']}").ok["deadline"] == drawn["at"]
    assert report_on(people[0].get(f"{game}/export").ok).verdict == "sound"
    for person in people[1:]:
        person.command(game, "resign")
