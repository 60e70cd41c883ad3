"""Long games of bots, played on the pure engine and put straight into a store."""

import msgspec

from rummy_events import times
from rummy_events.chain.fold import advance
from rummy_events.ledger import duties
from rummy_events.store.streams import StreamStore
from rummy_events.store.uptime import Outages
from rummy_game import lobby
from rummy_game.shuffle import Secret


def long_game(game_id, hands, ruleset="basic", bots=("easy", "easy"), **options):
    """Each batch of a public game, as it is written."""
    options = {"hands": hands, **options} if hands else options
    asked = lobby.NewGame(ruleset, len(bots), options, bots=list(bots), visibility="public")
    now = times.later(times.now(), -1)
    written = advance(None, lobby.create(game_id, "host", asked, Secret(bytes(32)), ""), now)
    while True:
        yield written
        if not (outcome := duties.next_duty(written.game, now, Outages())):
            return
        written = advance(written.game, outcome, now)


def store(redis, batches):
    """Returns the game's path."""
    records = [record for batch in batches for record in batch.records]
    for start in range(0, len(records), 500):
        StreamStore(redis).append(records[start : start + 500], None)
    return f"/v1/games/{records[0].game}"


def as_a_file(batches, most_bytes):
    """An export with no receipt, of as many whole batches as fit."""
    lines, size = [], 100
    for batch in batches:
        more = [msgspec.json.encode(record.exported()) for record in batch.records]
        if (size := size + sum(map(len, more)) + len(more)) > most_bytes:
            break
        lines += more
    return b'{"format":"rummy-game/2","events":[%b]}' % b",".join(lines)
