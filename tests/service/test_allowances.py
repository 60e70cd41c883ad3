"""Callers who ask for too much. Each is stopped before the work, and nobody else is."""

import io
import json

import pytest

from rummy_events.games import packing
from rummy_events.games.aggregate import GameAggregate
from rummy_events.store.redis import keys
from rummy_game.cards import PACK
from rummy_service.access import limits
from rummy_service.access.limits import Budget
from rummy_service.actions import history
from rummy_workers import bot_time
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller
from tests.support.exports import report_on
from tests.support.long_games import long_game, store
from tests.support.servers import eventually
from tests.support.time_travel import Travel

pytestmark = pytest.mark.slow

TOO_FAST = (429, "rate_limited")
ELSEWHERE = {"X-Forwarded-For": "192.0.2.1"}


@pytest.fixture
def app(make_app, quiet_url):
    return make_app(quiet_url, RUMMY_RATE_LIMIT=None, RUMMY_PROXIES="1")


@pytest.fixture
def services(app):
    return app.extensions["rummy"]


@pytest.fixture(scope="module")
def batches():
    return list(long_game("ab" * 8, hands=56))


@pytest.fixture
def game(services, batches):
    assert batches[-1].head.seq > 3000
    return store(services.redis, batches)


@pytest.fixture
def unpacked(monkeypatch):
    """Counts the events that this process reads, from Redis or from the archive."""
    seen, read = [], GameAggregate.decode
    monkeypatch.setattr(GameAggregate, "decode", lambda *x: seen.append(1) or read(*x))
    return seen


