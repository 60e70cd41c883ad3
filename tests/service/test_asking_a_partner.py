"""A question to a partner on a server: clocks, absence, outages and who is told."""

from contextlib import closing

import pytest

from rummy_proof import times
from tests.support.added_games import ASKING
from tests.support.api import Caller, idle, seat_people
from tests.support.exports import found, report_on
from tests.support.streams import Stream

pytestmark = pytest.mark.slow


def asking(anyone, practice=ASKING):
    """Seat 0 is to draw, and could then go out."""
    options = {"hands": 1, "ask_partner": True}
    return seat_people(anyone, 4, "canasta", options=options, practice=practice, turn_seconds=60)


@pytest.fixture
def table(travel):
    """Whatever the test does, the audit finds nothing, before the hand ends or after."""
    game, people = asking(travel.anyone)
    yield game, *people
    assert found(report_on(people[1].view(f"{game}/export"))) == []
    travel.operator.delete(game)
    assert report_on(people[1].view(f"{game}/export")).verdict == "sound"


def left(travel, caller, game):
    deadline = caller.view(game)["deadline"]
    return round(times.epoch_seconds(deadline) - times.epoch_seconds(travel.now), 3)


def last(caller, game, kind):
    return [each["data"] for each in caller.events(game) if each["type"] == kind][-1]


def asked_after(travel, ada, game, seconds):
    assert ada.command(game, "draw_stock").ok["view"]["permission"] == "not_asked"
    travel.wait(seconds)
    return ada.command(game, "ask").ok["view"]


@pytest.mark.parametrize(("allow", "permission"), [(True, "given"), (False, "refused")])
def test_the_askers_clock_goes_on_where_it_stood(travel, table, allow, permission):
    game, ada, bob, cy, _ = table
    view = asked_after(travel, ada, game, 45)
    assert (view["turn"], view["phase"], view["to_act"]) == (0, "ask", [2])
    assert (view["permission"], view["you"]["legal"], left(travel, bob, game)) == ("asked", [], 60)
    travel.wait(59)
    assert cy.command(game, "answer", allow=allow).ok["view"]["permission"] == permission
    assert left(travel, bob, game) == 15
    travel.wait(14)
    assert ada.view(game)["you"]["legal"]
    travel.wait(1)
    assert (ada.view(game)["status"] == "finished") == allow and ada.view(game)["turn"] != 0
    assert allow or (left(travel, bob, game), bob.view(game)["permission"]) == (60, "not_asked")


def test_a_quick_answer_brings_the_clock_forward(travel, table):
    game, ada, _, cy, _ = table
    asked_after(travel, ada, game, 55)
    travel.wait(1)
    assert cy.command(game, "answer", allow=False).ok
    travel.wait(5)
    assert last(ada, game, "discarded")["by"] == "clock"


def test_the_clock_says_yes_names_no_bot_and_counts_no_missed_turn(travel, table):
    game, *people = table
    ada = people[0]
    for _ in range(3):
        assert ada.command(game, "ask").ok
        travel.wait(60)
        said = last(ada, game, "partner_answered")
        assert (said["seat"], said["by"], said["allow"], "bot" in said) == (2, "clock", True, False)
        assert (ada.view(game)["phase"], left(travel, ada, game)) == ("draw", 60)
        assert not ada.view(game)["seats"][2]["away"]
        for person in people:
            view = person.command(game, "draw_stock").ok["view"]
            assert person.post(f"{game}/commands", idle(view)).ok


def test_when_the_clock_itself_asks_the_partner_has_a_turns_time_and_the_asker_no_more(
    travel, table
):
    game, ada, _, cy, _ = table
    travel.wait(60)
    assert last(ada, game, "partner_asked")["by"] == "clock" and left(travel, cy, game) == 60
    travel.wait(30)
    assert cy.command(game, "answer", allow=False).ok and left(travel, cy, game) == 0
    travel.wait(0)
    assert (last(ada, game, "discarded")["by"], ada.view(game)["turn"]) == ("clock", 1)


@pytest.mark.parametrize("answers", [True, False])
def test_an_outage_in_mid_question_costs_neither_of_them_any_time(travel, table, answers):
    """As in any turn that an outage touches, each then has a whole turn's time."""
    game, ada, _, cy, _ = table
    asked_after(travel, ada, game, 45)
    travel.wait(20)
    travel.wait(30 if answers else 500, down=True)
    if answers:
        travel.wait(5)
        assert cy.command(game, "answer", allow=True).ok
    else:
        travel.wait(59)
        assert ada.view(game)["phase"] == "ask"
        travel.wait(1)
    travel.wait(59)
    assert (ada.view(game)["permission"], left(travel, ada, game)) == ("given", 1)
    travel.wait(1)
    assert ada.view(game)["status"] == "finished"


