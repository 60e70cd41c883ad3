"""Setting a tournament up, entering it, and playing it through to its end."""

import csv
from io import StringIO

import pytest
import requests

from tests.support.api import Caller
from tests.support.served_tournaments import Event, open_games

GIN = {"ruleset": "gin"}


def test_the_defaults(ada):
    reply = ada.post("/v1/tournaments", {"format": "round_robin", "game": {"ruleset": "basic"}})
    view = reply.ok
    assert (reply.status, reply.headers["Location"]) == (201, f"/v1/tournaments/{view['id']}")
    assert (view["status"], view["round"], view["visibility"]) == ("open", 0, "private")
    assert (view["show_seconds"], view["break_seconds"], view["most_entries"]) == (120, 30, 31)
    assert (view["game"]["seats"], view["game"]["turn_seconds"]) == (2, 60)
    assert view["invite"] and view["receipt"]["game"] == f"tournament:{view['id']}"


@pytest.mark.parametrize(
    ("more", "field"),
    [
        ({"format": "swiss"}, "rounds"),
        ({"rounds": 3}, "rounds"),
        ({"format": "league"}, "format"),
        ({"format": "round_robin", "game": {"ruleset": "basic", "seats": 3}}, "format"),
        ({"format": "round_robin", "most_entries": 32}, "most_entries"),
        ({"show_seconds": 4}, "show_seconds"),
        ({"show_seconds": 86401}, "show_seconds"),
        ({"starts_at": "2020-01-01"}, "starts_at"),
        ({"starts_at": 5}, "starts_at"),
        ({"game": {**GIN, "turn_seconds": None}}, "turn_seconds"),
        ({"game": {**GIN, "bots": ["easy"]}}, "game.bots"),
        ({"game": {**GIN, "options": {"targit": 5}}}, "targit"),
        ({"game": {"ruleset": "poker"}}, "ruleset"),
    ],
)
def test_terms_that_cannot_be_met_are_refused_by_name(ada, more, field):
    reply = ada.post("/v1/tournaments", {"format": "knockout", "game": GIN, **more})
    assert reply.problem == (422, "invalid_request") and field in reply.json["detail"]


def test_a_swiss_is_played_to_its_standings(anyone):
    event = Event(anyone, "swiss", 5, rounds=2)
    first = event.start().view["rounds"][0]
    assert [x["entries"] for x in first["tables"]] == [[0, 2], [1, 3]] and first["byes"] == [4]
    assert [x["points"] for x in first["tables"]] == [None, None]
    game = event.people[2].view(event.game())
    assert (game["host"], game["tournament"], game["visibility"]) == (event.id, event.id, "private")
    assert event.people[2].view(event.path)["you"]["game"] == game["id"]
    view = event.finish()
    assert view["rounds"][0]["tables"][0]["points"] == [1, 0]
    assert (view["champion"], view["standings"][0]["points"], sum(event.points)) == (0, 2, 6)
    assert event.director.all_of(f"{event.path}/standings?limit=2") == view["standings"]
    own, *games = event.export()
    assert (own["format"], own["receipt"]) == ("rummy-tournament/1", view["receipt"])
    assert own["events"] == event.director.events(event.path) and "log" in own
    played = [table["game"] for round in view["rounds"] for table in round["tables"]]
    assert [each["receipt"]["game"] for each in games] == played


def test_each_request_takes_effect_once(travel):
    director, asked = travel.anyone.new_player(), {"format": "knockout", "game": GIN}
    created = [director.post("/v1/tournaments", asked, key="k").ok for _ in range(2)]
    assert created[0] == created[1]
    reused = director.post("/v1/tournaments", asked | {"name": "x"}, key="k")
    assert reused.problem == (422, "idempotency_key_reused")
    event = Event(travel.anyone, count=1)
    entries = [director.post(f"{event.path}/entries?invite={event.invite}", key="k") for _ in "12"]
    assert entries[0].ok == entries[1].ok
    assert director.post(f"{event.path}/entries").problem == (409, "already_seated")
    event.people.append(director)
    started = event.director.post(f"{event.path}/rounds", key="k").ok
    event.play_round(travel.wait)
    assert event.director.post(f"{event.path}/rounds", key="k").ok == started
    assert event.view["round"] == 1


def test_a_table_can_be_sat_at_before_any_worker_has_set_it(travel):
    event = Event(travel.anyone, count=2).start()
    assert event.people[0].view(event.seat())["status"] == "playing"
    stranger = travel.anyone.new_player()
    for game in (event.game(), event.game()[:-1] + "1", "/v1/games/t0123456789abcdef_1_0_0"):
        assert stranger.get(game).problem == (404, "not_found")


def test_only_its_entries_sit_and_whoever_sees_the_tournament_watches(anyone):
    event, outsider = Event(anyone).start(), anyone.new_player()
    game, invited = event.game(), f"?invite={event.invite}"
    assert outsider.get(game).status == outsider.get(f"{game}?invite=wrong").status == 404
    for who, query in ((outsider, invited), (event.people[1], ""), (event.director, "")):
        assert who.post(f"{game}/seats{query}").problem == (403, "forbidden")
        assert who.post(f"{game}/seats{query}", {"bot": "easy"}).problem == (403, "forbidden")
    event.seat()
    for who, query in ((anyone, invited), (event.people[1], ""), (event.director, "")):
        view = who.get(game + query).ok
        assert view["you"] is None and "invite" not in view
        assert who.get(f"{game}/export{query}").ok
    assert "invite" not in event.people[0].view(event.path)
    assert outsider.post(f"/v1/replays{invited}", {"game": view["id"]}).status == 202
    assert event.people[0].post(f"{game}/rematch").problem == (403, "forbidden")
    public = Event(anyone, count=2, visibility="public").start()
    assert anyone.view(public.seat())["visibility"] == "private"


