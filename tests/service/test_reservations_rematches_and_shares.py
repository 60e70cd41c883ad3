"""Reserved seats, rematches, quick matches and shares."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from rummy_proof import times
from tests.support.api import Caller, seat_people
from tests.support.exports import found, report_on, resealed
from tests.support.signing import Pen
from tests.support.streams import Stream


def path(view):
    return f"/v1/games/{view['id']}"


def sound(caller, game):
    return found(report_on(caller.view(f"{game}/export"))) == []


def test_reserved_seats_are_kept_for_their_players_who_need_no_invite(anyone, ada, bob):
    cy = anyone.new_player("Cy")
    game = ada.create("basic", seats=3, players=[None, bob.id], bots=["easy"])
    invite = ada.view(game)["invite"]
    (listed,) = bob.all_of("/v1/games?player=me")
    assert (path(listed), listed["free_seats"]) == (game, 1) and cy.get(game).status == 404
    assert cy.sit(game, invite=invite).ok["you"]["seat"] == 0
    assert ada.sit(game).problem == ada.sit(game, bot="easy").problem == (409, "game_full")
    assert bob.sit(game).ok["you"]["seat"] == 1 and sound(bob, game)

    events = bob.view(f"{game}/export")["events"][:5]
    events[3]["data"]["player"] = "friend"
    assert found(report_on(resealed(events))) == [(4, "illegal_move")]


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"players": ["me", "me"]}, "players"),
        ({"players": ["0" * 16]}, "players.0"),
        ({"players": [None, None, "me"]}, "players"),
        ({"players": [None, "me"], "bots": ["easy"] * 2}, "players"),
        ({"players": [""]}, "players.0"),
        ({"rated": True, "hints": True}, "rated"),
        ({"rated": True, "practice": {}}, "rated"),
        ({"name": "x" * 65}, "name"),
        ({"options": {"targte": 50}}, "options"),
    ],
)
def test_a_table_that_cannot_be_set_names_the_field(ada, asked, field):
    if "players" in asked:
        asked = {**asked, "players": [ada.id if x == "me" else x for x in asked["players"]]}
    reply = ada.post("/v1/games", {"ruleset": "gin", **asked})
    assert reply.status == 422 and reply.json["detail"].startswith(f"{field}:")


def test_the_host_frees_seats_and_a_guest_declines(anyone, ada, bob):
    cy = anyone.new_player("Cy")
    game = ada.create("basic", seats=4, players=[bob.id, cy.id], bots=["easy"])
    bob.sit(game)
    assert bob.delete(f"{game}/seats/3").problem == (403, "forbidden")
    assert cy.delete(f"{game}/seats/me").ok and cy.get(game).status == 404
    for seat in (0, 3):
        view = ada.delete(f"{game}/seats/{seat}").ok
    assert {(x["player"], x["bot"], x["reserved_for"]) for x in view["seats"]} == {(None,) * 3}
    assert [ada.delete(f"{game}/seats/{seat}").status for seat in (0, 4)] == [409, 404]
    assert bob.get(game).status == 404 and bob.all_of("/v1/games?player=me") == []
    pen = Pen("Ada")
    ada.sit(game, key=pen.key, seal=pen.seal(view["id"]))
    assert all(ada.sit(game, bot="easy").ok for _ in range(3))
    assert ada.delete(f"{game}/seats/1").problem == (409, "game_full") and sound(ada, game)


def test_a_tables_labels_stay_out_of_its_record_and_can_be_erased(ada):
    asked = {"ruleset": "gin", "name": " Zoë's <b>night</b> ", "series": "Winter"}
    game = path(view := ada.post("/v1/games", asked, key="k").ok)
    assert (view["name"], ada.all_of("/v1/games?player=me")[0]["series"]) == (
        "Zoë's <b>night</b>",
        "Winter",
    )
    assert "Winter" not in ada.get(f"{game}/export").text
    assert ada.send("PATCH", game, {"name": None}).ok["series"] == "Winter"
    assert ada.post("/v1/games", asked, key="k").ok["name"] is None
    assert ada.post("/v1/games", {**asked, "name": "Other"}, key="k").status == 422


def test_whoever_asks_for_a_rematch_gets_the_same_table(anyone):
    asked = {"bots": ["hard"], "turn_seconds": 77, "options": {"hands": 2}, "series": "Winter"}
    game, people = seat_people(anyone, 2, visibility="public", rated=True, **asked)
    assert people[0].post(f"{game}/rematch").problem == (409, "hand_in_progress")
    for person in people:
        person.command(game, "resign")
    with ThreadPoolExecutor(6) as pool:
        views = list(pool.map(lambda person: person.post(f"{game}/rematch").ok, people * 3))
    old, new = people[0].view(game), views[0]
    assert {each["id"] for each in views} == {old["rematch"]}
    for same in ("ruleset", "options", "turn_seconds", "rated", "host", "visibility", "series"):
        assert new[same] == old[same]
    assert [x["reserved_for"] or x["bot"] for x in new["seats"]] == [
        *(x.id for x in people),
        "hard",
    ]
    assert [person.sit(path(new)).ok["status"] for person in people[::-1]] == ["waiting", "playing"]


def match(person, ruleset="gin", **more):
    return path(person.post("/v1/matches", {"ruleset": ruleset, **more}).ok)


def test_people_who_ask_together_meet(travel):
    def sit_down(person):
        while (reply := person.sit(game := match(person, "straight"))).status != 200:
            assert reply.problem == (409, "game_full")
        return game

    people = [travel.anyone.new_player() for _ in range(12)]
    with ThreadPoolExecutor(12) as pool:
        games = set(pool.map(sit_down, people))
    views = [travel.anyone.view(game) for game in games]
    assert [(x["status"], x["rated"], x["hints"]) for x in views] == [("playing", True, False)] * 3


def test_the_fullest_table_that_fits_is_offered(travel):
    ada, bob = (travel.anyone.new_player() for _ in "ab")
    six = match(ada, "basic", seats=6)
    assert len(bob.view(match(bob, "basic"))["seats"]) == 4
    ada.sit(six)
    assert match(bob, "basic") == six != match(bob, "basic", seats=2)
    assert ada.delete(six).problem == ada.sit(six, bot="easy").problem == (403, "forbidden")


def test_one_who_has_gone_from_a_match_is_not_waited_for(travel):
    gone, polls, listens, late = (travel.anyone.new_player() for _ in range(4))
    for person in (gone, polls, listens):
        person.sit(game := match(person, "straight"))
    travel.wait(31, down=True)
    assert late.view(match(late, "straight"))["seats"][0]["player"] == gone.id
    travel.wait(31)
    polls.view(game)
    listens.get("/v1/feed")
    view = late.sit(match(late, "straight")).ok
    assert [x["player"] for x in view["seats"]] == [late.id, polls.id, listens.id, None]
    assert sound(late, game)


def test_one_who_keeps_spoiling_matches_is_barred_and_their_victims_are_not(travel):
    spoiler, victim, pen = travel.anyone.new_player(), travel.anyone.new_player(), Pen("spoiler")
    for leaves in (True, False):
        victim.sit(game := match(victim))
        spoiler.sit(game, key=pen.key, seal=pen.key)
        spoiler.delete(f"{game}/seats/me") if leaves else travel.wait(30)
        assert victim.view(game)["status"] == "cancelled"
    assert spoiler.post("/v1/matches", {"ruleset": "gin"}).problem == (409, "quota_reached")
    assert spoiler.sit(match(victim)).problem == (409, "quota_reached")


def test_a_share_gives_a_spectators_rights_until_it_is_revoked(server):
    anyone = Caller(server.url)
    game, (ada, bob), stranger = *seat_people(anyone, 2), anyone.new_player()
    made = bob.post(f"{game}/shares", key="k").ok
    assert bob.post(f"{game}/shares", key="k").ok == made
    shared = f"?share={made['share']}"
    assert anyone.view(game + shared)["you"] is None
    assert stranger.done(stranger.post(f"/v1/replays{shared}", {"game": ada.view(game)["id"]}))[
        "report"
    ]
    assert anyone.get(ada.create() + shared).status == 404
    stream = Stream(server.url, f"{game}/stream{shared}&after=4")
    card = ada.command(game, "draw_stock").ok["view"]["you"]["cards"][0]
    assert "private" not in next(stream)

    assert made["share"] not in ada.get(f"{game}/shares").text
    assert ada.delete(f"{game}/shares/{made['share']}").ok["items"] == []
    ada.command(game, "discard", card=card)
    assert list(stream) == [] and bob.post(f"{game}/shares", key="k").ok == made
    assert anyone.get(game + shared).status == 404


def test_a_game_by_correspondence_waits_as_long_for_players_and_buys_as_for_turns(travel):
    week = 7 * 86_400
    ada = travel.anyone.new_player()
    view = ada.view(ada.create(turn_seconds=week))
    assert view["expires_at"] == times.later(travel.now, week)
    game, people = seat_people(
        travel.anyone, 3, "contract", turn_seconds=week, options={"buy_seconds": week}
    )
    view = people[0].command(game, "draw_stock").ok["view"]
    travel.wait(week - 1)
    (listed,) = people[1].all_of("/v1/games?turn=mine")
    assert [listed[x] for x in ("seq", "to_act", "deadline")] == [
        view["seq"],
        [1, 2],
        view["deadline"],
    ]
    assert listed["scores"] == [0, 0, 0] and view["deadline"] == times.later(travel.now, 1)


def test_a_freed_guest_loses_their_shares_and_a_repeat_frees_nobody_else(anyone, ada, bob):
    game, cy = ada.create(), anyone.new_player()
    invite = ada.view(game)["invite"]
    bob.sit(game, invite=invite)
    share = bob.post(f"{game}/shares").ok["share"]
    ada.send("DELETE", f"{game}/seats/0", key="k")
    assert anyone.get(f"{game}?share={share}").status == 404
    cy.sit(game, invite=invite)
    assert ada.send("DELETE", f"{game}/seats/0", key="k").ok and cy.view(game)["you"]["seat"] == 0

    ada.delete(game)
    events = ada.view(f"{game}/export")["events"]
    for seq, code in ((5, "early_clock"), (3, "illegal_move")):
        events[seq - 1]["data"]["by"] = "clock"
        assert found(report_on(resealed(events))) == [(seq, code)]


def test_a_cancelled_rematch_has_a_rematch_too(anyone):
    game, (ada, bob) = seat_people(anyone, 2)
    bob.command(game, "resign")
    ada.delete(first := path(bob.post(f"{game}/rematch").ok))
    second = path(bob.post(f"{first}/rematch").ok)
    assert bob.delete(f"{second}/seats/me").ok
    assert bob.post(f"{first}/rematch").problem == (403, "forbidden")
