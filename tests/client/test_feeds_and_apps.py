"""The Python client's feed, tokens and apps."""

import subprocess
import sys
from pathlib import Path

import pytest

from rummy_client import App, BadReply, Client, ClientError, Refused, Unreachable
from rummy_client import app as app_module
from tests.support.clients import duel, new_app, resign
from tests.support.lying_proxy import problem
from tests.support.servers import clean_environ


def test_a_notice_comes_again_until_it_has_been_handled(sign_up):
    games = [duel(sign_up()).game_id for _ in range(3)]
    feed = sign_up().feed(timeout=0)
    assert [next(feed).game, next(feed).game] == games[:2]
    feed.close()
    rest = list(sign_up().feed(timeout=0))
    assert [each.game for each in rest] == games[1:]
    assert {each.type for each in rest} == {"reveal_due"}
    sign_up().stop(games[0])
    assert [(x.type, x.game) for x in sign_up().feed(timeout=0)] == [("game_ended", games[0])]


def test_a_folders_feed_has_one_reader(sign_up):
    duel(sign_up())
    next(first := sign_up().feed())
    with pytest.raises(ClientError, match="being read"):
        next(sign_up().feed())
    first.close()
    assert next(sign_up().feed()).type == "reveal_due"


def test_a_newer_kind_of_notice_holds_up_no_other(liar, victim):
    duel(victim)
    liar.on_reply = lambda path, body: body["items"].insert(0, {"type": "nudged"})
    assert [each.type for each in victim.feed(timeout=0)] == ["reveal_due"]


def test_another_device_is_the_same_player_until_its_token_is_revoked(sign_up, server, tmp_path):
    ada = sign_up()
    made = ada.tokens.add("phone")
    phone = Client(server.url, "Ada", tmp_path / "phone", token=made.token)
    assert phone.player_id == ada.player_id and phone.public_key != ada.public_key
    assert [each.label for each in phone.tokens.all() if each.current] == ["phone"]
    with pytest.raises(ClientError, match="another player"):
        Client(server.url, "Bob", sign_up("Bob").folder, token=made.token)
    ada.tokens.revoke(made.id)
    with pytest.raises(Refused, match="unauthorized"):
        phone.tokens.all()


def test_a_replacement_of_the_token_that_was_cut_short_is_finished(liar, victim, sign_up):
    old, victim.api.patience = victim.api.token, 0
    liar.on_reply = lambda path, body: problem(503, "store_unavailable")
    with pytest.raises(Unreachable):
        victim.tokens.replace()
    liar.on_reply = lambda path, body: None
    again = sign_up("Victim", liar.url)
    assert again.api.token != old and len(again.tokens.all()) == 1


def test_an_app_goes_on_after_a_restart_with_more_games_than_it_keeps_open(
    server, sign_up, tmp_path, monkeypatch
):
    monkeypatch.setattr(app_module, "_OPEN_SEATS", 1)
    app, users = new_app(server, tmp_path / "app"), ["a/b c?", ".."]
    players = [app.player(each, "Somebody") for each in users]
    assert players[0].public_key != players[1].public_key
    app.host("gin", players, series="Winter")
    app.close()

    app, ended = App(server.url, app.api.token, app.folder), {}
    for notice in app.feed(timeout=10):
        if not (seat := app.seat_of(notice)):
            continue
        seat.play_turn(resign)
        if notice.type == "game_ended":
            ended[app.user_of(notice)] = seat.result().is_proved
        if len(ended) == 2:
            break
    assert ended == dict.fromkeys(users, True)
    assert app.player(users[0], "Renamed").public_key == players[0].public_key

    game = sign_up().create("gin", players=[players[0].player_id]).game_id
    invited = next(each for each in app.feed(timeout=10) if each.game == game)
    assert invited.type == "invited" and app.seat_of(invited) is None
    app.player_of(invited).join(game).close()
    assert app.seat_of(invited).view.seat == 0


def test_an_app_frees_a_seat_without_being_accused(server, tmp_path):
    app = new_app(server, tmp_path)
    ada, bob, cy = (app.player(name, name) for name in "abc")
    table = app.host("basic", [ada, None], bots=["easy"])
    app.free(table.id, 2)
    for guest in (bob, cy):
        guest.join(table.id, table.invite).close()
    for notice in app.feed(timeout=0):
        seat = app.seat_of(notice)
        seat.catch_up()
    assert seat.view.table.status == "playing"


def test_two_users_are_never_one_player(liar, server, tmp_path):
    app = App(liar.url, new_app(server, tmp_path / "made").api.token, tmp_path / "app")
    first = app.player("ada", "Ada")
    liar.on_reply = lambda path, body: body.update(id=first.player_id)
    with pytest.raises(BadReply, match="two users"):
        app.player("bob", "Bob")


def test_the_example_app_plays_its_games(server, tmp_path):
    done = subprocess.run(
        [sys.executable, Path(__file__).parents[2] / "examples" / "app.py", server.url],
        env=clean_environ(APP_TOKEN=new_app(server, tmp_path / "made").api.token),
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=100,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("Proved: True") == 3
