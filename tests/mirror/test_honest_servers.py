"""A real server's own log, through what an honest operator does."""

import pytest

from tests.support.api import Caller, seat_people
from tests.support.mirrors import Mirror, end, ended_game, entries_at
from tests.support.servers import Server, eventually, rummy

pytestmark = pytest.mark.slow


def rule(server, game, effect):
    operator = Caller(server.url, (server.data / "operator-token").read_text().strip())
    size = len(entries_at(server.url))
    assert operator.post(f"/v1/games/{game.id}/rulings", {"effect": effect, "note": "So."}).ok
    eventually(lambda: len(entries_at(server.url)) > size)


def test_kills_rotations_rebuilds_and_rulings_raise_no_alarm(tmp_path):
    with Server(tmp_path, WEB_CONCURRENCY="1") as server:
        anyone, mirror = Caller(server.url), Mirror(server.url, tmp_path / "mirror")
        mirror.run()
        public, private = ended_game(anyone), ended_game(anyone, "private")
        options = "--key", public.receipt["key"], "--token", private.people[0].token
        mirror.run(*options)

        server.kill_everything()
        mirror.run(*options, code=2)
        assert rummy("rotate-key", "--data", server.data).returncode == 0
        server.start()
        assert rummy("rebuild", "--data", server.data).returncode == 0
        later, effect = ended_game(anyone), {"type": "forfeit", "seat": 0}
        for game in (public, private):
            rule(server, game, effect)
        assert "this run saved 3" in mirror.run(*options).said
        assert later.receipt["key"] != public.receipt["key"]
        assert mirror.export(private.id, "private")["rulings"][0]["effect"] == effect
        mirror.run("--recheck")
    done = rummy("verify", mirror.folder, "--key", public.receipt["key"])
    assert done.returncode == 0 and "3 exports: 3 sound" in done.stdout, done.stdout


def test_a_restore_names_what_it_lost(tmp_path):
    with Server(tmp_path, WEB_CONCURRENCY="1") as server:
        anyone, mirror = Caller(server.url), Mirror(server.url, tmp_path / "mirror")
        kept, table = ended_game(anyone), seat_people(anyone, 2, visibility="public")
        assert rummy("backup", tmp_path / "backup", "--data", server.data).returncode == 0
        lost, interrupted = ended_game(anyone), end(*table)
        mirror.run()

        server.stop()
        server.data.rename(tmp_path / "old")
        assert rummy("restore", tmp_path / "backup", "--data", server.data).returncode == 0
        server.start()
        again = end(*table)
        assert "pass it with --key" in mirror.run(code=2).said
        lines = mirror.run("--key", again.receipt["key"], code=1).lines("LOST")
        assert len(lines) == 2 and lost.id in lines[0] and interrupted.id in lines[1]
        mirror.run(code=1)
        mirror.run("--accept-loss")
        mirror.run("--recheck")
        assert mirror.games() == {kept.id, lost.id, again.id}
        assert mirror.export(again.id)["receipt"] == again.receipt
