"""Conquian, the later house rules and seat counts, and presets, wherever a server meets them."""

import csv
import json

import msgspec
import pytest

from rummy_game.rulesets import RULESETS
from rummy_proof import times
from tests.service.test_archive import rummy
from tests.service.test_audit_of_honest_tournaments import audited
from tests.support.added_games import FORCING, FORCING_MOVES, GAMES
from tests.support.api import Caller, idle, seat_people
from tests.support.exports import KEY, report_on
from tests.support.rulesets import added_tables
from tests.support.served_tournaments import Event

ADDED = [
    pytest.param(ruleset.id, seats, options, id=f"{ruleset.id}-{min(options, default=seats)}")
    for ruleset in RULESETS.values()
    for seats, options in added_tables(ruleset) + [(2, {})] * (ruleset.id == "conquian")
]


def send(game, people, moves):
    view = people[0].view(game)
    for command in moves:
        mover = people[view["to_act"][0]]
        view = mover.post(f"{game}/commands", msgspec.to_builtins(command)).ok["view"]
    return view


def played(anyone, name):
    ruleset, seats, options, practice, moves = GAMES[name]
    game, people = seat_people(anyone, seats, ruleset, options=options, practice=practice)
    assert send(game, people, moves)["status"] == "finished"
    return game, people


def test_conquian_takes_cards_as_people_type_them_and_names_what_is_wrong(anyone):
    game, people = seat_people(anyone, 2, "conquian", practice=FORCING, hints=True)
    ada = people[0]
    assert (ada.view(game)["on_offer"], ada.view(game)["discard_pile"]) == (None, [])
    assert "without a card on offer" in ada.get(f"{game}/plays?cards=2S,3S").text
    assert ada.command(game, "draw_stock").ok["view"]["on_offer"] == "5S"
    for body, cause in [
        ({}, "melds"),
        ({"melds": []}, "5S"),
        ({"melds": [[]]}, "5S"),
        ({"melds": ["3S", "4S", "5S"]}, "melds"),
        ({"melds": [["3S", "4S", "5S"], []]}, "three"),
        ({"melds": [["3S", "4S", "5S", "5s"]]}, "5S twice"),
        ({"melds": [["3S", "4S", "5X"]]}, "5X"),
    ]:
        refused = ada.command(game, "arrange", **body)
        assert refused.status in (409, 422) and cause in refused.json["detail"]
    assert "card" in ada.command(game, "force").json["detail"]
    plays = ada.view(f"{game}/plays?cards=4s,3♠")
    assert plays["commands"] == [{"type": "arrange", "melds": [["3S", "4S", "5S"]]}]
    view = ada.command(game, "arrange", melds=[["5♠", "3s", " 4S"]]).ok["view"]
    assert (view["on_offer"], view["melds"][0]["cards"]) == (None, ["3S", "4S", "5S"])


def test_a_knock_with_no_card_says_that_there_is_no_big_gin(anyone):
    *_, practice, moves = GAMES["big gin"]
    game, people = seat_people(anyone, 2, "gin", practice=practice)
    send(game, people, moves[:-1])
    refused = people[0].command(game, "knock")
    assert refused.problem == (422, "invalid_request") and "no Big Gin" in refused.json["detail"]


@pytest.mark.slow
def test_every_preset_makes_a_game_and_one_that_names_only_defaults_is_of_the_old_revision(ada):
    for ruleset in ada.all_of("/v1/rulesets"):
        options = ruleset["options"] | ruleset["more_options"]
        defaults = {name: each["default"] for name, each in options.items()}
        view = ada.view(game := ada.create(ruleset["id"], options=defaults))
        assert (view["revision"], view["options"].keys()) == (1, ruleset["options"].keys())
        assert "extended" not in ada.events(game)[0]["data"] and ada.delete(game).ok
        assert ruleset["presets"] and ruleset["revision"] == 1
        for preset in ruleset["presets"]:
            assert not preset["options"].items() & defaults.items()
            bots = ["easy"] * (ruleset["seats"]["default"] - 1)
            view = ada.sit(
                game := ada.create(ruleset["id"], options=preset["options"], bots=bots)
            ).ok
            assert (
                view["status"] == "playing" and preset["options"].items() <= view["options"].items()
            )
            assert ada.command(game, "resign").ok


