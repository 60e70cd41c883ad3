"""`rummy verify --player`, and the list of players who appear under more than one key."""

import json

import pytest
from click.testing import CliRunner

from rummy_game import lobby
from rummy_game.commands import Resign
from rummy_service.cli.main import main
from tests.support.exports import KEY
from tests.support.signing import Dealt, Pen

OWN, OTHER = Pen("0 0").key, Pen("1 0").key


def game(name, seats="sp", seed=0):
    return Dealt(seats=seats, seed=seed, game=name).start().move(1, Resign()).export()


HONEST, IMPOSTOR, PLAIN = game("honest"), game("impostor", seed=1), game("plain", "pp")


@pytest.fixture
def verify(tmp_path):
    def run(games, *players, more=()):
        (path := tmp_path / "games").write_text("".join(json.dumps(x) + "\n" for x in games))
        known = [word for each in players for word in ("--player", each)]
        words = ["verify", str(path), "--key", KEY, *known, *more]
        return CliRunner().invoke(main, words, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    "typed",
    [
        f"p0={OWN}",
        f' "P0" = "{OWN.upper()}"\r\n',
        f"\ufeffp0=\u201c{OWN[:32]}\n{OWN[32:]}\u201d",
        f"p0={OWN[:16]}",
        f"p0={OWN[:8]}\u00a0{OWN[8:16]}\u2026",
    ],
)
def test_a_key_is_read_as_people_paste_it(typed, verify):
    assert [verify([each], typed).exit_code for each in (HONEST, IMPOSTOR, PLAIN)] == [0, 3, 3]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (OWN, "ID=KEY"),
        (f"={OWN}", "ID=KEY"),
        (f"Zo\u00eb={OWN}", "not a player's id"),
        ("p0=", "64 hex digits"),
        (f"p0={OWN[:63]}", "64 hex digits"),
        (f"p0={'g' * 64}", "64 hex digits"),
    ],
)
def test_what_is_no_id_and_key_is_refused(typed, cause, verify):
    done = verify([HONEST], typed)
    assert done.exit_code == 2 and cause in done.stderr


def test_one_game_names_the_seat_under_its_verdict(verify):
    lines = verify([IMPOSTOR], f"p0={OWN}", f"p1={OWN}").stdout.splitlines()
    assert f"game impostor, seat 0 of player p0 has the key {OTHER[:16]}" in lines[1]
    assert "seat 1 of player p1 is a plain seat" in lines[2]
    done = verify([IMPOSTOR], f"p0={OWN}", more=["--json"])
    assert done.exit_code == 3
    assert json.loads(done.stdout)["unrecognized_seats"] == [
        {"seat": 0, "player": "p0", "key": OTHER}
    ]


def test_many_games_list_each_seat_and_each_player_with_several_keys(verify):
    games = [HONEST, IMPOSTOR, PLAIN, game("again")]
    several = f"player p0 has {OWN[:16]} in 2 games, {OTHER[:16]} in 1 game."
    done = verify(games, f"p0={OWN}")
    listed = [x.split()[2] for x in done.stdout.splitlines() if x.startswith("UNRECOGNIZED")]
    assert (done.exit_code, listed) == (3, ["impostor,", "plain,"]) and several in done.stdout

    done = verify(games, f"p0={OWN}", more=["--json"])
    seats = [json.loads(line)["unrecognized_seats"] for line in done.stdout.splitlines()]
    assert [[x["key"] for x in each] for each in seats] == [[], [OTHER], [None], []]
    assert done.exit_code == 3 and several in done.stderr

    for players in ([], [f"p0={OWN}", f"p0={OTHER}"]):
        done = verify(games[:2], *players)
        assert done.exit_code == 0 and done.stdout.count("SEVERAL KEYS") == 1


def test_a_fault_or_an_unreadable_game_comes_first(verify):
    faulty = {**IMPOSTOR, "events": IMPOSTOR["events"][:4] + IMPOSTOR["events"][5:]}
    done = verify([faulty], f"p0={OWN}")
    assert done.exit_code == 1 and "UNRECOGNIZED" in done.stdout
    assert verify([IMPOSTOR, {"code": "game_damaged"}], f"p0={OWN}").exit_code == 2


def test_a_player_with_no_seat_is_named_since_the_id_may_be_mistyped(verify):
    dealt = Dealt(seed=1).sit(1)
    done = verify([dealt.append(lobby.leave(dealt.game.state, "p0")).export()], f"p0={OWN}")
    assert done.exit_code == 0 and "player p0 has no seat" in done.stdout
