"""Disputes stay listed and get their reports, though the archive lags or Redis is restored."""

import sqlite3
from contextlib import closing

import pytest

from rummy_events.store.redis import keys
from rummy_service.access.limits import DISPUTES_A_GAME
from tests.conftest import OPERATOR_TOKEN
from tests.support.api import Caller, seat_people
from tests.support.servers import ARCHIVES, rummy, worker

CLAIM = {"hand": 1, "claim": "Hm."}


@pytest.fixture
def finished(guarded):
    game, (ada, bob) = seat_people(guarded, 2)
    bob.command(game, "resign")
    return game, ada, guarded.server.extensions["rummy"]


def ids_of(disputes):
    return [each["id"] for each in disputes]


def test_a_locked_archive_hides_no_dispute_and_lifts_no_quota(finished, quiet_url):
    game, ada, services = finished
    operator = Caller(ada.server, OPERATOR_TOKEN)
    with closing(sqlite3.connect(ARCHIVES[quiet_url].removeprefix("sqlite:///"))) as holder:
        holder.execute("BEGIN IMMEDIATE")
        opened = ids_of(ada.post(f"{game}/disputes", CLAIM).ok for _ in range(DISPUTES_A_GAME))
        assert ada.post(f"{game}/disputes", CLAIM).problem == (409, "quota_reached")
        operator.post(f"/v1/disputes/{opened[0]}/ruling", {"outcome": "upheld", "note": "Yes."})
        assert ids_of(ada.all_of(f"{game}/disputes")) == opened
        assert ids_of(operator.all_of("/v1/disputes?limit=7")) == opened[1:]
        assert ids_of(operator.all_of("/v1/disputes?ruled=true")) == opened[:1]
    for dispute in opened:
        services.disputes.rebuild(f"dispute:{dispute}")
    assert not services.redis.exists(keys.UNLISTED_DISPUTES())
    assert ids_of(operator.all_of("/v1/disputes")) == opened[1:]


def test_a_rebuild_schedules_a_dispute_that_still_waits_for_its_report(finished, quiet_url):
    game, ada, services = finished
    opened = ada.post(f"{game}/disputes", CLAIM)
    # A backup holds no schedule and no queue.
    for pattern in ("{disputes}:*", "audits:*", "rq:*"):
        services.redis.delete(*services.redis.keys(pattern))
    services.disputes.rebuild(f"dispute:{opened.ok['id']}")
    with worker("disputes", quiet_url), worker("sweeper", quiet_url):
        assert ada.done(opened)["report"]["verdict"] == "sound"


@pytest.mark.slow
def test_a_damaged_claim_hides_no_other_and_check_names_it(finished, quiet_url):
    game, ada, services = finished
    damaged, whole = (ada.post(f"{game}/disputes", CLAIM).ok["id"] for _ in range(2))
    services.redis.set(keys.LABELS(f"dispute:{damaged}"), '{"text":"H')
    assert ids_of(ada.all_of(f"{game}/disputes")) == [whole]
    done = rummy("check", REDIS_URL=quiet_url)
    assert done.returncode == 1 and f"dispute {damaged} is damaged" in done.stdout
