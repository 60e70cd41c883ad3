import json
import subprocess

from redis import ConnectionError

from rummy_events.projections import feed
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_proof import times
from tests.support.api import Caller, seat_people
from tests.support.contract import validator
from tests.support.servers import RUMMY, clean_environ, worker
from tests.support.signing import Pen, reveal
from tests.support.streams import Stream


class Follower:
    def __init__(self, caller):
        self.caller, self.after = caller, ""

    def items(self, wait=0):
        page = self.caller.get(f"/v1/feed?after={self.after}&wait={wait}").ok
        self.after = page["next"]
        return page["items"]

    def types(self):
        return [each["type"] for each in self.items()]


def test_a_player_hears_of_all_that_needs_them_once_each(travel):
    ada, bob = (travel.anyone.new_player(name) for name in ("Ada", "Bob"))
    bobs, pen = Follower(bob), Pen("Bob")
    assert bobs.types() == []
    game = ada.create("basic", seats=2, players=[ada.id, bob.id], practice={"dealer": 0})
    view = ada.sit(game).ok
    invited = {"type": "invited", "player": bob.id, "game": view["id"], "seq": 1}
    assert bobs.items() == [{**invited, "deadline": view["expires_at"]}]
    bob.sit(game, key=pen.key, seal=pen.seal(view["id"]))
    assert bobs.types() == ["reveal_due"]
    view = reveal(game, (bob, pen)).ok["view"]
    (turn,) = bobs.items()
    assert (turn["type"], turn["seq"], turn["deadline"]) == (
        "your_turn",
        view["seq"],
        view["deadline"],
    )
    bob.post(f"{game}/commands", pen.signed(view, {"type": "draw_stock"}))
    travel.wait(5)
    assert bobs.items() == [] and Follower(bob).items() == [turn]

    while not (view := ada.view(game))["seats"][1]["away"]:
        travel.until(view["deadline"])
    assert bobs.types() == Follower(bob).types() == ["away"]
    ada.command(game, "resign")
    adas = Follower(ada)
    assert bobs.types() == ["game_ended"] and Follower(bob).types() == adas.types() == []

    dispute = bob.post(f"{game}/disputes", {"hand": 1, "claim": "?"}).ok["id"]
    travel.operator.post(f"/v1/disputes/{dispute}/ruling", {"outcome": "upheld", "note": "!"})
    # An opponent gets no `dispute_opened`, which tells a client that it has a ruling to make.
    for each in (bobs, adas):
        assert [(x["type"], x["dispute"]) for x in each.items()] == [("dispute_ruled", dispute)]


def test_an_app_hears_of_its_own_players_alone_and_in_pages(operator, ada, monkeypatch):
    monkeypatch.setattr(feed, "_PAGE", 3)
    app, other = operator.new_app(), operator.new_app()
    players = [app.player(f"user {number}") for number in range(4)]
    app.delete(app.create("gin", players=[players[0].id]))
    games = [app.create("gin", players=[each.id, ada.id]) for each in players]
    follower = Follower(app)
    assert [x["player"] for x in follower.items()] == [each.id for each in players[:3]]
    players[0].sit(games[0])
    app.delete(games[0])
    assert [(x["type"], x["player"]) for x in follower.items()] == [
        ("invited", players[3].id),
        ("game_ended", players[0].id),
        ("game_ended", app.id),
    ]
    assert follower.items() == Follower(other).items() == []


def test_a_notice_survives_the_death_of_its_writer_and_a_rebuild_repeats_nothing_old(
    make_app, quiet_url, monkeypatch
):
    app = make_app(quiet_url)
    game, (ada, bob) = seat_people(Caller(app), 2, turn_seconds=None)
    bobs, ledger = Follower(bob), app.extensions["rummy"].games
    card = ada.command(game, "draw_stock").ok["view"]["you"]["cards"][0]
    assert bobs.types() == []

    def die(*_):
        raise ConnectionError

    with monkeypatch.context() as dead:
        dead.setattr(app.extensions["rummy"].feeds, "update", die)
        early = ledger.load(ada.view(game)["id"])
        assert ada.command(game, "discard", card=card).ok and bobs.types() == []
    with worker("sweeper", quiet_url):
        assert [each["type"] for each in bobs.items(wait=30)] == ["your_turn"]
    ledger.project(early)
    ledger.project(ledger.load(early.id))
    assert bobs.types() == Follower(ada).types() == []

    redis = connect(quiet_url)
    redis.delete(*redis.keys("{feed}:*"))
    subprocess.run([*RUMMY, "rebuild"], env=clean_environ(REDIS_URL=quiet_url), check=True)
    assert bobs.types() == ["your_turn"]


