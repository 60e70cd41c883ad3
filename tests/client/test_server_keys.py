"""Which server keys the Python client trusts, and what it keeps to hold the server to them."""

import json

import pytest

from rummy_client import Client, KeyChanged
from tests.support.clients import duel, report_of, resign, verify
from tests.support.exports import KEY, PRIVATE_KEY, as_listed, endorsement_of


def list_also(liar, item):
    liar.on_reply = lambda path, x: x["items"].append(item) if path == "/v1/keys" else None


def list_only(liar, item, **more):
    liar.on_request = lambda path, body: path == "/v1/keys" and (200, {"items": [item], **more}, {})


def test_a_key_that_is_not_even_listed_stops_play_until_it_is_trusted(liar, victim):
    seat, liar.private_key = duel(victim), PRIVATE_KEY
    with pytest.raises(KeyChanged) as raised:
        seat.play(resign)
    victim.trust(raised.value.key)
    assert seat.play(resign).is_proved


@pytest.mark.parametrize("list_it", [list_also, list_only])
def test_under_a_key_with_no_endorsement_play_goes_on_unproved(list_it, liar, victim):
    seat, liar.private_key = duel(victim), PRIVATE_KEY
    list_it(liar, {"key": KEY})
    result = seat.play(resign)
    assert (result.report.verdict, result.new_keys) == ("unauthenticated", [KEY])
    assert [each.standing for each in result.report.receipts] == ["confirmed", "untrusted"]


@pytest.mark.parametrize("is_there_at_first_use", [False, True])
def test_an_endorsed_key_is_held_to_its_receipts_once_it_is_dropped(
    is_there_at_first_use, liar, victim, tmp_path
):
    endorsement = endorsement_of(KEY, liar.private_key)
    liar.private_key = PRIVATE_KEY
    list_also(liar, as_listed(endorsement))
    folder = tmp_path / "new" if is_there_at_first_use else victim.folder
    seat = duel(Client(liar.url, "Ada", folder))
    assert seat.play(resign).is_proved
    liar.on_reply = lambda path, body: None
    with Client(liar.url, "Ada", folder).open(seat.game_id) as again:
        assert again.result().is_proved
        report = report_of(liar.as_victim(), again.dispute("Where has that key gone?"))
    assert [(x["key"], x["standing"]) for x in report["receipts"]] == [(KEY, "confirmed")]
    (receipt,) = json.loads((seat.folder / "receipts.json").read_text())
    assert receipt["endorsements"] == [endorsement]
    assert verify(seat.folder, liar.first_key)["verdict"] == "sound"


def test_a_withdrawal_is_remembered_when_a_thief_hides_it(liar, victim):
    stolen, liar.private_key = liar.private_key, "77" * 32
    honest = endorsement_of(KEY, liar.private_key)["old"]
    list_only(liar, {"key": honest}, withdrawn=[liar.first_key])
    assert duel(victim).play(resign).new_keys == [honest]
    liar.private_key = PRIVATE_KEY
    list_only(liar, as_listed(endorsement_of(KEY, stolen)))
    later = Client(liar.url, "Ada", victim.folder, server_keys=[liar.first_key])
    result = duel(later).play(resign)
    assert (result.report.verdict, later.server_keys) == ("unauthenticated", [])
