"""A seat waits on the game's stream, and plays on whatever a proxy does to that."""

import json
import threading
from collections import Counter

import pytest

from rummy_client import Api, waiting
from rummy_game.commands import Resign
from tests.support.api import Caller
from tests.support.clients import codes, failure, idle
from tests.support.exports import receipt_for
from tests.support.lying_proxy import problem
from tests.support.servers import eventually
from tests.support.threads import in_background, results

pytestmark = pytest.mark.slow

VIEW_AT = b"event: view\ndata: %b\n\n"


def started(ada, bob):
    """Two seats at a table with no clock. Ada plays first."""
    first = ada.create("basic", seats=2, turn_seconds=None, practice={"dealer": 1})
    second = bob.join(first.game_id, first.invite, practice=True)
    for seat in (first, second, first):
        seat.catch_up()
    return first, second


def take_turns(seats, turns):
    def play(seat):
        for _ in range(2 * turns):
            assert seat.send(idle(seat.wait_for_turn()))

    results([in_background(play, seat) for seat in seats])


def stream_of(seat):
    return seat._verifier.waiter._stream


def is_listening(seat):
    return (stream := stream_of(seat)) and "view" in stream.names


@pytest.fixture
def requests(monkeypatch):
    """How often each route was called. No stream is checked for its silence meanwhile."""
    made, once, stream = Counter(), Api._try, Api.stream

    def counted(call, path_at):
        def count(*words, **more):
            made.update([words[path_at].partition("?")[0].rpartition("/")[2]])
            return call(*words, **more)

        return count

    monkeypatch.setattr(Api, "_try", counted(once, 2))
    monkeypatch.setattr(Api, "stream", counted(stream, 1))
    monkeypatch.setattr(waiting, "_FIRST_SILENCE", 100)
    return made


def test_a_move_takes_one_request(sign_up, requests):
    seats = started(sign_up(), sign_up("Bob"))
    take_turns(seats, 2)
    eventually(lambda: all(map(is_listening, seats)))
    assert requests["stream"] == 2
    requests.clear()
    take_turns(seats, 6)
    assert seats[0].wait_for_turn() and seats[0].send(Resign())
    assert [seat.play(idle).report.verdict for seat in seats] == ["sound", "sound"]
    assert requests == {"commands": 25}


def test_closing_a_seat_ends_its_stream(sign_up):
    seats, before = started(sign_up(), sign_up("Bob")), set(threading.enumerate())
    take_turns(seats, 1)
    eventually(lambda: is_listening(seats[1]))
    readers = [x for x in set(threading.enumerate()) - before if x.name == "rummy stream"]
    for seat in seats:
        seat.close()
    assert readers and eventually(lambda: not any(each.is_alive() for each in readers))


@pytest.mark.parametrize(
    "answer",
    [None, problem(429, "rate_limited"), (200, b"<html>", {}), (200, b'data: {"seq', {})],
    ids=["buffered", "refused", "replaced", "cut"],
)
def test_a_stream_that_does_not_come_through_stalls_nothing(answer, liar, victim, sign_up):
    liar.on_request = lambda path, body: path.endswith("/stream") and answer
    seats = started(sign_up(), victim)
    take_turns(seats, 2)
    assert eventually(lambda: liar.has_heard("/stream?views=true"))
    seats[0].wait_for_turn()
    seats[0].send(Resign())
    assert [seat.play(idle).report.verdict for seat in seats] == ["sound", "sound"]


class Scripted:
    """The body of a stream, which gives only what a test puts in it."""

    status = 200

    def __init__(self):
        self.pieces, self.is_closed = [], False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def read1(self, _):
        eventually(lambda: self.pieces or self.is_closed, 300)
        return self.pieces.pop(0) if self.pieces else b""

    def shutdown(self):
        self.is_closed = True


@pytest.fixture
def scene(sign_up, server, monkeypatch):
    """Bob relies on a scripted stream, and has yet to hear of Ada's draw and discard."""
    bob, body = sign_up("Bob"), Scripted()
    ada, seat = started(sign_up(), bob)
    monkeypatch.setattr(bob.api, "stream", lambda *_, **__: body)
    caller, game = Caller(server.url, bob.api.token), f"/v1/games/{seat.game_id}"
    body.pieces.append(VIEW_AT % json.dumps(caller.view(game)).encode())
    seat._verifier.waiter._open()
    eventually(lambda: is_listening(seat))
    known = len(caller.events(game))
    take_turns([ada], 1)
    yield seat, body, caller.events(game)[known:], caller.view(game)
    seat.close()


def sent(events, view):
    messages = [b"id: %d\ndata: %b\n\n" % (x["seq"], json.dumps(x).encode()) for x in events]
    return b"".join(messages) + VIEW_AT % json.dumps(view).encode()


def test_messages_may_come_in_any_pieces(scene, requests):
    seat, body, events, view = scene
    seat._verifier.waiter._longest_silence = 100
    text = (b": keep-alive\n\n" + sent(events, view)).replace(b"\n", b"\r\n")
    body.pieces += [text[at : at + 7] for at in range(0, len(text), 7)]
    assert seat.wait_for_turn() and not requests


def test_a_stream_that_falls_silent_is_given_up(scene):
    seat, body, *_ = scene
    seat._verifier.waiter._longest_silence = 0.05
    assert seat.wait_for_turn() and body.is_closed


def test_a_stream_that_skips_an_event_accuses_nobody(scene):
    seat, body, events, view = scene
    body.pieces.append(sent(events[1:], view))
    assert seat.wait_for_turn() and body.is_closed


@pytest.mark.parametrize("code", ["broken_chain", "bad_receipt", "contradicted_receipt"])
def test_a_lie_on_the_stream_fails(code, scene, server):
    seat, body, events, view = scene
    seat._verifier.waiter._longest_silence = 100
    if code == "broken_chain":
        events[-1]["prev"] = "ab" * 32
    elif code == "bad_receipt":
        view["receipt"]["signature"] = "ab" * 64
    else:
        key = (server.data / "signing-key").read_text().strip()
        view["receipt"] = receipt_for({**events[-1], "hash": "ab" * 32}, key)
    body.pieces.append(sent(events, view))
    assert codes(failure(seat.wait_for_turn)) == [code]
