"""Erasing players, their names and apps, and finding or stopping those who abuse the server."""

import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import select

from rummy_events.erasure import Eraser
from rummy_events.store.archive.tables import COPIES
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_service.access.limits import INVITATIONS
from tests.conftest import OPERATOR_TOKEN
from tests.service.test_recovery import recover, set_recovery
from tests.support.api import Caller
from tests.support.exports import report_on
from tests.support.servers import Server, eventually

MARK = "Zq7xW"
"""Every text that the erased player writes holds this."""


def table_of(host, guest, **more):
    asked = {"ruleset": "gin", "players": [host.id, guest.id], "turn_seconds": None, **more}
    return host.post("/v1/games", asked).headers["Location"]


def playing(host, guest, **more):
    host.sit(game := table_of(host, guest, **more))
    guest.sit(game)
    return game


def leave_traces(ada, bob):
    """Returns a finished game with a dispute and a rematch, and a game in play."""
    ada.post("/v1/players/me/tokens", {"label": f"{MARK} phone"})
    over = playing(ada, bob, name=f"{MARK} Friday", series=f"{MARK} Winter", rated=True)
    bob.command(over, "resign")
    evidence = {"findings": [f"{MARK} found"], "kept": {"note": MARK}}
    ada.post(f"{over}/disputes", {"hand": 1, "claim": f"{MARK} claims", "evidence": evidence})
    bob.post(f"{over}/disputes", {"hand": 1, "claim": "Bob's own."})
    rematch = f"/v1/games/{bob.post(f'{over}/rematch').ok['id']}"
    return over, rematch, playing(ada, bob, name=f"{MARK} live")


def all_that_is_shown(operator, games):
    paths = ["/v1/games", "/v1/disputes", "/v1/players", "/v1/leaderboard?ruleset=gin"]
    paths += [game + end for game in games for end in ("", "/events", "/disputes", "/export")]
    replies = [operator.get(path) for path in paths]
    assert {each.status for each in replies} == {200}
    return "".join(each.text for each in replies)


@pytest.mark.parametrize("is_archived", [False, True])
def test_an_erased_player_leaves_every_game_and_no_reply_has_their_text(travel, is_archived):
    operator, services = travel.operator, travel.anyone.server.extensions["rummy"]
    ada, bob = travel.anyone.new_player(f"{MARK} Ada"), travel.anyone.new_player("Bob")
    over, rematch, live = leave_traces(ada, bob)
    code, invited, bobs = set_recovery(ada), table_of(bob, ada), playing(bob, ada, name="Bob's")
    if is_archived:
        travel.archive_quiet_games()
    games = [over, rematch, live, invited, bobs]
    assert MARK in all_that_is_shown(operator, games)

    assert ada.delete("/v1/players/me").ok == {"id": ada.id, "name": None}
    assert MARK not in all_that_is_shown(operator, games)
    assert [bob.view(x)["status"] for x in games[1:]] == [
        "cancelled",
        "finished",
        "waiting",
        "finished",
    ]
    assert bob.view(bobs)["name"] == "Bob's" and not bob.view(invited)["seats"][1]["reserved_for"]
    assert [x["claim"] for x in bob.all_of(f"{over}/disputes")] == ["", "Bob's own."]
    assert {report_on(bob.view(f"{x}/export")).verdict for x in (over, live)} == {"sound"}
    assert ada.get("/v1/players/me").status == 401 and recover(ada, code).status == 404
    assert operator.post(f"/v1/players/{ada.id}/tokens").status == 404
    assert operator.delete(f"/v1/players/{ada.id}").status == 200

    travel.archive_quiet_games()
    assert [x["player"] for x in bob.all_of("/v1/leaderboard?ruleset=gin")] == [bob.id]
    assert not any(MARK.encode() in services.redis.dump(key) for key in services.redis.scan_iter())
    assert not services.redis.keys(keys.RECOVERY.pattern)


