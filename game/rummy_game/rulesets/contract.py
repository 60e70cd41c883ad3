from rummy_game.cards import packs
from rummy_game.moves.buying import draw_after_buying
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import TakeFreely
from rummy_game.moves.going_down import LayOffOnceDown, MeetContract, SwapForJoker
from rummy_game.rules import Rules, Ruleset
from rummy_game.rules.contracts import Contract
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import (
    LONGEST_WAIT,
    Chosen,
    Number,
    hands,
    target,
)
from rummy_game.rules.scoring import Penalties
from rummy_game.rules.stock import EmptyStock
from rummy_game.rules.wilds import JOKERS

_CONTRACTS = (
    Contract(sets=2, runs=0),
    Contract(sets=1, runs=1),
    Contract(sets=0, runs=2),
    Contract(sets=3, runs=0),
    Contract(sets=2, runs=1),
    Contract(sets=1, runs=2),
    Contract(sets=0, runs=3, uses_every_card=True),
)


def _rules(seats: int, options: Chosen) -> Rules:
    drawing = (
        *draw_after_buying(seconds=options["buy_seconds"], buys_a_hand=options["buys"]),
        TakeFreely(),
    )
    return Rules(
        pack=packs(2, jokers=seats - 1),
        hand_sizes=(10, 10, 10, 12),
        moves=(*drawing, MeetContract(_CONTRACTS), SwapForJoker(), LayOffOnceDown(), DiscardCard()),
        melding=Melding(ace_high=True, wilds=JOKERS, shortest_run=4, suits_repeat=True),
        empty_stock=EmptyStock(reshuffles=2),
        scoring=Penalties(ace=15, joker=15),
        finish=Finish(
            hands=options["hands"],
            target=options["target"],
            most_hands=len(_CONTRACTS),
            lowest_wins=True,
        ),
    )


CONTRACT = Ruleset(
    id="contract",
    revision=1,
    name="Contract Rummy",
    summary=(
        "Seven hands with two packs and wild jokers. Each hand has a contract of sets and runs, "
        "to be laid down all at once. A declined discard can be bought out of turn. Cards left in "
        "hand count against you, and the lowest total wins."
    ),
    seats=range(3, 6),
    options={
        "hands": hands(len(_CONTRACTS), most=len(_CONTRACTS)),
        "target": target(None),
        "buys": Number("How often each player may buy in a hand.", 3, 0, 100, "buys", "No limit"),
        "buy_seconds": Number(
            "How long the others have to ask for a discard.", 5, 1, LONGEST_WAIT, "seconds"
        ),
    },
    rules=_rules,
    place=5,
    first_options=("buy_seconds",),
    presets={"Three contracts": {"hands": 3}, "No limit on buys": {"buys": None}},
)
