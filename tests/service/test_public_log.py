"""What the public log holds, how it is served, and downloads in its order."""

import json
from base64 import b64decode, b64encode

import pytest

from rummy_events.log.tables import Row
from rummy_events.store.errors import ArchiveUnavailable
from rummy_proof.log.checkpoints import Note
from rummy_proof.log.tree import is_included
from rummy_service.cli.upkeep import _rebuild
from tests.support.databases import stores_on
from tests.support.exports import KEY
from tests.support.merkle import path_by_the_rfc, tile_by_the_spec
from tests.support.public_log import entry_for, fetched, read_log, resigned, rule
from tests.support.threads import in_background, results


@pytest.fixture
def quiet_url(either_url):
    return either_url


only_sqlite = pytest.mark.parametrize("either_url", ["sqlite"], indirect=True)


def downloaded(caller, query=""):
    lines = caller.get(f"/v1/exports?{query}").text.splitlines()
    return [json.loads(line)["receipt"]["game"] for line in lines]


def without_early_updates(services, monkeypatch):
    """As if each writer died just after its append."""
    monkeypatch.setattr(services.games, "update_early", lambda _: None)


def test_each_end_and_each_ruling_has_one_entry_whatever_is_repeated(travel):
    ada, operator = travel.anyone.new_player(), travel.operator
    assert read_log(ada)[1] == []
    ada.sit(ada.create("basic", seats=2, visibility="public"))
    public, private = resigned(ada), resigned(ada, visibility="private")
    cancelled = ada.delete(ada.create(visibility="public")).ok
    for view, kind, more in [
        (public, "void", {}),
        (private, "forfeit", {"seat": 1}),
        (public, "stands", {}),
        (public, "void", {"key": "once"}),
        (public, "void", {"key": "once"}),
    ]:
        assert rule(operator, view, kind, **more).status == 201
    due = [
        *map(entry_for, (public, private, cancelled)),
        entry_for(public, "void"),
        entry_for(private, "forfeit-1"),
        entry_for(public, "stands"),
        entry_for(public, "void"),
    ]
    origin, entries = read_log(ada)
    assert entries == due
    travel.archive_quiet_games()
    assert _rebuild(ada.server.extensions["rummy"])
    assert read_log(ada) == (origin, due)
    note = Note.read((reply := travel.anyone.get("/v1/log/checkpoint")).text)
    assert note.signer_among([KEY]) == KEY and origin.startswith("rummy/")
    assert reply.headers["Content-Type"] == "text/plain; charset=utf-8"


def test_tiles_and_proofs_are_those_of_the_standard_while_writers_race(travel, quiet_url):
    ada = travel.anyone.new_player()
    first = resigned(ada, visibility="private")
    rows = [Row(f"{number:016x}", 9, bytes(32), is_public=True) for number in range(520)]

    def enter(storage, step):
        for start in range(0, len(rows), step):
            storage.append(rows[start : start + step], 30)

    results([in_background(enter, stores_on(quiet_url).log.storage, step) for step in (50, 77)])
    last = resigned(ada)
    entries = [each.encode() for each in read_log(ada)[1]]
    assert len(set(entries)) == len(entries) == 522
    for path, tile in {
        "0/001": (0, 1, 256),
        "0/002.p/3": (0, 2, 3),
        "1/000.p/2": (1, 0, 2),
    }.items():
        assert fetched(ada, f"tile/{path}") == (200, b"".join(tile_by_the_spec(entries, *tile)))
    beyond = ["0/002", "0/002.p/11", "entries/003.p/1", "1/000.p/3", "2/000.p/1", "63/000"]
    for path in (*beyond, "0/2", "0/x000/001", "99/x999/x999/x999/x999/x999/999", "x/000"):
        assert ada.get(f"/v1/log/tile/{path}").problem == (404, "not_found"), path
    for index, view in ((0, first), (521, last)):
        log = ada.view(f"/v1/games/{view['id']}/export")["log"]
        path = [b64encode(each).decode() for each in path_by_the_rfc(index, entries)]
        assert (log["index"], log["proof"], entries[index]) == (
            index,
            path,
            entry_for(view).encode(),
        )
        _, size, root = Note.read(log["checkpoint"]).checkpoint
        assert is_included(entries[index], index, list(map(b64decode, path)), size, root)


