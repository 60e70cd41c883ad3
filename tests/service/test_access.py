"""Every route against every kind of caller. Each row has a world of its own."""

from itertools import islice
from types import SimpleNamespace

import pytest

from tests.service.test_recovery import new_recovery
from tests.support.contract import OPERATIONS

CALLERS = [
    "nobody",
    "stranger",
    "sharer",
    "player",
    "host",
    "app",
    "other_app",
    "suspended",
    "operator",
]
"""`sharer` is signed in and has a share. `player` is one of `app`'s, and has the turn. `host` has
no seat. `suspended` has the other seat. In a tournament they are its director and its entrants, and
`sharer` has the invite."""

ALL, NAME, NEW = "200 " * 9, {"name": "x"}, {"ruleset": "gin"}
OPERATORS = "401 403 403 403 403 403 403 403 {}"
APPS = "401 403 403 403 403 {} {} 403 403"
WATCHERS = "404 404 200 200 200 404 404 200 200"
OWN = "401 {0} {0} {0} {0} 403 403 {1} 403"
TOURNAMENT, KNOCKOUT = "/v1/tournaments/{tournament_id}", {"format": "knockout", "game": NEW}
OF_A_TOURNAMENT = ["events", "stream", "standings", "standings.csv", "rulings", "export"]

