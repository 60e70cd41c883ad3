"""No new id looks like a number, so that ids stay text in pandas and in spreadsheets."""

import os
import secrets
from itertools import count
from types import SimpleNamespace

import pytest

from rummy_events.audits import disputes
from rummy_events.games import metadata
from rummy_service.actions import shares
from tests.support.api import Caller, seat_people
from tests.support.seeding import seeded_random


@pytest.fixture(params=["1", "e"], ids=["digits", "exponent"])
def unlucky(request, monkeypatch):
    """Five random texts in six look like numbers, and so does the time in a dispute's id."""
    draws, fair = count(1), os.urandom

    def random_bytes(size):
        if next(draws) % 6 == 0:
            return b"\xab" + fair(size - 1)
        digits = f"{secrets.randbelow(10 ** (2 * size)):0{2 * size}}"
        return bytes.fromhex(digits[:2] + request.param + digits[3:])

    monkeypatch.setattr(secrets.SystemRandom, "randbytes", staticmethod(random_bytes))
    monkeypatch.setattr(seeded_random, "server_bytes", random_bytes)
    assert is_a_number(secrets.token_hex(8))
    monkeypatch.setattr(disputes, "time", SimpleNamespace(time_ns=lambda: 0x6631234567890 * 1000))


def is_a_number(text):
    try:
        float(text)
    except ValueError:
        return False
    return True


@pytest.mark.parametrize("key", [None, "k" * 32])
def test_no_kind_of_new_id_looks_like_a_number(unlucky, travel, key):
    anyone, operator = travel.anyone, travel.operator
    game, (ada, bob) = seat_people(anyone, 2)
    bob.command(game, "resign")
    club = operator.post("/v1/apps", {"name": "Club"}, key=key).ok
    made = {
        "game": ada.view(game),
        "rematch": ada.post(f"{game}/rematch").ok,
        "match": ada.post("/v1/matches", {"ruleset": "gin"}).ok,
        "player": anyone.post("/v1/players", {"name": "Cy"}, key=key).ok,
        "app": club,
        "app's player": {"id": Caller(anyone.server, club["token"]).player("user").id},
        "first token": ada.all_of("/v1/players/me/tokens")[0],
        "token": ada.post("/v1/players/me/tokens", {}, key=key).ok,
        "dispute": ada.post(f"{game}/disputes", {"hand": 1, "claim": "?"}, key=key).ok,
        "replay": ada.post("/v1/replays", {"game": ada.view(game)["id"]}, key=key).ok,
        "request": {"id": ada.get(game).headers["X-Request-ID"]},
    }
    assert [kind for kind, each in made.items() if is_a_number(each["id"])] == []


def test_a_share_gets_another_secret_if_its_id_would_be_a_number(anyone, bob, monkeypatch):
    game, (ada, _) = seat_people(anyone, 2)
    unlucky, fair = f"{18939:048}", shares.derived
    assert is_a_number(metadata.share_id(unlucky))
    monkeypatch.setattr(
        shares, "derived", lambda salt, *known: fair(salt, *known) if salt == unlucky else unlucky
    )
    made = ada.post(f"{game}/shares", key="k").ok
    assert not is_a_number(made["id"]) and ada.post(f"{game}/shares", key="k").ok == made
    assert bob.get(f"{game}?share={made['share']}").status == 200