def test_new_tokens_do_not_multiply_what_an_address_may_store(anyone):
    table = {"ruleset": "basic", "seats": 2, "practice": {"decks": [list(PACK)] * 150}}
    tokens, size = [anyone.new_player() for _ in range(3)], len(json.dumps(table))

    def spend(who, amount):
        caller = anyone.server.extensions["rummy"].players.authenticate(who.token)
        caller = type(caller)(caller.player, address="127.0.0.1")
        anyone.server.extensions["rummy"].limiter.charge(limits.KEPT, caller, amount)

    spend(tokens[0], limits.KEPT.by_caller - size // 2)
    refused = tokens[0].post("/v1/games", table)
    assert refused.problem == TOO_FAST and "bytes stored" in refused.json["detail"]
    assert "50,000,000 for a player" in refused.json["detail"]
    assert int(refused.headers["Retry-After"]) < 5 and not tokens[0].all_of("/v1/games")
    spend(tokens[1], limits.KEPT.by_caller)
    assert tokens[2].post("/v1/games", table).problem == TOO_FAST
    assert tokens[2].post("/v1/games", table, headers=ELSEWHERE).status == 201
    assert tokens[2].post("/v1/games", {"ruleset": "basic"}).status == 201


def test_a_table_is_charged_about_what_it_takes(ada, services):
    table = {"ruleset": "basic", "seats": 2, "practice": {"decks": [list(PACK)] * 150}}
    for body in ({"ruleset": "basic"}, table):
        made = ada.post("/v1/games", body).ok["id"]
        taken = sum(map(services.redis.memory_usage, services.redis.keys(f"*{made}*")))
        charged = len(json.dumps(body)) + limits.BYTES_A_WRITE + limits.BYTES_A_TABLE
        assert charged / 4 < taken < 1.5 * charged


def test_an_address_makes_only_so_many_requests_but_an_apps_players_are_not_counted(
    make_app, quiet_url
):
    app = make_app(quiet_url, RUMMY_RATE_LIMIT="3/hour")
    operator = Caller(make_app(quiet_url), OPERATOR_TOKEN)
    club = operator.new_app()
    for make, refused in ((lambda n: club.player(f"u{n}"), 0), (operator.new_player, 3)):
        callers = [Caller(app, make(str(n)).token) for n in range(11)]
        statuses = [each.get("/v1/rulesets").status for each in callers * 3]
        assert statuses.count(429) == refused


@pytest.mark.parametrize("path", ["/export", "/hands", "/events?limit=1000"])
def test_long_reads_are_refused_before_the_work(anyone, game, path, monkeypatch, unpacked):
    monkeypatch.setattr("rummy_service.access.throttle.READ", Budget("events", 5000, 5000, 3600))
    replies = iter(lambda: (unpacked.clear(), anyone.get(game + path))[1], None)
    refused = next(x for _, x in zip(range(30), replies, strict=False) if x.status != 200)
    assert refused.problem == TOO_FAST and len(unpacked) < 2
    assert anyone.get(game).status == anyone.get(game + path, headers=ELSEWHERE).status == 200


@pytest.mark.parametrize("is_archived", [False, True])
def test_any_hand_costs_about_one_hand_once_a_game_has_been_opened(
    anyone, services, game, batches, unpacked, is_archived
):
    records = [record for batch in batches for record in batch.records]
    if is_archived:
        assert services.games.archiver.archive(records, batches[-1].head)
        assert isinstance(
            services.games.archiver.find(records[0].stream).events, packing.UnpackedGame
        )
        anyone.get(f"{game}/hands/56")
    last = anyone.view(game)["seq"]
    for path in ("/hands/56", "/hands/17", f"?at={last - 9}", f"/events?after={last - 9}", ""):
        unpacked.clear()
        assert anyone.get(game + path).status == 200 and len(unpacked) < last / 4
    exported = anyone.get(f"{game}/export").ok
    assert [each["hash"] for each in exported["events"]] == [each.hash for each in records]


def test_a_long_export_is_sent_as_it_is_read(app, anyone, game, services, unpacked, monkeypatch):
    monkeypatch.setattr(history, "PIECE_BYTES", 10_000)
    assert report_on(anyone.get(f"{game}/export").ok).verdict == "sound"
    unpacked.clear()
    with app.test_client().get(f"{game}/export") as reply:
        assert reply.status_code == 200 and len(unpacked) < 100
        services.redis.xdel(keys.EVENTS(game.rpartition("/")[2]), "2000-0")
        with pytest.raises(ConnectionResetError):
            reply.get_data()
    assert anyone.get(f"{game}/export").problem == (409, "game_damaged")


def test_replies_that_are_not_read_hold_only_so_much(app, anyone, game, monkeypatch):
    monkeypatch.setattr("rummy_service.access.transfers._BYTES", 3 * history.PIECE_BYTES)
    unread = [app.test_client().get(f"{game}/export") for _ in range(3)]
    assert anyone.get(f"{game}/export").problem == TOO_FAST
    assert anyone.get(f"{game}/export", headers=ELSEWHERE).status == 200
    for reply in unread:
        reply.close()
    assert [anyone.get(f"{game}/export").status for _ in range(4)] == [200] * 4


def test_an_upload_is_paid_for_before_a_byte_is_read(app, ada):
    class Stalled(io.BytesIO):
        reads = 0

        def readinto(self, _):
            Stalled.reads += 1
            return 0

    def upload():
        return app.test_client().post(
            "/v1/replays",
            headers={"Authorization": f"Bearer {ada.token}"},
            environ_overrides={"wsgi.input": Stalled(), "CONTENT_LENGTH": str(63 * 2**20)},
        )

    assert [upload().status_code for _ in range(16)] == [400] * 4 + [429] * 12
    assert Stalled.reads == 4


def test_a_refused_upload_leaves_nothing_in_the_store(ada, anyone, game, services):
    text = anyone.get(f"{game}/export").text
    for spoilt, status in ((text[:-9], 400), (text.replace("rummy-game", "chess"), 422)):
        assert ada.post("/v1/replays", raw=spoilt).status == status
        assert not services.redis.keys(keys.UPLOAD.pattern)
    for _ in range(2):
        assert ada.post("/v1/replays", raw=text, key="once").status == 202
    assert len(services.redis.keys(keys.UPLOAD.pattern)) == 1


def test_past_its_time_an_addresss_bots_slow_down_and_all_make_headway(app, monkeypatch):
    monkeypatch.setattr(bot_time, "ALLOWANCE", bot_time.ALLOWANCE._replace(amount=0.05, seconds=1))
    travel, anyone = Travel(app, monkeypatch), Caller(app)
    bots = {"ruleset": "basic", "seats": 2, "bots": ["easy"] * 2, "options": {"hands": 200}}
    games = [anyone.new_player().create(visibility="public", **bots) for _ in range(3)]
    ada = anyone.new_player()
    travel.wait(0)
    assert {anyone.view(game)["status"] for game in games} == {"playing"}
    theirs = ada.post("/v1/games", {**bots, "options": {"hands": 1}}, headers=ELSEWHERE)
    travel.wait(0)
    assert ada.view(theirs.headers["Location"])["seq"] > theirs.ok["seq"]
    before = [anyone.view(game)["seq"] for game in games]

    def all_have_moved():
        travel.wait(1)
        return all(anyone.view(x)["seq"] > seq for x, seq in zip(games, before, strict=True))

    eventually(all_have_moved)
