import pytest

from rummy_events.store.redis.connection import connect
from rummy_proof import times
from tests.support.api import Caller, eager
from tests.support.databases import ledger_on
from tests.support.exports import found, report_on
from tests.support.histories import HISTORIES, thaw
from tests.support.signing import Pen, reveal, seat_signed, send

PEN = Pen("Ada")
DRAW = {"type": "draw_stock"}


@pytest.fixture
def full(anyone):
    return seat_signed(anyone, 2, options={"hands": 1}, practice={"dealer": 1})


@pytest.fixture
def started(full):
    game, seats = full
    for seat in seats:
        assert reveal(game, seat).ok
    return full


def test_a_signed_game_from_seal_to_proof(anyone):
    game, seats = seat_signed(anyone, 2, bots=["hard"], options={"hands": 1})
    views = [person.view(game) for person, _ in seats]
    assert (views[0]["status"], views[0]["to_reveal"]) == ("waiting", [0, 1])
    assert [each["key"] for each in views[0]["seats"]] == [seats[0][1].key, seats[1][1].key, None]
    assert [f"/v1/games/{x['id']}" for x in seats[0][0].all_of("/v1/games?turn=mine")] == [game]
    assert reveal(game, seats[1], views[1]).ok["view"]["to_reveal"] == [0]
    assert seats[1][0].all_of("/v1/games?turn=mine") == []
    dealt = reveal(game, seats[0], views[0]).ok["events"]
    assert [each["type"] for each in dealt] == ["entropy_revealed", "hand_dealt"]
    ada = seats[0][0]
    while (view := ada.follow(game, lambda view: view["to_act"] != [2]))["status"] == "playing":
        seat = seats[view["turn"]]
        assert send(game, seat, eager(seat[0].view(game))).ok
    file = ada.view(f"{game}/export")
    report = report_on(file, views[0]["receipt"])
    assert (file["format"], {each.ok for each in report.answers}) == ("rummy-game/2", {True})


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"key": PEN.key}, "seal"),
        ({"seal": PEN.key}, "key"),
        ({"key": PEN.key.upper(), "seal": PEN.key}, "key"),
        ({"key": PEN.key + "\n", "seal": PEN.key}, "key"),
        ({"key": "01" + "00" * 31, "seal": PEN.key}, "key"),
        ({"key": "02" + "00" * 31, "seal": PEN.key}, "key"),
        ({"key": PEN.key, "seal": "ab"}, "seal"),
        ({"key": PEN.key, "seal": PEN.key, "entropy": "ab"}, "entropy"),
        ({"key": PEN.key, "seal": PEN.key, "bot": "easy"}, "key"),
    ],
)
def test_a_wrong_key_or_seal_is_named_and_takes_no_seat(ada, body, field):
    game = ada.create()
    reply = ada.post(f"{game}/seats", body)
    assert reply.problem == (422, "invalid_request") and reply.json["detail"].startswith(field)
    assert ada.view(game)["seq"] == 1


def test_a_reveal_must_be_signed_in_time_and_match_its_seal(anyone, ada, full):
    early = ada.create()
    view = ada.sit(early, key=PEN.key, seal=PEN.seal(early.rpartition("/")[2])).ok
    assert view["to_reveal"] == [] and reveal(early, (ada, PEN)).problem == (409, "wrong_phase")

    game, (seat, _) = full
    person, pen = seat
    assert person.command(game, "reveal", entropy=pen.entropy).problem == (422, "bad_signature")
    for entropy in ("ab" * 32, "ab", pen.entropy.upper()):
        wrong = send(game, seat, {"type": "reveal", "entropy": entropy})
        assert wrong.status == 422 and wrong.json["detail"].startswith("entropy")
    assert "waits for seat 0 and seat 1 to reveal" in send(game, seat, DRAW).json["detail"]
    assert person.view(game)["seq"] == 3
    assert reveal(game, seat).ok and reveal(game, seat).problem == (409, "wrong_phase")


def test_leaving_a_full_table_cancels_it(full, bob):
    game, ((ada, _), (other, _)) = full
    assert bob.sit(game, invite=ada.view(game)["invite"]).problem == (409, "game_full")
    assert other.delete(f"{game}/seats/me").ok["status"] == "cancelled"
    assert ada.events(game)[-1]["data"] == {"by": "player", "withheld": [1]}
    report = ada.done(ada.post(f"{game}/disputes", {"hand": 1, "claim": "Why?"}))["report"]
    assert report["verdict"] == "sound" and "cancelled" in report["answers"][0]["answer"]


