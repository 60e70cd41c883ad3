"""A tournament runs by itself, and waits for nobody for ever."""

import pytest

from rummy_events.store.redis import keys
from rummy_proof import times
from tests.support.served_tournaments import Event


def notices(player, after=""):
    return player.get(f"/v1/feed?after={after}").ok["items"]


def test_the_clock_starts_it_and_each_round(travel):
    starts_at = times.later(travel.now, 100)
    event = Event(travel.anyone, starts_at=starts_at, break_seconds=20)
    assert event.view["next_round_at"] == starts_at
    travel.wait(99)
    assert event.view["status"] == "open"
    travel.wait(1)
    (notice,) = notices(event.people[0])
    assert (notice["type"], notice["tournament"]) == ("invited", event.id)
    expires_at = event.people[0].view(event.game())["expires_at"]
    assert notice["deadline"] == expires_at == times.later(travel.now, 120)
    assert event.play_round(travel.wait)["next_round_at"] == times.later(travel.now, 20)
    travel.wait(19)
    assert event.view["round"] == 1
    travel.wait(1)
    assert (event.view["round"], event.view["next_round_at"]) == (2, None)


def test_a_start_by_the_clock_with_one_entry_cancels(travel):
    event = Event(travel.anyone, count=1, starts_at=times.later(travel.now, 60))
    assert event.director.post(f"{event.path}/rounds").problem == (409, "wrong_phase")
    travel.wait(60)
    assert (event.view["status"], event.view["cancelled_by"]) == ("cancelled", "clock")


def test_a_no_show_forfeits_and_after_two_rounds_is_withdrawn(travel):
    event = Event(travel.anyone, count=2, show_seconds=30)
    for _ in range(2):
        game = event.start().seat(but=[1])
        travel.wait(29)
        assert event.table()["points"] is None
        travel.wait(1)
        assert event.people[0].view(game)["status"] == "cancelled"
    view = event.view
    assert (view["status"], view["entries"][1]["withdrawn"]) == ("finished", "forfeits")
    assert (event.points, view["standings"][1]["forfeits"]) == ([2, 0], 2)


def test_those_who_came_get_a_new_table_with_a_bot(travel):
    event = Event(travel.anyone, count=3, game={"seats": 3}).start()
    first = event.seat(but=[1])
    travel.wait(120)
    seats = event.people[0].view(second := event.game())["seats"]
    assert second != first and [x["reserved_for"] or x["bot"] for x in seats] == [
        event.people[0].id,
        event.people[2].id,
        "medium",
    ]


@pytest.mark.parametrize("how", ["declines", "leaves", "withdraws", "is removed", "is erased"])
def test_one_who_quits_cancels_the_table_and_alone_forfeits(travel, how):
    event = Event(travel.anyone, count=4).start()
    game, quitter = event.game(), event.people[2]
    assert how != "leaves" or quitter.sit(game).ok
    who, path = {
        "withdraws": (quitter, f"{event.path}/entries/me"),
        "is removed": (event.director, f"{event.path}/entries/2"),
        "is erased": (quitter, "/v1/players/me"),
    }.get(how, (quitter, f"{game}/seats/me"))
    travel.run_the_archivist()
    assert who.delete(path).ok
    assert event.people[0].sit(game).problem == (409, "game_not_playing")
    assert (event.table()["points"], event.table()["forfeits"]) == ([1, 0], [2])


def test_downtime_is_charged_to_nobody(travel):
    event = Event(travel.anyone, count=2, show_seconds=30, break_seconds=10).start()
    travel.wait(0)
    travel.wait(20)
    travel.wait(500, down=True)
    travel.wait(9)
    assert event.people[0].view(event.game())["expires_at"] == times.later(travel.now, 1)
    event.play_round(travel.wait)
    travel.wait(500, down=True)
    assert event.view["next_round_at"] == times.later(travel.now, 10)
    travel.wait(10)
    assert event.view["round"] == 2


@pytest.mark.parametrize(("rated", "status"), [(False, "finished"), (True, "playing")])
def test_all_forfeit_a_table_that_they_have_deserted(travel, rated, status):
    event = Event(travel.anyone, count=2, game={"rated": rated, "turn_seconds": 10}).start()
    game = event.seat()
    while not (stops_at := event.director.view(game)["stops_at"]):
        travel.wait(10)
    assert stops_at == times.later(travel.now, 600)
    travel.until(stops_at, late=-1)
    assert event.table()["points"] is None
    travel.wait(1)
    table = event.table()
    assert (table["points"], table["games"][0]["status"]) == ([0, 0], "deserted")
    assert event.director.view(game)["status"] == status


def test_cancelling_it_cancels_the_tables_that_have_not_started(travel):
    event = Event(travel.anyone).start()
    playing, waiting = event.seat(0), event.game(1)
    assert event.director.delete(event.path).ok["status"] == "cancelled"
    assert [event.director.view(x)["status"] for x in (playing, waiting)] == [
        "playing",
        "cancelled",
    ]
    assert event.people[2].command(playing, "resign").ok
    assert event.recorded(travel.wait) and event.points == [1, 0, 0, 0]


def test_the_director_hears_of_each_round_and_everybody_of_the_end(travel):
    event = Event(travel.anyone, rounds=2, director=travel.operator.new_app())
    readers = [event.director, event.people[3]]
    cursors = [each.get("/v1/feed").ok["next"] for each in readers]
    event.finish(travel.wait)
    of_director, of_player = map(notices, readers, cursors)
    told = [(x["type"], x.get("round")) for x in of_director]
    assert told == [("round_ended", 1), ("round_ended", 2), ("tournament_ended", None)]
    assert [x["type"] for x in of_player] == ["game_ended", "game_ended", "tournament_ended"]
    assert {x["tournament"] for x in of_director + of_player} == {event.id}


def test_a_damaged_game_is_set_again(travel):
    event = Event(travel.anyone, count=2).start()
    game = event.seat().rpartition("/")[2]
    travel.wait(0)
    assert travel.services.redis.xdel(keys.EVENTS(game), "2-0")
    travel.services.store.streams.suspect(game)
    travel.wait(61)
    assert [x["status"] for x in event.table()["games"]] == ["stopped", "open"]


def test_it_goes_on_from_a_lost_schedule_and_from_the_archive(travel):
    event = Event(travel.anyone, count=2, rounds=2, name="League").start()
    event.play()
    travel.services.redis.delete(keys.DUE("tournaments"))
    for stream in travel.services.store.all_streams():
        travel.services.store.repository_of(stream).rebuild(stream)
    before = event.recorded(travel.wait)
    travel.archive_quiet_games()
    assert not travel.services.redis.exists(keys.EVENTS(f"tournament:{event.id}"))
    assert event.view == before
    assert event.finish(travel.wait)["name"] == "League" and event.points == [2, 0]


def test_the_director_need_not_wait_for_a_worker_to_record_the_last_game(travel):
    event = Event(travel.anyone).start()
    event.play(0)
    assert event.director.post(f"{event.path}/rounds").problem == (409, "hand_in_progress")
    event.play(1)
    assert event.director.post(f"{event.path}/rounds").ok["round"] == 2


def test_a_table_that_another_process_cancels_first_is_recorded_at_once(travel, monkeypatch):
    event, games = Event(travel.anyone, "knockout", 2).start(), travel.services.games
    event.seat(but=[0])
    write = games.write

    def after_another_process(game, decide):
        write(game, decide)
        return write(game, decide)

    monkeypatch.setattr(games, "write", after_another_process)
    assert event.director.delete(f"{event.path}/entries/1").ok["status"] == "finished"
