import re

import pytest

from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller, seat_people
from tests.support.streams import Stream


@pytest.fixture
def strict(make_app, quiet_url):
    return lambda **more: make_app(quiet_url, RUMMY_RATE_LIMIT="10/hour", **more)


def statuses(who, count, **more):
    return [who.get("/v1/rulesets", **more).status for _ in range(count)]


def test_a_flood_is_throttled_across_processes_and_hurts_nobody_else(strict):
    anyone = Caller(strict())
    ada, bob = anyone.new_player(), anyone.new_player()
    assert statuses(ada, 5) + statuses(Caller(strict(), ada.token), 6) == [200] * 10 + [429]
    refused = ada.get("/v1/players/me")
    assert refused.problem[1] == "rate_limited" and int(refused.headers["Retry-After"]) > 0
    assert bob.get("/v1/players/me").status == ada.get("/healthz").status == 200


def test_playing_is_never_throttled(strict):
    game, people = seat_people(Caller(strict()), 2)
    for turn in range(20):
        mover = people[turn % 2]
        mover.view(game)
        drawn = mover.command(game, "draw_stock").ok["events"][0]["private"]
        assert mover.command(game, "discard", **drawn).status == 200


def test_guessing_tokens_is_throttled(strict):
    guesses = [Caller(strict(), f"guess{n}").get("/v1/players/me").status for n in range(11)]
    assert guesses == [401] * 10 + [429]


def test_a_forwarded_address_counts_only_behind_a_configured_proxy(strict):
    def flood(app, addresses):
        headers = ({"X-Forwarded-For": each} for each in addresses)
        return [statuses(Caller(app), 1, headers=each)[0] for each in headers].count(429)

    many = [f"192.0.2.{n}" for n in range(11)]
    assert flood(strict(), many) == 1
    proxied = strict(RUMMY_PROXIES="1")
    assert flood(proxied, many) == 0
    assert flood(proxied, [f"{forged}, 198.51.100.1" for forged in many]) == 1
    assert flood(proxied, [f"2001:db8::{n}" for n in range(11)]) == 1


def test_an_address_creates_only_so_many_players(guarded):
    replies = [guarded.post("/v1/players", {"name": "x"}) for _ in range(101)]
    assert replies[99].status == 201 and replies[100].problem == (409, "quota_reached")
    assert Caller(guarded.server, OPERATOR_TOKEN).new_player().id


def test_a_player_has_only_so_many_open_games(guarded):
    ada, body = guarded.new_player(), {"ruleset": "basic"}
    other = guarded.new_player().create(visibility="public")
    games = [ada.post("/v1/games", body, key=str(n)).ok for n in range(50)]
    assert ada.post("/v1/games", body).problem == ada.sit(other).problem == (409, "quota_reached")
    assert ada.post("/v1/games", body, key="49").ok == games[49]
    assert ada.sit(f"/v1/games/{games[1]['id']}").status == 200
    ada.delete(f"/v1/games/{games[0]['id']}")
    assert ada.sit(other).status == 200
    for _ in range(3):
        guarded.new_player().sit(other)
    ada.command(other, "resign")
    assert ada.post("/v1/games", body).status == 201


def test_a_caller_holds_only_so_many_streams(guarded):
    ada = guarded.new_player()
    game, client = ada.create(), guarded.server.test_client()
    headers = {"Authorization": f"Bearer {ada.token}"}
    streams = [client.get(f"{game}/stream", headers=headers) for _ in range(100)]
    assert ada.get(f"{game}/stream").problem == (429, "rate_limited")
    assert ada.sit(game).status == 200
    streams.pop().close()
    assert ada.get(f"{game}?after=9&wait=0.01").status == 200
    for stream in streams:
        stream.close()


def test_a_server_may_let_only_the_operator_create_players(make_app, store_url):
    app = make_app(store_url, RUMMY_SIGNUP="operator")
    invited = Caller(app, OPERATOR_TOKEN).new_player()
    for who in (Caller(app), invited):
        assert who.post("/v1/players", {"name": "x"}).problem == (403, "forbidden")


def test_browsers_on_other_origins_may_call_and_read_errors(client):
    origin = {"Origin": "https://cards.example"}
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, idempotency-key, content-type",
    }
    allowed = client.options("/v1/games/x/commands", headers={**origin, **asked}).headers
    assert "idempotency-key" in allowed["Access-Control-Allow-Headers"]
    error = client.post("/v1/games", headers=origin).headers
    assert (
        error["Access-Control-Allow-Origin"] == "*"
        and "Access-Control-Allow-Credentials" not in error
    )
    assert "Retry-After" in error["Access-Control-Expose-Headers"]


def test_origins_can_be_restricted(make_app, store_url):
    client = make_app(store_url, RUMMY_CORS_ORIGINS="https://a.example/").test_client()
    origins = ("https://a.example", "https://a.example.org")
    replies = [client.get("/v1/keys", headers={"Origin": each}) for each in origins]
    assert [each.headers.get("Access-Control-Allow-Origin") for each in replies] == [
        origins[0],
        None,
    ]


def test_docs_load_nothing_from_another_host(client):
    page = client.get("/docs")
    assets = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert len(assets) > 3 and "http" not in page.text
    assert all(client.get(asset).status_code == 200 for asset in assets)


def test_no_token_invite_ticket_or_hidden_card_reaches_the_log(server):
    game, (ada, bob) = seat_people(Caller(server.url), 2, visibility="private")
    view, ticket = ada.view(game), ada.post(f"{game}/tickets").ok["ticket"]
    Stream(server.url, f"{game}/stream?ticket={ticket}&invite={view['invite']}").close()
    Stream(server.url, f"{game}?invite={view['invite']}&{'x' * 5000}", ada.token).close()
    ada.command(game, "meld", cards=view["you"]["cards"])
    bob.command(game, "resign")
    log = server.log.read_text()
    assert not [secret for secret in (ada.token, view["invite"], ticket) if secret in log]
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", log)
