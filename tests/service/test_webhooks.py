"""Setting a webhook and what it delivers. The worker's own code runs here, on the test's clock."""

import socket
from itertools import pairwise
from threading import Event

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from rummy_events.notices import Notice
from rummy_events.store.redis import keys
from rummy_proof import times
from rummy_workers.webhooks import delivery, posting
from tests.conftest import OPERATOR_TOKEN
from tests.service.test_metrics_check_and_backup import metrics
from tests.support.api import Caller
from tests.support.contract import validator
from tests.support.servers import eventually
from tests.support.time_travel import Travel
from tests.support.webhooks import WEBHOOK, Receiver, set_webhook

pytestmark = pytest.mark.slow

DAY = 24 * 3600


class Club:
    """An app with one user, a receiver, and a server on which time stands still."""

    def __init__(self, server, receiver, monkeypatch):
        self.receiver, self.travel = receiver, Travel(server, monkeypatch)
        self.services, self.operator = self.travel.services, Caller(server, OPERATOR_TOKEN)
        self.app = self.operator.new_app()
        self.ada = self.app.player("ada")
        self.allowed = set(self.services.settings.webhook_allow)

    def set(self, **more):
        return set_webhook(self.app, self.receiver.url, **more).ok["secret"]

    def invite(self):
        return self.app.create("gin", players=[self.ada.id])

    def state(self):
        return self.app.get(WEBHOOK).ok

    def deliver(self, after=0):
        self.travel.now = times.later(self.travel.now, after)
        delivery.CURRENT.set(delivery.Context(self.services.redis, 0, self.allowed))
        while threads := delivery.start():
            for thread in threads:
                thread.join()
        return self.receiver.take()


@pytest.fixture
def club(make_app, quiet_url, monkeypatch):
    monkeypatch.setattr(delivery, "_IDLE_SECONDS", 0)
    monkeypatch.setattr(delivery, "_PAUSE_AFTER_A_FAILED_RETRY_SECONDS", 0)
    with Receiver() as receiver:
        allowed = f"{receiver.endpoint}, localhost:{receiver.server_port}"
        yield Club(make_app(quiet_url, RUMMY_WEBHOOK_ALLOW=allowed), receiver, monkeypatch)


def test_it_starts_with_what_is_needed_now_and_then_posts_each_notice_once(club):
    club.app.delete(club.invite())
    game, bob = club.invite(), club.operator.new_app().player("bob")
    secret = set_webhook(club.app, f" {club.receiver.url}?a=b%20c#top\n").ok["secret"]
    (got,) = club.deliver()
    body, (in_feed,) = got.verified(secret), club.app.get("/v1/feed").ok["items"]
    assert body == {"type": "invited", "timestamp": body["timestamp"], "data": in_feed}
    assert times.respell(body["timestamp"]) and in_feed["external_id"] == "ada"
    assert (got.path, got.headers["Host"]) == ("/hook?a=b%20c", club.receiver.endpoint)

    assert club.set() == secret and club.deliver() == []
    club.app.create("gin", players=[bob.id])
    assert club.ada.sit(game).ok and club.app.delete(game).ok
    ends = [each.verified(secret)["data"] for each in club.deliver()]
    assert {(x["type"], x["player"], x["external_id"]) for x in ends} == {
        ("game_ended", club.ada.id, "ada"),
        ("game_ended", club.app.id, None),
    }
    for notice in ends:
        validator("Notice").validate(notice)
    state = club.state()
    assert (state["status"], state["pending"], state["behind_seconds"]) == ("on", 0, 0)
    assert (state["last_delivered_at"], state["last_error"]) == (club.travel.now, None)
    assert club.services.redis.keys("{feed}:outbox:*") == club.services.outboxes.scheduled() == []
    assert secret not in club.app.get(WEBHOOK).text + club.operator.get("/v1/webhooks").text


def test_a_director_is_told_and_two_rulings_that_read_alike_have_two_ids(club):
    secret, bob = club.set(), club.app.player("bob")
    asked = {"format": "knockout", "game": {"ruleset": "gin"}}
    assert club.app.delete(club.app.post("/v1/tournaments", asked).headers["Location"]).ok
    (got,) = club.deliver()
    assert (got.verified(secret)["type"], got.notice["player"]) == ("tournament_ended", club.app.id)

    game = club.app.create("gin", players=[club.ada.id, bob.id])
    assert club.ada.sit(game).ok and bob.sit(game).ok and bob.command(game, "resign").ok
    club.deliver()
    for effect in ({"type": "void"}, {"type": "void"}):
        assert club.operator.post(f"{game}/rulings", {"effect": effect, "note": "!"}).ok
    first, second = (each for each in club.deliver() if each.notice["player"] == bob.id)
    assert first.notice == second.notice and first.id != second.id