@pytest.mark.parametrize(
    ("asked", "seconds"),
    [
        ({"visibility": "public", "turn_seconds": 600}, 30),
        ({"turn_seconds": 5}, 30),
        ({"turn_seconds": 600}, 600),
        ({"turn_seconds": None}, 86_400),
    ],
)
def test_a_withheld_reveal_cancels_the_table_at_its_deadline(asked, seconds, travel):
    game, seats = seat_signed(travel.anyone, 2, **asked)
    ada, view = seats[0][0], reveal(game, seats[0]).ok["view"]
    assert view["deadline"] == view["expires_at"] == times.later(ada.events(game)[2]["at"], seconds)
    for late, status in ((-0.001, "waiting"), (0, "cancelled")):
        travel.until(view["deadline"], late)
        assert ada.view(game)["status"] == status
    assert ada.events(game)[-1]["data"] == {"by": "clock", "withheld": [1]}
    assert reveal(game, seats[1]).problem == (409, "game_not_playing")
    assert found(report_on(ada.view(f"{game}/export"))) == []


def test_a_wrong_signature_is_named_and_changes_nothing(started):
    game, (seat, (_, other_pen)) = started
    person, pen = seat
    view = person.view(game)
    right, lobby = pen.signed(view, DRAW), person.events(game)
    signed_at = [pen.signed({**view, "receipt": event}, DRAW) for event in lobby]
    for body, problem in [
        (DRAW, (422, "bad_signature")),
        (other_pen.signed(view, DRAW), (422, "bad_signature")),
        ({**right, "type": "take_discard"}, (422, "bad_signature")),
        ({**DRAW, "signed": {"seq": 99, "signature": "ab" * 64}}, (422, "bad_signature")),
        ({**DRAW, "signed": {**right["signed"], "signature": "no"}}, (422, "bad_signature")),
        ({**DRAW, "signed": {"seq": view["seq"]}}, (422, "bad_signature")),
        ({**DRAW, "signed": None}, (422, "bad_signature")),
        ({"type": "resign", "signed": right["signed"]}, (422, "bad_signature")),
        (signed_at[3], (409, "stale_view")),
    ]:
        assert person.post(f"{game}/commands", body).problem == problem
    assert person.view(game) == view
    assert person.post(f"{game}/commands", {**right, "expected_seq": view["seq"]}).ok
    assert person.post(f"{game}/commands", right).problem == (409, "stale_view")


def test_the_command_is_stored_as_it_was_sent_and_its_cards_as_the_server_spells_them(started):
    game, (seat, _) = started
    taken = send(game, seat, body := {"type": "take_discard", "count": 1}).ok
    assert taken["events"][0]["data"]["signed"]["command"] == body
    typed = send(game, seat, {"type": "discard", "card": taken["view"]["you"]["cards"][0].lower()})
    assert typed.status == 422 and "Spell" in typed.json["detail"]


def test_a_retry_gets_its_first_answer_however_it_is_signed(started):
    game, (seat, _) = started
    view = seat[0].view(game)
    first = send(game, seat, DRAW, view, key="once").ok
    assert send(game, seat, DRAW, view, key="once").ok == first
    assert send(game, seat, DRAW, key="once").ok == first


def test_a_token_alone_may_resign_and_a_plain_seat_cannot_sign(started, ada):
    game, ((person, _), _) = started
    assert "signed" not in person.command(game, "resign").ok["events"][0]["data"]
    plain = ada.create("basic", seats=2, bots=["easy"])
    ada.sit(plain)
    assert send(plain, (ada, PEN), DRAW).problem == (422, "bad_signature")


def test_several_seats_answer_one_offer_from_the_same_view(anyone):
    game, seats = seat_signed(
        anyone, 4, "contract", practice={"dealer": 3}, options={"buy_seconds": 60}
    )
    for seat in seats:
        reveal(game, seat)
    send(game, seats[0], DRAW)
    views = [person.view(game) for person, _ in seats]
    for number, answer in ((3, "buy"), (1, "pass"), (2, "buy")):
        assert send(game, seats[number], {"type": answer, "offer": 1}, views[number]).ok
    assert seats[0][0].view(game)["seats"][2]["buys"] == 1
    assert send(game, seats[2], {"type": "buy", "offer": 1}, views[2]).problem == (
        409,
        "stale_view",
    )
    for seat in seats[1:]:
        assert send(game, seat, {"type": "resign"}).ok
    report = report_on(seats[0][0].view(f"{game}/export"))
    assert (report.verdict, report.complete) == ("sound", True)


def test_a_table_of_format_1_takes_no_signed_seat(make_app, quiet_url):
    redis, ada = connect(quiet_url), Caller(make_app(quiet_url)).new_player()
    history = HISTORIES["cancelled"]
    game = thaw(
        redis, {**history, "entries": history["entries"][: int(history["entries"][0]["last"])]}
    )
    invite = ledger_on(quiet_url).load(game).state.hidden.invite
    reply = ada.sit(f"/v1/games/{game}", invite=invite, key=PEN.key, seal=PEN.seal(game))
    assert reply.status == 422 and "format 1" in reply.json["detail"]
