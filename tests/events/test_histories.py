import pytest

from rummy_events.chain.records import canonical
from rummy_events.store import backup
from rummy_events.store.connection import connect
from rummy_game.events import EVENT_TYPES
from tests.support.api import Caller
from tests.support.histories import FOLDER, HISTORIES, thaw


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


def test_a_frozen_backup_restores_its_players_refusals_and_dispute(quiet_url, make_app):
    list(backup.restore(connect(quiet_url), FOLDER / "disputed.backup"))
    token = "rummy_ab69dda111b6a106_bf85e7aedaeb8d816bd7ece4c2fcbc502f967f531d839722"
    player, game = Caller(make_app(quiet_url), token), "/v1/games/60f60453c7317a34"
    assert [seat["name"] for seat in player.view(game)["seats"]] == ["Player 0", "Player 1"]
    assert [each["code"] for each in player.all_of(f"{game}/refusals")] == ["wrong_phase"]
    (dispute,) = player.all_of(f"{game}/disputes")
    assert dispute["claim"] == "Zoë says: it would not take my ace."
    assert (dispute["report"]["verdict"], dispute["rulings"][0]["outcome"]) == ("sound", "rejected")
