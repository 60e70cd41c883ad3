"""The JavaScript check on whole records: honest ones, and those of an operator with the key."""

import copy
import json
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from rummy_game.commands import Resign, Return
from rummy_game.rulesets import RULESETS
from tests.support.exports import KEY, first, report_on, resealed
from tests.support.histories import FOLDER, HISTORIES
from tests.support.lying_proxy import follow_with, of_type
from tests.support.node import checked, codes, node
from tests.support.signing import Dealt, Pen
from tests.support.tables import Table, playable_house_rules


def events_of(history):
    events, prev = [], "0" * 64
    for seq, entry in enumerate(history["entries"], 1):
        fields = {"data": json.loads(entry["data"]), "last": int(entry["last"]), "private": None}
        events.append({**entry, **fields, "game": history["game"], "seq": seq, "prev": prev})
        prev = entry["hash"]
    return events


def as_seat_0(file):
    """With what the first person would have kept, and have been told of their cards."""
    sitting = next(x["data"] for x in of_type(file["events"], "seat_taken") if x["data"]["player"])
    kept = {"player": sitting["player"], "sittings": [sitting], "receipts": [file["receipt"]]}
    return {"events": file["events"], "kept": kept, "keys": [KEY]}


def told(dealt):
    file = dealt.export()
    for event, record in zip(file["events"], dealt.records, strict=True):
        if event["type"] == "hand_dealt":
            event["private"] = {"cards": list(record.private.hands[0])}
        elif (event["type"] == "stock_drawn" and event["data"]["seat"] == 0) or (
            event["type"] == "red_three_laid" and event["data"]["seat"] == 0 and record.private
        ):
            event["private"] = {"card": record.private.card}
        elif event["type"] == "foot_taken" and event["data"]["seat"] == 0:
            event["private"] = {"cards": list(record.private.cards)}
    return file


def wild_game(ruleset, seats, seed, **options):
    """Any legal move, with clocks, late answers, absences and a resignation."""
    rng = Random(seed)
    bots = ["easy"] * (seats > 2)
    people = ("ssp" * 3)[: seats - len(bots)]
    options |= {"target": 40} if Table(ruleset).view().rules.finish.eliminates else {}
    dealt = Dealt(ruleset, people, seed=seed, bots=bots, turn_seconds=60, options=options).start()
    leaver, leaves_at = rng.randrange(len(people)), rng.randrange(20, 400)
    while dealt.table.status == "playing" and dealt.table.hand < 3 and dealt.game.seq < 700:
        seat, luck = rng.choice(dealt.table.now.to_act), rng.random()
        away = [n for n, each in enumerate(dealt.table.seats) if each.is_away]
        if dealt.game.seq > leaves_at and dealt.table.seats[leaver].is_a_contender:
            dealt.move(leaver, Resign())
        elif away and (luck < 0.2 or dealt.table.is_paused):
            dealt.move(rng.choice(away), Return())
        elif dealt.to_act in away:
            dealt.time_out()
        elif dealt.table.seats[dealt.to_act].is_played_by_bot or luck > 0.5:
            dealt.step()
        elif luck < 0.1:
            dealt.time_out()
        elif not dealt.table.seats[seat].is_played_by_bot and seat not in away:
            dealt.move(seat, rng.choice(dealt.view(seat).legal()))
    while dealt.table.status == "playing":
        dealt.move(min(dealt.table.contenders), Resign())
    return told(dealt)


def rests_on_the_operator(events):
    """Whether the clock took a turn of seat 0, or a resignation is unsigned."""
    by_clock = [(x["type"], x["data"]) for x in events if x["data"].get("by") == "clock"]
    return any("signed" not in x["data"] for x in of_type(events, "resigned")) or any(
        data["seat"] == 0 and (kind, data.get("next", {}).get("phase")) != ("passed", "buy")
        for kind, data in by_clock
        if kind != "partner_answered"
    )


def test_the_vectors_and_the_small_parts():
    assert "# fail 0" in node("--test", "--test-reporter=tap", "tests/js/units.test.js")


def test_every_frozen_history_passes_and_none_is_called_proved():
    late = json.loads((FOLDER / "exports" / "late-secret.json").read_text())["events"]
    bots_alone = Dealt("basic", "", bots=["easy"] * 2).play().export()["events"]
    games = [*map(events_of, HISTORIES.values()), late, bots_alone]
    for events, report in zip(games, checked(*({"events": x} for x in games)), strict=True):
        assert (report["verdict"], report["findings"]) == ("unproved", [])
        ends = [each["data"]["scores"] for each in of_type(events, "hand_ended")]
        assert [hand["sheet"]["scores"] for hand in report["hands"]] == ends


