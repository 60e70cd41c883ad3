"""A request whose decision is made again, because somebody entered just before its write."""

import pytest

from rummy_service.access.limits import BYTES_A_TABLE, KEPT
from rummy_tournament import entries
from tests.support.served_tournaments import Event


@pytest.fixture
def enter_first(travel, monkeypatch):
    """Makes the player's entry win the race against the next write to a tournament."""
    tournaments = travel.services.tournaments
    change = tournaments.change

    def arrange(player):
        rivals = [player.id]

        def racing(tournament, decide, key=None):
            def lose_once(state):
                events = decide(state)
                if rivals:
                    change(tournament, lambda latest: entries.enter(latest, player.id))
                    rivals.clear()
                return events

            return change(tournament, lose_once, key)

        monkeypatch.setattr(tournaments, "change", racing)

    return arrange


def test_an_entry_is_paid_for_once(travel, enter_first, monkeypatch):
    event, charged = Event(travel.anyone, count=1), []
    rival, player = travel.anyone.new_player(), travel.anyone.new_player()
    charge = (limiter := travel.services.limiter).charge
    monkeypatch.setattr(limiter, "charge", lambda *x: charged.append(x) or charge(*x))
    enter_first(rival)
    assert event.enter(player)["you"]["entry"] == 2
    again = player.post(f"{event.path}/entries", {"invite": event.invite})
    assert again.problem == (409, "already_seated")
    # Each request also pays for its own few bytes.
    large = [cost for budget, _, cost in charged if budget is KEPT and cost >= BYTES_A_TABLE]
    assert large == [3 * BYTES_A_TABLE]


def test_an_entry_at_the_last_moment_has_its_rating_read(travel, enter_first, monkeypatch):
    event, late, read = Event(travel.anyone, count=3), travel.anyone.new_player(), []
    ratings_for = (runner := travel.services.tournament_runner).ratings_for
    monkeypatch.setattr(runner, "ratings_for", lambda x: read.append(x) or ratings_for(x))
    enter_first(late)
    assert len(event.start().view["rounds"][0]["tables"]) == 2
    assert [late.id in state.members for state in read] == [False, True]
