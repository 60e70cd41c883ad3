"""Recovery codes as the server sees them, and signing other devices out."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from rummy_service.access.limits import TOKENS, WRONG_CODES
from tests.support.api import Caller


def new_recovery():
    return {name: secrets.token_hex(32) for name in ("lookup", "box", "key")}


def set_recovery(player):
    code = new_recovery()
    assert player.send("PUT", "/v1/players/me/recovery", code).ok["has_recovery"]
    return code


def recover(caller, code, key=None, **more):
    return Caller(caller.server).post("/v1/recoveries", {"lookup": code["lookup"], **more}, key=key)


def test_a_code_brings_back_the_player_and_the_server_keeps_no_lookup(ada, redis):
    assert ada.view("/v1/players/me")["has_recovery"] is False
    old, code = set_recovery(ada), set_recovery(ada)
    assert recover(ada, old).problem == (404, "not_found")
    reply = recover(ada, code, label="Phone")
    token = reply.json.pop("token")
    assert reply.status == 201
    assert reply.json == {"id": ada.id, "name": "Ada", "box": code["box"], "key": code["key"]}
    devices = Caller(ada.server, token).all_of("/v1/players/me/tokens")
    assert [(x["label"], x["current"]) for x in devices] == [(None, False), ("Phone", True)]
    assert code["lookup"].encode() not in redis.get(f"player:{{{ada.id}}}:token")
    assert not redis.keys(f"*{code['lookup']}*")


def test_a_retry_gets_the_same_token_and_does_not_bring_back_a_revoked_one(ada):
    code = set_recovery(ada)
    first, again = (recover(ada, code, key="k", revoke_others=True).ok for _ in range(2))
    assert first == again and ada.get("/v1/players/me").status == 401
    assert recover(ada, code, key="k").problem == (422, "idempotency_key_reused")
    later = Caller(ada.server, recover(ada, code, revoke_others=True).ok["token"])
    recover(ada, code, key="k", revoke_others=True)
    assert len(later.all_of("/v1/players/me/tokens")) == 1


def test_a_full_quota_of_tokens_keeps_nobody_out(ada):
    code = set_recovery(ada)
    for _ in range(TOKENS):
        newest = Caller(ada.server, recover(ada, code).ok["token"])
    assert len(newest.all_of("/v1/players/me/tokens")) == TOKENS


def test_nobody_can_take_over_anothers_code(ada, bob):
    code = set_recovery(ada)
    assert bob.send("PUT", "/v1/players/me/recovery", code).status == 422
    assert recover(ada, code).ok["id"] == ada.id


def test_guesses_are_limited_even_all_at_once_and_a_right_code_buys_no_more(guarded):
    code, most = set_recovery(guarded.new_player()), WRONG_CODES.rate.amount
    assert all(recover(guarded, code).status == 201 for _ in range(most + 1))
    with ThreadPoolExecutor(8) as threads:
        statuses = list(threads.map(lambda _: recover(guarded, new_recovery()).status, range(30)))
    assert sorted(statuses) == [404] * most + [429] * (30 - most)
    assert recover(guarded, code).problem == (429, "rate_limited")


@pytest.mark.parametrize("revoke_others", [False, True])
def test_the_operators_revocation_removes_a_code_that_a_thief_may_have_set(
    ada, operator, revoke_others
):
    code = set_recovery(ada)
    operator.post(f"/v1/players/{ada.id}/tokens", {"revoke_others": revoke_others})
    assert recover(ada, code).status == (404 if revoke_others else 201)


def test_signing_the_others_out_survives_a_lost_reply(ada):
    code, asked = set_recovery(ada), {"label": "Laptop", "revoke_others": True}
    other = Caller(ada.server, ada.post("/v1/players/me/tokens").ok["token"])
    first, again = (ada.post("/v1/players/me/tokens", asked, key="k").ok for _ in range(2))
    assert first == again and ada.post("/v1/players/me/tokens", asked, key="x").status == 401
    assert other.post("/v1/players/me/tokens", asked, key="k").status == 401
    assert recover(ada, code).status == 404
    laptop, path = Caller(ada.server, first["token"]), f"/v1/players/me/tokens/{first['id']}"
    assert [x["label"] for x in laptop.all_of("/v1/players/me/tokens")] == ["Laptop"]
    assert [x["label"] for x in laptop.send("PATCH", path, {"label": "Old"}).ok["items"]] == ["Old"]
