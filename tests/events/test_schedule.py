import pytest

from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.schedule import Schedule
from rummy_proof import times


@pytest.fixture
def schedule(quiet_url):
    return Schedule(connect(quiet_url), "agenda")


def soon(seconds):
    return times.later(times.now(), seconds)


def test_a_game_stays_on_the_schedule_until_the_expected_event_is_seen(schedule):
    schedule.expect("g", 8, times.now())
    schedule.settle("g", 7, None)
    assert schedule.claim(soon(5), 10) == ["g"]
    schedule.settle("g", 8, None)
    assert schedule.claim(soon(500), 10) == []


def test_an_append_that_never_came_is_given_up(schedule):
    schedule.expect("g", 8, soon(-3600))
    schedule.settle("g", 7, None)
    assert schedule.claim(soon(5), 10) == []


def test_a_claimed_game_comes_up_again_unless_it_is_settled(schedule):
    schedule.settle("g", 1, soon(100))
    assert schedule.claim(soon(50), 10) == []
    claimed = soon(101)
    assert schedule.claim(claimed, 10) == ["g"]
    assert schedule.claim(claimed, 10) == []
    assert schedule.claim(soon(200), 10) == ["g"]
