"""One player on several devices, and being signed out."""

import pytest

from rummy_bots import medium
from rummy_client import (
    Client,
    ClientError,
    OtherDeviceNeeded,
    SignedOut,
    Unreachable,
    Unseated,
)
from rummy_game.commands import DrawStock, TakeDiscard
from tests.support.api import Caller
from tests.support.clients import (
    codes,
    contents,
    duel,
    failure,
    idle,
    resign,
    resign_together,
    saved,
)
from tests.support.lying_proxy import of_type, problem
from tests.support.servers import eventually
from tests.support.signing import Pen


def started(client):
    (seat := duel(client)).wait_for_turn()
    return seat


def test_a_game_is_played_on_from_a_device_that_was_linked_before_it(sign_up, link):
    phone = link(ada := sign_up())
    here = started(ada)
    here.send(idle(here.view))
    (there,) = eventually(phone.resume)
    assert there.view.cards == here.view.cards
    there.send(idle(there.view))
    results = [there.play(resign), here.play(resign)]
    assert [each.is_proved for each in results] == [True, True]
    says_so = ["Another of your devices" in each.report.answers[0].answer for each in results]
    assert says_so == [True, False] and phone.resume() == []


@pytest.mark.parametrize("late", [DrawStock(), TakeDiscard()])
def test_two_devices_that_move_at_once_accuse_nobody(late, sign_up, link):
    here = started(ada := sign_up())
    there = link(ada).open(here.game_id)
    assert there.view.cards and here.send(DrawStock())
    assert there.send(late) == (late == DrawStock())
    assert there.view.cards == here.view.cards and there.play(resign).is_proved


def test_a_reserved_seat_and_a_finished_game_open_on_another_device(sign_up, link):
    ada, bob = sign_up(), sign_up("Bob")
    host = ada.create("gin", players=[bob.player_id])
    resign_together([host, bob.join(host.game_id)])
    phone = link(bob)
    assert phone.open(host.game_id).result().is_proved
    seats = [phone.rematch(host.game_id), ada.rematch(host.game_id)]
    assert all(each.is_proved for each in resign_together(seats))


def test_only_the_device_that_sat_down_reveals(liar, victim, link):
    phone, here = link(victim), duel(victim)
    liar.heard = []
    there = phone.join(here.game_id)
    for act in (there.catch_up, lambda: there.wait_for_turn(0)):
        with pytest.raises(OtherDeviceNeeded, match="the device that sat down"):
            act()
    assert {each[0] for each in liar.heard} == {"GET"}
    here.wait_for_start()
    assert there.play(resign).is_proved


def test_another_device_never_takes_the_seat_again(liar, victim, link):
    phone, here = link(victim), victim.create("gin")
    phone.open(here.game_id).close()
    here.leave()
    liar.heard = []
    (there,) = phone.resume()
    with pytest.raises(Unseated):
        there.catch_up()
    assert phone.resume() == [] and not liar.has_heard("/seats")

    here = victim.join(here.game_id, here.invite)
    here.add_bot("easy")
    here.accept_changes()
    here.wait_for_start()
    assert phone.open(here.game_id).play(resign).is_proved


def test_a_table_that_was_shown_before_another_device_sat_down_is_opened(sign_up, link):
    host, bob = sign_up().create("gin"), sign_up("Bob")
    shown = (phone := link(bob)).look(host.game_id, host.invite)
    bob.join(host.game_id, host.invite).catch_up()
    assert all(x.is_proved for x in resign_together([host, phone.join(shown, host.invite)]))


def test_a_match_that_another_device_waits_for_is_not_joined(sign_up, link):
    with (ada := sign_up()).match("knock", seats=5, timeout=0) as waiting:
        with pytest.raises(OtherDeviceNeeded, match=waiting.game_id):
            link(ada).match("knock", seats=5, timeout=0)
        waiting.leave()


def test_a_device_without_the_key_is_told_so_and_saves_nothing(sign_up, server, tmp_path):
    game = started(ada := sign_up()).game_id
    other = Client(server.url, "Ada", tmp_path / "other", token=ada.tokens.add().token)
    with pytest.raises(OtherDeviceNeeded, match=ada.public_key[:16]):
        other.open(game)
    with pytest.raises(ClientError, match="holds no game"):
        sign_up("Bob").open(game)
    assert other.resume() == [] and not (other.folder / "games").exists()


def test_a_seat_that_only_names_the_key_is_never_proved(liar, victim):
    """The operator can sit in a player's name with their public key, but cannot sign for it."""
    forger = Pen("the operator")
    thief = Caller(liar.server.url, victim.api.token)
    game = thief.create("basic", seats=2, bots=["easy"])
    game_id = game.rpartition("/")[2]
    view = thief.sit(game, key=forger.key, seal=forger.seal(game_id)).ok
    reveal = forger.signed(view, {"type": "reveal", "entropy": forger.entropy})
    assert thief.post(f"{game}/commands", reveal).ok

    def name_the_key(events):
        for each in of_type(events, "seat_taken"):
            if each["data"]["player"]:
                each["data"]["key"] = victim.public_key

    def show_the_key(path, body):
        if "seats" in body:
            body["seats"][0]["key"] = victim.public_key

    liar.on_events, liar.on_reply = name_the_key, show_the_key
    assert codes(failure(lambda: victim.open(game_id).play(resign))) == ["bad_signature"]
    assert not liar.has_heard("/commands")


