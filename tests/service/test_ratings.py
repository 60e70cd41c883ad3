"""Ratings and the leaderboard."""

import pytest
from sqlalchemy import delete, update

from rummy_events.projections.rating_tables import RATED_THROUGH, RATING_CHANGES, RATINGS, RESULTS
from rummy_events.store.archive.tables import COPIES
from rummy_service.cli.upkeep import _rebuild
from tests.support.databases import stores_on
from tests.support.ratings import duel
from tests.support.threads import in_background, results

BOARD = "/v1/leaderboard?ruleset=basic"


@pytest.fixture
def quiet_url(either_url):
    return either_url


def rating_of(player):
    return {x["ruleset"]: x["rating"] for x in player.all_of("/v1/players/me/record")}["basic"]


def changes_in(caller, game):
    return [seat["rating_change"] for seat in caller.view(game)["seats"]]


def test_the_leaderboard_follows_rated_games_and_rebuilds_the_same(travel):
    services = travel.anyone.server.extensions["rummy"]
    ada, bob, cy = map(travel.anyone.new_player, ("Ada", "Bob", "Cy"))
    games = [duel(winner, loser) for winner, loser in [(ada, bob), (bob, cy), (ada, cy)]]
    assert changes_in(cy, duel(cy, ada, rated=False, turns=0)) == [None, None]
    for effect in ({"type": "void"}, {"type": "stands"}):
        assert travel.operator.post(f"{games[0]}/rulings", {"effect": effect, "note": "x"}).ok
    travel.archive_quiet_games()
    board = travel.anyone.all_of(f"{BOARD}&limit=1")
    assert [(x["name"], x["rating"]["games"]) for x in board] == [("Ada", 2), ("Bob", 2), ("Cy", 2)]
    assert rating_of(bob) == board[1]["rating"]
    changes = [changes_in(travel.operator, game) for game in games]
    assert 1500 + changes[0][1] + changes[1][0] == rating_of(bob)["display"]

    for harms in (
        [delete(RATINGS)],
        [delete(RESULTS), delete(RATING_CHANGES), update(RATED_THROUGH).values(size=99)],
        [
            update(RESULTS).values(packed=b"?"),
            update(RATINGS).values(player="x" + RATINGS.c.player),
        ],
    ):
        for harm in harms:
            services.database.run(lambda db, harm=harm: db.execute(harm))
        assert _rebuild(services)
        assert ada.all_of(BOARD) == board
        assert [changes_in(travel.operator, game) for game in games] == changes
    services.database.run(lambda db: db.execute(delete(COPIES).filter_by(game=games[0][-16:])))
    assert not _rebuild(services)
    assert ada.all_of(BOARD) == board

    travel.operator.send("PUT", f"/v1/players/{ada.id}/suspension")
    assert bob.view(f"{BOARD}&limit=2") == {"items": board[1:], "next": None}
    for bad in ("/v1/leaderboard", "/v1/leaderboard?ruleset=snap", f"{BOARD}&cursor=7"):
        assert bob.get(bad).problem == (422, "invalid_request")


@pytest.mark.slow
def test_archivists_and_rebuilds_that_race_agree_with_one_alone(travel, quiet_url, monkeypatch):
    monkeypatch.setattr("rummy_events.projections.ratings._BATCH", 2)
    services = travel.anyone.server.extensions["rummy"]
    people = [travel.anyone.new_player() for _ in range(4)]
    for number in range(12):
        game = duel(people[number % 4], people[(number + 1 + number % 3) % 4], turns=number % 2 * 3)
        if number % 3 == 0:
            ruling = {"effect": {"type": "forfeit", "seat": 0}, "note": "x"}
            assert travel.operator.post(f"{game}/rulings", ruling).ok
    travel.run_the_archivist()
    alone = travel.anyone.all_of(BOARD)
    for harm in (delete(RATINGS), delete(RATING_CHANGES), update(RATED_THROUGH).values(size=0)):
        services.database.run(lambda db, harm=harm: db.execute(harm))

    def catch_up(ratings):
        while ratings.catch_up():
            pass

    work = [catch_up, catch_up, lambda ratings: ratings.finish_rebuild()]
    results([in_background(each, stores_on(quiet_url).ratings) for each in work])
    assert len(alone) == 4 and travel.anyone.all_of(BOARD) == alone


@pytest.mark.parametrize("either_url", ["sqlite"], indirect=True)
def test_four_newcomers_who_resign_at_once_lose_and_the_fifth_gains_nothing(travel):
    people = [travel.anyone.new_player() for _ in range(5)]
    game = people[0].create("basic", seats=5, rated=True, players=[each.id for each in people])
    for each in people:
        assert each.sit(game).ok
    for each in people[1:]:
        assert each.command(game, "resign").ok
    travel.run_the_archivist()
    winner, *losers = map(rating_of, people)
    assert (winner["value"], winner["mu"], winner["games"], winner["display"]) == (0, 25, 0, 1500)
    assert [(each["value"], each["display"]) for each in losers] == [(-1.83, 1427)] * 4
    assert changes_in(people[0], game) == [0, -73, -73, -73, -73]


@pytest.mark.slow
def test_provisional_ratings_come_after_the_rest(travel):
    ada, bob, cy, dee = map(travel.anyone.new_player, ("Ada", "Bob", "Cy", "Dee"))
    for winner in (bob, cy, bob, cy, bob):
        duel(winner, ada, turns=0)
    travel.run_the_archivist()
    assert (rating_of(ada)["games"], rating_of(ada)["provisional"]) == (5, True)
    third_opponent = duel(dee, ada)
    travel.run_the_archivist()
    board = [(x["name"], x["rating"]["provisional"]) for x in ada.all_of(f"{BOARD}&limit=1")]
    assert board[:2] == [("Ada", False), ("Dee", True)] and len(board) == 4
    assert rating_of(ada)["display"] < 1500 < rating_of(dee)["display"]
    travel.operator.post(f"{third_opponent}/rulings", {"effect": {"type": "void"}, "note": "x"})
    travel.run_the_archivist()
    assert ada.all_of(BOARD)[-1]["name"] == "Ada" and rating_of(ada)["provisional"]


def test_a_rated_game_needs_seats_for_people_on_two_sides(anyone, ada, bob):
    def status(ruleset, bots, **more):
        asked = {"ruleset": ruleset, "rated": True, "bots": ["easy"] * bots, **more}
        return ada.post("/v1/games", asked).status

    assert [status("basic", bots, seats=3) for bots in range(4)] == [201, 201, 422, 422]
    assert status("canasta", 2) == 201
    assert status("canasta", 2, players=[ada.id, None, bob.id]) == 422
