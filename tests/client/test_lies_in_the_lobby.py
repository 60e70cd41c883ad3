"""A lying operator before the first deal. It must never learn the entropy."""

import json

import pytest

from rummy_client import BadReply, CheckFailed, ClientError, NotProvable, TooNew, Unreachable
from tests.support.api import Caller
from tests.support.clients import codes, duel, failure, resign, saved
from tests.support.exports import resealed
from tests.support.liar import follow_with, of_type, problem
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


def a_deal_at_once(events):
    turn = {"turn": 0, "phase": "draw", "to_act": [0]}
    deal = {"hand": 1, "dealer": 1, "upcard": "AS", "card_counts": [1, 1], "stock_count": 49}
    once_full("hand_dealt", **deal, next=turn)(events)
    events[-1].update(last=3, private={"cards": ["KS"]})


LIES = {
    "format 1": (in_setup(format=1), "wrong_setup"),
    "another commitment": (in_setup(commitment="ab" * 32), "wrong_setup"),
    "another host": (in_setup(host="f" * 16), "wrong_setup"),
    "a billion seats": (in_setup(seats=10**9), "illegal_move"),
    "no commitment": (lambda events: events[0]["data"].pop("commitment"), "malformed"),
    "another game's id": (another_game, "bad_receipt"),
    "a swapped key": (in_seat(0, key=PEN.key), "wrong_seat"),
    "a swapped seal": (in_seat(0, seal="ab" * 32), "wrong_seat"),
    "the seal dropped": (in_seat(0, key="", seal=""), "wrong_deal"),
    "a bot with entropy": (in_seat(1, entropy="c0ffee"), "illegal_move"),
    "a person for the bot": (in_seat(1, bot=None, player="f" * 16), "wrong_setup"),
    "a deal without the reveal": (a_deal_at_once, "wrong_deal"),
    "leaving in our name": (once_full("game_cancelled", by="player", withheld=[0]), "not_my_move"),
    "a move before the deal": (once_full("resigned", seat=1, by="bot"), "illegal_move"),
}


def assert_nothing_was_revealed(liar, victim):
    assert not liar.has_heard(saved(victim.folder)["entropy"]) and not liar.has_heard("/commands")


@pytest.mark.parametrize(("lie", "code"), LIES.values(), ids=LIES)
def test_a_false_lobby_gets_no_entropy(lie, code, liar, victim):
    liar.on_events = lie
    assert codes(failure(lambda: duel(victim).play(resign))) == [code]
    assert_nothing_was_revealed(liar, victim)


@pytest.mark.parametrize(
    "change",
    [
        {"practice": {"decks": [["AS", "KC"]]}},
        {"bots": ["hard"]},
        {"turn_seconds": 1},
        {"visibility": "public"},
        {"options": {"hands": 2}},
        {"seats": 3, "bots": ["easy", "easy"]},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_table_that_was_not_asked_for_gets_no_entropy(change, liar, victim):
    liar.on_request = lambda path, body: body.update(change) if path == "/v1/games" else None
    liar.on_reply = lambda path, body: body.update(practice=None)
    failed = failure(lambda: duel(victim).play(resign))
    dispute = failed.dispute()
    assert codes(failed) == ["wrong_setup"]
    assert dispute["evidence"]["findings"] == [str(failed.findings[0])]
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


def test_a_bot_that_the_host_did_not_seat_gets_no_entropy(liar, victim, server):
    seat = victim.create("gin")
    Caller(server.url, victim.api.token).sit(f"/v1/games/{seat.game_id}", bot="hard")
    assert codes(failure(lambda: seat.play(resign))) == ["wrong_setup"]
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


def test_the_servers_text_cannot_steer_a_terminal(liar, victim):
    seat, nasty = duel(victim), "\x1b[2J\u202e\x9b"
    liar.on_reply = lambda path, body: body["seats"][0].update(name=nasty)
    assert seat.wire_view().seats[0].name == r"\x1b[2J\u202e\x9b"
    liar.on_request = lambda path, body: problem(403, nasty, nasty)
    with pytest.raises(ClientError) as raised:
        seat.play(resign)
    assert f"{raised.value}{raised.value.code}{raised.value.detail}".isprintable()
