"""A receipt's game must be entered once it has ended, and no sooner."""

import json

import msgspec
import pytest

from rummy_proof.chain.ed25519 import PrivateKey, new_private_key
from rummy_proof.chain.endorsements import Endorsement
from tests.support.api import seat_people
from tests.support.exports import receipt_for
from tests.support.lying_proxy import problem
from tests.support.mirrors import ended_game

pytestmark = pytest.mark.slow


@pytest.fixture
def held(tmp_path):
    def save(value):
        (file := tmp_path / "receipts.json").write_text(json.dumps(value))
        return "--receipt", file

    return save


def early_receipt(game, log):
    return receipt_for(game.people[0].events(f"/v1/games/{game.id}")[0], log.private_key)


def test_a_game_that_was_never_entered_is_named_until_it_is(log, mirror, games, held):
    log.enter(games[1])
    given = held([early_receipt(games[0], log), games[1].receipt])
    (line,) = mirror.run(*given, "--accept-loss", code=1).lines("NOT ENTERED")
    assert games[0].id in line
    assert mirror.evidence("NOT ENTERED")[0]["export"]["receipt"] == games[0].receipt
    log.give(games[0].id, problem(404, "not_found"))
    assert mirror.run(code=1).lines("NOT ENTERED") == [line]
    log.give(games[0].id, None)
    log.enter(games[0])
    mirror.run(*given)
    assert games[0].id in mirror.games()


def test_a_game_that_has_only_just_ended_is_waited_for(log, mirror, games, held, monkeypatch):
    monkeypatch.setattr("rummy_cli.mirror.awaiting.PATIENCE_SECONDS", 60)
    log.answers["/readyz"] = lambda: log.enter(games[0]) or (200, {}, {})
    mirror.run(*held(games[0].receipt))
    assert mirror.games() == {games[0].id}


def test_no_entry_is_owed_in_an_outage(log, mirror, games, held):
    log.answers["/readyz"] = problem(503, "store_unavailable")
    mirror.run(*held(games[0].receipt), code=2)
    log.enter(games[0])
    mirror.run()


def test_no_entry_is_owed_while_the_server_says_that_it_cannot_write_one(log, mirror, games, held):
    export = games[0].people[0].view(f"/v1/games/{games[0].id}/export")
    del export["log"]
    log.give(games[0].id, (200, export, {"Retry-After": 1}))
    assert "cannot enter" in mirror.run(*held(games[0].receipt), code=2).said
    log.give(games[0].id, export)
    assert mirror.run(code=1).lines("NOT ENTERED")


def test_no_entry_is_owed_while_the_log_catches_up(log, mirror, games, held):
    def enter_an_older_game():
        log.entries or log.enter(games[0])

    log.give(games[2].id, enter_an_older_game)
    assert "catching up" in mirror.run(*held(games[2].receipt), code=2).said
    mirror.run(code=1)


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_game_in_play_is_no_finding(mirror, anyone, held, visibility):
    game, (ada, _) = seat_people(anyone, 2, visibility=visibility, turn_seconds=None)
    given = held(ada.view(game))
    assert "has not ended" in mirror.run(*given, "--token", ada.token).said
    mirror.run(*given, code=0 if visibility == "public" else 2)


def test_a_private_game_needs_its_last_receipt_or_a_token(log, mirror, anyone, held):
    game = ended_game(anyone, "private")
    log.enter(game, is_public=False)
    assert "is entered" in mirror.run(*held([early_receipt(game, log), game.receipt])).said
    assert "--token" in mirror.run(*held(early_receipt(game, log)), code=2).said
    mirror.run(*held(early_receipt(game, log)), "--token", game.people[1].token)
    assert mirror.games("private") == {game.id}


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_an_export_shows_the_end_of_a_game_that_the_server_denies(
    log, mirror, anyone, held, visibility
):
    game = ended_game(anyone, visibility)
    export = game.people[0].get(f"/v1/games/{game.id}/export").ok
    log.give(game.id, problem(404, "not_found"))
    mirror.run(*held(game.receipt), code=2)
    assert game.id in mirror.run(*held(export), code=1).lines("NOT ENTERED")[0]
    log.enter(game, is_public=visibility == "public")
    assert bool(mirror.run(code=visibility == "public").lines("MISSING")) == (
        visibility == "public"
    )


def test_a_public_game_cannot_be_hidden_in_a_private_entry(log, mirror, games, held):
    log.enter(games[0], is_public=False)
    assert "entered as private" in mirror.run(*held(games[0].receipt), code=1).said


@pytest.mark.parametrize("change", [{"hash": "0" * 64}, {"seq": 999}])
def test_a_receipt_for_another_history(log, mirror, games, held, change):
    log.enter(games[0])
    receipt = receipt_for({**games[0].receipt, **change}, log.private_key)
    assert games[0].id in mirror.run(*held(receipt), code=1).lines("CONTRADICTED")[0]
    assert mirror.evidence("CONTRADICTED")[0]["receipts"] == [receipt]
    mirror.run("--accept-loss", code=1)


def test_a_change_of_key_excuses_a_missing_entry_only_with_a_new_id(log, mirror, games, held):
    given = held(games[0].receipt)
    old, log.private_key = PrivateKey(log.private_key), new_private_key()
    new = PrivateKey(log.private_key).public_key
    log.answers["/v1/keys"] = 200, {"items": [{"key": new}, {"key": old.public_key}]}, {}
    assert mirror.run(*given, "--accept-loss", code=1).lines("NOT ENTERED")
    log.origin = "rummy/second"
    mirror.run(*given, "--accept-loss")


def test_a_receipt_that_no_trusted_key_signed_accuses_nobody(mirror, games, held):
    foreign = receipt_for(games[0].receipt, new_private_key())
    for receipt in (foreign, {**games[0].receipt, "seq": 3}):
        assert "no trusted key signed" in mirror.run(*held(receipt), code=2).said
    mirror.run()


def test_a_receipt_brings_the_endorsement_of_its_key(log, mirror, games, held):
    log.enter(games[0])
    new = PrivateKey(private_key := new_private_key()).public_key
    receipt = receipt_for({**games[0].receipt, "seq": 3}, private_key)
    endorsement = Endorsement.of(new, by=PrivateKey(log.private_key))
    mirror.run(*held(receipt), code=2)
    given = held({**receipt, "endorsements": [msgspec.to_builtins(endorsement)]})
    assert mirror.run(*given, code=1).lines("CONTRADICTED")


def test_a_receipt_cannot_name_a_path(log, mirror, games, held):
    receipt = receipt_for({**games[0].receipt, "game": "../keys"}, log.private_key)
    assert "not for a game" in mirror.run(*held(receipt), code=2).said
