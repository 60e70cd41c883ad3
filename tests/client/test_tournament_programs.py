"""Whole programs in a tournament: the examples, and the clients of release 0.2.0."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from rummy_client import Client
from tests.support.contests import QUICK, entered, game_of
from tests.support.flaky_network import flaky_proxy
from tests.support.programs import needs
from tests.support.released import released_clients
from tests.support.seeding.javascript import node_option
from tests.support.servers import Server, clean_environ, eventually, running

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"


def start(stack, script, *words, **more):
    program = [sys.executable, "-u"] if script.suffix == ".py" else [needs("node"), node_option()]
    command = [*program, script, *words]
    return stack.enter_context(running(command, stdout=subprocess.PIPE, text=True, **more))


def lines_of(process):
    said, _ = process.communicate(timeout=100)
    assert process.returncode == 0, said
    return said.splitlines()


def test_the_examples_play_through_lost_replies_their_own_deaths_and_the_servers(tmp_path):
    with (
        Server(tmp_path, RUMMY_RATE_LIMIT="off") as server,
        flaky_proxy(server.port, seed=3) as (url, harm),
        ExitStack() as stack,
    ):
        director = Client(url, "Director", tmp_path / "director")
        asked = {"seats": 2, "options": {"hands": 1}, "break_seconds": None}
        tournament = director.tournaments.create("swiss", "basic", rounds=2, **asked)
        kinds = ["py", "mjs"] * 2

        def start_all():
            return [
                start(
                    stack,
                    EXAMPLES / f"tournament_bot.{x}",
                    tournament.link,
                    f"Bot {n}",
                    cwd=tmp_path,
                )
                for n, x in enumerate(kinds)
            ]

        bots = start_all()
        entered(tournament, 4)
        game = tournament.start_round().rounds[0].tables[0].game
        eventually(lambda: director.look(game).status != "waiting")
        for bot in bots:
            bot.kill()
            bot.wait()
        bots = start_all()
        eventually(lambda: tournament.look().rounds[0].ended_at, 100)
        tournament.start_round()
        server.kill_everything()
        server.start()
        said = list(map(lines_of, bots))
        view, report = tournament.look(), tournament.verify()
    standings = [f"{x.rank} {x.names[0]} {x.points:g}" for x in view.standings]
    for *games, first, second, third, fourth in said:
        assert [x.removesuffix(".0") for x in (first, second, third, fourth)] == standings
        assert games and all(x.endswith(("Proved: True", "Deals: proved")) for x in games)
    assert (report.verdict, report.complete, len(report.games)) == ("sound", True, 4)
    assert [each.forfeits for each in report.standings] == [0] * 4 and harm["lost POST"]


@pytest.mark.parametrize("script", ["released_entrant.py", "released_entrant.js"])
def test_released_clients_play_by_invitation_and_accuse_nobody(server, sign_up, tmp_path, script):
    """The director stops a game, and cancels the table that replaces it. Round 2 is played."""
    director, code = sign_up("Director"), tmp_path / "released"
    environ = clean_environ() | {"PYTHONPATH": released_clients(code)}
    tournament = director.tournaments.create("swiss", "basic", rounds=2, **QUICK)
    with ExitStack() as stack:
        words = server.url, tournament.id, tournament.invite, code
        more = {"cwd": tmp_path, "env": environ, "stdin": subprocess.PIPE}
        entrants = [start(stack, HERE / script, *words, name, **more) for name in ("Ada", "Bob")]

        def tell(order, *those):
            for each in those:
                print(order, file=each.stdin, flush=True)

        def hear(*those):
            return [each.stdout.readline().strip() for each in those]

        entered(tournament, 2)
        tournament.start_round()
        tell("deal", *entrants)
        assert hear(*entrants) == ["ready"] * 2
        tournament.stop(game_of(tournament))
        tell("play", *entrants)
        assert hear(*entrants) == ["stopped"] * 2
        tell("sit", entrants[0])
        assert hear(entrants[0]) == ["ready"]
        tournament.stop(game_of(tournament))
        tell("play", entrants[0])
        assert hear(entrants[0]) == ["cancelled"]
        eventually(lambda: tournament.look().round == 2)
        tell("deal\nplay", *entrants)
        assert hear(*entrants) + hear(*entrants) == ["ready"] * 2 + ["proved"] * 2
        assert tournament.wait_for_end(30).status == "finished"
        # An invitation that comes after `tournament_ended` shows that the feed goes on.
        for entry, entrant in zip(tournament.look().entries, entrants, strict=True):
            director.create("basic", seats=3, players=entry.players).close()
            tell("sit", entrant)
        assert hear(*entrants) == ["ready"] * 2
    assert tournament.verify().verdict == "sound"