def test_the_archivist_finishes_an_erasure_that_was_cut_short(travel, monkeypatch):
    services = travel.anyone.server.extensions["rummy"]
    ada, bob = travel.anyone.new_player(f"{MARK} Ada"), travel.anyone.new_player("Bob")
    games = leave_traces(ada, bob)

    def fail(_):
        raise ArchiveUnavailable("down")

    monkeypatch.setattr(services.eraser, "erase", fail)
    assert ada.delete("/v1/players/me").status == 503
    # Bob's own erasure got no further than the schedule.
    services.eraser.expect(bob.id)
    travel.wait(10)
    for _ in range(2):
        Eraser(services).finish_due()
    assert MARK not in all_that_is_shown(travel.operator, games)
    assert bob.view("/v1/players/me")["name"] == "Bob"


def test_an_erased_label_leaves_the_old_copy_of_a_game_that_is_back_in_play(travel):
    services = travel.anyone.server.extensions["rummy"]
    ada, bob = (travel.anyone.new_player() for _ in range(2))
    game = playing(ada, bob, name=MARK, practice={"dealer": 1})
    travel.archive_quiet_games()
    ada.command(game, "pass")
    ada.send("PATCH", game, {"name": None})
    travel.wait(2)
    travel.run_the_archivist()
    (copy,) = services.database.rows(select(COPIES))
    assert services.redis.exists(keys.EVENTS(copy.game))
    assert MARK.encode() not in zlib.decompress(copy.papers)


def test_only_the_player_their_app_or_the_operator_may_erase(ada, bob, operator):
    app, other_app = operator.new_app(), operator.new_app()
    user = app.player("one")
    assert bob.delete(f"/v1/players/{ada.id}").problem == (403, "forbidden")
    assert bob.delete(f"/v1/players/{ada.id}/name").problem == (403, "forbidden")
    assert [other_app.delete(f"/v1/players/{x.id}").status for x in (ada, user)] == [404, 404]
    assert app.delete(f"/v1/players/{user.id}").ok and user.get("/v1/players/me").status == 401
    assert operator.delete(f"/v1/players/{bob.id}/name").ok == {"id": bob.id, "name": None}
    operator.send("PUT", f"/v1/players/{ada.id}/suspension")
    assert ada.send("PATCH", "/v1/players/me", {"name": "x"}).status == 403
    assert ada.delete("/v1/players/me/name").ok and ada.delete("/v1/players/me").ok


def test_an_apps_erased_user_gets_a_new_player_unless_they_are_suspended(operator):
    app, users = operator.new_app(), "/v1/apps/me/players"
    one, two, _ = (app.player(name) for name in ("a@b", "b", "c"))
    listed = app.all_of(f"{users}?limit=2")
    assert sorted(x["external_id"] for x in listed) == ["a@b", "b", "c"]
    assert app.view(f"{users}/a@b") in listed and app.view(f"{users}/a@b")["id"] == one.id
    assert app.delete(f"{users}/a@b").ok and app.get(f"{users}/a@b").status == 404
    assert app.player("a@b").id != one.id

    operator.send("PUT", f"/v1/players/{two.id}/suspension")
    two.delete("/v1/players/me")
    assert app.send("PUT", f"{users}/b", {"name": "New"}).problem == (403, "forbidden")
    operator.delete(f"/v1/players/{two.id}/suspension")
    assert app.player("b").id != two.id and len(app.all_of(users)) == 3


def test_a_deleted_app_loses_its_token_and_its_players_stay(operator):
    user = (app := operator.new_app()).player("one")
    for _ in range(2):
        assert app.id not in [x["id"] for x in operator.delete(f"/v1/apps/{app.id}").ok["items"]]
    assert app.get("/v1/feed").status == 401 and user.create()
    assert operator.post(f"/v1/apps/{app.id}/token").status == 404
    assert operator.delete(f"/v1/apps/{user.id}").status == 404


