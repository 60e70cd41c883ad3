"""Outages, limits, kills, strange replies and bad input. None of them accuses the server."""

import json
import resource
import sqlite3
import subprocess
from contextlib import closing
from threading import Event

import pytest
from click.testing import CliRunner

from rummy_cli.mirror.folder import opened
from rummy_proof.chain.ed25519 import PrivateKey, new_private_key
from rummy_service.cli.main import main
from tests.support.lying_proxy import problem
from tests.support.mirrors import Mirror, ended_game, filler
from tests.support.servers import RUMMY, free_port, running

pytestmark = pytest.mark.slow

BAD_REPLIES = {
    "outage": problem(503, "store_unavailable"),
    "gateway": (502, b"<html>", {}),
    "forbidden": problem(403, "forbidden", "\x1b]0;title\x07\n" * 1000),
    "redirect": (302, b"", {"Location": "/v1/elsewhere"}),
    "long wait": problem(429, "rate_limited", **{"Retry-After": "86400"}),
    "empty": (200, b"", {}),
    "cut short": (200, b'{"format": "rummy-game/2", "events": [{"ga', {}),
    "not text": (200, b"\xff\xfe\xfd" * 9, {}),
    "deep": (200, b'{"x":' + b"[" * 100_000, {}),
    "another shape": (200, {"items": [], "events": 1}, {}),
}


@pytest.mark.parametrize("reply", BAD_REPLIES.values(), ids=BAD_REPLIES)
def test_a_bad_reply_on_any_route_leaves_the_run_unfinished(log, mirror, games, reply):
    log.enter(games[0])
    export = f"/v1/games/{games[0].id}/export"
    for path in ("/v1/keys", "/v1/log/checkpoint", "/v1/log/tile/entries/000.p/1", export):
        log.answers = {path: reply}
        said = mirror.run(code=2).said
        assert said.replace("\n", "").isprintable() and len(said) < 2000
    log.answers = {}
    mirror.run()
    assert mirror.games() == {games[0].id} and not log.asked_for("elsewhere")


def test_a_reply_may_not_be_of_any_length(log, mirror):
    log.answers["/v1/log/checkpoint"] = 200, b"x" * 70_000, {}
    assert "too long" in mirror.run(code=2).said


def test_a_server_that_is_down(tmp_path):
    assert "refused" in Mirror(f"http://127.0.0.1:{free_port()}", tmp_path).run(code=2).said


def test_a_finding_stands_through_an_outage(log, mirror, games):
    log.enter(games[0])
    log.give(games[0].id, problem(404, "not_found"))
    mirror.run(code=1)
    log.answers["/v1/keys"] = problem(503, "store_unavailable")
    assert mirror.run(code=1).lines("MISSING")


def test_a_rate_limit_is_waited_out(log, mirror, games, monkeypatch):
    waits, refusals = [], [problem(429, "rate_limited", **{"Retry-After": "55"})] * 2
    monkeypatch.setattr("rummy_cli.mirror.server.sleep", waits.append)
    log.enter(games[0])
    log.give(games[0].id, lambda: refusals and refusals.pop())
    mirror.run()
    assert waits == [55, 55]


def test_a_wrong_token_does_not_hold_up_the_public_games(log, mirror, games):
    log.enter(games[0])
    assert "401" in mirror.run("--token", "wrong", code=2).said
    assert mirror.games() == {games[0].id}
    assert "sec" not in mirror.run("--token", "sec\nret", code=2).said


def test_keys_are_trusted_at_first_and_then_only_if_given(log, mirror):
    first = PrivateKey(log.private_key).public_key
    assert first in mirror.run().said and first not in mirror.run().said
    log.private_key, honest = new_private_key(), log.private_key
    second = PrivateKey(log.private_key).public_key
    claim = {"key": second, "endorsed_by": first, "endorsement": "0" * 128}
    log.answers["/v1/keys"] = 200, {"items": [claim, {"key": first}]}, {}
    assert f"lists key {second}" in mirror.run(code=2).said
    mirror.run("--key", second)
    mirror.run()
    log.private_key = honest
    mirror.run(code=2)


def test_a_mistyped_key_replaces_nothing(mirror):
    mirror.run()
    mirror.run("--key", "ab" * 32, code=2)
    mirror.run()


def test_an_endorsement_is_kept_until_its_maker_is_withdrawn(log, mirror):
    old, log.private_key = PrivateKey(log.private_key), new_private_key()
    new = PrivateKey(log.private_key).public_key
    signature = old.sign(f"rummy-endorsement/1:{old.public_key}:{new}".encode())
    listing = {"items": [{"key": new, "endorsed_by": old.public_key, "endorsement": signature}]}
    log.answers["/v1/keys"] = 200, listing, {}
    assert "endorsed it" in mirror.run("--key", old.public_key).said
    listing["items"] = [{"key": new}]
    mirror.run("--key", old.public_key)
    listing["withdrawn"] = [old.public_key]
    mirror.run(code=2)
    listing["withdrawn"] = []
    mirror.run(code=2)
    mirror.run("--key", old.public_key, code=2)
    mirror.run("--key", new)


