"""A Rummy player in the standard library alone: python3 player.py [SERVER]

It plays against bots, follows the game's stream, and survives lost replies and restarts.
"""

import json
import secrets
import sys
import time
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Refused(Exception):
    """Its arguments are the problem's `code` and `detail`."""


class Player:
    def __init__(self, server, name):
        self.server, self.headers, self.receipts = server, {}, []
        me = self.call("/v1/players", {"name": name})
        self.id, self.headers = me["id"], {"Authorization": f"Bearer {me['token']}"}

    def open(self, path, body=None, read=lambda reply: reply, **headers):
        """Try until the server answers. One key for all the tries makes a write happen once."""
        headers = {**self.headers, **headers, "Idempotency-Key": secrets.token_hex(16)}
        data = None if body is None else json.dumps(body).encode()
        for tries in range(30):
            pause = min(0.01 * 2**tries, 2)
            try:
                return read(urlopen(Request(self.server + path, data, headers), timeout=30))
            except HTTPError as error:
                if error.code != 429 and error.code < 500:
                    problem = json.load(error)
                    raise Refused(problem["code"], problem["detail"]) from None
                pause = int(error.headers.get("Retry-After", 1))
            except (OSError, HTTPException, ValueError):
                pass
            time.sleep(pause)
        raise ConnectionError(f"{self.server} does not answer")

    def call(self, path, body=None):
        return self.open(path, body, read=json.load)

    def events(self, game):
        """Each event once and in order, however often the connection is cut."""
        seen = 0
        while True:
            with self.open(f"{game}/stream", **{"Last-Event-ID": str(seen)}) as stream:
                if stream.status == 204 and seen:
                    return
                try:
                    for line in stream:
                        if line.startswith(b"data: ") and line.endswith(b"\n"):
                            event = json.loads(line[6:])
                            seen = event["seq"]
                            yield event
                except (OSError, HTTPException):
                    pass

    def play(self, game, invite=None, on_event=lambda event: None):
        entropy = secrets.token_hex(32)
        view = self.call(f"{game}/seats", {"invite": invite, "entropy": entropy})
        seat, recorded, to_act = view["you"]["seat"], None, []
        for event in self.events(game):
            on_event(event)
            data = event["data"]
            if event["type"] == "seat_taken" and data["seat"] == seat:
                recorded = data["entropy"]
            if event["type"] == "hand_dealt" and recorded != entropy:
                raise SystemExit("The server did not record our entropy.")
            to_act = data["next"]["to_act"] if "next" in data else to_act
            if seat in to_act and event["seq"] == event["last"] >= view["seq"]:
                view = self.move(game)
        view = self.call(game)
        self.receipts.append(view["receipt"])
        return view

    def move(self, game):
        """Make every move that is ours to make, putting down as many cards as possible."""
        view = self.call(game)
        while legal := view["you"]["legal"]:
            best = max(legal, key=lambda each: len(each.get("play", each).get("cards", [])))
            try:
                view = self.call(f"{game}/commands", {**best, "expected_seq": view["seq"]})["view"]
            except Refused as refused:
                if refused.args[0] != "stale_view":
                    raise
                view = self.call(game)
        self.receipts.append(view["receipt"])
        return view


if __name__ == "__main__":
    player = Player(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000", "Python")
    asked = {"ruleset": "straight", "bots": ["easy"] * 3, "options": {"target": 100}}
    game = "/v1/games/" + player.call("/v1/games", asked)["id"]
    view = player.play(game, on_event=lambda event: print(event["seq"], event["type"]))
    print("Scores:", [seat["score"] for seat in view["seats"]], "Winners:", view["winners"])
    Path("receipt.json").write_text(json.dumps(player.receipts))
    Path("game.json").write_text(json.dumps(player.call(f"{game}/export")))
