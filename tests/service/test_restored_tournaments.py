"""A tournament goes on from a backup that was taken while it was played."""

import json
from contextlib import ExitStack

import pytest

from rummy_events.store import backup
from rummy_events.store.redis import keys
from rummy_proof import times
from rummy_proof.tournament_audit import audit_tournament
from tests.support.exports import KEY
from tests.support.served_tournaments import STANDS, Event

pytestmark = pytest.mark.slow


@pytest.fixture
def save(travel, tmp_path):
    """It calls `meanwhile` once the backup has read the first stream that `after` accepts."""

    def save(meanwhile=None, after=None):
        store, take_all = travel.services.store, backup.snapshots.take_all
        to_do = [meanwhile] if meanwhile else []

        def take_and_go_on(redis, names):
            taken = take_all(redis, names)
            if to_do and after(names[-1]):
                to_do.pop()()
            return taken

        with ExitStack() as stack:
            patch = stack.enter_context(pytest.MonkeyPatch.context())
            patch.setattr(backup.snapshots, "take_all", take_and_go_on)
            list(backup.save(store, None, stack.enter_context((tmp_path / "saved").open("wb"))))
        assert not to_do

    return save


@pytest.fixture
def restore(travel, tmp_path):
    """Redis is lost, and the archive is kept."""

    def restore(seconds_later=0):
        store = travel.services.store
        store.redis.flushall()
        travel.now = times.later(travel.now, seconds_later)
        list(backup.restore(store, tmp_path / "saved"))
        travel.services.log.start_again()
        for stream in store.all_streams():
            store.streams.suspect(stream)
        for stream in store.all_streams():
            store.repository_of(stream).rebuild(stream)
        travel.wait(0, down=True)

    return restore


def audited(event):
    report = audit_tournament(map(json.dumps, event.export()), [KEY])
    assert report.findings == []
    return report.verdict


def test_the_time_since_the_backup_is_charged_to_nobody(travel, save, restore):
    event = Event(travel.anyone, "knockout", 2, show_seconds=30).start()
    travel.wait(0)
    travel.wait(10)
    save()
    restore(seconds_later=7200)
    assert event.table()["points"] is None
    assert event.director.view(event.game())["expires_at"] == times.later(travel.now, 20)
    assert event.finish(travel.wait)["champion"] == 0


@pytest.mark.parametrize("read_first", ["game", "tournament"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_round_that_ends_during_the_backup_is_saved_whole(
    travel, save, restore, monkeypatch, read_first, order
):
    event = Event(travel.anyone, "knockout").start()
    travel.wait(0)
    streams, ids = travel.services.store.streams, travel.services.store.streams.ids
    monkeypatch.setattr(streams, "ids", lambda: sorted(ids())[::order])

    def play_on():
        event.play_round(travel.wait)
        assert event.rule(event.game(), STANDS, travel.operator).ok
        event.start().seat()

    save(play_on, after=lambda name: name.startswith(read_first))
    restore(seconds_later=60)
    assert event.finish(travel.wait)["champion"] == 0 and audited(event) == "sound"


@pytest.mark.parametrize("has_other_players", [False, True])
def test_a_game_from_the_lost_past_is_not_taken_for_a_new_one(
    travel, save, restore, has_other_players
):
    event = Event(travel.anyone, count=4)
    save()
    event.start().play(0, winner=2)
    lost = event.table()["game"]
    travel.wait(0)
    head, archiver = travel.services.games.load(lost), travel.services.games.archiver
    travel.services.redis.delete(keys.HELD(lost))
    assert archiver.archive([x.record for x in travel.services.games.history(lost)], head)
    restore(seconds_later=60)
    if has_other_players:
        assert event.people[2].delete(f"{event.path}/entries/me").ok
    event.start()
    travel.wait(0)
    table = event.table()
    assert table["points"] is None and table["games"][0]["id"] == lost != table["game"]
    event.play_round(travel.wait)
    assert event.table()["points"] == [1, 0] and audited(event) == "incomplete"
