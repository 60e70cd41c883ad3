"""Devices, retries, apps and suspension."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Caller, seat_people
from tests.support.streams import Stream

ME = "/v1/players/me"


def works(caller, token):
    return Caller(caller.server, token).get(ME).status == 200


def raced(request):
    """The one answer that six racing requests get."""
    with ThreadPoolExecutor(6) as pool:
        first, *others = pool.map(lambda _: request().ok, range(6))
    assert others == [first] * 5
    return first


def test_a_repeated_sign_up_is_one_player_though_a_short_key_holds_only_at_one_address(
    make_app, quiet_url
):
    anyone = Caller(make_app(quiet_url, RUMMY_PROXIES="1"))

    def sign_up(name="Ada", address="192.0.2.1"):
        return anyone.post(
            "/v1/players", {"name": name}, key="k", headers={"X-Forwarded-For": address}
        )

    made = raced(sign_up)
    assert works(anyone, made["token"])
    assert sign_up("Bob").problem == (422, "idempotency_key_reused")
    assert sign_up(address="192.0.2.2").ok["id"] != made["id"]
    strong = [
        anyone.post(
            "/v1/players", {"name": "Ada"}, key="r4nd0m" * 4, headers={"X-Forwarded-For": x}
        ).ok
        for x in ("192.0.2.1", "192.0.2.2")
    ]
    assert strong[0] == strong[1]
    Caller(anyone.server, made["token"]).post(f"{ME}/token")
    assert not works(anyone, sign_up().ok["token"])


def test_a_rotation_with_a_key_can_be_repeated_by_nobody_else(ada):
    new = raced(lambda: ada.post(f"{ME}/token", key="secret"))["token"]
    assert works(ada, new) and not works(ada, ada.token)
    assert ada.post(f"{ME}/token", key="secret").ok["token"] == new
    for key in (None, "guess"):
        assert ada.post(f"{ME}/token", key=key).problem == (401, "unauthorized")
    Caller(ada.server, new).post(f"{ME}/token", key="next")
    assert ada.post(f"{ME}/token", key="secret").problem == (401, "unauthorized")


def test_a_rotation_with_no_key_can_be_repeated_until_its_token_is_used(ada):
    new = raced(lambda: ada.post(f"{ME}/token"))["token"]
    assert works(ada, new)
    assert ada.post(f"{ME}/token").problem == (401, "unauthorized")


@pytest.mark.parametrize(("key", "seconds"), [(None, 600), ("k", 86_400)])
def test_an_old_token_cannot_ask_again_for_ever(travel, key, seconds):
    ada = travel.anyone.new_player()
    ada.post(f"{ME}/token", key=key)
    travel.wait(seconds)
    assert ada.post(f"{ME}/token", key=key).problem == (401, "unauthorized")


def test_each_device_has_a_token_that_can_be_revoked_but_never_the_last(ada):
    made = raced(lambda: ada.post(f"{ME}/tokens", {"label": " <phone> "}, key="k"))
    phone = Caller(ada.server, made["token"])
    listed = phone.get(f"{ME}/tokens")
    assert [(x["label"], x["current"]) for x in listed.ok["items"]] == [
        (None, False),
        ("<phone>", True),
    ]
    assert made["token"][-48:] not in listed.text

    (left,) = ada.delete(f"{ME}/tokens/{made['id']}").ok["items"]
    assert ada.delete(f"{ME}/tokens/{made['id']}").ok["items"] == [left]
    assert not works(ada, ada.post(f"{ME}/tokens", {"label": "<phone>"}, key="k").ok["token"])
    assert ada.delete(f"{ME}/tokens/{left['id']}").problem == (409, "last_token")


def test_the_operator_lets_a_player_back_in_even_at_the_limit_of_tokens(ada, operator):
    assert [ada.post(f"{ME}/tokens").status for _ in range(20)] == [201] * 19 + [409]
    token = operator.post(f"/v1/players/{ada.id}/tokens").ok["token"]
    assert Caller(ada.server, token).get(ME).ok["id"] == ada.id
    alone = operator.post(f"/v1/players/{ada.id}/tokens", {"revoke_others": True}).ok["token"]
    assert works(ada, alone) and not works(ada, token)
    for nobody in ("0" * 16, operator.new_app().id):
        assert operator.post(f"/v1/players/{nobody}/tokens").status == 404


def test_revoking_a_token_ends_its_streams(server):
    game, (ada, _) = seat_people(Caller(server.url), 2)
    made = ada.post(f"{ME}/tokens").ok
    stream = Stream(server.url, f"{game}/stream?after=4", made["token"])
    ada.delete(f"{ME}/tokens/{made['id']}")
    ada.command(game, "draw_stock")
    assert list(stream) == []


def test_a_suspension_can_be_lifted(ada, operator):
    path = f"/v1/players/{ada.id}/suspension"
    assert operator.send("PUT", path).ok["suspended"] and ada.get(ME).ok["suspended"]
    assert "suspended" in ada.post("/v1/games", {"ruleset": "gin"}).json["detail"]
    assert "suspended" not in operator.delete(path).ok and ada.create()


def test_an_apps_user_is_always_the_same_player_with_a_working_token(operator):
    made = raced(lambda: operator.post("/v1/apps", {"name": "Club"}, key=f"k{id(operator)}"))
    app, other = Caller(operator.server, made["token"]), operator.new_app()
    assert {"id": made["id"], "name": "Club"} in operator.all_of("/v1/apps")
    first = raced(lambda: app.send("PUT", "/v1/apps/me/players/zoë@example.org", {"name": "Zoë"}))
    zoe = app.player("zoë@example.org")
    assert (zoe.id, zoe.token) == (first["id"], first["token"])
    assert other.player("zoë@example.org").id != zoe.id

    rotated = zoe.post(f"{ME}/token").ok["token"]
    again = app.player("zoë@example.org")
    assert works(app, again.token) and not works(app, zoe.token) and not works(app, rotated)

    renewed = Caller(app.server, operator.post(f"/v1/apps/{made['id']}/token").ok["token"])
    assert app.get("/v1/feed").status == 401
    assert renewed.player("zoë@example.org").id == zoe.id and not works(app, again.token)
    assert operator.post(f"/v1/apps/{zoe.id}/token").status == 404


def test_an_app_is_held_to_neither_closed_sign_up_nor_a_persons_quotas(
    make_app, quiet_url, operator
):
    server = make_app(quiet_url, RUMMY_RATE_LIMIT=None, RUMMY_SIGNUP="operator")
    app = Caller(server, operator.token, checked=False).new_app()
    players = [app.player(f"a/{number}") for number in range(101)]
    assert len({each.id for each in players}) == 101
    assert all(app.create("gin", players=[players[0].id]) for _ in range(121))
    assert players[0].create("gin")
