"""Sides, wherever seats work: sitting, views, events, the audit, ratings and reports."""

import csv
import json
import re
import subprocess

import pytest
from msgspec.structs import replace

import rummy_bots
from rummy_events.projections.skill import Skill, after_a_game
from rummy_game.evolve import begin, evolve
from rummy_game.table import Attendance
from rummy_proof.fairness.measuring import measure
from tests.support.api import seat_people
from tests.support.canasta_positions import dealt_books, stacked_books
from tests.support.exports import export_of, first, found, report_on, resealed
from tests.support.ratings import ended, placing_at
from tests.support.servers import RUMMY, clean_environ
from tests.support.tables import Table, draw_stock, resign

ACES = "AC AC AD AD AH AH AS JC JC JD JD"
FOOT = "JH JH JS JS JK JK 3H 2C 2D 2H 2S"


def test_friends_choose_their_seats_and_keep_them_in_a_rematch(ada, bob):
    game = ada.create("canasta", visibility="public")
    assert ada.view(game)["sides"] == [[0, 2], [1, 3]]
    assert ada.sit(game).ok and bob.sit(game, seat=0).problem == (409, "wrong_phase")
    assert bob.sit(game, seat=4).problem == (422, "invalid_request")
    assert bob.sit(game, seat=2).ok["you"]["seat"] == 2
    assert ada.sit(game, bot="hard", seat=3).ok and ada.sit(game, bot="easy").ok
    for partner in (ada, bob):
        partner.command(game, "resign")
    assert ada.finished(game)["winners"] == [1, 3]
    again = f"/v1/games/{bob.post(f'{game}/rematch').ok['id']}"
    assert bob.sit(again).ok and ada.sit(again).ok
    seated = [x["player"] or x["bot"] for x in ada.view(again)["seats"]]
    assert seated == [ada.id, "easy", bob.id, "hard"]
    for each in (game, again):
        assert report_on(ada.view(f"{each}/export")).findings == []


def test_a_seat_is_chosen_only_where_there_are_partners(ada):
    assert ada.sit(ada.create("basic"), seat=2).problem == (422, "invalid_request")
    listed = {each["id"]: each["seats"] for each in ada.all_of("/v1/rulesets")}
    assert (listed["canasta"]["allowed"], listed["canasta"]["partners"]) == ([2, 3, 4], [4])
    assert listed["hand_and_foot"]["partners"] == [4, 6]


def test_nobody_sees_a_foot_until_its_owner_picks_it_up_and_a_partner_never_does(anyone, operator):
    practice = stacked_books(
        "hand_and_foot", ACES, "", "", "", feet=[FOOT, "", "", ""], then="4C JC JD 5C"
    )
    game, (ada, _, partner, _) = seat_people(anyone, 4, "hand_and_foot", practice=practice)

    def told(caller):
        sent = [caller.view(game), caller.events(game)]
        # A practice deck is in the open, and so are the cards that are wild.
        return set(re.findall(r"\bJ[HS]\b", re.sub(r'"decks": .*?]]', "", json.dumps(sent))))

    view = ada.command(game, "draw_stock").ok["view"]
    assert [(x["foot_count"], x["first_meld"]) for x in view["seats"]] == [(11, 50)] * 4
    assert (view["pile_is_frozen"], view["pile_take_count"], told(ada)) == (True, 1, set())
    view = ada.post(f"{game}/commands", view["you"]["legal"][0]).ok["view"]
    assert told(ada) == {"JH", "JS"} and told(partner) == told(operator) == set()
    assert [x["first_meld"] for x in view["seats"]] == [None, 50, None, 50]
    assert [x["hand_points"] for x in view["seats"]] == [200, 0, 200, 0]
    assert (view["seats"][0]["red_threes"], view["melds"][0]["book"]) == (["3H"], "clean")
    texts = [x.events(game)[-1]["text"] for x in (ada, partner)]
    assert texts == [f"Seat 0 lays out 3H, and gets {x} from the stock." for x in ("5C", "a card")]


@pytest.fixture(scope="module")
def played():
    levels = ["medium", "hard"] * 2
    table = Table("hand_and_foot", bots=levels, options={"hands": 1})
    return export_of(table.play_out(rummy_bots.choose))


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("hand_dealt", {"sides": [[0, 1], [2, 3]]}),
        ("hand_dealt", {"foot_count": 10}),
        ("red_three_laid", {"replaced": False}),
        ("foot_taken", {"seat": 9}),
        ("hand_ended", {"bonuses": []}),
        ("hand_ended", {"feet_left": []}),
    ],
)
def test_the_audit_finds_each_change_to_what_the_dealer_did(played, kind, change):
    file = json.loads(json.dumps(played))
    (event := first(file, kind))["data"].update(change)
    assert found(report_on(resealed(file["events"])))[0][0] == event["seq"]


