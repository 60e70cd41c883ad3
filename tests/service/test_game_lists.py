import subprocess
from datetime import datetime, timedelta, timezone

import pytest
from redis import ConnectionError as Down
from sqlalchemy import delete, update

from rummy_events.projections.game_index import GameIndex
from rummy_events.projections.lists import GAMES, LISTS
from rummy_events.projections.totals import TOTALS
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_game.lobby import NewGame
from rummy_proof import times
from rummy_proof.chain.records import hash_of
from tests.support.api import seat_people
from tests.support.databases import ledger_on
from tests.support.servers import RUMMY, clean_environ, eventually, worker


@pytest.fixture
def quiet_url(either_url):
    return either_url


@pytest.fixture
def app(make_app, quiet_url):
    return make_app(quiet_url)


def listed(who, query=""):
    return [f"/v1/games/{each['id']}" for each in who.all_of(f"/v1/games?limit=2&{query}")]


def test_each_caller_finds_what_they_may_see_newest_first(ada, bob, anyone, operator):
    private, public = ada.create(), ada.create("basic", visibility="public")
    bobs, cancelled = bob.create(visibility="public"), bob.create(visibility="public")
    bob.delete(cancelled)
    assert listed(anyone) == listed(bob) == [cancelled, bobs, public]
    assert listed(ada) == listed(operator) == [cancelled, bobs, public, private]
    assert listed(bob, "status=waiting") == [bobs, public]
    assert listed(bob, "status=waiting&ruleset=basic") == [public]
    assert listed(ada, "player=me") == listed(operator, f"player={ada.id}") == [public, private]
    assert listed(bob, f"player={ada.id}") == [public]

    bob.sit(private, invite=ada.view(private)["invite"])
    assert listed(bob, f"player={ada.id}") == [public, private]
    entry = bob.all_of("/v1/games")[-1]
    assert (entry["free_seats"], entry["seats"][0]["name"]) == (3, "Bob")
    bob.delete(f"{private}/seats/me")
    assert private not in listed(bob)


def test_a_list_longer_than_a_page_has_each_game_once(ada):
    games = [ada.create(visibility="public") for _ in range(130)]
    found = [f"/v1/games/{each['id']}" for each in ada.all_of("/v1/games")]
    assert sorted(found) == sorted(games)


def test_games_waiting_on_me(anyone):
    game, (first, second) = seat_people(anyone, 2)
    assert (listed(first, "turn=mine"), listed(second, "turn=mine")) == ([game], [])
    drawn = first.command(game, "draw_stock").ok["events"][0]["private"]
    first.command(game, "discard", **drawn)
    assert (listed(first, "turn=mine"), listed(second, "turn=mine")) == ([], [game])
    assert anyone.get("/v1/games?turn=mine").status == 401


@pytest.mark.parametrize(
    "query",
    ["status=open", "ruleset=x", "player={a}", "turn=yours", "since=01/02/2026", "series=%00"],
)
def test_an_unknown_filter_is_refused(ada, query):
    assert ada.get(f"/v1/games?{query}").problem == (422, "invalid_request")


def test_games_are_found_by_time_opponent_and_series(ada, bob, anyone, operator):
    winter = ada.create("gin", series="Winter ‘26", players=[ada.id, bob.id])
    since = ada.all_of("/v1/games")[0]["created_at"]
    eventually(lambda: times.now() > since)
    public, hosted = bob.create("gin", visibility="public"), bob.create("gin", players=[ada.id])
    for person, game in ((ada, winter), (bob, winter), (bob, public), (ada, hosted)):
        person.sit(game)
    assert listed(ada, f"opponent={bob.id}") == listed(bob, "series=Winter ‘26") == [winter]
    assert listed(anyone, f"opponent={bob.id}") == [public] and not listed(
        anyone, "series=Winter ‘26"
    )
    assert listed(operator, f"opponent={bob.id}") == [public, winter]
    in_paris = datetime.fromisoformat(times.later(since, 0.001)).astimezone(
        timezone(timedelta(hours=1))
    )
    assert listed(ada, f"since={in_paris.isoformat()}") == [hosted, public]
    assert listed(ada, f"since=2020-01-01&until={in_paris.isoformat()}") == [winter]


