"""The API's routes, in the order of `openapi.yaml`, and that document's introduction and tags."""

from typing import Final

from rummy_service.http.routes import (
    apps,
    disputes,
    exports,
    fairness,
    feed,
    following,
    history,
    lobby,
    log,
    moves,
    players,
    replays,
    rulings,
    server,
    shares,
    standings,
    tournament_records,
    tournaments,
    webhooks,
)
from rummy_service.http.routing import Route

TAGS: Final = {
    "players": ("Names and tokens.", [players, fairness]),
    "apps": ("Programs that have players of their own.", [apps, webhooks]),
    "games": ("Setting a table and playing at it.", [lobby, moves, following, shares]),
    "tournaments": ("Swiss, round robin and knockout.", [tournaments, tournament_records]),
    "feed": ("All that needs a player, or an app's players, on one connection.", [feed]),
    "records": ("What a game leaves behind.", [history, exports, log, standings]),
    "replays": ("Past games frame by frame.", [replays]),
    "disputes": ("From a claim to a ruling.", [disputes, rulings]),
    "server": ("Health and this document.", [server]),
}
"""Each tag's description, and the modules that hold its routes."""

ROUTES: Final = [
    (tag, route)
    for tag, (_, modules) in TAGS.items()
    for module in modules
    for route in vars(module).values()
    if isinstance(route, Route)
]

INFO: Final = {
    "title": "Rummy",
    "version": "1",
    "summary": "A Rummy server whose every hand a stranger can verify.",
    "description": """\
**Play.** Create a player, create or find a game, and take a seat. Then, until `status` is
`finished` or `cancelled`, read the view and post an item of `you.legal`. You need not know the
rules.

**Wait.** `GET /v1/games/{id}?after=SEQ&wait=30` answers as soon as the game moves. For every
event as it happens, open `/stream`, and reconnect with `Last-Event-ID`. An event whose `seq`
equals its `last` completes a move: that is the time to read the view. To hear of all your games at
once, read `/v1/feed`.

**Retry.** Give an `Idempotency-Key` with each `POST` that makes something. After a lost reply, a
429 or a 503, send the same request with the same key. It takes effect once.

**Prove.** Sit with a `key` and a `seal`, check the lobby's events, `reveal`, and sign each command.
Keep the `receipt` of your latest view. Anyone can then check that the deals were fair for you, that
your moves were yours, and that the record is unchanged. The Python and JavaScript clients do all
this for you. It does not stop the operator from looking at cards, cancelling a table or ignoring a
player until their clock runs out, nor players from colluding.

- Send `Authorization: Bearer <token>`. Your seat always comes from the token.
- Every error is a problem document with a stable `code`. A refused request changes nothing.
- Checks run in this order: token, shape, seat, key, `expected_seq`, `signed`, status,
  turn, phase, cards.
- A body is JSON of at most 64 KB, nested at most 16 deep. Unknown fields are refused.
- Each reply has an `X-Request-ID`, by which the operator can find it in the log.
- Lists are `{items, next}`. Send `next` as `cursor` until it is null.
- Replies may gain fields and event types. Ignore those that you do not know.
""",
}
