"""Downloading many games at once."""

import json
import time

import pytest
import requests
from sqlalchemy import update

from rummy_events.store.archive.tables import COPIES
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_service.access.limits import Budget
from tests.support.api import Caller
from tests.support.threads import in_background, results


@pytest.fixture
def quiet_url(either_url):
    return either_url


def resigned(player, **more):
    game = player.create("basic", seats=2, bots=["easy"], **more)
    assert player.sit(game).ok and player.command(game, "resign").ok
    return game


def history(travel, *kinds):
    ada, games = travel.anyone.new_player(), []
    for more in kinds:
        travel.wait(1)
        games.append(resigned(ada, **more))
    return ada, games, [ada.get(f"{game}/export").text + "\n" for game in games]


def id_of(game):
    return game.rpartition("/")[2]


def download(caller):
    headers = {"Authorization": f"Bearer {caller.token}"}
    return caller.server.test_client().get("/v1/exports", headers=headers)


def test_each_line_is_a_games_own_export_wherever_it_is(travel):
    ada, games, lines = history(travel, {}, {"visibility": "public"}, {"series": "Winter"})
    ada.sit(ada.create("basic", seats=2, bots=["easy"]))
    for _ in ("in Redis", "archived"):
        assert (
            ada.get("/v1/exports").text == travel.operator.get("/v1/exports").text == "".join(lines)
        )
        assert ada.get(f"/v1/exports?after={id_of(games[0])}").text == "".join(lines[1:])
        assert ada.get(f"/v1/exports?after={id_of(games[2])}").text == ""
        assert ada.get("/v1/exports?series=Winter&player=me").text == lines[2]
        assert travel.anyone.get(f"/v1/exports?player={ada.id}").text == lines[1]
        redis = ada.server.extensions["rummy"].redis
        in_redis = redis.exists(*(keys.EVENTS(id_of(game)) for game in games))
        travel.archive_quiet_games()
    assert in_redis == 0
    for accept, kind in (("*/*", "application/x-ndjson"), ("text/plain", "text/plain")):
        assert ada.get("/v1/exports", headers={"Accept": accept}).headers["Content-Type"] == kind
    private, unknown = (travel.anyone.get(f"/v1/exports?after={x}") for x in (id_of(games[0]), "x"))
    assert private.json == unknown.json and private.status == 422
    assert (
        ada.get("/v1/exports?status=playing").status
        == ada.get("/v1/exports?after=%00").status
        == 422
    )


def test_what_is_missing_is_named_and_the_download_does_not_end_cleanly(travel, monkeypatch):
    ada, games, lines = history(travel, {}, {}, {}, {}, {})
    services = ada.server.extensions["rummy"]
    travel.archive_quiet_games()
    for game, events in zip(games, (b"\x01junk", b"\x7fnewer"), strict=False):
        harm = update(COPIES).filter_by(game=id_of(game)).values(events=events, version="x")
        services.database.run(lambda db, harm=harm: db.execute(harm))
    body = iter(download(ada).response)
    assert [(x["code"], x["game"]) for x in map(json.loads, (next(body), next(body)))] == [
        ("game_damaged", id_of(games[0])),
        ("too_new", id_of(games[1])),
    ]
    assert (next(body) + next(body)).decode() == lines[2]

    def fail(*_):
        raise ArchiveUnavailable("down")

    monkeypatch.setattr(services.database._backend, "transact", fail)
    assert json.loads(next(body))["code"] == "store_unavailable"
    with pytest.raises(ConnectionResetError):
        next(body)
    assert ada.get("/v1/exports").problem == (503, "store_unavailable")


@pytest.mark.parametrize("either_url", ["sqlite"], indirect=True)
def test_a_download_is_slowed_and_never_cut_short_and_two_may_be_open(guarded, monkeypatch):
    ada, pauses, sleep = guarded.new_player(), [], time.sleep
    for _ in range(3):
        resigned(ada, visibility="public")
    monkeypatch.setattr(time, "sleep", lambda seconds: (pauses.append(seconds), sleep(seconds)))
    own = ada.get("/v1/exports").text
    assert own.count("\n") == 3 and max(pauses, default=0) < 1
    with monkeypatch.context() as tight:
        tight.setattr("rummy_service.access.throttle.READ", Budget("few events", 120, 120, 1))
        assert guarded.get("/v1/exports").text == own and max(pauses) == 1
    with download(ada), download(ada):
        assert ada.get("/v1/exports").problem == (429, "rate_limited")
    assert ada.get("/v1/exports").text == own


@pytest.mark.slow
def test_a_real_server_takes_downloads_in_turn_and_hangs_up_after_a_gap(server):
    ada = Caller(server.url).new_player()
    damaged, whole = resigned(ada), resigned(ada)
    callers = [Caller(server.url, ada.token) for _ in range(8)]
    replies = results([in_background(each.get, "/v1/exports?player=me") for each in callers])
    assert [each.text.count("\n") for each in replies] == [2] * 8
    connect(f"unix://{server.data}/redis.sock").xdel(keys.EVENTS(id_of(damaged)), "2-0")
    url, headers = f"{server.url}/v1/exports?player=me", {"Authorization": f"Bearer {ada.token}"}
    lines = requests.get(url, headers=headers, stream=True, timeout=30).iter_lines()
    assert json.loads(next(lines))["code"] == "game_damaged"
    assert json.loads(next(lines)) == ada.view(f"{whole}/export")
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        list(lines)
