"""An app's secret, and listing, finding and erasing its users."""

import hmac
from contextlib import closing

import pytest

from rummy_client import App, ClientError, OtherDeviceNeeded, SignedOut, User
from tests.support.clients import duel, holds, new_app, resign
from tests.support.signing import Pen

SECRET = "thirty-two characters, with an \u00e9"


def test_keys_follow_from_the_secret_and_are_not_stored(server, tmp_path):
    app = new_app(server, tmp_path, secret=SECRET)
    seed = hmac.new(SECRET.encode(), b"rummy-app-key/1:zo\xc3\xab/1", "sha256").hexdigest()
    user = app.player("zo\u00eb/1", "Zoe")
    assert user.public_key == Pen("", seed).key and duel(user).play(resign).is_proved
    assert not holds(tmp_path, seed) and not holds(tmp_path, SECRET[:20])
    with pytest.raises(ClientError, match="cannot change"):
        user.sign_out_others()


@pytest.mark.parametrize("secret", ["", SECRET[1:]])
def test_a_short_secret_is_refused(secret, server, tmp_path):
    with pytest.raises(ValueError, match="at least 32 characters"):
        App(server.url, "token", tmp_path / "app", secret=secret)
    assert not (tmp_path / "app").exists()


def test_an_app_that_lost_its_folder_plays_on_from_its_feed(server, tmp_path):
    app = new_app(server, tmp_path / "lost", secret=SECRET)
    name = "Ada \U0001f469\u200d\U0001f4bb"
    duel(ada := app.player("ada", name)).wait_for_turn()
    app = App(server.url, app.api.token, tmp_path / "new", secret=SECRET)
    notice = next(each for each in app.feed(timeout=10) if each.type == "your_turn")
    assert app.user_of(notice) == "ada" and app.seat_of(notice).play(resign).is_proved
    assert ada.api.get("/v1/players/me")["name"] == name


@pytest.mark.parametrize("wrong", [None, SECRET.upper()])
def test_a_start_without_the_right_secret_loses_nothing(wrong, server, tmp_path):
    app = new_app(server, tmp_path, secret=SECRET)
    duel(app.player("ada", "Ada")).close()
    (seat,) = App(server.url, app.api.token, tmp_path, secret=wrong).player("ada", "Ada").resume()
    with seat, pytest.raises(OtherDeviceNeeded):
        seat.play(resign)
    assert [each.play(resign).is_proved for each in app.player("ada", "Ada").resume()] == [True]


def test_users_are_listed_found_and_erased(server, tmp_path):
    app = new_app(server, tmp_path)
    ada, bob = app.player("user/ada", "Ada"), app.player("user/bob", "Bob")
    users = [User("user/ada", ada.player_id, "Ada"), User("user/bob", bob.player_id, "Bob")]
    assert set(app.users()) == set(users)
    assert len(list(app.api.items("/v1/apps/me/players", limit=1))) == 2
    assert app.find_user("user/ada") == users[0] and app.find_user("nobody") is None
    app.host("gin", [ada, bob])

    for _ in range(2):
        app.erase_user("user/ada")
    assert app.users() == users[1:] and app.find_user("user/ada") is None
    assert not holds(tmp_path, "user/ada") and holds(tmp_path, "user/bob")
    with pytest.raises(SignedOut):
        ada.tokens.all()
    seats = {app.user_of(each): app.seat_of(each) for each in app.feed(timeout=0)}
    assert all((user is None) == (seat is None) for user, seat in seats.items())
    assert app.player("user/ada", "Ada").player_id != ada.player_id


def test_notices_name_the_user_and_a_hosts_name_nobody(server, tmp_path):
    app, user = new_app(server, tmp_path / "app"), "user-\u00e9"
    table = app.host("gin", [app.player(user, "Ada")], bots=["easy"])
    # The second reading is from the saved place, which holds no external id.
    for _ in range(2):
        with closing(app.feed(30)) as feed:
            assert (notice := next(feed)).external_id == user
    assert not holds(app.folder / "feed", "user-")
    elsewhere = App(server.url, app.api.token, tmp_path / "elsewhere")
    assert elsewhere.user_of(notice) == user and elsewhere.seat_of(notice) is None
    app.stop(table.id)
    own = next(each for each in app.feed(30) if each.player == table.host)
    assert (own.type, own.game, own.external_id) == ("game_ended", table.id, None)
    assert app.user_of(own) is app.player_of(own) is app.seat_of(own) is None
    app.erase_user(user)
    assert app.user_of(notice) is None
