"""An app that hears of its turns only from its feed, while the server is killed around it."""

import time
from collections import Counter
from random import Random
from threading import Event

import pytest

from rummy_client import Api, App
from rummy_game.commands import Knock
from tests.support.api import Caller
from tests.support.clients import idle
from tests.support.faults import Deployment
from tests.support.threads import in_background, results
from tests.support.topologies import Node

GAMES, AT_ONCE, TURN_SECONDS = 200, 20, 20
GAMES_A_KILL = 24


def knock_soon(view):
    knocks = [each for each in view.legal() if isinstance(each, Knock)]
    return knocks[0] if knocks and view.table.turns_finished else idle(view)


def kill_at_random(deployment, store, ended, is_done):
    """Paced by the games, so that a slow machine suffers no more than a fast one."""
    rng, done = Random(1), []

    def kill_apis():
        for api in deployment.apis:
            api.kill_everything()
        results([in_background(api.start) for api in deployment.apis])

    harms = {
        "redis": lambda: (store.kill(), store.start()),
        "the app's api": lambda: deployment.kill_api(0),
        "both apis": kill_apis,
        "both workers": lambda: (deployment.kill_worker(0), deployment.kill_worker(1)),
    }
    while True:
        for name in rng.sample(sorted(harms), len(harms)):
            while len(ended) < (len(done) + 0.5) * GAMES_A_KILL:
                if is_done.wait(0.01):
                    return Counter(done)
            time.sleep(rng.uniform(0, 0.3))
            harms[name]()
            done.append(name)


def serve(app, ended):
    """Every third game is against a bot, which needs the workers. Returns each seat's result."""
    users = [app.player(f"user-{n}", f"User {n}") for n in range(20)]
    people, outcomes = {}, {}

    def set_a_table():
        number = len(people)
        bots = ["easy"] * (number % 3 == 0)
        players = Random(number).sample(users, 2 - len(bots))
        asked = {"bots": bots, "options": {"hands": 1}, "turn_seconds": TURN_SECONDS}
        people[app.host("knock", players, **asked).id] = len(players)

    for _ in range(AT_ONCE):
        set_a_table()
    for notice in app.feed(timeout=2 * TURN_SECONDS):
        if not (seat := app.seat_of(notice)):
            continue
        seat.play_turn(knock_soon)
        if notice.type == "game_ended":
            outcomes[notice.game, notice.player] = seat.result()
            ended.add(notice.game)
        while len(people) < min(len(ended) + AT_ONCE, GAMES):
            set_a_table()
        if len(people) == GAMES and len(outcomes) == sum(people.values()):
            return list(outcomes.values())
    pytest.fail(f"The feed fell silent after {len(ended)} games.")


@pytest.mark.slow
def test_an_app_misses_no_turn_while_everything_is_killed(tmp_path, monkeypatch):
    reads, call = set(), Api.call

    def note(api, method, path, *body, **more):
        if method == "GET" and not path.startswith("/v1/feed"):
            reads.add(path)
        return call(api, method, path, *body, **more)

    monkeypatch.setattr(Api, "call", note)
    with Node(tmp_path) as store, Deployment(tmp_path, {"REDIS_URL": store.url}) as deployment:
        url, ended, is_done = deployment.apis[0].url, set(), Event()
        app = App(url, Caller(url, "operator").new_app().token, tmp_path / "app", patience=60)
        killing = in_background(kill_at_random, deployment, store, ended, is_done)
        try:
            outcomes = serve(app, ended)
        finally:
            is_done.set()
            (kills,) = results([killing])

    assert len(ended) == GAMES and len(kills) == 4
    assert not [path for path in reads if "wait=" in path or path.startswith("/v1/games?")]
    for result in outcomes:
        assert result.table.status == "finished" and result.is_proved
        assert '"by":"clock"' not in result.events_file.read_text()
    print(f"{len(ended)} games and {len(outcomes)} seats through {dict(kills)}")