@only_sqlite
@pytest.mark.parametrize("longest_short_list", [0, 20_000])
def test_a_resumed_download_finds_an_older_game_that_has_ended_since(
    travel, monkeypatch, longest_short_list
):
    monkeypatch.setattr("rummy_events.projections.log_order._SHORT", longest_short_list)
    ada, bob = travel.anyone.new_player(), travel.anyone.new_player()
    slow = ada.create("basic", seats=2, visibility="public", series="Winter")
    travel.wait(60)
    quick, since = resigned(ada)["id"], travel.now
    assert downloaded(ada, "player=me") == [quick]
    assert ada.get(f"/v1/exports?after={slow[-16:]}").problem == (422, "invalid_request")
    others = [resigned(bob, visibility=x)["id"] for x in ("public", "private", "private")]
    slow = ada.delete(slow).ok["id"]
    assert rule(travel.operator, {"id": quick}, "void").ok
    assert downloaded(ada, f"player=me&after={quick}") == downloaded(ada, "series=Winter") == [slow]
    assert downloaded(travel.anyone) == [quick, others[0], slow]
    assert downloaded(bob, f"after={others[0]}") == [*others[1:], slow]
    assert downloaded(bob, "status=finished") == [quick, *others]
    assert downloaded(ada, f"since={since}") == [quick, others[0]]


@only_sqlite
def test_an_end_whose_writer_died_is_entered_by_whoever_comes_first(travel, monkeypatch):
    monkeypatch.setattr("rummy_service.actions.log._CATCH_UP_SECONDS", 60)
    ada = travel.anyone.new_player()
    without_early_updates(ada.server.extensions["rummy"], monkeypatch)
    exported, in_bulk = resigned(ada), resigned(ada)
    assert read_log(ada)[1] == []
    reply = ada.get(f"/v1/games/{exported['id']}/export")
    assert reply.ok["log"]["index"] == 0 and "Retry-After" not in reply.headers
    assert downloaded(ada, "player=me") == [exported["id"], in_bulk["id"]]
    left = resigned(ada)
    travel.wait(2)
    travel.run_the_archivist()
    assert read_log(ada)[1] == list(map(entry_for, (exported, in_bulk, left)))


@only_sqlite
def test_an_export_gets_no_proof_of_another_entry_while_the_log_takes_a_new_id(travel, monkeypatch):
    ada, log = travel.anyone.new_player(), travel.anyone.server.extensions["rummy"].log
    log.storage.append([Row("lost", 9, bytes(32), is_public=True)])
    export = f"/v1/games/{resigned(ada)['id']}/export"
    resigned(ada)

    def then_renumber(game, position_of=log.position_of):
        position = position_of(game)
        log.start_again()
        log.enter_missing()
        return position

    with monkeypatch.context() as racing:
        racing.setattr(log, "position_of", then_renumber)
        assert "log" not in ada.view(export)
    assert ada.view(export)["log"]["index"] == 0


@only_sqlite
def test_games_end_and_are_exported_in_an_outage_and_are_entered_after_it(travel, monkeypatch):
    ada, bob = travel.anyone.new_player(), travel.anyone.new_player()
    game = ada.create("basic", seats=2, rated=True, visibility="public")
    assert ada.sit(game).ok and bob.sit(game).ok

    def fail(*_):
        raise ArchiveUnavailable("down")

    with monkeypatch.context() as down:
        down.setattr(ada.server.extensions["rummy"].database._backend, "transact", fail)
        view = ada.command(game, "resign").ok["view"]
        assert view["seats"][0]["rating_change"] is None
        export = ada.get(f"{game}/export")
        assert "log" not in export.ok and export.headers["Retry-After"]
        assert rule(travel.operator, view, "forfeit", seat=0).ok
        assert ada.view(game)["ruled"] == {"type": "forfeit", "seat": 0}
        assert ada.get("/v1/log/checkpoint").problem == (503, "store_unavailable")
    travel.wait(2)
    travel.run_the_archivist()
    assert read_log(ada)[1] == [entry_for(view), entry_for(view, "forfeit-0")]
    assert ada.view(game)["seats"][0]["rating_change"] == -73
