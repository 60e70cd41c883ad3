"""A tournament on a server, whose games end at once because the losers resign."""

import json

from tests.support.seeding.seeded_random import new_entropy

VOID, STANDS = {"type": "void"}, {"type": "stands"}


class Event:
    """`people[n]` is entry `n`. `more` goes into the request, and `game` into its `game`."""

    def __init__(self, anyone, format="swiss", count=4, *, director=None, game=(), **more):
        self.anyone, self.director = anyone, director or anyone.new_player("Director")
        asked = {"format": format, "game": {"ruleset": "basic", "seats": 2, **dict(game)}}
        asked |= {"break_seconds": None, **({"rounds": 3} if format == "swiss" else {}), **more}
        created = self.director.post("/v1/tournaments", asked).ok
        self.id, self.invite = created["id"], created.get("invite")
        self.path, self.people = f"/v1/tournaments/{self.id}", []
        for _ in range(count):
            self.enter()

    def enter(self, player=None):
        self.people.append(player or self.anyone.new_player(f"Player {len(self.people)}"))
        return self.people[-1].post(f"{self.path}/entries", {"invite": self.invite}).ok

    def start(self):
        assert self.director.post(f"{self.path}/rounds").ok
        return self

    @property
    def view(self):
        return self.director.view(self.path)

    def table(self, number=0, round=0):
        """Of the latest round, unless another is named."""
        return self.view["rounds"][round - 1]["tables"][number]

    def game(self, number=0, round=0):
        return f"/v1/games/{self.table(number, round)['game']}"

    def seat(self, number=0, *, but=()):
        game, entries = self.game(number), self.table(number)["games"][-1]["entries"]
        for entry in entries:
            if entry not in but:
                assert self.people[entry].sit(game, entropy=new_entropy()).ok
        return game

    def play(self, number=0, winner=None):
        """The table's lowest entry wins, unless another is named. A worker records it later."""
        game, entries = self.seat(number), self.table(number)["games"][-1]["entries"]
        for entry in set(entries) - {min(entries) if winner is None else winner}:
            assert self.people[entry].command(game, "resign").ok
        return game

    def recorded(self, settle=None):
        """The view once no game is open. `settle` runs the workers, if nothing else does."""
        if settle:
            settle(0)
        return self.director.wait_for(self.path, lambda view: not open_games(view))

    def play_round(self, settle=None):
        for number, table in enumerate(self.view["rounds"][-1]["tables"]):
            if table["points"] is None:
                self.play(number)
        return self.recorded(settle)

    def finish(self, settle=None):
        while (view := self.view)["status"] != "finished":
            if not open_games(view):
                self.start()
            self.play_round(settle)
        return view

    def rule(self, game, effect, by=None, note="Agreed at the table.", **more):
        body = {"effect": effect, "note": note}
        return (by or self.director).post(f"{game}/rulings", body, **more)

    @property
    def points(self):
        """By entry."""
        standings = sorted(self.view["standings"], key=lambda each: each["entry"])
        return [each["points"] for each in standings]

    def export(self):
        reply = self.director.get(f"{self.path}/export")
        assert reply.status == 200, reply.text
        return [json.loads(line) for line in reply.text.splitlines()]


def open_games(view):
    games = (x for round in view["rounds"] for table in round["tables"] for x in table["games"])
    return [game["id"] for game in games if game["status"] == "open"]