def test_while_the_seed_is_secret_a_foot_or_a_third_card_cannot_be_slipped_in():
    table = dealt_books("hand_and_foot", ACES, "", "", "", then="4C JC JD")
    table.play(draw_stock())
    honest = export_of(table)["events"]
    assert report_on(resealed(honest)).findings == []
    for kind, data in [("foot_taken", {"seat": 1}), ("stock_drawn", honest[-1]["data"])]:
        lie = [*honest, {**honest[-1], "type": kind, "data": data}]
        assert found(report_on(resealed(lie)))[0][0] == len(lie)


def test_tabulate_has_the_dealers_rows(played, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(played))
    command = [*RUMMY, "tabulate", tmp_path / "game.json"]
    done = subprocess.run(command, env=clean_environ(), capture_output=True, text=True, check=True)
    rows = [x for x in csv.DictReader(done.stdout.splitlines()) if x["by"] == "dealer"]
    assert {(x["type"], len(x["cards"].split())) for x in rows} == {
        ("red_three_laid", 2),
        ("foot_taken", 11),
    }


def test_replay_gives_one_short_line_for_each_side(played, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(played))
    told = subprocess.check_output(
        [*RUMMY, "replay", tmp_path / "game.json"], text=True, env=clean_environ()
    )
    lines = re.findall(r"^Seat (\S+) +([+-]\d+) +-?\d+  (tabled .*)$", told, re.MULTILINE)
    assert [side for side, *_ in lines] == ["0+2", "1+3"]
    for _, points, items in lines:
        assert int(points) == sum(map(int, re.findall(r"[+-]\d+", items))) and len(items) < 100


def test_partners_are_rated_as_a_team_and_one_who_walks_out_loses():
    table = Table("canasta", rated=True)
    for seat in (2, 1, 3):
        table.play(resign(), seat=seat)
    placing = replace(placing_at(table.table), is_a_walkover=False)
    assert placing.sides == {"p0": 0, "p2": 0, "p1": 1, "p3": 1}
    even = dict.fromkeys(placing.places, Skill())
    gains = {name: skill.mu - Skill().mu for name, skill in after_a_game(even, placing).items()}
    assert gains["p0"] > 0 > gains["p2"] == gains["p1"] == gains["p3"]
    stayed = replace(placing, places={**placing.places, "p2": 0})
    carried = after_a_game({**even, "p2": Skill(40, 2)}, stayed)["p0"]
    assert Skill().mu < carried.mu < after_a_game(even, stayed)["p0"].mu


def test_a_side_of_three_is_a_team_of_three_however_many_of_them_are_bots():
    def skills_after(*bots):
        seats = [{"player": None, "bot": "easy"} if n in bots else 9 - n % 2 for n in range(6)]
        placing = placing_at(ended("hand_and_foot", *seats, winners=(0, 2, 4)))
        return after_a_game(dict.fromkeys(placing.places, Skill()), placing)

    people = skills_after()
    assert people["p0"] == people["p2"] == people["p4"] and people["p0"].mu > Skill().mu
    assert people["p1"] == people["p3"] == people["p5"] and people["p1"].mu < Skill().mu
    for bots in [(4,), (4, 5), (2, 3, 4, 5)]:
        assert skills_after(*bots).items() <= people.items()


def test_three_at_canasta_are_rated_each_alone():
    placing = placing_at(ended("canasta", 10, 30, 20, winners=(1,)))
    assert (placing.places, placing.has_partners) == ({"p0": 2, "p1": 0, "p2": 1}, False)
    after = after_a_game(dict.fromkeys(placing.places, Skill()), placing)
    assert after["p1"].mu > after["p2"].mu > after["p0"].mu


def test_one_who_wins_only_by_a_partners_play_is_rated_as_having_walked_out():
    table = Table("canasta", rated=True).table
    absent = replace(table.seats[0], attendance=Attendance(10, 10))
    won = replace(table, seats=(absent, *table.seats[1:]), status="finished", winners=(0, 2))
    assert placing_at(won).places == {"p0": None, "p2": 0, "p1": 1, "p3": 1}


def test_two_partners_against_bots_are_not_rated():
    table = Table("canasta", rated=True).play(resign(), seat=1).play(resign(), seat=3).table
    seats = [replace(x, player=None) if n % 2 else x for n, x in enumerate(table.seats)]
    assert placing_at(table).places and not placing_at(replace(table, seats=tuple(seats))).places


def test_the_report_on_partners_counts_nothing_within_a_side():
    table = Table("canasta", options={"hands": 1}).play_out(rummy_bots.choose)
    opening, *facts = table.facts
    state, history = begin("test", *opening), []
    for fact in facts:
        history.append((state, fact))
        state = evolve(state, *fact)
    pairs = {(each.giver, each.taker) for each in measure(table.table, history).feeding}
    assert pairs == {(a, b) for a in range(4) for b in range(4) if (a + b) % 2}
