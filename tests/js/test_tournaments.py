"""Tournaments in the JavaScript client. `tournament_scenes.js` has what each scene asserts."""

import json

import pytest

from rummy_client import Client
from tests.support.api import Caller
from tests.support.contests import (
    OTHER_TABLES,
    QUICK,
    damage,
    game_of,
    rewrite_the_record,
    seat_a_stranger,
    show_another_table,
    verified,
)
from tests.support.lying_proxy import lying_proxy
from tests.support.node import manuals_example, node

pytestmark = pytest.mark.slow


def act_out(scene, url, folder, **given):
    plan = {"scene": scene, "server": url, "folder": str(folder), **given}
    return node("tests/js/tournament_scenes.js", json.dumps(plan)).strip()


def test_programs_play_a_whole_swiss_and_its_files_verify(server, tmp_path):
    act_out("a_swiss_with_byes", server.url, tmp_path)
    said = verified(tmp_path / "export", tmp_path / "receipts", (tmp_path / "key").read_text())
    assert (said["verdict"], said["complete"]) == ("sound", True)
    assert [each["standing"] for each in said["receipts"]] == ["confirmed"]


@pytest.mark.parametrize(
    "scene",
    [
        "entering_and_withdrawing",
        "a_restart_checks_the_game_that_ended",
        "stops_and_cancellations_accuse_nobody",
        "a_ruling_decides_who_is_knocked_out",
        "a_table_is_set_again_with_a_bot",
        "partners",
        "an_app_directs_and_plays_from_its_feed",
    ],
)
def test_scene(scene, server, tmp_path):
    app = Caller(server.url, (server.data / "operator-token").read_text().strip()).new_app()
    act_out(scene, server.url, tmp_path, app=app.token)


def test_the_manuals_tournament_runs(server, tmp_path):
    said = manuals_example("Tournaments", server.url, tmp_path)
    assert said.startswith("proved\nproved\n") and "Bob: " in said and "Cy: " in said


class Victim:
    """A JavaScript program that has entered through a liar, and an honest opponent."""

    def __init__(self, url, folder, through, **asked):
        self.through, self.folder = through, folder
        director = Client(url, "Director", folder / "director")
        self.tournament = director.tournaments.create("swiss", "basic", rounds=2, **QUICK | asked)
        self.act("enters")
        self.opponent = Client(url, "Bob", folder / "bob").enter(self.tournament.link)
        self.tournament.start_round()

    def act(self, scene, **given):
        return act_out(scene, self.through, self.folder, link=self.tournament.link, **given)


@pytest.fixture
def liar(server):
    with lying_proxy(server) as liar:
        yield liar


@pytest.fixture
def victim(server, liar, tmp_path):
    return Victim(server.url, tmp_path, liar.url)


@pytest.mark.parametrize("change", OTHER_TABLES, ids=lambda change: next(iter(change)))
def test_it_does_not_sit_at_a_table_with_other_terms(liar, victim, change):
    show_another_table(liar, change)
    assert victim.act("sits") == "unwanted_table"
    assert victim.act("sits", join=game_of(victim.tournament)) == "unwanted_table"
    assert not liar.has_heard("/seats")


def test_it_does_not_reveal_to_a_stranger_in_a_seat_that_was_given_up(liar, victim):
    assert victim.act("sits") == next(victim.opponent.seats()).game_id
    seat_a_stranger(liar, 1)
    assert victim.act("sits", reveals=True) == "wrong_seat"
    assert not liar.has_heard_a_reveal


def test_it_checks_the_tournaments_record_and_views(liar, victim):
    rewrite_the_record(liar)
    assert victim.act("sits") == "contradicted_receipt"
    for field, lie, code in [
        ("items", lambda items: items[0]["data"].update(rounds=9), "broken_chain"),
        ("items", lambda items: items.insert(0, {"seq": 1}), "malformed"),
        ("game", lambda game: game.update(rated=True), "wrong_setup"),
        ("receipt", lambda receipt: receipt.update(seq=1), "bad_receipt"),
    ]:
        liar.on_reply = lambda path, body, field=field, lie=lie: (
            lie(body[field]) if "/tournaments/" in path and field in body else None
        )
        assert victim.act("sits") == code


def test_a_deserted_rated_game_does_not_keep_it_from_the_next_round(travel, travel_url, tmp_path):
    victim = Victim(travel_url, tmp_path, travel_url, rated=True, turn_seconds=10)
    game = victim.act("sits")
    next(victim.opponent.seats()).catch_up()
    assert victim.act("sits", reveals=True) == game
    while not (stops_at := travel.operator.view(f"/v1/games/{game}")["stops_at"]):
        travel.wait(10)
    travel.until(stops_at)
    assert travel.operator.view(f"/v1/games/{game}")["status"] == "playing"
    assert victim.act("sits") == f"{victim.tournament.id}_2_0_0"


def test_it_goes_on_past_a_damaged_game_and_exports_the_rest(travel, travel_url, tmp_path):
    victim = Victim(travel_url, tmp_path, travel_url)
    damage(travel, game := victim.act("sits"))
    assert victim.act("sits") == game_of(victim.tournament) != game
    _, gap, whole = map(json.loads, victim.act("exports").splitlines()[-3:])
    assert (gap["code"], whole["events"][0]["seq"]) == ("game_damaged", 1)
