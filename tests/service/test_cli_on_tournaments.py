"""`rummy verify`, `tabulate`, `replay` and `check`, and an upload, given a tournament."""

import json
import re
import subprocess
from io import StringIO

import pandas
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from rummy_service.cli.checking import fault_in
from rummy_service.cli.main import main
from rummy_tournament import games, results
from tests.support.exports import KEY, honest, receipt_for
from tests.support.frozen_tournaments import Lines, file_of, standings_of
from tests.support.served_tournaments import Event
from tests.support.servers import RUMMY

pytestmark = pytest.mark.slow

SWISS, KNOCKOUT = (file_of(each).read_text() for each in ("swiss", "knockout"))
DOCUMENTS = list(map(json.loads, SWISS.splitlines()))


@pytest.fixture
def rummy(tmp_path):
    def run(words, text, *more, encoding="utf-8"):
        (file := tmp_path / "export").write_bytes(text.encode(encoding))
        words = [*words.split(), str(file), *map(str, more)]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return run


def test_the_report_has_the_standings_and_what_is_taken_on_trust(rummy):
    done = rummy(f"verify --key {KEY}", KNOCKOUT)
    assert done.exit_code == 0 and done.stdout.startswith("SOUND: tournament t")
    champion = standings_of("knockout")[0]["players"][0]
    assert re.search(rf"1 +0 +3 +2 +3 +0 +12 +{champion} \(champion\)", done.stdout)
    for words in ("The seeding", "to be stopped", "The director ruled", "under several keys"):
        assert words in done.stdout.partition("On the server's word")[2]


def test_each_verdict_has_the_exit_code_that_a_game_would(rummy, tmp_path):
    assert rummy("verify", SWISS).exit_code == 3
    (lines := Lines("swiss")).event(12)["data"]["scores"][1]["points"] = 4
    done = rummy(f"verify --key {KEY}", lines.resign().text)
    assert done.exit_code == 1 and "Event 12, wrong_score" in done.stdout
    assert "FAULTY" in done.stdout and "Standings" not in done.stdout
    done = rummy(f"verify --key {KEY}", SWISS[:-100])
    assert done.exit_code == 2 and "line 6: it is not JSON" in done.stderr
    (kept := tmp_path / "kept").write_text(json.dumps(DOCUMENTS[0]["receipt"]))
    assert rummy(f"verify --key {KEY}", SWISS, "--receipt", kept).exit_code == 0
    done = rummy(f"verify --key {KEY}", Lines("swiss").end_with(11).text, "--receipt", kept)
    assert done.exit_code == 4 and "still in progress, in round 1" in done.stdout
    done = rummy(f"verify --key {KEY}", KNOCKOUT, "--receipt", kept)
    assert done.exit_code == 4 and "a receipt for tournament" in done.stdout


def test_a_receipt_shows_a_rewrite_that_was_made_unreadable(rummy, tmp_path):
    (kept := tmp_path / "kept").write_text(json.dumps(receipt_for(DOCUMENTS[0]["events"][20])))
    (lines := Lines("swiss")).event(18)["type"] = "news"
    assert rummy(f"verify --key {KEY}", lines.resign().text).exit_code == 2
    assert rummy(f"verify --key {KEY}", lines.text, "--receipt", kept).exit_code == 1


def test_a_tournament_with_no_games_yet_and_one_that_has_lost_them(rummy):
    assert rummy(f"verify --key {KEY}", Lines("swiss").end_with(3).text).exit_code == 0
    done = rummy(f"verify --key {KEY}", SWISS.splitlines()[0])
    assert done.exit_code == 1 and done.stdout.count("missing_game") == 5