def test_another_device_checks_its_own_cards(liar, victim, link):
    game = started(victim).game_id

    def swap(events):
        cards = of_type(events, "hand_dealt")[0]["private"]["cards"]
        cards[0] = "JK"

    liar.on_events = swap
    assert codes(failure(lambda: link(victim).open(game).play(resign))) == ["wrong_cards"]


def test_the_folders_own_games_resume_while_the_lists_are_down(liar, victim):
    victim.api.patience = 0
    seat = started(victim)
    seat.close()
    liar.on_request = lambda path, body: path == "/v1/games" and problem(503, "busy")
    assert [each.play(resign).is_proved for each in victim.resume()] == [True]
    with pytest.raises(Unreachable):
        victim.resume()


def test_signing_out_others_makes_a_new_key_and_keeps_the_old_for_its_games(
    sign_up, link, server, tmp_path
):
    phone = link(ada := sign_up())
    old, own, theirs = ada.public_key, started(ada), started(phone)
    code = ada.sign_out_others()
    before = contents(phone.folder)
    for act in (lambda: theirs.play(resign), phone.resume, phone.erase):
        with pytest.raises(SignedOut, match="Signed out"):
            act()
    assert contents(phone.folder) == before
    assert sign_up("phone").player_id == ada.player_id

    assert old != ada.public_key == sign_up().public_key
    for seat, key in [(own, old), (ada.open(theirs.game_id), old), (duel(ada), ada.public_key)]:
        result = seat.play(resign)
        assert result.is_proved and result.table.seats[result.seat].key == key
    assert Client.recover(server.url, code, tmp_path / "new").public_key == ada.public_key


def test_a_link_carries_earlier_keys_too(sign_up, server, tmp_path):
    started(ada := sign_up()).close()
    ada.sign_out_others()
    link = ada.tokens.link()
    keys = {"private_key": link.private_key, "earlier_keys": link.earlier_keys}
    tablet = Client(server.url, "Ada", tmp_path / "tablet", token=link.token, **keys)
    assert [seat.play(resign).is_proved for seat in tablet.resume()] == [True]


def test_a_key_that_was_given_up_is_not_used_again(sign_up, server):
    old = (ada := sign_up()).tokens.link()
    ada.sign_out_others()
    new = ada.public_key
    assert Client(server.url, "Ada", ada.folder, private_key=old.private_key).public_key == new


def test_a_signing_out_whose_reply_was_lost_is_finished(liar, victim, sign_up, link):
    phone, old = link(victim), victim.public_key
    victim.api.patience, liar.on_reply = 0, lambda path, body: problem(503, "store_unavailable")
    with pytest.raises(Unreachable):
        victim.sign_out_others()
    liar.on_reply = lambda path, body: None
    again = sign_up("Victim", liar.url)
    assert again.public_key != old and len(again.tokens.all()) == 1
    with pytest.raises(SignedOut):
        phone.tokens.all()


def test_a_refused_signing_out_changes_nothing(liar, victim):
    before = contents(victim.folder)
    liar.on_request = lambda path, body: problem(403, "forbidden")
    with pytest.raises(ClientError, match="forbidden"):
        victim.sign_out_others()
    assert contents(victim.folder) == before


def test_a_401_after_the_reveal_is_no_evidence(liar, victim):
    seat = duel(victim)
    liar.on_reply = lambda path, body: path.endswith("/commands") and problem(401, "unauthorized")
    with pytest.raises(SignedOut):
        seat.play(resign)
    liar.on_reply = lambda path, body: None
    assert saved(victim.folder)["failure"] is None
    assert duel(victim).play(resign).is_proved and seat.play(medium.choose).is_proved


def test_a_device_is_renamed(sign_up):
    made = (ada := sign_up()).tokens.link("phone")
    ada.tokens.rename(made.id, "tablet")
    assert [each.label for each in ada.tokens.all() if each.id == made.id] == ["tablet"]
    assert made.private_key not in repr(made)


def test_a_player_erases_themself_even_if_the_reply_is_lost(liar, victim, sign_up):
    guest, replies = sign_up("Bob"), [None, problem(503, "store_unavailable")]
    host = victim.create("gin")
    seat = guest.join(host.game_id, host.invite)
    host.catch_up()
    seat.wait_for_start()
    liar.on_reply = lambda path, body: replies.pop(0) if replies else None
    victim.erase()
    assert seat.play(medium.choose).report.verdict == "sound"
    assert [each.name for each in seat.wire_view().seats] == [None, "Bob"]
    with pytest.raises(SignedOut):
        sign_up("Victim", liar.url).resume()
