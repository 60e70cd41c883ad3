import pytest

from rummy_events.store.agenda import Agenda
from rummy_events.store.connection import connect
from rummy_proof import times


@pytest.fixture
def agenda(quiet_url):
    return Agenda(connect(quiet_url), "agenda")


def soon(seconds):
    return times.later(times.now(), seconds)


def test_a_game_stays_on_the_agenda_until_the_expected_event_is_seen(agenda):
    agenda.expect("g", 8, times.now())
    agenda.settle("g", 7, None)
    assert agenda.claim(soon(5), 10) == ["g"]
    agenda.settle("g", 8, None)
    assert agenda.claim(soon(500), 10) == []


def test_an_append_that_never_came_is_given_up(agenda):
    agenda.expect("g", 8, soon(-3600))
    agenda.settle("g", 7, None)
    assert agenda.claim(soon(5), 10) == []


def test_a_claimed_game_comes_up_again_unless_it_is_settled(agenda):
    agenda.settle("g", 1, soon(100))
    assert agenda.claim(soon(50), 10) == []
    claimed = soon(101)
    assert agenda.claim(claimed, 10) == ["g"]
    assert agenda.claim(claimed, 10) == []
    assert agenda.claim(soon(200), 10) == ["g"]
