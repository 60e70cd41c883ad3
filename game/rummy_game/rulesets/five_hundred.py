from rummy_game.cards import packs
from rummy_game.moves.discarding import DiscardCard
from rummy_game.moves.drawing import DrawFromStock, TakeDeep
from rummy_game.moves.passing import PassToEndHand
from rummy_game.moves.tabling import LayMeld, LayOffCards
from rummy_game.rules import Rules, Ruleset, Unplayable
from rummy_game.rules.finish import Finish
from rummy_game.rules.melding import Melding
from rummy_game.rules.options import (
    ROUND_THE_CORNER,
    Chosen,
    hands,
    jokers,
    target,
)
from rummy_game.rules.scoring import TabledLessHeld
from rummy_game.rules.stock import PlayOnWhilePossible
from rummy_game.rules.wilds import JOKERS, NO_WILDS


def _rules(seats: int, options: Chosen) -> Rules:
    count, wraps = 2 if seats >= 5 else 1, options["round_the_corner"]
    if options["jokers"] > 2 * count:
        raise Unplayable(f"{seats} players use one pack, which has two jokers at most")
    return Rules(
        pack=packs(count, jokers=options["jokers"]),
        hand_sizes=(13 if seats == 2 else 7,),
        moves=(
            DrawFromStock(),
            PassToEndHand(),
            TakeDeep(),
            LayMeld(),
            LayOffCards(),
            DiscardCard(),
        ),
        melding=Melding(
            ace_high=True, wilds=JOKERS if options["jokers"] else NO_WILDS, round_the_corner=wraps
        ),
        empty_stock=PlayOnWhilePossible(),
        scoring=TabledLessHeld(ace=15, joker=15, ace_below_a_two=15 if wraps else 1),
        finish=Finish(hands=options["hands"], target=options["target"]),
    )


FIVE_HUNDRED = Ruleset(
    id="five_hundred",
    revision=1,
    name="Rummy 500",
    summary=(
        "You score the cards that you table, less those that you hold. You may take several "
        "discards if you play the deepest at once. An ace is worth 15, or 1 below a 2. "
        "The highest score wins."
    ),
    seats=range(2, 9),
    options={
        "target": target(500),
        "hands": hands(None),
        "jokers": jokers(most=4),
        "round_the_corner": ROUND_THE_CORNER,
    },
    rules=_rules,
    place=4,
    first_options=("target",),
    presets={"With jokers": {"jokers": 2}, "Round the corner": {"round_the_corner": True}},
)
