"""People who walk away, and a server that does."""

import pytest

from rummy_events.store.redis.connection import connect
from rummy_proof import times
from tests.support.api import Caller, eager, idle, seat_people
from tests.support.decks import fixed_deals
from tests.support.exports import first, found, report_on, resealed
from tests.support.histories import HISTORIES, thaw

MINUTE, DAY = 60, 86_400


def play(travel, game, present, until, choose=eager):
    """Those `present` move at once. Returns how many seconds they waited for the others."""
    start = times.epoch_seconds(travel.now)
    while (view := present[0].view(game))["status"] == "playing" and not until(view):
        if mover := next((x for x in present if x.view(game)["you"]["legal"]), None):
            assert mover.post(f"{game}/commands", choose(mover.view(game))).ok
            travel.wait(0)
        else:
            travel.until(view["deadline"])
    return round(times.epoch_seconds(travel.now) - start)


def is_away(seat):
    return lambda view: view["seats"][seat]["away"]


def audited(caller, game):
    file = caller.view(f"{game}/export")
    assert found(report_on(file)) == []
    return file


@pytest.mark.slow
def test_one_who_leaves_a_table_of_four_costs_the_rest_two_clocks_and_cannot_win(travel):
    game, (*present, gone) = seat_people(
        travel.anyone, 4, "straight", options={"target": 100}, practice=fixed_deals("straight", 4)
    )
    assert play(travel, game, present, until=lambda view: False, choose=eager) == 2 * 120
    view = gone.view(game)
    assert view["status"] == "finished" and view["seats"][3]["away"] and 3 not in view["winners"]
    audited(gone, game)


def test_the_absent_lose_to_a_bad_player_on_their_record_too(travel):
    game, (bad, absent) = seat_people(travel.anyone, 2, visibility="public", options={"hands": 1})
    play(travel, game, [bad], until=lambda view: False, choose=idle)
    view = bad.view(game)
    assert view["seats"][1]["score"] < view["seats"][0]["score"] and view["winners"] == [0]
    assert [x["won"] for x in absent.all_of("/v1/players/me/record") if x["played"]] == [0]


def test_an_absent_seat_can_only_return_and_then_starts_afresh(travel):
    game, (ada, late) = seat_people(
        travel.anyone,
        2,
        "contract",
        bots=["medium"],
        options={"buy_seconds": 7},
        practice=fixed_deals("contract", 3, hands=2),
    )
    assert late.command(game, "return").problem == (409, "wrong_phase")
    play(travel, game, [ada], until=is_away(1), choose=idle)
    assert late.view(game)["you"]["legal"] == [{"type": "return"}]
    assert [x["id"] for x in late.all_of("/v1/games?turn=mine")] == [ada.view(game)["id"]]
    assert "Send `return`" in late.command(game, "draw_stock").json["detail"]
    seq = ada.view(game)["seq"]
    assert play(travel, game, [ada], until=lambda view: view["seq"] > seq + 30, choose=idle) == 0

    assert not late.command(game, "return").ok["view"]["seats"][1]["away"]
    play(travel, game, [ada], until=lambda view: view["turn"] == 1, choose=idle)
    play(travel, game, [ada], until=lambda view: view["turn"] == 0, choose=idle)
    assert not ada.view(game)["seats"][1]["away"]
    audited(ada, game)


@pytest.mark.parametrize(("turn_seconds", "patience"), [(30, 10 * MINUTE), (DAY, 5 * DAY)])
@pytest.mark.slow
def test_the_clock_resigns_a_seat_at_the_end_of_a_hand_once_it_has_been_away_long_enough(
    travel, turn_seconds, patience
):
    game, (ada, _) = seat_people(
        travel.anyone, 2, bots=["easy"], turn_seconds=turn_seconds, options={"hands": 50}
    )
    play(travel, game, [ada], until=is_away(1), choose=idle)
    due = times.later(travel.now, patience)

    def slowly(view):
        travel.wait(turn_seconds / 10)
        return eager(view)

    play(travel, game, [ada], until=lambda view: view["seats"][1]["resigned"], choose=slowly)
    file = audited(ada, game)
    resigned = first(file, "resigned")
    ends = [x for x in file["events"] if x["type"] == "hand_ended" and x["at"] >= due]
    assert resigned["data"] == {"seat": 1, "by": "clock"} and resigned["seq"] == ends[0]["seq"] + 1

    for event in file["events"]:
        event["at"] = min(event["at"], times.later(due, -0.001))
    assert found(report_on(resealed(file["events"]))) == [(resigned["seq"], "early_clock")]


def all_away(travel, **more):
    game, people = seat_people(travel.anyone, 2, bots=["easy"], options={"hands": 9}, **more)
    travel.wait(0)
    while not (view := people[0].view(game))["stops_at"]:
        travel.until(view["deadline"])
    return game, people, view


def test_a_game_waits_while_all_its_people_are_away_and_gives_the_first_back_a_whole_turn(travel):
    game, (ada, bob), view = all_away(travel)
    travel.wait(6 * DAY)
    assert ada.view(game) == view and view["deadline"] is None
    assert bob.command(game, "return").ok
    travel.wait(0)
    view = bob.view(game)
    assert (view["to_act"], view["deadline"]) == ([1], times.later(travel.now, 120))
    audited(ada, game)


