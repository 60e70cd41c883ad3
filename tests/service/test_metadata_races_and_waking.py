"""Names, shares, refusals and tokens: no write is lost in a race, or wakes an archived game."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count

import pytest

from rummy_events.store.redis import keys
from rummy_proof import times
from rummy_service.access.limits import SHARES
from tests.support.api import Caller, seat_people
from tests.support.long_games import store, stubborn_game

WHEREVER = pytest.mark.parametrize(
    "is_archived", [False, pytest.param(True, marks=pytest.mark.slow)]
)


@pytest.fixture
def services(travel):
    return travel.anyone.server.extensions["rummy"]


@pytest.fixture
def before_each_command(services, monkeypatch):
    """A list of functions, which are told of each command that this thread sends to Redis."""
    hooks, send, own = [], services.redis.execute_command, threading.get_ident()

    def execute(*labels, **options):
        for hook in hooks if threading.get_ident() == own else ():
            hook(labels)
        return send(*labels, **options)

    monkeypatch.setattr(services.redis, "execute_command", execute)
    return hooks


@pytest.fixture
def races(before_each_command):
    """Yields one race for each point between two of the first request's commands to Redis. In it,
    the whole of the second request comes at that point. A race returns both replies."""

    def each():
        point, is_reached = 0, True

        def race(first, second):
            nonlocal is_reached
            sent, begun = count(), []

            def interrupt(_):
                if next(sent) == point:
                    begun.append(pool.submit(second))
                    # It cannot finish if it needs a lock that the first holds.
                    wait(begun, timeout=0.3)

            with ThreadPoolExecutor(1) as pool:
                before_each_command.append(interrupt)
                reply = first()
                before_each_command.clear()
            is_reached = bool(begun)
            return reply, begun[0].result() if begun else second()

        while is_reached:
            yield race
            point += 1
        assert point > 2

    return each()


def in_redis(services, game):
    return bool(services.redis.exists(keys.EVENTS(game.rpartition("/")[2])))


def idle_game(travel, is_archived=True):
    game, people = seat_people(travel.anyone, 2, turn_seconds=None, name="Rude")
    if is_archived:
        travel.archive_quiet_games()
    return game, *people


@WHEREVER
def test_an_erased_name_and_a_new_series_both_stand(travel, races, is_archived):
    for race in races:
        game, ada, _ = idle_game(travel, is_archived)
        replies = race(
            lambda game=game, ada=ada: ada.send("PATCH", game, {"series": "Winter"}),
            lambda game=game: travel.operator.send("PATCH", game, {"name": None}),
        )
        assert [each.status for each in replies] == [200, 200]
        for shown in (ada.view(game), *ada.all_of("/v1/games")):
            assert (shown["name"], shown["series"]) == (None, "Winter")


def test_a_listing_that_is_written_late_does_not_bring_back_an_erased_name(
    travel, services, monkeypatch
):
    game, ada, _ = idle_game(travel, is_archived=False)
    update = services.game_index.put

    def overtaken(*listing):
        monkeypatch.setattr(services.game_index, "put", update)
        assert travel.operator.send("PATCH", game, {"name": None}).ok
        update(*listing)

    monkeypatch.setattr(services.game_index, "put", overtaken)
    assert ada.send("PATCH", game, {"series": "Winter"}).ok
    assert [(x["name"], x["series"]) for x in ada.all_of("/v1/games")] == [(None, "Winter")]


@pytest.mark.slow
@pytest.mark.parametrize("other", ["wakes first", "wakes meanwhile", "is archived meanwhile"])
def test_an_erased_name_stays_so_while_its_game_moves(travel, races, other):
    for race in races:
        game, ada, _ = idle_game(travel, is_archived=other != "is archived meanwhile")

        def erase(game=game):
            assert travel.operator.send("PATCH", game, {"name": None}).ok

        def draw(game=game, ada=ada):
            assert ada.command(game, "draw_stock").ok

        if other == "wakes first":
            race(draw, erase)
        else:
            race(erase, draw if other == "wakes meanwhile" else travel.archive_quiet_games)
        assert ada.view(game)["name"] is None
        assert ada.command(game, "resign").ok["view"]["name"] is None


@pytest.mark.slow
def test_two_shares_at_once_do_not_pass_the_quota(travel, races):
    game, ada, bob = idle_game(travel, is_archived=False)
    for _ in range(SHARES - 1):
        ada.post(f"{game}/shares")
    for race in races:
        replies = race(lambda: ada.post(f"{game}/shares"), lambda: bob.post(f"{game}/shares"))
        (made,) = (each.json for each in replies if each.status < 300)
        assert len(ada.delete(f"{game}/shares/{made['id']}").ok["items"]) == SHARES - 1


def test_a_stolen_token_adds_none_while_the_operator_revokes_it(travel, races):
    for race in races:
        thief = travel.anyone.new_player()
        _, reset = race(
            lambda thief=thief: thief.post("/v1/players/me/tokens", {}),
            lambda thief=thief: travel.operator.post(
                f"/v1/players/{thief.id}/tokens", {"revoke_others": True}
            ),
        )
        owner = Caller(thief.server, reset.ok["token"])
        assert [each["id"] for each in owner.all_of("/v1/players/me/tokens")] == [reset.ok["id"]]


def test_a_slow_repeat_of_signing_up_does_not_bring_back_an_erased_name(travel, races):
    for number, race in enumerate(races):

        def sign_up(key=f"a key that is long enough {number}"):
            return travel.anyone.post("/v1/players", {"name": "Ada"}, key=key)

        def sign_up_and_erase(sign_up=sign_up):
            ada = Caller(travel.anyone.server, sign_up().ok["token"])
            assert ada.delete("/v1/players/me/name").ok
            return ada

        assert race(sign_up, sign_up_and_erase)[1].view("/v1/players/me")["name"] is None


def test_only_a_new_event_wakes_an_archived_game(travel, services, make_app, quiet_url):
    game, ada, bob = idle_game(travel, is_archived=False)
    first = ada.command(game, "draw_stock", key="first").ok
    ada.command(game, "discard", card=first["view"]["you"]["cards"][0])
    # This process last saw the game when it was Bob's turn to draw.
    behind = Caller(make_app(quiet_url), bob.token)
    behind.view(game)
    bob.command(game, "discard", card=bob.command(game, "draw_stock").ok["view"]["you"]["cards"][0])
    travel.archive_quiet_games()

    assert ada.delete(f"{game}/shares/nosuch").ok["items"] == []
    kept, revoked = (ada.post(f"{game}/shares").ok["share"] for _ in range(2))
    assert ada.delete(f"{game}/shares/{revoked}").ok
    assert ada.send("PATCH", game, {"name": "Polite"}).ok["name"] == "Polite"
    assert behind.command(game, "draw_stock").problem == (409, "not_your_turn")
    assert ada.command(game, "draw_stock", key="first").ok["events"] == first["events"]
    assert not in_redis(services, game)

    assert ada.command(game, "draw_stock").ok["view"]["name"] == "Polite" and in_redis(
        services, game
    )
    assert [travel.anyone.get(f"{game}?share={x}").status for x in (kept, revoked)] == [200, 404]
    bob.command(game, "discard", card="AC")
    assert [each["code"] for each in bob.all_of(f"{game}/refusals")] == ["not_your_turn"] * 2
    assert ada.command(game, "draw_stock", key="first").ok["events"] == first["events"]
    lifetimes = {
        x.decode().split(":")[2]: services.redis.ttl(x) for x in services.redis.keys("game:*")
    }
    assert {name for name, left in lifetimes.items() if left > 0} - {"held"} == {"requests"}

    bob.command(game, "resign")
    travel.archive_quiet_games()
    rematch = ada.post(f"{game}/rematch").ok["id"]
    assert bob.post(f"{game}/rematch").ok["id"] == rematch and not in_redis(services, game)


@pytest.fixture
def long_and_archived(travel, services):
    people = [travel.anyone.new_player() for _ in range(2)]
    dealt = stubborn_game("pp", 2, [each.id for each in people])
    game = store(services.redis, [dealt])
    services.store.archivist_schedule.expect(dealt.game.id, 0, times.now())
    travel.archive_quiet_games()
    assert dealt.game.seq > 1000 and not in_redis(services, game)
    return game, people[dealt.to_act]


def test_a_long_game_comes_back_in_small_pieces(long_and_archived, before_each_command):
    (game, mover), sizes = long_and_archived, []
    before = mover.events(game)
    before_each_command.append(lambda labels: sizes.append(labels.count("XADD")))
    assert mover.command(game, "draw_stock").ok
    assert max(sizes) <= 100 and sum(sizes) >= len(before)
    assert mover.events(game)[:-1] == before


def test_a_game_that_loses_a_piece_on_its_way_back_stays_in_the_archive(
    long_and_archived, services, before_each_command
):
    (game, mover), pieces = long_and_archived, count()

    def lose_what_has_come(labels):
        if "XADD" in labels and next(pieces) == 5:
            services.redis.delete(*services.redis.keys(keys.UNARCHIVING.pattern))

    before_each_command.append(lose_what_has_come)
    assert mover.command(game, "draw_stock").problem == (503, "store_unavailable")
    assert not in_redis(services, game) and not services.redis.keys(keys.UNARCHIVING.pattern)
    assert mover.command(game, "draw_stock").ok
