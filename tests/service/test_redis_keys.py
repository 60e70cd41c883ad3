"""The list of Redis keys, against the keys that a server really writes."""

import gzip
import json
from io import BytesIO

from rummy_events.games import metadata
from rummy_events.store import backup
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from tests.conftest import OPERATOR_TOKEN
from tests.service.test_recovery import new_recovery
from tests.support.api import Caller
from tests.support.servers import worker


def test_every_key_is_of_one_declared_family_and_a_backup_has_the_durable(make_app, quiet_url):
    server = make_app(quiet_url, RUMMY_RATE_LIMIT=None, RUMMY_WEBHOOK_ALLOW="127.0.0.1:1")
    ada = Caller(server).new_player()
    with worker("turns", quiet_url), worker("audits", quiet_url), worker("disputes", quiet_url):
        asked = {
            "ruleset": "basic",
            "seats": 2,
            "bots": ["easy"],
            "options": {"hands": 1},
            "name": "Friday",
        }
        game = ada.post("/v1/games", asked, key="once").headers["Location"]
        ada.post(f"{game}/seats", {}, key="once")
        ada.command(game, "buy")
        ada.play(game)
        ada.post(f"{game}/tickets")
        ada.done(ada.post(f"{game}/disputes", {"hand": 1, "claim": "?"}))
        ada.done(ada.post("/v1/replays", {"game": game.rpartition("/")[2]}))
        ada.create()
        for path in (f"{game}/shares", f"{game}/rematch", "/v1/standings/shares?series=Winter"):
            assert ada.post(path).ok
        assert ada.post("/v1/matches", {"ruleset": "gin"}).ok
        app = Caller(ada.server, OPERATOR_TOKEN).new_app()
        assert app.send("PUT", "/v1/apps/me/webhook", {"url": "http://127.0.0.1:1"}).ok
        app.create(players=[app.player("one").id])
        ada.send("PUT", "/v1/players/me/recovery", new_recovery())
        ada.get("/readyz")
        connect(quiet_url).set(keys.RESTORED(), "")
        ada.server.extensions["rummy"].receipt_signer.check()
    redis, store = connect(quiet_url), ada.server.extensions["rummy"].store
    ours = [key for key in redis.keys() if not key.startswith(b"rq:")]  # noqa: SIM118
    of_games = [metadata.REMATCH, metadata.SHARES, metadata.REFUSALS]
    durable = [*keys.DURABLE, *of_games]
    families = {key: [x for x in (*durable, *keys.TRANSIENT) if x.holds(key)] for key in ours}
    assert {key: found for key, found in families.items() if len(found) != 1} == {}
    assert {family for (family,) in families.values()} >= set(durable)
    list(backup.save(store, None, file := BytesIO()))
    lines = map(json.loads, gzip.decompress(file.getvalue()).splitlines())
    saved = {line[0].encode() for line in lines if isinstance(line, list)}
    assert saved == {key for key, (family,) in families.items() if family in durable}