def test_an_outage_after_the_answer_starts_the_askers_clock_again(travel, table):
    game, ada, _, cy, _ = table
    asked_after(travel, ada, game, 45)
    travel.wait(30)
    assert cy.command(game, "answer", allow=True).ok
    travel.wait(500, down=True)
    assert left(travel, ada, game) == 60


def until_away(travel, game, people, seat):
    """That seat's partner says no to all that it asks."""
    while not (view := people[seat].view(game))["seats"][seat]["away"]:
        if view["to_act"] == [seat]:
            travel.until(view["deadline"])
        else:
            move(game, people[view["to_act"][0]])


def move(game, person):
    view = person.view(game)
    command = {"type": "answer", "allow": False} if view["phase"] == "ask" else idle(view)
    assert person.post(f"{game}/commands", command).ok


def test_nobody_waits_for_a_partner_who_is_away(travel, table):
    game, *people = table
    until_away(travel, game, people, 2)
    while people[0].view(game)["turn"] != 0:
        move(game, people[3])
    travel.wait(10)
    assert people[0].command(game, "ask").ok
    travel.wait(0)
    assert (people[0].view(game)["permission"], left(travel, people[0], game)) == ("given", 50)


def test_one_who_returns_in_mid_question_has_a_whole_turn_from_the_answer(travel, table):
    game, *people = table
    ada, cy = people[0], people[2]
    # The bot that plays for Ada has laid her canasta, and asks again once it can go out.
    until_away(travel, game, people, 0)
    while (view := ada.view(game))["to_act"] != [2] or view["phase"] != "ask":
        move(game, people[view["to_act"][0]]) if view["to_act"] != [0] else travel.wait(0)
    travel.wait(20)
    assert ada.command(game, "return").ok["view"]["to_act"] == [2]
    travel.wait(20)
    assert cy.command(game, "answer", allow=True).ok and left(travel, ada, game) == 60


def test_a_bot_answers_for_a_partner_who_resigns_in_mid_question(travel, table):
    game, ada, _, cy, _ = table
    asked_after(travel, ada, game, 45)
    travel.wait(30)
    assert cy.command(game, "resign").ok
    travel.wait(0)
    assert last(ada, game, "partner_answered")["by"] == "bot" and left(travel, ada, game) == 15


def test_a_bot_plays_on_for_an_asker_who_resigns_in_mid_question(travel, table):
    game, ada, _, cy, _ = table
    asked_after(travel, ada, game, 45)
    travel.wait(30)
    assert ada.command(game, "resign").ok and left(travel, cy, game) == 30
    assert cy.command(game, "answer", allow=True).ok
    travel.wait(0)
    assert cy.view(game)["winners"] == [2]


def test_a_game_that_ends_in_mid_question_shows_no_answer(travel, table):
    game, ada, bob, cy, dee = table
    asked_after(travel, ada, game, 0)
    assert bob.command(game, "resign").ok
    assert dee.command(game, "resign").ok["view"]["permission"] == "not_asked"
    assert cy.command(game, "answer", allow=True).problem == (409, "game_not_playing")


def test_the_feed_calls_the_partner_and_then_the_asker_again(travel, table):
    game, ada, bob, cy, _ = table

    def due(person):
        items = person.view("/v1/feed")["items"]
        return [(x["seq"], x["deadline"]) for x in items if x["type"] == "your_turn"]

    view = asked_after(travel, ada, game, 45)
    assert (due(cy), due(ada), due(bob)) == ([(view["seq"], view["deadline"])], [], [])
    travel.wait(30)
    view = cy.command(game, "answer", allow=False).ok["view"]
    assert (due(ada), due(cy), due(bob)) == ([(view["seq"], view["deadline"])], [], [])


@pytest.mark.parametrize("body", [{}, {"allow": "yes"}, {"allow": 1}, {"allow": None}])
def test_an_answer_is_true_or_false(anyone, body):
    game, (ada, _, cy, _) = asking(anyone)
    assert ada.command(game, "ask").ok
    refused = cy.command(game, "answer", **body)
    assert refused.problem == (422, "invalid_request") and "allow" in refused.json["detail"]


def test_each_is_streamed_a_view_when_it_must_act(server):
    game, (ada, _, cy, _) = asking(Caller(server.url))
    path = f"{game}/stream?views=true&after={ada.view(game)['seq']}"
    with (
        closing(Stream(server.url, path, ada.token)) as adas,
        closing(Stream(server.url, path, cy.token)) as cys,
    ):
        assert (next(adas), next(cys)) == (ada.view(game), cy.view(game))
        assert ada.command(game, "ask").ok
        assert (next(cys)["type"], next(cys)) == ("partner_asked", cy.view(game))
        assert cy.command(game, "answer", allow=True).ok
        assert [next(adas)["type"] for _ in range(2)] == ["partner_asked", "partner_answered"]
        assert next(adas) == ada.view(game)