def test_the_operator_finds_players_by_any_part_of_a_name(travel):
    names = ["Zoë Smith", "ZOE", "𝐙𝐨𝐞 bold", "Bob"]
    zoe, *_, bob = map(travel.anyone.new_player, names)
    operator = travel.operator
    operator.new_app()
    operator.send("PUT", f"/v1/players/{zoe.id}/suspension")

    def found(query):
        return sorted(each["name"] for each in operator.all_of(f"/v1/players?limit=2&{query}"))

    assert found("name=+zoe+") == sorted(names[:3]) and found("name=&suspended=") == sorted(names)
    assert found("suspended=true") == names[:1] and found("name=smith&suspended=false") == []
    assert bob.get("/v1/players").problem == (403, "forbidden")


def test_a_host_has_three_invitations_open_to_one_player_at_most(guarded):
    ada, bob, cy = (guarded.new_player() for _ in range(3))
    asked = {"ruleset": "gin", "players": [None, bob.id]}
    with ThreadPoolExecutor(6) as threads:
        replies = list(threads.map(lambda n: ada.post("/v1/games", asked, key=str(n)), range(6)))
    made = {n: each.json["id"] for n, each in enumerate(replies) if each.status == 201}
    assert sorted(each.status for each in replies) == [201] * INVITATIONS + [409] * 3
    key, game = made.popitem()
    assert ada.post("/v1/games", asked, key=str(key)).ok["id"] == game
    assert cy.post("/v1/games", asked).status == 201
    bob.sit(f"/v1/games/{game}")
    assert ada.post("/v1/games", asked).status == 201


def test_a_rematch_is_no_way_round_the_quota_of_invitations(guarded):
    ada, bob = (guarded.new_player() for _ in range(2))
    games = []
    for _ in range(INVITATIONS + 1):
        ada.sit(game := table_of(ada, bob))
        ada.delete(game)
        games.append(game)
    assert [ada.post(f"{x}/rematch").status for x in games] == [200] * INVITATIONS + [409]


def test_there_is_no_rematch_with_an_erased_player(ada, bob):
    game = playing(ada, bob)
    ada.delete("/v1/players/me")
    assert bob.post(f"{game}/rematch").problem == (403, "forbidden")


def test_an_app_does_not_undo_the_erasure_of_a_suspended_users_name(operator):
    user = (app := operator.new_app()).player("one")
    operator.send("PUT", f"/v1/players/{user.id}/suspension")
    operator.delete(f"/v1/players/{user.id}/name")
    for body in ({"name": "Rude"}, {}):
        assert app.send("PUT", "/v1/apps/me/players/one", body).ok["name"] is None


def test_erasing_nothing_calls_for_no_compaction(guarded):
    ada, redis = guarded.new_player(), guarded.server.extensions["rummy"].redis
    ada.send("PATCH", ada.create(), {"name": None})
    for _ in range(3):
        ada.delete("/v1/players/me/name")
    assert redis.get(keys.ERASURES()) == b"1"


@pytest.mark.slow
def test_serve_takes_erased_text_out_of_every_file_by_itself(tmp_path):
    environ = {"RUMMY_ARCHIVE_SECONDS": "1", "RUMMY_OPERATOR_TOKEN": OPERATOR_TOKEN}
    with Server(tmp_path, **environ) as server:
        ada, bob = map(Caller(server.url).new_player, (f"{MARK} Ada", "Bob"))
        over, *_ = leave_traces(ada, bob)
        redis = connect(f"unix://{server.data}/redis.sock")
        eventually(lambda: not redis.keys("dispute:*:events"))

        def files_with_it():
            files = [each for each in server.data.rglob("*") if each.is_file()]
            return {x.name for x in files if x.exists() and MARK.encode() in x.read_bytes()}

        assert len(files_with_it()) >= 2
        assert ada.delete("/v1/players/me").ok
        eventually(lambda: not files_with_it(), 90)
        with closing(sqlite3.connect(server.data / "archive.sqlite")) as db:
            packed = [zlib.decompress(each) for (each,) in db.execute("SELECT papers FROM copies")]
        assert packed and not any(MARK.encode() in each for each in packed)
        assert not bob.done(bob.post("/v1/replays", {"game": over[10:]}))["report"]["findings"]
