"""The reports on luck and partners, from the archivist to the caller."""

import pytest
from sqlalchemy import delete, select, update

from rummy_events.projections.figures import FIGURES
from tests.service.test_archive import rummy
from tests.support.api import idle, seat_people

LUCK = "/v1/players/me/luck"


@pytest.fixture
def quiet_url(either_url):
    return either_url


def played(people, moves, ruleset="basic", **more):
    """A private game, so many moves old."""
    game = people[0].create(ruleset, players=[x.id for x in people], seats=len(people), **more)
    for person in people:
        assert person.sit(game).ok
    for _ in range(moves):
        views = [(person, person.view(game)) for person in people]
        for person, view in views:
            if view["you"]["legal"]:
                assert person.post(f"{game}/commands", idle(view)).ok
    return game


def test_only_ended_games_count_and_each_once(travel, monkeypatch):
    ada, bob, cy = (travel.anyone.new_player() for _ in range(3))
    over, practice = played([ada, bob], 6), played([ada, bob], 0, practice={"dealer": 1})
    other_ruleset, live = played([cy, ada], 0, "gin"), played([ada, bob], 2, turn_seconds=None)
    for game in (over, practice, other_ruleset):
        assert ada.command(game, "resign").ok
    assert ada.delete(ada.create()).ok
    travel.archive_quiet_games()
    assert ada.view(live)["status"] == "playing"
    drawn = [x for x in ada.events(over) if x["type"] == "stock_drawn" and x["data"]["seat"] == 0]
    hand = ada.view(f"{over}/hands/1")["deal"]["hands"][0]
    pairs = sum(x[0] == y[0] and x < y for x in hand for y in hand)

    services = travel.anyone.server.extensions["rummy"]
    services.store.archivist_schedule.expect(ada.view(over)["id"], 0, travel.now)
    travel.archive_quiet_games()
    with monkeypatch.context() as patch:
        for way in ("load", "history"):
            patch.setattr(services.games, way, lambda _: pytest.fail("a report folds no game"))
        luck, everywhere = ada.view(f"{LUCK}?ruleset=basic"), ada.view(LUCK)
        report = travel.operator.view(f"/v1/players/{ada.id}/partners")
    assert (luck["games"], luck["hands"], luck["draws"]) == (1, 1, len(drawn))
    assert (luck["measures"][0]["seen"], luck["measures"][0]["expected"]) == (pairs, 2.6)
    assert everywhere["hands"] == 2 and everywhere["verdict"] == "too_few_hands"
    assert travel.operator.view(f"/v1/players/{ada.id}/luck") == everywhere
    assert {x["player"]: x["games"] for x in report["partners"]} == {bob.id: 1, cy.id: 1}
    lines = [line for partner in report["partners"] for line in partner["feeding"]]
    thrown = [x for x in ada.events(over) if x["type"] == "discarded"]
    assert sum(line["discards"] for line in lines) == len(thrown) > 0
    assert "not proof" in luck["caveat"] and "not proof" in report["caveat"]


def test_a_newcomer_is_told_to_wait_and_bad_questions_are_refused(travel):
    ada, operator = travel.anyone.new_player(), travel.operator
    assert ada.view(LUCK)["verdict"] == "too_few_hands"
    assert operator.view(f"/v1/players/{ada.id}/partners")["verdict"] == "too_few_hands"
    assert ada.get(f"{LUCK}?ruleset=snap").json["code"] == "invalid_request"
    assert operator.get(LUCK).status == 403
    assert [operator.get(f"/v1/players/x/{x}").status for x in ("luck", "partners")] == [404, 404]


@pytest.mark.slow
@pytest.mark.parametrize("harm", [delete(FIGURES), update(FIGURES).values(packed=b"junk")])
def test_rebuild_recreates_the_figures(travel, quiet_url, harm):
    game, (ada, _) = seat_people(travel.anyone, 2, visibility="public")
    assert ada.command(game, "resign").ok
    travel.archive_quiet_games()
    database = travel.anyone.server.extensions["rummy"].database
    before = database.rows(select(FIGURES))
    database.run(lambda db: db.execute(harm))
    assert rummy("rebuild", REDIS_URL=quiet_url)[0] == 0
    assert database.rows(select(FIGURES)) == before and ada.view(LUCK)["hands"] == 1
