"""The standings of a series, and the shares that show the whole of them."""

import pytest
from msgspec.structs import replace

from rummy_events.projections.listing import Sitter
from rummy_events.store import backup
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_game.rulesets import REVISIONS, RULESETS
from rummy_service.access.limits import SHARES
from tests.support.api import Caller, eager
from tests.support.listings import made_up
from tests.support.released import LEFT, released_server
from tests.support.servers import redis_server

WINTER = "/v1/standings/shares?series=Winter"

on_sqlite = pytest.mark.parametrize("either_url", ["sqlite"], indirect=True)


@pytest.fixture
def quiet_url(either_url):
    return either_url


def seated(host, *players, **more):
    asked = {"seats": len(players), "players": [x.id for x in players], "series": "Winter", **more}
    game = host.create("basic", **asked)
    assert all(player.sit(game).ok for player in players)
    return game


def duel(host, winner, loser, **more):
    game = seated(host, winner, loser, **more)
    assert loser.command(game, "resign").ok
    return game


def standings(caller, host, share="", series="Winter"):
    return caller.view(f"/v1/standings?host={host.id}&series={series}&share={share}")


def wins(table):
    return {line["name"]: (line["games"], line["wins"]) for line in table["players"]}


@pytest.fixture
def club(travel):
    """Ada and Bob have played at a private table, and so have Cy and Bob."""
    host, ada, bob, cy = map(travel.anyone.new_player, ("Host", "Ada", "Bob", "Cy"))
    duel(host, ada, bob)
    duel(host, cy, bob)
    return host, ada, bob, cy


WHOLE = {"Ada": (1, 1), "Cy": (1, 1), "Bob": (2, 0)}


def test_standings_count_the_games_of_a_series_that_the_caller_may_see(travel):
    ada, bob, cy = map(travel.anyone.new_player, ("Ada", "Bob", "Cy"))
    winter = {"series": "Winter", "seats": 2, "visibility": "public"}
    duel(ada, ada, bob)
    duel(ada, ada, cy, series="Summer")
    duel(bob, bob, ada, **winter)
    duel(ada, ada, cy, **winter, practice={})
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
        table = caller.view(f"/v1/standings?host={host}&series=Winter")
        assert table["stopped"] == [{"game": stopped, "by": "operator", "counted": False}]
        return {x["name"]: (x["games"], x["wins"], x["points"]) for x in table["players"]}

    public = {"Cy": (1, 0 in view["winners"], view["seats"][0]["score"])}
    assert lines(travel.anyone) == lines(cy) == public
    assert (
        lines(ada, "me") == lines(travel.operator) == {**public, "Ada": (1, 1, 0), "Bob": (1, 0, 0)}
    )
    assert ada.get("/v1/standings?host=me").problem == (422, "invalid_request")


def test_they_are_complete_for_whoever_sees_every_game_that_counts(travel, club):
    host, ada, bob, cy = club
    callers = (host, travel.operator, bob, ada, travel.anyone)
    assert [standings(x, host)["complete"] for x in callers] == [True, True, True, False, False]
    assert standings(ada, host, series="Unknown")["complete"]

    assert host.delete(seated(host, ada, cy)).ok["stopped_by"] == "host"
    duel(host, ada, cy, practice={})
    seated(host, ada, cy)
    assert standings(bob, host)["complete"]
    hidden = duel(host, ada, cy)
    assert not standings(bob, host)["complete"]
    assert host.send("PATCH", hidden, {"series": "Spring"}).ok
    travel.run_the_archivist()
    assert standings(bob, host)["complete"]


@on_sqlite
def test_a_share_shows_the_whole_standings_and_none_of_the_games(travel, club):
    host, ada, bob, cy = club
    stopped = host.delete(game := seated(host, cy, bob)).ok["id"]
    assert travel.operator.post(f"{game}/rulings", {"effect": {"type": "void"}, "note": "No."}).ok
    travel.run_the_archivist()
    share = host.post(WINTER).ok["share"]
    for caller in (ada, travel.anyone):
        table = standings(caller, host, f"%20{share}%0A")
        assert (table["complete"], wins(table)) == (True, WHOLE)
        assert table["stopped"] == table["ruled"] == []
        assert caller.get(f"{game}?share={share}").status == 404
        assert stopped not in caller.get(f"/v1/games?series=Winter&share={share}").text
    table = standings(cy, host, share)
    assert [x["game"] for x in (*table["stopped"], *table["ruled"])] == [stopped] * 2


