"""Ratings, the leaderboard, and the standings of a series."""

from random import Random

import pytest
from msgspec.structs import replace
from sqlalchemy import delete, update

from rummy_events.projections.ratings import BOOKMARKS, RATINGS, RESULTS
from rummy_events.projections.skill import Skill, after_a_game, places_at
from rummy_game.table import Attendance
from rummy_proof import times
from rummy_proof.chain.fold import advance
from rummy_service.cli.upkeep import _rebuild
from tests.support.api import eager
from tests.support.databases import stores_on
from tests.support.tables import Table
from tests.support.threads import in_background, results

BOARD = "/v1/leaderboard?ruleset=basic"
ABSENT = {"attendance": Attendance(turns=3, missed=2)}


@pytest.fixture
def quiet_url(either_url):
    return either_url


def ended(ruleset, *seats, **more):
    """Each seat is a score, or the fields that it ends with."""
    table = Table(ruleset, len(seats), rated=True).table
    fields = [each if isinstance(each, dict) else {"score": each} for each in seats]
    seats = tuple(replace(seat, **x) for seat, x in zip(table.seats, fields, strict=True))
    return replace(table, seats=seats, status="finished", **more)


@pytest.mark.parametrize(
    ("table", "places"),
    [
        (ended("straight", 10, 500, 40, 40, winners=(1,)), [3, 0, 1, 1]),
        (ended("basic", 10, 500, 40, 10, winners=(0, 3)), [0, 3, 2, 0]),
        (ended("basic", {"resigned": True}, 90, ABSENT, 50, winners=(3,)), [None, 1, None, 0]),
        (ended("basic", {"player": None, "bot": "easy"}, 90, 50, winners=(0,)), [1, 0]),
        (ended("basic", {"player": None, "bot": "easy"}, 90, winners=(0,)), []),
        (ended("basic", 1, 2, stopped_by="operator"), []),
        (ended("basic", 1, 2, stopped_by="clock"), [None, None]),
    ],
)
def test_people_are_placed_by_their_results(table, places):
    assert list(places_at(table).values()) == places


def test_a_shared_win_beats_third_place_and_nobody_gains_by_deserting():
    new = after_a_game(dict.fromkeys("abcd", Skill()), {"a": 0, "b": 0, "c": 2, "d": None})
    assert new["a"].mu == new["b"].mu > new["c"].mu > new["d"].mu
    before = {"weak": Skill(15, 8), "strong": Skill(35, 2)}
    after = after_a_game(before, dict.fromkeys(before))
    assert all(after[each].hundredths < before[each].hundredths for each in before)


def duel(travel, winner, loser, **more):

    travel.wait(1)
    asked = {"seats": 2, "rated": True, "players": [winner.id, loser.id], **more}
    game = winner.create("basic", **asked)
    assert winner.sit(game).ok and loser.sit(game).ok and loser.command(game, "resign").ok
    return game


def test_the_leaderboard_follows_rated_games_and_rebuilds_the_same(travel):
    services = travel.anyone.server.extensions["rummy"]
    ada, bob, cy = map(travel.anyone.new_player, ("Ada", "Bob", "Cy"))
    for winner, loser in [(ada, bob), (bob, cy), (ada, cy)]:
        duel(travel, winner, loser)
    duel(travel, cy, ada, rated=False)
    travel.archive_quiet_games()
    board = travel.anyone.all_of(f"{BOARD}&limit=1")
    assert [(x["name"], x["rating"]["games"]) for x in board] == [("Ada", 2), ("Bob", 2), ("Cy", 2)]
    record = {x["ruleset"]: x["rating"] for x in bob.all_of("/v1/players/me/record")}
    assert (record["basic"], record["gin"]) == (board[1]["rating"], None)

    for harms in (
        [delete(RATINGS)],
        [delete(RESULTS), delete(RATINGS), delete(BOOKMARKS)],
        [
            update(RESULTS).values(place=0, mu=1),
            update(RATINGS).values(player="x" + RATINGS.c.player),
        ],
    ):
        for harm in harms:
            services.database.run(lambda db, harm=harm: db.execute(harm))
        assert _rebuild(services)
        assert ada.all_of(BOARD) == board

    travel.operator.send("PUT", f"/v1/players/{ada.id}/suspension")
    assert bob.view(f"{BOARD}&limit=2") == {"items": board[1:], "next": None}
    for bad in ("/v1/leaderboard", "/v1/leaderboard?ruleset=snap", f"{BOARD}&cursor=7"):
        assert bob.get(bad).problem == (422, "invalid_request")


def test_archivists_that_race_repeat_and_come_late_agree_with_one_in_order(quiet_url, monkeypatch):
    monkeypatch.setattr("rummy_events.projections.ratings._BATCH", 3)
    dice, games, expected = Random(1), [], dict.fromkeys("abcde", Skill())
    start = advance(None, Table("basic", 3).outcomes[0], times.now()).head
    for number in range(20):
        table = ended(
            "basic", *({"player": x, "score": dice.randrange(4)} for x in dice.sample("abcde", 3))
        )
        state = replace(start.state, table=replace(table, id=f"{number:02}"))
        games.append(replace(start, state=state, at=times.later(start.at, number // 2)))
        expected |= after_a_game(expected, places_at(table))

    def archive(ratings, games):
        for game in games:
            ratings.update(game)
            ratings.catch_up()
        while ratings.catch_up():
            pass

    ratings = stores_on(quiet_url).ratings
    results([in_background(archive, ratings, dice.sample(games, 20)) for _ in range(3)])
    assert ratings.best("basic", None, 9) == expected

    undone = replace(games[0].state, table=replace(games[0].table, status="playing"))
    ratings.rebuild(replace(games[0], state=undone))
    archive(ratings, [])
    assert sum(each.games for each in ratings.best("basic", None, 9).values()) == 3 * 19


def test_standings_count_the_games_of_a_series_that_the_caller_may_see(travel):
    ada, bob, cy = map(travel.anyone.new_player, ("Ada", "Bob", "Cy"))
    winter = {"series": "Winter", "seats": 2, "visibility": "public"}
    duel(travel, ada, bob, series="Winter")
    duel(travel, ada, cy, series="Summer")
    duel(travel, bob, ada, **winter)
    duel(travel, ada, cy, **winter, rated=False, practice={})
    stopped = ada.create("basic", bots=["easy"], **winter)
    cy.sit(stopped)
    stopped = travel.operator.delete(stopped).ok["id"]
    played = ada.create("basic", bots=["easy"], options={"hands": 1}, **winter)
    cy.sit(played)
    cy.checked = False
    while (view := cy.view(played))["status"] == "playing":
        if view["you"]["legal"]:
            cy.post(f"{played}/commands", eager(view))
        else:
            travel.wait(2)

    def lines(caller, host=ada.id):
        standings = caller.view(f"/v1/standings?host={host}&series=Winter")
        assert standings["stopped"] == [{"game": stopped, "by": "operator", "counted": False}]
        return {x["name"]: (x["games"], x["wins"], x["points"]) for x in standings["players"]}

    public = {"Cy": (1, 0 in view["winners"], view["seats"][0]["score"])}
    assert lines(travel.anyone) == lines(cy) == public
    assert (
        lines(ada, "me") == lines(travel.operator) == {**public, "Ada": (1, 1, 0), "Bob": (1, 0, 0)}
    )
    assert ada.get("/v1/standings?host=me").problem == (422, "invalid_request")
