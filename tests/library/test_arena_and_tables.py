"""The arena's results and saved games, and the three tables of `rummy tabulate`."""

import json
import subprocess
import sys
from io import StringIO
from pathlib import Path
from statistics import fmean, stdev

import pandas
import pytest

import rummy_bots
from rummy_bots.arena import estimate, share
from rummy_cli.tables import as_text
from rummy_game import Game, load_export
from rummy_game.rulesets import RULESETS
from tests.support.exports import export_of, file_of
from tests.support.servers import RUMMY, clean_environ
from tests.support.tables import Table, resign

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"
SPY = """
def play(view):
    open("views", "a").write(repr(view.table))
    return view.legal()[0]
"""
VERSION = """
from level import LEVEL
from rummy_bots import LEVELS
print("Loading")

def play(view):
    print("Thinking")
    return LEVELS[LEVEL](view)
"""
SPAWNING = """
import multiprocessing
from rummy_cli.main import main
multiprocessing.set_start_method("spawn")
main()
"""


@pytest.fixture
def run(tmp_path):
    def run(*words, program=RUMMY, code=0):
        environ = clean_environ(HOME=str(tmp_path))
        command = [*program, *map(str, words)]
        done = subprocess.run(
            command, cwd=tmp_path, env=environ, capture_output=True, text=True, check=False
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done.stderr if code else done.stdout

    return run


def arena(run, words):
    return json.loads(run("arena", "--json", *words.split()))


def tables(run, *paths):
    kinds = ("moves", "hands", "games")
    return [pandas.read_csv(StringIO(run("tabulate", "--of", x, *paths))) for x in kinds]


def assert_they_join(moves, hands, games):
    joined = moves.merge(hands, on=["game", "hand", "seat"], validate="m:1")
    assert len(joined.merge(games, on=["game", "seat"], validate="m:1")) == len(moves) > 0
    both = hands.merge(games, on=["game", "seat"], how="outer", validate="m:1", indicator=True)
    assert set(both._merge) == {"both"} and len(both) == len(hands)


def test_the_figures_follow_from_the_deals_and_do_not_depend_on_the_cores(run):
    words = "--ruleset basic --option hands=1 --games 12 --seed 4 --versus easy hard medium"
    report = arena(run, f"{words} --jobs 1")
    assert report == arena(run, f"{words} --jobs 2")
    assert [deal["seed"] for deal in report["deals"]] == list(range(4, 10))

    def margin(games, name):
        """In `basic` the lowest score is the best."""
        seats = ((game["scores"], game["seating"].index(name)) for game in games)
        return fmean(scores[1 - seat] - scores[seat] for scores, seat in seats)

    own = fmean(margin(deal["games"], "hard") for deal in report["deals"])
    other = fmean(margin(deal["versus"], "easy") for deal in report["deals"])
    assert report["bots"][0]["margin"]["mean"] == pytest.approx(own)
    assert report["versus"]["margin_difference"]["mean"] == pytest.approx(own - other)
    alone = arena(run, "--ruleset basic --option hands=1 --games 12 --seed 4 easy medium")
    assert report["versus"]["wins"] == alone["bots"][0]["wins"]
    gain = report["bots"][0]["wins"]["mean"] - alone["bots"][0]["wins"]["mean"]
    assert report["versus"]["wins_difference"]["mean"] == pytest.approx(gain)


def test_a_bot_is_no_better_than_itself(run):
    words = "--ruleset gin --option hands=1 --games 8 medium easy --versus medium"
    assert "+0.0 ± 0.0 points a game\nThat is within the interval" in run("arena", *words.split())
    assert "name an opponent" in run("arena", "easy", "--versus", "hard", code=2)


@pytest.mark.parametrize(("deals", "due"), [(2, 12.706), (5, 2.776), (6, 2.571), (31, 2.042)])
def test_an_interval_is_as_wide_as_the_tables_of_students_t_say(deals, due):
    error = stdev(range(deals)) / deals**0.5
    assert estimate(range(deals)).interval / error == pytest.approx(due, abs=0.001)


def test_shares_that_differ_only_by_rounding_prove_nothing():
    assert share([1 - 2 / 3, 1 / 3, 1 / 3]).interval == 1


@pytest.mark.parametrize("file", ["bot.py", "my-bot v1.2.py", "random.py"])
def test_two_talkative_versions_of_a_bot_stay_apart(run, tmp_path, file):
    for folder, level in (("new", "medium"), ("old", "easy")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / file).write_text(VERSION)
        (tmp_path / folder / "level.py").write_text(f"LEVEL = {level!r}")
    words = [
        "arena",
        "--json",
        "--ruleset",
        "gin",
        "--option",
        "hands=1",
        "--games",
        4,
        "--seed",
        1,
    ]
    program = [sys.executable, "-c", SPAWNING] if file == "bot.py" else RUMMY
    bots = f"new/{file}:play", f"old/{file}:play"
    report = json.loads(run(*words, "--save", "games", "--jobs", 2, *bots, program=program))
    due = json.loads(run(*words, "--jobs", 1, "medium", "easy"))
    assert report["bots"][0]["margin"] == due["bots"][0]["margin"] != due["bots"][1]["margin"]
    games = pandas.read_csv(StringIO(run("tabulate", "--of", "games", *tmp_path.glob("games/*"))))
    scores = games.groupby(games.player.str[-2:]).score.mean()
    assert scores["-1"] - scores["-2"] == due["bots"][0]["margin"]["mean"]


def test_a_part_of_an_arenas_game_is_not_taken_for_another_game(run, tmp_path):
    arena(run, "--ruleset gin --option hands=2 --games 1 --seed 1 --jobs 1 --save . easy")
    events = json.loads((tmp_path / "1-1.json").read_text())["events"]
    second_deal = [each["seq"] for each in events if each["type"] == "hand_dealt"][1]
    (tmp_path / "part").write_text(json.dumps(file_of(events[:second_deal])))
    assert run("tabulate", "part", "1-1.json") == run("tabulate", "1-1.json")


@pytest.mark.parametrize("name", ["1.5", "1E5", "1e-5", "7.", "007", "NaN", "-1", "=1+1", "e5"])
def test_no_id_is_read_as_anything_but_text(name):
    assert pandas.read_csv(StringIO(f"id\n{as_text(name)}")).id[0].lstrip("'") == name


def test_no_view_gives_away_the_seed_which_is_drawn_large_and_told_at_the_end(run, tmp_path):
    (tmp_path / "spy.py").write_text(SPY)
    words = ["arena", "--ruleset", "gin", "--option", "hands=1", "--games", "2", "spy:play", "easy"]
    said = run(*words)
    seed = said.split()[-1]
    assert int(seed) >= 10**15 and seed[:10] not in (tmp_path / "views").read_text()
    assert run(*words, "--seed", seed) == said


def test_saved_games_are_the_ones_played_and_join_though_they_share_deals(run, tmp_path):
    words = "--ruleset knock --games 6 --seed 1 --save out/games --versus easy hard medium medium"
    report, files = arena(run, words), sorted((tmp_path / "out/games").iterdir())
    assert len(files) == 12
    positions = load_export((tmp_path / "out/games/2-3.json").read_bytes())
    assert positions[0].stock == Game.start("knock", 3, seed=2).stock
    assert list(positions[-1].table.scores) == report["deals"][1]["games"][2]["scores"]
    assert_they_join(*(made := tables(run, *files)))
    players = made[2].player.value_counts().to_dict()
    assert players == {"medium": 12, "medium#2": 12, "hard": 6, "easy": 6}
    assert "Cannot save" in run("arena", "--games", "1", "--save", files[0], code=1)


def test_the_tables_of_every_ruleset_join_and_agree_with_the_games(run, tmp_path):
    played = [
        Table(name, each.seats[-1], game=f"g_{name}", options={"hands": 2}, bots=["easy"])
        for name, each in RULESETS.items()
    ]
    exports = [export_of(each.play_out(rummy_bots.choose)) for each in played]
    (tmp_path / "all").write_text("\n".join(map(json.dumps, exports)))
    moves, hands, games = tables(run, "all")
    assert_they_join(moves, hands, games)
    for table in played:
        own, ended = games[games.game == table.table.id], table.last("hand_ended")
        assert tuple(own.score) == table.table.scores
        assert tuple(own.seat[own.won]) == table.table.winners
        assert list(own.bot.fillna("")) == [seat.bot or "" for seat in table.table.seats]
        last = hands[(hands.game == table.table.id) & (hands.hand == ended.hand)]
        assert (tuple(last.points), set(last.reason)) == (ended.points, {ended.reason})
        held = [" ".join(cards) for cards in ended.cards_left]
        assert all(map(str.startswith, last.left.fillna(""), held))
    sizes = hands.dealt.str.split().str.len()
    assert set(sizes[hands.ruleset == "gin"]) == {10}
    assert set(sizes[hands.ruleset == "hand_and_foot"]) == {22}


def test_a_game_in_several_files_is_told_once_and_an_unfinished_one_has_no_winner(run, tmp_path):
    table = Table("gin", game="whole", options={"hands": 3, "target": None})
    events = export_of(table.play_out(rummy_bots.choose))["events"]
    second_deal = [each["seq"] for each in events if each["type"] == "hand_dealt"][1]
    resigned = Table("gin", game="resigned").play(resign())
    files = {"part": file_of(events[:second_deal]), "whole": file_of(events)}
    for name, file in {**files, "resigned": export_of(resigned)}.items():
        (tmp_path / name).write_text(json.dumps(file))
    assert_they_join(*(part := tables(run, "part", "resigned")))
    assert list(part[2].status) == ["playing"] * 2 + ["finished"] * 2
    assert list(part[2].won.isna()) == [True, True, False, False]
    overlapping, whole = tables(run, "part", "whole", "whole", "part"), tables(run, "whole")
    assert all(map(pandas.DataFrame.equals, overlapping, whole))


def test_the_example_bot_searches_and_the_example_script_plots_its_games(run, tmp_path):
    bot = f"{EXAMPLES}/searching_bot.py:play"
    words = ["--ruleset", "gin", "--games", "6", "--seed", "0", "--save", "games", bot, "easy"]
    assert json.loads(run("arena", "--json", *words))["bots"][0]["wins"]["mean"] > 0.5
    files = sorted((tmp_path / "games").iterdir())
    said = run(EXAMPLES / "first_deadwood.py", *files, program=[sys.executable])
    assert "hands" in said and (tmp_path / "first_deadwood.png").read_bytes()[1:4] == b"PNG"