@pytest.mark.slow
def test_a_turn_of_conquian_lasts_until_the_other_must_act(travel):
    game, people = seat_people(travel.anyone, 2, "conquian", practice=FORCING, turn_seconds=60)
    view = people[0].view(game)
    for command in FORCING_MOVES:
        travel.wait(10)
        before, view = view, send(game, people, [command])
        is_over = view["to_act"] != before["to_act"] or view["hand"] > before["hand"]
        assert view["deadline"] == (times.later(travel.now, 60) if is_over else before["deadline"])


@pytest.mark.slow
@pytest.mark.parametrize("moves", [0, 1, 2, 5])
def test_in_conquian_the_clock_finishes_a_turn_from_any_phase_and_two_make_a_seat_away(
    travel, moves
):
    game, people = seat_people(travel.anyone, 2, "conquian", practice=FORCING, turn_seconds=60)
    send(game, people, FORCING_MOVES[:moves])
    travel.wait(60)
    view = people[1].view(game)
    assert (view["to_act"], view["seats"][0]["away"]) == ([1], False)
    while view["to_act"] == [1]:
        view = people[1].post(f"{game}/commands", view["you"]["legal"][-1]).ok["view"]
    travel.wait(60)
    assert people[1].view(game)["seats"][0]["away"]
    assert people[1].command(game, "resign").ok
    assert report_on(people[1].view(f"{game}/export")).verdict == "sound"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "told", "row"),
    [
        ("forcing", "Seat 1 throws and forces 7♠ on seat 0.", ("arranged", "6S")),
        ("asking", "Seat 2 says yes.", ("partner_asked", "")),
        ("big gin", "big gin +31", ("big_gin_shown", "")),
        ("rejoining", "Seat 1 rejoins at 20.", ("dropped", "")),
    ],
)
def test_a_game_is_the_same_from_the_archive_and_the_commands_read_it(
    travel, make_app, quiet_url, tmp_path, name, told, row
):
    game, (ada, *_) = played(travel.anyone, name)
    routes = ["", "/export", "/events", "/hands", "/hands/1"]
    routes += [f"?at={each['seq']}" for each in ada.events(game)]
    before = [ada.view(game + route) for route in routes]
    travel.archive_quiet_games()
    assert not travel.services.redis.exists(f"game:{{{before[0]['id']}}}:events")
    ada = Caller(make_app(quiet_url), ada.token)
    assert [ada.view(game + route) for route in routes] == before
    (file := tmp_path / "game.json").write_text(json.dumps(before[1]))
    assert rummy("verify", file, "--key", KEY)[0] == 0
    assert told in rummy("replay", file)[1]
    rows = csv.DictReader(rummy("tabulate", file)[1].splitlines())
    assert row in [(each["type"], each["cards"]) for each in rows]


def test_a_rejoin_shows_in_the_view_and_in_the_hands_record(anyone):
    game, (ada, *_) = played(anyone, "rejoining")
    assert [seat["rejoins_left"] for seat in ada.view(game)["seats"]] == [1, 0, 1]
    hand = ada.view(f"{game}/hands/2")
    assert (hand["points"], hand["scores"], hand["rejoined"]) == ([0, 20, 20], [20, 20, 20], [1])


