"""A cold fold from Redis, and an audit from a file's bytes, of short and long straight games."""

import json
from statistics import median

import rummy_bots
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.streams import Streams
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from rummy_proof.chain.fold import advance
from rummy_proof.json_text import read_json
from tests.benchmarks._tools import ms, timed
from tests.support.databases import ledger_on
from tests.support.exports import KEY, export_of
from tests.support.servers import redis_server
from tests.support.tables import Table


def game_of(events):
    """It is cut at the end of a hand, so that the audit skips none of it."""
    table = Table("straight", game=f"g{events}", options={"target": 99_999})
    count = 0
    while count < events or table.table.turns_finished or table.table.now.phase != "draw":
        count += len(table.play(rummy_bots.choose(table.view())).outcomes[-1].facts)
    return table


def verify(text):
    assert audit(read_export(read_json(text)), [KEY]).report.verdict == "sound"


def run(folder):
    with redis_server(folder) as url:
        redis = connect(url)
        for table in map(game_of, (600, 2000, 6000)):
            game, store = None, Streams(redis)
            for outcome in table.outcomes:
                written = advance(game, outcome, "2026-03-01T10:15:00.000Z")
                store.append(written.records, None)
                game = written.head
            fold = median(timed(ledger_on(url).load, game.id)[0] for _ in range(21))
            text = json.dumps(export_of(table)).encode()
            checked = median(timed(verify, text)[0] for _ in range(11))
            yield f"{game.seq} events", f"fold {game.seq / fold:,.0f} events/s, audit {ms(checked)}"
