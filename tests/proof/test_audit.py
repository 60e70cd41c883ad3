import pytest

import rummy_bots
from rummy_bots import REVISIONS
from rummy_cli.splitting import MAX_OBJECT_BYTES
from rummy_game.events import Practice
from rummy_proof.chain.export import MAX_UPLOAD_BYTES, Unreadable, read_export
from rummy_proof.chain.records import canonical
from rummy_proof.json_text import MAX_VALUES
from tests.support.exports import (
    KEY,
    export_of,
    file_of,
    first,
    found,
    honest,
    receipt_for,
    report_on,
    resealed,
)
from tests.support.signing import Dealt
from tests.support.tables import Table, discard, take_discard

OTHER_KEY = "07" * 32


def test_a_sound_report_says_what_it_rests_on():
    file = honest()
    report = report_on(file)
    assert (report.key, report.stacked, report.seats_without_entropy) == (KEY, False, [3])
    assert report.verified_through == first(file, "hand_ended", -1)["seq"]
    assert [answer.ok for answer in report.answers] == [None, True, True, None, True, None]


def test_a_practice_game_is_reported_as_stacked():
    table = Table("basic", options={"hands": 1}, practice=Practice(decks=(("KC",),)))
    report = report_on(export_of(table.play_out(rummy_bots.choose)))
    assert (report.verdict, report.stacked) == ("sound", True)


def test_with_no_seal_the_report_says_that_the_operator_could_have_picked():
    table = Table("basic", options={"hands": 1}).play_out(rummy_bots.choose)
    assert "could have picked" in report_on(export_of(table)).answers[0].answer


def test_without_a_trusted_key_a_consistent_game_is_unauthenticated():
    report = report_on(honest(), keys=())
    assert (report.verdict, report.key) == ("unauthenticated", None)
    assert "key is not trusted" in report.unchecked[0]
    assert report_on({**honest(), "receipt": None}).verdict == "unauthenticated"


def test_a_live_hand_is_unchecked_and_no_fault():
    file = honest("basic")
    ended = first(file, "hand_ended")["seq"]
    report = report_on(file_of(file["events"][: ended + 2]))
    assert (report.verdict, report.verified_through, report.complete) == ("sound", ended, False)
    assert report.unchecked[0].startswith(f"Events {ended + 1} to {ended + 2} ")


@pytest.mark.parametrize(
    ("kind", "change", "code", "words"),
    [
        ("hand_dealt", {"upcard": "JK"}, "wrong_deal", "records upcard as JK"),
        ("hand_ended", {"seed": "00" * 32}, "broken_commitment", "commit"),
        ("hand_ended", {"reason": "resigned"}, "wrong_score", "records reason as resigned"),
        ("melded", {"points": 99}, "wrong_score", "records points as 99"),
        ("discarded", {"card": "JK"}, "illegal_move", "do not hold JK"),
        ("discarded", {"seat": -1}, "illegal_move", "no seat -1"),
        ("stock_drawn", {"by": "clock", "seat": 3}, "illegal_move", "no right"),
        ("game_ended", {"winners": []}, "wrong_score", "records winners as []"),
        ("seat_taken", {"entropy": "ab"}, "illegal_move", "cannot be taken"),
        ("game_created", {"seats": 10**9}, "illegal_move", "played by 4"),
        ("game_created", {"options": {}}, "illegal_move", "all of its options"),
        ("game_created", {"commitment": "no"}, "broken_commitment", "commitment"),
    ],
)
def test_a_forgery_is_named_in_plain_words(kind, change, code, words):
    file = honest()
    event = first(file, kind)
    event["data"].update(change)
    report = report_on(resealed(file["events"]))
    assert found(report) == [(event["seq"], code)] and words in report.findings[0].detail


@pytest.mark.parametrize(
    ("change", "code"), [({"seat": 9}, "illegal_move"), ({"by": "clock"}, "early_clock")]
)
def test_leaving_off_a_hands_end_does_not_hide_who_moved_and_when(change, code):
    events = export_of(Table("basic", 2).play(take_discard()))["events"]
    events[4]["data"].update(change)
    assert found(report_on(resealed(events))) == [(5, code)]


def test_changed_entropy_shows_in_the_deal():
    file = honest()
    first(file, "seat_taken", 1)["data"]["entropy"] = "bad"
    assert found(report_on(resealed(file["events"]))) == [(6, "wrong_deal")]