def test_a_ruling_is_told_even_if_its_writer_dies(make_app, quiet_url, operator, monkeypatch):
    app = make_app(quiet_url)
    game, (ada, bob) = seat_people(Caller(app), 2)
    bob.command(game, "resign")
    dispute, follower = (
        ada.post(f"{game}/disputes", {"hand": 1, "claim": "?"}).ok["id"],
        Follower(ada),
    )
    follower.items()
    monkeypatch.setattr(app.extensions["rummy"].disputes, "project", lambda _: None)
    Caller(app, operator.token).post(
        f"/v1/disputes/{dispute}/ruling", {"outcome": "upheld", "note": "!"}
    )
    with worker("sweeper", quiet_url):
        assert [each["type"] for each in follower.items(wait=30)] == ["dispute_ruled"]


def test_an_ended_game_leaves_nothing_in_the_feeds_for_good(make_app, quiet_url):
    game, (ada, _) = seat_people(Caller(make_app(quiet_url)), 2)
    ada.command(game, "resign")
    redis = connect(quiet_url)
    assert [key for key in redis.keys("{feed}:*") if redis.ttl(key) < 0] == [
        keys.FEED_PLACE().encode()
    ]


def test_the_stream_resumes_from_its_last_id(server):
    def message(stream):
        lines = iter(lambda: stream.reply.readline().decode().strip(), "")
        fields = dict(line.split(": ", 1) for line in lines)
        return fields if "id" in fields else message(stream)

    ada, bob = (Caller(server.url).new_player(name) for name in ("Ada", "Bob"))
    stream = Stream(server.url, "/v1/feed/stream", bob.token)
    assert "data" not in message(stream)
    for _ in range(2):
        game = ada.view(ada.create("gin", players=[bob.id]))
        got = message(stream)
        validator("Notice").validate(notice := json.loads(got["data"]))
        assert notice["game"] == game["id"] and notice["deadline"] > times.now()
        stream.close()
        stream = Stream(
            server.url, "/v1/feed/stream?after=0-0-0", bob.token, **{"Last-Event-ID": got["id"]}
        )
        assert "data" not in message(stream)
    stream.close()
    assert bob.get("/v1/feed?after=yesterday").json["detail"].startswith("after")


def test_after_an_outage_all_needs_come_again_since_the_store_may_have_gone_back(travel):
    _, (ada, _) = seat_people(travel.anyone, 2, turn_seconds=None)
    follower = Follower(ada)
    assert [follower.types(), follower.types()] == [["your_turn"], []]
    travel.wait(5, down=True)
    assert [follower.types(), follower.types()] == [["your_turn"], []]


def test_a_host_hears_once_of_each_end_with_or_without_a_seat(ada, bob):
    follower, games = Follower(ada), [ada.create("gin", players=[x.id]) for x in (ada, bob)]
    assert ada.sit(games[0]).ok and follower.items() == []
    ids = [ada.delete(game).ok["id"] for game in games]
    told = follower.items()
    assert [(x["type"], x["game"]) for x in told] == [("game_ended", each) for each in ids]
    assert all("external_id" not in each for each in told)


def test_neither_the_server_nor_a_tournament_is_told_as_a_host(travel):
    ada, bob = (travel.anyone.new_player(name) for name in ("Ada", "Bob"))
    match = ada.post("/v1/matches", {"ruleset": "gin"}).ok["id"]
    assert travel.operator.delete(f"/v1/games/{match}").ok
    asked = {"format": "knockout", "game": {"ruleset": "gin"}, "visibility": "public"}
    tournament = ada.post("/v1/tournaments", asked).headers["Location"]
    assert all(x.post(f"{tournament}/entries", {}).ok for x in (ada, bob))
    assert ada.post(f"{tournament}/rounds").ok
    travel.wait(1)
    (invited,) = Follower(bob).items()
    assert travel.operator.delete(f"/v1/games/{invited['game']}").ok["status"] == "cancelled"
    told = {keys.FEED_NEWS.ids_in(x)[0] for x in travel.services.redis.keys("{feed}:news:*")}
    assert told <= {ada.id, bob.id}
