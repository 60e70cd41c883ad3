"""Lies that need certain cards, or some turns of play before them.

The victim hosts a practice table and deals. It only draws, passes and discards. The liar has every
other seat, and writes their moves straight to the store. It stops the game after the last of them.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from rummy_client import practice_deal
from rummy_game import lobby
from rummy_game.commands import Answer, Arrange, Ask, Discard, DrawStock, Drop, Knock, TakeDiscard
from rummy_game.consequences import carry_out
from rummy_game.decide import decide
from rummy_game.events import NOBODY, Fact, turn_of
from rummy_proof.chain import clock
from tests.lies.hooks import in_data
from tests.support.tables import cards


class Move(NamedTuple):
    command: object
    by: str = "player"
    when: Callable = lambda game: game.at


class Scene(NamedTuple):
    asked: dict
    moves: list[Move]

    def with_last(self, **changes):
        return self._replace(moves=[*self.moves[:-1], self.moves[-1]._replace(**changes)])

    def stage(self, liar, kind=None, **changes):
        """In the last move, the event of that `kind` gets the `changes`."""
        moves = list(self.moves)

        def make(game):
            if not moves:
                is_over = game.table.status != "playing"
                return None if is_over else (lobby.call_off(game.state, None), game.at)
            if not (seat := game.table.now.to_act[0]):
                return None
            command, by, when = moves.pop(0)
            outcome = decide(game.state, seat, command, by)
            if kind and not moves:
                place = [each.event.type for each in outcome.facts].index(kind)
                event, private = outcome.facts[place]
                false = Fact(replace(event, **changes), private)
                outcome = carry_out(game.state, [*outcome.facts[:place], false])
            return outcome, when(game)

        def step_in(path, body):
            if path == "/v1/games":
                assert all(each.sit(f"{path}/{body['id']}").ok for each in stooges)
            elif path.endswith("/commands") and "events" in body:
                while liar.append(body["view"]["id"], make):
                    pass

        stooges = [liar.stooge() for _ in range(1, self.asked["seats"])]
        liar.on_reply = step_in
        return {"create": {**self.asked, "players": [None, *(each.id for each in stooges)]}}


def table(ruleset, hands, options, **more):
    practice = msgspec.to_builtins(practice_deal(ruleset, hands, dealer=0, **more))
    options = {"hands": 1, **options}
    return {"ruleset": ruleset, "seats": len(hands), "options": options, "practice": practice}


def arrange(*melds):
    return Move(Arrange(tuple(map(cards, melds))))


DRAW = Move(DrawStock())

_CONQUIAN = table(
    "conquian",
    ["AC 3C 5C 7C AD 3D 5D 7D AS 3S", "4H 5H 6H JC JS KC KD 2C 2D 6S"],
    {},
    stock="7H JH",
)
A_TURNED_CARD = Scene(_CONQUIAN, [DRAW])
A_MELD = Scene(_CONQUIAN, [DRAW, arrange("4H 5H 6H 7H")])
A_SECOND_MELD = Scene(
    _CONQUIAN, [*A_MELD.moves, Move(Discard("KC")), arrange("4H 5H 6H 7H", "JC JH JS")]
)

BIG_GIN = Scene(
    table("gin", ["", "AC 2C 3C 4C 5H 6H 7H KC KD KH"], {"big_gin_bonus": 31}, upcard="KS"),
    [Move(TakeDiscard()), Move(Knock())],
)

_DROPS = [DRAW, Move(Discard("KC")), Move(Drop()), Move(Drop())]
A_REJOIN = Scene(table("indian", ["", "KC", ""], {"target": 30, "rejoins": 1}), _DROPS)
"""The seats reach 0, 40 and 20, so that seat 1 rejoins at 20."""
NO_REJOIN = Scene(table("indian", ["", "KC", ""], {"target": 20, "rejoins": 1}), _DROPS)
"""Only one seat is left, so nobody rejoins."""

AN_ANSWER = Scene(
    table("canasta", [""] * 4, {"ask_partner": True}), [Move(Ask()), Move(Answer(allow=False))]
)
THE_CLOCKS_ANSWER = AN_ANSWER.with_last(command=Answer(allow=True), by="clock", when=clock.deadline)


class Lie(NamedTuple):
    tell: Callable
    """Sets the liar's hooks, and returns how the victim comes to the table."""
    python: str
    javascript: str
    verify: str


def false(scene, kind, code, javascript=None, **changes):
    tell = partial(scene.stage, kind=kind, **changes)
    return Lie(tell, code, javascript or code, f"faulty: {code}")


def another_turned_card(liar):
    """The server would not load such a game, so it is only told that way."""
    in_data("card_turned", card="QS")(liar)
    return A_TURNED_CARD.stage(liar)


HONEST = {
    "two arrangements": A_SECOND_MELD,
    "Big Gin": BIG_GIN,
    "a rejoin": A_REJOIN,
    "an elimination": NO_REJOIN,
    "a partner's no": AN_ANSWER,
}

LIES = {
    "a wrong turned card": Lie(
        another_turned_card, "wrong_deal", "wrong_deal", "faulty: wrong_deal"
    ),
    "a meld with a card that was not held": false(
        A_MELD, "arranged", "illegal_move", "wrong_deal", melds=(cards("3H 4H 5H 6H 7H"),)
    ),
    "a meld without the card on offer": false(
        A_MELD, "arranged", "illegal_move", "wrong_deal", melds=(cards("4H 5H 6H"),)
    ),
    "a melded card dropped": false(
        A_SECOND_MELD,
        "arranged",
        "illegal_move",
        "wrong_deal",
        melds=(cards("5H 6H 7H"), cards("JC JH JS")),
    ),
    "a hand ended by four melded cards": false(A_MELD, "arranged", "illegal_move", next=NOBODY),
    "Big Gin with a card that was not held": false(
        BIG_GIN,
        "big_gin_shown",
        "illegal_move",
        "wrong_deal",
        melds=(cards("AC 2C 3C 4C"), cards("6H 7H 8H"), cards("KC KD KH KS")),
    ),
    "a rejoin at too low a total": false(A_REJOIN, "hand_ended", "wrong_score", scores=(0, 0, 20)),
    "a rejoin withheld": false(
        A_REJOIN, "hand_ended", "wrong_score", scores=(0, 40, 20), rejoined=(), eliminated=(1,)
    ),
    "a rejoin that is not due": false(
        NO_REJOIN, "hand_ended", "wrong_score", scores=(0, 0, 20), rejoined=(1,), eliminated=(2,)
    ),
    "an answer that skips the draw": false(
        AN_ANSWER, "partner_answered", "illegal_move", next=turn_of(1, "play")
    ),
    "the clock says no": false(THE_CLOCKS_ANSWER, "partner_answered", "illegal_move", allow=False),
    "the clock answers early": Lie(
        THE_CLOCKS_ANSWER.with_last(when=lambda game: game.at).stage,
        "early_clock",
        "early_clock",
        "faulty: early_clock",
    ),
    "the clock answers at a time that has not come": Lie(
        THE_CLOCKS_ANSWER.stage, "early_clock", "early_clock", "sound: deal moves movers"
    ),
}