ROUTES = [
    ("POST /v1/players", NAME, "201 201 201 201 201 201 201 403 201"),
    ("GET /v1/players/me", None, OWN.format(200, 200)),
    ("PATCH /v1/players/me", NAME, OWN.format(200, 403)),
    ("DELETE /v1/players/me/name", None, OWN.format(200, 200)),
    ("DELETE /v1/players/me", None, OWN.format(200, 200)),
    ("PUT /v1/players/me/recovery", "recovery", OWN.format(200, 403)),
    ("POST /v1/recoveries", {"lookup": "0" * 64}, "404 404 404 404 404 404 404 403 404"),
    ("PATCH /v1/players/me/tokens/{token_id}", {"label": "x"}, OWN.format(404, 403)),
    ("GET /v1/players", None, OPERATORS.format(200)),
    ("DELETE /v1/players/{player_id}", None, "401 403 403 200 403 200 404 403 200"),
    ("DELETE /v1/players/{player_id}/name", None, OPERATORS.format(200)),
    ("DELETE /v1/apps/{app_id}", None, OPERATORS.format(200)),
    ("GET /v1/apps/me/players", None, APPS.format(200, 200)),
    ("GET /v1/apps/me/players/{external_id}", None, APPS.format(200, 404)),
    ("DELETE /v1/apps/me/players/{external_id}", None, APPS.format(200, 404)),
    ("POST /v1/players/me/token", None, OWN.format(200, 403)),
    ("POST /v1/players/me/tokens", None, OWN.format(201, 403)),
    ("GET /v1/players/me/tokens", None, OWN.format(200, 200)),
    ("DELETE /v1/players/me/tokens/{token_id}", None, OWN.format(200, 403)),
    ("POST /v1/players/{player_id}/tokens", None, OPERATORS.format(201)),
    ("GET /v1/players/{player_id}", None, OPERATORS.format(200)),
    ("PUT /v1/players/{player_id}/suspension", None, OPERATORS.format(200)),
    ("DELETE /v1/players/{player_id}/suspension", None, OPERATORS.format(200)),
    ("GET /v1/players/{player_id}/record", None, ALL),
    ("GET /v1/players/{player_id}/luck", None, "401 403 403 200 403 403 403 403 200"),
    ("GET /v1/players/{player_id}/partners", None, OPERATORS.format(200)),
    ("POST /v1/apps", NAME, OPERATORS.format(201)),
    ("GET /v1/apps", None, OPERATORS.format(200)),
    ("POST /v1/apps/{app_id}/token", None, OPERATORS.format(200)),
    ("PUT /v1/apps/me/players/{external_id}", NAME, APPS.format(200, 200)),
    ("PUT /v1/apps/me/webhook", {"url": "nowhere"}, APPS.format(422, 422)),
    ("GET /v1/apps/me/webhook", None, APPS.format(404, 404)),
    ("DELETE /v1/apps/me/webhook", None, APPS.format(200, 200)),
    ("GET /v1/webhooks", None, OPERATORS.format(200)),
    ("POST /v1/webhooks/resume", None, OPERATORS.format(200)),
    ("GET /v1/rulesets", None, ALL),
    ("GET /v1/keys", None, ALL),
    ("GET /v1/games", None, ALL),
    ("GET /v1/exports", None, ALL),
    ("GET /v1/leaderboard", None, ALL),
    ("GET /v1/standings", None, ALL),
    ("POST /v1/standings/shares", None, "401 201 201 201 201 201 201 403 403"),
    ("GET /v1/standings/shares", None, "401 200 200 200 200 200 200 200 403"),
    ("DELETE /v1/standings/shares/{share_id}", None, "401 200 200 200 200 200 200 403 403"),
    ("POST /v1/games", NEW, "401 201 201 201 201 201 201 403 403"),
    ("POST /v1/matches", NEW, OWN.format(200, 403)),
    ("GET /v1/feed", None, "401 200 200 200 200 200 200 200 403"),
    ("GET /v1/feed/stream", None, "401 200 200 200 200 200 200 200 403"),
    ("GET /v1/games/{game_id}", None, WATCHERS),
    ("PATCH /v1/games/{game_id}", NAME, "401 404 403 403 200 404 404 403 200"),
    ("DELETE /v1/games/{game_id}", None, "401 404 403 403 200 404 404 403 409"),
    ("POST /v1/games/{game_id}/rematch", None, "401 404 403 409 403 403 403 403 403"),
    ("POST /v1/games/{game_id}/seats", {}, "401 404 403 409 409 403 403 403 403"),
    ("DELETE /v1/games/{game_id}/seats/me", None, "401 404 403 409 403 403 403 403 403"),
    ("DELETE /v1/games/{game_id}/seats/{seat}", None, "401 404 403 403 409 404 404 403 403"),
    (
        "POST /v1/games/{game_id}/commands",
        {"type": "draw_stock"},
        "401 404 403 200 403 403 403 403 403",
    ),
    ("GET /v1/games/{game_id}/hint", None, "401 404 403 200 403 404 404 409 403"),
    ("GET /v1/games/{game_id}/plays", None, "401 404 403 200 403 404 404 409 403"),
    ("GET /v1/games/{game_id}/events", None, WATCHERS),
    ("GET /v1/games/{game_id}/stream", None, WATCHERS),
    ("POST /v1/games/{game_id}/tickets", None, "401 404 201 201 201 404 404 201 201"),
    ("POST /v1/games/{game_id}/shares", None, "401 404 403 201 201 404 404 403 403"),
    ("GET /v1/games/{game_id}/shares", None, "401 404 403 200 200 404 404 200 403"),
    ("DELETE /v1/games/{game_id}/shares/{share_id}", None, "401 404 403 200 200 404 404 403 403"),
    ("GET /v1/games/{game_id}/hands", None, WATCHERS),
    ("GET /v1/games/{game_id}/hands/{hand}", None, WATCHERS.replace("200", "409")),
    ("GET /v1/games/{game_id}/refusals", None, WATCHERS),
    ("GET /v1/games/{game_id}/export", None, WATCHERS),
    ("POST /v1/replays", "game", "401 404 202 202 202 404 404 403 202"),
    ("GET /v1/replays/{replay_id}", None, "401 404 404 200 404 404 404 404 404"),
    ("GET /v1/replays/{replay_id}/frames", None, "401 404 404 200 404 404 404 404 404"),
    ("POST /v1/games/{game_id}/disputes", "claim", "401 404 403 202 403 404 404 403 202"),
    ("GET /v1/games/{game_id}/disputes", None, "401 404 200 200 200 404 404 200 200"),
    ("GET /v1/players/me/disputes", None, OWN.format(200, 200)),
    ("GET /v1/disputes", None, OPERATORS.format(200)),
    ("GET /v1/disputes/{dispute_id}", None, "401 404 404 200 404 404 404 200 200"),
    (
        "POST /v1/disputes/{dispute_id}/ruling",
        {"outcome": "upheld", "note": "x"},
        OPERATORS.format(200),
    ),
    (
        "POST /v1/games/{game_id}/rulings",
        {"effect": {"type": "void"}, "note": "x"},
        OPERATORS.format(409),
    ),
    ("GET /v1/games/{game_id}/rulings", None, WATCHERS),
    ("GET /v1/tournaments", None, ALL),
    ("POST /v1/tournaments", KNOCKOUT, "401 201 201 201 201 201 201 403 403"),
    (f"GET {TOURNAMENT}", None, WATCHERS),
    (f"PATCH {TOURNAMENT}", NAME, "401 404 403 403 200 404 404 403 200"),
    (f"DELETE {TOURNAMENT}", None, "401 404 403 403 200 404 404 403 409"),
    (f"POST {TOURNAMENT}/entries", {}, "401 404 200 409 200 403 403 403 403"),
    (f"DELETE {TOURNAMENT}/entries/me", None, "401 404 403 200 403 403 403 403 403"),
    (f"DELETE {TOURNAMENT}/entries/{{entry}}", None, "401 404 403 403 200 404 404 403 200"),
    (f"POST {TOURNAMENT}/rounds", None, "401 404 403 403 200 404 404 403 409"),
    *((f"GET {TOURNAMENT}/{part}", None, WATCHERS) for part in OF_A_TOURNAMENT),
    (f"GET {TOURNAMENT}/disputes", None, "401 404 200 200 200 404 404 200 200"),
    (f"POST {TOURNAMENT}/tickets", None, "401 404 201 201 201 404 404 201 201"),
    ("GET /v1/log/checkpoint", None, ALL),
    ("GET /v1/log/tile/{level}/{tile}", None, "404 " * 9),
    ("GET /metrics", None, OPERATORS.format(200)),
]
QUERIES = {"GET /v1/leaderboard": "ruleset=gin&", "GET /v1/standings": "host={player_id}&series=x&"}
QUERIES |= {line: "series=x&" for line, *_ in ROUTES if "/standings/shares" in line}
CLAIM = {"hand": 1, "claim": "x", "evidence": {"findings": ["x"]}}


