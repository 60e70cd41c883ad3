"""The folders that the Python client of release 0.2.0 left, a player's and an app's."""

import pytest

from rummy_bots import medium
from rummy_client import App, Client
from tests.support.clients import failure
from tests.support.released import LEFT, python_folders, released_server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def old_server(tmp_path_factory):
    with released_server(tmp_path_factory.mktemp("released")) as server:
        yield server


@pytest.mark.parametrize("who", ["python", "app"])
def test_it_keeps_its_player_and_findings_and_proves_its_games(who, old_server, tmp_path):
    left, folder = LEFT[who], python_folders(tmp_path, old_server)
    if who == "app":
        reader = App(old_server.url, left["token"], folder / "app", patience=20)
        client = reader.player(left["user"], "Uma")
    else:
        reader = client = Client(old_server.url, "Pia", folder / "player", patience=20)
    assert (client.player_id, client.public_key) == (left["player"], left["key"])
    assert client.server_keys == [LEFT["key"]]
    assert ("your_turn", left["in_play"]) in {(x.type, x.game) for x in reader.feed(0.1)}

    with client.open(left["finished"]) as seat:
        assert seat.result().is_proved

    with client.open(left["failed"]) as seat:
        failed = failure(seat.result)
        assert list(map(str, failed.findings)) == left["findings"]
        assert failed.dispute()["evidence"]["findings"] == left["findings"]

    seats = client.resume()
    assert {seat.game_id for seat in seats} == {left["in_play"], left["waiting"]}
    for seat in seats:
        result = seat.play(medium.choose)
        assert result.table.status == "finished" and result.is_proved


def test_its_games_go_on_under_new_keys_and_on_new_devices(tmp_path):
    with released_server(tmp_path) as server:
        folder, left = python_folders(tmp_path, server), LEFT["python"]
        old = Client(server.url, "Pia", folder / "player", patience=20)
        new = Client.recover(server.url, old.recovery_code(), tmp_path / "new", patience=20)
        assert (new.player_id, new.public_key) == (left["player"], left["key"])
        assert [seat.play(medium.choose).is_proved for seat in new.resume()] == [True]
        old.sign_out_others()
        assert old.public_key != left["key"]
        assert [seat.play(medium.choose).is_proved for seat in old.resume()] == [True, True]

        left = LEFT["app"]
        app = App(server.url, left["token"], folder / "app", secret="s" * 32, patience=20)
        assert [(x.external_id, x.id) for x in app.users()] == [(left["user"], left["player"])]
        user = app.player(left["user"], "Uma")
        assert user.player_id == left["player"] and user.public_key != left["key"]
        assert [seat.play(medium.choose).is_proved for seat in user.resume()] == [True, True]
