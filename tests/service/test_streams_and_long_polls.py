"""Long polls and streams, on real API processes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rummy_events.store.redis.connection import connect
from rummy_proof import times
from tests.support.api import Caller, seat_people
from tests.support.servers import Server, eventually
from tests.support.signing import Pen
from tests.support.streams import Stream


@pytest.fixture
def follow(server):
    opened = []

    def open_stream(game, who=None, query="", **headers):
        opened.append(Stream(server.url, f"{game}/stream{query}", who and who.token, **headers))
        return opened[-1]

    yield open_stream
    for stream in opened:
        stream.close()


@pytest.fixture
def table(server):
    return seat_people(Caller(server.url), 2)


def test_a_stream_gives_each_seat_its_own_events_and_closes_at_the_end(table, follow):
    game, people = table
    streams = [follow(game, person) for person in people]
    assert streams[0].reply.getheader("Content-Type").startswith("text/event-stream")
    people[0].command(game, "draw_stock")
    people[1].command(game, "resign")
    assert [list(stream) for stream in streams] == [person.events(game) for person in people]
    assert follow(game, people[0], "?after=8").reply.status == 204


def up_to_a_view(stream):
    """The types of the events that come first, and the view."""
    types = []
    for message in stream:
        if "you" in message:
            return types, message
        types.append(message["type"])
    return types, None


def test_a_view_comes_at_the_start_with_the_turn_and_at_the_end(server, follow):
    game, people = seat_people(anyone := Caller(server.url), 3, visibility="public")
    turn = people[0].view(game)["turn"]
    first, second, third = (people[(turn + step) % 3] for step in range(3))
    seen = {"Last-Event-ID": str(first.view(game)["seq"])}
    streams = {who: follow(game, who, "?views=true", **seen) for who in (*people, anyone)}
    for who, stream in streams.items():
        assert up_to_a_view(stream) == ([], who.view(game))
    drawn = first.command(game, "draw_stock").ok["view"]
    assert first.command(game, "discard", card=drawn["you"]["cards"][0]).ok
    assert up_to_a_view(streams[second]) == (["stock_drawn", "discarded"], second.view(game))
    assert first.command(game, "resign").ok and third.command(game, "resign").ok
    for who in (first, anyone):
        types, view = up_to_a_view(streams[who])
        assert (types[-1], view) == ("game_ended", who.view(game))
    assert up_to_a_view(streams[third])[1] is None


def test_a_view_comes_when_a_reveal_is_due_and_follows_missed_events(server, follow):
    ada, bob = (Caller(server.url).new_player() for _ in range(2))
    game, pen = ada.create("basic", seats=2, visibility="public"), Pen(0)
    assert ada.sit(game, key=pen.key, seal=pen.seal(game.rpartition("/")[2])).ok
    stream = follow(game, ada, "?views=true")
    assert up_to_a_view(stream) == (["game_created", "seat_taken"], ada.view(game))
    assert bob.sit(game).ok and up_to_a_view(stream)[1]["to_reveal"] == [0]


def test_last_event_id_outranks_after(table, follow):
    game, (person, _) = table
    assert next(follow(game, person, "?after=1"))["seq"] == 2
    assert next(follow(game, person, "?after=1", **{"Last-Event-ID": "3"}))["seq"] == 4
    assert person.get(f"{game}/stream", headers={"Last-Event-ID": "x"}).status == 422


def test_a_ticket_opens_one_games_stream_and_nothing_else(server, table, follow):
    game, (person, _) = table
    ticket, anyone = person.post(f"{game}/tickets").ok["ticket"], Caller(server.url)
    assert "private" in next(follow(game, None, f"?ticket={ticket}&after=3"))
    assert anyone.get(f"{person.create()}/stream?ticket={ticket}").status == 401
    assert anyone.get(f"{game}?ticket={ticket}").status == 404
    assert Caller(server.url, ticket).command(game, "resign").status == 401
    assert anyone.get(f"{game}/stream?ticket={person.token}").status == 401
    redis = connect(f"unix://{server.data}/redis.sock")
    assert all(0 < redis.ttl(key) <= 120 for key in redis.keys("ticket:*"))


def test_a_replaced_token_loses_its_streams_and_tickets(server, table, follow):
    game, (person, _) = table
    ticket = person.post(f"{game}/tickets").ok["ticket"]
    stream = follow(game, person, "?after=4")
    Caller(server.url, person.post("/v1/players/me/token").ok["token"]).command(game, "draw_stock")
    assert list(stream) == [] and follow(game, None, f"?ticket={ticket}").reply.status == 401


def test_an_invited_onlooker_is_shut_out_when_the_game_starts(server, follow):
    host = Caller(server.url).new_player()
    game = host.create(bots=["easy"] * 3)
    stream = follow(game, None, f"?invite={host.view(game)['invite']}&after=3")
    assert next(stream)["seq"] == 4
    host.sit(game)
    assert list(stream) == []


@pytest.mark.parametrize("route", ["", "/events"])
def test_a_long_poll_answers_with_the_move_or_when_its_time_is_up(table, route):
    game, (mover, waiter) = table
    unchanged = waiter.get(f"{game}{route}?after=4").ok
    assert waiter.get(f"{game}{route}?after=4&wait=0.05").ok == unchanged
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(waiter.get, f"{game}{route}?after=4&wait=3600")
        mover.command(game, "draw_stock")
        assert poll.result().ok == waiter.get(f"{game}{route}?after=4").ok != unchanged


def test_many_streams_share_a_subscriber_that_survives_being_cut_off(server, table, follow):
    game, (mover, _) = table
    redis = connect(f"unix://{server.data}/redis.sock")
    streams = [follow(game, mover, "?after=4") for _ in range(200)]
    assert 1 <= eventually(lambda: redis.pubsub_numsub("games")[0][1]) <= 2
    redis.client_kill_filter(_type="pubsub")
    assert mover.command(game, "draw_stock").status == 200
    assert {next(stream)["seq"] for stream in streams} == {5}


@pytest.mark.slow
def test_closed_streams_do_not_count_against_a_caller(tmp_path):
    with Server(tmp_path, WEB_CONCURRENCY="1") as server:
        ada = Caller(server.url).new_player()
        game = ada.create()
        for _ in range(120):
            stream = Stream(server.url, f"{game}/stream?after=1", ada.token)
            assert stream.reply.readline() == b"retry: 1000\n"
            stream.close()


def test_a_quiet_stream_is_kept_alive(monkeypatch, client, ada):
    monkeypatch.setattr("rummy_service.actions.follower.KEEP_ALIVE_SECONDS", 0.01)
    messages = client.get(f"{ada.create(visibility='public')}/stream?after=1").response
    assert [next(messages), next(messages)] == [b"retry: 1000\n\n", b": keep-alive\n\n"]
    messages.close()


@pytest.mark.slow
def test_shutdown_ends_streams_cleanly_and_the_turn_is_given_again_in_full(tmp_path):
    with Server(tmp_path) as server:
        game, (absent, other) = seat_people(Caller(server.url), 2, turn_seconds=3)
        deadline = absent.view(game)["deadline"]
        stream = Stream(server.url, f"{game}/stream?after=4", absent.token)
        server.stop()
        assert stream.reply.read() == b"retry: 1000\n\n"
        assert "timeout" not in server.log.read_text()
        eventually(lambda: times.now() > deadline)
        restarted = times.now()
        server.start()
        events = Stream(server.url, f"{game}/stream?after=4", other.token)
        again, move = next(events), next(events)
        assert again["type"] == "clock_restarted" and again["data"]["since"] > restarted
        assert move["data"]["by"] == "clock" and move["at"] >= times.later(
            again["data"]["since"], 3
        )