def test_a_failure_is_tried_again_ever_more_slowly_for_three_days(club):
    club.receiver.answer = lambda _: 500
    club.set()
    club.invite()
    (first,), began = club.deliver(), times.epoch_seconds(club.travel.now)
    assert club.deliver(after=2.9) == [] and club.state()["pending"] == 1
    assert club.state()["last_error"]["message"] == "The receiver answered 500."
    tried_at = [began]
    while due := club.services.redis.zscore(keys.WEBHOOKS_DUE(), club.app.id):
        (again,) = club.deliver(after=due + 0.002 - times.epoch_seconds(club.travel.now))
        assert (again.id, again.body) == (first.id, first.body)
        assert int(again.headers["webhook-timestamp"]) == pytest.approx(due, abs=1.1)
        tried_at.append(due)
    waits = [round(later - earlier, 1) for earlier, later in pairwise(tried_at)]
    assert waits == sorted(waits) and (waits[0], waits[-1]) == (3, 3600)
    assert tried_at[-2] < began + 3 * DAY <= tried_at[-1] + 1 and club.state()["pending"] == 0


def test_the_app_and_the_operator_see_how_far_behind_it_is(club):
    club.receiver.answer = lambda _: 503
    club.set()
    club.invite()
    club.app.delete(club.invite())
    (made,) = {x.verified(club.set())["timestamp"] for x in club.deliver() if x.notice["deadline"]}
    club.travel.now = times.later(made, 100)
    assert (club.state()["pending"], club.state()["behind_seconds"]) == (2, 100)
    assert club.operator.get("/v1/webhooks").ok["items"] == [club.state()]
    gauges = metrics(club.operator)
    assert gauges["rummy_webhook_pending", club.app.id] == 2
    assert gauges["rummy_webhook_behind_seconds", club.app.id] == 100


def test_a_need_that_is_met_is_not_tried_again_even_if_it_was_in_flight(club):
    club.set()
    games = {x.rpartition("/")[2]: x for x in (club.invite(), club.invite())}
    early, late = games

    def fail(got):
        assert got.notice["game"] == late or club.ada.sit(games[early]).ok
        return 500

    club.receiver.answer = fail
    assert len(club.deliver()) == 2 and club.state()["pending"] == 1
    assert club.ada.sit(games[late]).ok
    assert club.deliver(after=10) == [] and club.services.redis.keys("{feed}:outbox:*") == []


def test_a_410_turns_it_off_until_the_next_put(club):
    secret, club.receiver.answer = club.set(), lambda _: 410
    club.invite()
    (first,) = club.deliver()
    club.invite()
    assert club.deliver(after=10) == [] and club.state()["status"] == "off"
    assert "410" in club.state()["last_error"]["message"] and club.state()["pending"] == 0
    club.receiver.answer = lambda _: 204
    assert club.set() == secret and club.state()["status"] == "on"
    assert first.id in (ids := {each.id for each in club.deliver()}) and len(ids) == 2


def test_a_new_url_gets_what_waits_at_once_and_a_late_410_from_the_old_is_ignored(club):
    def move_and_refuse(got):
        assert set_webhook(club.app, f"{club.receiver.url}/new").ok
        return 410

    club.receiver.answer = lambda got: move_and_refuse(got) if got.path == "/hook" else 500
    club.set()
    club.invite()
    (first,) = club.deliver()
    assert club.state()["status"] == "on" and club.deliver() == []
    assert set_webhook(club.app, f"{club.receiver.url}/newer").ok
    assert [(each.path, each.id) for each in club.deliver()] == [("/hook/newer", first.id)]


def test_old_secrets_also_sign_for_a_day_and_a_rotation_can_be_retried(club):
    first, second = club.set(), club.set(rotate=True, key="once")
    assert first != second == club.set(rotate=True, key="once") == club.set(rotate=False)
    third = club.set(rotate=True)
    club.invite()
    (got,) = club.deliver()
    assert all(got.verified(each) for each in (first, second, third))
    with pytest.raises(WebhookVerificationError):
        got.verified("whsec_" + "A" * 32)
    for seconds, signing in ((DAY - 1, [third, second, first]), (1, [third])):
        club.invite()
        (got,) = club.deliver(after=seconds)
        now = times.datetime.fromisoformat(club.travel.now)
        expected = [Webhook(each).sign(got.id, now, got.body) for each in signing]
        assert got.headers["webhook-signature"].split() == expected
    statuses = [set_webhook(club.app, club.receiver.url, rotate=True).status for _ in range(21)]
    assert statuses == [200] * 20 + [409]


@pytest.mark.parametrize("how", ["DELETE", "new token", "new token, then a crash", "app deleted"])
def test_a_webhook_that_is_removed_posts_nothing_and_leaves_nothing(club, how, monkeypatch):
    secret = club.set()
    club.invite()
    if how == "DELETE":
        assert [club.app.delete(WEBHOOK).ok["removed"] for _ in range(2)] == [True, False]
    elif how == "app deleted":
        assert club.operator.delete(f"/v1/apps/{club.app.id}").ok
    else:
        if "crash" in how:
            monkeypatch.setattr(club.services.webhooks, "drop_if_revoked", lambda _: None)
        club.app.token = club.operator.post(f"/v1/apps/{club.app.id}/token").ok["token"]
    assert club.services.redis.exists(keys.WEBHOOK(club.app.id)) == ("crash" in how)
    assert club.deliver() == []
    assert [*club.services.redis.keys("*outbox*"), *club.services.redis.keys("*webhook*")] == []
    if how != "app deleted":
        assert club.app.get(WEBHOOK).status == 404 and club.set() != secret


