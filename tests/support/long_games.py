"""Long games, played on the pure engine and put straight into a store."""

import msgspec

from rummy_events.games import due_actions
from rummy_events.store.redis.streams import Streams
from rummy_events.store.redis.uptime import Outages
from rummy_game import lobby
from rummy_game.commands import Discard, TakeDiscard
from rummy_game.moves.discarding import throwable
from rummy_game.shuffle import Secret
from rummy_proof import times
from rummy_proof.chain.fold import advance
from rummy_proof.chain.game_records import exported
from tests.support.signing import Dealt


def long_game(game_id, hands, ruleset="basic", bots=("easy", "easy"), **options):
    """Each batch of a public game, as it is written."""
    options = {"hands": hands, **options} if hands else options
    asked = lobby.NewGame(ruleset, len(bots), options, bots=list(bots), visibility="public")
    now = times.later(times.now(), -1)
    written = advance(None, lobby.create(game_id, "host", asked, Secret(bytes(32)), ""), now)
    while True:
        yield written
        if not (outcome := due_actions.next_action(written.head, now, Outages())):
            return
        written = advance(written.head, outcome, now)


def stubborn_game(seats, hands, people=None, game="5" * 16):
    """People who only ever take the discard and throw another, so each hand has 300 turns."""
    options = {"target": 100_000}
    dealt = Dealt("five_hundred", seats, game=game, options=options, turn_seconds=None)
    dealt.names, dealt.now = people or dealt.names, times.now()
    dealt.start()
    while dealt.table.hands_finished < hands:
        dealt.move(dealt.to_act, TakeDiscard())
        dealt.move(dealt.to_act, Discard(next(iter(throwable(dealt.view())))))
    return dealt


def store(redis, batches):
    """Returns the game's path."""
    records = [record for batch in batches for record in batch.records]
    for start in range(0, len(records), 500):
        Streams(redis).append(records[start : start + 500], None)
    return f"/v1/games/{records[0].stream}"


def as_a_file(records, most_bytes):
    """An export with no receipt, of as many whole hands as fit."""
    lines, size = [], 100
    for record in records:
        lines.append(msgspec.json.encode(exported(record)))
        if (size := size + len(lines[-1]) + 1) > most_bytes:
            break
        if record.event.type == "hand_dealt":
            whole = record.seq
    return b'{"format":"rummy-game/2","events":[%b]}' % b",".join(lines[:whole])