def record(who, player):
    lines = who.all_of(f"/v1/players/{player}/record")
    return {each.pop("ruleset"): each for each in lines if each["played"]}


def test_a_record_counts_finished_games_but_not_practice_and_rebuilds(anyone, quiet_url):
    game, (winner, loser) = seat_people(anyone, 2, visibility="public")
    practice = winner.create("basic", seats=2, bots=["easy"], practice={})
    winner.sit(practice)
    winner.command(practice, "resign")
    loser.command(game, "resign")
    winner.create()
    assert record(winner, "me") == {"basic": {"played": 1, "won": 1, "resigned": 0, "rating": None}}
    assert record(anyone, loser.id) == {
        "basic": {"played": 1, "won": 0, "resigned": 1, "rating": None}
    }
    assert anyone.get("/v1/players/nobody/record").status == 404

    before, redis = (winner.all_of("/v1/games"), record(winner, "me")), connect(quiet_url)
    redis.delete("{agenda}:due")
    database = winner.server.extensions["rummy"].database
    database.run(lambda db: db.execute(delete(LISTS)))
    database.run(lambda db: db.execute(delete(GAMES).where(GAMES.c.id == game.rpartition("/")[2])))
    database.run(lambda db: db.execute(update(TOTALS).values(won=5, line="straight")))
    said = subprocess.check_output([*RUMMY, "rebuild"], env=clean_environ(REDIS_URL=quiet_url))
    assert b"3 of 3 games are in order" in said and redis.zcard("{agenda}:due") == 1
    assert (winner.all_of("/v1/games"), record(winner, "me")) == before


def test_a_crash_between_an_append_and_its_projection_heals(anyone, monkeypatch, quiet_url):
    game, (winner, loser) = seat_people(anyone, 2, visibility="public")

    def crash(*_):
        raise Down

    monkeypatch.setattr(GameIndex, "put", crash)
    assert loser.command(game, "resign").status == 200
    assert listed(winner, "status=playing") == [game]
    with worker("archivist", quiet_url):
        assert eventually(lambda: listed(winner, "status=finished")) == [game]
    assert listed(winner, "status=playing") == [] and record(winner, "me")["basic"]["won"] == 1


def test_a_table_that_never_starts_expires_after_a_day(monkeypatch, quiet_url, request):
    ledger, now = ledger_on(quiet_url), times.now()
    games = []
    for hours in (23, 25):
        with monkeypatch.context() as then:
            then.setattr(times, "now", lambda hours=hours: times.later(now, -3600 * hours))
            games.append(f"/v1/games/{ledger.set_table('host', NewGame('basic')).id}")
    # Only now, or its heartbeat would have seen the clock move.
    operator = request.getfixturevalue("operator")
    with worker("sweeper", quiet_url), worker("turns", quiet_url):
        assert eventually(lambda: listed(operator, "status=cancelled")) == games[1:]
    assert operator.events(games[1])[-1]["data"] == {"by": "clock"}
    assert operator.view(games[0])["status"] == "waiting"


def test_a_game_of_a_newer_release_fails_neither_the_list_nor_the_metrics(
    anyone, operator, quiet_url
):
    game, (_, waiting) = seat_people(anyone, 2, turn_seconds=1)
    assert waiting.all_of("/v1/games?turn=mine") == []
    head = waiting.events(game)[-1]
    seq, kind = head["seq"] + 1, "invented"
    digest = hash_of(head["game"], seq, seq, head["at"], kind, b"{}", head["hash"])
    entry = {"type": kind, "data": "{}", "private": "", "at": head["at"], "last": seq}
    connect(quiet_url).xadd(
        keys.EVENTS(head["game"]), {**entry, "hash": bytes.fromhex(digest)}, id=f"{seq}-0"
    )
    assert waiting.get(game).problem == (503, "too_new")
    assert [each["id"] for each in waiting.all_of("/v1/games?turn=mine")] == [head["game"]]
    assert "rummy_store_up 1" in operator.get("/metrics").text