@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 5), marks=pytest.mark.slow)], ids=["one", "more"]
)
def test_honest_games_of_every_ruleset_and_size_are_proved(seeds):
    tables = [(name, seats) for name, rules in RULESETS.items() for seats in rules.seats]
    files = [wild_game(*table, seed) for seed in seeds for table in tables]
    for file, report in zip(files, checked(*map(as_seat_0, files)), strict=True):
        due = "unproved" if rests_on_the_operator(file["events"]) else "proved"
        assert (report["verdict"], report["findings"], report["checks"][0]["ok"]) == (due, [], True)
    seen = {event["type"] for file in files for event in file["events"]}
    assert seen >= {"buy_asked", "stock_reshuffled", "went_down", "knocked", "resigned"}
    assert seen >= {"went_away", "returned", "dropped", "declared", "arranged"}


def under_house_rules(ruleset, seed):
    seats, options = playable_house_rules(ruleset, seed)
    return told(Dealt(ruleset, "s" * seats, seed=seed, options=options).start().play())


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 7), marks=pytest.mark.slow)])
def test_honest_games_under_any_house_rules_are_proved(seeds):
    files = [under_house_rules(name, seed) for name in RULESETS for seed in seeds]
    for report in checked(*map(as_seat_0, files)):
        assert (report["verdict"], report["findings"]) == ("proved", [])


def test_a_signed_take_may_go_down_and_a_signed_swap_may_play():
    dealt = Dealt("kalooki", "ssss", seed=0).start()
    file = told(dealt.play(until=lambda now: now.table.hands_finished == 3))
    follows = {
        (one["type"], other["type"])
        for one, other in pairwise(file["events"])
        if one["last"] > one["seq"]
    }
    assert follows >= {("discard_taken", "went_down"), ("joker_freed", "laid_off")}
    (report,) = checked(as_seat_0(file))
    assert [hand["verdict"] for hand in report["hands"]] == ["proved"] * 3


@pytest.mark.parametrize(
    ("ruleset", "options", "lie", "code"),
    [
        (
            "indian",
            {},
            lambda x: of_type(x, "hand_dealt")[0]["data"].update(cut="JK"),
            "wrong_deal",
        ),
        (
            "indian",
            {},
            lambda x: of_type(x, "hand_ended")[0]["data"].update(eliminated=[1]),
            "wrong_score",
        ),
        (
            "indian",
            {"target": 2},
            lambda x: of_type(x, "hand_ended")[0]["data"].pop("eliminated"),
            "wrong_score",
        ),
        ("basic", {"jokers": 2}, lambda x: x[0]["data"]["options"].update(jokers=1), "wrong_deal"),
        (
            "gin",
            {"box_bonus": 25},
            lambda x: x[0]["data"]["options"].update(box_bonus=20),
            "wrong_score",
        ),
    ],
)
def test_a_lie_about_the_cut_an_elimination_the_pack_or_a_bonus_fails(ruleset, options, lie, code):
    events = Dealt(ruleset, "pp", options={"hands": 1, **options}).start().play().export()["events"]
    lie(events)
    (report,) = checked({"events": (forged := resealed(events))["events"]})
    assert codes(report) == [code] == [each.code for each in report_on(forged).findings]


@cache
def signed_game():
    return told(Dealt("basic", "ss", bots=["easy"], turn_seconds=None).start().play())


def moves_of(events, kind, seat=0):
    return [each["data"] for each in of_type(events, kind) if each["data"]["seat"] == seat]


def edit(kind, nth=0, **changes):
    return lambda events: of_type(events, kind)[nth]["data"].update(changes)


def unsigned(by):
    def lie(events):
        move = moves_of(events, "discarded")[0]
        del move["signed"]
        move["by"] = by

    return lie


def reused_signature(events):
    early, late, *_ = moves_of(events, "stock_drawn")
    late["signed"] = early["signed"]


def another_card(events):
    moves_of(events, "discarded")[0]["card"] = "JK"


def added_to_a_bots_move(events):
    bots = next(x for x in of_type(events, "discarded") if x["data"]["seat"] == 2)
    del events[bots["seq"] + 1 :]
    del events[-1]["data"]["signed"]
    events[-1]["last"] = bots["last"]


def wrong_card_told(events):
    next(x for x in of_type(events, "stock_drawn") if "private" in x)["private"]["card"] = "JK"


def alone(lie):
    """On a game of plain seats, where an edit breaks no later signature."""
    lie.is_plain = True
    return lie


