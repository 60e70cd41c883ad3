from hashlib import sha256

import pytest

from rummy_events.chain import canonical
from rummy_game.events import EVENT_TYPES
from tests.support.api import Caller
from tests.support.histories import HISTORIES, thaw


@pytest.mark.parametrize("name", HISTORIES)
def test_a_frozen_game_folds_to_its_recorded_scores(name, redis, ledger, operator):
    history = HISTORIES[name]
    game = thaw(redis, history)
    view = operator.view(f"/v1/games/{game}")
    assert [seat["score"] for seat in view["seats"]] == history["scores"]
    assert (view["winners"], view["seq"]) == (history["winners"], len(history["entries"]))
    assert all(canonical(record.event) == record.data for record, *_ in ledger.history(game))


def test_every_kind_of_event_is_frozen_somewhere():
    kinds = {entry["type"] for history in HISTORIES.values() for entry in history["entries"]}
    assert kinds == set(EVENT_TYPES)


def test_a_player_stored_in_format_1_can_sign_in(app, redis):
    token = f"rummy_00112233445566ff_{'ab' * 24}"
    redis.set("player:{00112233445566ff}:name", "Zoë")
    redis.set("player:{00112233445566ff}:token", sha256(token.encode()).digest())
    assert Caller(app, token).get("/v1/players/me").ok == {"id": "00112233445566ff", "name": "Zoë"}