def test_a_thiefs_checkpoint_accuses_nobody_once_the_key_is_withdrawn(log, mirror, tmp_path):
    (forged := tmp_path / "forged").write_text(log.checkpoint(filler(9)), "utf-8")
    assert mirror.run("--checkpoint", forged, code=1).lines("SHRUNK")
    stolen, log.private_key = PrivateKey(log.private_key).public_key, new_private_key()
    new = PrivateKey(log.private_key).public_key
    log.answers["/v1/keys"] = 200, {"items": [{"key": new}], "withdrawn": [stolen]}, {}
    mirror.run("--key", new)


def test_a_folder_that_is_not_a_mirrors_is_left_alone(mirror):
    mirror.folder.write_text("A file.")
    mirror.run(code=2)
    mirror.folder.unlink()
    mirror.folder.mkdir()
    (own := mirror.folder / "thesis.txt").write_text("Mine.")
    assert "not a mirror" in mirror.run(code=2).said
    assert list(mirror.folder.iterdir()) == [own]
    own.rename(mirror.folder / ".DS_Store")
    mirror.run()


def test_a_folder_that_is_locked_or_spoilt_or_newer(mirror):
    with opened(mirror.folder):
        assert "locked by another run" in mirror.run(code=2).said
    mirror.run()
    with closing(sqlite3.connect(database := mirror.folder / "mirror.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    assert "newer release" in mirror.run(code=2).said
    database.write_bytes(b"spoilt" * 1000)
    assert "not a database" in mirror.run(code=2).said


@pytest.mark.parametrize("ending", ["/", "/v1", "/v1/log/"])
def test_the_address_may_be_that_of_the_api_or_the_log(log, tmp_path, ending):
    Mirror(log.url + ending, tmp_path).run()


@pytest.mark.parametrize(
    "address", ["127.0.0.1:8000", "ftp://127.0.0.1", "http://", "http://[", ""]
)
def test_what_is_no_address_makes_no_folder(tmp_path, address):
    assert "no server's address" in Mirror(address, tmp_path / "new").run(code=2).said
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "save",
    [str.strip, lambda x: x.replace("\n", "\r\n"), lambda x: "\n" + x.replace("\n", " \n") + "\n"],
    ids=["no last newline", "CRLF", "padded"],
)
def test_a_checkpoint_counts_however_it_was_saved(log, mirror, tmp_path, encoding, save):
    (file := tmp_path / "saved").write_bytes(save(log.checkpoint(filler(3))).encode(encoding))
    log.entries = filler(3, 1)
    assert mirror.run("--checkpoint", file, code=1).lines("FORKED")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"{}", "not a signed checkpoint"), (b"\x97 x", "UTF-8"), (b"x" * 300_000, "longer")],
    ids=["other text", "not Unicode", "huge"],
)
def test_a_file_that_is_no_checkpoint(mirror, tmp_path, content, cause):
    assert "No such file" in mirror.run("--checkpoint", tmp_path / "saved", code=2).said
    (tmp_path / "saved").write_bytes(content)
    assert cause in mirror.run("--checkpoint", tmp_path / "saved", code=2).said


def test_verify_and_tabulate_read_the_games_and_nothing_else(log, mirror, games, anyone):
    def rummy(*words):
        return CliRunner().invoke(main, [*words, str(mirror.folder)], catch_exceptions=False)

    mirror.run()
    assert "holds no game" in rummy("verify").output
    log.enter(*games)
    log.enter(own := ended_game(anyone, "private"), is_public=False)
    log.give(games[2].id, problem(404, "not_found"))
    mirror.run("--token", own.people[0].token, code=1)
    expected = {games[0].id, games[1].id, own.id}
    assert rummy("verify").exit_code == 3
    done = rummy("verify", "--json", "--key", own.receipt["key"])
    assert done.exit_code == 0
    assert {json.loads(line)["game"] for line in done.stdout.splitlines()} == expected
    table = rummy("tabulate")
    assert table.exit_code == 0
    assert {row.split(",")[0] for row in table.stdout.splitlines()[1:]} == expected


def test_each_run_goes_on_from_where_the_last_was_killed(log, mirror, games):
    log.entries = filler(600)
    log.enter(*games)
    stops = ["/v1/log/tile/entries/001", *(f"/v1/games/{game.id}/export" for game in games[1:])]
    for path in stops:
        reached, killed = Event(), Event()
        log.answers = {path: lambda a=reached, b=killed: a.set() or (b.wait(60) and None)}
        with running([*RUMMY, "mirror", log.url, mirror.folder]):
            assert reached.wait(60)
        killed.set()
    log.answers = {}
    assert "holds 3 games, of which this run saved 1" in mirror.run().said


def test_a_mirror_does_not_wait_for_the_servers_code_to_load(log, mirror):
    command = [RUMMY[0], "-X", "importtime", *RUMMY[1:], "mirror", log.url, mirror.folder]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "rummy_proof" in imported and "rummy_events" not in imported


def test_a_full_disk(log, mirror, games):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    log.entries = filler(2000)
    log.enter(*games)
    command = [*RUMMY, "mirror", log.url, mirror.folder]
    done = subprocess.run(command, preexec_fn=limit_files, capture_output=True, check=False)
    assert (done.returncode, b"Cannot use" in done.stdout) == (2, True), done
    assert "holds 3 games" in mirror.run().said