def test_a_wrong_reshuffle_is_caught():
    file = export_of(Table("basic", 6, bots=["easy"] * 6).play_out(rummy_bots.choose))
    event = first(file, "stock_reshuffled")
    event["data"]["stock_count"] += 1
    assert found(report_on(resealed(file["events"]))) == [(event["seq"], "wrong_deal")]


@pytest.mark.parametrize(("at", "early"), [("10:16:59.999", True), ("10:17:00.000", False)])
def test_the_clock_may_move_only_from_its_deadline(at, early):
    events = export_of(Table("basic", 2, options={"hands": 1}).play_out(rummy_bots.choose))[
        "events"
    ]
    for event in events[4:]:
        event["at"] = f"2026-03-01T{at}Z"
    events[4]["data"].update(by="clock", bot={"level": "medium", "revision": REVISIONS["medium"]})
    assert found(report_on(resealed(events))) == [(5, "early_clock")] * early


def test_a_rewrite_that_breaks_no_rule_is_exposed_by_a_receipt():
    def game(thrown):
        table = Table("basic", 2).play(take_discard())
        return export_of(table.play(table.legal[thrown]))

    kept = game(-1)["receipt"]
    assert report_on(game(-2)).verdict == "sound"
    report = report_on(game(-2), kept)
    assert found(report) == [(6, "contradicted_receipt")] and report.answers[-1].ok is False


def test_a_receipt_past_the_end_of_a_finished_game_contradicts_it():
    file = honest()
    longer = receipt_for({**file["events"][-1], "seq": 9999})
    assert found(report_on(file, longer)) == [(9999, "contradicted_receipt")]


def test_a_players_bad_receipt_cannot_make_an_honest_game_faulty():
    file = honest()
    event = {**file["events"][9], "hash": "00" * 32}
    report = report_on(
        file,
        receipt_for(event, OTHER_KEY),
        {**receipt_for(event, OTHER_KEY), "key": KEY},
        receipt_for({**event, "game": "another"}),
    )
    assert report.verdict == "sound" and len(report.unchecked) == 3
    assert [each.standing for each in report.receipts] == ["untrusted", "forged", "other_game"]


def test_the_files_own_receipt_must_be_genuine_and_for_its_last_event():
    file = honest()
    forged = {**file, "receipt": {**file["receipt"], "signature": "00" * 64}}
    assert found(report_on(forged)) == [(len(file["events"]), "bad_receipt")]
    assert found(report_on({**file, "events": file["events"][:7]})) == [(8, "bad_receipt")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "shrugged"}, "does not know"),
        ({"data": {"seat": "two"}}, "Expected `int`"),
        ({"data": {"card": "\x1b[2J"}}, "plain ASCII"),
    ],
)
def test_a_sealed_event_that_makes_no_sense_is_unreadable(change, cause):
    events = honest()["events"]
    events[8].update(change)
    with pytest.raises(Unreadable, match=cause):
        read_export(resealed(events))


def test_the_longest_game_can_be_uploaded_if_plain_and_verified_if_signed():
    table = Table("five_hundred", 8, game="0123456789abcdef")
    while table.table.hand == 1:
        table.play(take_discard())
        table.play(next(each for each in table.legal if isinstance(each, discard)))
    file = export_of(table)
    assert first(file, "hand_ended")["data"]["reason"] == "turn_limit"
    # Besides 300 turns a hand can hold 104 plays, each with a deep pickup. And seqs grow longer.
    one_hand = len(canonical(file)) + 104 * 950 + 8 * len(file["events"])
    assert 200 * one_hand < 64_000_000 < MAX_UPLOAD_BYTES
    signed = Dealt("five_hundred", "ss").start().step().export()["events"][-1]["data"]["signed"]
    one_hand += (600 + 104) * (len(canonical({"signed": signed})) + 30)
    assert 200 * one_hand < 100_000_000 < MAX_OBJECT_BYTES / 2
    values = sum(map(canonical(file).count, (b",", b"[", b"{"))) + 104 * 90 + (600 + 104) * 8
    assert 200 * values < MAX_VALUES


def test_time_may_stand_still_but_never_go_back():
    events = honest()["events"]
    assert events[9]["at"] == events[8]["at"] and report_on(resealed(events)).verdict == "sound"
    events[9]["at"] = "2026-03-01T10:14:59.999Z"
    assert found(report_on(resealed(events))) == [(10, "broken_chain")]
