"""A lying operator before the first deal. It must never learn the entropy."""

import json

import pytest

from rummy_client import BadReply, CheckFailed, ClientError, NotProvable, TooNew, Unreachable
from tests.support.api import Caller
from tests.support.clients import codes, duel, failure, resign, saved
from tests.support.exports import resealed
from tests.support.lying_proxy import follow_with, of_type, problem
from tests.support.signing import Pen

PEN = Pen("the operator")


def in_setup(**changes):
    return lambda events: events[0]["data"].update(changes)


def in_seat(number, **changes):
    def lie(events):
        for event in of_type(events, "seat_taken"):
            if event["data"]["seat"] == number:
                event["data"].update(changes)

    return lie


def once_full(kind, **data):
    return lambda events: len(events) == 3 and follow_with(events, kind, **data)


def another_game(events):
    for event in events:
        event["game"] = "another"


def assert_nothing_was_revealed(liar, victim):
    assert not liar.has_heard(saved(victim.folder)["entropy"]) and not liar.has_heard("/commands")


def test_a_dispute_from_the_lobby_gives_away_no_secret(liar, victim):
    liar.on_events = in_setup(commitment="ab" * 32)
    failure(lambda: duel(victim).play(resign)).dispute()
    assert not liar.has_heard(
        json.loads((victim.folder / "player.json").read_text())["private_key"]
    )
    assert_nothing_was_revealed(liar, victim)


def test_events_of_another_game_get_no_entropy(liar, victim):
    def lie(path, body):
        if path.endswith("/events"):
            another_game(body["items"])
            body["items"] = resealed(body["items"])["events"]

    liar.on_reply = lie
    assert "belongs to game another" in str(failure(lambda: duel(victim).play(resign)))
    assert_nothing_was_revealed(liar, victim)


@pytest.mark.parametrize(
    ("truth", "shown"),
    [
        ({"practice": {"decks": [["AS"]]}}, {"practice": None}),
        ({"turn_seconds": 1}, {"turn_seconds": 120}),
        ({"hints": True}, {"hints": False}),
    ],
)
def test_a_guest_is_held_to_no_table_but_the_one_shown(truth, shown, liar, victim, server):
    host = Caller(server.url).new_player()
    view = host.sit(host.create("gin", **truth)).ok
    liar.on_reply = lambda path, body: body.update(shown)
    failed = failure(lambda: victim.join(view["id"], view["invite"]).play(resign))
    assert codes(failed) == ["wrong_setup"]
    assert_nothing_was_revealed(liar, victim)


def test_a_lobby_that_forks_gets_no_entropy(liar, victim, sign_up):
    seat = victim.create("basic", seats=3)
    sign_up("Bob").join(seat.game_id, seat.invite)
    seat.wait_for_turn(timeout=0)
    seat.close()
    sign_up("Cy").join(seat.game_id, seat.invite)
    liar.on_events = in_seat(1, key=PEN.key)
    (seat,) = victim.resume()
    assert codes(failure(lambda: seat.play(resign))) == ["broken_chain"]
    assert_nothing_was_revealed(liar, victim)


def test_entropy_is_not_signed_onto_a_second_history_even_if_the_copy_is_lost(
    liar, victim, sign_up
):
    seat = victim.create("gin")
    sign_up("Bob").join(seat.game_id, seat.invite)
    victim.api.patience = 0
    liar.on_request = lambda path, body: path.endswith("/commands") and problem(503, "busy")
    with pytest.raises(Unreachable), seat:
        seat.play(resign)
    (seat.folder / "game.json").unlink()
    (seat.folder / "receipts.json").unlink()
    liar.heard, liar.on_events = [], in_seat(1, key=PEN.key)
    failed = failure(lambda: victim.open(seat.game_id).play(resign))
    assert "another history" in str(failed)
    assert_nothing_was_revealed(liar, victim)


def test_a_failure_outlasts_a_restart_and_a_better_story(liar, victim):
    liar.on_events = in_seat(0, key=PEN.key)
    first = failure(lambda: duel(victim))
    liar.on_events = lambda events: None
    with pytest.raises(CheckFailed) as again:
        victim.join(saved(victim.folder)["game"]).play(resign)
    assert again.value.findings == first.findings and victim.resume() == []
    assert_nothing_was_revealed(liar, victim)


def test_an_id_that_is_given_twice_does_not_use_the_entropy_twice(liar, victim):
    seat = duel(victim)
    seat.play(resign)
    before = saved(victim.folder)
    liar.on_reply = lambda path, body: body.update(id=seat.game_id)
    with pytest.raises(BadReply, match="an earlier one"):
        duel(victim)
    assert saved(victim.folder) == before


@pytest.mark.parametrize(
    ("shown", "error"),
    [
        ({"format": 1}, NotProvable),
        ({"format": 3, "seats": "reshaped"}, TooNew),
        ({"revision": 99}, TooNew),
        ({"options": {"trumps": 2}}, TooNew),
        ({"id": "../../escaped"}, BadReply),
        ({"invite": "\x1b[2J"}, BadReply),
    ],
)
def test_a_table_that_cannot_be_checked_is_not_sat_at(shown, error, liar, victim):
    liar.on_reply = lambda path, body: body.update(shown)
    with pytest.raises(error):
        duel(victim)
    assert not liar.has_heard("/seats") and not (victim.folder / "games").exists()


@pytest.mark.parametrize(
    "newer",
    [in_setup(format=3), in_setup(revision=99), in_setup(stakes=5), once_full("seat_reserved")],
)
def test_a_newer_record_is_no_accusation_and_waits_for_a_newer_client(newer, liar, victim):
    liar.on_events = newer
    with pytest.raises(TooNew, match="newer client"):
        duel(victim).play(resign)
    assert len(victim.resume()) == 1
    assert_nothing_was_revealed(liar, victim)


def test_a_view_in_play_is_held_to_the_seats_at_the_deal(liar, victim):
    def as_at_first(path, body):
        body["receipt"]["seq"], body["seats"][1]["bot"] = 1, None

    (seat := duel(victim)).wait_for_start()
    liar.on_reply = as_at_first
    with pytest.raises(CheckFailed, match="the record has the easy bot"):
        seat.wire_view()


def test_the_servers_text_cannot_steer_a_terminal(liar, victim):
    seat, nasty = duel(victim), "\x1b[2J\u202e\x9b"
    liar.on_reply = lambda path, body: body["seats"][0].update(name=nasty)
    assert seat.wire_view().seats[0].name == r"\x1b[2J\u202e\x9b"
    liar.on_request = lambda path, body: problem(403, nasty, nasty)
    with pytest.raises(ClientError) as raised:
        seat.play(resign)
    assert f"{raised.value}{raised.value.code}{raised.value.detail}".isprintable()