FORGERIES = {
    "a reused signature": (reused_signature, "earlier moment"),
    "an unsigned move": (unsigned("player"), "did not sign"),
    "a bot in a person's seat": (unsigned("bot"), "had no right"),
    "a clock in a game without one": (unsigned("clock"), "had no right"),
    "another card than was signed": (another_card, "not the one that seat 0 signed"),
    "a move added to a bot's": (added_to_a_bots_move, "did not sign"),
    "a false reveal": (edit("entropy_revealed", entropy="ab" * 32), "than it had sealed"),
    "a swapped key": (edit("seat_taken", 2, key=Pen("other").key), "Seat 0 did not sign"),
    "a bot with entropy": (edit("seat_taken", entropy="c0ffee"), "randomness of its own"),
    "another seed": (edit("hand_ended", seed="ab" * 32), "committed to"),
    "an empty seed": (edit("hand_ended", seed=""), "missing or unreadable"),
    "other cards left": (edit("hand_ended", cards_left=[[], [], []]), "not those that the shuffle"),
    "scores that do not add up": (edit("hand_ended", scores=[-99, 0, 0]), "do not add up"),
    "other final scores": (edit("game_ended", scores=[-99, 0, 0]), "final scores"),
    "a wrong private card": (wrong_card_told, "that you were given"),
    "play after the end": (lambda x: follow_with(x, "resigned", seat=0, by="player"), "cannot"),
    "a joker in the pack": (alone(edit("hand_dealt", stock_count=31)), "wrong number of cards"),
    "another upcard": (alone(edit("hand_dealt", upcard="JK")), "not those that the shuffle"),
    "a card that was not held": (alone(edit("discarded", card="JK")), "not those that the shuffle"),
}


def test_each_forgery_is_found_though_the_server_signed_it():
    cases, plain = [], told(Dealt("basic", "pp", bots=["easy"]).start().play())
    for lie, _ in FORGERIES.values():
        file = copy.deepcopy(plain if hasattr(lie, "is_plain") else signed_game())
        lie(file["events"])
        cases.append(as_seat_0(resealed(file["events"])))
    for (name, (_, words)), report in zip(FORGERIES.items(), checked(*cases), strict=True):
        assert words in report["findings"][0]["text"], name
        assert {hand["verdict"] for hand in [report, *report["hands"]]} == {"failed"}, name


def test_anything_missing_or_malformed_is_a_finding():
    events = signed_game()["events"]
    cases = [{"events": junk} for junk in (None, [], [None], [{}], "x", events[:1], events[1:])]
    cases += [
        {"events": events, "kept": {name: None}} for name in ("receipts", "shown", "findings")
    ]
    for kind in {event["type"] for event in events}:
        sample = first(signed_game(), kind)
        for name in set(sample["data"]) - {"bot", "signed"}:
            for junk in ({}, {name: [{}]}):
                broken = copy.deepcopy(events[: sample["last"]])
                data = broken[sample["seq"] - 1]["data"]
                del data[name]
                data.update(junk)
                cases.append({"events": resealed(broken)["events"]})
    assert {report["verdict"] for report in checked(*cases)} == {"failed"}


def test_what_a_later_release_may_write_is_unchecked_and_no_accusation():
    def renamed(events):
        of_type(events, "discarded")[1]["type"] = "cut_the_pack"

    cases = []
    for change in (renamed, edit("game_created", format=3), edit("hand_dealt", trumps=7)):
        events = copy.deepcopy(signed_game()["events"])
        change(events)
        cases.append(as_seat_0(resealed(events)))
    for report in checked(*cases):
        assert (report["verdict"], report["hands"][0]["verdict"]) == ("unchecked", "unchecked")
        assert codes(report) == []


def test_only_what_is_proved_gets_a_tick():
    def ticks(report):
        (hand,) = report["hands"]
        assert codes(report) == []
        return hand["verdict"], [check["topic"] for check in hand["checks"] if check["ok"]]

    games = [
        signed_game(),
        told(Dealt("basic", "sp").start().play()),
        told(Dealt("basic", "ps").start().play()),
        told(Dealt("basic", "ss").start().move(0, Resign(), mark=None)),
    ]
    assert list(
        map(ticks, checked(*map(as_seat_0, games), {**as_seat_0(games[0]), "keys": []}))
    ) == [
        ("proved", ["deal", "movers", "record"]),
        ("proved", ["deal", "bots", "record"]),
        ("unproved", ["bots", "record"]),
        ("unproved", ["deal", "bots", "record"]),
        ("unproved", ["deal", "movers"]),
    ]
