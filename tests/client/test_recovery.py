"""Recovery codes in the Python client."""

import json
import re
import shutil
from pathlib import Path

import pytest

from rummy_bots import medium
from rummy_client import BadCode, BadReply, Client, ClientError, Refused, recovery
from tests.support.clients import contents, duel, holds, idle, resign
from tests.support.lying_proxy import problem
from tests.support.servers import eventually

VECTOR = json.loads(Path(__file__).with_name("recovery.json").read_text())
CODE = VECTOR["code"]
STORED = {name: VECTOR[name] for name in ("lookup", "box", "key")}


def test_what_is_stored_is_as_in_the_vectors():
    assert recovery.what_to_store(CODE, VECTOR["seed"]) == STORED


@pytest.mark.parametrize(
    "typed", [*VECTOR["typed"], "\ufeff0i234\u201356789\u00a0ABCDE\u2011FGHJK\r\n\tMNPQRS\u200b"]
)
def test_the_vectors_code_is_read_as_people_type_it(typed, sign_up, server, tmp_path):
    (ada := sign_up()).api.call("PUT", "/v1/players/me/recovery", STORED)
    again = Client.recover(server.url, typed, tmp_path / "new")
    assert (again.player_id, again.public_key) == (ada.player_id, VECTOR["key"])
    ada.erase()


def test_a_lost_folder_is_recovered_in_mid_game(liar, victim, tmp_path):
    code, key = victim.recovery_code(), victim.public_key
    private_key = json.loads((victim.folder / "player.json").read_text())["private_key"]
    assert re.fullmatch(r"([0-9A-HJKMNP-TV-Z]{5}-){4}[0-9A-HJKMNP-TV-Z]{6}", code)
    with duel(victim) as seat:
        seat.send(idle(seat.wait_for_turn()))
    shutil.move(victim.folder, tmp_path / "lost")

    again = Client.recover(liar.url, code, victim.folder, label="laptop")
    assert (again.player_id, again.public_key) == (victim.player_id, key)
    assert [each.label for each in again.tokens.all() if each.current] == ["laptop"]
    (found,) = eventually(again.resume)
    found.send(medium.choose(found.view))
    assert found.game_id == seat.game_id and found.play(resign).is_proved
    for spelling in (code, code.replace("-", "")):
        assert not holds(tmp_path, spelling) and not liar.has_heard(spelling)
    assert not liar.has_heard(private_key)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "This has 0"),
        (CODE[1:], "This has 25"),
        (CODE + "0", "This has 27"),
        ("u" + CODE[1:], "never has 'U'"),
        ("Z" * 26, "does not know this recovery code"),
    ],
)
def test_a_mistyped_code_changes_nothing(typed, cause, sign_up, server, tmp_path):
    folder, before = sign_up().folder, contents(tmp_path)
    for each in (folder, tmp_path / "new"):
        with pytest.raises(BadCode, match=cause):
            Client.recover(server.url, typed, each)
    assert contents(tmp_path) == before and not (tmp_path / "new").exists()


def test_only_the_newest_code_works(sign_up, server, tmp_path):
    old, new = sign_up().recovery_code(), sign_up().recovery_code()
    with pytest.raises(BadCode):
        Client.recover(server.url, old, tmp_path / "new")
    assert Client.recover(server.url, new, tmp_path / "new").player_id == sign_up().player_id


@pytest.mark.parametrize("lie", [{"box": "ab" * 32}, {"key": VECTOR["key"]}, {"box": "ab"}])
def test_a_box_that_does_not_match_its_key_is_refused(lie, liar, victim, tmp_path):
    code, liar.on_reply = victim.recovery_code(), lambda path, body: body.update(lie)
    with pytest.raises(BadReply):
        Client.recover(liar.url, code, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_limit_on_guessing_is_told_at_once(liar, tmp_path):
    liar.on_request = lambda path, body: problem(429, "rate_limited", **{"Retry-After": 1})
    with pytest.raises(Refused, match="rate_limited"):
        Client.recover(liar.url, CODE, tmp_path / "new", patience=5)
    assert len(liar.heard) == 1


def test_another_players_folder_is_left_as_it_is(sign_up, server, liar):
    ada, bob = sign_up(), sign_up("Bob")
    code, before = ada.recovery_code(), contents(bob.folder)
    with pytest.raises(ClientError, match="another player"):
        Client.recover(server.url, code, bob.folder)
    with pytest.raises(ClientError, match="holds a player of"):
        Client.recover(liar.url, code, ada.folder)
    assert contents(bob.folder) == before and len(ada.tokens.all()) == 1 and liar.heard == []


def test_the_players_own_folder_keeps_its_key_and_its_seats(sign_up, link, server):
    phone = link(ada := sign_up())
    duel(phone).close()
    code = ada.sign_out_others()
    again = Client.recover(server.url, code, phone.folder)
    assert again.public_key == ada.public_key
    (result,) = (seat.play(resign) for seat in again.resume())
    assert result.is_proved and result.table.seats[result.seat].key != again.public_key
