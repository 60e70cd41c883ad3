"""The workers' time for disputes and replays is shared between callers, and charged to them."""

from signal import SIGCONT, SIGSTOP

import pytest

from rummy_events.store.redis.connection import connect
from rummy_workers.audit_queue import BUDGETS, Payer
from tests.support.api import Caller, seat_people
from tests.support.costly_games import left_to_hard_bots
from tests.support.long_games import store
from tests.support.servers import eventually, worker

CLAIM = {"hand": 1, "claim": "?"}
THERE = {"X-Forwarded-For": "192.0.2.1"}
ROLES = {"dispute": "disputes", "replay": "audits"}


@pytest.fixture
def anyone(make_app, quiet_url):
    return Caller(make_app(quiet_url, RUMMY_RATE_LIMIT=None, RUMMY_PROXIES="1"))


def ask(kind, person, game, headers=()):
    if kind == "dispute":
        return person.post(f"{game}/disputes", CLAIM, headers=headers)
    return person.post("/v1/replays", {"game": game[-16:], "review": 0}, headers=headers)


def status(person, accepted):
    return person.view(accepted.headers["Location"])["status"]


def short_game(anyone):
    game, (ada, bob) = seat_people(anyone, 2)
    bob.command(game, "resign")
    return game, ada


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "tokens", "address"), [("dispute", 1, ()), ("dispute", 3, THERE), ("replay", 3, THERE)]
)
def test_a_short_audit_passes_long_ones_that_are_running_or_waiting(
    anyone, quiet_url, kind, tokens, address
):
    long_ones, (game, ada) = [], short_game(anyone)
    for number in range(tokens):
        greedy = anyone.new_player()
        costly = store(connect(quiet_url), [left_to_hard_bots(greedy.id, 400, number)])
        long_ones += [(greedy, ask(kind, greedy, costly, address)) for _ in range(3)]
    with worker(ROLES[kind], quiet_url):
        eventually(lambda: "running" in [status(*each) for each in long_ones])
        assert ada.done(ask(kind, ada, game))["report"]["verdict"] == "sound"
        statuses = [status(*each) for each in long_ones]
        assert "done" not in statuses and statuses.count("running") <= min(tokens, 2)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ROLES)
def test_an_audit_is_charged_its_cpu_time_and_a_caller_in_debt_waits(anyone, quiet_url, kind):
    greedy, (game, ada) = anyone.new_player(), short_game(anyone)
    costly = store(connect(quiet_url), [left_to_hard_bots(greedy.id, 200)])
    line = anyone.server.extensions["rummy"].queues.audit_queues[kind]
    with worker(ROLES[kind], quiet_url) as process:
        greedy.done(ask(kind, greedy, costly))
        token = line.accounts(Payer(greedy.id))[1]
        assert line.spent([Payer(greedy.id)])[token] > 0

        process.send_signal(SIGSTOP)
        waiting = ask(kind, greedy, costly)
        for _ in range(2):
            line.charge(Payer(greedy.id), BUDGETS[kind].by_caller)
        refused = ask(kind, greedy, costly)
        assert refused.problem == (429, "rate_limited") and "CPU time" in refused.json["detail"]
        process.send_signal(SIGCONT)
        assert ada.done(ask(kind, ada, game))["report"] and status(greedy, waiting) == "queued"
    assert len(line) == 1
