"""The Python client holds a tournament's tables to its record, and its record to its receipts."""

import json

import pytest

from rummy_client import BadReply, TooNew
from tests.support.clients import codes, failure, resign, resign_together
from tests.support.contests import (
    OTHER_TABLES,
    QUICK,
    rewrite_the_record,
    seat_a_stranger,
    show_another_table,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def tournament(sign_up):
    return sign_up("Director").tournaments.create("swiss", "basic", rounds=2, **QUICK)


@pytest.fixture
def entries(tournament, victim, sign_up):
    entries = victim.enter(tournament.link), sign_up("Bob").enter(tournament.link)
    tournament.start_round()
    return entries


@pytest.mark.parametrize("change", OTHER_TABLES, ids=lambda change: next(iter(change)))
@pytest.mark.parametrize("how", ["seats", "join"])
def test_it_does_not_reveal_at_a_table_with_other_terms(liar, victim, entries, change, how):
    game = next(entries[1].seats()).game_id
    show_another_table(liar, change)
    sit = {"seats": lambda: next(entries[0].seats()), "join": lambda: victim.join(game)}[how]
    assert codes(failure(lambda: sit().play(resign))) == ["wrong_setup"]
    assert not liar.has_heard_a_reveal


def test_it_does_not_reveal_to_a_stranger_in_a_seat_that_was_given_up(liar, entries):
    seat = next(entries[0].seats())
    next(entries[1].seats())
    seat_a_stranger(liar, 1)
    assert "gave seat 1 to another" in str(failure(lambda: seat.play(resign)))
    assert not liar.has_heard_a_reveal


def test_a_record_that_was_rewritten_contradicts_the_receipt(liar, sign_up, tournament, entries):
    kept = entries[0].receipts_file.read_text()
    rewrite_the_record(liar)
    again = sign_up("Victim", liar.url)
    assert codes(failure(lambda: again.enter(tournament.id))) == ["contradicted_receipt"]
    assert entries[0].receipts_file.read_text() == kept


@pytest.mark.parametrize(
    ("path", "lie", "code"),
    [
        ("/events", lambda page: page["items"][0]["data"].update(rounds=9), "broken_chain"),
        ("/events", lambda page: page["items"].insert(0, {"seq": 1}), "malformed"),
        ("/entries", lambda view: view["game"].update(rated=True), "wrong_setup"),
        ("/entries", lambda view: view["receipt"].update(seq=1), "bad_receipt"),
    ],
)
def test_entering_checks_what_it_is_sent(liar, victim, tournament, path, lie, code):
    liar.on_reply = lambda asked, body: lie(body) if asked.endswith(path) else None
    assert codes(failure(lambda: victim.enter(tournament.link))) == [code]


def test_a_tournament_of_a_newer_release_is_not_entered_and_accuses_nobody(
    liar, victim, tournament
):
    rewrite_the_record(liar, revision=99)
    with pytest.raises(TooNew, match="This tournament needs a newer client"):
        victim.enter(tournament.link)
    assert tournament.look().entries == []


def test_a_director_is_told_if_the_tournament_has_other_terms(liar, victim):
    liar.on_request = lambda path, body: body and body["game"].update(rated=True)
    with pytest.raises(BadReply, match="other terms than were asked for"):
        victim.tournaments.create("knockout", "gin")


def test_it_reads_the_view_only_at_the_end_and_each_event_once(liar, entries):
    liar.heard.clear()
    for seats in zip(*(entry.seats() for entry in entries), strict=True):
        resign_together(list(seats))
    asked = [target.partition("?") for _, target, *_ in liar.heard]
    assert [path for path, *_ in asked].count(f"/v1/tournaments/{entries[0].id}") == 1
    assert not any(path == "/v1/feed" or "after=0&limit" in query for path, _, query in asked)
    (receipt,) = json.loads(entries[0].receipts_file.read_text())
    assert receipt["seq"] == entries[1].look().seq
