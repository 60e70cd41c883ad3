"""The client and the offline commands, in processes that lack what Windows lacks."""

import sys
from pathlib import Path

import pytest

from rummy_client import Client, files
from tests.support.installs import ROOT, User
from tests.support.servers import Server, eventually

pytestmark = pytest.mark.slow


def test_a_game_is_played_verified_and_mirrored(tmp_path):
    without = str(ROOT / "tests/support/no_posix")
    user = User(Path(sys.executable).parent, tmp_path / "home", PYTHONPATH=without)
    for lacking in ("import fcntl", "os.fork", "os.open('.', 0)", "os.mkdir('a:b')"):
        user.run("python", "-c", f"import os; {lacking}", code=1)
    with Server(tmp_path) as server:
        told = user.plays_and_verifies(server.url)
        kept = user.home / "mirror/games" / f"{told['id']}.json"
        eventually(lambda: user.run("rummy", "mirror", server.url, "mirror") and kept.exists())
    user.run("rummy", "verify", "-", "--key", told["key"], given=kept.read_text() * 3)
    assert "Hand 1" in user.run("rummy", "replay", kept)
    assert told["id"] in user.run("rummy", "tabulate", "mirror")
    assert "hard wins" in user.run("rummy", "arena", "--games", "2")


@pytest.mark.parametrize(
    ("name", "server", "folder"),
    [
        ("Ada", "http://127.0.0.1:8000", "Ada@127.0.0.1%3A8000"),
        ("Ada", "https://example.com", "Ada@example.com"),
        ("a:b*?", "http://[::1]:80", "a%3Ab%2A%3F@%5B%3A%3A1%5D%3A80"),
        ("Aux.1", "https://example.com", "Aux%2E1@example.com"),
    ],
)
def test_a_new_folder_has_a_name_that_windows_allows(name, server, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert files.usual_folder(name, server) == Path("rummy-players", folder)


def test_a_folder_with_a_colon_is_still_the_players(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = Client(server.url, "Ada", f"rummy-players/Ada@127.0.0.1:{server.port}")
    assert Client(server.url, "Ada").player_id == first.player_id


def test_a_file_that_another_is_reading_is_replaced_afterwards(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def as_on_windows(*paths):
        if refusals:
            raise refusals.pop()
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    files.save(tmp_path / "file", 7)
    assert files.load(tmp_path / "file", int) == 7
