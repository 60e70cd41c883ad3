"""Each lie about a tournament is found, even if the server hashes and signs it afresh."""

import copy
import json
import random

import pytest

from rummy_proof import times
from rummy_proof.chain.export import Unreadable
from rummy_proof.chain.receipts import Receipt
from rummy_proof.tournament_audit import audit_tournament
from tests.support.exports import KEY, found, honest, receipt_for, resealed
from tests.support.frozen_tournaments import FORMATS, Lines

pytestmark = pytest.mark.slow


def put(value, path, new):
    *steps, last = (int(x) if x.isdigit() else x for x in path.split("."))
    for step in steps:
        value = value[step]
    value[last] = new


def assert_finds(lines, seq, code, words=""):
    report = lines.report()
    assert (report.verdict, found(report)[:1]) == ("faulty", [(seq, code)]), report.findings
    assert words in report.findings[0].detail
    assert (report.standings, report.champion, report.complete) == ([], None, False)


@pytest.mark.parametrize("format", FORMATS)
def test_signing_it_afresh_is_no_fault_in_itself(format):
    assert Lines(format).resign().report().verdict == "sound"


@pytest.mark.parametrize(
    ("format", "seq", "path", "value", "code"),
    [
        ("swiss", 1, "parts", 8, "illegal_move"),
        ("swiss", 3, "entry", 0, "illegal_move"),
        ("swiss", 7, "seeds", [0, 1, 2, 3], "wrong_pairing"),
        ("swiss", 7, "seeds", [0, 1, 2, 3, 3], "wrong_pairing"),
        ("swiss", 7, "seeds", [0, 1, 2, 3, 4, 9], "wrong_pairing"),
        ("swiss", 8, "tables", [[0, 1, 2], [3, 4]], "wrong_pairing"),
        ("swiss", 19, "tables", [[0, 3], [4, 1]], "wrong_pairing"),
        ("swiss", 9, "game", "t0123456789abcdef_1_0_0", "wrong_pairing"),
        ("swiss", 12, "scores.1.points", 4, "wrong_score"),
        ("swiss", 12, "scores.0.margin", 43, "wrong_score"),
        ("swiss", 13, "absent", [0], "wrong_score"),
        ("swiss", 16, "scores.1.forfeited", False, "wrong_score"),
        ("swiss", 23, "scores.1.forfeited", True, "wrong_score"),
        ("knockout", 6, "byes", [2], "wrong_pairing"),
        ("knockout", 18, "scores.1.goes_on", True, "wrong_score"),
        ("round_robin", 21, "entry", 2, "illegal_move"),
    ],
)
def test_an_event_that_the_rules_do_not_give(format, seq, path, value, code):
    put((lines := Lines(format)).event(seq)["data"], path, value)
    assert_finds(lines, seq, "broken_chain")
    assert_finds(lines.resign(), seq, code)


def test_an_event_that_is_left_out_or_put_in():
    del (lines := Lines("round_robin")).own["events"][20]
    assert_finds(lines.resign(), 21, "illegal_move", "entry_withdrawn")
    lines = Lines("swiss")
    lines.own["events"].append({**lines.event(12), "at": lines.event(29)["at"], "last": 30})
    assert_finds(lines.resign(), 30, "illegal_move", "allow no table_scored")


def test_a_director_who_plays_may_not_rule():
    lines = Lines("knockout")
    lines.event(1)["data"]["director"] = lines.event(2)["data"]["players"][0]
    assert_finds(lines.resign(), 8, "illegal_move", "only the operator")


@pytest.mark.parametrize(("first", "last"), [(7, 10), (19, 21)])
def test_a_round_that_the_clock_starts_early(first, last):
    for event in (lines := Lines("swiss")).own["events"][first - 1 : last]:
        event["at"] = times.later(event["at"], -0.001)
    assert_finds(lines.resign(), first, "early_clock")


@pytest.mark.parametrize(
    ("seq", "changes", "code"),
    [
        (11, {"seats.0.score": 7}, "wrong_score"),
        (11, {"seats.0.won": False, "seats.1.won": True}, "wrong_score"),
        (11, {"seats.0.finished": False}, "wrong_score"),
        (11, {"is_stopped": True}, "wrong_score"),
        (11, {"hash": "0" * 64}, "wrong_game"),
        (11, {"seq": 0}, "wrong_game"),
        (11, {"seq": 10}, "wrong_game"),
        (13, {"unseated": [0]}, "wrong_score"),
        (13, {"quit": [2]}, "wrong_score"),
    ],
)
def test_a_result_that_the_game_does_not_bear_out(seq, changes, code):
    assert Lines("swiss").end_with(seq).report().verdict == "sound"
    lines = Lines("swiss")
    for path, value in changes.items():
        put(lines.event(seq)["data"]["summary"], path, value)
    assert_finds(lines.end_with(seq), seq, code)


