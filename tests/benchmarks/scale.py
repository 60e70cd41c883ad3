"""The same work among 1,000 stored games and among 10,000: short ones, half unfinished."""

from statistics import median

from rummy_game import lobby
from rummy_game.commands import Resign
from rummy_game.decide import decide
from rummy_workers.sweeper import sweep
from tests.benchmarks._tools import Client, ms, timed
from tests.benchmarks.late_command import commands
from tests.support.databases import stores_on
from tests.support.exports import PRIVATE_KEY
from tests.support.servers import Server, redis_server

ASKED = lobby.NewGame("basic", 2, visibility="public", turn_seconds=None)


def store_a_game(ledger, number):
    game = ledger.set_table("a", ASKED).id
    for player in "ab":
        ledger.write(game, lambda game, player=player: lobby.sit(game.state, player, ""))
    if number % 2:
        ledger.write(game, lambda game: decide(game.state, 0, Resign()))
    return game


def start(server):
    return Client(server.start().port)


def run(folder):
    secrets = {"RUMMY_SIGNING_KEY": PRIVATE_KEY, "RUMMY_OPERATOR_TOKEN": "x"}
    quiet = {"RUMMY_RATE_LIMIT": "off", "RUMMY_LOG_LEVEL": "warning", "WEB_CONCURRENCY": "1"}
    with redis_server(folder) as url:
        games = []
        stores = stores_on(url)
        for count in (1000, 10_000):
            games += [store_a_game(stores.games, number) for number in range(count - len(games))]
            server = Server(folder, "api", REDIS_URL=url, **secrets, **quiet)
            started, client = timed(start, server)
            moves = commands(server.port)
            figures = {
                "start-up": started,
                "command": median(next(moves) for _ in range(500)),
                "sweep": median(timed(sweep, stores)[0] for _ in range(500)),
            }
            for game in games:
                client.get(f"/v1/games/{game}")
            memory = server.family()[-1].memory_info().rss
            server.stop()
            told = ", ".join(f"{name} {ms(seconds)}" for name, seconds in figures.items())
            yield f"{count:,} games", f"{told}; {memory / 1e6:.0f} MB after reading every game"