def test_partners_enter_by_naming_each_other_and_sit_opposite(anyone):
    event = Event(anyone, "knockout", 0, game={"ruleset": "canasta", "seats": 4})
    a, b, c, d = (anyone.new_player() for _ in range(4))

    def name(player, partner):
        asked = {"invite": event.invite, "partners": [partner]}
        return player.post(f"{event.path}/entries", asked)

    assert name(a, "0" * 16).problem == (422, "invalid_request")
    view = name(a, b.id).ok
    assert (view["entries"], view["proposals"][0]["partners"]) == ([], [b.id])
    assert name(c, d.id).ok and name(b, a.id).ok and name(d, c.id).ok["proposals"] == []
    seats = a.view(event.start().game())["seats"]
    assert [x["reserved_for"] for x in seats] == [a.id, c.id, b.id, d.id]


def test_entries_are_seeded_by_rating(travel):
    strong, weak, new = (travel.anyone.new_player() for _ in range(3))
    first = Event(travel.anyone, "knockout", 0, game={"rated": True, "options": {"hands": 1}})
    for player in (weak, strong):
        first.enter(player)
    first.start().play(winner=1)
    travel.run_the_archivist()
    second = Event(travel.anyone, count=0)
    for player in (weak, new, strong):
        second.enter(player)
    values = [
        sum(x["rating"]["value"] for x in player.all_of("/v1/players/me/record") if x["rating"])
        for player in second.people
    ]
    seeds = [each["seed"] for each in second.start().view["entries"]]
    assert len(set(values)) > 1
    assert sorted(range(3), key=seeds.__getitem__) == sorted(range(3), key=lambda x: -values[x])


def test_lists_show_public_tournaments_and_ones_own(either_url, make_app):
    anyone = Caller(make_app(either_url))
    private, public = Event(anyone, count=2, name="Ours"), Event(anyone, visibility="public")
    player, director = private.people[0], public.director

    def found(who, query=""):
        return {each["id"] for each in who.all_of(f"/v1/tournaments?limit=1&{query}")}

    assert found(anyone) == found(director) == found(player, f"player={director.id}") == {public.id}
    assert found(player) == {private.id, public.id} and found(player, "player=me") == {private.id}
    assert found(director, f"player={player.id}") == set()
    public.start()
    assert found(player, "status=playing") == {public.id}
    assert private.director.send("PATCH", private.path, {"name": "Theirs"}).ok["name"] == "Theirs"
    (listed,) = player.all_of("/v1/tournaments?status=open")
    assert (listed["name"], listed["entry_count"]) == ("Theirs", 2)
    assert player.delete(f"{private.path}/entries/me").ok and found(player) == {public.id}


def test_one_who_was_removed_needs_the_invite_to_come_back(anyone):
    event = Event(anyone, count=1)
    assert event.director.delete(f"{event.path}/entries/0").ok["standings"] == []
    assert event.people[0].post(f"{event.path}/entries").problem == (403, "forbidden")
    assert event.enter(event.people[0])["you"]["entry"] == 1


def test_names_stay_text_in_the_csv(anyone):
    names = ["=1+1", "007", 'Zoë, "Z"', "-2", "@x"]
    event = Event(anyone, count=0)
    for name in names:
        event.enter(anyone.new_player(name))
    text = event.start().director.get(f"{event.path}/standings.csv").text
    rows = list(csv.DictReader(StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeffrank,") and [x["points"] for x in rows] == list("10000")
    assert {x["names"] for x in rows} == {f"'{name}" for name in names}


def test_a_long_poll_and_a_stream_follow_it(server):
    event = Event(Caller(server.url), "knockout", 2).start()
    seq = event.view["seq"]
    event.play()
    view = event.director.get(f"{event.path}?after={seq}&wait=30").ok
    assert view["status"] == "finished" and not open_games(view)
    ticket = event.people[0].post(f"{event.path}/tickets").ok["ticket"]
    text = event.anyone.get(f"{event.path}/stream?after={seq}&ticket={ticket}").text
    assert text.count("\ndata: ") == view["seq"] - seq and "tournament_finished" in text
    assert event.anyone.get(f"{event.game()}/stream?ticket={ticket}").status == 401
    seen_all = f"{server.url}{event.path}/stream?after={view['seq']}&ticket={ticket}"
    assert requests.get(seen_all, timeout=30).status_code == 204


def test_no_quota_applies_at_its_tables_and_a_director_has_one(guarded, monkeypatch):
    monkeypatch.setattr("rummy_service.actions.quotas.OPEN_GAMES", 1)
    monkeypatch.setattr("rummy_service.actions.quotas.OPEN_TOURNAMENTS", 1)
    monkeypatch.setattr("rummy_events.store.repository._ARCHIVE_TIMEOUT_SECONDS", None)
    event = Event(guarded, count=2).start()
    assert event.people[0].create() and event.seat() and event.people[1].create()
    asked = {"format": "knockout", "game": GIN}
    assert event.director.post("/v1/tournaments", asked).problem == (409, "quota_reached")
    assert event.director.delete(event.path).ok
    assert event.director.post("/v1/tournaments", asked).ok