@on_sqlite
def test_a_share_opens_only_its_own_series_until_it_is_revoked(travel, club):
    host, ada, bob, _ = club
    duel(host, ada, bob, series="Summer")
    made, kept, others = host.post(WINTER).ok, host.post(WINTER).ok, ada.post(WINTER).ok
    of_a_game = host.post(f"{duel(host, ada, bob)}/shares").ok
    assert not standings(travel.anyone, host, made["share"], "Summer")["complete"]
    for wrong in (made["id"], others["share"], of_a_game["share"], "/", "é"):
        assert standings(travel.anyone, host, wrong) == standings(travel.anyone, host)

    for caller, name in [(ada, made["id"]), (host, made["id"][:5]), (host, "~")]:
        assert caller.delete(f"/v1/standings/shares/{name}?series=Winter").ok
    assert {x["id"] for x in host.all_of(WINTER)} == {made["id"], kept["id"]}
    left = host.delete(f"/v1/standings/shares/{made['id']}?series=Winter").ok["items"]
    assert [(x["id"], x["by"]) for x in left] == [(kept["id"], host.id)]
    opens = [standings(travel.anyone, host, x["share"])["complete"] for x in (made, kept)]
    assert opens == [False, True]
    assert host.delete(f"/v1/standings/shares/{kept['share']}?series=Winter").ok["items"] == []


def test_a_retry_gets_the_same_share_and_does_not_bring_back_a_revoked_one(ada):
    made = ada.post(WINTER, key="once").ok
    assert ada.post("/v1/standings/shares?series=%20Winter%20", key="once").ok == made
    assert ada.post("/v1/standings/shares?series=Summer", key="once").ok != made
    assert len(ada.all_of(WINTER)) == 1
    ada.delete(f"/v1/standings/shares/{made['id']}?series=Winter")
    assert ada.post(WINTER, key="once").ok == made and ada.all_of(WINTER) == []
    assert ada.post("/v1/standings/shares").problem == (422, "invalid_request")


def test_a_series_and_a_host_each_have_a_quota(ada, monkeypatch):
    monkeypatch.setattr("rummy_service.actions.series_shares.SERIES_SHARES_OF_A_HOST", SHARES + 1)
    made = [ada.post(WINTER, key=str(number)).ok for number in range(SHARES)]
    assert ada.post(WINTER).problem == (409, "quota_reached")
    assert ada.post(WINTER, key="0").ok == made[0]
    assert ada.post("/v1/standings/shares?series=Summer").ok
    assert "in all" in ada.post("/v1/standings/shares?series=Spring").json["detail"]
    ada.delete(f"/v1/standings/shares/{made[0]['id']}?series=Winter")
    assert ada.post(WINTER).ok


@on_sqlite
def test_redis_holds_neither_the_secret_nor_the_series(make_app, quiet_url):
    ada, redis = Caller(make_app(quiet_url)).new_player(), connect(quiet_url)
    made = ada.post(WINTER, key="once").ok
    names = redis.keys()
    values = [redis.get(x) for x in names if redis.type(x) == b"string"]
    held = b" ".join([*names, *values, *redis.zrange(keys.SERIES_SHARES(ada.id), 0, -1)]).decode()
    assert made["id"] in held and made["share"] not in held and "Winter" not in held


@on_sqlite
def test_shares_go_with_an_erased_host_or_a_deleted_app(travel, quiet_url):
    ada, app = travel.anyone.new_player(), travel.operator.new_app()
    duel(app, app.player("1"), app.player("2"))
    share = app.post(WINTER).ok["share"]
    assert ada.post(WINTER).ok and standings(travel.anyone, app, share)["complete"]
    assert ada.delete("/v1/players/me").ok and travel.operator.delete(f"/v1/apps/{app.id}").ok
    assert standings(travel.anyone, app, share)["players"] == []
    assert connect(quiet_url).keys(keys.SERIES_SHARES.pattern) == []


