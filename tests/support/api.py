"""A caller of the API, through Flask's test client or over real HTTP."""

import json
from typing import Any, NamedTuple

import requests

from tests.support.contract import check_reply
from tests.support.seeding.seeded_random import new_entropy
from tests.support.servers import eventually


class Reply(NamedTuple):
    status: int
    json: Any
    headers: Any
    text: str

    @property
    def problem(self):
        return self.status, self.json.get("code")

    @property
    def ok(self):
        assert self.status < 300, self.text
        return self.json


class Caller:
    """`server` is a Flask app or a URL. Every reply is checked against the contract."""

    def __init__(self, server, token=None, player=None, *, checked=True):
        self.server, self.token, self.id = server, token, player
        self.checked = checked
        self._http = requests.Session()

    def new_player(self, name="Ada"):
        player = self.post("/v1/players", {"name": name}).ok
        return Caller(self.server, player["token"], player["id"], checked=self.checked)

    def new_app(self, name="Club"):
        app = self.post("/v1/apps", {"name": name}).ok
        return Caller(self.server, app["token"], app["id"], checked=self.checked)

    def player(self, external_id):
        """One of this app's."""
        player = self.send("PUT", f"/v1/apps/me/players/{external_id}", {"name": external_id}).ok
        return Caller(self.server, player["token"], player["id"], checked=self.checked)

    def send(self, method, path, body=None, *, key=None, raw=None, headers=()):
        headers = dict(headers)
        if self.token:
            headers.setdefault("Authorization", f"Bearer {self.token}")
        if key is not None:
            headers["Idempotency-Key"] = key
        data = raw if body is None else json.dumps(body)
        if isinstance(self.server, str):
            url = self.server + path
            reply = self._http.request(method, url, data=data, headers=headers, timeout=60)
        else:
            reply = self.server.test_client().open(path, method=method, data=data, headers=headers)
        kind = reply.headers["Content-Type"].partition(";")[0]
        parsed = json.loads(reply.text) if kind.endswith(("/json", "+json")) else None
        if self.checked:
            check_reply(method, path, reply.status_code, kind, parsed)
        return Reply(reply.status_code, parsed, reply.headers, reply.text)

    def get(self, path, **more):
        return self.send("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.send("POST", path, body, **more)

    def delete(self, path):
        return self.send("DELETE", path)

    def create(self, ruleset="straight", **more):
        """The new game's path."""
        reply = self.post("/v1/games", {"ruleset": ruleset, **more})
        assert reply.headers["Location"] == f"/v1/games/{reply.ok['id']}"
        return reply.headers["Location"]

    def sit(self, game, **more):
        return self.post(f"{game}/seats", more)

    def command(self, game, type, key=None, **more):
        return self.post(f"{game}/commands", {"type": type, **more}, key=key)

    def view(self, game):
        return self.get(game).ok

    def all_of(self, path):
        items, cursor = [], ""
        while True:
            page = self.get(path + cursor).ok
            items += page["items"]
            if page["next"] is None:
                return items
            cursor = f"{'&' if '?' in path else '?'}cursor={page['next']}"

    def events(self, game):
        return self.all_of(f"{game}/events")

    def wait_for(self, game, check):
        return eventually(lambda: check(view := self.view(game)) and view)

    def follow(self, game, check):
        view = self.view(game)
        while not check(view):
            seq, view = view["seq"], self.get(f"{game}?after={view['seq']}&wait=30").ok
            assert view["seq"] > seq, "the game stands still"
        return view

    def my_turn(self, game):
        """The view once this player must act, or the game is over."""
        return self.follow(game, lambda view: view["you"]["legal"] or view["status"] == "finished")

    def finished(self, game):
        return self.follow(game, lambda view: view["status"] == "finished")

    def done(self, accepted):
        """The replay or dispute that a 202 announced, once its job is over."""
        assert accepted.status == 202, accepted.text
        return self.wait_for(
            accepted.headers["Location"], lambda job: job["status"] in ("done", "failed")
        )

    def play(self, game, until=lambda view: False):
        view = self.my_turn(game)
        while view["status"] == "playing" and not until(view):
            view = self.post(f"{game}/commands", eager(view)).ok["view"]
            if not view["you"]["legal"]:
                view = self.my_turn(game)
        return view

    def in_hand(self, hand, **asked):
        """A game against three bots, and the view once it waits for this player in that hand."""
        while True:
            self.sit(game := self.create(bots=["medium"] * 3, **asked), entropy="ada")
            # A bot can go out before this player has had a turn.
            view = self.play(game, until=lambda view: view["hand"] >= hand)
            if (view["hand"], view["status"]) == (hand, "playing"):
                return game, view


def eager(view):
    """The legal command that puts the most cards on the table, or ends the hand."""
    legal = view["you"]["legal"]
    legal = [each for each in legal if each["type"] in ("knock", "go_down", "arrange")] or legal
    return max(legal, key=lambda command: len(command.get("play", command).get("cards", ())))


def idle(view):
    """Never melds, so that hands last."""
    return next(x for x in view["you"]["legal"] if x["type"] in ("draw_stock", "discard", "pass"))


def seat_people(anyone, count, ruleset="basic", **more):
    """A started game and its players by seat. Seat 0 is the host, and plays first."""
    people = [anyone.new_player(f"Player {seat}") for seat in range(count)]
    if "visibility" not in more:
        more.setdefault("practice", {"dealer": count + len(more.get("bots", ())) - 1})
    game = people[0].create(ruleset, seats=count + len(more.get("bots", ())), **more)
    invite = people[0].view(game)["invite"]
    for person in people:
        assert person.sit(game, invite=invite, entropy=new_entropy()).status == 200
    return game, people
