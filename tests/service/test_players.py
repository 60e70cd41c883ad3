import pytest

from tests.support.api import Caller


def test_a_token_is_stored_only_as_a_hash(ada, redis):
    stored = b" ".join(redis.mget(redis.keys(f"*{ada.id}*")))
    assert b"Ada" in stored and ada.token[-48:].encode() not in stored


def test_a_name_can_be_changed_and_erased_in_past_games_too(ada, redis):
    game = ada.create()
    assert ada.sit(game).ok["seats"][0]["name"] == "Ada"
    assert ada.send("PATCH", "/v1/players/me", {"name": "Countess"}).ok["name"] == "Countess"
    assert ada.view(game)["seats"][0]["name"] == "Countess"
    assert ada.delete("/v1/players/me/name").ok == {
        "id": ada.id,
        "name": None,
        "has_recovery": False,
    }
    assert ada.view(game)["seats"][0]["name"] is None
    assert "Ada" not in ada.get(f"{game}/events").text


def test_a_new_token_ends_the_old_one(ada):
    renewed = Caller(ada.server, ada.post("/v1/players/me/token").ok["token"])
    assert renewed.get("/v1/players/me").ok == {"id": ada.id, "name": "Ada", "has_recovery": False}
    assert ada.get("/v1/players/me").problem == (401, "unauthorized")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t Lovelace\n", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("<b>{x}</b> 👩‍🚀", "<b>{x}</b> 👩‍🚀"),
    ],
)
def test_names_are_tidied_and_stay_text(anyone, typed, kept):
    assert anyone.new_player(typed).get("/v1/players/me").ok["name"] == kept


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 65, "\x1b[2J", "a\x00", "a\u202eb", "\u200b\u3164", 7, None, []]
)
def test_bad_names_are_refused(anyone, name):
    reply = anyone.post("/v1/players", {"name": name})
    assert reply.problem == (422, "invalid_request") and reply.json["detail"].startswith("name: ")


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer é", "Basic abc", "Bearer {id}", "{token}"]
)
def test_a_wrong_token_is_refused_even_where_none_is_needed(ada, header):
    game = ada.create(visibility="public")
    forged = header.format(id=f"rummy_{ada.id}_{'0' * 48}", token=ada.token)
    reply = ada.get(game, headers={"Authorization": forged})
    assert reply.problem == (401, "unauthorized") and reply.headers["WWW-Authenticate"] == "Bearer"


def test_the_operator_does_not_play(operator):
    assert operator.post("/v1/games", {"ruleset": "basic"}).problem == (403, "forbidden")
