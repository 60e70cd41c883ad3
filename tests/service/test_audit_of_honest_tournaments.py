"""Whatever happens in a tournament on an honest server, its export verifies."""

import json

import pytest

from rummy_events.store.redis import keys
from rummy_proof import times
from rummy_proof.tournament_audit import audit_tournament
from tests.support.exports import KEY
from tests.support.served_tournaments import STANDS, VOID, Event

pytestmark = pytest.mark.slow


def audited(event, verdict="sound", lines=None):
    """The report must have the standings that the server shows."""
    view = event.view
    report = audit_tournament(map(json.dumps, lines or event.export()), [KEY])
    assert (report.verdict, report.findings) == (verdict, [])
    if not lines:
        shown = [(x["entry"], x["rank"], x["points"], x["opponents"]) for x in view["standings"]]
        assert [(x.entry, x.rank, x.points, x.opponents) for x in report.standings] == shown
        assert (report.status, report.champion) == (view["status"], view["champion"])
    return report


def topics(report):
    return [each.topic for each in report.on_trust]


def pause(travel, event):
    game = event.start().seat()
    while not event.director.view(game)["stops_at"]:
        travel.wait(10)
    return game


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_it_verifies_at_every_stage(travel, visibility):
    starts_at = times.later(travel.now, 50)
    event = Event(
        travel.anyone, "knockout", 3, visibility=visibility, starts_at=starts_at, break_seconds=9
    )
    assert audited(event).status == "open"
    travel.wait(50)
    assert not audited(event).complete
    event.play_round(travel.wait)
    travel.wait(9)
    event.play()
    assert audited(event).logged is None
    event.recorded(travel.wait)
    report = audited(event)
    assert report.complete and report.logged is not None
    assert set(topics(report)) == {"entries", "seeding", "withdrawal", "forfeit"}
    assert event.rule(event.game(), VOID, travel.operator).ok
    assert audited(event).logged > report.logged


def test_no_shows_quitters_and_late_entries(travel):
    event = Event(travel.anyone, count=6, game={"seats": 3}, show_seconds=30).start()
    absent, quitter = (event.table(n)["entries"][1] for n in range(2))
    event.seat(0, but=[absent])
    assert event.people[quitter].delete(f"{event.game(1)}/seats/me").ok
    event.enter()
    travel.wait(30)
    assert event.director.delete(
        f"{event.path}/entries/{event.table()['games'][-1]['entries'][0]}"
    ).ok
    audited(event)
    travel.wait(30)
    assert {"forfeit", "withdrawal"} <= set(topics(audited(event)))


def test_stops_voids_and_rulings(travel):
    event = Event(travel.anyone, "round_robin").start()
    assert event.director.delete(event.seat(0)).ok and event.director.delete(event.game(0)).ok
    assert travel.operator.delete(event.seat(1)).ok
    game = event.play(1)
    assert event.rule(game, {"type": "forfeit", "seat": 0}).ok
    assert event.rule(game, STANDS, travel.operator).ok
    assert travel.operator.delete(event.start().game(0)).ok
    assert event.rule(event.play(1), VOID).ok
    report = audited(event)
    assert (topics(report).count("stop"), topics(report).count("ruling")) == (4, 3)


@pytest.mark.parametrize("rated", [False, True])
def test_desertion(travel, rated):
    event = Event(travel.anyone, count=2, rounds=1, game={"rated": rated, "turn_seconds": 10})
    game = pause(travel, event)
    audited(event)
    travel.wait(600)
    assert "stop" in topics(audited(event))
    if rated:
        assert event.people[0].command(game, "return").ok
        audited(event)
        assert event.people[1].command(game, "resign").ok
        assert event.rule(game, VOID, travel.operator).ok
        assert audited(event).complete


def test_partners(travel):
    event = Event(travel.anyone, "knockout", 0, game={"ruleset": "canasta", "seats": 4})
    people = [travel.anyone.new_player() for _ in range(4)]
    for one, other in ((0, 1), (1, 0), (2, 3), (3, 2)):
        asked = {"invite": event.invite, "partners": [people[other].id]}
        assert people[one].post(f"{event.path}/entries", asked).ok
    game = event.start().game()
    assert all(each.sit(game).ok for each in people)
    assert all(each.command(game, "resign").ok for each in people[:2])
    event.recorded(travel.wait)
    assert audited(event).standings[0].players == (people[2].id, people[3].id)


def test_cancelling_while_a_game_goes_on(travel):
    event = Event(travel.anyone).start()
    playing = event.seat(0)
    assert event.director.delete(event.path).ok
    assert not audited(event).complete
    assert event.people[2].command(playing, "resign").ok and event.recorded(travel.wait)
    assert "cancellation" in topics(audited(event))


def test_a_withdrawal_just_after_the_table_filled(travel):
    event = Event(travel.anyone, count=2).start()
    game = event.seat()
    assert event.people[1].delete(f"{event.path}/entries/me").ok
    assert event.people[0].command(game, "resign").ok and event.recorded(travel.wait)
    assert audited(event).complete


def test_the_games_may_be_newer_than_the_tournament(travel):
    event = Event(travel.anyone, count=6).start()
    played = event.play(2)
    travel.wait(0)
    own, *games = event.export()
    assert event.people[event.table(0)["entries"][0]].delete(f"{event.path}/entries/me").ok
    assert event.director.delete(event.seat(1)).ok
    audited(event, lines=[own, *same_games(event, games)])
    assert event.rule(played, VOID, travel.operator).ok
    report = audited(event, "incomplete", [own, *same_games(event, games)])
    assert "do not yet follow the last ruling" in report.unchecked[0]


def same_games(event, games):
    ids = {each["receipt"]["game"] for each in games}
    return [each for each in event.export() if each["receipt"]["game"] in ids]


def test_a_clock_that_is_put_back_accuses_nobody(travel):
    event = Event(travel.anyone, count=2, rounds=2, break_seconds=10, show_seconds=30).start()
    event.play_round(travel.wait)
    travel.wait(-3600, down=True)
    travel.wait(10)
    travel.wait(29)
    assert (event.view["round"], event.table()["points"]) == (2, None)
    travel.wait(1)
    assert audited(event).complete


def test_a_damaged_game_leaves_it_incomplete(travel):
    event = Event(travel.anyone, count=2).start()
    game = event.seat().rpartition("/")[2]
    travel.wait(0)
    assert travel.services.redis.xdel(keys.EVENTS(game), "2-0")
    travel.services.store.streams.suspect(game)
    travel.wait(61)
    lines = []
    reply = event.anyone.server.test_client().get(f"{event.path}/export?invite={event.invite}")
    with pytest.raises(ConnectionResetError):
        lines.extend(reply.response)
    report = audit_tournament(b"".join(lines).splitlines(), [KEY])
    assert report.verdict == "incomplete" and "is said to be damaged" in report.unchecked[0]
