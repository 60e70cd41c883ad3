"""Single changes to real exports: as they are, and rehashed and signed by the operator."""

import copy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy_game.cards import PACK
from tests.support.exports import found, honest, receipt_for, report_on, resealed
from tests.support.tables import EVERY_TABLE_AND_ADDED_OPTION

FIELDS = {
    "card": ("card", "cards", "upcard", "result", "cards_left", "melds"),
    "seat": ("seat", "dealer"),
    "score": ("points", "scores"),
    "seed": ("seed",),
    "winner": ("winners",),
}
KINDS = [*FIELDS, "drop", "repeat", "swap"]


def leaves(holder, key):
    if isinstance(holder[key], list):
        for index in range(len(holder[key])):
            yield from leaves(holder[key], index)
    else:
        yield holder, key


def forge(events, kind, rng):
    """Makes one change in place, and returns the seq at which the history starts to differ."""
    if kind in FIELDS:
        seq, (holder, key) = rng.choice(
            [
                (event["seq"], leaf)
                for event in events
                for name in FIELDS[kind]
                if name in event["data"]
                for leaf in leaves(event["data"], name)
            ]
        )
        seats = range(events[0]["data"]["seats"])
        choices = {"card": PACK, "seed": [rng.randbytes(32).hex()], "score": range(-9, 99)}
        holder[key] = rng.choice([each for each in choices.get(kind, seats) if each != holder[key]])
        return seq
    index = rng.randrange(len(events) - (kind == "swap"))
    # The two cards of one draw are recorded alike, so swapping those would change nothing.
    while kind != "repeat" and any(
        x["data"] == events[index]["data"] for x in events[index + 1 :][:1]
    ):
        index -= 1
    if kind == "drop":
        del events[index]
    elif kind == "repeat":
        events.insert(index, copy.deepcopy(events[index]))
    else:
        events[index], events[index + 1] = events[index + 1], events[index]
    return index + 1 + (kind == "repeat")


def end_of_hand(events, seq):
    later = (each["seq"] for each in events[seq - 1 :] if each["type"] == "hand_ended")
    return next(later, len(events) + 1)


@pytest.mark.parametrize(("ruleset", "seats", "house"), EVERY_TABLE_AND_ADDED_OPTION)
@pytest.mark.parametrize("seed", range(2))
def test_no_honest_game_is_flagged_at_any_point(ruleset, seats, house, seed):
    file = honest(ruleset, seats, seed, house)
    heads = [event for event in file["events"] if event["seq"] == event["last"]]
    report = report_on(file, *map(receipt_for, heads[::25]))
    assert (report.verdict, report.complete, report.unchecked) == ("sound", True, [])
    for head in Random(seed).sample(heads, 3):
        earlier = {**file, "events": file["events"][: head["seq"]], "receipt": receipt_for(head)}
        assert report_on(earlier).verdict == "sound"
        due = "sound" if head == heads[-1] else "incomplete"
        assert report_on(earlier, file["receipt"]).verdict == due


@pytest.mark.parametrize(("ruleset", "seats", "house"), EVERY_TABLE_AND_ADDED_OPTION)
@settings(max_examples=3)
@given(seed=st.integers(0, 2**32))
def test_every_single_change_is_caught_and_located(ruleset, seats, house, seed):
    rng = Random(seed)
    for kind in KINDS:
        file = honest(ruleset, seats, seed % 2, house)
        original = copy.deepcopy(file["events"])
        seq = forge(file["events"], kind, rng)

        assert found(report_on(file))[0] == (seq, "broken_chain")

        forged = resealed(file["events"])
        # Dropping a batch's last event also changes the `last` of those before it.
        since = min(each["seq"] for each in original if each["last"] >= min(seq, len(original)) - 1)
        kept = receipt_for(original[min(seq, len(original)) - 1])
        if seq <= len(original) and kept["seq"] <= len(forged["events"]):
            assert (kept["seq"], "contradicted_receipt") in found(report_on(forged, kept))

        findings = found(report_on(forged))
        if kind in ("score", "seed", "winner"):
            assert [place for place, _ in findings] == [seq]
        elif findings:
            assert since <= findings[0][0] <= end_of_hand(forged["events"], seq)
        else:
            assert is_another_honest_game(original, kind, seq)


def is_another_honest_game(original, kind, seq):
    """Only a receipt can expose a change that breaks no rule. There are few such changes."""
    changed = {each["type"] for each in original[seq - 1 : seq + 1]}
    return kind == "swap" and (
        changed <= {"melded", "laid_off", "joker_swapped"} or changed == {"seat_taken"}
    )
