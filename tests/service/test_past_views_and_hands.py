import json
import re

import pytest

from rummy_events.store.redis.connection import connect
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller, seat_people
from tests.support.exports import report_on
from tests.support.histories import EVERY_HISTORY, HISTORIES, thaw


@pytest.fixture
def in_hand_two(ada):
    """A public game that waits for Ada, in seat 0, with one hand finished."""
    return ada.in_hand(2, visibility="public")


def test_a_past_view_is_what_the_seat_saw_then_without_the_receipt(ada):
    game = ada.create(bots=["medium"] * 3)
    ada.sit(game)
    seen = []
    ada.play(game, until=lambda view: seen.append(view) or view["hand"] >= 2)
    for view in seen:
        del view["receipt"], view["invite"]
        assert ada.get(f"{game}?at={view['seq']}").ok == view


def test_other_seats_are_shown_only_for_finished_hands(ada, anyone, operator, in_hand_two):
    game, view = in_hand_two
    ended = next(each["seq"] for each in ada.events(game) if each["type"] == "hand_ended")
    table = anyone.get(f"{game}?at=6&seat=all").ok
    assert len({card for seat in table["seats"] for card in seat["cards"]}) == 28
    assert len(table["stock"]) == 23 and "receipt" not in table
    assert anyone.get(f"{game}?at=6&seat=2").ok["you"]["cards"] == table["seats"][2]["cards"]
    assert anyone.get(f"{game}?at={ended}&seat=all").status == 200
    for who in (ada, anyone, operator):
        for query in (f"at={ended + 1}&seat=all", f"at={view['seq']}&seat=1", "seat=all", "seat=1"):
            assert who.get(f"{game}?{query}").problem == (403, "forbidden")
    assert ada.get(f"{game}?seat=0").ok["you"] == view["you"]
    assert anyone.get(f"{game}?at={ended + 1}").ok["you"] is None


@pytest.mark.parametrize("query", ["at=0", "at=99", "at=1&seat=4", "seat=-1", "seat=mine"])
def test_a_moment_or_seat_that_does_not_exist_is_refused(ada, query):
    assert ada.get(f"{ada.create()}?{query}").problem == (422, "invalid_request")


def test_a_live_hand_has_no_record_and_its_export_hides_it(ada, ledger, in_hand_two):
    game, view = in_hand_two
    assert [hand["hand"] for hand in ada.all_of(f"{game}/hands")] == [1]
    assert ada.get(f"{game}/hands/2").problem == (409, "hand_in_progress")
    assert ada.get(f"{game}/hands/3").problem == (404, "not_found")
    export = ada.get(f"{game}/export")
    hidden = ledger.load(view["id"]).state.hidden
    assert (
        "private" not in export.json["events"][5] and hidden.secret.seed(2).hex() not in export.text
    )
    live = json.dumps(export.json["events"][report_on(export.json).verified_through :])
    shown = set(re.findall(r'"([A2-9TJQK][CDHS])"', live))
    assert shown and not shown & {*hidden.stock, *(card for hand in hidden.hands for card in hand)}


@pytest.mark.parametrize("name", EVERY_HISTORY)
def test_frozen_games_audit_as_sound_and_every_point_is_traced(name, redis, operator):
    game = f"/v1/games/{thaw(redis, HISTORIES[name])}"
    export = operator.get(f"{game}/export").ok
    report = report_on(export)
    # No release ever had revision 1 of a bot, so the moves that name it cannot be worked out again.
    is_runnable = name not in ("basic-away-stopped", "contract-signed")
    assert (report.verdict, report.findings) == ("sound" if is_runnable else "incomplete", [])
    assert {mark.revision for mark in report.unchecked_bots} == (set() if is_runnable else {1})
    hands = operator.all_of(f"{game}/hands?limit=5")
    assert len(hands) == sum(event["type"] == "hand_ended" for event in export["events"])
    for hand in hands:
        for seat, points in enumerate(hand["points"]):
            lines = [line for line in hand["score_sheet"] if line["seat"] == seat]
            assert sum(line["points"] for line in lines) == points
        for line in hand["score_sheet"]:
            assert line["card"] is None or line["card"] in str(export["events"][line["seq"] - 1])


def test_a_hand_is_told_in_plain_words(redis, operator):
    game = thaw(redis, HISTORIES["basic-practice-clock-resigned"])
    hand = operator.get(f"/v1/games/{game}/hands/1").ok
    assert "5H" in hand["deal"]["hands"][0]
    assert re.fullmatch(
        r"Seat 0 \(by the clock\) (draws|takes) .. from .*", hand["moves"][0]["text"]
    )
    assert "Seat 1 resigns." in [move["text"] for move in hand["moves"]]


def test_refusals_are_capped_and_private_until_the_hand_ends(anyone):
    game, (mover, other) = seat_people(anyone, 2)
    for _ in range(101):
        mover.command(game, "discard", card="7h")
    mine = mover.all_of(f"{game}/refusals")
    assert len(mine) == 100 and mover.view(game)["seq"] == 4
    assert (mine[0]["command"]["card"], mine[0]["code"]) == ("7H", "wrong_phase")
    assert other.all_of(f"{game}/refusals") == []
    other.command(game, "resign")
    assert other.all_of(f"{game}/refusals") == mine


def test_a_late_hand_or_view_reads_about_one_hand_of_a_long_game(make_app, quiet_url):
    redis, operator = connect(quiet_url), Caller(make_app(quiet_url), OPERATOR_TOKEN)
    history = HISTORIES["straight-to-500"]
    game = f"/v1/games/{thaw(redis, history)}"

    def cost_of(path):
        sent = redis.info("stats")["total_net_output_bytes"]
        return operator.view(game + path), redis.info("stats")["total_net_output_bytes"] - sent

    last = operator.view(game)["hand"]
    whole, (hand, _) = cost_of("/export")[1], cost_of(f"/hands/{last}")
    assert cost_of(f"/hands/{last}")[0] == hand == operator.all_of(f"{game}/hands?limit=7")[-1]
    for path in (f"/hands/{last}", f"?at={len(history['entries']) - 5}&seat=all"):
        assert cost_of(path)[1] < whole / 5
