"""A real server's own log, through what an honest operator does."""

import pytest

from tests.support.api import Caller, seat_people
from tests.support.mirrors import Mirror, end, ended_game
from tests.support.servers import Server, rummy

pytestmark = pytest.mark.slow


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