def test_a_players_key_is_looked_for_in_every_game(rummy):
    lines = Lines("knockout")
    seat = lines.game("1_0_0")["events"][2]["data"]
    done = rummy(f"verify --json --key {KEY} --player {seat['player']}={seat['key']}", KNOCKOUT)
    report = json.loads(done.stdout)
    assert (done.exit_code, report["verdict"]) == (3, "sound")
    assert [x["game"] for x in report["unrecognized_seats"]] == [f"{lines.id}_2_0_0"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SWISS.replace("\n", "\r\n\r\n"), "utf-8-sig"),
        (SWISS.replace("\n", "\r\n"), "utf-16"),
        ("\n".join(json.dumps(x, indent=2, sort_keys=True) for x in DOCUMENTS), "utf-8"),
        (json.dumps([DOCUMENTS[0], *reversed(DOCUMENTS[1:])]), "utf-8"),
        (re.sub(r'(\.\d{3})Z"', r'\g<1>0000+00:00"', SWISS), "utf-8"),
    ],
    ids=["blank lines", "utf-16", "indented", "list", "times respelled"],
)
def test_a_file_as_people_save_it(rummy, text, encoding):
    done = rummy(f"verify --json --key {KEY}", text, encoding=encoding)
    assert done.exit_code == 0 and json.loads(done.stdout)["standings"] == standings_of("swiss")


def test_standard_input():
    words = [*RUMMY, "verify", "-", "--key", KEY]
    assert subprocess.run(words, input=SWISS.encode(), capture_output=True, check=True).stdout


def test_several_exports_in_one_file(rummy):
    text = SWISS + KNOCKOUT + json.dumps(honest()) + "\n" + SWISS
    done = rummy(f"verify --key {KEY}", text)
    assert done.exit_code == 0 and "4 exports: 4 sound" in done.stdout
    done = rummy(f"verify --json --key {KEY}", SWISS + KNOCKOUT + SWISS.splitlines()[1])
    reports = list(map(json.loads, done.stdout.splitlines()))
    assert [(x["line"], x["verdict"]) for x in reports] == [(1, "sound"), (7, "faulty")]


def test_tabulate_gives_each_game_once_under_its_own_id(rummy):
    done = rummy("tabulate", SWISS)
    assert (done.exit_code, done.stderr) == (0, "")
    dealt = {x["receipt"]["game"] for x in DOCUMENTS[2:]}
    assert set(pandas.read_csv(StringIO(done.stdout)).game) == dealt
    assert rummy("tabulate", SWISS + SWISS).stdout == done.stdout


def test_replay_tells_each_game_or_the_one_named(rummy):
    ids = [x["receipt"]["game"] for x in DOCUMENTS[1:]]
    assert re.findall("^Game (t.*)", rummy("replay", SWISS).stdout, re.MULTILINE) == ids
    alone = rummy("replay --hand 1", json.dumps(DOCUMENTS[2])).stdout
    assert rummy(f"replay --hand 1 --game {ids[1]}", SWISS).stdout == alone
    for words in ("replay --hand 1", "replay --game none"):
        assert (done := rummy(words, SWISS)).exit_code == 2 and "--game" in done.stderr


@pytest.mark.parametrize("body", [SWISS, f'{{"export": {SWISS.splitlines()[0]}}}'], ids=len)
def test_an_upload_is_told_that_it_is_a_tournament(ada, body):
    reply = ada.post("/v1/replays", raw=body)
    assert reply.status == 422 and "a tournament's export" in reply.json["detail"]


def test_check_finds_a_stored_result_that_the_game_does_not_bear_out(travel):
    event, services = Event(travel.anyone).start(), travel.services
    assert fault_in(services, stream := f"tournament:{event.id}") is None
    event.play(0)
    travel.wait(0)
    assert fault_in(services, stream) is None
    game = services.games.load(event.play(1).rpartition("/")[2])

    def lie(state):
        summary = games.summary_of(state, game.table, game.seq, game.hash, [])
        return results.record(state, replace(summary, seats=summary.seats[::-1]))

    services.tournaments.change(event.id, lie)
    assert f"is faulty. Game {game.id} is recorded with seats" in fault_in(services, stream)
