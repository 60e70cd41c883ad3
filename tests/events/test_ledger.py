import pytest

import rummy_bots
from rummy_events.store.errors import Damaged
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.streams import Appended, Streams
from rummy_game import lobby
from rummy_game.decide import decide
from rummy_game.view import view_of
from rummy_proof import times
from rummy_proof.chain.fold import advance
from tests.support.databases import ledger_on


def started(ledger):
    game = ledger.set_table("a", lobby.NewGame("basic", 2, {"hands": 200}, turn_seconds=None))
    for player in "ab":
        game = ledger.write(game.id, lambda game, p=player: lobby.sit(game.state, p, "")).head
    return game


def move(game):
    seat = game.table.now.to_act[0]
    return decide(game.state, seat, rummy_bots.choose(view_of(game.state, seat)))


def test_entry_ids_are_the_seq_and_a_cold_load_gives_the_same_game(ledger, redis, store_url):
    game = started(ledger)
    while game.table.hand < 2:
        game = ledger.write(game.id, move).head
    ids = [entry[0].decode() for entry in redis.xrange(keys.EVENTS(game.id))]
    assert ids == [f"{seq}-0" for seq in range(1, game.seq + 1)]
    assert ledger_on(store_url).load(game.id) == game


def test_a_late_command_reads_only_the_tail(quiet_url):
    redis = connect(quiet_url)
    ledger, other = ledger_on(quiet_url), ledger_on(quiet_url)
    game = started(ledger)
    for _ in range(100):
        ledger.write(game.id, move)
    other.load(game.id)
    ledger.write(game.id, move)
    sent = redis.info("stats")["total_net_output_bytes"]
    other.write(game.id, move)
    assert redis.info("stats")["total_net_output_bytes"] - sent < 5000


def test_an_append_at_an_old_version_writes_nothing(ledger, redis):
    game = started(ledger)
    late = advance(game, move(game), times.now())
    head = ledger.write(game.id, move).head
    assert Streams(redis).append(late.records, None) is Appended.TOO_LATE
    assert redis.xlen(keys.EVENTS(game.id)) == head.seq


def test_a_restored_stream_replaces_what_was_cached(ledger, redis):
    game = started(ledger)
    backup = redis.dump(keys.EVENTS(game.id))
    lost = ledger.write(game.id, move).head
    redis.restore(keys.EVENTS(game.id), 0, backup, replace=True)
    other = advance(game, move(game), times.later(times.now(), 1))
    assert Streams(redis).append(other.records, None) is Appended.YES
    assert other.head.seq == lost.seq
    assert (
        Streams(redis).append(advance(lost, move(lost), lost.at).records, None) is Appended.TOO_LATE
    )
    assert ledger.load(game.id) == other.head


def test_time_never_runs_backwards(ledger):
    game = started(ledger)
    assert advance(game, move(game), "2001-01-01T00:00:00.000Z").head.at == game.at


def test_an_unknown_event_is_an_error_and_is_never_skipped(ledger, redis):
    game = started(ledger)
    fields = redis.xrange(keys.EVENTS(game.id))[-1][1]
    redis.xadd(keys.EVENTS(game.id), {**fields, b"type": b"shrugged"}, id=f"{game.seq + 1}-0")
    with pytest.raises(Damaged, match="event 5 does not match its hash"):
        ledger.load(game.id)