def first_deal(player, game):
    deal = player.view(f"{game}/hands/1")["deal"]
    return {name: each for name, each in deal.items() if name not in ("seq", "seed")}


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "seats", "options"), ADDED)
def test_a_game_is_played_from_hints_reviewed_played_again_and_practised(
    ada, ruleset, seats, options
):
    asked = {"seats": seats, "bots": ["medium"] * (seats - 1), "options": {**options, "hands": 1}}
    ada.sit(game := ada.create(ruleset, **asked))
    while (view := ada.my_turn(game))["status"] == "playing":
        hint = ada.view(f"{game}/hint")
        assert hint["command"] in view["you"]["legal"] and hint["reason"].endswith(".")
        assert ada.post(f"{game}/commands", hint["command"]).ok
    replay = ada.done(ada.post("/v1/replays", {"game": view["id"], "review": 0}))
    assert (replay["report"]["verdict"], replay["report"]["complete"]) == ("sound", True)
    assert replay["review"] == {"seat": 0, "marks": []}
    assert ada.view(f"/v1/replays/{replay['id']}/frames?hand=1&limit=30")["items"]

    rematch = ada.post(f"{game}/rematch").ok
    assert all(rematch[name] == view[name] for name in ("revision", "options", "sides"))
    practice = ada.create(ruleset, practice={"from": {"game": view["id"], "hand": 1}}, **asked)
    assert ada.sit(practice).ok
    ada.command(practice, "resign")
    ada.finished(practice)
    assert first_deal(ada, practice) == first_deal(ada, game)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "seats", "sides"), [("conquian", 2, 2), ("hand_and_foot", 6, 2), ("canasta", 3, 3)]
)
def test_a_rated_game_reaches_ratings_and_the_reports(travel, ruleset, seats, sides):
    game, people = seat_people(travel.anyone, seats, ruleset, visibility="public", rated=True)
    view = people[0].view(game)
    for _ in range(8 * seats):
        mover = people[view["to_act"][0]]
        view = mover.post(f"{game}/commands", idle(mover.view(game))).ok["view"]
    for seat, person in enumerate(people):
        assert not seat % sides or person.command(game, "resign").ok
    travel.archive_quiet_games()
    gained = [seat["rating_change"] > 0 for seat in people[0].view(game)["seats"]]
    assert gained == [not seat % sides for seat in range(seats)]
    draws = [
        x["data"] for x in people[0].events(game) if x["type"] in ("stock_drawn", "card_turned")
    ]
    luck = people[0].view(f"/v1/players/me/luck?ruleset={ruleset}")
    assert (luck["hands"], luck["draws"]) == (1, sum(each["seat"] == 0 for each in draws))
    assert travel.operator.view(f"/v1/players/{people[0].id}/partners")["partners"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "revision"),
    [
        ({"ruleset": "conquian"}, 1),
        ({"ruleset": "gin", "options": {"big_gin_bonus": 31}}, 2),
        ({"ruleset": "gin", "options": {"big_gin_bonus": None}}, 1),
        ({"ruleset": "indian", "seats": 3, "options": {"rejoins": 1}}, 2),
    ],
)
def test_a_tournament_keeps_its_games_rules(travel, game, revision):
    event = Event(travel.anyone, "knockout", game.get("seats", 4), game=game).start()
    view = event.people[0].view(event.game())
    assert (view["ruleset"], view["revision"]) == (game["ruleset"], revision)
    assert all(view["options"].get(k) == v for k, v in game.get("options", {}).items())
    assert event.finish(travel.wait)["status"] == "finished" and audited(event).complete


@pytest.mark.slow
def test_sides_of_three_enter_a_tournament_together_and_sit_alternately(travel):
    game = {"ruleset": "hand_and_foot", "seats": 6, "options": {"ask_partner": True}}
    event = Event(travel.anyone, "round_robin", 0, game=game)
    teams = [[travel.anyone.new_player() for _ in range(3)] for _ in range(2)]
    for team in teams:
        for player in team:
            asked = {"invite": event.invite, "partners": [x.id for x in team if x is not player]}
            assert player.post(f"{event.path}/entries", asked).ok
    path = event.start().game()
    for player in (*teams[0], *teams[1]):
        view = player.sit(path).ok
    seated = [{view["seats"][seat]["player"] for seat in side} for side in view["sides"]]
    assert sorted(map(sorted, seated)) == sorted(sorted(x.id for x in team) for team in teams)
    for player in teams[0]:
        assert player.command(path, "resign").ok
    assert event.recorded(travel.wait)["status"] == "finished"
    assert event.points == [0, 1] and audited(event).complete
