"""The frozen tournaments, and what a dishonest operator can make of them."""

import json

import msgspec

from rummy_proof.tournament_audit import audit_tournament
from rummy_tournament.events import EVENT_TYPES
from rummy_tournament.evolve import begin, evolve
from rummy_tournament.replay import decide_again
from tests.support.exports import KEY, resealed
from tests.support.histories import FOLDER

FORMATS = ("swiss", "knockout", "round_robin")
_BY_TYPE = {each.type: each for each in EVENT_TYPES}


def file_of(format):
    return FOLDER / "tournaments" / f"{format}.ndjson"


def standings_of(format):
    """As the server showed them."""
    return json.loads(file_of(format).with_suffix(".standings.json").read_text())


class Lines:
    """An export to change. A game is named by the end of its id, such as `1_0_0`."""

    def __init__(self, format, text=None):
        self.own, *self.games = map(json.loads, (text or file_of(format).read_text()).splitlines())
        self.id = self.own["receipt"]["game"].removeprefix("tournament:")

    @property
    def text(self):
        return "".join(json.dumps(each) + "\n" for each in (self.own, *self.games))

    def event(self, seq):
        return self.own["events"][seq - 1]

    def game(self, place):
        return next(x for x in self.games if x["receipt"]["game"] == f"{self.id}_{place}")

    def report(self, *receipts):
        return audit_tournament(self.text.splitlines(), [KEY], receipts)

    def resign(self):
        """Hash and sign the tournament's events again, with the server's own key."""
        self.own = resealed(self.own["events"]) | {"format": self.own["format"]}
        return self

    def end_with(self, seq):
        """Let the rules finish the batch that begins at `seq`, and drop all that came later.

        The tournament then agrees with itself, whatever was changed in that event.
        """
        *earlier, first = self.own["events"][:seq]
        state = begin(self.id, _typed(earlier[0]))
        for each in earlier[1:]:
            state = evolve(state, _typed(each), each["at"])
        batch = [
            {**first, "type": x.type, "data": json.loads(msgspec.json.encode(x))}
            for x in decide_again(state, [_typed(first)])
        ]
        self.own["events"] = [*earlier, *batch]
        kept = {x["data"]["game"] for x in self.own["events"] if x["type"] == "game_set"}
        self.games = [each for each in self.games if each["receipt"]["game"] in kept]
        return self.resign()

    def resign_game(self, place):
        """Hash and sign a game again, and record its new end in the tournament."""
        game = self.game(place)
        game.update(resealed(game["events"]))
        del game["log"]
        for event in self.own["events"]:
            if (summary := event["data"].get("summary", {})).get("game") == game["receipt"]["game"]:
                summary["seq"] = min(summary["seq"], len(game["events"]))
                if game["events"][-1]["type"] == "game_cancelled":
                    summary["seq"] = len(game["events"])
                summary["hash"] = game["events"][summary["seq"] - 1]["hash"]
        return self.resign()


def _typed(event):
    return msgspec.convert(event["data"], _BY_TYPE[event["type"]])
