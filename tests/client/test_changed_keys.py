"""Noticing that another player's key is not the one that they last used."""

from rummy_client import Client
from tests.support.api import Caller
from tests.support.clients import resign, resign_together


def meet(host, guest):
    seat = host.create("gin")
    return resign_together([seat, guest.join(seat.game_id, seat.invite)])[0]


def test_a_change_is_told_once_and_is_no_fault(sign_up, server, tmp_path):
    ada, bob = sign_up(), sign_up("Bob")
    impostor = Client(server.url, "Bob", tmp_path / "impostor", token=bob.api.token)
    results = [meet(ada, guest) for guest in (bob, bob, impostor, impostor)]
    assert [each.changed_keys for each in results] == [[], [], [1], []]
    assert all(each.is_proved for each in results)
    assert [sign_up().open(each.table.id).result() for each in results[::-1]] == results[::-1]
    assert meet(sign_up(), impostor).changed_keys == []


def test_a_plain_seat_is_a_change_and_does_not_replace_the_key(sign_up, server):
    ada, bob = sign_up(), sign_up("Bob")
    meet(ada, bob)
    seat = ada.create("gin")
    assert Caller(server.url, bob.api.token).sit(f"/v1/games/{seat.game_id}", invite=seat.invite).ok
    assert seat.wait_for_start() and seat.changed_keys == [1]
    seat.send(resign(seat.view))
    assert seat.result().changed_keys == [1]
    assert meet(ada, bob).changed_keys == []


def test_a_table_that_never_dealt_teaches_no_key(sign_up, server, tmp_path):
    ada, bob = sign_up(), sign_up("Bob")
    impostor = Client(server.url, "Bob", tmp_path / "impostor", token=bob.api.token)
    meet(ada, bob)
    seat = ada.create("gin")
    impostor.join(seat.game_id, seat.invite).leave()
    assert seat.result().changed_keys == []
    assert meet(ada, impostor).changed_keys == [1]


def test_looking_back_at_an_old_game_teaches_a_key_but_replaces_none(sign_up, link):
    phone, bob = link(ada := sign_up()), sign_up("Bob")
    old = meet(ada, bob).table.id
    bob.sign_out_others()
    meet(phone, bob)
    assert phone.open(old).result().changed_keys == [1]
    assert meet(phone, bob).changed_keys == []

    tablet = link(ada, "tablet")
    assert tablet.open(old).result().changed_keys == []
    assert meet(tablet, bob).changed_keys == [1]