@pytest.fixture
def world(anyone, operator, line):
    w = SimpleNamespace(
        nobody=anyone, operator=operator, app=operator.new_app(), other_app=operator.new_app()
    )
    w.stranger, w.sharer, w.host, w.suspended = (anyone.new_player() for _ in range(4))
    w.player = w.app.player("1")
    players = [w.player.id, w.suspended.id]
    game = w.host.create("basic", seats=2, players=players, practice={"dealer": 1}, hints=True)
    seated = [each for each in (w.player, w.suspended) if each.sit(game).ok]
    w.hands = {each: each.view(game)["you"]["cards"] for each in seated}
    w.share = w.host.post(f"{game}/shares").ok["share"]
    w.ids = dict.fromkeys(
        ["token_id", "share_id", "external_id", "seat", "hand", "level", "tile", "entry"], 1
    )
    w.shared = f"share={w.share}"
    if "/tournaments" in line:
        tournament = w.host.post("/v1/tournaments", KNOCKOUT).ok
        w.ids["tournament_id"], w.shared = tournament["id"], f"invite={tournament['invite']}"
        for each in seated:
            assert each.post(f"{TOURNAMENT}/entries?{w.shared}".format(**w.ids)).ok
    operator.send("PUT", f"/v1/players/{w.suspended.id}/suspension")
    w.ids |= {"game_id": game.rpartition("/")[2], "player_id": w.player.id, "app_id": w.app.id}
    return w


def call(caller, method, path, body):
    """A stream is read as far as its first message."""
    if "/exports" in path:
        # Or it would be every public game of the other tests.
        path += "&series=x"
    if "/plays" in path:
        path += "&cards=7H"
    if "/stream" not in path:
        reply = caller.send(method, path, body)
        return reply.status, reply.text
    headers = {"Authorization": f"Bearer {caller.token}"} if caller.token else {}
    with caller.server.test_client().get(path, headers=headers) as reply:
        return reply.status_code, b"".join(islice(reply.response, 2)).decode()


@pytest.mark.parametrize(("line", "body", "statuses"), ROUTES, ids=[each[0] for each in ROUTES])
def test_each_caller_gets_only_what_is_theirs(world, line, body, statuses):
    method, path = line.split()
    ids, game = world.ids, world.ids["game_id"]
    if "replay_id" in path:
        ids["replay_id"] = world.player.done(world.player.post("/v1/replays", {"game": game}))["id"]
    if "dispute" in path:
        ids["dispute_id"] = world.player.post(f"/v1/games/{game}/disputes", CLAIM).ok["id"]
    got = []
    for name in CALLERS:
        named = {"game": {"game": game}, "claim": CLAIM, "recovery": new_recovery()}
        sent = named[body] if isinstance(body, str) else body
        caller, query = getattr(world, name), world.shared * (name == "sharer")
        status, text = call(
            caller, method, f"{path}?{QUERIES.get(line, '')}".format(**ids) + query, sent
        )
        got.append(str(status))
        if line not in ("GET /v1/rulesets", "GET /v1/disputes", "GET /metrics"):
            hidden = [
                card for who, cards in world.hands.items() if who is not caller for card in cards
            ]
            assert not [card for card in hidden if f'"{card}"' in text], name
        if name in ("nobody", "stranger", "other_app"):
            assert game not in text and ids.get("tournament_id", game) not in text
    assert got == statuses.split()


def test_no_route_is_left_out():
    open_to_all = {"GET /healthz", "GET /readyz", "GET /openapi.yaml"}
    assert {each[0] for each in ROUTES} | open_to_all == {" ".join(each) for each in OPERATIONS}