def test_a_share_that_races_the_deletion_of_its_app_is_not_kept(app, operator, redis, monkeypatch):
    club, shares = operator.new_app(), app.extensions["rummy"].series_shares
    add = shares.add

    def add_late(*given):
        assert operator.delete(f"/v1/apps/{club.id}").ok
        add(*given)

    monkeypatch.setattr(shares, "add", add_late)
    assert club.post(WINTER).problem == (401, "unauthorized")
    assert not redis.exists(keys.SERIES_SHARES(club.id))


@on_sqlite
def test_a_share_comes_back_from_a_backup(make_app, quiet_url, tmp_path):
    ada = Caller(make_app(quiet_url)).new_player()
    made = ada.post(WINTER).ok
    with (file := tmp_path / "backup.gz").open("wb") as out:
        list(backup.save(ada.server.extensions["rummy"].store, None, out))
    with redis_server(tmp_path / "other") as url:
        services = (app := make_app(url)).extensions["rummy"]
        list(backup.restore(services.store, file))
        assert Caller(app, ada.token).all_of(WINTER) == ada.all_of(WINTER)
        assert services.series_shares.opens(ada.id, "Winter", made["share"])


@on_sqlite
def test_standings_follow_rulings_and_name_them(travel, club):
    host, ada, _, cy = club
    game = duel(host, ada, cy)
    ruled = {"game": game.rpartition("/")[2], "player": None}
    for effect, player, changed in [
        ({"type": "forfeit", "seat": 0}, ada.id, {"Ada": (2, 1), "Cy": (2, 2)}),
        ({"type": "stands"}, None, {"Ada": (2, 2), "Cy": (2, 1)}),
        ({"type": "void"}, None, {}),
    ]:
        assert travel.operator.post(f"{game}/rulings", {"effect": effect, "note": "So."}).ok
        travel.run_the_archivist()
        table = standings(host, host)
        assert wins(table) == WHOLE | changed
        assert table["ruled"] == [{**ruled, "effect": effect, "player": player}]
        assert standings(club[2], host)["complete"] == (effect["type"] == "void")


@pytest.mark.parametrize(
    ("rulesets", "lowest_wins", "order"),
    [
        (["gin"] * 3, False, "ace high middle low"),
        (["basic", "contract", "indian"], True, "ace low middle high"),
        (["gin", "basic", "gin"], None, "ace middle high low"),
        (["gin", "gin", "of_a_later_release"], None, "ace middle high low"),
    ],
)
@on_sqlite
def test_ties_in_wins_go_by_points_in_the_rulesets_direction(travel, rulesets, lowest_wins, order):
    host = travel.anyone.new_player()
    losers = [{"low": 1, "middle": 20, "high": 30}, {"low": 1, "high": 30}, {"low": 1}]
    for number, (ruleset, scores) in enumerate(zip(rulesets, losers, strict=True)):
        seats = tuple(Sitter(x, None, False, y) for x, y in {"ace": 5, **scores}.items())
        game = made_up(number, host.id, [], ruleset=ruleset, series="Winter")
        host.server.extensions["rummy"].game_index.put(replace(game, seats=seats))
    host.checked = False
    table = standings(host, host)
    assert table["lowest_wins"] is lowest_wins
    assert [line["player"] for line in table["players"]] == order.split()


@pytest.mark.slow
def test_an_upgraded_archive_has_counted_the_games_of_its_series(tmp_path):
    """The released series has one game of `basic`, where low wins, and one of `knock`."""
    host = LEFT["players"]["Ada"]
    with released_server(tmp_path) as server:
        ada = Caller(server.url, host["token"], host["id"])
        table = standings(ada, ada)
        assert wins(table) == wins(LEFT["replies"]["/v1/standings?host=me&series=Winter"])
        assert (table["complete"], table["lowest_wins"]) == (True, None)
        (knock,) = ada.all_of("/v1/games?series=Winter&ruleset=knock")
        assert ada.send("PATCH", f"/v1/games/{knock['id']}", {"series": None}).ok
        table = ada.wait_for(
            "/v1/standings?host=me&series=Winter", lambda x: x["players"][0]["games"] == 1
        )
        assert (table["complete"], table["lowest_wins"]) == (True, True)


def test_no_revision_or_table_changes_a_rulesets_direction():
    """Standings know only a game's ruleset, and ask its newest revision."""
    directions = {
        (each.id, each.rules(seats, each.settle_options({})).finish.lowest_wins)
        for each in REVISIONS.values()
        for seats in each.seats
    }
    assert len(directions) == len(RULESETS)