def test_a_sound_game_that_is_called_damaged_is_not_passed():
    summary = (lines := Lines("swiss")).event(11)["data"]["summary"]
    lines.event(11)["data"]["summary"] = {
        **summary,
        "seq": 0,
        "hash": "",
        "seats": [],
        "is_stopped": True,
    }
    lines.end_with(11)
    again = lines.game("1_1_0")["events"][:2]
    place = {"game": f"{lines.id}_1_1_1", "at": lines.event(11)["at"]}
    lines.games.append(resealed([x | place for x in again]))
    assert lines.report().verdict == "incomplete"


def test_a_missing_doubled_or_extra_game():
    lines = Lines("swiss")
    lines.games.remove(game := lines.game("1_1_0"))
    assert_finds(lines, 10, "missing_game")
    lines.games += [game, game]
    assert_finds(lines, 10, "extra_game", "more than once")
    for other in (Lines("knockout").games[0], honest()):
        lines.games[-1] = other
        assert_finds(lines, 29, "extra_game", "is not one of")
    lines.games[-2:] = [{"code": "game_damaged", "detail": "No.", "game": game["receipt"]["game"]}]
    assert_finds(lines, 10, "missing_game", "damaged")


def test_a_game_that_is_swapped_for_another_with_its_id():
    game = (lines := Lines("swiss")).game("1_0_0")
    game["events"][1]["data"]["entropy"] = "ab"
    game.update(resealed(game["events"]), log=None)
    assert_finds(lines, 13, "wrong_game", "does not end where")


def test_a_game_that_is_cut_short_or_faulty():
    game = (lines := Lines("swiss")).game("1_0_0")
    game.update(resealed(game["events"][:-1]), log=None)
    assert_finds(lines, 13, "wrong_game")
    (lines := Lines("swiss")).game("1_1_0")["events"][-1]["data"]["scores"][0] += 1
    assert_finds(lines.resign_game("1_1_0"), 10, "wrong_score", "is faulty at its event 22")


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("host", "a1a0812c41bc7e23"),
        ("options.hands", 2),
        ("turn_seconds", 5),
        ("rated", True),
        ("hints", True),
        ("visibility", "public"),
        ("players.1", "0123456789abcdef"),
    ],
)
def test_a_game_on_other_terms(path, value):
    put((lines := Lines("swiss")).game("1_0_0")["events"][0]["data"], path, value)
    assert_finds(
        lines.resign_game("1_0_0"), 9, "wrong_game", path.partition(".")[0].replace("_", " ")
    )


def test_a_game_from_before_it_was_set():
    created = (lines := Lines("swiss")).game("1_0_0")["events"][0]
    created["at"] = times.later(created["at"], -6)
    assert_finds(lines.resign_game("1_0_0"), 9, "wrong_game", "was created at")


FREED, DECLINED = (("seat_freed", {"seat": 1, "by": by}) for by in ("host", "player"))
SEAT = {"seat": 1, "player": None, "bot": None, "entropy": ""}


@pytest.mark.parametrize(
    ("added", "code"),
    [
        ([FREED], "illegal_move"),
        ([DECLINED, ("seat_taken", {**SEAT, "bot": "hard"})], "wrong_game"),
        ([DECLINED, ("seat_taken", {**SEAT, "player": "stooge"})], "wrong_game"),
    ],
)
def test_a_seat_that_is_freed_or_given_away(added, code):
    events = (lines := Lines("swiss")).game("1_0_0")["events"]
    events[2:3] = [
        {**events[1], "type": kind, "data": data, "last": -n}
        for n, (kind, data) in enumerate(added)
    ]
    assert_finds(lines.resign_game("1_0_0"), 9, code, "seat 1")


def test_a_table_that_is_cancelled_early():
    cancelled = (lines := Lines("swiss")).game("1_0_0")["events"][-1]
    cancelled["at"] = times.later(cancelled["at"], -0.001)
    assert_finds(lines.resign_game("1_0_0"), 13, "early_clock")


def test_a_stop_that_nobody_ordered():
    del (lines := Lines("knockout")).own["events"][7]
    assert_finds(lines.resign(), 8, "illegal_move", "had no cause")


