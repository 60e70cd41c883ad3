"""`rummy serve` on a small disk of its own, which something else fills."""

import os
import subprocess
from contextlib import suppress

import pytest

from tests.support.api import Caller, seat_people
from tests.support.servers import Server, eventually, rummy


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "data").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]
    if subprocess.run(mount, check=False).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("mounting a small disk needs root")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.slow
def test_games_can_be_read_and_saved_and_play_resumes_unaided(tmp_path, disk):
    with Server(tmp_path) as server:
        game, (ada, _) = seat_people(Caller(server.url), 2)
        key = ada.view(game)["receipt"]["key"]
        with suppress(OSError):
            (disk / "filler").write_bytes(bytes(2**25))
        eventually(lambda: "is full" in server.log.read_text() and ada.get(game).status == 200)
        store = server.child("redis.sock")
        for path in (game, f"{game}/events", f"{game}/export", "/v1/games", "/v1/keys") * 40:
            assert Caller(server.url, ada.token).get(path).status == 200
        assert ada.command(game, "draw_stock", key="k").problem == (503, "store_unavailable")
        assert ada.get("/readyz").status == 503
        assert rummy("backup", tmp_path / "backup", "--data", disk).returncode == 0
        assert server.child("redis.sock") == store
        (disk / "filler").unlink()
        eventually(lambda: ada.command(game, "draw_stock", key="k").status == 200)
        assert ada.view(game)["receipt"]["key"] == key