def test_a_late_answer_from_a_removed_webhook_takes_nothing_from_the_new_one(club):
    def hold_until_replaced(got):
        club.app.token = club.operator.post(f"/v1/apps/{club.app.id}/token").ok["token"]
        assert set_webhook(club.app, f"{club.receiver.url}/new").ok
        eventually(lambda: club.state()["pending"])
        return 200

    club.receiver.answer = lambda got: hold_until_replaced(got) if got.path == "/hook" else 200
    club.set()
    club.invite()
    assert [each.path for each in club.deliver()] == ["/hook", "/hook/new"]


def test_the_deadline_covers_the_lookup_and_a_silent_one_is_made_only_once(club, monkeypatch):
    assert set_webhook(club.app, f"http://localhost:{club.receiver.server_port}").ok
    for _ in range(3):
        club.invite()
    lookup, asked, may_answer = socket.getaddrinfo, [], Event()

    def silent(host, *args, **options):
        if host != "localhost":
            return lookup(host, *args, **options)
        asked.append(host)
        may_answer.wait(60)
        return lookup("127.0.0.1", *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", silent)
    with monkeypatch.context() as patch:
        patch.setattr(posting, "DEADLINE_SECONDS", 0.1)
        assert club.deliver() == [] == club.deliver(after=3)
    assert club.state()["last_error"]["message"] == "Looking up the URL's host took too long."
    assert eventually(lambda: asked) == ["localhost"]
    may_answer.set()
    assert len(club.deliver(after=60)) == 3


def test_a_slow_put_with_a_replaced_token_changes_nothing(club, monkeypatch):
    slow, lookup = Caller(club.app.server, club.app.token), socket.getaddrinfo

    def replace_the_token(*args, **options):
        club.app.token = club.operator.post(f"/v1/apps/{club.app.id}/token").ok["token"]
        club.set()
        return lookup(*args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", replace_the_token)
    assert set_webhook(slow, f"http://localhost:{club.receiver.server_port}").status == 401
    assert club.state()["url"] == club.receiver.url


def test_an_erased_users_id_is_in_no_notice(club):
    club.set()
    user = club.app.player("secret-user")
    assert user.sit(game := club.app.create("gin", players=[user.id])).ok
    cursor = club.app.get("/v1/feed").ok["next"]
    assert club.app.delete(game).ok and club.app.delete("/v1/apps/me/players/secret-user").ok
    in_feed = club.app.get(f"/v1/feed?after={cursor}").ok["items"]
    for notices in (in_feed, [each.notice for each in club.deliver()]):
        assert {x["player"]: x["external_id"] for x in notices} == {
            user.id: None,
            club.app.id: None,
        }


def test_the_url_is_checked_at_the_put_and_again_at_each_delivery(club):
    for url in (f"https://127.0.0.1:{club.receiver.server_port + 1}", "https://localhost", "x"):
        reply = set_webhook(club.app, url)
        assert reply.problem == (422, "invalid_request") and reply.json["detail"].startswith("url")
    assert club.app.get(WEBHOOK).status == 404
    assert set_webhook(club.app, club.receiver.url.replace("http", "https")).ok
    club.allowed.clear()
    club.invite()
    assert club.deliver() == [] and "public" in club.state()["last_error"]["message"]


def test_a_redirect_is_a_failure_and_no_proxy_is_used(club, monkeypatch):
    with Receiver() as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, f"http://{other.endpoint}")
        monkeypatch.setenv("no_proxy", "")
        club.allowed.add(other.server_address)
        moved = f"HTTP/1.1 307 Moved\r\nLocation: {other.url}\r\n\r\n".encode()
        club.receiver.answer = lambda _: [moved]
        club.set()
        club.invite()
        assert len(club.deliver()) == 1 and other.got == []
    assert "Redirects are not followed" in club.state()["last_error"]["message"]


def test_an_outbox_keeps_as_much_news_as_the_feed_and_drops_no_need(club):
    club.set()
    club.invite()
    redis, waiting = club.services.redis, keys.OUTBOX(club.app.id, "waiting")
    redis.eval("for n = 1, 100000 do redis.call('ZADD', KEYS[1], n, n) end", 1, waiting)
    news = [Notice("game_ended", club.app.id, "g", seq) for seq in range(1200)]
    club.services.feeds.announce("g", 1, news, times.now(), 60)
    assert club.state()["pending"] == 100_001 and redis.zcount(waiting, "-inf", 1200) == 1
    assert redis.xlen(keys.FEED_NEWS(club.app.id)) == 1200