def test_a_desertion_that_is_recorded_early():
    lines = Lines("round_robin")
    lines.event(13)["at"] = times.later(lines.event(13)["at"], -6)
    assert_finds(lines.end_with(13), 13, "early_clock")


def test_a_desertion_of_a_game_that_went_on_in_time():
    for event in (lines := Lines("round_robin")).game("2_0_0")["events"][16:]:
        event["at"] = times.later(event["at"], -26)
    assert_finds(lines.resign_game("2_0_0"), 13, "early_clock")


def test_an_operators_ruling_that_the_game_does_not_have():
    for rulings in ([], [{"at": times.now(), "effect": {"type": "stands"}}]):
        (lines := Lines("swiss")).game("2_1_0")["rulings"] = rulings
        assert_finds(lines, 21, "wrong_game", "forfeit-0")


def test_an_operators_ruling_that_the_tournament_leaves_out():
    del (lines := Lines("swiss")).own["events"][27:]
    assert lines.resign().report().verdict == "incomplete"


def test_receipts_show_a_rewritten_or_shortened_history():
    lines = Lines("knockout")
    last, of_a_game = (Receipt(**x["receipt"]) for x in (lines.own, lines.game("2_0_0")))
    assert lines.report(last, of_a_game).receipts[0].standing == "confirmed"
    lines.event(21)["data"]["effect"] = {"type": "void"}
    assert found(lines.end_with(21).report(last)) == [(21, "contradicted_receipt")]
    del lines.own["events"][20:]
    assert lines.resign().report(last).verdict == "incomplete"
    other = Receipt(**receipt_for({**lines.game("2_0_0")["events"][-1], "hash": "0" * 64}))
    assert found(lines.report(other)) == [(16, "contradicted_receipt")]


def test_a_wrong_signature_or_proof():
    (lines := Lines("swiss")).own["receipt"]["signature"] = "00" * 64
    assert_finds(lines, 29, "bad_receipt")
    (lines := Lines("swiss")).own["log"]["index"] -= 1
    assert_finds(lines, 29, "bad_log")
    for pick in (lambda lines: lines.own, lambda lines: lines.games[1]):
        del pick(lines := Lines("swiss"))["receipt"]
        assert lines.report().verdict == "unauthenticated"
    assert lines.report().unchecked == [f"No trusted key signed game {lines.id}_1_0_1."]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("format", "rummy-tournament/2", "rummy-tournament/2"),
        ("events.0.data.revision", 99, "revision 99 of pairing"),
        ("events.0.data.game.ruleset", "mahjong", "mahjong"),
        ("events.0.data.format", "ladder", "ladder"),
        ("events.17.type", "entry_paused", "entry_paused"),
        ("events.17.data.reason", "ill", "reason"),
        ("events.1.data.players.0", "\x1b[2J", "plain ASCII"),
    ],
)
def test_a_newer_releases_tournament_is_unreadable(path, value, words):
    put((lines := Lines("swiss")).own, path, value)
    with pytest.raises(Unreadable, match=words):
        lines.resign().report()


def test_a_download_that_failed_accuses_nobody():
    (lines := Lines("swiss")).games[2:] = [{"code": "store_unavailable", "detail": "It failed."}]
    with pytest.raises(Unreadable, match="It failed"):
        lines.report()
    with pytest.raises(Unreadable, match="cut short"):
        audit_tournament(lines.text.splitlines()[:-1], [KEY], is_cut_short=True)


def paths_in(value, path=()):
    members = value.items() if isinstance(value, dict) else enumerate(value)
    for name, member in members:
        yield ".".join(map(str, (*path, name)))
        if isinstance(member, dict | list):
            yield from paths_in(member, (*path, name))


@pytest.mark.parametrize("format", FORMATS)
def test_nonsense_in_any_field_gives_a_report_or_a_message(format):
    """The games are left out, so that no summary is checked before the rules are given it."""
    values = [-1, 0, 3, 10**30, None, "", "x", "clock", [], [0, 0], [-1], [99], [[0]], {}, True]
    own, rng = Lines(format).own, random.Random(format)
    paths = [x for x in paths_in(own) if ".data." in x]
    for _ in range(250):
        put(forged := copy.deepcopy(own), rng.choice(paths), rng.choice(values))
        text = json.dumps(resealed(forged["events"]) | {"format": own["format"]})
        try:
            said = audit_tournament([text], [KEY]).findings[0].detail
        except Unreadable as error:
            said = str(error)
        assert said.isprintable()