def test_after_seven_days_of_the_servers_own_time_it_is_stopped(travel):
    game, (ada, _), view = all_away(travel, visibility="public", rated=True)
    travel.wait(DAY, down=True)
    travel.until(view["stops_at"], DAY - 1)
    assert ada.view(game)["status"] == "playing"
    travel.wait(1)
    view = ada.view(game)
    assert (view["status"], view["stopped_by"], view["winners"]) == ("finished", "clock", [])
    record = ada.all_of("/v1/players/me/record")
    assert [(x["played"], x["won"]) for x in record if x["played"]] == [(1, 0)]
    events = audited(ada, game)["events"]
    for event in events[-3:]:
        event["at"] = events[-4]["at"]
    assert found(report_on(resealed(events))) == [(len(events) - 2, "early_clock")]


@pytest.mark.parametrize(("before", "down"), [(10, 16), (1, 5)])
def test_after_an_outage_a_turn_is_whole_again(travel, before, down):
    game, (ada, _) = seat_people(
        travel.anyone, 2, turn_seconds=15, practice=fixed_deals("basic", 2)
    )
    travel.wait(before)
    travel.wait(down, down=True)
    whole = times.later(travel.now, 15)
    assert ada.view(game)["deadline"] == whole
    travel.wait(14.9)
    assert ada.events(game)[-1]["type"] == "clock_restarted" and ada.view(game)["deadline"] == whole
    travel.wait(0.1)
    assert ada.events(game)[-1]["data"]["by"] == "clock"

    events = audited(ada, game)["events"]
    events[4]["data"]["since"] = events[0]["at"]
    assert found(report_on(resealed(events))) == [(5, "illegal_move")]


def test_a_released_game_keeps_its_rules_but_is_not_charged_for_an_outage(travel, quiet_url):
    history = HISTORIES["basic-practice-clock-resigned"]
    dealt = next(n for n, x in enumerate(history["entries"], 1) if x["type"] == "hand_dealt")
    travel.now = history["entries"][dealt - 1]["at"]
    game_id = thaw(connect(quiet_url), {**history, "entries": history["entries"][:dealt]})
    ledger, game = travel.anyone.server.extensions["rummy"].games, f"/v1/games/{game_id}"
    connect(quiet_url).delete("{uptime}:outages")
    ledger.project(ledger.load(game_id))
    travel.wait(0)
    seq = travel.operator.view(game)["seq"]
    travel.wait(DAY, down=True)
    assert travel.operator.view(game)["seq"] == seq
    for _ in range(8):
        travel.until(travel.operator.view(game)["deadline"])
    file = audited(travel.operator, game)
    assert not {"went_away", "clock_restarted"} & {each["type"] for each in file["events"]}
    assert file["format"] == "rummy-game/1" and "clock" in str(file)


def test_who_may_stop_a_game(anyone, operator, ada):
    game, (host, other) = seat_people(anyone, 2, bots=["easy"])
    assert other.delete(game).problem == (403, "forbidden")
    assert host.delete(game).problem == (409, "hand_in_progress")
    other.command(game, "resign")
    view = host.delete(game).ok
    assert (view["status"], view["stopped_by"], view["winners"]) == ("finished", "host", [])
    ended = first(audited(host, game), "hand_ended")["data"]
    assert (ended["reason"], ended["points"]) == ("stopped", [0, 0, 0])
    assert host.get(f"{game}/hands/1").ok["score_sheet"] == []
    assert host.delete(game).problem == (409, "game_not_playing")

    unseated = ada.create("basic", seats=2, visibility="public", bots=["easy"])
    other.sit(unseated)
    assert ada.delete(unseated).ok["stopped_by"] == "host"
    assert not any(each["played"] for each in other.all_of("/v1/players/me/record"))

    rated, (host, _) = seat_people(anyone, 2, visibility="public", rated=True)
    assert host.delete(rated).problem == (403, "forbidden")
    assert operator.delete(rated).ok["stopped_by"] == "operator"
    events = audited(host, rated)["events"]
    events[-3]["data"]["by"] = "host"
    assert found(report_on(resealed(events))) == [(len(events) - 2, "illegal_move")]
    assert operator.delete(ada.create()).ok["status"] == "cancelled"


def test_an_operator_cannot_hurry_a_seat_away(travel):
    game, (ada, _) = seat_people(travel.anyone, 2, practice=fixed_deals("basic", 2))
    play(travel, game, [ada], until=is_away(1), choose=idle)
    events = audited(ada, game)["events"]
    away = first({"events": events}, "went_away")
    earlier = next(x for x in events if x["type"] == "discarded" and x["data"]["by"] == "clock")
    events.insert(earlier["seq"], {**away, "last": earlier["last"], "at": earlier["at"]})
    assert found(report_on(resealed(events))) == [(earlier["seq"] + 1, "illegal_move")]


def test_real_workers_wait_two_clocks_for_an_absent_seat(server):
    game, (ada, _) = seat_people(Caller(server.url), 2, turn_seconds=1, options={"hands": 9})
    view = ada.play(game, until=lambda view: view["hand"] >= 3 and view["seats"][1]["away"])
    assert view["seats"][1]["away"]
    audited(ada, game)
